// --memory bounds the whole process, give or take 64 MiB, as the system counts it.

#include "absl/strings/str_cat.h"
#include "app/cli/cli_fixture.h"
#include "support/resident_memory.h"

namespace lifescope::testing {
namespace {

class CliBudget : public Cli {
 protected:
  void SetUp() override {
    if (!kResidentMemoryIsOurs) GTEST_SKIP() << "a sanitizer has memory of its own";
  }

  // Expects the command to succeed within the budget, and returns its output.
  std::string Within(int mebibytes, const std::string& command, const std::string& then = "") {
    const ShellResult result =
        Script(absl::StrCat("set -o pipefail; command time -f %M -o peak lifescope-cli ", command,
                            " --memory ", mebibytes, then));
    EXPECT_EQ(result.status, 0) << command << ": " << result.err;
    EXPECT_LE(std::stoi(Script("tail -1 peak").out) / 1024, mebibytes + 64) << command;
    return result.out;
  }

  // `tile` repeated every `pitch` cells, `columns` by `rows` times.
  void SaveGrid(const std::string& name, const std::string& tile, int pitch, int64_t columns,
                int64_t rows) {
    Snapshot grid = Parsed(universe, tile);
    for (int64_t done = 1; done < std::max(columns, rows); done *= 2) {
      grid = Must(universe.Union(grid, Must(universe.Shift(grid, {done * pitch, 0}))));
      grid = Must(universe.Union(grid, Must(universe.Shift(grid, {0, done * pitch}))));
    }
    Must(WritePatternFile(folder / name,
                          Must(universe.Crop(grid, {0, 0, columns * pitch, rows * pitch}))));
  }

  Universe universe = NewUniverse(1024);
};

TEST_F(CliBudget, CensusOfManyObjects) {
  // The second is one great cluster of blocks that nearly touch.
  for (const auto& [pitch, side] : {std::pair(4, 1500), std::pair(3, 500)}) {
    SaveGrid("blocks.mc", "2o$2o!", pitch, side, side);
    EXPECT_EQ(Json::parse(Within(32, "census blocks.mc --json"))["objects"],
              Json::array({{{"apgcode", "xs4_33"}, {"name", "Block"}, {"count", side * side}}}));
  }
}

TEST_F(CliBudget, ALongSearchForAPeriod) {
  // A glider that is yet to hit a block keeps the search going.
  WriteFile(folder / "p.lif",
            "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n9999999 9999999\n9999999 10000000\n"
            "10000000 9999999\n10000000 10000000\n");
  EXPECT_EQ(Json::parse(Within(16, "identify p.lif --max-generations 7e6 --json"))["kind"],
            "unknown");
}

TEST_F(CliBudget, AMacrocellFileOfMillionsOfRepeats) {
  // 4^11 equal nodes, each with a line of its own, and a whole tree above them.
  ASSERT_EQ(Script("{ echo '[M2]'; echo '*$'; yes '4 1 0 1 1' | head -4194304;"
                   "awk 'BEGIN { child = 2; for (level = 5; level <= 15; ++level)"
                   "  for (i = 0; i < 4 ^ (15 - level); ++i) print level, child++, child++, "
                   "child++, child++ }';"
                   "} | gzip -1 >p.mc.gz")
                .status,
            0);
  EXPECT_EQ(Json::parse(Within(16, "info p.mc.gz --json"))["population"], "12582912");
}

TEST_F(CliBudget, ReadingAndSavingAPatternThatFillsIt) {
  const Snapshot soup = LargeSoup(universe, 12800);
  Must(WritePatternFile(folder / "soup.mc", soup));
  Within(32, "convert - again.mc <soup.mc");
  EXPECT_EQ(Script("cmp soup.mc again.mc").status, 0);
  EXPECT_TRUE(Must(ReadPatternFile(universe, folder / "again.mc")).snapshot.HasSameCells(soup));
}

TEST_F(CliBudget, SavingAPatternThatIsMillionsOfCellsWide) {
  SaveGrid("row.mc", "o!", 32, 6'000'000, 1);
  EXPECT_EQ(Within(16, "convert row.mc -", " | tr -cd o | wc -c"), "6000000\n");
  WriteFile(folder / "ends.rle", "o199999998bo!");
  std::filesystem::create_symlink("/dev/stdout", folder / "out.cells");
  EXPECT_EQ(Within(16, "convert ends.rle out.cells", " | tr -cd . | wc -c"), "199999998\n");
}

TEST_F(CliBudget, LongText) {
  const auto millions = [](size_t count, char c) { return std::string(count * 1'000'000, c); };
  WriteFile(folder / "p.rle", "#C " + millions(15, '\x01') + "\no!");
  EXPECT_GT(std::stoi(Within(16, "info p.rle --json", " | wc -c")), 6 * 15'000'000);
  WriteFile(folder / "code.txt", "xs2_1" + millions(100, '0') + "1");
  EXPECT_EQ(Json::parse(Within(16, "info code.txt --json"))["bounds"]["width"], "100000002");
}

TEST_F(CliBudget, TheLargestPicture) {
  Within(16, "render $P/sir-robin.rle -o p.png --size 16384x8000");
  EXPECT_THAT(ReadFile(folder / "p.png"), ::testing::HasSubstr("IEND"));
}

}  // namespace
}  // namespace lifescope::testing
