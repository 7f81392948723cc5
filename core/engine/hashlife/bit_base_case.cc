#include "engine/hashlife/bit_base_case.h"

#include <algorithm>
#include <array>

#include "engine/hashlife/intern_each.h"
#include "store/leaf_ops.h"

namespace lifescope {
namespace {

constexpr size_t kSquaresAhead = 3;  // How long before its turn a square's leaves are fetched.

}  // namespace

bool BitBaseCase::Evolve(std::span<const NodeId> nodes, int generations, std::span<NodeId> results,
                         NodeWriter& writer) const {
  const NodeStore& store = writer.store();
  const auto prefetch = [&](size_t first) {
    for (size_t i = first; i < std::min(first + kSquaresAtOnce, nodes.size()); ++i)
      store.PrefetchLeaves(store.children(nodes[i]));
  };
  prefetch(0);
  return InternGroups<Leaf, 32>(writer, results, [&](size_t first, std::span<Leaf> centres) {
    for (size_t done = 0; done < centres.size(); done += kSquaresAtOnce) {
      const size_t count = std::min(kSquaresAtOnce, centres.size() - done);
      prefetch(first + done + count);
      std::array<LeafQuad, kSquaresAtOnce> squares;
      for (size_t i = 0; i < count; ++i)
        squares[i] = store.leaves(store.children(nodes[first + done + i]));
      kernel_.evolve_leaves(rule_.circuits, {squares.data(), count}, generations, &centres[done]);
    }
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
