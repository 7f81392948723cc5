#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "kernels/byte_rule.h"
#include "kernels/circuit.h"
#include "kernels/kernel.h"

namespace lifescope {

// A rule in the form that kernels run. A rule with phases has one of these for starting from an
// even generation and another for an odd one.
struct CompiledRule {
  // The same for rules that act alike, so that they share memoised results.
  uint32_t id;
  CircuitPair circuits;  // They mean nothing unless the rule has two states, or marks.
  std::shared_ptr<const ByteRule> bytes;
};

}  // namespace lifescope
