#include "engine/hashlife/bit_base_case.h"

#include "engine/hashlife/intern_each.h"
#include "store/leaf_ops.h"

namespace lifescope {
namespace {

constexpr size_t kSquaresAhead = 3;  // How long before its turn a square's leaves are fetched.

}  // namespace

bool BitBaseCase::Evolve(std::span<const NodeId> nodes, int generations, std::span<NodeId> results,
                         NodeWriter& writer) const {
  const NodeStore& store = writer.store();
  const auto prefetch = [&](size_t i) {
    if (i < nodes.size()) store.PrefetchLeaves(store.children(nodes[i]));
  };
  for (size_t i = 0; i < kSquaresAhead; ++i) prefetch(i);
  return InternEach<Leaf, 32>(writer, results, [&](size_t i, Leaf& centre) {
    prefetch(i + kSquaresAhead);
    kernel_.evolve_leaves(rule_.circuits, store.leaves(store.children(nodes[i])), generations,
                          centre);
  });
}

bool BitBaseCase::TakeCentres(std::span<const Quad> groups, std::span<NodeId> centres,
                              NodeWriter& writer) const {
  const NodeStore& store = writer.store();
  return InternEach<Leaf, 32>(writer, centres, [&](size_t i, Leaf& centre) {
    if (i + kSquaresAhead < groups.size()) store.PrefetchLeaves(groups[i + kSquaresAhead]);
    centre = CentreLeaf(store.leaves(groups[i]));
  });
}

}  // namespace lifescope
