#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "rules/rule_tree.h"
#include "rules/transition_list.h"

namespace lifescope {

// Finds cells' next states in a RuleTree, one cell at a time.
template <int kNeighbourCount, bool kCentreFirst>
class TreeWalk {
 public:
  static constexpr int kNeighbours = kNeighbourCount;

  explicit TreeWalk(const RuleTree& tree)
      : branches_(tree.branches.data()), outcomes_(tree.outcomes.data()) {}

  // The rows around `cell` are `stride` bytes away.
  uint8_t Next(const uint8_t* cell, ptrdiff_t stride) const {
    size_t node = kCentreFirst ? branches_[*cell] : 0;
    if constexpr (kNeighbours == 8) {
      node = branches_[node + cell[-stride - 1]];
      node = branches_[node + cell[-stride + 1]];
      node = branches_[node + cell[stride - 1]];
      node = branches_[node + cell[stride + 1]];
    }
    node = branches_[node + cell[-stride]];
    node = branches_[node + cell[-1]];
    node = branches_[node + cell[1]];
    if constexpr (kCentreFirst) return outcomes_[node + cell[stride]];
    return outcomes_[branches_[node + cell[stride]] + *cell];
  }

 private:
  const uint32_t* branches_;
  const uint8_t* outcomes_;
};

// Any rule on the 3 by 3 neighbourhood. A tree is much faster to run, but some rules' trees would
// be too large.
struct TableRule {
  bool HasTree() const { return !tree.branches.empty(); }

  // Calls `use` with an object that has a constant kNeighbours, and a function Next like
  // TreeWalk's.
  template <typename Use>
  auto WithLookUp(Use use) const {
    if (!HasTree()) return use(list);
    if (tree.neighbours == 4) {
      return tree.centre_first ? use(TreeWalk<4, true>(tree)) : use(TreeWalk<4, false>(tree));
    }
    return tree.centre_first ? use(TreeWalk<8, true>(tree)) : use(TreeWalk<8, false>(tree));
  }

  bool FillsEmptySpace() const {
    constexpr std::array<uint8_t, 9> kEmpty{};
    return WithLookUp([&](const auto& look_up) { return look_up.Next(&kEmpty[4], 3) != 0; });
  }
  // For each place of the neighbourhood in reading order, and each state, the first state that is
  // known to have just the same effect there.
  std::array<std::vector<int>, 9> FirstLikeStates(int states) const;

  size_t MemoryBytes() const { return tree.MemoryBytes() + list.MemoryBytes(); }

  friend bool operator==(const TableRule&, const TableRule&) = default;

  // One of these is empty.
  RuleTree tree;
  TransitionList list;
};

}  // namespace lifescope
