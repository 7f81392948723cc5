#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <utility>

#include "absl/status/statusor.h"
#include "base/compiler.h"
#include "base/interrupt.h"
#include "base/mapping.h"
#include "base/status.h"
#include "store/arena.h"
#include "store/node.h"
#include "store/node_store.h"

namespace lifescope {

class NodeStore;

// A word for each node of a store, for caching some fact about it. A note is zero until it is set,
// and again once its node has been collected. The memory counts against the store's budget.
class NodeNotes {
 public:
  static constexpr size_t kBytesPerNode = sizeof(uint32_t);

  // It may collect garbage, so the caller must not be an active writer.
  static absl::StatusOr<std::unique_ptr<NodeNotes>> Create(std::shared_ptr<NodeStore> store,
                                                           const Interrupt& interrupt) {
    ASSIGN_OR_RETURN(Mapping words, Mapping::Reserve(store->greatest_budget() / kBudgetBytes<Node> *
                                                     kBytesPerNode));
    auto notes = std::make_unique<NodeNotes>(std::move(store), std::move(words));
    RETURN_IF_ERROR(notes->store_->Register(*notes, interrupt));
    return notes;
  }

  NodeNotes(std::shared_ptr<NodeStore> store, Mapping words)
      : store_(std::move(store)), words_(std::move(words)) {}

  NodeNotes(const NodeNotes&) = delete;
  NodeNotes& operator=(const NodeNotes&) = delete;

  ~NodeNotes() { store_->Unregister(*this); }

  // For any active writer. `id` is not a leaf.
  uint32_t Get(NodeId id) const {
    return std::atomic_ref(word(id)).load(std::memory_order_acquire);
  }
  void Set(NodeId id, uint32_t note) const {
    std::atomic_ref(word(id)).store(note, std::memory_order_release);
  }
  void Prefetch(NodeId id) const { LIFESCOPE_PREFETCH(&word(id)); }

 private:
  friend class NodeStore;

  uint32_t& word(NodeId id) const { return words_.As<uint32_t>()[static_cast<uint32_t>(id)]; }
  bool Cover(size_t slots) { return words_.CommitUpTo(slots * kBytesPerNode); }

  void KeepOnly(const SlotSet& nodes, uint32_t end) {
    auto* words = words_.As<uint32_t>();
    for (uint32_t slot = 0; slot < end; ++slot) words[slot] *= uint32_t{nodes.Contains(slot)};
  }

  std::shared_ptr<NodeStore> store_;
  Mapping words_;
};

}  // namespace lifescope
