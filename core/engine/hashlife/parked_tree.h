#pragma once

#include <bit>
#include <memory>

#include "absl/status/statusor.h"
#include "base/interrupt.h"
#include "base/status.h"
#include "store/spilling_array.h"
#include "tree/fold.h"
#include "tree/pinned_tree.h"
#include "tree/tree_builder.h"

namespace lifescope {

// A copy of a tree of byte blocks, outside the store and the budget. A large one is in a temporary
// file.
//
// Nodes never move, so a few live ones can be spread over all of a store's memory, and then there
// is nowhere to put a leaf. A tree that is parked, dropped and brought back lies close together.
class ParkedTree {
 public:
  static absl::StatusOr<std::unique_ptr<ParkedTree>> Of(const PinnedTree& tree,
                                                        const Interrupt& interrupt) {
    using Words = std::array<uint32_t, 4>;
    const NodeStore& store = tree.store();
    auto parked = std::make_unique<ParkedTree>();
    parked->level_ = tree.tree().level;
    SpillingArray<uint32_t> number_of_slot(nullptr, kAllowance);
    absl::Status status;
    const auto add = [&](NodeId id, const Words& words) {
      parked->squares_.Append({words, uint32_t{store.node(id).IsBlock()}});
      const auto number = static_cast<uint32_t>(parked->squares_.size());
      number_of_slot.Set(SlotOf(id), number);
      if (number % 4096 == 0) status.Update(interrupt.Check());
      status.Update(number_of_slot.status());
      return number;
    };
    Fold(
        tree.tree().root,
        [&](NodeId id) -> std::optional<uint32_t> {
          if (id == NodeId::kEmpty || !status.ok()) return 0;
          if (const uint32_t number = number_of_slot.Get(SlotOf(id)); number != 0) return number;
          if (store.node(id).IsBlock()) return add(id, std::bit_cast<Words>(store.block(id)));
          return std::nullopt;
        },
        [&](NodeId id, int quadrant) { return store.children(id)[quadrant]; }, add);
    RETURN_IF_ERROR(status);
    RETURN_IF_ERROR(parked->squares_.status());
    return parked;
  }

  absl::StatusOr<PinnedTree> BringBack(const std::shared_ptr<NodeStore>& store) {
    TreeBuilder builder(store, {});
    SpillingArray<NodeId> ids(nullptr, kAllowance);
    NodeId id = NodeId::kEmpty;
    for (size_t number = 1; number <= squares_.size() && builder.ok(); ++number) {
      const Square square = squares_.Get(number - 1);
      if (square.is_block != 0) {
        const auto block = std::bit_cast<ByteBlock>(square.words);
        builder.MakeBlocks({&block, 1}, {&id, 1});
      } else {
        Quad children;
        for (size_t i = 0; i < 4; ++i) children[i] = ids.Get(square.words[i]);
        id = builder.Join(children);
      }
      ids.Set(number, id);
      builder.Fail(squares_.status());
      builder.Fail(ids.status());
    }
    RETURN_IF_ERROR(builder.status());
    return PinnedTree(store, {id, level_});
  }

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
