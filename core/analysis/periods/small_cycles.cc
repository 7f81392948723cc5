#include "analysis/periods/small_cycles.h"

#include <algorithm>
#include <bit>
#include <vector>

namespace lifescope {
namespace {

constexpr int kLongestSmallPeriod = 64;

// The rows must not be empty.
NearBounds BoundsOfRows(const SquareRows& rows) {
  uint64_t columns = 0;
  for (const uint64_t row : rows) columns |= row;
  const auto has_cells = [](uint64_t row) { return row != 0; };
  return {.left = std::countr_zero(columns),
          .top = std::ranges::find_if(rows, has_cells) - rows.begin(),
          .right = kSquareSide - 1 - std::countl_zero(columns),
          .bottom = rows.rend() - std::find_if(rows.rbegin(), rows.rend(), has_cells) - 1};
}

bool HaveSameShape(const SquareRows& a, const NearBounds& in_a, const SquareRows& b,
                   const NearBounds& in_b) {
  if (in_a.width() != in_b.width() || in_a.height() != in_b.height()) return false;
  for (int64_t y = 0; y < in_a.height(); ++y) {
    if (a[in_a.top + y] >> in_a.left != b[in_b.top + y] >> in_b.left) return false;
  }
  return true;
}

// `phases` ends with the first one again.
SmallCycle::Span SpanOf(const std::vector<NearBounds>& phases, int64_t NearBounds::*low,
                        int64_t NearBounds::*high) {
  const int64_t origin = phases.front().*low;
  SmallCycle::Span span{
      0, 0,
      static_cast<double>(phases.back().*low - origin) / static_cast<double>(phases.size() - 1)};
  for (size_t time = 0; time < phases.size(); ++time) {
    const double moved = span.speed * static_cast<double>(time);
    span.least = std::min(span.least, static_cast<double>(phases[time].*low - origin) - moved);
    span.most = std::max(span.most, static_cast<double>(phases[time].*high - origin) - moved);
  }
  return span;
}

}  // namespace

std::optional<SmallCycle> FindSmallCycle(const Kernel& kernel, const CircuitPair& circuits,
                                         bool strobes, std::span<const NearCell> cells) {
  const NearBounds size = NearBoundsOf(cells);
  if (std::max(size.width(), size.height()) > kSquareSide - 4) return std::nullopt;
  SquareRows first{};
  for (const auto& [x, y] : cells) {
    first[y + (kSquareSide - size.height()) / 2] |= uint64_t{1}
                                                    << (x + (kSquareSide - size.width()) / 2);
  }
  std::vector<NearBounds> phases = {BoundsOfRows(first)};
  SquareRows rows = first;
  for (int period = 1; period <= kLongestSmallPeriod; ++period) {
    const SquareRows before = rows;
    kernel.evolve_square({circuits[(period + 1) % 2], circuits[period % 2]}, rows, 1);
    if (rows == SquareRows{}) break;
    const NearBounds now = phases.emplace_back(BoundsOfRows(rows));
    // A step is exact only while the square's edge is empty.
    if (std::min(now.left, now.top) == 0 || std::max(now.right, now.bottom) == kSquareSide - 1)
      break;
    if ((!strobes || period % 2 == 0) && HaveSameShape(first, phases.front(), rows, now)) {
      return SmallCycle{period,
                        {now.left - phases.front().left, now.top - phases.front().top},
                        SpanOf(phases, &NearBounds::left, &NearBounds::right),
                        SpanOf(phases, &NearBounds::top, &NearBounds::bottom)};
    }
    if (!strobes && rows == before) break;
  }
  return std::nullopt;
}

}  // namespace lifescope
