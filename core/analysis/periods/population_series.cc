#include "analysis/periods/population_series.h"

#include <utility>

#include "base/status.h"

namespace lifescope {
namespace {

constexpr size_t kSeriesBytes = size_t{4} << 20;

// Finds it as the Knuth-Morris-Pratt search finds repeats. Read backward, the tails are prefixes. A
// prefix that ends with its own first `border` values has period length - border.
absl::StatusOr<RepeatingTail> LongestRepeatingTail(const Operations& ops,
                                                   SpillingArray<double>& values) {
  const auto count = static_cast<int64_t>(values.size());
  const auto from_end = [&](int64_t i) { return values.Get(count - 1 - i); };
  SpillingArray<int64_t> borders(ops.engine().store().get(), kSeriesBytes);
  RepeatingTail tail;
  int64_t border = 0;
  for (int64_t i = 1; i < count; ++i) {
    if (i % 65536 == 0) RETURN_IF_ERROR(ops.interrupt().Check());
    const double value = from_end(i);
    while (border > 0 && value != from_end(border)) border = borders.Get(border - 1);
    border += int64_t{value == from_end(border)};
    borders.Set(i, border);
    RETURN_IF_ERROR(borders.status());
    if (const int64_t period = i + 1 - border; 2 * period <= i + 1) tail = {i + 1, period};
  }
  for (int64_t i = 0; i < tail.period; ++i) tail.gain += from_end(i);
  RETURN_IF_ERROR(values.status());
  return tail;
}

}  // namespace

PopulationSeries::PopulationSeries(const Operations& ops)
    : ops_(ops), changes_(ops.engine().store().get(), kSeriesBytes) {}

absl::Status PopulationSeries::Append(const BigInt& change) {
  changes_.Append(change.ToDouble());
  return changes_.status();
}

absl::StatusOr<RepeatingTail> PopulationSeries::FindRepeatingTail(int64_t stride) {
  if (stride == 1) return LongestRepeatingTail(ops_, changes_);
  SpillingArray<double> sums(ops_.engine().store().get(), kSeriesBytes);
  double sum = 0;
  for (size_t i = 0; i < changes_.size(); ++i) {
    sum += changes_.Get(i);
    if ((i + 1) % stride == 0) sums.Append(std::exchange(sum, 0));
  }
  RETURN_IF_ERROR(changes_.status());
  ASSIGN_OR_RETURN(const RepeatingTail tail, LongestRepeatingTail(ops_, sums));
  return RepeatingTail{tail.length * stride, tail.period * stride, tail.gain};
}

}  // namespace lifescope
