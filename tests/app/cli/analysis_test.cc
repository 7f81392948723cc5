#include <csignal>

#include "app/cli/cli_fixture.h"

namespace lifescope::testing {
namespace {

TEST_F(Cli, AGrowingPatternHasASource) {
  const Json identity = JsonOf("cli identify $P/guns/gosper-glider-gun.rle");
  EXPECT_EQ(identity["kind"], "growing");
  EXPECT_EQ(identity["source"], Json::parse(R"({"kind": "gun", "period": "30", "dx": "0", "dy": "0",
      "speed": null, "heading": null,
      "emits": [{"apgcode": "xq4_153", "name": "Glider", "count": 1, "headings": ["southeast"]}]})"));
  const Json census = JsonOf("cli census $P/guns/gosper-glider-gun.rle");
  EXPECT_EQ(census["grows"], true);
  EXPECT_EQ(census["sources"][0], identity["source"]);
  EXPECT_EQ(census["ash"][0]["name"], "Glider");
  EXPECT_EQ(census["objects"], Json::array());
  EXPECT_EQ(JsonOf("cli identify xq4_153")["source"], nullptr);
}

TEST_F(Cli, WhatIsNotProvedIsOnlySeen) {
  for (const std::string command : {"identify", "census"}) {
    const Json gun =
        JsonOf("cli " + command + " $P/guns/gosper-glider-gun.rle --rule B3/S23:P20000000,0");
    EXPECT_EQ(gun["seen"], "steady growth");
    EXPECT_GT(std::stoll(gun["seen_at"].get<std::string>()), 1'000'000);
    const std::string of_ash =
        "cli run $P/methuselahs/acorn.rle --to 5300 -o - | cli " + command + " -";
    EXPECT_THAT(Script(of_ash).out, ::testing::StartsWith("Already settled by generation 5,300"));
    EXPECT_EQ(JsonOf(of_ash)["already_settled"], true);
  }
}

TEST_F(Cli, ASearchThatGivesUpSaysHowToGoOn) {
  const ShellResult result = Script("cli identify xp15_4r4z4r4 --max-generations 9 --period 10");
  EXPECT_THAT(result.out, ::testing::HasSubstr("limit of generations. A larger --max-generations"));
  EXPECT_THAT(result.err, ::testing::HasSubstr("does not come back after 10 generations"));
  EXPECT_EQ(JsonOf("cli census xp15_4r4z4r4 --max-generations 9")["limit"], "generations");
  const Json brief = JsonOf("cli identify xp15_4r4z4r4 --max-generations 9 --period 45 --brief");
  EXPECT_EQ(brief["period"], "15");
  EXPECT_EQ(brief["heat"], nullptr);
  EXPECT_EQ(Script("cli identify xp2_7 --period 1e15").status, 2);
}

TEST_F(Cli, QuadraticGrowthIsAKindOfItsOwn) {
  const Json wedge = JsonOf("echo 'o!' | cli identify - --rule B12345678/S012345678");
  EXPECT_EQ(wedge["kind"], "quadratic");
  EXPECT_EQ(wedge["quadratic"], true);
}

TEST_F(Cli, OnlyATimeLimitLooksAtTheClock) {
  const std::string search = "lifescope-cli search --soups 1500 --seed nap --threads 2 --json";
  const auto tally_of = [&](const std::string& script) {
    Json tally = Json::parse(Script(script).out);
    return std::pair(tally["objects"], tally["undecided"]);
  };
  EXPECT_EQ(tally_of(search + " & sleep 0.1; kill -STOP $!; sleep 11; kill -CONT $!; wait"),
            tally_of(search));
  EXPECT_EQ(JsonOf("cli identify $P/methuselahs/acorn.rle --rule B34/S234 --time-limit 1")["limit"],
            "time");
}

TEST_F(Cli, TraceGivesEachSwitchOfStepperWithItsReason) {
  const std::string run = "cli run $P/methuselahs/acorn.rle --rule B34/S234 --to 1500";
  EXPECT_THAT(Script(run + " --trace").err,
              ::testing::ContainsRegex("0: Hashlife.*generation [0-9,]+: tiles, because"));
  EXPECT_EQ(Script(run + " --trace").out, Script(run).out);
}

TEST_F(Cli, AForcedStepperIsUsedAndGivesTheSameCells) {
  const std::string run = "cli run $P/methuselahs/acorn.rle --to 300 -o -";
  for (const std::string stepper : {"tiles", "streams"}) {
    const auto forced = Script(run + " --trace --stepper " + stepper);
    EXPECT_THAT(forced.err, ::testing::HasSubstr(stepper + ", because that was asked for"));
    EXPECT_THAT(forced.err, ::testing::Not(::testing::HasSubstr("another stepper")));
    EXPECT_EQ(forced.out, Script(run).out);
  }
  EXPECT_THAT(Script(run + " --rule 345/2/4 --stepper streams").err,
              ::testing::HasSubstr("another stepper"));
  EXPECT_THAT(Script(run + " --stepper fast").err, ::testing::HasSubstr("hashlife, tiles or"));
}

}  // namespace
}  // namespace lifescope::testing
