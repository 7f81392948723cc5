#pragma once

// The work that an Effort limits. It is reckoned from a pattern's tree, and never measured.

#include "engine/operations.h"
#include "lifescope/analysis.h"

namespace lifescope {

inline constexpr int64_t kUsualGenerations = 200'000;

// Of one pass of Hashlife over a pattern.
double WorkOfPass(const Snapshot& pattern);
// Of one generation, by whichever stepper is faster.
double WorkOfGeneration(const Snapshot& pattern);

// Operations whose jumps give up after about that much.
inline Operations WithJumpsOf(const Operations& ops, Effort effort) {
  return ops.WithJumpsOf(effort.work / 8);
}

// Too much work or memory fails one way of looking, and a search goes on. Being stopped ends it.
inline absl::Status IfStopped(const absl::Status& status) {
  return absl::IsCancelled(status) || absl::IsDeadlineExceeded(status) ? status : absl::OkStatus();
}

}  // namespace lifescope
