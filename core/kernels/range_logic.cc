#include "kernels/range_logic.h"

#include <algorithm>

#include "kernels/byte_kernel.h"

namespace lifescope {
namespace {

using Directions = std::vector<RangeLogic::Offset>;

// The sets of running sums that suit some neighbourhood. None may move a tap past the padding.
std::vector<Directions> DirectionsToTry() {
  constexpr RangeLogic::Offset kRow{1, 0};
  constexpr RangeLogic::Offset kColumn{0, 1};
  constexpr RangeLogic::Offset kFalling{1, 1};
  constexpr RangeLogic::Offset kRising{-1, 1};
  return {{kRow, kColumn},
          {kFalling, kRising},
          {kRow, kColumn, kFalling},
          {kRow, kColumn, kFalling, kRising},
          {kRow, kRow, kColumn, kColumn},
          {{2, 0}, {0, 2}},
          {kColumn},
          {}};
}

// The taps that give the rule's count from running sums in `directions`. Summing is undone by
// taking differences, so they are the differences of the weights in those directions.
std::vector<RangeLogic::Tap> TapsFor(const RangeRule& rule, const Directions& directions,
                                     bool upside_down, size_t most) {
  const int middle = rule.reach + RangeLogic::kPadding;
  const int side = 2 * middle + 1;
  std::vector<int32_t> weights(static_cast<size_t>(side) * side);
  for (int y = -rule.reach; y <= rule.reach; ++y) {
    for (int x = -rule.reach; x <= rule.reach; ++x) {
      weights[(y + middle) * side + x + middle] = rule.WeightAt(x, upside_down ? -y : y);
    }
  }
  for (const auto [x, y] : directions) {
    const size_t step = y * side + x;
    for (size_t i = 0; i + step < weights.size(); ++i) weights[i] -= weights[i + step];
  }
  std::vector<RangeLogic::Tap> taps;
  for (int i = 0; i < std::ssize(weights) && taps.size() < most; ++i) {
    if (weights[i] != 0) taps.push_back({{i % side - middle, i / side - middle}, weights[i]});
  }
  return taps;
}

// In units of one tap.
size_t CostOf(const Directions& directions) {
  size_t cost = 0;
  for (const RangeLogic::Offset& direction : directions) {
    // Only the first sum along a row is made with vectors.
    cost +=
        direction.y != 0 || (direction.IsAlongRow() && &direction == directions.data()) ? 2 : 12;
  }
  return cost;
}

// A cell far outside the pattern has only a thin strip of its neighbourhood inside, which may be
// too little to give the least count for a birth.
int SpreadOf(const RangeRule& rule) {
  if (rule.BornInEmptySpace() || rule.state_weights[0] != 0) return rule.reach;
  if (rule.births.empty()) return 0;
  const int64_t heaviest = std::ranges::max(rule.state_weights);
  std::array<int64_t, 4> strips{};  // The greatest count in the strip along each side.
  for (int distance = rule.reach; distance > 0; --distance) {
    for (int i = -rule.reach; i <= rule.reach; ++i) {
      const std::array weights = {rule.WeightAt(i, distance), rule.WeightAt(i, -distance),
                                  rule.WeightAt(distance, i), rule.WeightAt(-distance, i)};
      for (size_t side = 0; side < 4; ++side) strips[side] += std::max(weights[side], 0) * heaviest;
    }
    if (std::ranges::max(strips) >= rule.births[0].least) return distance;
  }
  return 0;
}

// The same rule, in which the centre counts if the cell beside it does. A hole in the middle of a
// neighbourhood would cost as many taps as its whole outline.
RangeRule WithEvenCentre(RangeRule rule) {
  if (rule.state_weights[0] != 0 || rule.WeightAt(1, 0) != 1) return rule;
  const int added = 1 - rule.WeightAt(0, 0);
  rule.weights[rule.weights.size() / 2] = 1;
  for (CountRange& range : rule.survivals) {
    range.least += int64_t{added} * rule.state_weights[1];
    range.greatest += int64_t{added} * rule.state_weights[1];
  }
  return rule;
}

RangeLogic::Condition ClampedTo(const CountRange& possible, const RangeRule::Condition& condition) {
  RangeLogic::Condition clamped{.inverted = condition.inverted};
  for (const CountRange& range : condition.ranges) {
    const int64_t least = std::max(range.least, possible.least);
    const int64_t span = std::min(range.greatest, possible.greatest) - least;
    if (span >= 0) {
      clamped.spans.push_back({static_cast<uint32_t>(least), static_cast<uint32_t>(span)});
    }
  }
  return clamped;
}

}  // namespace

RangeLogic::RangeLogic(const RuleDefinition& definition)
    : reach(definition.range_rule->reach),
      spread(SpreadOf(*definition.range_rule)),
      states(definition.states) {
  const RangeRule rule = WithEvenCentre(*definition.range_rule);
  for (const int weight : rule.state_weights) values.push_back(weight - rule.state_weights[0]);
  const auto [least_value, greatest_value] = std::ranges::minmax(values);
  if (values[1] == 1 && std::ranges::count(values, 0) == states - 1) values.clear();

  CountRange possible{0, 0};
  for (const int64_t weight : rule.weights) {
    possible.least += std::min(weight * least_value, weight * greatest_value);
    possible.greatest += std::max(weight * least_value, weight * greatest_value);
  }
  wide = possible.greatest - possible.least > UINT16_MAX;
  for (const int odd : {0, 1}) {
    const RangeRule::Stepping stepping = rule.SteppingFrom(odd == 1);
    birth[odd] = ClampedTo(possible, stepping.birth);
    survival[odd] = ClampedTo(possible, stepping.survival);
  }

  size_t least_cost = 100'000;  // Far above what any rule needs with its best directions.
  for (const Directions& tried : DirectionsToTry()) {
    if (CostOf(tried) >= least_cost) continue;
    std::vector<Tap> tried_taps = TapsFor(rule, tried, false, least_cost);
    if (CostOf(tried) + tried_taps.size() >= least_cost) continue;
    least_cost = CostOf(tried) + tried_taps.size();
    directions = tried;
    taps = std::move(tried_taps);
  }
  if (rule.flips_at_odd_cells) odd_taps = TapsFor(rule, directions, true, SIZE_MAX);
}

ptrdiff_t RangeLogic::SumStride(int width) const {
  // Whole runs of cells and of padding, and one more for the last run's taps to reach into.
  return ptrdiff_t{(width + 2 * (reach + kPadding)) / kByteRun + 2} * kByteRun;
}

size_t RangeLogic::SumBytes(int width, int height) const {
  const int rows = height + 2 * reach;
  return RowSlots(rows) * sizeof(uint32_t) + SumStride(width) * (rows + kPadding) * (wide ? 4 : 2);
}

bool RangeLogic::IsPlain() const {
  const auto one_span = [](const Condition& condition) {
    return condition.spans.size() == 1 && !condition.inverted;
  };
  return std::ranges::equal(taps, std::array{1, -1, -1, 1}, {}, &Tap::weight) && odd_taps.empty() &&
         std::ranges::all_of(birth, one_span) && std::ranges::all_of(survival, one_span);
}

}  // namespace lifescope
