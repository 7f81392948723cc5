#pragma once

// The stream stepper keeps the cells of a square in two layers, each an ordinary tree. The
// northbound layer has the lone gliders that head north-west or north-east, and the main layer has
// all else. Only their union has a meaning: a cell in the wrong layer costs time, but changes no
// result.
//
// A layered square has one id, so that the Hashlife recursion can batch it and memoise its result.
// That is the id of its main layer if the other is empty, and otherwise of a node that names both.

#include <array>
#include <span>

#include "store/node_writer.h"

namespace lifescope {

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
