#pragma once

#include <optional>

#include "absl/status/statusor.h"
#include "base/interrupt.h"
#include "lifescope/snapshot.h"

namespace lifescope {

// One way of advancing a pattern. A stepper starts from a Snapshot, which it turns into whatever
// form suits its method, and it gives a Snapshot back only when it is asked for one.
//
// After a failed call it is whole, at the last generation that it completed. After Step has thrown
// std::bad_alloc, it can only be destroyed.
class Stepper {
 public:
  virtual ~Stepper() = default;

  // Advances by at least 1 and at most `most` generations, aiming to return within `pace`.
  virtual absl::Status Step(const BigInt& most, Seconds pace, const Interrupt& interrupt) = 0;

  virtual const BigInt& generation() const = 0;
  virtual BigInt Population() = 0;
  virtual std::optional<Rect> Bounds() = 0;
  virtual absl::StatusOr<Snapshot> Capture(const Interrupt& interrupt) = 0;
};

}  // namespace lifescope
