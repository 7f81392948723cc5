#pragma once

// These invariants let any thread read a pattern, with no lock, while the engine works. A debug
// build checks them; see invariants.cc.
//  1. Nodes never move. Their range of addresses is reserved once, for the greatest budget.
//  2. A node's children and a leaf's cells are written once, before anything else can reach them.
//     Only a node's memo and its cached population change later, and both are atomic.
//  3. Each distinct square has exactly one id, which the index finds from its content.
//  4. Nothing that a pin or a writer's roots reach is freed.
//  5. Only an active writer creates nodes. The store collects garbage, or rebuilds its index, only
//     while every active writer waits at a safe point.

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "base/compiler.h"
#include "base/hash_map.h"
#include "base/interrupt.h"
#include "store/arena.h"
#include "store/idle_writers.h"
#include "store/node.h"
#include "store/node_index.h"

namespace lifescope {

class NodeNotes;
class NodeWriter;

// Holds each distinct square once, within a memory budget.
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): see `mutex_`.
class NodeStore {
 public:
  // A store with a `lender` takes its memory out of the lender's budget, as it grows.
  // `greatest_budget` is the most that SetBudget may later ask for, if the system allows that.
  static absl::StatusOr<std::shared_ptr<NodeStore>> Create(
      size_t budget_bytes, std::shared_ptr<NodeStore> lender = nullptr, size_t greatest_budget = 0);
  NodeStore(size_t budget_bytes, size_t reserved_bytes, std::shared_ptr<NodeStore> lender,
            Arena::Memory nodes, Arena::Memory leaves);
  NodeStore(const NodeStore&) = delete;
  NodeStore& operator=(const NodeStore&) = delete;
  ~NodeStore();

  // Reading. Any thread, for ids that something keeps alive.
  Node& node(NodeId id) const { return nodes_[static_cast<uint32_t>(id)]; }
  const Quad& children(NodeId id) const { return node(id).children; }
  // Zero until someone counts; see tree/queries.h.
  std::atomic_ref<uint64_t> population_cache(NodeId id) const {
    return std::atomic_ref(node_arena_.side_words()[static_cast<uint32_t>(id)]);
  }
  ByteBlock block(NodeId id) const { return std::bit_cast<ByteBlock>(children(id)); }
  const Leaf& leaf(NodeId id) const { return leaves_[SlotOf(id)]; }
  LeafQuad leaves(const Quad& ids) const {
    return {&leaf(ids[kNw]), &leaf(ids[kNe]), &leaf(ids[kSw]), &leaf(ids[kSe])};
  }

  void Prefetch(NodeId id) const {
    const auto* square = IsLeaf(id) ? reinterpret_cast<const char*>(&leaf(id))
                                    : reinterpret_cast<const char*>(&node(id));
    LIFESCOPE_PREFETCH(square);
    LIFESCOPE_PREFETCH(square + offsetof(Node, memo_bits));
  }
  void PrefetchLeaves(const Quad& ids) const {
    for (const NodeId id : ids) {
      LIFESCOPE_PREFETCH(&leaf(id).rows.front());
      LIFESCOPE_PREFETCH(&leaf(id).rows.back());
    }
  }

  // Keeps a tree alive. Use a PinnedTree rather than calling these.
  void Pin(NodeId root);
  void Unpin(NodeId root);

  // Figures for any thread.
  size_t budget_bytes() const { return budget_bytes_.load(std::memory_order_relaxed); }
  size_t greatest_budget() const { return reserved_bytes_; }
  size_t used_bytes() const { return used_bytes_.load(std::memory_order_relaxed); }
  size_t spare_bytes() const { return spare_bytes_.load(std::memory_order_relaxed); }
  uint64_t collections() const { return collections_.load(std::memory_order_relaxed); }

  // While this is false, no collection is near, so steps need not note which results they reuse.
  bool nearing_collection() const {
    return 2 * used_bytes() > spare_bytes() || stress_period_ != 0;
  }
  // Whether collections keep having to drop results that are in use, so more memory would help.
  bool short_of_memory() const { return starved_collections_.load(std::memory_order_relaxed) >= 4; }

  // These count memory that is held outside the store against its budget. Any thread may call them.
  // TryCharge takes only what is free now. Charge collects garbage if need be, so its caller must
  // not be an active writer of this store. It fails with ResourceExhausted if there is still no
  // room.
  bool TryCharge(size_t bytes);
  absl::Status Charge(size_t bytes, const Interrupt& interrupt);
  void Refund(size_t bytes);
  // Like Charge, for memory that many may share, and whose end nobody announces. Each `owner`
  // counts once, until it is gone. The first few MiB of all such memory are outside the budget.
  absl::Status ChargeWhileAlive(const std::shared_ptr<const void>& owner, size_t bytes,
                                const Interrupt& interrupt);

  // Drops all that is not pinned, and returns its memory to the system. The caller must not be an
  // active writer.
  absl::Status ReleaseMemory(const Interrupt& interrupt);

  // Changes nothing if it fails. The caller must not be an active writer.
  absl::Status SetBudget(size_t budget_bytes, const Interrupt& interrupt);

