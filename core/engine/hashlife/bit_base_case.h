#pragma once

#include <utility>

#include "engine/compiled_rule.h"
#include "engine/hashlife/base_case.h"
#include "kernels/kernel.h"

namespace lifescope {

// The base case for two-state rules on the 3 by 3 neighbourhood: leaves of bits, and a vector
// kernel.
class BitBaseCase : public BaseCase {
 public:
  BitBaseCase(const Kernel& kernel, CompiledRule rule) : kernel_(kernel), rule_(std::move(rule)) {}

  uint32_t id() const override { return rule_.id; }
  int log2_horizon() const override { return kLeafLevel - 1; }
  bool Evolve(std::span<const NodeId> nodes, int generations, std::span<NodeId> results,
              NodeWriter& writer) const override;
  bool TakeCentres(std::span<const Quad> groups, std::span<NodeId> centres,
                   NodeWriter& writer) const override;

 protected:
  void EvolveSquare(SquareRows& rows, int generations) const {
    if (generations > 0) kernel_.evolve_square(rule_.circuits, rows, generations);
  }

 private:
  Kernel kernel_;
  CompiledRule rule_;
};

}  // namespace lifescope
