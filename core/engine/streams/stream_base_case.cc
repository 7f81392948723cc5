#include <algorithm>

#include "engine/hashlife/step_plan.h"
#include "engine/streams/heading.h"
#include "engine/streams/stream_recursion.h"
#include "store/leaf_ops.h"

namespace lifescope {

// Layered results must never be taken for plain ones.
uint32_t StreamBaseCase::id() const { return StepPlan::kMaxRules / 2 + BitBaseCase::id(); }

void StreamBaseCase::EvolveAndSort(SquareRows rows, int generations, Leaf& main,
                                   Leaf& northbound) const {
  // Later generations are not known far enough beyond the centre to be compared.
  constexpr int kLatestCompared = 3 * kGliderPeriod;
  const int first_compared = std::min(generations, kLatestCompared - kGliderPeriod);
  EvolveSquare(rows, first_compared);
  SquareRows later = rows;
  EvolveSquare(later, kGliderPeriod);
  const Leaf north_west = CentreLeaf(MovingAsOne(rows, later, kNw, kLeafSide / 2));
  const Leaf north_east = CentreLeaf(MovingAsOne(rows, later, kNe, kLeafSide / 2));
  const bool from_later = generations >= first_compared + kGliderPeriod;
  SquareRows& last = from_later ? later : rows;
  EvolveSquare(last, generations - first_compared - (from_later ? kGliderPeriod : 0));
  main = CentreLeaf(last);
  for (int y = 0; y < kLeafSide; ++y) {
    northbound.rows[y] = main.rows[y] & (north_west.rows[y] | north_east.rows[y]);
    main.rows[y] ^= northbound.rows[y];
  }
}

bool StreamBaseCase::Evolve(std::span<const NodeId> nodes, int generations,
                            std::span<NodeId> results, NodeWriter& writer) const {
  constexpr size_t kGroup = 16;
  const NodeStore& store = writer.store();
  std::array<Leaf, 2 * kGroup> leaves;
  std::array<Layers, kGroup> layers;
  for (size_t done = 0; done < nodes.size(); done += kGroup) {
    const size_t count = std::min(kGroup, nodes.size() - done);
    for (size_t i = 0; i < count; ++i) {
      layers[i] = LayersOf(store, nodes[done + i]);
      for (const NodeId layer : layers[i]) store.Prefetch(layer);
    }
    for (size_t i = 0; i < count; ++i) {
      for (const NodeId layer : layers[i]) store.PrefetchLeaves(store.children(layer));
    }
    for (size_t i = 0; i < count; ++i) {
      SquareRows rows = WideRows(store.leaves(store.children(layers[i][kMainLayer])));
      const SquareRows gliders =
          WideRows(store.leaves(store.children(layers[i][kNorthboundLayer])));
      for (size_t y = 0; y < rows.size(); ++y) rows[y] |= gliders[y];
      EvolveAndSort(rows, generations, leaves[i], leaves[count + i]);
    }
    const RootStack::Scope scope(writer.roots());
    const std::span<NodeId> ids = writer.roots().Push(2 * count);
    if (!writer.Intern(std::span<const Leaf>(leaves).first(ids.size()), ids) ||
        !JoinLayers(writer, ids.first(count), ids.last(count), results.subspan(done, count))) {
      return false;
    }
  }
  return true;
}

}  // namespace lifescope
