// Golly's guns and rakes, which are larger and odder than those of the library.

#include "lifescope/analysis.h"
#include "lifescope/words.h"
#include "support/helpers.h"

namespace lifescope::testing {
namespace {

Identity IdentityOfGollys(const std::string& name) {
  Universe universe = NewUniverse(1024);
  const std::string path = LIFESCOPE_GOLLY_PATTERNS "/Life/" + name + ".rle";
  return Must(Identify(universe, Must(ReadPatternFile(universe, path)).snapshot, {200'000}));
}

TEST(GollysSources, HaveThePeriodsThatTheirNamesSay) {
  const std::map<std::string, std::string> headlines = {
      {"Guns/gun-p165mwss", "Gun, period 165: an MWSS heading east"},
      // Its ships swell and shrink in step, so its changes in population never repeat.
      {"Guns/2c5-spaceship-gun-p416", "Gun, period 416: a 2c/5 orthogonal spaceship heading east"},
      // The sparks of the first Cordership must not be taken for a puffer's ash.
      {"Rakes/c2-Cordership-rake",
       "Rake, c/2 orthogonal, period 240: a 3-engine Cordership heading"},
      // Its population has a period of 210.
      {"Puffers/puffer-train", "Puffer, c/2 orthogonal, period 140: 44 blinkers"},
      {"Puffers/zigzag-wickstretcher", "Puffer, c/2 orthogonal"}};
  for (const auto& [name, headline] : headlines)
    EXPECT_THAT(Headline(IdentityOfGollys(name)), ::testing::StartsWith(headline));
}

TEST(GollysSources, ABreederGrowsQuadratically) {
  EXPECT_TRUE(IdentityOfGollys("Breeders/c4-diag-switch-engines").kind ==
              Verdict::Kind::kQuadratic);
}

}  // namespace
}  // namespace lifescope::testing
