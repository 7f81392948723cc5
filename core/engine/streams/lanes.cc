#include "engine/streams/lanes.h"

#include <algorithm>

namespace lifescope {

bool AreClear(Lanes a, Lanes b) {
  while (!a.empty() && !b.empty()) {
    if (a.front().last + kLaneReach < b.front().first) {
      a = a.subspan(1);
    } else if (b.front().last + kLaneReach < a.front().first) {
      b = b.subspan(1);
    } else {
      return false;
    }
  }
  return true;
}

void LaneSet::Add(Lanes lanes, int32_t offset) {
  std::array<LaneRange, 2 * kMaxRanges> merged;
  size_t count = 0;
  size_t old = 0;
  for (const LaneRange range : lanes) {
    while (old < size_ && ranges_[old].first < range.first + offset)
      merged[count++] = ranges_[old++];
    merged[count++] = {range.first + offset, range.last + offset};
  }
  while (old < size_) merged[count++] = ranges_[old++];
  int64_t gap = 2 * kLaneReach + 1;
  do {
    Assign({merged.data(), count}, gap);
    gap *= 2;
  } while (size_ > kMaxRanges);
}

void LaneSet::Assign(std::span<const LaneRange> ranges, int64_t widest_closed_gap) {
  size_ = 0;
  for (const LaneRange range : ranges) {
    if (size_ > 0 && range.first <= ranges_[size_ - 1].last + widest_closed_gap) {
      ranges_[size_ - 1].last = std::max(ranges_[size_ - 1].last, range.last);
    } else {
      ranges_[size_++] = range;
    }
  }
}

}  // namespace lifescope
