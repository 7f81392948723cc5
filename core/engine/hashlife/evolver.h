#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "engine/hashlife/recall.h"
#include "engine/hashlife/step_plan.h"
#include "engine/hashlife/work_samples.h"
#include "store/frame_stack.h"
#include "store/node_writer.h"

namespace lifescope {

class ThreadPool;

// One thread's part in the Hashlife recursion, which docs/engine.md explains.
//
// The textbook recursion takes one node at a time, and so waits for one cache miss after another.
// This one takes a batch of nodes of one level through each stage together, so the misses overlap.
//
// Every span of ids that is passed in must lie on a writer's stack of roots. A call returns false
// on failure, and a result that was cut short is never memoised.
class Evolver {
 public:
  // What to do about a node that another thread is computing. A caller that is itself computing
  // nodes of the same level must not wait, since that thread may be waiting for those.
  enum class Claims { kAwait, kIgnore };

  Evolver(NodeStore& store, const StepPlan& plan, ThreadPool& pool, int worker);

  // Prepares for a step. No two have the same `run`.
  void Begin(const Interrupt& interrupt, uint32_t run);

  NodeWriter& writer() { return writer_; }
  uint64_t work() const { return work_; }
  const WorkSamples& samples() const { return samples_; }

  // Replaces each of `ids`, which are of `level`, by its centre after the plan's step. Those whose
  // memos do not have the answer go to Compute, a batch at a time.
  bool Resolve(std::span<NodeId> ids, int level, Claims claims = Claims::kAwait);
  // The same for the plan's mixed step, of which a square takes the part that is below its horizon.
  bool ResolveMixed(std::span<NodeId> ids, int level, size_t nodes_above = 0);

  // The rest is for a Recursion.
  using Part = absl::FunctionRef<bool(Evolver&, size_t first, size_t count)>;
  // Calls `part` for a range of items, or for pieces of it on this thread and on idle ones.
  // `expected_work` is in nodes.
  bool ShareOut(size_t first, size_t count, int level, float expected_work, Part part);
  const StepPlan& plan() const { return plan_; }
  FrameStack<uint32_t>& indices() { return indices_; }
  // Scratch that lasts until the next call of anything else here.
  std::span<Quad> Quads(size_t count) {
    if (quads_.size() < count) quads_.resize(count);
    return {quads_.data(), count};
  }
  // Each node is covered by nine overlapping squares of half its side, its ninths. Their centres
  // fit together with no gaps, and cover the middle three quarters of its width.
  //
  //     0 1 2
  //     3 4 5     Squares 0, 2, 6 and 8 are its children.
  //     6 7 8
  bool SplitIntoNinths(std::span<const NodeId> nodes, std::span<NodeId> ninths);
  // The results of nine ninths make four overlapping squares. Returns their children, in Quads.
  std::span<Quad> GroupNinths(std::span<const NodeId> ninths);
  // The middle of each group of four squares of `level`, with no time passing.
  bool TakeCentres(std::span<Quad> groups, std::span<NodeId> centres, int level);
  // Makes one square of each four `quarters`.
  bool JoinQuarters(std::span<const NodeId> quarters, std::span<NodeId> squares);
  // Counts `work` nodes, and returns false if the step must end.
  bool KeepGoing(size_t work);

 private:
  bool IsOthersClaim(Memo memo) const;
  Memo::Filter FilterAt(int level) const;
  bool ResolveMissing(Wanted& wanted, int level, Claims claims = Claims::kAwait);
  // Resolves some of `ids`, or waits for one. It takes their places out of `missing`.
  bool ResolveBatch(std::span<NodeId> ids, std::span<uint32_t>& missing, int level, Claims claims);
  bool DoPart(Part part, size_t first, size_t count);
  // Works out and memoises the results of `nodes`. The second uses this thread alone.
  bool Compute(std::span<const NodeId> nodes, std::span<NodeId> results, int level);
  bool ComputeHere(std::span<const NodeId> nodes, std::span<NodeId> results, int level);
  bool ComputeFromNodes(std::span<const NodeId> nodes, std::span<NodeId> results, int level);
  bool JoinNinths(std::span<const NodeId> ninths, Wanted quarters, std::span<NodeId> results,
                  int level, bool advance, LookAhead ahead = {});

  NodeStore& store_;
  const StepPlan& plan_;
  ThreadPool& pool_;
  const int worker_;
  NodeWriter writer_;
  FrameStack<uint32_t> indices_;
  std::vector<Quad> quads_;

  WorkSamples samples_;
  uint64_t first_ticket_ = 0;  // See ResolveBatch.
  uint64_t work_ = 0;          // Nodes computed so far.
  uint64_t reported_work_ = 0;
  // For each level, a running mean of the nodes that computing one node leads to.
  std::vector<float> work_per_node_ = std::vector<float>(kMaxLevel + 1, 1);
};

}  // namespace lifescope
