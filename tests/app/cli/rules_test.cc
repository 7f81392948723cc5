#include "app/cli/cli_fixture.h"

namespace lifescope::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

TEST_F(Cli, MarksAreDroppedOnlyWithTheFlag) {
  const std::string marked = "x = 3, y = 1, rule = LifeHistory\nABC!\n";
  WriteFile(folder / "p.rle", marked);
  EXPECT_EQ(Script("cli convert p.rle -").out, marked);
  EXPECT_EQ(Script("cli convert p.rle - --marks").out, marked);
  EXPECT_EQ(Script("cli convert p.rle - --no-marks").out, "x = 3, y = 1, rule = B3/S23\nobo!\n");
  EXPECT_EQ(JsonOf("cli info xs4_33 --rule LifeSuper")["rule"], "LifeSuper");
  EXPECT_EQ(JsonOf("cli info xs4_33 --rule LifeSuper --no-marks")["rule"], "B3/S23");
  EXPECT_EQ(Script("cli convert p.rle p.rle --no-marks").status, 1);
  EXPECT_EQ(Script("cli convert p.rle p.rle").status, 0);
}

TEST_F(Cli, CellsOffTheGridAreMovedOrRefusedUnlessCroppingIsAskedFor) {
  WriteFile(folder / "p.rle", "#CXRLE Pos=100,0\nx = 9, y = 1\n9o!");
  const Json moved = JsonOf("cli run p.rle --to 0 --rule Life:T9,9");
  EXPECT_EQ(moved["population"], "9");
  EXPECT_THAT(moved["warnings"][0].get<std::string>(), HasSubstr("moved by (-104, 0)"));

  WriteFile(folder / "p.rle", "x = 9, y = 1, rule = Life:T5,5\n9o!");
  for (const std::string command :
       {"run p.rle --to 1", "run p.rle --to 1 --rule Life:P5,5", "convert p.rle q.rle",
        "identify p.rle", "render p.rle -o p.png"}) {
    const ShellResult result = Script("cli " + command);
    EXPECT_EQ(result.status, 1) << command;
    EXPECT_THAT(result.err, HasSubstr("--crop")) << command;
  }
  EXPECT_EQ(JsonOf("cli info p.rle")["population"], "9");
  EXPECT_EQ(JsonOf("cli run p.rle --to 0 --crop")["population"], "5");
  EXPECT_EQ(Script("cli convert p.rle p.rle --crop").status, 1);
}

TEST_F(Cli, AFileThatIsLargerThanItsOwnWallsRunsAsInGolly) {
  const std::string file = SourcePath("tests/data/rules/grid_too_small.rle");
  EXPECT_EQ(JsonOf("cli run --to 6 " + file)["population"], "46");
  EXPECT_EQ(Script("cli run --to 0 " + file).status, 1);
}

TEST_F(Cli, ASaveThatWouldEvolveDifferentlyIsRefusedBeforeTheRun) {
  for (const std::string command :
       {"convert xq4_153 p.cells --rule HighLife", "run xq4_153 --to 8 -o p.cells --rule Life:T9,9",
        "run xq4_153 --to 3 -o p.lif --rule B03/S23"}) {
    const ShellResult result = Script("cli " + command + "; echo $?; ls");
    EXPECT_EQ(result.out, "1\ntmp\n") << command;
    EXPECT_THAT(result.err, HasSubstr("save as RLE (.rle) or macrocell (.mc)")) << command;
  }
}

TEST_F(Cli, InfoTellsStatesAndGrid) {
  WriteFile(folder / "p.rle", "x = 3, y = 1, rule = LifeHistory:T30,0\nABC!");
  const Json marked = JsonOf("cli info p.rle");
  EXPECT_EQ(marked["states"], 7);
  EXPECT_EQ(marked["population"], "3");
  EXPECT_EQ(marked["alive"], "2");
  EXPECT_EQ(marked["grid"], Json::parse(R"({"kind": "torus", "width": "30", "height": null})"));
  EXPECT_THAT(Script("cli info p.rle").out,
              AllOf(HasSubstr("States      7\n"), HasSubstr("Grid        torus, 30 x infinite\n"),
                    HasSubstr("Alive       2\n")));
  const Json life = JsonOf("cli info xs4_33");
  EXPECT_EQ(life["states"], 2);
  EXPECT_TRUE(life.at("grid").is_null());
  EXPECT_TRUE(life.at("alive").is_null());
}

TEST_F(Cli, ARuleFileBesideThePatternIsFoundAndSavedWithIt) {
  std::filesystem::create_directory(folder / "in");
  WriteFile(folder / "in/p.rle", "x = 2, y = 1, rule = Lost\nAB!");
  WriteFile(folder / "in/Mine.rule",
            "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n");
  const ShellResult lost = Script("cli info in/p.rle");
  EXPECT_EQ(lost.status, 1);
  EXPECT_THAT(lost.err, HasSubstr("no file 'Lost.rule'; put that file beside the pattern"));
  EXPECT_EQ(JsonOf("cli convert in/p.rle p.mc --rule Mine; rm -r in; cli info p.mc")["states"], 3);
  const ShellResult flat = Script("cli convert p.mc p.cells");
  EXPECT_EQ(flat.status, 1);
  EXPECT_THAT(flat.err, HasSubstr("cannot hold cells in states above 1"));
}

TEST_F(Cli, OnlyAReversibleRuleRunsBackward) {
  WriteFile(folder / "p.rle", "x = 4, y = 3, rule = Critters\nob2o$b2o$2obo!");
  EXPECT_EQ(JsonOf("cli run p.rle --to -101 -o past.rle")["generation"], "-101");
  EXPECT_EQ(JsonOf("cli run past.rle --to 0"), JsonOf("cli run p.rle --to 0"));
  EXPECT_THAT(Script("cli run p.rle --rule Sand --to -1").err, HasSubstr("cannot run backward"));
}

TEST_F(Cli, AZipOpensFromAPipeAndByEntry) {
  std::filesystem::copy(SourcePath("tests/data/rules/tree_four.zip"), folder / "p.zip");
  EXPECT_EQ(JsonOf("cat p.zip | cli info -"), JsonOf("cli info p.zip --entry pattern.rle"));
  const ShellResult absent = Script("cli info p.zip --entry other.rle");
  EXPECT_EQ(absent.status, 1);
  EXPECT_THAT(absent.err, HasSubstr("no entry 'other.rle'; it holds 'pattern.rle'"));
}

}  // namespace
}  // namespace lifescope::testing
