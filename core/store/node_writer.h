#pragma once

#include <cassert>
#include <cstddef>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "base/interrupt.h"
#include "store/frame_stack.h"
#include "store/node.h"
#include "store/node_set.h"
#include "store/node_store.h"
#include "store/quad_finder.h"

namespace lifescope {

// One thread's means of creating nodes.
//
// Each call of Intern is a safe point: a moment at which the store may collect garbage. Every id
// that is still needed must then be reachable from a pin, from roots() or from kept(). That
// includes the children of the squares that are being interned.
class NodeWriter {
 public:
  // Intern works in groups of this many, with a safe point before each. That is enough look-ups to
  // keep the memory system busy, and few enough that what they fetch stays in the L1 cache.
  static constexpr size_t kGroupSize = 96;

  // A writer may create nodes, or change its roots, only while it has an Activity. A collection
  // waits for each active writer to reach a safe point, and does not wait for the others.
  class Activity {
   public:
    explicit Activity(NodeWriter& writer) : writer_(writer) {
      writer_.store_.Activate();
      writer_.active_ = true;
    }
    Activity(const Activity&) = delete;
    Activity& operator=(const Activity&) = delete;
    ~Activity() {
      writer_.active_ = false;
      writer_.store_.Deactivate();
    }

   private:
    NodeWriter& writer_;
  };

  explicit NodeWriter(NodeStore& store) : store_(store) { store_.Register(*this); }
  NodeWriter(const NodeWriter&) = delete;
  NodeWriter& operator=(const NodeWriter&) = delete;
  ~NodeWriter() { store_.Unregister(*this); }

  // Prepares for a piece of work and clears any failure. `shared` says that other writers may be
  // active at the same time.
  void Begin(Interrupt interrupt, bool shared);
  void set_shared(bool shared) { shared_ = shared; }
  bool shared() const { return shared_; }

  // Sets `ids` to the one id of each square, creating those that are new. Large batches are much
  // faster for each item, because their cache misses overlap. Returns false on failure.
  bool Intern(std::span<const Quad> quads, std::span<NodeId> ids);
  bool Intern(std::span<const Leaf> leaves, std::span<NodeId> ids);
  bool Intern(std::span<const ByteBlock> blocks, std::span<NodeId> ids);

  // Intern in pieces, for a caller that has more to do at each stage of a QuadFinder. Reserve is
  // the safe point. It makes room for so many new squares, and returns false on failure.
  bool Reserve(size_t nodes, size_t leaves) {
    assert(active_ && "only an active writer may create nodes");
    const bool ready = free_nodes_.size() >= nodes && free_leaves_.size() >= leaves &&
                       store_.stress_period_ == 0 &&
                       !store_.pause_requested_.load(std::memory_order_relaxed);
    return ready || Resupply(nodes, leaves);
  }
  QuadFinder finder() const { return {store_.index_.view(), store_.nodes_}; }
  // Sets `ids[place]` to the answer to `queries[place]`, for each of `places`. Where the guess was
  // wrong it searches further, or creates the node.
  void Settle(const QuadQuery* queries, std::span<const uint32_t> places, NodeId* ids);

  // A safe point for a writer that is waiting.
  void Yield() {
    if (store_.pause_requested_.load(std::memory_order_relaxed)) Resupply(0, 0);
  }
  // Returns false, and fails, if the work has been interrupted.
  bool CheckInterrupt() { return Record(interrupt_.Check()); }

  // Fails if `status` is a failure. Returns whether it is OK.
  bool Record(const absl::Status& status) {
    status_.Update(status);
    return status.ok();
  }

  const NodeStore& store() const { return store_; }
  RootStack& roots() { return roots_; }
  // Roots that last as long as the writer.
  NodeSet& kept() { return kept_; }
  // The first failure since Begin.
  const absl::Status& status() const { return status_; }

 private:
  friend class NodeStore;

  bool Resupply(size_t nodes, size_t leaves);

  template <typename Content>
  bool InternAll(std::span<const Content> contents, std::span<NodeId> ids);
  void InternGroup(std::span<const Quad> quads, NodeId* ids);
  template <typename Content>
  void InternGroup(std::span<const Content> contents, NodeId* ids);
  template <typename Content>
  NodeId FindOrInsert(NodeIndex::View index, const Content& content, uint64_t hash);

  NodeStore& store_;
  Interrupt interrupt_;
  bool shared_ = false;
  bool active_ = false;
  absl::Status status_;
  RootStack roots_;
  NodeSet kept_;
  std::vector<uint32_t> free_nodes_;
  std::vector<uint32_t> free_leaves_;
  size_t ration_ = 8;  // How many slots to take at the next supply.
};

}  // namespace lifescope
