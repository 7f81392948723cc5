#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/status/status.h"
#include "base/interrupt.h"
#include "store/arena.h"
#include "store/idle_writers.h"
#include "store/node.h"

namespace lifescope {

class NodeStore;

// The marking half of a garbage collection: it decides what survives. The store does the freeing
// afterwards, so marking can be abandoned at any point.
class Collector {
 public:
  Collector(const NodeStore& store, const Arena& nodes, const Arena& leaves, IdleWriters& helpers,
            const Interrupt& interrupt);

  void AddRoot(NodeId root);
  // Marks every square below the roots. These must survive.
  absl::Status MarkRoots();
  // Also marks memoised results, the likeliest to be reused first, up to `limit_bytes` in all.
  absl::Status MarkUsefulResults(size_t limit_bytes);
  // Makes the survivors forget results that do not survive, and ages the rest.
  absl::Status DropUnmarkedResults();

  // Whether even the results reused since the last collection did not fit the limit.
  bool starved() const { return starved_; }
  size_t marked_bytes() const {
    return marked_nodes_ * kBudgetBytes<Node> + marked_leaves_ * sizeof(Leaf);
  }
  size_t marked_count() const { return marked_nodes_ + marked_leaves_; }
  SlotSet TakeNodeMarks();
  SlotSet TakeLeafMarks();

 private:
  // One thread's walk down the trees.
  class Marker {
   public:
    explicit Marker(Collector& collector) : collector_(collector) {}

    void Mark(NodeId id);
    // Marks all that is below the marked nodes, or stops once `enough` of them are unvisited.
    absl::Status MarkChildren(size_t enough = SIZE_MAX);
    // Marked nodes whose children may not be.
    std::vector<NodeId>& unvisited() { return unvisited_; }

   private:
    Collector& collector_;
    std::vector<NodeId> unvisited_;
    size_t groups_marked_ = 0;
    // Yet to be added to the collector's counts.
    size_t nodes_ = 0;
    size_t leaves_ = 0;
  };

  bool IsMarked(NodeId id) {
    return (IsLeaf(id) ? leaf_marks_ : node_marks_).ContainsShared(SlotOf(id));
  }
  // Shares out calls of `work(first, end)` that cover the slots of nodes, from the last down.
  template <typename Work>
  absl::Status ForEachRunOfSlots(Work work);
  template <typename Wanted>
  absl::Status MarkResultsWhere(size_t limit_bytes, Wanted wanted);

  const NodeStore& store_;
  const Arena& node_arena_;
  IdleWriters& helpers_;
  const Interrupt& interrupt_;
  SlotSet node_marks_;
  SlotSet leaf_marks_;
  Marker root_marker_{*this};
  absl::Status root_status_;
  bool starved_ = false;
  // Slot 0 of each arena starts marked.
  std::atomic<size_t> marked_nodes_ = 1;
  std::atomic<size_t> marked_leaves_ = 1;
};

}  // namespace lifescope
