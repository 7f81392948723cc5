#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "base/interrupt.h"
#include "store/spilling_array.h"
#include "tree/pinned_tree.h"

namespace lifescope {

// A copy of a tree of byte blocks, outside the store and the budget. A large one is in a temporary
// file.
//
// Nodes never move, so a few live ones can be spread over all of a store's memory, and then there
// is nowhere to put a leaf. A tree that is parked, dropped and brought back lies close together.
class ParkedTree {
 public:
  static absl::StatusOr<std::unique_ptr<ParkedTree>> Of(const PinnedTree& tree,
                                                        const Interrupt& interrupt);

  absl::StatusOr<PinnedTree> BringBack(const std::shared_ptr<NodeStore>& store);

 private:
  static constexpr size_t kAllowance = size_t{8} << 20;

  // A block's cells, or the numbers of a node's children. Squares are numbered from 1, children
  // first, and 0 is empty space.
  struct Square {
    std::array<uint32_t, 4> words;
    uint32_t is_block;
  };

  SpillingArray<Square> squares_{nullptr, kAllowance};
  int level_ = 0;
};

}  // namespace lifescope
