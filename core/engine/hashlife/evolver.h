#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/hashlife/step_plan.h"
#include "store/frame_stack.h"
#include "store/node_writer.h"

namespace lifescope {

class ThreadPool;

// One thread's part in the Hashlife recursion, which docs/architecture.md explains.
//
// The textbook recursion takes one node at a time, and so waits for one cache miss after another.
// This one takes a batch of nodes of one level through each stage together, so the misses overlap.
//
// Every span of ids that is passed in must lie on a writer's stack of roots. A call returns false
// on failure, and a result that was cut short is never memoised.
class Evolver {
 public:
  Evolver(NodeStore& store, const StepPlan& plan, ThreadPool& pool, int worker);

  NodeWriter& writer() { return writer_; }

  // Replaces each of `ids`, which are of `level`, by its centre after the plan's step. Those whose
  // memos do not have the answer go to Compute, a batch at a time.
  bool Resolve(std::span<NodeId> ids, int level);
  // The same for the plan's mixed step, of which a square takes the part that is below its horizon.
  bool ResolveMixed(std::span<NodeId> ids, int level, size_t nodes_above = 0);

  // Works out and memoises the results of `nodes`, and offers half of them to an idle thread.
  bool Compute(std::span<const NodeId> nodes, std::span<NodeId> results, int level);
  // The same, without the offer.
  bool ComputeHere(std::span<const NodeId> nodes, std::span<NodeId> results, int level);

 private:
  bool ComputeFromNodes(std::span<const NodeId> nodes, std::span<NodeId> results, int level);
  bool SplitIntoNinths(std::span<const NodeId> nodes, std::span<NodeId> ninths);
  bool JoinNinths(std::span<const NodeId> ninths, std::span<NodeId> results, int level,
                  bool advance);
  bool TakeCentres(std::span<Quad> groups, std::span<NodeId> centres, int level);
  bool KeepGoing(size_t work);

  NodeStore& store_;
  const StepPlan& plan_;
  ThreadPool& pool_;
  const int worker_;
  NodeWriter writer_;
  FrameStack<uint32_t> indices_;
  std::vector<Quad> quads_;  // Scratch that is never live across a recursive call.

  uint64_t next_ticket_;  // See Resolve.
  uint64_t work_ = 0;     // Nodes computed so far.
  uint64_t next_check_ = 0;
  // For each level, a running mean of the nodes that computing one node leads to.
  std::vector<float> work_per_node_ = std::vector<float>(kMaxLevel + 1, 1);
};

}  // namespace lifescope
