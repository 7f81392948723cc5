#include <algorithm>
#include <random>

#include "base/geometry.h"
#include "base/numbers.h"
#include "base/status.h"
#include "editing/editing.h"
#include "lifescope/pattern_builder.h"

namespace lifescope {
namespace {

struct Spot {
  int64_t x;
  int64_t y;
};

// The width and height of the most of `box` that can have the symmetry.
Spot SymmetricSize(const Rect& box, const SoupSymmetry& symmetry) {
  Spot size{Narrow(box.width), Narrow(box.height)};
  for (const Symmetry turn : kSquareSymmetries) {
    if (!symmetry.Has(turn)) continue;
    if (SwapsAxes(turn)) size.x = size.y = std::min(size.x, size.y);
    if (NegatesX(turn) && (size.x % 2 == 1) != symmetry.centre_is_in_column) --size.x;
    if (NegatesY(turn) && (size.y % 2 == 1) != symmetry.centre_is_in_row) --size.y;
  }
  return size;
}

// The first, in reading order, of a cell and its images.
uint64_t OrbitOf(const Spot& cell, const Spot& size, const SoupSymmetry& symmetry) {
  int64_t first = INT64_MAX;
  for (const Symmetry turn : kSquareSymmetries) {
    if (!symmetry.Has(turn)) continue;
    // In half cells from the centre.
    const Spot image = Apply(turn, Spot{2 * cell.x + 1 - size.x, 2 * cell.y + 1 - size.y});
    first = std::min(first, (image.y + size.y) / 2 * size.x + (image.x + size.x) / 2);
  }
  return first;
}

// The cells of `box` for whose random word `wanted` is true.
template <typename Wanted>
absl::StatusOr<Snapshot> RandomCells(Universe& universe, const Rect& box, uint64_t seed,
                                     const SoupSymmetry& symmetry, const std::stop_token& stop,
                                     Wanted wanted) {
  PatternBuilder builder(universe, box.Corner(), stop);
  // A seed must give the same cells everywhere. The C++ standard fixes this generator's output but
  // not that of its distributions, so none is used.
  std::mt19937_64 random(seed);
  const bool is_plain = symmetry.members == SoupSymmetry::All().front().members;
  const uint64_t stream = RandomWord(seed, 0);
  const Spot size = SymmetricSize(box, symmetry);
  bool ok = true;
  for (int64_t y = 0; y < size.y && ok && !stop.stop_requested(); ++y) {
    for (int64_t x = 0; x < size.x && !stop.stop_requested(); ++x) {
      if (wanted(is_plain ? random() : RandomWord(stream, OrbitOf({x, y}, size, symmetry))))
        ok = builder.Add(x, y);
    }
  }
  return builder.Finish();
}

}  // namespace

absl::StatusOr<Snapshot> RandomFill(Universe& universe, const Snapshot& from, const Rect& box,
                                    int percent, uint64_t seed, const std::stop_token& stop,
                                    StateRange states, const SoupSymmetry& symmetry) {
  RETURN_IF_ERROR(symmetry.CheckSuits(from.rule().lattice()));
  const int count = states.last - states.first + 1;
  if (const int limit = 1'000'000'000 / count; box.width * box.height > limit) {
    return absl::OutOfRangeError("a random fill is limited to " + WithCommas(limit) +
                                 " cells; select less");
  }
  ASSIGN_OR_RETURN(Snapshot filled, universe.PaintRect(from, box, 0, stop));
  for (int state = states.first; state <= states.last; ++state) {
    ASSIGN_OR_RETURN(
        Snapshot cells, RandomCells(universe, box, seed, symmetry, stop, [&](uint64_t roll) {
          return static_cast<int>(roll % 100) < percent &&
                 (count == 1 || static_cast<int>(roll / 100 % count) == state - states.first);
        }));
    if (state != 1) {
      ASSIGN_OR_RETURN(const Snapshot solid, universe.PaintRect({}, box, state, stop));
      ASSIGN_OR_RETURN(cells, universe.Intersection(solid, cells, stop));
    }
    ASSIGN_OR_RETURN(filled, universe.Union(filled, cells, stop));
  }
  return filled;
}

}  // namespace lifescope
