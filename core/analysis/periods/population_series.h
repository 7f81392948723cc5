#pragma once

#include <cstdint>

#include "engine/operations.h"
#include "store/spilling_array.h"

namespace lifescope {

// The end of a series that repeats at least twice. Its length and period are in generations.
struct RepeatingTail {
  int64_t length = 0;
  int64_t period = 0;
  double gain = 0;  // In each period.
};

// The change in a pattern's population at each generation.
class PopulationSeries {
 public:
  explicit PopulationSeries(const Operations& ops);

  absl::Status Append(const BigInt& change);
  // The longest tail of the changes between every `stride`th generation, counted from the first.
  absl::StatusOr<RepeatingTail> FindRepeatingTail(int64_t stride);

 private:
  const Operations ops_;
  SpillingArray<double> changes_;
};

}  // namespace lifescope
