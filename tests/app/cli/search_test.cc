#include <csignal>

#include "app/cli/cli_fixture.h"

namespace lifescope::testing {
namespace {

using ::testing::HasSubstr;

TEST_F(Cli, EachObjectOfASearchComesWithASoupThatMakesIt) {
  const Json search = JsonOf("cli search --soups 100 --seed test --symmetry d2_+1 --rule B36/S23");
  EXPECT_EQ(search["soups"], 100);
  EXPECT_EQ(search["symmetry"], "D2_+1");
  const Json& rarest = search["objects"][0];
  WriteFile(folder / "soup.rle", rarest["soup"].get<std::string>());
  EXPECT_THAT(Script("cli census soup.rle").out,
              ::testing::HasSubstr(rarest["apgcode"].get<std::string>()));
  EXPECT_EQ(Script("cli search --seed test --symmetry D2_+1 --rule B36/S23 --show " +
                   rarest["soup_number"].dump())
                .out,
            rarest["soup"].get<std::string>());
}

TEST_F(Cli, AnInterruptedSearchReportsWhatItHas) {
  const ShellResult result =
      Script("timeout --preserve-status 2 lifescope-cli search --soups 1e15 --json");
  EXPECT_EQ(result.status, 128 + SIGTERM);
  EXPECT_GT(Json::parse(result.out)["soups"], 0);
}

TEST_F(Cli, AWrongSearchIsExplained) {
  for (const auto& [arguments, cause] :
       std::map<std::string, std::string>{{"", "--soups is required"},
                                          {"--soups 0", "at least 1"},
                                          {"--soups 5 --symmetry C3", "must be one of C1"},
                                          {"--show 3", "--seed"},
                                          {"--soups 5 --rule B9", "B9"}}) {
    const ShellResult result = Script("cli search " + arguments);
    EXPECT_NE(result.status, 0) << arguments;
    EXPECT_THAT(result.err, ::testing::HasSubstr(cause));
  }
}

TEST_F(Cli, AKilledSearchGoesOnToTheSameTally) {
  // It is killed once it has saved some soups, and has a seed that only the file knows.
  const ShellResult killed =
      Script(R"(lifescope-cli search --soups 1e9 --first 7 -o t.json --checkpoint 0.05 &
      until grep -qs count t.json; do sleep 0.02; done; kill -KILL $!; wait $!)");
  ASSERT_EQ(killed.status, 128 + SIGKILL);
  const Json kept = Json::parse(ReadFile(folder / "t.json"));
  const std::string search =
      "cli search --first 7 --soups " + std::to_string(kept["soups"].get<int>() + 100);
  EXPECT_THAT(Script(search + " -o t.json").err, HasSubstr("going on from"));
  Script(search + " -o whole.json --seed " + kept["batches"][0]["seed"].get<std::string>());
  EXPECT_EQ(ReadFile(folder / "t.json"), ReadFile(folder / "whole.json"));
}

TEST_F(Cli, ATallyIsLeftAsItIsByWhateverIsRefused) {
  Script(
      R"(cli search --seed s --soups 20 -o t.json; cli search --seed s --soups 5 --first 20 -o more.json
      cli search --seed d --soups 5 --symmetry D8_1 -o d8.json; head -c 300 t.json >cut.json; echo notes >notes.txt)");
  const std::string before = Script("cat *.json *.txt").out;
  for (const auto& [arguments, cause] : std::map<std::string, std::string>{
           {"search --soups 30 --seed other -o t.json", "of the seed 's'"},
           {"search --soups 30 --rule B36/S23 -o t.json", "of the rule 'B3/S23'"},
           {"search --soups 30 --symmetry C2_1 -o t.json", "of the symmetry C1"},
           {"search --soups 30 --symmetry C3 -o t.json", "must be one of"},
           {"search --soups 30 --first 1 -o t.json", "first soup at 0"},
           {"search --soups 10 -o t.json", "20 soups already"},
           {"search --soups 30 -o t.json --haul ./t.json", "would replace the tally"},
           {"search --soups 30 -o cut.json", "cut.json: the tally is damaged"},
           {"search --soups 30 -o notes.txt", "not a soup tally"},
           {"search --soups 1e12 --rule 23/3/3 --haul h.txt", "two states"},
           {"merge t.json t.json -o sum.json", "overlap"},
           {"merge t.json d8.json -o sum.json", "d8.json: the symmetries differ"},
           {"merge t.json cut.json -o t.json", "damaged"},
           {"merge more.json -o t.json", "soups that this tally lacks"},
           {"search --soups 5 --haul d8.json", "would replace the tally"}}) {
    const ShellResult result = Script("cli " + arguments);
    EXPECT_NE(result.status, 0) << arguments;
    EXPECT_THAT(result.err, HasSubstr(cause)) << arguments;
    EXPECT_EQ(Script("cat *.json *.txt").out, before) << arguments;
  }
}

TEST_F(Cli, ASearchDoesNotReplaceATallyThatAppearsMeanwhile) {
  const ShellResult result = Script(R"(cli search --seed other --soups 5 -o other.json >/dev/null
      lifescope-cli search --seed s --soups 1e9 -o t.json --checkpoint 0.5 >/dev/null &
      until grep -qs count t.json; do sleep 0.02; done
      kill -STOP $!; cp other.json t.json; kill -CONT $!; kill $!; wait $!
      cmp other.json t.json && cli merge t.json.rescued1.json | grep Seed)");
  EXPECT_EQ(result.out, "Seed        s\n");
  EXPECT_THAT(result.err, HasSubstr("this tally is in t.json.rescued1.json"));
}

TEST_F(Cli, MergedSearchesAreOneSearch) {
  const ShellResult result = Script(R"(set -e
      for part in 2 0 1; do cli search --seed s --soups 10 --first ${part}0 -o part$part.json >/dev/null; done
      cli merge part*.json -o part0.json --haul merged.txt >merged.out
      cli search --seed s --soups 30 -o whole.json --haul whole.txt >whole.out
      cmp part0.json whole.json; cmp merged.txt whole.txt; cmp merged.out whole.out; grep NUM_SOUPS whole.txt)");
  EXPECT_EQ(result.out, "@NUM_SOUPS 30\n") << result.err;
}

TEST_F(Cli, ASoupsAddressIsAPattern) {
  EXPECT_EQ(JsonOf("cli run C1/benchseed98894/b3s23 --to 10000")["population"], "246");
}

}  // namespace
}  // namespace lifescope::testing
