#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/statusor.h"

namespace lifescope {

// A rule as a decision diagram. It asks for the state of one neighbour after another: NW, NE, SW
// and SE if it has eight, and then N, W, E and S. It asks about the centre before those or after
// them.
struct RuleTree {
  // The most entries in a tree: its nodes times its states.
  static constexpr size_t kMaxEntries = size_t{4} << 20;

  size_t MemoryBytes() const { return branches.size() * sizeof(uint32_t) + outcomes.size(); }

  // False if a neighbour in state `a` always has the same effect as one in state `b`.
  bool MayTellApart(int states, int a, int b) const;

  friend bool operator==(const RuleTree&, const RuleTree&) = default;

  int neighbours = 4;
  bool centre_first = false;
  // A node is where its entries start, and has one for each state. The root is 0. An entry of
  // `branches` is the next node. The nodes that ask last are in `outcomes` instead,
  // whose entries are new states.
  std::vector<uint32_t> branches;
  std::vector<uint8_t> outcomes;
};

// Makes a RuleTree from the bottom up, and keeps each distinct node once.
class RuleTreeBuilder {
 public:
  using Node = uint32_t;

  explicit RuleTreeBuilder(int states) : states_(states) {}

  // At level 1, `entries` are new states. Above that they are nodes of the level below.
  Node Add(int level, std::span<const uint32_t> entries);
  // Valid until the next Add.
  std::span<const uint32_t> EntriesOf(Node node) const {
    return std::span(entries_).subspan(size_t{node} * states_, states_);
  }
  int LevelOf(Node node) const { return levels_[node]; }
  size_t entry_count() const { return entries_.size(); }

  // Drops every node that `roots` do not reach, and renumbers the rest and `roots`.
  void KeepOnly(std::span<Node> roots);
  // `root` is of level 5 or 9.
  absl::StatusOr<RuleTree> Finish(Node root) const;

 private:
  static constexpr Node kNone = UINT32_MAX;

  // The slot that holds such a node, or where it would go.
  size_t SlotFor(int level, std::span<const uint32_t> entries) const;
  void Rehash(size_t slots);
  // For each node, whether `roots` reach it.
  std::vector<bool> Reached(std::span<const Node> roots) const;
  uint32_t PlaceIn(RuleTree& tree, Node node, std::vector<uint32_t>& places) const;

  size_t states_;
  std::vector<uint32_t> entries_;
  std::vector<uint8_t> levels_;
  std::vector<Node> slots_ = std::vector<Node>(256, kNone);  // A hash table, at most half full.
};

// The refusal of a rule that is past RuleTree::kMaxEntries.
absl::Status TreeTooLarge();

}  // namespace lifescope
