// Giving a run's command again.

#include "app/cli/cli_fixture.h"

namespace lifescope::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class Resuming : public Cli {
 protected:
  void SetUp() override { WriteFile(folder / "in.rle", "#CXRLE Gen=7\n#C Mine\nbo$2bo$3o!"); }

  // Its reports fill a pipe, so the run cannot end before the signal comes.
  void Stop(const std::string& run, const std::string& signal = "INT") {
    Script("(echo $BASHPID >pid; exec env --default-signal=INT lifescope-cli " + run +
           " --step 1) | { head -n 500 >/dev/null; kill -" + signal +
           " $(cat pid); cat >/dev/null; }");
  }
  int GenerationIn(const std::string& name) {
    return std::stoi(JsonOf("cli info " + name)["generation"].get<std::string>());
  }
  // The run must end as one that was never stopped does, and leave nothing else behind.
  void ExpectToGoOn(const std::string& run, const std::string& output, const std::string& whole) {
    const ShellResult result = Script("cli " + run);
    EXPECT_THAT(result.err, HasSubstr("going on from generation")) << run;
    EXPECT_EQ(ReadFile(folder / output), ReadFile(folder / whole)) << run;
    EXPECT_FALSE(std::filesystem::exists(folder / (output + ".checkpoint.mc")));
  }
};

TEST_F(Resuming, GoesOnToTheSameTargetInAnyFormat) {
  for (const std::string output : {"p.mc", "p.rle.gz", "p.cells", "p.lif"}) {
    const std::string run = "run in.rle --to +1e6 -o " + output;
    Script("cli run in.rle --to +1e6 -o whole-" + output);
    Stop(run);
    ExpectToGoOn(run, output, "whole-" + output);
    std::filesystem::remove(folder / output);
    Stop(run + " --checkpoint 1e-9", "KILL");
    ExpectToGoOn(run, output, "whole-" + output);
  }
}

TEST_F(Resuming, NeverTakesTheOutputBack) {
  const std::string run = "run in.rle --to +1e6 -o p.mc --checkpoint 1e-9";
  Stop(run);
  const int first = GenerationIn("p.mc");
  Stop(run);
  EXPECT_GE(GenerationIn("p.mc"), first + 499);
  Script("cli " + run);
  Stop(run);
  EXPECT_EQ(GenerationIn("p.mc"), 1'000'007);
}

TEST_F(Resuming, ACheckpointBesideAFinishedOutputIsPrivate) {
  const std::string run = "run in.rle --to +1e6 -o p.mc --checkpoint 1e-9";
  Script("cli " + run);
  Stop(run);
  EXPECT_EQ(Script("stat -c %a p.mc.checkpoint.mc").out, "600\n");
}

TEST_F(Resuming, LeavesAFinishedOutputThatHoldsNoGeneration) {
  for (const std::string output : {"p.lif", "p.cells"}) {
    const std::string run = "run in.rle --to +1e6 -o " + output;
    Stop(run);
    const std::string first = ReadFile(folder / output);
    EXPECT_THAT(first, HasSubstr("Unfinished run"));
    Stop(run);
    EXPECT_NE(ReadFile(folder / output), first);
    Script("cli " + run);
    const std::string finished = ReadFile(folder / output);
    Stop(run);
    EXPECT_EQ(ReadFile(folder / output), finished);
  }
}

TEST_F(Resuming, ARunOverItsOwnInputEndsAtItsFirstTargetAndThenStartsAnew) {
  for (const std::string name : {"p.rle", "p.lif"}) {
    Script("cli convert in.rle " + name + "; cli run " + name + " --to +1e6 -o whole-" + name);
    const std::string run = "run " + name + " --to +1e6 -o " + name;
    Stop(run);
    Stop(run);
    ExpectToGoOn(run, name, "whole-" + name);
  }
  EXPECT_EQ(JsonOf("cli run p.rle --to +1e6 -o p.rle")["generation"], "2000007");
}

TEST_F(Resuming, ReportsStayOnTheirSteps) {
  Stop("run in.rle --to +1e6 -o p.mc");
  EXPECT_EQ(Script("cli run in.rle --to +1e6 -o p.mc --step 4e5 | cut -d: -f1").out,
            "generation 400,007\ngeneration 800,007\ngeneration 1,000,007\n");
}

TEST_F(Resuming, AnyOtherOutputIsReplaced) {
  for (const auto& [change, run] : std::vector<std::pair<std::string, std::string>>{
           {":", "run in.rle --to +999999"},
           {":", "run in.rle --to +1e6 --rule HighLife"},
           {"sed -i 's/!$/$$$5b2o$5b2o!/' p.rle", "run in.rle --to +1e6"},
           {"sed -i 's/^x = /x == /' p.rle", "run in.rle --to +1e6"},
           {"echo '#CXRLE Gen=7\n3o$o$bo!' >in.rle", "run in.rle --to +1e6"}}) {
    Stop("run in.rle --to +1e6 -o p.rle");
    EXPECT_THAT(Script(change + "; cli " + run + " -o p.rle").err, Not(HasSubstr("going on")));
    EXPECT_EQ(Script("cli " + run + " -o - | cmp - p.rle && rm p.rle").status, 0)
        << change << "; " << run;
  }
}

TEST_F(Resuming, AUsersFileWithTheSpareNameIsLeftAlone) {
  WriteFile(folder / "p.lif.checkpoint.mc", "mine");
  Stop("run in.rle --to +1e6 -o p.lif");
  EXPECT_EQ(Script("cli run in.rle --to +1e6 -o p.lif").status, 0);
  EXPECT_EQ(ReadFile(folder / "p.lif.checkpoint.mc"), "mine");
}

TEST_F(Resuming, ALongRunCheckpointsUnaskedAndAsMacrocellIfItMust) {
  // Two gliders that part are soon too far apart for RLE.
  WriteFile(folder / "in.rle", "3o$o$bo5$9bo$10bo$8b3o!");
  Script(
      "for out in p.mc p.rle; do lifescope-cli run in.rle --to 1e90 --step 1e20 -o $out >/dev/null "
      "&"
      "done; timeout 120 sh -c 'until [ -e p.mc -a -e p.rle.checkpoint.mc ]; do sleep .1; done';"
      "kill -KILL $(jobs -p); wait");
  for (const std::string name : {"p.mc", "p.rle.checkpoint.mc"})
    EXPECT_NE(JsonOf("cli info " + name)["generation"], "0");
}

}  // namespace
}  // namespace lifescope::testing
