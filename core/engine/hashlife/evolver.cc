#include "engine/hashlife/evolver.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "base/status.h"
#include "engine/hashlife/thread_pool.h"

namespace lifescope {
namespace {

// A ticket has three fields: the number of the run, that of the worker, and a place in its batch.
constexpr int kWorkerShift = 16;
constexpr int kRunShift = 31;
// Nodes to compute between looks at the stop flag and the clock.
constexpr uint64_t kNodesBetweenChecks = 512;

bool ShouldShare(const ThreadPool& pool, size_t count, int level, float expected_work) {
  // Sharing at a level doubles the stack that it takes, which a tree of thousands cannot spare.
  constexpr int kHighestSharedLevel = 128;
  return level <= kHighestSharedLevel && pool.WorthSharing(count, expected_work) &&
         pool.HasIdleWorker();
}

}  // namespace

Evolver::Evolver(NodeStore& store, const StepPlan& plan, ThreadPool& pool, int worker)
    : store_(store), plan_(plan), pool_(pool), worker_(worker), writer_(store) {}

void Evolver::Begin(const Interrupt& interrupt, uint32_t run) {
  writer_.Begin(interrupt, /*shared=*/worker_ != 0);
  samples_.Clear();
  first_ticket_ = uint64_t{run} << kRunShift | static_cast<uint64_t>(worker_) << kWorkerShift;
}

bool Evolver::IsOthersClaim(Memo memo) const {
  const uint64_t differing = memo.ticket() ^ first_ticket_;
  return memo.IsClaim() && differing >> kRunShift == 0 && differing >> kWorkerShift != 0;
}

// Near a collection, a result that is reused must be marked as fresh. ResolveBatch does that.
Memo::Filter Evolver::FilterAt(int level) const {
  return {plan_.TagAt(level), /*only_freshest=*/store_.nearing_collection()};
}

bool Evolver::Resolve(std::span<NodeId> ids, int level, Claims claims) {
  const FrameStack<uint32_t>::Scope scope(indices_);
  Wanted wanted{ids, indices_.PushRaw(ids.size())};
  Recall(store_, FilterAt(level), wanted);
  return ResolveMissing(wanted, level, claims);
}

bool Evolver::ResolveMissing(Wanted& wanted, int level, Claims claims) {
  while (!wanted.missing.empty()) {
    if (!ResolveBatch(wanted.ids, wanted.missing, level, claims)) return false;
  }
  return true;
}

// The same node is often wanted many times at once. To compute it only once, its memo is set to a
// ticket when it joins a batch. A later mention can then tell from the ticket where its result will
// be, and another thread can tell that it need only wait.
bool Evolver::ResolveBatch(std::span<NodeId> ids, std::span<uint32_t>& missing, int level,
                           Claims claims) {
  const uint32_t tag = plan_.TagAt(level);
  const RootStack::Scope roots_scope(writer_.roots());
  const FrameStack<uint32_t>::Scope indices_scope(indices_);
  const std::span<NodeId> nodes = writer_.roots().Push(std::min(plan_.batch_size, missing.size()));
  // For each id that waits for this batch, its place in `ids` and that of its result.
  const std::span<uint32_t> places = indices_.PushRaw(missing.size());
  const std::span<uint32_t> sources = indices_.PushRaw(missing.size());
  size_t size = 0;
  size_t waiting = 0;
  size_t put_off = 0;
  size_t next = 0;
  for (; next < missing.size() && size < nodes.size(); ++next) {
    NodeId& id = ids[missing[next]];
    Node& node = store_.node(id);
    const Memo memo = node.memo();
    if (memo.Answers(tag)) {
      id = memo.result();
      if (store_.nearing_collection()) node.set_memo(memo.WithFreshness(Memo::kFreshest));
      continue;
    }
    if (claims == Claims::kAwait && IsOthersClaim(memo)) {
      missing[put_off++] = missing[next];
      continue;
    }
    uint64_t source = memo.bits() - Memo::Claim(first_ticket_).bits();
    if (source >= size || nodes[source] != id) {
      source = size;
      node.set_memo(Memo::Claim(first_ticket_ + size));
      nodes[size++] = id;
    }
    places[waiting] = missing[next];
    sources[waiting++] = static_cast<uint32_t>(source);
  }
  std::copy_backward(missing.begin(), missing.begin() + static_cast<ptrdiff_t>(put_off),
                     missing.begin() + static_cast<ptrdiff_t>(next));
  missing = missing.subspan(next - put_off);

  if (size == 0) {
    if (missing.empty()) return true;
    Node& node = store_.node(ids[missing.front()]);
    const Memo memo = node.memo();
    return !IsOthersClaim(memo) || pool_.Await(worker_, level, node, memo);
  }
  const std::span<NodeId> results = writer_.roots().Push(size);
  if (!Compute(nodes.first(size), results, level)) return false;
  for (size_t i = 0; i < waiting; ++i) ids[places[i]] = results[sources[i]];
  return true;
}

bool Evolver::ShareOut(size_t first, size_t count, int level, float expected_work, Part part) {
  if (!ShouldShare(pool_, count, level, expected_work)) return DoPart(part, first, count);
  const size_t half = count / 2;
  return pool_.Fork(
      worker_, level,
      [=](Evolver& own) { return own.ShareOut(first, half, level, expected_work / 2, part); },
      [=](Evolver& other) {
        return other.ShareOut(first + half, count - half, level, expected_work / 2, part);
      });
}

bool Evolver::DoPart(Part part, size_t first, size_t count) {
  // An exception must not unwind past a task that another thread is working on.
  try {
    if (part(*this, first, count)) return true;
  } catch (const std::bad_alloc&) {
    writer_.Record(OutOfMemory());
  }
  return pool_.Abort();
}

bool Evolver::KeepGoing(size_t work) {
  work_ += work;
  if (work_ < reported_work_ + kNodesBetweenChecks) return true;
  if (!pool_.MayGoOnAfter(work_ - std::exchange(reported_work_, work_)))
    return writer_.Record(TooMuchWork());
  return pool_.NoteProgress(worker_) && writer_.CheckInterrupt();
}

bool Evolver::Compute(std::span<const NodeId> nodes, std::span<NodeId> results, int level) {
  const float expected_work = static_cast<float>(nodes.size()) * work_per_node_[level];
  // ShareOut would ask this too, but its frames would add to the stack at every level.
  if (!ShouldShare(pool_, nodes.size(), level, expected_work))
    return ComputeHere(nodes, results, level);
  return ShareOut(0, nodes.size(), level, expected_work,
                  [=](Evolver& evolver, size_t first, size_t count) {
                    return evolver.ComputeHere(nodes.subspan(first, count),
                                               results.subspan(first, count), level);
                  });
}

bool Evolver::ComputeHere(std::span<const NodeId> nodes, std::span<NodeId> results, int level) {
  const uint64_t work_before = work_;
  samples_.Offer(store_, nodes, level);
  const bool ok = level == plan_.base_level
                      ? KeepGoing(nodes.size() * plan_.base_cost) &&
                            plan_.base->Evolve(nodes, plan_.base_generations, results, writer_)
                      : KeepGoing(nodes.size()) && ComputeFromNodes(nodes, results, level);
  if (!ok) return false;
  work_per_node_[level] +=
      (static_cast<float>(work_ - work_before) / static_cast<float>(nodes.size()) -
       work_per_node_[level]) /
      4;
  const uint32_t tag = plan_.TagAt(level);
  for (size_t i = 0; i < nodes.size(); ++i) {
    store_.node(nodes[i]).set_memo(Memo::Result(tag, results[i]));
  }
  return true;
}

bool Evolver::SplitIntoNinths(std::span<const NodeId> nodes, std::span<NodeId> ninths) {
  for (const NodeId node : nodes) {
    for (const NodeId child : store_.children(node)) store_.node(child).Prefetch();
  }
  const std::span<Quad> quads = Quads(nodes.size() * 5);
  for (size_t i = 0; i < nodes.size(); ++i) {
    const Quad& children = store_.children(nodes[i]);
    const Quad nw = store_.children(children[kNw]);
    const Quad ne = store_.children(children[kNe]);
    const Quad sw = store_.children(children[kSw]);
    const Quad se = store_.children(children[kSe]);
    Quad* between = &quads[i * 5];
    between[0] = {nw[kNe], ne[kNw], nw[kSe], ne[kSw]};
    between[1] = {nw[kSw], nw[kSe], sw[kNw], sw[kNe]};
    between[2] = CentreOf(nw, ne, sw, se);
    between[3] = {ne[kSw], ne[kSe], se[kNw], se[kNe]};
    between[4] = {sw[kNe], se[kNw], sw[kSe], se[kSw]};
  }
  // The new ids land in the tail of `ninths`, where they are roots, and are then spread out.
  const std::span<NodeId> joined = ninths.last(nodes.size() * 5);
  if (!writer_.Intern(quads, joined)) return false;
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

bool Evolver::TakeCentres(std::span<Quad> groups, std::span<NodeId> centres, int level) {
  if (level == plan_.leaf_level) return plan_.base->TakeCentres(groups, centres, writer_);
  for (const Quad& group : groups) {
    for (const NodeId id : group) store_.node(id).Prefetch();
  }
  for (Quad& group : groups) {
    group = CentreOf(store_.children(group[kNw]), store_.children(group[kNe]),
                     store_.children(group[kSw]), store_.children(group[kSe]));
  }
  return writer_.Intern(groups, centres);
}

std::span<Quad> Evolver::GroupNinths(std::span<const NodeId> ninths) {
  const size_t count = ninths.size() / 9;
  const std::span<Quad> groups = Quads(count * 4);
  for (size_t i = 0; i < count; ++i) {
    const NodeId* nine = &ninths[i * 9];
    groups[i * 4 + kNw] = {nine[0], nine[1], nine[3], nine[4]};
    groups[i * 4 + kNe] = {nine[1], nine[2], nine[4], nine[5]};
    groups[i * 4 + kSw] = {nine[3], nine[4], nine[6], nine[7]};
    groups[i * 4 + kSe] = {nine[4], nine[5], nine[7], nine[8]};
  }
  return groups;
}

bool Evolver::JoinQuarters(std::span<const NodeId> quarters, std::span<NodeId> squares) {
  const std::span<Quad> quads = Quads(squares.size());
  std::memcpy(quads.data(), quarters.data(), quarters.size_bytes());
  return writer_.Intern(quads, squares);
}

// Takes the results of each node's ninths to the result of the node, which is of `level`. The
// centres of their four groups are the quarters of the result. If `advance`, each group is run to
// its horizon on the way.
bool Evolver::JoinNinths(std::span<const NodeId> ninths, Wanted quarters, std::span<NodeId> results,
                         int level, bool advance, LookAhead ahead) {
  return (advance ? RecallGroups(writer_, FilterAt(level - 1), ninths, ahead, quarters) &&
                        ResolveMissing(quarters, level - 1)
                  : TakeCentres(GroupNinths(ninths), quarters.ids, level - 2)) &&
         JoinQuarters(quarters.ids, results);
}

bool Evolver::ComputeFromNodes(std::span<const NodeId> nodes, std::span<NodeId> results,
                               int level) {
  if (plan_.recursion != nullptr) return plan_.recursion->Compute(*this, nodes, results, level);
  const RootStack::Scope roots_scope(writer_.roots());
  const FrameStack<uint32_t>::Scope indices_scope(indices_);
  const std::span<NodeId> ids = writer_.roots().Push(nodes.size() * (9 + 4));
  const std::span<uint32_t> missing = indices_.PushRaw(nodes.size() * 9);
  Wanted ninths{ids.first(nodes.size() * 9), missing};
  const Wanted quarters{ids.last(nodes.size() * 4), missing};
  // A step to the node's horizon is made in two halves. The ninths make any shorter step whole.
  const bool two_halves = plan_.ReachesHorizonAt(level);
  if (!RecallNinths(writer_, FilterAt(level - 1), nodes, ninths)) return false;
  const bool look_ahead =
      two_halves && nodes.size() <= LookAhead::kMostNodes && level - 2 >= plan_.base_level;
  const LookAhead ahead = look_ahead ? LookAhead(store_, ninths) : LookAhead();
  return ResolveMissing(ninths, level - 1) &&
         JoinNinths(ninths.ids, quarters, results, level, two_halves, ahead);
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
    const std::span<Quad> groups = Quads(nodes.size());
    for (size_t i = 0; i < nodes.size(); ++i) groups[i] = store_.children(nodes[i]);
    if (!TakeCentres(groups, results, level - 1)) return false;
  } else {
    const std::span<NodeId> ninths = writer_.roots().Push(nodes.size() * 9);
    const FrameStack<uint32_t>::Scope indices_scope(indices_);
    const Wanted quarters{writer_.roots().Push(nodes.size() * 4),
                          indices_.PushRaw(nodes.size() * 4)};
    if (!SplitIntoNinths(nodes, ninths) ||
        !ResolveMixed(ninths, level - 1, nodes_above + nodes.size()) ||
        !JoinNinths(ninths, quarters, results, level,
                    plan_.mixed_step->Bit(plan_.Log2HorizonAt(level - 1)))) {
      return false;
    }
  }
  for (NodeId& id : ids) id = results[std::ranges::lower_bound(nodes, id) - nodes.begin()];
  return true;
}

}  // namespace lifescope
