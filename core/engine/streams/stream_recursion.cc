#include "engine/streams/stream_recursion.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "base/compiler.h"
#include "engine/streams/heading.h"

namespace lifescope {
namespace {

// Within its horizon a glider crosses a sixteenth of a square, which from here up is whole leaves.
constexpr int kLeastShiftLevel = kLeafLevel + 4;
// Below this, the test costs more than it saves.
constexpr int kLeastPassingLevel = kLeafLevel + 3;

bool PassEachOther(const Flight& a, const Flight& b) {
  for (int heading = 0; heading < 4; ++heading) {
    const int axis = AxisOf(heading);
    if ((a.headings >> heading & 1) != 0 && (b.headings >> Opposite(heading) & 1) != 0 &&
        AreClear(a.lanes[axis], b.lanes[axis])) {
      return true;
    }
  }
  return false;
}

// The square of `depth` levels below `node` that is `x` of them across and `y` down.
NodeId Descendant(const NodeStore& store, NodeId node, int depth, int x, int y) {
  while (depth-- > 0) node = store.children(node)[(x >> depth & 1) + 2 * (y >> depth & 1)];
  return node;
}

// One call of Compute. Each of its methods takes the squares that it can, and leaves the others.
class Batch {
 public:
  Batch(Evolver& evolver, FlightFinder& finder, std::span<const NodeId> squares,
        std::span<NodeId> results, int level)
      : evolver_(evolver),
        writer_(evolver.writer()),
        store_(writer_.store()),
        finder_(finder),
        roots_scope_(writer_.roots()),
        indices_scope_(evolver.indices()),
        level_(level),
        size_(squares.size()),
        results_(results),
        layers_(writer_.roots().Push(2 * size_)),
        done_(evolver.indices().Push(size_)) {
    SplitLayers(store_, squares, layers_.first(size_), layers_.last(size_));
  }

  bool Compute() {
    return (level_ > FlightFinder::kHighestLevel || (PassStreams() && ShiftStreams())) && Recurse();
  }

  size_t passes() const { return passes_; }

 private:
  NodeId main(size_t square) const { return layers_[square]; }
  NodeId northbound(size_t square) const { return layers_[size_ + square]; }

  // The places of the squares that are not done and that `wanted` accepts.
  template <typename Wanted>
  std::span<uint32_t> Select(Wanted wanted) {
    const std::span<uint32_t> places = evolver_.indices().PushRaw(size_);
    size_t count = 0;
    for (uint32_t i = 0; i < size_; ++i) {
      places[count] = i;
      count += size_t{done_[i] == 0 && wanted(i)};
    }
    return places.first(count);
  }
  // The main layers of those squares, and then their northbound ones.
  std::span<NodeId> Gather(std::span<const uint32_t> places) {
    const std::span<NodeId> layers = writer_.roots().Push(2 * places.size());
    for (size_t i = 0; i < places.size(); ++i) {
      layers[i] = main(places[i]);
      layers[places.size() + i] = northbound(places[i]);
    }
    return layers;
  }
  // Records the results of those squares, whose layers are in the same order as Gather's.
  bool Finish(std::span<const uint32_t> places, std::span<NodeId> layers) {
    const std::span<NodeId> squares = layers.first(places.size());
    if (!JoinLayers(writer_, squares, layers.last(places.size()), squares)) return false;
    for (size_t i = 0; i < places.size(); ++i) {
      results_[places[i]] = squares[i];
      done_[places[i]] = 1;
    }
    return true;
  }
  // Replaces layers, in Gather's order, by those of their squares' results.
  bool ResolveLayers(std::span<NodeId> layers, int level) {
    const std::span<NodeId> squares = layers.first(layers.size() / 2);
    const std::span<NodeId> gliders = layers.last(squares.size());
    // A result depends only on the union, so a layer that is alone can stand for its square.
    for (size_t i = 0; i < squares.size(); ++i) {
      if (squares[i] == NodeId::kEmpty) squares[i] = std::exchange(gliders[i], NodeId::kEmpty);
    }
    if (!JoinLayers(writer_, squares, gliders, squares) || !evolver_.Resolve(squares, level)) {
      return false;
    }
    SplitLayers(store_, squares, squares, gliders);
    return true;
  }

  bool PassStreams();
  bool ShiftStreams();
  bool Recurse();

