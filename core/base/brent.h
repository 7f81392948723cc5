#pragma once

#include <bit>
#include <cstdint>

namespace lifescope {

// Brent's way to find a cycle compares each step with one earlier landmark, and moves that up after
// ever more steps. Sooner or later it is in the cycle, and stays for a whole period.
constexpr bool MovesLandmark(uint64_t steps) { return std::has_single_bit(steps); }

}  // namespace lifescope
