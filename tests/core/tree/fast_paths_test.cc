// What is computed a square or a row at a time, against the same a cell at a time.

#include "support/helpers.h"
#include "support/random_rules.h"
#include "tree/access.h"
#include "tree/queries.h"
#include "tree/run_plotter.h"

namespace lifescope::testing {
namespace {

// The sum that shape_hash.cc describes.
uint64_t PlainShapeHash(const States& cells) {
  int64_t left = INT64_MAX;
  for (const auto& [cell, state] : cells) left = std::min(left, cell.x);
  uint64_t hash = 0;
  for (const auto& [cell, state] : cells) {
    uint64_t term = 1;
    for (int64_t x = left; x < cell.x; ++x) term *= 0x9E3779B97F4A7C15;
    for (int64_t y = cells.begin()->first.y; y < cell.y; ++y) term *= 0xD1B54A32D192ED03;
    for (unsigned planes = PlaneBitsOf(state); planes != 0; planes /= 2) {
      hash += planes % 2 * term;
      term *= 0xA0761D6478BD642F;
    }
  }
  return hash;
}

TEST(ShapeHash, IsTheSumOverTheCellsWhereverTheyAre) {
  Universe universe = NewUniverse();
  for (int seed = 0; seed < SeedCount(24); ++seed) {
    Random random(seed);
    const States cells = RandomStates(random, 70, 70, seed % 2 == 0 ? 2 : 256);
    const Snapshot moved = Must(universe.Shift(
        ToSnapshot(universe, cells), {TenTo(seed) + random.Between(0, 31), -TenTo(2 * seed)}));
    ASSERT_EQ(Must(ShapeHashOf(moved, {})), PlainShapeHash(cells)) << seed;
  }
}

TEST(CountSquares, CountsTheSquaresThatTheCellsAreIn) {
  Universe universe = NewUniverse();
  for (int seed = 0; seed < SeedCount(24); ++seed) {
    Random random(seed);
    // The copies share their nodes, whose counts are remembered.
    Cells cells = random.Scatter();
    cells.merge(Shifted(cells, 1024, -2048));
    const int level = kLeafLevel + seed % 4;
    Cells squares;
    for (const auto [x, y] : cells) squares.insert({x >> level, (y - 1) >> level});
    const Snapshot pattern = ToSnapshot(universe, cells);
    for (const uint64_t limit : {3, 1'000'000}) {
      ASSERT_EQ(CountSquares(*SnapshotAccess::StoreOf(pattern), SnapshotAccess::TreeOf(pattern),
                             level, limit),
                std::min<uint64_t>(squares.size(), limit))
          << seed;
    }
  }
}

TEST(RunPlotter, PlotsRunsAndRowsAsSingleCells) {
  Universe universe = NewUniverse();
  for (int seed = 0; seed < SeedCount(24); ++seed) {
    Random random(seed);
    RunPlotter plotter(UniverseAccess::StoreOf(universe), {});
    const Cell origin{random.Between(-99, 99), random.Between(-99, 99)};
    plotter.SetOrigin({origin.x, origin.y});
    Cells cells;
    for (int i = 0; i < 60; ++i) {
      const Cell at{random.Between(-150, 150), random.Between(-50, 50)};
      const uint64_t row = RandomWord(seed, i);
      const int length = i % 2 == 0 ? random.Between(1, 100) : 64;
      i % 2 == 0 ? plotter.Plot(at.x, at.y, length) : plotter.PlotRow(at.x, at.y, row);
      for (int x = 0; x < length; ++x) {
        if (i % 2 == 0 || (row >> x & 1) != 0) cells.insert({at.x + x, at.y});
      }
    }
    ASSERT_EQ(ToCells(Must(plotter.Finish())), Shifted(cells, origin.x, origin.y)) << seed;
  }
}

TEST(WindowSearch, FindsAndStampsThePlacesThatALoopDoes) {
  Universe universe = NewUniverse();
  for (int seed = 0; seed < SeedCount(12); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Cells cells = Shifted(random.Soup(50, 50), -25, -25);
    std::array<Cell, 3> taps;  // Two that must be alive, and one that must be dead.
    std::array<Leaf, 2> window{};
    for (size_t i = 0; i < taps.size(); ++i) {
      taps[i] = {random.Between(0, kLeafSide - 1), random.Between(0, kLeafSide - 1)};
      window[i / 2].rows[taps[i].y] |= 1U << taps[i].x;
    }
    std::array<Cells, 3> plain;  // Matching, meeting and stamped.
    for (const auto [x, y] : cells) {
      const Cell place{x - taps[0].x, y - taps[0].y};
      const auto sees = [&](Cell tap) {
        return cells.contains({place.x + tap.x, place.y + tap.y});
      };
      if (sees(taps[1]) && !sees(taps[2])) plain[0].insert(place);
      for (const Cell tap : {taps[0], taps[1]}) {
        plain[1].insert({x - tap.x, y - tap.y});
        plain[2].insert({x + tap.x, y + tap.y});
      }
    }
    const Snapshot pattern = ToSnapshot(universe, cells);
    const Tree tree = SnapshotAccess::TreeOf(pattern);
    TreeBuilder builder(UniverseAccess::StoreOf(universe), {});
    const auto listed = [&](Tree found) { return ToCells(Must(builder.Finish(found, {}, 0))); };
    EXPECT_EQ(listed(WindowsThatMatch(builder, tree, window[0], window[1])), plain[0]);
    EXPECT_EQ(listed(WindowsThatMeet(builder, tree, window[0])), plain[1]);
    EXPECT_EQ(listed(StampedAt(builder, tree, window[0])), plain[2]);
  }
}

}  // namespace
}  // namespace lifescope::testing