  Evolver& evolver_;
  NodeWriter& writer_;
  const NodeStore& store_;
  FlightFinder& finder_;
  const RootStack::Scope roots_scope_;
  const FrameStack<uint32_t>::Scope indices_scope_;
  const int level_;
  const size_t size_;
  const std::span<NodeId> results_;
  const std::span<NodeId> layers_;
  const std::span<uint32_t> done_;
  size_t passes_ = 0;
};

// Two layers that fly past each other advance as if each were alone.
bool Batch::PassStreams() {
  if (level_ < kLeastPassingLevel) return true;
  std::span<uint32_t> places = Select(
      [&](size_t i) { return main(i) != NodeId::kEmpty && northbound(i) != NodeId::kEmpty; });
  if (places.empty()) return true;
  const std::span<FlightTable::Id> flights = evolver_.indices().PushRaw(2 * places.size());
  if (!finder_.Find(evolver_, Gather(places), flights, level_)) return false;
  const FlightTable& table = finder_.table();
  size_t count = 0;
  for (size_t i = 0; i < places.size(); ++i) {
    places[count] = places[i];
    count += size_t{PassEachOther(table.Get(flights[i]), table.Get(flights[places.size() + i]))};
  }
  if (count == 0) return true;
  places = places.first(count);

  const std::span<NodeId> alone = Gather(places);
  if (!evolver_.Resolve(alone, level_, Evolver::Claims::kIgnore)) return false;
  const std::span<NodeId> layers = writer_.roots().Push(2 * count);
  size_t kept = 0;
  for (size_t i = 0; i < count; ++i) {
    const Layers first = LayersOf(store_, alone[i]);
    const Layers second = LayersOf(store_, alone[count + i]);
    // Any other sorting would need a union, and is too rare to be worth one.
    if (first[kNorthboundLayer] != NodeId::kEmpty || second[kMainLayer] != NodeId::kEmpty) continue;
    layers[kept] = first[kMainLayer];
    alone[kept] = second[kNorthboundLayer];
    places[kept++] = places[i];
  }
  std::ranges::copy(alone.first(kept), &layers[kept]);
  passes_ = kept;
  return Finish(places.first(kept), layers.first(2 * kept));
}

// A stream that is alone only moves, so its result can be put together from its own parts.
bool Batch::ShiftStreams() {
  if (level_ < kLeastShiftLevel || !evolver_.plan().ReachesHorizonAt(level_)) return true;
  std::span<uint32_t> places = Select([&](size_t i) { return northbound(i) == NodeId::kEmpty; });
  if (places.empty()) return true;
  const std::span<FlightTable::Id> flights = evolver_.indices().PushRaw(places.size());
  const std::span<NodeId> streams = writer_.roots().Push(places.size());
  std::ranges::transform(places, streams.begin(), [&](size_t i) { return main(i); });
  if (!finder_.Find(evolver_, streams, flights, level_)) return false;
  size_t count = 0;
  const std::span<uint32_t> headings = evolver_.indices().PushRaw(places.size());
  for (size_t i = 0; i < places.size(); ++i) {
    const unsigned possible = finder_.table().Get(flights[i]).headings;
    places[count] = places[i];
    headings[count] = std::countr_zero(possible);
    count += size_t{possible != 0};
  }
  if (count == 0) return true;

  // The result is 8 by 8 sixteenths, which are listed in the order of a quadtree.
  std::span<NodeId> parts = writer_.roots().Push(64 * count);
  for (size_t i = 0; i < count; ++i) {
    const int left = 4 - StepEast(static_cast<int>(headings[i]));
    const int top = 4 - StepSouth(static_cast<int>(headings[i]));
    LIFESCOPE_UNROLL(64)
    for (int part = 0; part < 64; ++part) {
      parts[64 * i + part] = Descendant(store_, main(places[i]), 4, left + ColumnOfPlace(part),
                                        top + RowOfPlace(part));
    }
  }
  while (parts.size() > count) {
    const std::span<NodeId> joined = writer_.roots().Push(parts.size() / 4);
    if (!evolver_.JoinQuarters(parts, joined)) return false;
    parts = joined;
  }
  const std::span<NodeId> layers = writer_.roots().Push(2 * count);
  for (size_t i = 0; i < count; ++i)
    layers[StepSouth(static_cast<int>(headings[i])) > 0 ? i : count + i] = parts[i];
  return Finish(places.first(count), layers);
}

// Hashlife's own recursion, with the two layers side by side at each stage.
bool Batch::Recurse() {
  const std::span<uint32_t> places = Select([](size_t) { return true; });
  if (places.empty()) return true;
  const std::span<NodeId> layers = Gather(places);
  const std::span<NodeId> ninths = writer_.roots().Push(9 * layers.size());
  if (!evolver_.SplitIntoNinths(layers, ninths) || !ResolveLayers(ninths, level_ - 1)) return false;
  const std::span<NodeId> quarters = writer_.roots().Push(4 * layers.size());
  const std::span<Quad> groups = evolver_.GroupNinths(ninths);
  return (evolver_.plan().ReachesHorizonAt(level_)
              ? writer_.Intern(groups, quarters) && ResolveLayers(quarters, level_ - 1)
              : evolver_.TakeCentres(groups, quarters, level_ - 2)) &&
         evolver_.JoinQuarters(quarters, layers) && Finish(places, layers);
}

}  // namespace

bool StreamRecursion::Compute(Evolver& evolver, std::span<const NodeId> squares,
                              std::span<NodeId> results, int level) const {
  Batch batch(evolver, finder_, squares, results, level);
  const bool ok = batch.Compute();
  if (batch.passes() > 0) passes_[level].fetch_add(batch.passes(), std::memory_order_relaxed);
  return ok;
}

uint64_t StreamRecursion::PassesFromLevel(int level) const {
  return std::accumulate(passes_.begin() + level, passes_.end(), uint64_t{0});
}

}  // namespace lifescope
