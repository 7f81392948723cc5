#include "engine/streams/heading.h"

namespace lifescope {

bool JoinLayers(NodeWriter& writer, std::span<const NodeId> main,
                std::span<const NodeId> northbound, std::span<NodeId> squares) {
  // Each group is one call of Intern, which has no safe point after it has made its ids.
  std::array<Quad, NodeWriter::kGroupSize> quads;
  std::array<uint32_t, NodeWriter::kGroupSize> places;
  std::array<NodeId, NodeWriter::kGroupSize> ids;
  for (uint32_t next = 0; next < squares.size();) {
    size_t count = 0;
    for (; next < squares.size() && count < quads.size(); ++next) {
      squares[next] = main[next];
      quads[count] = LayersNode(main[next], northbound[next]);
      places[count] = next;
      count += size_t{northbound[next] != NodeId::kEmpty};
    }
    if (!writer.Intern(std::span<const Quad>(quads).first(count), ids)) return false;
    for (size_t i = 0; i < count; ++i) squares[places[i]] = ids[i];
  }
  return true;
}

void SplitLayers(const NodeStore& store, std::span<const NodeId> squares, std::span<NodeId> main,
                 std::span<NodeId> northbound) {
  for (const NodeId square : squares) store.Prefetch(square);
  for (size_t i = 0; i < squares.size(); ++i) {
    const Layers layers = LayersOf(store, squares[i]);
    main[i] = layers[kMainLayer];
    northbound[i] = layers[kNorthboundLayer];
  }
}

}  // namespace lifescope
