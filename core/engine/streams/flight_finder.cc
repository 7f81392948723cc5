#include "engine/streams/flight_finder.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/status.h"
#include "engine/streams/heading.h"
#include "store/leaf_ops.h"

namespace lifescope {
namespace {

using FlightId = FlightTable::Id;

constexpr unsigned kAllHeadings = 15;
// A note with this bit says that its node is being looked at, and has its place in the batch.
constexpr uint32_t kInBatch = uint32_t{1} << 31;

bool IsKnown(uint32_t note) { return note != 0 && note < kInBatch; }

bool FliesAlong(unsigned headings, int axis) { return (headings & HeadingsAlong(axis)) != 0; }

unsigned HeadingsBetween(const SquareRows& before, const SquareRows& after) {
  unsigned headings = 0;
  for (int heading = 0; heading < 4; ++heading) {
    uint64_t differing = 0;
    for (int y = kGliderPeriod; y < kSquareSide - kGliderPeriod; ++y) {
      differing |= after[y] ^ MovedRow(before, y, heading);
    }
    headings |= unsigned{(differing & ExactAfter(kGliderPeriod)) == 0} << heading;
  }
  return headings;
}

void AddLanesOfCells(const SquareRows& rows, int axis, LaneSet& lanes) {
  for (int y = 0; y < kSquareSide; ++y) {
    for (uint64_t row = rows[y]; row != 0;) {
      const int x = std::countr_zero(row);
      const LaneRange run{x, x + std::countr_one(row >> x) - 1};
      lanes.Add({&run, 1}, LaneOf(axis, 0, y));
      row &= row + (uint64_t{1} << x);
    }
  }
}

}  // namespace

absl::StatusOr<std::unique_ptr<FlightFinder>> FlightFinder::Create(Engine& engine, const Rule& rule,
                                                                   const Interrupt& interrupt) {
  ASSIGN_OR_RETURN(std::unique_ptr<NodeNotes> notes, NodeNotes::Create(engine.store(), interrupt));
  ASSIGN_OR_RETURN(Mapping records, Mapping::Reserve(FlightTable::BytesToReserve(*engine.store())));
  return std::make_unique<FlightFinder>(engine, rule, std::move(notes), std::move(records));
}

FlightFinder::FlightFinder(Engine& engine, const Rule& rule, std::unique_ptr<NodeNotes> notes,
                           Mapping records)
    : kernel_(engine.kernel()),
      circuit_(*engine.Compile(rule, 0).circuits[0]),
      notes_(std::move(notes)),
      table_(*engine.store(), std::move(records)) {
  notes_->Set(NodeId::kEmpty, table_.Insert({.headings = kAllHeadings}));
}

FlightId FlightFinder::Insert(unsigned headings, const std::array<LaneSet, 2>& lanes) {
  return table_.Insert({headings, {lanes[0].lanes(), lanes[1].lanes()}});
}

FlightId FlightFinder::OfLeaves(const LeafQuad& leaves) {
  const CircuitPair circuits{&circuit_, &circuit_};
  SquareRows phase = WideRows(leaves);
  SquareRows later = phase;
  kernel_.evolve_square(circuits, later, kGliderPeriod);
  const unsigned headings = HeadingsBetween(phase, later);
  if (headings == 0) return FlightTable::kGrounded;

  SquareRows touched = phase;
  for (int generation = 1; generation < kGliderPeriod; ++generation) {
    kernel_.evolve_square(circuits, phase, 1);
    for (int y = generation; y < kSquareSide - generation; ++y) {
      touched[y] |= phase[y] & ExactAfter(generation);
    }
  }
  std::array<LaneSet, 2> lanes;
  for (int axis = 0; axis < 2; ++axis) {
    if (FliesAlong(headings, axis)) AddLanesOfCells(touched, axis, lanes[axis]);
  }
  return Insert(headings, lanes);
}

FlightId FlightFinder::OfNinths(std::span<const FlightId> ninths, int level) {
  std::array<Flight, 9> flights;
  unsigned headings = kAllHeadings;
  for (int i = 0; i < 9; ++i) {
    flights[i] = table_.Get(ninths[i]);
    headings &= flights[i].headings;
  }
  std::array<LaneSet, 2> lanes;
  for (int axis = 0; axis < 2; ++axis) {
    if (!FliesAlong(headings, axis)) continue;
    for (int i = 0; i < 9; ++i) {
      if (flights[i].lanes[axis].empty()) continue;
      lanes[axis].Add(flights[i].lanes[axis], LaneOf(axis, i % 3, i / 3) * (1 << (level - 2)));
    }
  }
  return Insert(headings, lanes);
}

bool FlightFinder::Find(Evolver& evolver, std::span<const NodeId> nodes,
                        std::span<FlightId> flights, int level) {
  for (const NodeId node : nodes) notes_->Prefetch(node);
  for (size_t next = 0; next < nodes.size();) {
    const FrameStack<uint32_t>::Scope indices_scope(evolver.indices());
    const RootStack::Scope roots_scope(evolver.writer().roots());
    const size_t first = next;
    const std::span<NodeId> batch =
        evolver.writer().roots().Push(std::min(evolver.plan().batch_size, nodes.size() - first));
    uint32_t size = 0;
    for (; next < nodes.size() && size < batch.size(); ++next) {
      uint32_t note = notes_->Get(nodes[next]);
      // A place in a batch may have been left by another thread, or by a step that failed.
      if (!IsKnown(note) && (note - kInBatch >= size || batch[note - kInBatch] != nodes[next])) {
        note = kInBatch + size;
        notes_->Set(nodes[next], note);
        batch[size++] = nodes[next];
      }
      flights[next] = note;
    }
    if (size == 0) break;
    const std::span<FlightId> found = evolver.indices().PushRaw(size);
    const auto find_new = [=, this](Evolver& worker, size_t start, size_t count) {
      return FindNew(worker, batch.subspan(start, count), found.subspan(start, count), level);
    };
    if (!evolver.ShareOut(0, size, level, static_cast<float>(size * (level - kLeafLevel)),
                          find_new))
      return false;
    for (size_t i = 0; i < size; ++i) notes_->Set(batch[i], found[i]);
    for (size_t i = first; i < next; ++i) {
      if (flights[i] >= kInBatch) flights[i] = found[flights[i] - kInBatch];
    }
  }
  return true;
}

bool FlightFinder::FindNew(Evolver& evolver, std::span<const NodeId> nodes,
                           std::span<FlightId> flights, int level) {
  if (!evolver.KeepGoing(nodes.size())) return false;
  // To go on without passing streams could take far longer than to start again with a shorter step.
  if (table_.full())
    return evolver.writer().Record(absl::ResourceExhaustedError("too many different streams"));
  const NodeStore& store = evolver.writer().store();
  for (const NodeId node : nodes) store.Prefetch(node);
  if (level == kSquareLevel) {
    for (const NodeId node : nodes) store.PrefetchLeaves(store.children(node));
    for (size_t i = 0; i < nodes.size(); ++i) {
      flights[i] = OfLeaves(store.leaves(store.children(nodes[i])));
    }
    return true;
  }

  // Most squares that do not fly can be told from their children, which costs no new nodes.
  RootStack& roots = evolver.writer().roots();
  const RootStack::Scope roots_scope(roots);
  const FrameStack<uint32_t>::Scope indices_scope(evolver.indices());
  const std::span<NodeId> children = roots.Push(4 * nodes.size());
  for (size_t i = 0; i < nodes.size(); ++i) {
    const Quad& quad = store.children(nodes[i]);
    const bool grounded = std::ranges::any_of(
        quad, [&](NodeId child) { return notes_->Get(child) == FlightTable::kGrounded; });
    flights[i] = grounded ? FlightTable::kGrounded : 0;
    if (!grounded) std::ranges::copy(quad, &children[4 * i]);
  }
  const std::span<FlightId> parts = evolver.indices().PushRaw(9 * nodes.size());
  if (!Find(evolver, children, parts, level - 1)) return false;
  const std::span<NodeId> hopeful = roots.Push(nodes.size());
  size_t count = 0;
  for (size_t i = 0; i < nodes.size(); ++i) {
    unsigned headings = flights[i] == 0 ? kAllHeadings : 0;
    for (const FlightId part : parts.subspan(4 * i, 4)) headings &= table_.Get(part).headings;
    flights[i] = headings == 0 ? FlightTable::kGrounded : 0;
    if (headings != 0) hopeful[count++] = nodes[i];
  }

  const std::span<NodeId> ninths = roots.Push(9 * count);
  if (!evolver.SplitIntoNinths(hopeful.first(count), ninths) ||
      !Find(evolver, ninths, parts, level - 1)) {
    return false;
  }
  for (size_t i = 0, done = 0; i < nodes.size(); ++i) {
    if (flights[i] == 0) flights[i] = OfNinths(parts.subspan(9 * done++, 9), level);
  }
  return true;
}

}  // namespace lifescope
