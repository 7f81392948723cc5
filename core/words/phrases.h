#pragma once

#include "lifescope/words.h"

namespace lifescope {

// The phrase for some objects, and how many they are.
using CountedPhrase = std::pair<std::string, uint64_t>;
// As in "a, b, c and 3 more". It names one more than `most` if that is all.
std::string ListedUpTo(size_t most, const std::vector<CountedPhrase>& items);

// As in "has period 2", for a finite grid that has settled.
std::string RepeatsText(const BigInt& period);
// As in "by 5 cells every 30 generations".
std::string GrowthText(const BigInt& cells, const BigInt& period);

}  // namespace lifescope
