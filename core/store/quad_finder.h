#pragma once

#include <algorithm>
#include <cstdint>

#include "base/compiler.h"
#include "store/node.h"
#include "store/node_hash.h"
#include "store/node_index.h"

namespace lifescope {

// The search for the node that has four given children.
struct alignas(32) QuadQuery {
  QuadHalves quad;
  uint64_t hash;
  NodeId id;
};

// A look-up misses the cache twice: once in the index, and once in the node that the index names.
// So it comes in three stages, Ask, Guess and Mismatch, and a caller takes a group of queries
// through each stage together, which lets their misses overlap. No stage branches.
// NodeWriter::Settle deals with the wrong guesses.
//
// A finder is good until its writer's next safe point.
class QuadFinder {
 public:
  QuadFinder(NodeIndex::View index, Node* nodes) : index_(index), nodes_(nodes) {}

  Node& node(NodeId id) const { return nodes_[static_cast<uint32_t>(id)]; }

  LIFESCOPE_INLINE void Ask(QuadHalves quad, QuadQuery& query) const {
    const uint64_t hash = HashOf(quad);
    query.quad = quad;
    query.hash = hash;
    LIFESCOPE_PREFETCH(index_.Home(hash));
  }

  // Takes the first entry with the right tag.
  LIFESCOPE_INLINE void Guess(QuadQuery& query) const {
    const IndexBucket& bucket = *index_.Home(query.hash);
    const NodeId entry = bucket.IdOfLowest(bucket.tags().Matching(IndexBucket::TagOf(query.hash)));
    // A leaf's id is negative as a signed number.
    const auto id = static_cast<NodeId>(std::max(static_cast<int32_t>(entry), 0));
    query.id = id;
    node(id).Prefetch();
  }

  // Zero if the guess has the right children, or is a block whose cells are the same bytes.
  LIFESCOPE_INLINE uint64_t Difference(const QuadQuery& query) const {
    const QuadHalves held = HalvesOf(node(query.id).children);
    return (held.north ^ query.quad.north) | (held.south ^ query.quad.south);
  }
  // Zero if the guess is right.
  LIFESCOPE_INLINE uint64_t Mismatch(const QuadQuery& query) const {
    return Difference(query) | uint64_t{node(query.id).IsBlock()};
  }

 private:
  NodeIndex::View index_;
  Node* nodes_;
};

}  // namespace lifescope
