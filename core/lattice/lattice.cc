#include "lifescope/lattice.h"

#include <algorithm>
#include <array>

#include "base/geometry.h"

namespace lifescope {
namespace {

using Step = Lattice::Step;

constexpr std::array<Symmetry, 12> kTurns = [] {
  std::array<Symmetry, 12> turns{};
  for (size_t i = 0; i < turns.size(); ++i) turns[i] = static_cast<Symmetry>(i);
  return turns;
}();

// Where each turn of hexagons sends the cells (1, 0) and (0, 1).
constexpr std::array<std::array<Step, 2>, 12> kHexagonalAxes = {{
    {{{1, 0}, {0, 1}}},    // kIdentity
    {{{-1, 0}, {1, 1}}},   // kFlipLeftRight
    {{{1, 0}, {-1, -1}}},  // kFlipTopBottom
    {{{-1, 0}, {0, -1}}},  // kRotate180
    {{{0, 1}, {1, 0}}},    // kTranspose
    {{{1, 1}, {-1, 0}}},   // kRotateClockwise
    {{{0, -1}, {1, 1}}},   // kRotateAnticlockwise
    {{{0, -1}, {-1, 0}}},  // kAntiTranspose
    {{{0, 1}, {-1, -1}}},  // kRotate120Clockwise
    {{{-1, -1}, {1, 0}}},  // kRotate120Anticlockwise
    {{{1, 1}, {0, -1}}},   // kFlipFalling30
    {{{-1, -1}, {0, 1}}},  // kFlipRising60
}};

// Hexagons have the first six, squares eight and triangles that point down twelve.
constexpr std::array<Step, 12> kNeighbourSteps = {{{-1, -1},
                                                   {0, -1},
                                                   {-1, 0},
                                                   {1, 0},
                                                   {0, 1},
                                                   {1, 1},
                                                   {1, -1},
                                                   {-1, 1},
                                                   {-2, 0},
                                                   {2, 0},
                                                   {-2, -1},
                                                   {2, -1}}};
constexpr std::array<Step, 12> kNeighbourStepsUpsideDown = [] {
  std::array<Step, 12> steps = kNeighbourSteps;
  for (Step& step : steps) step.y = -step.y;
  return steps;
}();

Point TurnedHexagon(const Point& cell, Symmetry turn) {
  const auto [across, down] = kHexagonalAxes[static_cast<size_t>(turn)];
  return {cell.x * across.x + cell.y * down.x, cell.x * across.y + cell.y * down.y};
}

}  // namespace

std::span<const Symmetry> Lattice::turns() const {
  return std::span(kTurns).first(is_square() ? kSquareSymmetries.size() : kTurns.size());
}

Point Lattice::Turned(const Point& cell, Symmetry turn) const {
  if (has_blocks()) {
    const Point near = cell - origin();
    const Point middle = Apply(turn, near + near + Point{1, 1});  // In half cells.
    return Point{middle.x >> 1, middle.y >> 1} + origin();
  }
  if (is_square()) return Apply(turn, cell);
  if (is_hexagonal()) return TurnedHexagon(cell, turn);
  // The middles of the triangles lie on hexagons that are a third of a row high.
  const int first = parity_of_origin_;
  const BigInt row = cell.y * 3 - (PointsUp(cell) ? 1 : 2);
  const Point middle = TurnedHexagon({((cell.x - first) * 3 + row) / 2, row}, turn);
  return {(middle.x * 2 - middle.y) / 3 + first, middle.y / 3 + 1};
}

Symmetry Lattice::Compose(Symmetry first, Symmetry second) const {
  const Point probe{101, 7};  // It lies on no mirror.
  const Point image = Turned(Turned(probe, first), second);
  return *std::ranges::find(turns(), image, [&](Symmetry turn) { return Turned(probe, turn); });
}

std::span<const Step> Lattice::Neighbours(bool points_up) const {
  if (is_triangular()) return points_up ? kNeighbourStepsUpsideDown : kNeighbourSteps;
  return std::span(kNeighbourSteps).first(is_hexagonal() ? 6 : 8);
}

}  // namespace lifescope
