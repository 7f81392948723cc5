#include "fuzz/targets.h"
#include "support/helpers.h"

namespace lifescope::testing {
namespace {

TEST(Fuzzing, EveryKeptInputStillPasses) {
  for (const FuzzTarget& target : kFuzzTargets) {
    const TemporaryFolder folder;
    const std::string archive =
        SourcePath("tests/data/fuzz") / (std::string(target.name) + ".tar.gz");
    ASSERT_EQ(Shell("tar -xzf '" + archive + "' -C " + folder / "").status, 0) << archive;
    int inputs = 0;
    for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
      target.run(target.prefix, ReadFile(entry.path()));
      ++inputs;
    }
    EXPECT_GT(inputs, 0) << target.name;
  }
}

}  // namespace
}  // namespace lifescope::testing
