#include <csignal>

#include "absl/strings/str_split.h"
#include "app/cli/cli_fixture.h"
#include "support/resident_memory.h"

namespace lifescope::testing {
namespace {

using ::testing::HasSubstr;

TEST_F(Cli, RunPrintsTheFixedJson) {
  EXPECT_EQ(Script("echo 'bo$2bo$3o!' | cli run - --to 4 --json").out,
            R"({"generation":"4","population":"5","rule":"B3/S23",)"
            R"("bounds":{"x":"1","y":"1","width":"3","height":"3"},"warnings":[]})"
            "\n");
  EXPECT_TRUE(JsonOf("echo 'o!' | cli run - --to 1")["bounds"].is_null());
}

TEST_F(Cli, StepReportsFirstEveryNthAndLast) {
  std::vector<std::string> generations;
  const std::string out = Script("cli run xq4_153 --to 10 --step 4 --json").out;
  for (const auto line : absl::StrSplit(out, '\n', absl::SkipEmpty())) {
    generations.push_back(Json::parse(line)["generation"]);
  }
  EXPECT_THAT(generations, ::testing::ElementsAre("0", "4", "8", "10"));
}

TEST_F(Cli, ASavedRunResumes) {
  const Json resumed =
      JsonOf("cli run $P/sir-robin.rle --to 10^99 -o a.mc.gz >&2; cli run a.mc.gz --to +9e99");
  EXPECT_EQ(resumed, JsonOf("cli run $P/sir-robin.rle --to 10^100"));
  EXPECT_EQ(resumed["population"], "290");
}

TEST_F(Cli, APatternOnStandardOutputMovesTheReport) {
  const ShellResult result = Script("cli run xs4_33 --to 0 -o - --rule HighLife");
  EXPECT_EQ(result.out, "x = 2, y = 2, rule = B36/S23\n2o$2o!\n");
  EXPECT_THAT(result.err, HasSubstr("4 cells"));
}

TEST_F(Cli, InfoShowsTextButNoEscapeCodes) {
  WriteFile(folder / "p.rle", "#N \x1B[31mRed\n#O Jo\n#C hello\no!");
  const Json info = JsonOf("cli convert p.rle p.cells; cli info p.cells");
  EXPECT_EQ(info["format"], "plaintext");
  EXPECT_EQ(info["name"], "\x1B[31mRed");
  EXPECT_EQ(info["author"], "Jo");
  EXPECT_EQ(info["comments"], Json::array({"hello"}));
  EXPECT_THAT(Script("cli info p.rle").out, HasSubstr("\uFFFD[31mRed"));
}

TEST_F(Cli, IdentifyAndCensusPrintTheFixedFields) {
  const Json glider = JsonOf("echo 'bo$2bo$3o!' | cli identify -");
  const Json expected = Json::parse(R"({"kind": "spaceship", "period": "4", "dx": "1", "dy": "1",
      "settles_at": null, "growth": null, "speed": "c/4 diagonal", "heading": "southeast",
      "apgcode": "xq4_153", "name": "Glider", "heat": 4, "volatility": null, "mod": "2"})");
  for (const auto& field : expected.items())
    EXPECT_EQ(glider.at(field.key()), field.value()) << field.key();
  EXPECT_EQ(JsonOf("cli identify $P/methuselahs/acorn.rle --max-generations 1e3")["kind"],
            "unknown");
  const Json census = JsonOf("cli census $P/methuselahs/acorn.rle");
  EXPECT_EQ(census["settles_at"], "5206");
  EXPECT_EQ(census["objects"][0],
            Json::parse(R"({"apgcode": "xp2_7", "name": "Blinker", "count": 41})"));
}

TEST_F(Cli, RenderFollowsAShip) {
  const auto render = [&](const std::string& name, const std::string& options) {
    EXPECT_EQ(Script("cli render $P/sir-robin.rle --size 99x77 -o " + name + " " + options).status,
              0);
    return ReadFile(folder / name);
  };
  EXPECT_THAT(render("a.png", ""), ::testing::StartsWith("\x89PNG"));
  EXPECT_EQ(render("a.png", ""), render("b.png", "--to 6e20"));
  EXPECT_EQ(render("a.gif", ""), render("b.gif", "--frames 6 --follow"));
  EXPECT_NE(render("a.gif", ""), render("b.gif", "--frames 6"));
}

TEST_F(Cli, EachFailureHasItsStatusAndCause) {
  WriteFile(folder / "late.rle", "#CXRLE Gen=9\no!");
  WriteFile(folder / "two.rle", "x = 1, y = 1\no!\nx = 1, y = 1\no!");
  const std::vector<std::tuple<std::string, int, std::string>> cases = {
      {"cli info missing.rle", 1, "missing.rle: cannot open: "},
      {"cli info .", 1, ".: cannot "},
      {"cli info xs4_33 --rule NoSuchRule", 1, "NoSuchRule.rule"},
      {"cli convert xs4_33 nowhere/p.rle", 1, "cannot write"},
      {"cli convert two.rle two.rle", 1, "not overwritten"},
      {"cli convert - two.rle <two.rle", 1, "not overwritten"},
      {"cat two.rle | cli run - --to 1 -o two.rle", 1, "not overwritten"},
      {"cli info xs4_33 >/dev/full", 1, "output: cannot write: "},
      {"set -o pipefail; cli run xq4_153 --to 1e9 --step 1 | head -1", 1, "output: cannot write: "},
      {"cli", 2, "Usage"},
      {"cli frobnicate", 2, "frobnicate"},
      {"cli run xs4_33", 2, "--to"},
      {"cli run xs4_33 --to 1e9999", 2, "limit"},
      {"cli run xs4_33 --to 1 --step 0", 2, "at least 1"},
      {"cli info xs4_33 --threads 0x2", 2, "whole number"},
      {"cli run xs4_33 --to 1 -o p.mc --checkpoint nan", 2, "seconds"},
      {"cli run xs4_33 --to 1 -o - --checkpoint 1", 2, "needs a file"},
      {"cli run late.rle --to 3", 2, "already at generation 9"},
      {"cli convert xs4_33 p.png", 2, ".rle"},
  };
  for (const auto& [script, status, cause] : cases) {
    const ShellResult result = Script(script);
    EXPECT_EQ(result.status, status) << script;
    EXPECT_THAT(result.err, HasSubstr(cause)) << script;
  }
}

TEST_F(Cli, NumbersAreDecimal) {
  const auto soup = [&](const std::string& number) {
    return Script("cli search --seed a --threads 08 --show " + number).out;
  };
  EXPECT_EQ(soup("010"), soup("10"));
  EXPECT_NE(soup("010"), soup("8"));
}

TEST_F(Cli, AFullDiskLeavesTheOldFile) {
  WriteFile(folder / "p.lif", "old");
  EXPECT_EQ(Script("ulimit -f 1; cli convert $P/sir-robin.rle p.lif").status, 1);
  EXPECT_EQ(ReadFile(folder / "p.lif"), "old");
}

TEST_F(Cli, WorksUnderAnAddressSpaceLimit) {
  if (kSanitized) GTEST_SKIP() << "a sanitizer cannot start under a limit on memory";
  EXPECT_EQ(JsonOf("ulimit -v 150000; cli run $P/methuselahs/acorn.rle --to 1e9")["population"],
            "633");
  EXPECT_EQ(Script("ulimit -v 150000; cli info xs4_33 --memory 4G").status, 3);
}

TEST_F(Cli, AnEarlyEndSavesTheLastCompleteGeneration) {
  const std::string seeds = " $P/methuselahs/acorn.rle --rule Seeds --json";
  // The first report shows that the run has begun.
  const std::string signalled =
      "lifescope-cli run" + seeds +
      " --to 1e9 --step 1e9 -o p.mc >log & until [ -s log ]; do sleep .05; done;"
      "sleep .1; kill -TERM $!; wait $!; status=$?; tail -1 log; exit $status";
  for (const auto& [script, status] :
       {std::pair{signalled, 128 + SIGTERM},
        std::pair{"rm p.mc; cli run" + seeds + " --to 1e9 -o p.mc --memory 1", 3}}) {
    const ShellResult result = Script(script);
    ASSERT_EQ(result.status, status) << result.err;
    const std::string generation = Json::parse(result.out)["generation"];
    EXPECT_EQ(Script("cli run" + seeds + " -o whole.mc --to " + generation).out, result.out);
    EXPECT_EQ(Script("grep -v '^#C Unfinished' p.mc").out, ReadFile(folder / "whole.mc"));
  }
}

TEST_F(Cli, AKilledCheckpointAlwaysResumes) {
  Universe universe = NewUniverse();
  Must(WritePatternFile(folder / "soup.mc", ToSnapshot(universe, Random(1).Soup(700, 700))));
  const Json whole = JsonOf("cli run soup.mc --to 6000 -o whole.mc");
  for (int seed = 0; seed < SeedCount(10); ++seed) {
    const std::string delay = std::to_string(Random(seed).Between(5, 150)) + "e-3";
    EXPECT_EQ(JsonOf("cp soup.mc p.mc; timeout -s KILL " + delay +
                     " lifescope-cli run p.mc --to 6000 -o p.mc --checkpoint 0.001 >&2;"
                     "cli run p.mc --to 6000 -o p.mc"),
              whole);
    EXPECT_EQ(ReadFile(folder / "p.mc"), ReadFile(folder / "whole.mc"));
  }
}

}  // namespace
}  // namespace lifescope::testing
