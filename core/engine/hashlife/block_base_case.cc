#include "engine/hashlife/block_base_case.h"

#include <cstring>

#include "base/compiler.h"
#include "engine/hashlife/intern_each.h"
#include "kernels/byte_kernel.h"

namespace lifescope {
namespace {

constexpr int kBlocksInLeaf = kLeafSide * kLeafSide / (kByteBlockSide * kByteBlockSide);

using LeafBytes = std::array<uint8_t, size_t{kLeafSide} * kLeafSide>;

// The cells of four blocks.
constexpr int kWideSide = 2 * kByteBlockSide;
using WideBlock = std::array<uint8_t, size_t{kWideSide} * kWideSide>;

void CopyOut(const ByteBlock& block, ByteRows cells) {
  for (size_t y = 0; y < kByteBlockSide; ++y) {
    std::memcpy(cells.At(0, y), &block.cells[y * kByteBlockSide], kByteBlockSide);
  }
}

void CopyIn(ByteRows cells, ByteBlock& block) {
  for (size_t y = 0; y < kByteBlockSide; ++y) {
    std::memcpy(&block.cells[y * kByteBlockSide], cells.At(0, y), kByteBlockSide);
  }
}

void CopyOut(const NodeStore& store, const Quad& blocks, ByteRows cells) {
  for (int i = 0; i < 4; ++i) {
    CopyOut(store.block(blocks[i]), cells.From(i % 2 * kByteBlockSide, i / 2 * kByteBlockSide));
  }
}

// The cells must be zero beforehand.
void CopyOut(const NodeStore& store, NodeId square, int side, ByteRows cells) {
  if (square == NodeId::kEmpty) return;
  if (side == kWideSide) return CopyOut(store, store.children(square), cells);
  for (int i = 0; i < 4; ++i) {
    CopyOut(store, store.children(square)[i], side / 2,
            cells.From(i % 2 * side / 2, i / 2 * side / 2));
  }
}

template <typename LookUp>
void EvolveCentre(const LookUp& look_up, const WideBlock& cells, bool twice, ByteBlock& centre) {
  WideBlock next;
  if (twice) {
    LIFESCOPE_UNROLL(36)
    for (int i = 0; i < 36; ++i) {
      const int x = 1 + i % 6;
      const int y = 1 + i / 6;
      const bool unseen = LookUp::kNeighbours == 4 && (x == 1 || x == 6) && (y == 1 || y == 6);
      if (!unseen) next[y * kWideSide + x] = look_up.Next(&cells[y * kWideSide + x], kWideSide);
    }
  }
  const WideBlock& last = twice ? next : cells;
  LIFESCOPE_UNROLL(16)
  for (int i = 0; i < kByteBlockSide * kByteBlockSide; ++i) {
    centre.cells[i] = look_up.Next(&last[(2 + i / 4) * kWideSide + 2 + i % 4], kWideSide);
  }
}

template <typename LookUp>
bool EvolveAll(const LookUp& look_up, std::span<const NodeId> nodes, bool twice,
               std::span<NodeId> results, NodeWriter& writer) {
  const NodeStore& store = writer.store();
  for (const NodeId node : nodes) {
    for (const NodeId child : store.children(node)) store.node(child).Prefetch();
  }
  return InternEach<ByteBlock, NodeWriter::kGroupSize>(
      writer, results, [&](size_t i, ByteBlock& centre) {
        WideBlock cells;
        CopyOut(store, store.children(nodes[i]), {cells.data(), kWideSide});
        EvolveCentre(look_up, cells, twice, centre);
      });
}

}  // namespace

NodeId BlockBaseCase::Pack(TreeBuilder& builder, const Planes& leaves) {
  LeafBytes bytes;
  const ByteRows cells{bytes.data(), kLeafSide};
  UnpackLeaves(builder.store(), leaves, cells.first, cells.stride);
  std::array<ByteBlock, kBlocksInLeaf> blocks;
  for (int i = 0; i < kBlocksInLeaf; ++i) {
    CopyIn(cells.From(ColumnOfPlace(i) * kByteBlockSide, RowOfPlace(i) * kByteBlockSide),
           blocks[i]);
  }
  std::array<NodeId, kBlocksInLeaf> ids{};
  builder.MakeBlocks(blocks, ids);
  for (size_t count = kBlocksInLeaf / 4; count > 0; count /= 4) {
    const auto quads = std::bit_cast<std::array<Quad, kBlocksInLeaf / 4>>(ids);
    builder.JoinAll(std::span(quads).first(count), ids);
  }
  return ids[0];
}

Planes BlockBaseCase::Unpack(TreeBuilder& builder, NodeId square, int planes) {
  LeafBytes bytes{};
  CopyOut(builder.store(), square, kLeafSide, {bytes.data(), kLeafSide});
  std::array<Leaf, kMaxPlanes> leaves;
  PackLeaves(bytes.data(), kLeafSide, std::span(leaves).first(planes));
  Planes ids{};
  builder.MakeLeaves(std::span(leaves).first(planes), ids);
  return ids;
}

bool BlockBaseCase::Evolve(std::span<const NodeId> nodes, int generations,
                           std::span<NodeId> results, NodeWriter& writer) const {
  return rule_.WithLookUp([&](const auto& look_up) {
    return EvolveAll(look_up, nodes, generations == 2, results, writer);
  });
}

bool BlockBaseCase::TakeCentres(std::span<const Quad> groups, std::span<NodeId> centres,
                                NodeWriter& writer) const {
  return InternEach<ByteBlock, NodeWriter::kGroupSize>(
      writer, centres, [&](size_t i, ByteBlock& centre) {
        WideBlock bytes;
        const ByteRows cells{bytes.data(), kWideSide};
        CopyOut(writer.store(), groups[i], cells);
        CopyIn(cells.From(kByteBlockSide / 2, kByteBlockSide / 2), centre);
      });
}

}  // namespace lifescope
