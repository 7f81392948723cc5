#pragma once

#include "engine/hashlife/base_case.h"
#include "rules/table_rule.h"
#include "tree/state_tree.h"
#include "tree/tree_builder.h"

namespace lifescope {

// The base case for rules that are looked up a cell at a time. Its leaves are blocks of only 4 by 4
// bytes, because with such a slow kernel it pays to remember even the smallest squares.
class BlockBaseCase : public BaseCase {
 public:
  BlockBaseCase(uint32_t id, const TableRule& rule) : id_(id), rule_(rule) {}

  // Between a leaf of planes and the same square as a tree of blocks.
  static NodeId Pack(TreeBuilder& builder, const Planes& leaves);
  static Planes Unpack(TreeBuilder& builder, NodeId square, int planes);

  uint32_t id() const override { return id_; }
  int leaf_level() const override { return kByteBlockLevel; }
  int log2_horizon() const override { return kByteBlockLevel - 1; }
  bool Evolve(std::span<const NodeId> nodes, int generations, std::span<NodeId> results,
              NodeWriter& writer) const override;
  bool TakeCentres(std::span<const Quad> groups, std::span<NodeId> centres,
                   NodeWriter& writer) const override;

 private:
  uint32_t id_;
  const TableRule& rule_;
};

}  // namespace lifescope
