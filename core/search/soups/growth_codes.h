#pragma once

// Catagolue's codes for what grows. Each describes how a population was seen to rise, and proves
// nothing.

#include <optional>
#include <span>
#include <string>

#include "engine/operations.h"

namespace lifescope {

struct LinearGrowth {
  std::string code;  // Empty if the population only repeats.
  int64_t period;
};

// Catagolue looks for no longer one.
inline constexpr int64_t kLongestPeriodOfGrowth = 4799;

// From the population in each generation, if that is regular from the first. It finds a period of
// up to a third of their number.
std::optional<LinearGrowth> LinearGrowthOf(std::span<const int64_t> populations);

// It is empty for all but the two that are common.
std::string_view NameOfGrowthInLife(std::string_view code);

// The "zz_" code of a pattern that has exploded, from at least four of its populations, evenly
// spaced from its start. It is empty unless they plainly rise as the square of the age.
std::string ExplosionCode(std::span<const int64_t> populations);

// The "zz_" code from a run of about a million generations. One that grows too large for that is
// extrapolated from at least 8,192. It is empty if the pattern does not grow, or cannot get so far.
absl::StatusOr<std::string> IrregularGrowthCode(const Operations& ops, const Snapshot& pattern);

}  // namespace lifescope
