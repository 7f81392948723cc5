#pragma once

#include <array>
#include <atomic>

#include "engine/hashlife/bit_base_case.h"
#include "engine/hashlife/evolver.h"
#include "engine/streams/flight_finder.h"

namespace lifescope {

// Hashlife over layered squares.
//
// Where two glider streams pass each other, every offset between them makes new squares, so plain
// Hashlife pays for the product of their lengths. This proves that they cannot touch, and then
// advances each alone. The idea is that of Adam P. Goucher's StreamLife.
class StreamRecursion : public Recursion {
 public:
  explicit StreamRecursion(FlightFinder& finder) : finder_(finder) {}

  bool Compute(Evolver& evolver, std::span<const NodeId> squares, std::span<NodeId> results,
               int level) const override;
  // The squares so far, of that level or higher, whose layers were advanced apart.
  uint64_t PassesFromLevel(int level) const;

 private:
  FlightFinder& finder_;
  alignas(64) mutable std::array<std::atomic<uint64_t>, FlightFinder::kHighestLevel + 1> passes_{};
};

// The base case for layered squares. It merges the layers, runs them, and sorts the result into
// layers again. A step of no generations only sorts.
class StreamBaseCase : public BitBaseCase {
 public:
  using BitBaseCase::BitBaseCase;

  uint32_t id() const override;
  size_t cost() const override { return 3; }
  bool Evolve(std::span<const NodeId> nodes, int generations, std::span<NodeId> results,
              NodeWriter& writer) const override;

 private:
  void EvolveAndSort(SquareRows rows, int generations, Leaf& main, Leaf& northbound) const;
};

}  // namespace lifescope
