#include <algorithm>
#include <map>

#include "analysis/periods/find_period.h"
#include "base/numbers.h"
#include "base/status.h"
#include "engine/choice/adaptive_stepper.h"
#include "tree/queries.h"

namespace lifescope {
namespace {

constexpr int kTipDepth = 256;
constexpr int kTipStride = 32;
constexpr int kShortestTipRun = 256;
constexpr int kLongestTipRun = 4096;

// The top or the left of `cells`.
absl::StatusOr<Snapshot> EndOf(const Operations& ops, const Snapshot& cells, BigInt Rect::*length,
                               int64_t depth) {
  Rect end = cells.Bounds().value_or(Rect());
  end.*length = depth;
  return ops.Crop(cells, end);
}

}  // namespace

absl::StatusOr<std::optional<int64_t>> PeriodOfTip(const Operations& ops, const Snapshot& pattern) {
  const Rect bounds = pattern.Bounds().value_or(Rect());
  const auto length = bounds.width > bounds.height ? &Rect::width : &Rect::height;
  const int range = pattern.rule().range();
  // This keeps the part that is run to about a sixteenth of the length.
  const int64_t longest = Narrow(std::min<BigInt>(bounds.*length / (32 * range), kLongestTipRun));
  if (longest < kShortestTipRun) return std::nullopt;

  // The damage from the cut and the tip itself can each move at the speed of light.
  ASSIGN_OR_RETURN(const Snapshot end,
                   EndOf(ops, pattern, length, kTipDepth + 2 * longest * range));
  AdaptiveStepper stepper(ops.engine(), end);
  std::map<uint64_t, int64_t> early;  // As in LeapingSearch.
  for (int64_t age = 0; age <= longest; age += age < kTipStride ? 1 : kTipStride) {
    RETURN_IF_ERROR(stepper.RunTo(end.generation() + age, ops.interrupt()));
    ASSIGN_OR_RETURN(Snapshot tip, stepper.Capture(ops.interrupt()));
    ASSIGN_OR_RETURN(tip, EndOf(ops, tip, length, kTipDepth));
    ASSIGN_OR_RETURN(const uint64_t hash, ShapeHashOf(tip, ops.interrupt()));
    if (const auto seen = early.find(hash); seen != early.end()) return age - seen->second;
    if (age < kTipStride) early.emplace(hash, age);
  }
  return std::nullopt;
}

}  // namespace lifescope
