#include "engine/hashlife/stack_base_case.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <thread>
#include <utility>

#include "store/leaf_ops.h"

namespace lifescope {
namespace {

constexpr int kPlanesInNode = 3;

int Log2Reach(int reach) { return std::bit_width(static_cast<unsigned>(reach - 1)); }

// The margin around a square's centre must be as wide as the rule reaches in one generation. For a
// rule with phases it must last for two, so that every base case starts in the same one.
int BaseLevelFor(const Rule& rule) {
  return std::max(kLeastRootLevel, Log2Reach(rule.range()) + 1 + rule.phases());
}

// Of a square's cells, with room for a kernel to overrun each row.
ptrdiff_t StrideAt(int level) { return (ptrdiff_t{1} << level) + ptrdiff_t{2} * kByteRun; }
size_t BytesAt(int level) { return StrideAt(level) << level; }

// `join` makes a node, and keeps it alive.
template <typename Join>
NodeId Stacked(const Planes& leaves, int planes, Join join) {
  if (planes == 1) return leaves[0];
  NodeId stack = NodeId::kEmpty;
  for (int i = (planes - 1) / kPlanesInNode * kPlanesInNode; i >= 0; i -= kPlanesInNode) {
    stack = join(Quad{leaves[i], leaves[i + 1], leaves[i + 2], stack});
  }
  return stack;
}

}  // namespace

StackBaseCase::StackBaseCase(const ByteKernel& kernel, const CompiledRule& compiled,
                             const Rule& rule, bool odd_generation, size_t threads)
    : kernel_(kernel),
      id_(compiled.id),
      rule_(compiled.bytes),
      planes_(PlanesForStates(rule.states())),
      level_(BaseLevelFor(rule)),
      odd_generation_(odd_generation),
      // Every square's corner is an even distance from the tree's centre.
      diagonal_parities_{rule.lattice().ParityOf(TreeCentre()),
                         rule.lattice().ParityOf(TreeCentre() + Point{1, 1})},
      scratch_bytes_(ScratchBytes(rule, *rule_)),
      scratch_(threads) {}

size_t StackBaseCase::ScratchBytes(const Rule& rule, const ByteRule& bytes) {
  const int level = BaseLevelFor(rule);
  return 2 * BytesAt(level) + bytes.ScratchBytes((1 << level) - 2 * rule.range());
}

int StackBaseCase::log2_horizon() const { return level_ - 2 - Log2Reach(rule_->reach()); }

NodeId StackBaseCase::Pack(TreeBuilder& builder, const Planes& leaves, int planes) {
  return Stacked(leaves, planes, [&](const Quad& quad) { return builder.Join(quad); });
}

Planes StackBaseCase::Unpack(const NodeStore& store, NodeId stack, int planes) {
  if (planes == 1) return {stack};
  Planes leaves{};
  for (int i = 0; stack != NodeId::kEmpty; i += kPlanesInNode) {
    std::copy_n(store.children(stack).begin(), kPlanesInNode, &leaves[i]);
    stack = store.children(stack).back();
  }
  return leaves;
}

StackBaseCase::Scratch& StackBaseCase::WaitForScratch(NodeWriter& writer) const {
  while (true) {
    for (Scratch& scratch : scratch_) {
      if (scratch.mutex.try_lock()) return scratch;
    }
    // The thread that has one may be waiting to collect garbage.
    writer.Yield();
    std::this_thread::yield();
  }
}

void StackBaseCase::SpreadOut(const NodeStore& store, NodeId square, int level,
                              ByteRows cells) const {
  const int side = 1 << level;
  if (square == NodeId::kEmpty) {
    for (int y = 0; y < side; ++y) std::memset(cells.At(0, y), 0, side);
  } else if (level == kLeafLevel) {
    UnpackLeaves(store, Unpack(store, square, planes_), cells.first, cells.stride);
  } else {
    for (int i = 0; i < 4; ++i) {
      SpreadOut(store, store.children(square)[i], level - 1,
                cells.From(i % 2 * side / 2, i / 2 * side / 2));
    }
  }
}

bool StackBaseCase::InternStack(std::span<const Leaf> leaves, NodeId& stack,
                                NodeWriter& writer) const {
  const RootStack::Scope scope(writer.roots());
  const std::span<NodeId> ids = writer.roots().Push(leaves.size());
  if (!writer.Intern(leaves, ids)) return false;
  Planes planes{};
  std::ranges::copy(ids, planes.begin());
  bool ok = true;
  stack = Stacked(planes, planes_, [&](const Quad& quad) {
    ok = ok && writer.Intern({&quad, 1}, {&stack, 1});
    return stack;
  });
  return ok;
}

bool StackBaseCase::GatherUp(ByteRows cells, int level, NodeId& square, NodeWriter& writer) const {
  if (level == kLeafLevel) {
    std::array<Leaf, kMaxPlanes> leaves;
    PackLeaves(cells.first, cells.stride, std::span(leaves).first(planes_));
    return InternStack(std::span(leaves).first(planes_), square, writer);
  }
  const RootStack::Scope scope(writer.roots());
  const std::span<NodeId> quarters = writer.roots().Push(4);
  const int half = 1 << (level - 1);
  for (int i = 0; i < 4; ++i) {
    if (!GatherUp(cells.From(i % 2 * half, i / 2 * half), level - 1, quarters[i], writer)) {
      return false;
    }
  }
  const Quad quad = {quarters[kNw], quarters[kNe], quarters[kSw], quarters[kSe]};
  return writer.Intern({&quad, 1}, {&square, 1});
}

bool StackBaseCase::Evolve(std::span<const NodeId> nodes, int generations,
                           std::span<NodeId> results, NodeWriter& writer) const {
  Scratch& scratch = WaitForScratch(writer);
  const std::lock_guard lock(scratch.mutex, std::adopt_lock);
  scratch.words.resize(scratch_bytes_ / sizeof(uint32_t));
  auto* const bytes = reinterpret_cast<uint8_t*>(scratch.words.data());
  ByteRows cells{bytes, StrideAt(level_)};
  ByteRows next{bytes + BytesAt(level_), cells.stride};
  const int quarter = 1 << (level_ - 2);
  for (size_t i = 0; i < nodes.size(); ++i) {
    if (level_ > kLeastRootLevel && !writer.CheckInterrupt()) return false;
    SpreadOut(writer.store(), nodes[i], level_, cells);
    for (int done = 0; done < generations; ++done) {
      // Only the cells that can still reach the centre.
      const int margin = (generations - 1 - done) * rule_->reach();
      const int corner = quarter - margin;
      const int side = 2 * (quarter + margin);
      rule_->Step(kernel_,
                  {cells.From(corner, corner), next.From(corner, corner), side, side,
                   odd_generation_ != (done % 2 == 1), diagonal_parities_[corner % 2]},
                  bytes + 2 * BytesAt(level_));
      std::swap(cells, next);
    }
    if (!GatherUp(cells.From(quarter, quarter), level_ - 1, results[i], writer)) return false;
  }
  return true;
}

bool StackBaseCase::TakeCentres(std::span<const Quad> groups, std::span<NodeId> centres,
                                NodeWriter& writer) const {
  const NodeStore& store = writer.store();
  for (size_t i = 0; i < groups.size(); ++i) {
    std::array<Planes, 4> stacks;
    for (int j = 0; j < 4; ++j) stacks[j] = Unpack(store, groups[i][j], planes_);
    std::array<Leaf, kMaxPlanes> leaves;
    for (int plane = 0; plane < planes_; ++plane) {
      leaves[plane] = CentreLeaf(store.leaves(
          {stacks[kNw][plane], stacks[kNe][plane], stacks[kSw][plane], stacks[kSe][plane]}));
    }
    if (!InternStack(std::span(leaves).first(planes_), centres[i], writer)) return false;
  }
  return true;
}

}  // namespace lifescope
