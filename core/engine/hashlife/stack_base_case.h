#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <vector>

#include "engine/compiled_rule.h"
#include "engine/hashlife/base_case.h"
#include "tree/state_tree.h"
#include "tree/tree_builder.h"

namespace lifescope {

// The base case for rules that count their neighbours, other than the two-state ones that have a
// bit kernel. It spreads a square out as bytes and runs a vector kernel on that.
//
// Its leaves are stacks: the leaves of all the planes of one square. A stack is an ordinary node,
// whose children are three planes and the stack of the rest. A stack of one plane is just the leaf.
class StackBaseCase : public BaseCase {
 public:
  // At most `threads` threads at a time will be in Evolve.
  StackBaseCase(const ByteKernel& kernel, const CompiledRule& compiled, const Rule& rule,
                bool odd_generation, size_t threads);

  // The working memory of each thread.
  static size_t ScratchBytes(const Rule& rule, const ByteRule& bytes);
  static NodeId Pack(TreeBuilder& builder, const Planes& leaves, int planes);
  static Planes Unpack(const NodeStore& store, NodeId stack, int planes);

  uint32_t id() const override { return id_; }
  int level() const override { return level_; }
  int log2_horizon() const override;
  size_t cost() const override { return size_t{8} << 2 * (level_ - kLeastRootLevel); }
  bool Evolve(std::span<const NodeId> nodes, int generations, std::span<NodeId> results,
              NodeWriter& writer) const override;
  bool TakeCentres(std::span<const Quad> groups, std::span<NodeId> centres,
                   NodeWriter& writer) const override;

 private:
  struct Scratch {
    std::mutex mutex;
    std::vector<uint32_t> words;  // Allocated on first use.
  };

  // Returns it locked.
  Scratch& WaitForScratch(NodeWriter& writer) const;
  void SpreadOut(const NodeStore& store, NodeId square, int level, ByteRows cells) const;
  // These set `square` or `stack`, which must be a root.
  bool GatherUp(ByteRows cells, int level, NodeId& square, NodeWriter& writer) const;
  bool InternStack(std::span<const Leaf> leaves, NodeId& stack, NodeWriter& writer) const;

  ByteKernel kernel_;
  uint32_t id_;
  std::shared_ptr<const ByteRule> rule_;
  int planes_;
  int level_;
  bool odd_generation_;
  std::array<int, 2> diagonal_parities_;  // Of a square's cells (0, 0) and (1, 1).
  size_t scratch_bytes_;

  mutable std::vector<Scratch> scratch_;
};

}  // namespace lifescope
