#include "engine/hashlife/marked_base_case.h"

#include <algorithm>
#include <array>

#include "store/leaf_ops.h"

namespace lifescope {
namespace {

// The planes, by the states below 6 that each has. State 6 is the first to be in the last and
// another.
enum MarkPlane { kAnyState, kStates2And4, kStates3And4, kState5 };

}  // namespace

MarkedBaseCase::MarkedBaseCase(const Kernel& kernel, const CompiledRule& compiled, const Rule& rule,
                               size_t threads)
    : StackBaseCase(kernel.bytes, compiled, rule, /*odd_generation=*/false, threads),
      bit_kernel_(kernel),
      circuit_(*compiled.circuits[0]) {}

bool MarkedBaseCase::EvolveAsBits(const NodeStore& store, NodeId square, int generations,
                                  std::span<Leaf, kLowPlanes> centre) const {
  std::array<Quad, kLowPlanes> planes;
  std::array<Leaf, 4> alive;
  for (int i = 0; i < 4; ++i) {
    const Planes stack = Unpack(store, store.children(square)[i], kMaxPlanes);
    if (stack[kLowPlanes] != NodeId::kEmpty || stack[kLowPlanes + 1] != NodeId::kEmpty)
      return false;
    for (size_t plane = 0; plane < kLowPlanes; ++plane) planes[plane][i] = stack[plane];
    const auto [any, dead, marked, fives] =
        store.leaves({stack[kAnyState], stack[kStates2And4], stack[kStates3And4], stack[kState5]});
    uint32_t higher = 0;
    for (int y = 0; y < kLeafSide; ++y) {
      alive[i].rows[y] = any->rows[y] & ~dead->rows[y];
      higher |= fives->rows[y] & (dead->rows[y] | marked->rows[y]);
    }
    if (higher != 0) return false;
  }
  LeafTrace trace;
  bit_kernel_.trace_leaves(circuit_, {&alive[kNw], &alive[kNe], &alive[kSw], &alive[kSe]},
                           generations, trace);
  for (const MarkPlane plane : {kAnyState, kStates3And4, kState5}) {
    if (planes[plane] != Quad{}) centre[plane] = CentreLeaf(store.leaves(planes[plane]));
  }
  for (int y = 0; y < kLeafSide; ++y) {
    centre[kAnyState].rows[y] |= trace.ever_alive.rows[y];
    centre[kStates2And4].rows[y] = centre[kAnyState].rows[y] & ~trace.last.rows[y];
    centre[kStates3And4].rows[y] |= centre[kState5].rows[y] & ~trace.always_alive.rows[y];
    centre[kState5].rows[y] &= trace.always_alive.rows[y];
  }
  return true;
}

bool MarkedBaseCase::Evolve(std::span<const NodeId> nodes, int generations,
                            std::span<NodeId> results, NodeWriter& writer) const {
  // Squares are interned so many at a time, which lets their cache misses overlap.
  constexpr size_t kBatch = 8;
  for (size_t first = 0; first < nodes.size(); first += kBatch) {
    const size_t count = std::min(kBatch, nodes.size() - first);
    std::array<Leaf, kBatch * kLowPlanes> leaves{};
    std::array<bool, kBatch> done{};
    for (size_t i = 0; i < count; ++i) {
      done[i] = EvolveAsBits(writer.store(), nodes[first + i], generations,
                             std::span(leaves).subspan(i * kLowPlanes).first<kLowPlanes>());
    }
    const RootStack::Scope scope(writer.roots());
    const std::span<NodeId> ids = writer.roots().Push(count * kLowPlanes);
    const std::span<NodeId> stacks = results.subspan(first, count);
    if (!writer.Intern(std::span(leaves).first(ids.size()), ids)) return false;
    std::array<Quad, kBatch> quads;
    for (size_t i = 0; i < count; ++i) quads[i] = {ids[i * kLowPlanes + kState5]};
    if (!writer.Intern(std::span(quads).first(count), stacks)) return false;
    for (size_t i = 0; i < count; ++i) {
      const std::span<const NodeId> own = ids.subspan(i * kLowPlanes);
      quads[i] = {own[kAnyState], own[kStates2And4], own[kStates3And4], stacks[i]};
      ids[i * kLowPlanes + kState5] = stacks[i];  // It must stay a root while its place is reused.
    }
    if (!writer.Intern(std::span(quads).first(count), stacks)) return false;
    for (size_t i = 0; i < count; ++i) {
      if (!done[i] && !StackBaseCase::Evolve(nodes.subspan(first + i, 1), generations,
                                             stacks.subspan(i, 1), writer)) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace lifescope
