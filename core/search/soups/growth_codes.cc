#include "search/soups/growth_codes.h"

#include <bit>
#include <cmath>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "analysis/work.h"
#include "base/digests.h"
#include "base/status.h"
#include "engine/choice/adaptive_stepper.h"

namespace lifescope {
namespace {

// Catagolue takes the population so many times, and so far apart, and takes the first to be at that
// age.
constexpr int64_t kFirstSample = 4800;
constexpr int64_t kSamples = 8000;
constexpr int64_t kBetweenSamples = 128;
// The slope from which it calls growth quadratic.
constexpr double kQuadraticSlope = 2.9;
// A replicator's is 0.58.
constexpr double kLeastPowerOfGrowth = 0.25;

// Of the logarithms of the running totals against those of the ages, by least squares.
double SlopeOfTotals(std::span<const double> populations) {
  double total = 1;
  double x_sum = 0;
  double y_sum = 0;
  double xx_sum = 0;
  double xy_sum = 0;
  double count = 0;
  for (const double population : populations) {
    total += population;
    const double x = std::log(count++ * kBetweenSamples + kFirstSample);
    const double y = std::log(total);
    x_sum += x;
    y_sum += y;
    xx_sum += x * x;
    xy_sum += x * y;
  }
  return (count * xy_sum - x_sum * y_sum) / (count * xx_sum - x_sum * x_sum);
}

// Of the later half of the populations before `end`.
template <typename Number>
double MeanUpTo(std::span<const Number> populations, size_t end) {
  const std::span<const Number> half = populations.first(end).subspan(end / 2);
  return std::accumulate(half.begin(), half.end(), 0.0) / static_cast<double>(half.size());
}

// The power of the age with which they have lately risen.
template <typename Number>
double PowerOfGrowth(std::span<const Number> populations) {
  return std::log2(MeanUpTo(populations, populations.size()) /
                   MeanUpTo(populations, populations.size() / 2));
}

}  // namespace

std::optional<LinearGrowth> LinearGrowthOf(std::span<const int64_t> populations) {
  const auto count = std::ssize(populations);
  const auto gain = [&](int64_t from, int64_t generations) {
    return populations[from + generations] - populations[from];
  };
  const auto gains_repeat = [&](int64_t span, int64_t lag) {
    int64_t from = 0;
    while (from + span + lag < count && gain(from, span) == gain(from + lag, span)) ++from;
    return from + span + lag >= count;
  };
  for (int64_t period = 1; period <= std::min(count / 3, kLongestPeriodOfGrowth); ++period) {
    if (!gains_repeat(period, period)) continue;
    int64_t stride = 1;
    while (!gains_repeat(period, stride)) ++stride;
    // Catagolue's sums have 32 bits.
    std::array<uint32_t, 3> moments{};
    for (int64_t from = 0; from < period; ++from) {
      uint32_t power = 1;
      for (uint32_t& moment : moments) moment += power *= static_cast<uint32_t>(gain(from, stride));
    }
    const auto [first, second, third] = std::bit_cast<std::array<int32_t, 3>>(moments);
    if (first < 0) break;
    return LinearGrowth{first == 0 ? ""
                                   : absl::StrCat("yl", period, "_", stride, "_", first, "_",
                                                  Md5Of(absl::StrCat(second, "#", third))),
                        period};
  }
  return std::nullopt;
}

std::string_view NameOfGrowthInLife(std::string_view code) {
  if (code == "yl144_1_16_afb5f3db909e60548f086e22ee3353ac") return "Block-laying switch engine";
  return code == "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326" ? "Glider-producing switch engine"
                                                               : "";
}

std::string ExplosionCode(std::span<const int64_t> populations) {
  const double ratio = static_cast<double>(populations.back()) /
                       static_cast<double>(populations[populations.size() / 2]);
  // The second test is for a replicator, which may just then be at a peak.
  return 1 + std::log2(ratio) >= kQuadraticSlope && PowerOfGrowth(populations) > 1.5
             ? "zz_QUADRATIC"
             : "";
}

absl::StatusOr<std::string> IrregularGrowthCode(const Operations& ops, const Snapshot& pattern) {
  // A replicator's population leaps about, so it needs every sample, and its tree is small. The
  // samples of a larger tree thin out with age, each standing for those that are skipped.
  constexpr size_t kLeastSamplesInDoubling = 16;
  constexpr double kWorkOfSample = 500;
  constexpr double kWorkOfLargeTree = 10'000;
  constexpr size_t kLeastSamples = 64;
  AdaptiveStepper stepper(ops.engine(), pattern);
  std::vector<double> populations;
  double reckoned_population = 0;
  for (size_t stride = 1, next_reckoning = 0; populations.size() < kSamples;) {
    const size_t taken = populations.size();
    if (taken >= next_reckoning || populations.back() > 2 * reckoned_population) {
      ASSIGN_OR_RETURN(const Snapshot present, stepper.Capture(ops.interrupt()));
      const double work = WorkOfPass(present);
      if (work > kWorkOfLargeTree * (taken < kLeastSamples ? 4 : 1)) break;
      stride = std::bit_floor(std::max<size_t>(
          std::min(static_cast<size_t>(work / kWorkOfSample), taken / kLeastSamplesInDoubling), 1));
      next_reckoning = taken + taken / 8;
      reckoned_population = present.Population().ToDouble();
    }
    RETURN_IF_ERROR(
        stepper.RunTo(stepper.generation() + stride * kBetweenSamples, ops.interrupt()));
    populations.resize(std::min<size_t>(taken + stride, kSamples), stepper.Population().ToDouble());
    if (populations.back() == 0) return "";
  }
  if (populations.size() < kLeastSamples) return "";
  const double power = PowerOfGrowth<double>(populations);
  if (power < kLeastPowerOfGrowth) return "";
  const double latest = MeanUpTo<double>(populations, populations.size());
  // Until it has outgrown what it started with, its power reads low.
  if (populations.size() < kSamples && latest < 8 * pattern.Population().ToDouble()) return "";
  const double age_of_latest = 0.75 * static_cast<double>(populations.size());
  while (populations.size() < kSamples)
    populations.push_back(latest *
                          std::pow(static_cast<double>(populations.size()) / age_of_latest, power));
  const double slope = SlopeOfTotals(populations);
  if (slope < 1.65) return "zz_REPLICATOR";
  if (slope < 2.1) return "zz_LINEAR";
  return slope < kQuadraticSlope ? "zz_EXPLOSIVE" : "zz_QUADRATIC";
}

}  // namespace lifescope
