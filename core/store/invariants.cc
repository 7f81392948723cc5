// The checks of a debug build. Each is one of the promises at the top of store/node_store.h.

#include <cassert>

#include "store/node_hash.h"
#include "store/node_store.h"

namespace lifescope {

bool NodeStore::IsInUse(NodeId id) const {
  const Arena& arena = IsLeaf(id) ? leaf_arena_ : node_arena_;
  return SlotOf(id) < arena.end() && arena.used().Contains(SlotOf(id));
}

void NodeStore::AssertAlive([[maybe_unused]] std::span<const NodeId> ids) {
#ifndef NDEBUG
  const std::lock_guard lock(mutex_);
  for (const NodeId id : ids) assert(IsInUse(id) && "an id was used after it had been collected");
#endif
}

void NodeStore::AssertConsistent() const {
#ifndef NDEBUG
  const NodeIndex::View index = index_.view();
  const auto is_same_square = [&](NodeId id, NodeId other) {
    return IsLeaf(id) ? Holds(other, leaf(id)) : Holds(other, children(id), node(id).IsBlock());
  };
  const auto search_for = [&](NodeId id) {
    const uint64_t hash = IsLeaf(id) ? HashOf(leaf(id)) : HashOf(node(id));
    for (IndexBucket* bucket = index.Home(hash);; bucket = index.Next(bucket)) {
      const IndexBucket::Tags tags = bucket->tags();
      for (unsigned bits = tags.Matching(IndexBucket::TagOf(hash)); bits != 0; bits &= bits - 1) {
        if (is_same_square(id, bucket->IdOfLowest(bits))) return bucket->IdOfLowest(bits);
      }
      if (tags.size() < IndexBucket::kEntries) return NodeId::kEmpty;
    }
  };
  size_t entries = 0;
  for (const IndexBucket& bucket : std::span(index.buckets, index.size)) {
    for (unsigned entry = 0; entry < bucket.tags().size(); ++entry, ++entries) {
      const NodeId id = bucket.id(entry);
      assert(IsInUse(id) && "the index holds a freed id");
      assert(search_for(id) == id && "a square has two ids, or cannot be found");
      if (IsLeaf(id) || node(id).IsBlock()) continue;
      for (const NodeId child : children(id)) assert(IsInUse(child) && "a node outlived its child");
      const Memo memo = node(id).memo();
      assert((!memo.HasResult() || IsInUse(memo.result())) && "a memo outlived its result");
    }
  }
  // Slot 0 of each arena is empty space, and the two share an entry.
  assert(entries + 1 == Entries() && "a square is missing from the index");
#endif
}

}  // namespace lifescope
