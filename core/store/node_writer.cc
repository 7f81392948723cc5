#include "store/node_writer.h"

#include <algorithm>
#include <array>
#include <type_traits>

#include "base/compiler.h"
#include "base/spin_wait.h"
#include "store/leaf_ops.h"
#include "store/node_hash.h"

namespace lifescope {

void NodeWriter::Begin(Interrupt interrupt, bool shared) {
  interrupt_ = std::move(interrupt);
  shared_ = shared;
  status_ = absl::OkStatus();
}

bool NodeWriter::Resupply(size_t nodes, size_t leaves) {
  return Record(store_.Supply(*this, nodes, leaves));
}

template <typename Content>
LIFESCOPE_INLINE NodeId NodeWriter::FindOrInsert(NodeIndex::View index, const Content& content,
                                                 uint64_t hash) {
  constexpr bool kIsLeaf = std::is_same_v<Content, Leaf>;
  const uint64_t tag = IndexBucket::TagOf(hash);
  IndexBucket* bucket = index.Home(hash);
  for (int turns = 0;;) {
    const IndexBucket::Tags tags = bucket->tags();
    for (unsigned matching = tags.Matching(tag); matching != 0; matching &= matching - 1) {
      const NodeId id = bucket->IdOfLowest(matching);
      if (store_.Holds(id, content)) return id;
    }
    if (tags.size() == IndexBucket::kEntries) {
      bucket = index.Next(bucket);
      continue;
    }
    std::vector<uint32_t>& free_slots = kIsLeaf ? free_leaves_ : free_nodes_;
    const uint32_t slot = free_slots.back();
    if constexpr (kIsLeaf) {
      store_.leaves_[slot] = content;
    } else {
      constexpr Memo kMemo = std::is_same_v<Content, ByteBlock> ? Node::kBlockMark : Memo();
      store_.nodes_[slot] = Node{std::bit_cast<Quad>(content), kMemo.bits()};
    }
    const auto id = static_cast<NodeId>(kIsLeaf ? slot | kLeafBit : slot);
    if (bucket->Add(tags, tag, id, shared_)) {
      free_slots.pop_back();
      return id;
    }
    // Another thread is adding to the bucket, perhaps this very square.
    Backoff(++turns);
  }
}

void NodeWriter::Settle(const QuadQuery* queries, std::span<const uint32_t> places, NodeId* ids) {
  const NodeIndex::View index = store_.index_.view();
  const QuadFinder finder = this->finder();
  for (const uint32_t place : places) {
    const QuadQuery& query = queries[place];
    const auto quad = std::bit_cast<Quad>(query.quad);
#ifndef NDEBUG
    store_.AssertAlive(quad);
#endif
    ids[place] = finder.Mismatch(query) == 0 ? query.id : FindOrInsert(index, quad, query.hash);
  }
}

void NodeWriter::InternGroup(std::span<const Quad> quads, NodeId* ids) {
  const QuadFinder finder = this->finder();
  std::array<QuadQuery, kGroupSize> queries;
  // Of the quads that are not empty, which in streams are only half. Then of the wrong guesses.
  std::array<uint32_t, kGroupSize> places;
  size_t count = 0;
  for (uint32_t place = 0; place < quads.size(); ++place) {
    finder.Ask(HalvesOf(quads[place]), queries[place]);
    ids[place] = NodeId::kEmpty;
    places[count] = place;
    count += size_t{!IsEmpty(quads[place])};
  }
  const std::span<uint32_t> asked = std::span(places).first(count);
  for (const uint32_t place : asked) finder.Guess(queries[place]);
  size_t wrong = 0;
  for (const uint32_t place : asked) {
    ids[place] = queries[place].id;
    places[wrong] = place;
    wrong += size_t{finder.Mismatch(queries[place]) != 0};
  }
  Settle(queries.data(), asked.first(wrong), ids);
}

// Leaves and blocks go through the same three stages as the queries of a QuadFinder.
template <typename Content>
void NodeWriter::InternGroup(std::span<const Content> contents, NodeId* ids) {
  const NodeIndex::View index = store_.index_.view();
  std::array<uint32_t, kGroupSize> items;
  std::array<uint64_t, kGroupSize> hashes;
  std::array<IndexBucket*, kGroupSize> homes;
  const NodeStore& store = store_;
  const Node* const nodes = store.nodes_;
  size_t count = 0;
  for (uint32_t item = 0; item < contents.size(); ++item) {
    const uint64_t hash = HashOf(contents[item]);
    homes[count] = index.Home(hash);
    LIFESCOPE_PREFETCH(homes[count]);
    ids[item] = NodeId::kEmpty;
    items[count] = item;
    hashes[count] = hash;
    count += size_t{!IsEmpty(contents[item])};
  }
  for (size_t i = 0; i < count; ++i) {
    const IndexBucket& bucket = *homes[i];
    const NodeId id = ids[items[i]] =
        bucket.IdOfLowest(bucket.tags().Matching(IndexBucket::TagOf(hashes[i])));
    if constexpr (std::is_same_v<Content, Leaf>) {
      LIFESCOPE_PREFETCH(&store_.leaves_[SlotOf(id)].rows.front());
      LIFESCOPE_PREFETCH(&store_.leaves_[SlotOf(id)].rows.back());
    } else {
      nodes[SlotOf(id)].Prefetch();
    }
  }
  for (size_t i = 0; i < count; ++i) {
    const uint32_t item = items[i];
    if (!store.Holds(ids[item], contents[item]))
      ids[item] = FindOrInsert(index, contents[item], hashes[i]);
  }
}

template <typename Content>
bool NodeWriter::InternAll(std::span<const Content> contents, std::span<NodeId> ids) {
  for (size_t done = 0; done < contents.size(); done += kGroupSize) {
    const size_t count = std::min(kGroupSize, contents.size() - done);
    if (!(std::is_same_v<Content, Leaf> ? Reserve(0, count) : Reserve(count, 0))) return false;
    InternGroup(contents.subspan(done, count), &ids[done]);
  }
  return true;
}

bool NodeWriter::Intern(std::span<const Quad> quads, std::span<NodeId> ids) {
  return InternAll(quads, ids);
}

bool NodeWriter::Intern(std::span<const Leaf> leaves, std::span<NodeId> ids) {
  return InternAll(leaves, ids);
}

bool NodeWriter::Intern(std::span<const ByteBlock> blocks, std::span<NodeId> ids) {
  return InternAll(blocks, ids);
}

}  // namespace lifescope
