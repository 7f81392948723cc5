#include <algorithm>

#include "base/geometry.h"
#include "engine/engine.h"
#include "lifescope/pattern_builder.h"
#include "support/helpers.h"
#include "tree/row_scan.h"

namespace lifescope::testing {
namespace {

template <typename Keep>
Cells Filtered(Cells cells, Keep keep) {
  std::erase_if(cells, [&](const Cell& cell) { return !keep(cell); });
  return cells;
}

void ExpectQueriesAgree(const Snapshot& snapshot, const Cells& cells) {
  ASSERT_EQ(ToCells(snapshot), cells);
  EXPECT_EQ(snapshot.Population(), cells.size());
  if (cells.empty()) return;
  const auto [left, right] = std::ranges::minmax(cells, {}, &Cell::x);
  const Cell first = *cells.begin();
  EXPECT_EQ(snapshot.Bounds(),
            (Rect{left.x, first.y, right.x - left.x + 1, cells.rbegin()->y - first.y + 1}));
  EXPECT_TRUE(snapshot.IsAlive({first.x, first.y}));
  EXPECT_FALSE(snapshot.IsAlive({first.x - 1, first.y}));
}

TEST(Algebra, AgreesWithSetsOfCells) {
  for (int seed = 0; seed < SeedCount(40); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Universe universe = NewUniverse(8);
    Engine::Of(universe).store()->CollectEvery(seed % 2 * 7);
    const Cells a = random.Scatter();
    const int dx = random.Between(-70, 70);
    const Cells b = Shifted(a, dx % 4, 1);
    const Snapshot tree_a = ToSnapshot(universe, a);
    const Snapshot tree_b = ToSnapshot(universe, b);
    ExpectQueriesAgree(tree_a, a);

    Cells both = a;
    both.insert(b.begin(), b.end());
    ExpectQueriesAgree(Must(universe.Union(tree_a, tree_b)), both);
    ExpectQueriesAgree(Must(universe.Intersection(tree_a, tree_b)),
                       Filtered(a, [&](const Cell& cell) { return b.contains(cell); }));
    ExpectQueriesAgree(Must(universe.Difference(tree_a, tree_b)),
                       Filtered(a, [&](const Cell& cell) { return !b.contains(cell); }));
    const int dy = random.Between(-8, 8) * 32;
    ExpectQueriesAgree(Must(universe.Shift(tree_a, {dx, dy})), Shifted(a, dx, dy));

    const Rect rect{random.Between(-150, 0), random.Between(-150, 0), random.Between(0, 250),
                    random.Between(0, 250)};
    const auto inside = [&](const Cell& cell) { return rect.Contains({cell.x, cell.y}); };
    ExpectQueriesAgree(Must(universe.Crop(tree_a, rect)), Filtered(a, inside));
    EXPECT_EQ(Must(universe.PaintRect(tree_a, rect, 1)).Population(),
              rect.width * rect.height + Filtered(a, std::not_fn(inside)).size());

    const Symmetry symmetry = kSquareSymmetries[seed % 8];
    Cells turned;
    for (const Cell& cell : a) turned.insert(Apply(symmetry, cell));
    ExpectQueriesAgree(Must(universe.Turn(tree_a, symmetry)), turned);
  }
}

TEST(RowScan, ReadsPatternsTooWideToList) {
  Universe universe = NewUniverse();
  Cells cells = Random(1).Soup(40, 70, 10);
  for (int64_t i = 0; i < 40'000; ++i) cells.insert({i * 97 - 1'000'000, i % 7 * 11 + 100});
  const Snapshot wide = Must(universe.Shift(ToSnapshot(universe, cells), {-TenTo(30), TenTo(25)}));
  std::vector<Cell> scanned;
  ForEachRun(wide, [&](const CellRun& run) {
    for (int64_t i = 0; i < run.length; ++i) scanned.push_back({run.x + i, run.y});
    return true;
  });
  const Cells expected = Shifted(cells, 1'000'000, -cells.begin()->y);
  EXPECT_TRUE(std::ranges::equal(scanned, expected));
}

TEST(PatternBuilder, TakesRunsInAnyOrderAndRefusesThoseOutOfReach) {
  Universe universe = NewUniverse();
  PatternBuilder builder(universe, {TenTo(30), 0});
  EXPECT_TRUE(builder.Add(0, 2, 3) && builder.Add(1, 0) && builder.Add(9, 9, 0) &&
              builder.Add(2, 1));
  EXPECT_EQ(ToCells(Must(universe.Shift(Must(builder.Finish()), {-TenTo(30), 0}))),
            FromPicture(".O/..O/OOO"));
  EXPECT_FALSE(builder.Add(INT64_MIN, 0));
  EXPECT_TRUE(absl::IsOutOfRange(builder.Finish().status()));
}

TEST(Algebra, ClockwiseIsClockwiseOnScreen) {
  Universe universe = NewUniverse();
  const Snapshot hook = ToSnapshot(universe, FromPicture("OOO/O"));
  EXPECT_EQ(Picture(ToCells(Must(universe.Turn(hook, Symmetry::kRotateClockwise)))), "OO/.O/.O");
}

TEST(Algebra, IsExactAtAnySize) {
  Universe universe = NewUniverse();
  const Rect huge{-TenTo(300), TenTo(200) + 7, TenTo(250) + 3, TenTo(100)};
  const Snapshot solid = Must(universe.PaintRect({}, huge, 1));
  EXPECT_EQ(solid.Population(), huge.width * huge.height);
  EXPECT_EQ(solid.Bounds(), huge);
  const Point offset{TenTo(400) + 1, -3};
  const Snapshot moved = Must(universe.Shift(solid, offset));
  EXPECT_TRUE(moved.IsAlive(huge.Corner() + offset));
  EXPECT_TRUE(Must(universe.Shift(moved, -offset)).HasSameCells(solid));
  EXPECT_TRUE(absl::IsOutOfRange(universe.Shift(solid, {BigInt(1) << 5000, 0}).status()));
}

TEST(Algebra, SnapshotsOutliveAndCrossUniverses) {
  const Cells cells = Random(1).Scatter();
  Snapshot orphan;
  {
    Universe first = NewUniverse();
    orphan = ToSnapshot(first, cells);
  }
  Universe second = NewUniverse();
  EXPECT_TRUE(orphan.HasSameCells(ToSnapshot(second, cells)));
  EXPECT_FALSE(orphan.HasSameCells(ToSnapshot(second, Shifted(cells, 1, 0))));
  EXPECT_EQ(ToCells(Must(second.Shift(orphan, {5, 6}))), Shifted(cells, 5, 6));
}

}  // namespace
}  // namespace lifescope::testing