  // The system clears each fresh page when it is first written, which takes up to a fifth of a
  // step's time. Idle threads call this to have that done in advance.
  void PrepareMemory();

  // Drops every memoised result. No writer may be active.
  void ForgetResults();

  // For tests: collects at every `period`th safe point and fills freed slots with junk, which
  // exposes any id that should have been a root.
  void CollectEvery(int period) { stress_period_ = period; }

 private:
  friend class NodeNotes;
  friend class NodeWriter;
  // kBareMinimum is kPatternsOnly with an index that is shrunk to fit.
  enum class Keep { kUsefulResults, kPatternsOnly, kBareMinimum };

  bool Holds(NodeId id, const Leaf& content) const { return IsLeaf(id) && leaf(id) == content; }
  bool Holds(NodeId id, const Quad& content, bool as_block = false) const {
    return !IsLeaf(id) && std::memcmp(&children(id), &content, sizeof(Quad)) == 0 &&
           node(id).IsBlock() == as_block;
  }
  bool Holds(NodeId id, const ByteBlock& content) const {
    return Holds(id, std::bit_cast<Quad>(content), /*as_block=*/true);
  }
  void AssertAlive(std::span<const NodeId> ids);

  void Register(NodeWriter& writer);
  void Unregister(NodeWriter& writer);
  absl::Status Register(NodeNotes& notes, const Interrupt& interrupt);
  void Unregister(NodeNotes& notes);
  void Activate();
  void Deactivate();
  // What a writer calls at a safe point if it needs more free slots, or a pause has been requested.
  // It waits for any pause to end and then hands out slots, growing the index or collecting if it
  // must.
  absl::Status Supply(NodeWriter& writer, size_t nodes, size_t leaves);

  // What a new borrower may use without borrowing it, which may be nothing.
  size_t TakeHeadStart();

  // The rest need `mutex_`.
  void WaitOutPause(std::unique_lock<std::mutex>& lock);
  void HelpWithPause(std::unique_lock<std::mutex>& lock);
  template <typename Work>
  absl::Status WhilePaused(std::unique_lock<std::mutex>& lock, Work work);
  // For a caller that is not an active writer.
  absl::Status CollectFromOutside(std::unique_lock<std::mutex>& lock, Keep keep,
                                  const Interrupt& interrupt);
  absl::Status BorrowAhead(size_t bytes, const Interrupt& interrupt);
  void RepayUnneeded();
  void SetSharedBytes(size_t bytes);
  void RefundDeadOwners();
  bool TakeSlots(Arena& arena, std::vector<uint32_t>& out, size_t count, size_t ration);
  bool MakeRoomFor(size_t bytes);
  absl::Status CollectToMakeRoomFor(size_t bytes, std::unique_lock<std::mutex>& lock,
                                    const Interrupt& interrupt);
  void ReclaimFreeSlots(NodeWriter& writer);
  size_t Footprint() const;
  void PublishFigures();
  size_t Entries() const { return node_arena_.used().size() + leaf_arena_.used().size(); }
  size_t GrownIndexBuckets() const;
  absl::Status RebuildIndex(size_t buckets, const Interrupt& interrupt);
  absl::Status FinishIndex(const Interrupt& interrupt);
  absl::Status Collect(Keep keep, const Interrupt& interrupt);
  absl::Status OverBudget() const;
  bool IsInUse(NodeId id) const;
  void AssertConsistent() const;

  std::atomic<size_t> budget_bytes_;
  const size_t reserved_bytes_;
  const std::shared_ptr<NodeStore> lender_;
  const size_t head_start_;
  std::atomic<size_t> head_starts_given_ = 0;  // In bytes.
  Arena node_arena_;
  Arena leaf_arena_;
  Node* const nodes_;
  Leaf* const leaves_;
  NodeIndex index_;
  int stress_period_ = 0;
  std::atomic<bool> pause_requested_ = false;

  // It starts a new cache line, so that locking does not slow the threads that read the above.
  alignas(64) std::mutex mutex_;
  std::condition_variable pause_changed_;
  IdleWriters idle_writers_;
  std::vector<NodeWriter*> writers_;
  std::vector<NodeNotes*> notes_;
  int active_writers_ = 0;
  int helping_writers_ = 0;
  int safe_points_ = 0;
  // What the store may use now. It is below the budget while the rest is yet to be borrowed, or
  // after the lender or the system has refused more.
  size_t limit_bytes_;
  bool may_borrow_;
  size_t borrowed_bytes_ = 0;
  size_t charged_bytes_ = 0;
  // From ChargeWhileAlive, and the sum of their bytes.
  std::vector<std::pair<std::weak_ptr<const void>, size_t>> owners_;
  size_t shared_bytes_ = 0;
  std::atomic<size_t> spare_bytes_ = 0;
  std::atomic<size_t> used_bytes_ = 0;
  std::atomic<uint64_t> collections_ = 0;

  std::atomic<int> starved_collections_ = 0;  // In a row.

  std::mutex pins_mutex_;
  HashMap<NodeId, int> pins_;
};

}  // namespace lifescope
