#include <csignal>

#include "app/cli/cli_fixture.h"

namespace lifescope::testing {
namespace {

using ::testing::HasSubstr;

TEST_F(Cli, ASolutionIsTheWholePatternInPlace) {
  WriteFile(folder / "child.rle", "#CXRLE Pos=40,-7\nx = 5, y = 1\n5o!\n");
  const Json answer = JsonOf("cli solve parent child.rle --generations 2 --margin 1 -o best.rle");
  EXPECT_EQ(answer["outcome"], "found");
  WriteFile(folder / "parent.rle", answer["solutions"][0]["rle"].get<std::string>());
  for (const std::string name : {"parent.rle", "best.rle"})
    EXPECT_THAT(Script("cli run --to +2 " + name).out, HasSubstr("5 cells in 5 x 1 at (40, -7)"));
}

TEST_F(Cli, NoneSaysWhatWasSearched) {
  const Json answer = JsonOf("cli solve periodic --size 4x3 --period 4 --move -1,1");
  EXPECT_EQ(answer["outcome"], "none");
  EXPECT_EQ(answer["solutions"], Json::array());
  EXPECT_THAT(answer["message"], HasSubstr("period 4 that moves by (-1,1) in the box of 4 by 3"));
}

TEST_F(Cli, EachSearchStopsWithWhatItHas) {
  for (const std::string search :
       {"solve periodic --size 12x12 --period 7", "catalyse pi-heptomino --count 9",
        "synthesise loafer --from tub --gliders 3"}) {
    const ShellResult result =
        Script("timeout --preserve-status -s INT 1 lifescope-cli " + search + " --json");
    EXPECT_EQ(result.status, 128 + SIGINT) << result.err;
    EXPECT_EQ(Json::parse(result.out)["outcome"], "stopped");
    EXPECT_EQ(JsonOf("cli " + search + " --time-limit 0.5")["outcome"], "stopped");
  }
}

TEST_F(Cli, SharesOfASearchAreKeptAndMerged) {
  const std::string search = "cli catalyse --with eater --with xs4_33 xq4_153 --count 1";
  EXPECT_EQ(JsonOf(search + " --share 1/2 --keep a.json")["outcome"], "stopped");
  EXPECT_EQ(JsonOf(search + " --share 2/2 --keep b.json")["shares_done"], Json({false, true}));
  const Json sum = JsonOf("cli merge a.json b.json -o sum.json");
  EXPECT_EQ(sum["outcome"], "found");
  EXPECT_EQ(sum["solutions"], JsonOf(search)["solutions"]);
  EXPECT_EQ(JsonOf(search + " --keep sum.json"), sum);
  WriteFile(folder / "indented.json", Json::parse(ReadFile(folder / "sum.json")).dump(2));
  EXPECT_EQ(JsonOf("cli merge indented.json"), sum);
  const std::string kept = ReadFile(folder / "a.json");
  EXPECT_THAT(Script("cli synthesise block --gliders 2 --keep a.json").err,
              HasSubstr("a.json: that is another kind"));
  EXPECT_EQ(ReadFile(folder / "a.json"), kept);
}

TEST_F(Cli, MergeLeavesAPipeWholeAsItTellsSearchesFromTallies) {
  const Json tally = JsonOf("cli search --soups 5 --seed a -o a.json");
  EXPECT_EQ(JsonOf("cat a.json | cli merge /dev/stdin")["objects"], tally.at("objects"));
}

TEST_F(Cli, GlidersDestroyWhatTheyAreSentAtInItsOwnRule) {
  WriteFile(folder / "block.rle", "x = 2, y = 2, rule = B36/S23\n2o$2o!\n");
  EXPECT_THAT(JsonOf("cli synthesise nothing --from block.rle --gliders 1")["solutions"][0]["rle"],
              HasSubstr("B36/S23"));
}

TEST_F(Cli, AWrongQuestionIsExplained) {
  for (const auto& [arguments, cause] : std::map<std::string, std::string>{
           {"solve", "subcommand"},
           {"solve periodic --size 6 --period 2", "like 16x6"},
           {"solve periodic --size 90x90 --period 4 --memory 64", "see --memory"},
           {"solve parent glider --rule BriansBrain", "two states"},
           {"catalyse glider --count 1 --with nonesuch", "nonesuch"},
           {"catalyse glider --count 1 --share 3/2", "from 1 to 2"},
           {"synthesise --gliders 2", "PATTERN or --from"}}) {
    const ShellResult result = Script("cli " + arguments);
    EXPECT_NE(result.status, 0) << arguments;
    EXPECT_THAT(result.err, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace lifescope::testing
