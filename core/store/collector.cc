#include "store/collector.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/status.h"
#include "store/node_store.h"

namespace lifescope {
namespace {

constexpr size_t kMostWaitingRoots = 1024;

}  // namespace

Collector::Collector(const NodeStore& store, const Arena& nodes, const Arena& leaves,
                     IdleWriters& helpers, const Interrupt& interrupt)
    : store_(store),
      node_arena_(nodes),
      helpers_(helpers),
      interrupt_(interrupt),
      node_marks_(nodes.NewMarks()),
      leaf_marks_(leaves.NewMarks()) {}

void Collector::Marker::Mark(NodeId id) {
  if (IsLeaf(id)) {
    leaves_ += size_t{collector_.leaf_marks_.InsertShared(SlotOf(id))};
  } else if (collector_.node_marks_.InsertShared(SlotOf(id))) {
    ++nodes_;
    collector_.store_.node(id).Prefetch();
    unvisited_.push_back(id);
  }
}

absl::Status Collector::Marker::MarkChildren(size_t enough) {
  const NodeStore& store = collector_.store_;
  // Mark prefetches each node. Visiting them in groups gives that time to finish.
  std::array<NodeId, 32> group{};
  while (!unvisited_.empty() && unvisited_.size() < enough) {
    if (++groups_marked_ % 1024 == 0) RETURN_IF_ERROR(collector_.interrupt_.Check());
    const size_t count = std::min(group.size(), unvisited_.size());
    std::copy_n(unvisited_.end() - static_cast<ptrdiff_t>(count), count, group.begin());
    unvisited_.resize(unvisited_.size() - count);
    for (size_t i = 0; i < count; ++i) {
      if (store.node(group[i]).IsBlock()) continue;
      for (const NodeId child : store.children(group[i])) Mark(child);
    }
  }
  collector_.marked_nodes_ += std::exchange(nodes_, 0);
  collector_.marked_leaves_ += std::exchange(leaves_, 0);
  return absl::OkStatus();
}

void Collector::AddRoot(NodeId root) {
  if (!root_status_.ok()) return;
  root_marker_.Mark(root);
  // There can be as many roots as nodes, so they must not all wait in the list at once.
  if (root_marker_.unvisited().size() >= kMostWaitingRoots) root_status_ = MarkRoots();
}

absl::Status Collector::MarkRoots() {
  constexpr size_t kSubtreesInItem = 32;
  RETURN_IF_ERROR(root_status_);
  RETURN_IF_ERROR(root_marker_.MarkChildren(8 * kSubtreesInItem));
  const std::vector<NodeId> subtrees = std::exchange(root_marker_.unvisited(), {});
  const size_t items = subtrees.size() / kSubtreesInItem;
  return helpers_.ForEach(items, [&](size_t item) {
    Marker marker(*this);
    for (size_t i = item; i < subtrees.size(); i += items)
      marker.unvisited().push_back(subtrees[i]);
    return marker.MarkChildren();
  });
}

template <typename Work>
absl::Status Collector::ForEachRunOfSlots(Work work) {
  constexpr uint32_t kRun = 8192;
  const uint32_t runs = (node_arena_.end() + kRun - 1) / kRun;
  return helpers_.ForEach(runs, [&](size_t item) {
    RETURN_IF_ERROR(interrupt_.Check());
    const auto first = static_cast<uint32_t>((runs - 1 - item) * kRun);
    return work(std::max(first, 1U), std::min(first + kRun, node_arena_.end()));
  });
}

template <typename Wanted>
absl::Status Collector::MarkResultsWhere(size_t limit_bytes, Wanted wanted) {
  // A parent tends to have a later slot than its children. Starting from the last slot therefore
  // meets the larger squares first, whose results would cost the most to compute again.
  return ForEachRunOfSlots([&](uint32_t first, uint32_t end) {
    Marker marker(*this);
    if (marked_bytes() >= limit_bytes) return absl::OkStatus();
    for (uint32_t slot = end; slot-- > first;) {
      if (!node_arena_.used().Contains(slot)) continue;
      const auto id = static_cast<NodeId>(slot);
      const Memo memo = store_.node(id).memo();
      if (!memo.HasResult() || !wanted(id, memo)) continue;
      marker.Mark(id);
      marker.Mark(memo.result());
      if (marker.unvisited().size() < 64) continue;
      RETURN_IF_ERROR(marker.MarkChildren());
      if (marked_bytes() >= limit_bytes) break;
    }
    return marker.MarkChildren();
  });
}

absl::Status Collector::MarkUsefulResults(size_t limit_bytes) {
  for (int freshness = Memo::kFreshest; freshness > 0; --freshness) {
    RETURN_IF_ERROR(MarkResultsWhere(
        limit_bytes, [&](NodeId, Memo memo) { return memo.freshness() == freshness; }));
    if (freshness == Memo::kFreshest) starved_ = marked_bytes() >= limit_bytes;
  }
  return MarkResultsWhere(limit_bytes, [&](NodeId id, Memo) { return IsMarked(id); });
}

absl::Status Collector::DropUnmarkedResults() {
  return ForEachRunOfSlots([&](uint32_t first, uint32_t end) {
    for (uint32_t slot = first; slot < end; ++slot) {
      if (!node_marks_.Contains(slot)) continue;
      Node& node = store_.node(static_cast<NodeId>(slot));
      const Memo memo = node.memo();
      if (!memo.HasResult()) continue;
      node.set_memo(IsMarked(memo.result()) ? memo.WithFreshness(std::max(memo.freshness() - 1, 0))
                                            : Memo());
    }
    return absl::OkStatus();
  });
}

SlotSet Collector::TakeNodeMarks() {
  node_marks_.set_size(marked_nodes_);
  return std::move(node_marks_);
}

SlotSet Collector::TakeLeafMarks() {
  leaf_marks_.set_size(marked_leaves_);
  return std::move(leaf_marks_);
}

}  // namespace lifescope
