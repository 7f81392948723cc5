#include "base/geometry.h"
#include "lifescope/analysis.h"
#include "support/helpers.h"

namespace lifescope::testing {
namespace {

// Every copy of any of `phases`, in any orientation, that nothing touches.
std::set<Cells> NaiveCopies(const Cells& pattern, const std::vector<Cells>& phases) {
  std::set<Cells> copies;
  for (const Cells& phase : phases) {
    for (int symmetry = 0; symmetry < 8; ++symmetry) {
      const Cells form = Turned(phase, symmetry);
      for (const Cell& at : pattern) {
        const Cells copy = Shifted(form, at.x - form.begin()->x, at.y - form.begin()->y);
        const bool fits = std::ranges::all_of(copy, [&](const Cell& cell) {
          for (int i = 0; i < 9; ++i) {
            const Cell near{cell.x + i % 3 - 1, cell.y + i / 3 - 1};
            if (pattern.contains(near) != copy.contains(near)) return false;
          }
          return true;
        });
        if (fits) copies.insert(copy);
      }
    }
  }
  return copies;
}

TEST(FindAll, AgreesWithTheNaiveSearch) {
  Universe universe = NewUniverse();
  for (int seed = 0; seed < SeedCount(12); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    // A glider, or else sparse cells that die at once and may span several leaves.
    std::vector<Cells> phases = {FromPicture(".O./..O/OOO")};
    if (seed % 2 == 1)
      phases = {
          {{0, 0}, {1, 0}, {random.Between(4, 31), 30}, {random.Between(-70, 70), 33 + seed}}};
    for (Model model{phases[0]}; seed % 2 == 0 && phases.size() < 4; phases.push_back(model.cells))
      model.Step();
    Cells cells = Shifted(random.Soup(150, 150, 2), -75, -75);
    for (size_t i = 0; i < 40; ++i) {
      cells.merge(Shifted(Turned(phases[i % phases.size()], random.Between(0, 7)),
                          random.Between(-70, 70), random.Between(-70, 70)));
    }
    const std::set<Cells> copies = NaiveCopies(cells, phases);
    Cells lit;
    for (const Cells& copy : copies) lit.insert(copy.begin(), copy.end());
    const Matches found =
        Must(FindAll(universe, ToSnapshot(universe, cells), ToSnapshot(universe, phases[0])));
    EXPECT_GT(found.count, 3);
    EXPECT_EQ(found.count, copies.size());
    EXPECT_EQ(found.places.size(), copies.size());
    EXPECT_EQ(ToCells(found.cells), lit);
  }
}

TEST(FindAll, WorksOnTheTree) {
  Universe universe = NewUniverse();
  const Snapshot glider = LibraryPattern(universe, "spaceships/glider");
  const Snapshot stream =
      Must(universe.Advance(LibraryPattern(universe, "guns/gosper-glider-gun"), TenTo(20) * 3));
  const Matches found = Must(FindAll(universe, stream, glider));
  EXPECT_EQ(found.count, TenTo(19));
  EXPECT_EQ(found.cells.Population(), TenTo(19) * 5);
  EXPECT_EQ(found.places.size(), Matches::kMostPlaces);
}

TEST(FindAll, HeedsStatesButNotMarks) {
  Universe universe = NewUniverse();
  const auto count = [&](const std::string& rule, const std::string& pattern,
                         const std::string& wanted) {
    const auto read = [&](const std::string& body) {
      return Must(ParsePattern(universe, "x = 0, y = 0, rule = " + rule + "\n" + body, "text"))
          .snapshot;
    };
    return FindAll(universe, read(pattern), read(wanted));
  };
  EXPECT_EQ(Must(count("WireWorld", "ABC2.CBA2.ACC2.BBC!", "ABC!")).count, 2);
  EXPECT_EQ(Must(count("LifeHistory", "BCAB3.2A$B2AB3.2A!", "2A$2A!")).count, 2);
  EXPECT_EQ(ErrorOf(count("LifeHistory", "A!", "B!")), "there are no cells to look for");
}

TEST(Census, LocatesEachObjectIfAsked) {
  Universe universe = NewUniverse();
  const Snapshot start = LibraryPattern(universe, "methuselahs/r-pentomino");
  const Census census = Must(TakeCensus(universe, start));
  const Census tally = Must(CountObjects(universe, start, {.locate = true}));
  ASSERT_EQ(tally.entries.size(), 7U);
  for (size_t i = 0; i < tally.entries.size(); ++i) {
    Cells cells;
    std::vector<Rect> places;
    for (const Snapshot& object : census.entries[i].objects) {
      cells.merge(ToCells(object));
      places.push_back(Must(object.Bounds()));
    }
    EXPECT_EQ(ToCells(tally.entries[i].matches.cells), cells);
    EXPECT_THAT(tally.entries[i].matches.places, ::testing::UnorderedElementsAreArray(places));
  }
}

}  // namespace
}  // namespace lifescope::testing
