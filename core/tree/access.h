#pragma once

#include <cstddef>
#include <memory>
#include <stop_token>

#include "absl/status/status.h"
#include "lifescope/rule.h"
#include "lifescope/snapshot.h"
#include "lifescope/universe.h"
#include "store/node_store.h"
#include "tree/state_tree.h"
#include "tree/tree.h"

namespace lifescope {

// The inside of a Snapshot, for the rest of core.
class SnapshotAccess {
 public:
  // `tree` must be trimmed, and alive in the sense that PinnedTree needs.
  static Snapshot Make(std::shared_ptr<NodeStore> store, Tree tree, const Rule& rule,
                       const BigInt& generation);

  // The same, where it is plane 0 that must be trimmed.
  static Snapshot Make(std::shared_ptr<NodeStore> store, const StateTree& tree, const Rule& rule,
                       const BigInt& generation);
  static StateTree StateTreeOf(const Snapshot& snapshot);
  // Plane 0: the cells that are not in state 0.
  static Tree TreeOf(const Snapshot& snapshot);
  // Null for an empty snapshot.
  static NodeStore* StoreOf(const Snapshot& snapshot);
};

// The store of a Universe, for code that builds patterns but never runs them.
class UniverseAccess {
 public:
  static const std::shared_ptr<NodeStore>& StoreOf(const Universe& universe) {
    return universe.store_;
  }
};

// Smaller rules are not worth counting.
inline constexpr size_t kLeastBytesOfLargeRule = size_t{256} << 10;

// Counts a large rule's tables against the budget, until the last copy of the rule is gone. It may
// release the Universe's memory to make room, and fails with ResourceExhausted if there is none.
absl::Status CountInBudget(Universe& universe, const Rule& rule, const std::stop_token& stop);

}  // namespace lifescope
