#pragma once

#include "engine/hashlife/bit_base_case.h"

namespace lifescope {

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
