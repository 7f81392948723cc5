#pragma once

#include "engine/hashlife/stack_base_case.h"

namespace lifescope {

// The base case for History and Super. Marks below state 6 do not touch the live cells, and follow
// from whether a cell was ever alive and whether it always was. So a square that has no higher
// state is run by the bit kernel, and only the others are spread out as bytes.
class MarkedBaseCase : public StackBaseCase {
 public:
  MarkedBaseCase(const Kernel& kernel, const CompiledRule& compiled, const Rule& rule,
                 size_t threads);

  size_t cost() const override { return 4; }
  bool Evolve(std::span<const NodeId> nodes, int generations, std::span<NodeId> results,
              NodeWriter& writer) const override;

 private:
  // Those that the states below 6 need.
  static constexpr size_t kLowPlanes = 4;

  // Returns false, and leaves `centre` alone, if the square has a higher state.
  bool EvolveAsBits(const NodeStore& store, NodeId square, int generations,
                    std::span<Leaf, kLowPlanes> centre) const;

  const Kernel& bit_kernel_;
  const Circuit& circuit_;
};

}  // namespace lifescope
