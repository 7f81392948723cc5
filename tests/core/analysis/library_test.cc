// That the library's machines do what they are said to.

#include "lifescope/library.h"

#include <algorithm>
#include <set>
#include <sstream>

#include "base/numbers.h"
#include "support/helpers.h"

namespace lifescope::testing {
namespace {

std::vector<LibraryFile> FilesOfKind(std::string_view kind) {
  std::vector<LibraryFile> files;
  std::ranges::copy_if(LibraryFiles(), std::back_inserter(files),
                       [&](const LibraryFile& file) { return file.Fact("Kind") == kind; });
  return files;
}

TEST(Library, GatesFollowTheirTruthTables) {
  const std::map<std::string_view, std::string> tables = {
      {"NOT gate", "10"}, {"AND gate", "0001"}, {"OR gate", "0111"}};
  ASSERT_EQ(FilesOfKind("logic gate").size(), tables.size());
  for (const LibraryFile& file : FilesOfKind("logic gate")) {
    Universe universe = NewUniverse();
    std::string outputs;
    for (size_t inputs = 0; inputs < tables.at(file.Name()).size(); ++inputs) {
      Snapshot gate = Parsed(universe, file.text);
      std::istringstream switches{std::string(file.Fact("Switches"))};
      char comma = 0;
      for (int bit = 0, x = 0, y = 0; switches >> x >> comma >> y; ++bit) {
        if ((inputs >> bit & 1) != 0) gate = Must(universe.PaintRect(gate, {x, y, 4, 4}, 0));
      }
      // Only the output leaves the gate, and nothing may slip out while it starts.
      gate = Must(universe.Advance(gate, 3000));
      const BigInt escaped = Must(universe.PaintRect(gate, {-200, -20, 600, 200}, 0)).Population();
      EXPECT_TRUE(escaped == 0 || escaped > 5 * 60) << file.Name() << inputs;
      outputs += escaped == 0 ? '0' : '1';
    }
    EXPECT_EQ(outputs, tables.at(file.Name())) << file.Name();
  }
}

// The top-left cell of each Herschel that has nothing else within its bounds.
std::vector<Cell> HerschelsIn(const Cells& cells) {
  std::vector<Cell> found;
  for (int symmetry = 0; symmetry < 8; ++symmetry) {
    const Cells shape = Turned(FromPicture("O../O.O/OOO/..O"), symmetry);
    for (const Cell cell : cells) {
      const Cells placed = Shifted(shape, cell.x - shape.begin()->x, cell.y - shape.begin()->y);
      const auto [west, east] = std::ranges::minmax(placed, {}, &Cell::x);
      Cells within;
      for (const Cell other : cells) {
        if (other.x >= west.x && other.x <= east.x && other.y >= cell.y &&
            other.y <= placed.rbegin()->y)
          within.insert(other);
      }
      if (within == placed) found.push_back(cell);
    }
  }
  return found;
}

TEST(Library, ConduitsPassAHerschelOnInTime) {
  ASSERT_GE(FilesOfKind("Herschel conduit").size(), 6U);
  for (const LibraryFile& file : FilesOfKind("Herschel conduit")) {
    Universe universe = NewUniverse();
    const Snapshot start = Parsed(universe, file.text);
    const std::vector<Cell> input = HerschelsIn(ToCells(start));
    const std::vector<Cell> output = HerschelsIn(
        ToCells(Must(universe.Advance(start, std::stoi(std::string(file.Fact("Delay")))))));
    EXPECT_EQ(input.size(), 1U) << file.path;
    EXPECT_EQ(output.size(), 1U) << file.path;
    EXPECT_NE(input, output) << file.path;
  }
}

TEST(Library, TheSieveLetsOnlyPrimesThrough) {
  Universe universe = NewUniverse();
  const Snapshot later =
      Must(universe.Advance(LibraryPattern(universe, "showcase/prime-sieve"), 120 * 40));
  // A ship for each number leaves every 120 generations, at c/2.
  std::set<int64_t> ships;
  const int64_t west = Narrow(Must(later.Bounds()).x);
  for (const Cell cell : ToCells(later)) {
    if (cell.x - west < 60 * 29) ships.insert(2 + (cell.x - west + 30) / 60);
  }
  EXPECT_THAT(ships, ::testing::ElementsAre(2, 3, 5, 7, 11, 13, 17, 19, 23, 29));
}

}  // namespace
}  // namespace lifescope::testing
