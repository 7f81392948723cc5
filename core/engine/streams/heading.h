#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "store/node.h"
#include "store/node_writer.h"

namespace lifescope {

// A glider moves one cell along a diagonal in this many generations. It heads for a Quadrant.
inline constexpr int kGliderPeriod = 4;

// How far around a cell MovingAsOne looks.
inline constexpr int kGliderReach = 2;

constexpr int StepEast(int heading) { return (heading & 1) != 0 ? 1 : -1; }
constexpr int StepSouth(int heading) { return (heading & 2) != 0 ? 1 : -1; }
constexpr int Opposite(int heading) { return 3 - heading; }

// A bit for each of the two headings on an axis; see lanes.h.
constexpr unsigned HeadingsAlong(int axis) {
  return axis == 0 ? 1U << kNw | 1U << kSe : 1U << kNe | 1U << kSw;
}

// Row `y` of a square after it has moved one cell. `y` is not at the edge.
inline uint64_t MovedRow(const SquareRows& rows, int y, int heading) {
  const uint64_t row = rows[y - StepSouth(heading)];
  return StepEast(heading) > 0 ? row << 1 : row >> 1;
}

// The cells around which `after` is `before`, moved one cell. That is a local test, so a glider
// that lies across two leaves is judged alike in both. It is made in the rows at least `margin`
// from the top and the bottom, and the others are zero.
SquareRows MovingAsOne(const SquareRows& before, const SquareRows& after, int heading, int margin);

// The stream stepper keeps the cells of a square in two layers, each an ordinary tree. The
// northbound layer has the lone gliders that head north-west or north-east, and the main layer has
// all else. Only their union has a meaning: a cell in the wrong layer costs time, but changes no
// result.
//
// A layered square has one id, so that the Hashlife recursion can batch it and memoise its result.
// That is the id of its main layer if the other is empty, and otherwise of a node that names both.

enum Layer : uint8_t { kMainLayer, kNorthboundLayer };
using Layers = std::array<NodeId, 2>;

// This would be the empty leaf, but that is always kEmpty. So no real square has it for a child.
inline constexpr auto kLayersMark = static_cast<NodeId>(kLeafBit);

inline Layers LayersOf(const NodeStore& store, NodeId square) {
  if (IsLeaf(square)) return {square, NodeId::kEmpty};
  const Quad& quad = store.children(square);
  const bool layered = quad[2] == kLayersMark;
  return {layered ? quad[0] : square, layered ? quad[1] : NodeId::kEmpty};
}

// The children of the node that stands for two layers.
inline Quad LayersNode(NodeId main, NodeId northbound) {
  return {main, northbound, kLayersMark, NodeId::kEmpty};
}

// Sets `squares` to the ids of layered squares. All three spans are roots of the writer, and
// `squares` may be `main`. Returns false on failure.
bool JoinLayers(NodeWriter& writer, std::span<const NodeId> main,
                std::span<const NodeId> northbound, std::span<NodeId> squares);
// The reverse.
void SplitLayers(const NodeStore& store, std::span<const NodeId> squares, std::span<NodeId> main,
                 std::span<NodeId> northbound);

}  // namespace lifescope
