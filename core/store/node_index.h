#pragma once

#include <cstddef>
#include <cstdint>

#include "absl/status/status.h"
#include "base/interrupt.h"
#include "base/mapping.h"
#include "store/arena.h"
#include "store/idle_writers.h"
#include "store/index_bucket.h"

namespace lifescope {

// Finds the id of a node or a leaf from its content. It is a hash table of buckets, and an entry
// whose bucket is full goes in the next. Look-ups are random, so their speed depends on how small
// the table is. That is why it keeps too little of each hash to grow without reading the squares
// again.
class NodeIndex {
 public:
  static constexpr size_t kMostBuckets = size_t{1} << 29;

  // A copy of the table's address and size that a hot loop can keep in registers.
  struct View {
    IndexBucket* buckets;
    size_t size;

    IndexBucket* Home(uint64_t hash) const { return buckets + ((hash >> 32) * size >> 32); }
    IndexBucket* Next(IndexBucket* bucket) const {
      return bucket + 1 == buckets + size ? buckets : bucket + 1;
    }
  };

  View view() const { return {table_.As<IndexBucket>(), buckets_}; }
  size_t buckets() const { return buckets_; }
  size_t bytes() const { return buckets_ * sizeof(IndexBucket); }

  // Starts afresh in `table`, a new mapping of so many buckets. The index cannot be used until
  // FinishRebuild succeeds.
  void BeginRebuild(Mapping table, size_t buckets);
  bool rebuilding() const { return rebuilding_; }
  // Enters every slot in use. If interrupted, the next call carries on. `helpers` may be null.
  absl::Status FinishRebuild(const Arena& nodes, const Arena& leaves, IdleWriters* helpers,
                             const Interrupt& interrupt);

 private:
  Mapping table_;
  size_t buckets_ = 0;
  bool rebuilding_ = false;
  size_t blocks_entered_ = 0;  // Of the arena of nodes, and then of that of leaves.
  size_t bytes_faulted_ = 0;
};

}  // namespace lifescope
