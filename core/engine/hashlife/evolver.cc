#include "engine/hashlife/evolver.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "base/status.h"
#include "engine/hashlife/thread_pool.h"

namespace lifescope {
namespace {

// A ticket has the worker's number in its top bits and a serial number below, so no two are equal.
constexpr int kWorkerShift = 53;
// Nodes to compute between looks at the stop flag and the clock.
constexpr uint64_t kWorkBetweenChecks = 512;

// Replaces each id whose memo answers `tag` by its result. It lists the places of the others in
// `missing`, and returns how many there are.
//
// The processor cannot predict hit or miss, so this selects with masks and does not branch.
// `NotesReuse` is a constant so that the compiler cannot choose to test `answered` ahead of it.
template <bool NotesReuse>
size_t TakeKnownResults(NodeStore& store, uint32_t tag, std::span<NodeId> ids,
                        std::span<uint32_t> missing) {
  size_t missing_count = 0;
  for (uint32_t i = 0; i < ids.size(); ++i) {
    const NodeId id = ids[i];
    Node& node = store.node(id);
    const Memo memo = node.memo();
    const bool answered = memo.Answers(tag);
    const auto keep_id = static_cast<uint32_t>(answered) - 1;
    ids[i] = static_cast<NodeId>((static_cast<uint32_t>(id) & keep_id) |
                                 (static_cast<uint32_t>(memo.result()) & ~keep_id));
    missing[missing_count] = i;
    missing_count += size_t{!answered} & size_t{id != NodeId::kEmpty};
    if (NotesReuse && answered && memo.freshness() != Memo::kFreshest)
      node.set_memo(memo.WithFreshness(Memo::kFreshest));
  }
  return missing_count;
}

}  // namespace

Evolver::Evolver(NodeStore& store, const StepPlan& plan, ThreadPool& pool, int worker)
    : store_(store),
      plan_(plan),
      pool_(pool),
      worker_(worker),
      writer_(store),
      next_ticket_(static_cast<uint64_t>(worker) << kWorkerShift) {}

bool Evolver::Resolve(std::span<NodeId> ids, int level) {
  const uint32_t tag = plan_.TagAt(level);
  const FrameStack<uint32_t>::Scope indices_scope(indices_);
  const std::span<uint32_t> missing = indices_.PushRaw(ids.size());
  const size_t missing_count = store_.nearing_collection()
                                   ? TakeKnownResults<true>(store_, tag, ids, missing)
                                   : TakeKnownResults<false>(store_, tag, ids, missing);

  // The same node is often wanted many times in one batch. To compute it once, its memo is set to a
  // ticket when it joins the batch. The tickets of a batch are consecutive, so a later mention of
  // the node can tell from the ticket where its result will be.
  for (size_t next = 0; next < missing_count;) {
    const RootStack::Scope roots_scope(writer_.roots());
    const FrameStack<uint32_t>::Scope batch_scope(indices_);
    const size_t capacity = std::min(plan_.batch_size, missing_count - next);
    const std::span<NodeId> nodes = writer_.roots().Push(capacity);
    // For the i-th id that waits for this batch, missing[i] is its place in `ids`, and sources[i]
    // the place of its result.
    const std::span<uint32_t> sources = indices_.PushRaw(missing_count - next);
    const uint64_t first_ticket = next_ticket_;
    size_t size = 0;
    size_t waiting = 0;
    for (; next < missing_count && size < capacity; ++next) {
      NodeId& id = ids[missing[next]];
      Node& node = store_.node(id);
      const Memo memo = node.memo();
      if (memo.Answers(tag)) {
        id = memo.result();
        continue;
      }
      // A ticket from outside this batch is another thread's, or left from a failed step. Computing
      // the node again is simpler than waiting, and gives the same result.
      uint64_t source = memo.IsClaim() ? memo.ticket() - first_ticket : size;
      if (source >= size) {
        source = size;
        node.set_memo(Memo::Claim(first_ticket + size));
        nodes[size++] = id;
      }
      missing[waiting] = missing[next];
      sources[waiting++] = static_cast<uint32_t>(source);
    }
    if (size == 0) break;
    next_ticket_ += size;
    const std::span<NodeId> results = writer_.roots().Push(size);
    if (!Compute(nodes.first(size), results, level)) return false;
    for (size_t i = 0; i < waiting; ++i) ids[missing[i]] = results[sources[i]];
  }
  return true;
}

bool Evolver::Compute(std::span<const NodeId> nodes, std::span<NodeId> results, int level) {
  const auto count = static_cast<float>(nodes.size());
  if (pool_.HasIdleWorker() && pool_.WorthSharing(nodes.size(), count * work_per_node_[level])) {
    const size_t half = nodes.size() / 2;
    ThreadPool::Task task{nodes.subspan(half), results.subspan(half), level};
    if (pool_.Offer(task, worker_)) {
      const bool ok = Compute(nodes.first(half), results.first(half), level);
      return pool_.Finish(task, worker_) && ok;
    }
  }
  const uint64_t work_before = work_;
  if (!ComputeHere(nodes, results, level)) return pool_.Abort();
  work_per_node_[level] +=
      (static_cast<float>(work_ - work_before) / count - work_per_node_[level]) / 4;
  return true;
}

bool Evolver::KeepGoing(size_t work) {
  work_ += work;
  if (work_ < next_check_) return true;
  next_check_ = work_ + kWorkBetweenChecks;
  return pool_.NoteProgress(worker_) && writer_.CheckInterrupt();
}

bool Evolver::ComputeHere(std::span<const NodeId> nodes, std::span<NodeId> results, int level) {
  // An exception must not unwind past a task that another thread is working on.
  try {
    const bool ok = level == plan_.base_level
                        ? KeepGoing(nodes.size() * plan_.base_cost) &&
                              plan_.base->Evolve(nodes, plan_.base_generations, results, writer_)
                        : KeepGoing(nodes.size()) && ComputeFromNodes(nodes, results, level);
    if (!ok) return false;
  } catch (const std::bad_alloc&) {
    return writer_.Record(OutOfMemory());
  }
  const uint32_t tag = plan_.TagAt(level);
  for (size_t i = 0; i < nodes.size(); ++i) {
    store_.node(nodes[i]).set_memo(Memo::Result(tag, results[i]));
  }
  return true;
}

// Each node is covered by nine overlapping squares of half its side, its ninths. Their centres fit
// together with no gaps, and cover the middle three quarters of its width.
//
//     0 1 2
//     3 4 5     Squares 0, 2, 6 and 8 are its children.
//     6 7 8
bool Evolver::SplitIntoNinths(std::span<const NodeId> nodes, std::span<NodeId> ninths) {
  for (const NodeId node : nodes) {
    for (const NodeId child : store_.children(node)) __builtin_prefetch(&store_.node(child));
  }
  quads_.resize(std::max(quads_.size(), nodes.size() * 5));
  for (size_t i = 0; i < nodes.size(); ++i) {
    const Quad& children = store_.children(nodes[i]);
    const Quad nw = store_.children(children[kNw]);
    const Quad ne = store_.children(children[kNe]);
    const Quad sw = store_.children(children[kSw]);
    const Quad se = store_.children(children[kSe]);
    Quad* between = &quads_[i * 5];
    between[0] = {nw[kNe], ne[kNw], nw[kSe], ne[kSw]};
    between[1] = {nw[kSw], nw[kSe], sw[kNw], sw[kNe]};
    between[2] = CentreOf(nw, ne, sw, se);
    between[3] = {ne[kSw], ne[kSe], se[kNw], se[kNe]};
    between[4] = {sw[kNe], se[kNw], sw[kSe], se[kSw]};
  }
  // The new ids land in the tail of `ninths`, where they are roots, and are then spread out.
  const std::span<NodeId> joined = ninths.last(nodes.size() * 5);
  if (!writer_.Intern(std::span<const Quad>(quads_).first(joined.size()), joined)) return false;
  for (size_t i = 0; i < nodes.size(); ++i) {
    const Quad& children = store_.children(nodes[i]);
    const NodeId* between = &joined[i * 5];
    const std::array<NodeId, 9> nine = {children[kNw], between[0], children[kNe],
                                        between[1],    between[2], between[3],
                                        children[kSw], between[4], children[kSe]};
    std::ranges::copy(nine, &ninths[i * 9]);
  }
  return true;
}

// The middle of each group of four squares of `level`, with no time passing.
bool Evolver::TakeCentres(std::span<Quad> groups, std::span<NodeId> centres, int level) {
  if (level == plan_.leaf_level) return plan_.base->TakeCentres(groups, centres, writer_);
  for (const Quad& group : groups) {
    for (const NodeId id : group) __builtin_prefetch(&store_.node(id));
  }
  for (Quad& group : groups) {
    group = CentreOf(store_.children(group[kNw]), store_.children(group[kNe]),
                     store_.children(group[kSw]), store_.children(group[kSe]));
  }
  return writer_.Intern(groups, centres);
}

// Takes the results of each node's ninths to the result of the node, which is of `level`. The nine
// make four overlapping squares, and the centres of those are the quarters of the result. If
// `advance`, each of the four is run to its horizon on the way.
bool Evolver::JoinNinths(std::span<const NodeId> ninths, std::span<NodeId> results, int level,
                         bool advance) {
  const std::span<NodeId> quarters = writer_.roots().Push(results.size() * 4);
  const std::span<Quad> groups = std::span(quads_).first(quarters.size());
  for (size_t i = 0; i < results.size(); ++i) {
    const NodeId* nine = &ninths[i * 9];
    groups[i * 4 + kNw] = {nine[0], nine[1], nine[3], nine[4]};
    groups[i * 4 + kNe] = {nine[1], nine[2], nine[4], nine[5]};
    groups[i * 4 + kSw] = {nine[3], nine[4], nine[6], nine[7]};
    groups[i * 4 + kSe] = {nine[4], nine[5], nine[7], nine[8]};
  }
  if (!(advance ? writer_.Intern(groups, quarters) && Resolve(quarters, level - 1)
                : TakeCentres(groups, quarters, level - 2))) {
    return false;
  }
  std::memcpy(quads_.data(), quarters.data(), quarters.size_bytes());
  return writer_.Intern(std::span<const Quad>(quads_).first(results.size()), results);
}

bool Evolver::ComputeFromNodes(std::span<const NodeId> nodes, std::span<NodeId> results,
                               int level) {
  const RootStack::Scope scope(writer_.roots());
  const std::span<NodeId> ninths = writer_.roots().Push(nodes.size() * 9);
  // A step to the node's horizon is made in two halves. The ninths make any shorter step whole.
  const bool two_halves = plan_.ReachesHorizonAt(level);
  return SplitIntoNinths(nodes, ninths) && Resolve(ninths, level - 1) &&
         JoinNinths(ninths, results, level, two_halves);
}

// Each level adds one bit of the step: the ninths take all the lower bits, and the four squares
// that they make are run to their horizon if this level's bit is set. These results are good for
// this step alone, so they stay out of the memos. A whole level goes as one batch instead, which
// computes each node once just as well.
bool Evolver::ResolveMixed(std::span<NodeId> ids, int level, size_t nodes_above) {
  constexpr size_t kMostNodes = 300'000;  // They take about 100 bytes each outside the budget.
  const RootStack::Scope scope(writer_.roots());
  std::span<NodeId> nodes = writer_.roots().Push(ids.size());
  std::ranges::copy(ids, nodes.begin());
  std::ranges::sort(nodes);
  nodes = {nodes.begin(), std::unique(nodes.begin(), nodes.end())};
  if (nodes_above + nodes.size() > kMostNodes) {
    return writer_.Record(absl::ResourceExhaustedError("too large for a mixed step"));
  }
  if (!KeepGoing(nodes.size())) return false;

  const std::span<NodeId> results = writer_.roots().Push(nodes.size());
  if (plan_.Log2HorizonAt(level) <= plan_.mixed_step->TrailingZeros()) {
    quads_.resize(std::max(quads_.size(), nodes.size()));
    for (size_t i = 0; i < nodes.size(); ++i) quads_[i] = store_.children(nodes[i]);
    if (!TakeCentres(std::span(quads_).first(nodes.size()), results, level - 1)) return false;
  } else {
    const std::span<NodeId> ninths = writer_.roots().Push(nodes.size() * 9);
    if (!SplitIntoNinths(nodes, ninths) ||
        !ResolveMixed(ninths, level - 1, nodes_above + nodes.size()) ||
        !JoinNinths(ninths, results, level,
                    plan_.mixed_step->Bit(plan_.Log2HorizonAt(level - 1)))) {
      return false;
    }
  }
  for (NodeId& id : ids) id = results[std::ranges::lower_bound(nodes, id) - nodes.begin()];
  return true;
}

}  // namespace lifescope
