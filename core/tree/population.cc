#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>

#include "store/bounded_cache.h"
#include "store/leaf_ops.h"
#include "tree/fold.h"
#include "tree/queries.h"

namespace lifescope {
namespace {

// A node's cache normally holds its exact count. For a count too large for that, it holds this bit
// and the density as a double, which is enough for drawing.
constexpr uint64_t kIsDensity = uint64_t{1} << 63;
// The sum of four counts below this still leaves that bit clear.
constexpr uint64_t kLargestAddend = kIsDensity / 4;

double DensityFrom(uint64_t word, int level) {
  if ((word & kIsDensity) != 0) return std::bit_cast<double>(word & ~kIsDensity);
  if (level < 32) return static_cast<double>(word) / static_cast<double>(uint64_t{1} << 2 * level);
  return std::ldexp(static_cast<double>(word), -2 * level);
}

struct NodeAtLevel {
  NodeId id;
  int level;
};

NodeAtLevel Quarter(const NodeStore& store, const NodeAtLevel& square, int quadrant) {
  return {store.children(square.id)[quadrant], square.level - 1};
}

std::optional<uint64_t> KnownWord(const NodeStore& store, NodeId id) {
  if (id == NodeId::kEmpty) return 0;
  if (IsLeaf(id)) return CountCells(store.leaf(id));
  const uint64_t word = store.population_cache(id).load(std::memory_order_relaxed);
  if (word != 0) return word;
  for (const NodeId child : store.children(id)) store.Prefetch(child);
  return std::nullopt;
}

uint64_t SumOfWords(const std::array<uint64_t, 4>& parts, int their_level) {
  if (std::ranges::max(parts) < kLargestAddend) return parts[0] + parts[1] + parts[2] + parts[3];
  double density = 0;
  for (const uint64_t part : parts) density += DensityFrom(part, their_level) / 4;
  return kIsDensity | std::bit_cast<uint64_t>(density);
}

uint64_t CountWord(const NodeStore& store, NodeId id, int level) {
  return Fold(
      NodeAtLevel{id, level},
      [&](const NodeAtLevel& square) { return KnownWord(store, square.id); },
      [&](const NodeAtLevel& square, int quadrant) { return Quarter(store, square, quadrant); },
      [&](const NodeAtLevel& square, const std::array<uint64_t, 4>& parts) {
        const uint64_t word = SumOfWords(parts, square.level - 1);
        store.population_cache(square.id).store(word, std::memory_order_relaxed);
        return word;
      });
}

}  // namespace

BigInt ExactPopulation(NodeStore& store, NodeId id, int level) {
  // A count has up to two bits for each level.
  BoundedCache<NodeId, BigInt> counts(&store, size_t{16} << 20, level / 4 + 32);
  return Fold(
      NodeAtLevel{id, level},
      [&](const NodeAtLevel& square) -> std::optional<BigInt> {
        const uint64_t word = CountWord(store, square.id, square.level);
        return (word & kIsDensity) == 0 ? BigInt(word) : counts.Find(square.id);
      },
      [&](const NodeAtLevel& square, int quadrant) { return Quarter(store, square, quadrant); },
      [&](const NodeAtLevel& square, const std::array<BigInt, 4>& parts) {
        BigInt sum = parts[0] + parts[1] + parts[2] + parts[3];
        counts.Insert(square.id, sum);
        return sum;
      });
}

double Density(const NodeStore& store, NodeId id, int level) {
  return DensityFrom(CountWord(store, id, level), level);
}

}  // namespace lifescope
