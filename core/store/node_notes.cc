#include "store/node_notes.h"

#include <utility>

#include "base/status.h"
#include "store/node_store.h"

namespace lifescope {

absl::StatusOr<std::unique_ptr<NodeNotes>> NodeNotes::Create(std::shared_ptr<NodeStore> store,
                                                             const Interrupt& interrupt) {
  ASSIGN_OR_RETURN(Mapping words,
                   Mapping::Reserve(store->greatest_budget() / sizeof(Node) * kBytesPerNode));
  auto notes = std::make_unique<NodeNotes>(std::move(store), std::move(words));
  RETURN_IF_ERROR(notes->store_->Register(*notes, interrupt));
  return notes;
}

NodeNotes::NodeNotes(std::shared_ptr<NodeStore> store, Mapping words)
    : store_(std::move(store)), words_(std::move(words)) {}

NodeNotes::~NodeNotes() { store_->Unregister(*this); }

void NodeNotes::KeepOnly(const SlotSet& nodes, uint32_t end) {
  auto* words = words_.As<uint32_t>();
  for (uint32_t slot = 0; slot < end; ++slot) words[slot] *= uint32_t{nodes.Contains(slot)};
}

}  // namespace lifescope
