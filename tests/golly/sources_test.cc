// Golly's guns and rakes, which are larger and odder than those of the library.

#include "analysis/wording.h"
#include "lifescope/analysis.h"
#include "support/helpers.h"

namespace lifescope::testing {
namespace {

Identity IdentityOfGollys(const std::string& name) {
  Universe universe = NewUniverse(1024);
  const std::string path = LIFESCOPE_GOLLY_PATTERNS "/Life/" + name + ".rle";
  return Must(Identify(universe, Must(ReadPatternFile(universe, path)).snapshot, {200'000}));
}

TEST(GollysSources, HaveThePeriodsThatTheirNamesSay) {
  using ::testing::StartsWith;
  // The ships of the first two swell and shrink in step, so no change in population repeats.
  EXPECT_THAT(Headline(IdentityOfGollys("Guns/loafer-gun-p210")),
              StartsWith("Gun, period 210: a loafer"));
  EXPECT_THAT(Headline(IdentityOfGollys("Guns/vacuum-cleaner")), StartsWith("Gun, period"));
  // The sparks of the first Cordership must not be taken for a puffer's ash.
  EXPECT_THAT(Headline(IdentityOfGollys("Guns/p690-PT-Cordership-gun")),
              StartsWith("Gun, period 690: a"));
  EXPECT_THAT(Headline(IdentityOfGollys("Rakes/forward-LWSS-rake-p90")), StartsWith("Rake, c/"));
  // Its population has a period of 210.
  EXPECT_THAT(Headline(IdentityOfGollys("Puffers/puffer-train")),
              StartsWith("Puffer, c/2 orthogonal, period 140"));
  EXPECT_THAT(Headline(IdentityOfGollys("Puffers/zigzag-wickstretcher")), StartsWith("Puffer, c/"));
}

TEST(GollysSources, ABreederGrowsQuadratically) {
  EXPECT_TRUE(IdentityOfGollys("Breeders/rake-factory").grows_quadratically);
}

}  // namespace
}  // namespace lifescope::testing
