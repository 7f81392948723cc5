#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace lifescope {

// A glider keeps to a few diagonals, its lanes. On axis 0, which runs north-west to south-east, the
// lane of a cell is x - y. On axis 1 it is x + y.
constexpr int AxisOf(int heading) { return (heading ^ heading >> 1) & 1; }
constexpr int32_t LaneOf(int axis, int32_t x, int32_t y) { return axis == 0 ? x - y : x + y; }

// Two cells can affect each other only if they share a neighbour, so their lanes are this near.
inline constexpr int32_t kLaneReach = 4;

struct LaneRange {
  int32_t first;
  int32_t last;

  friend bool operator==(const LaneRange&, const LaneRange&) = default;
};
// Ranges in rising order.
using Lanes = std::span<const LaneRange>;

bool AreClear(Lanes a, Lanes b);

// A set of lanes that is being gathered. It may come to hold more than was put in, since it closes
// the gaps that nothing could pass through, and the narrowest others if there are too many.
class LaneSet {
 public:
  static constexpr size_t kMaxRanges = 32;

  // `lanes` has at most kMaxRanges.
  void Add(Lanes lanes, int32_t offset);
  Lanes lanes() const { return {ranges_.data(), size_}; }

 private:
  // `ranges` are in the order of their first lanes.
  void Assign(std::span<const LaneRange> ranges, int64_t widest_closed_gap);

  std::array<LaneRange, 2 * kMaxRanges> ranges_;
  size_t size_ = 0;
};

}  // namespace lifescope
