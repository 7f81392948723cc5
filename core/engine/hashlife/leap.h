#pragma once

#include "absl/status/statusor.h"
#include "base/interrupt.h"
#include "engine/engine.h"
#include "engine/hashlife/base_case.h"
#include "lifescope/snapshot.h"

namespace lifescope {

// `from` after `generations`, in one pass of the Hashlife recursion. It must be pinned in the
// engine's store, and the result is trimmed. StepPlan says which counts are allowed.
absl::StatusOr<PinnedTree> LeapTree(Engine& engine, const BaseCase& base, Tree from,
                                    const BigInt& generations, const Interrupt& interrupt);
// The same for a pattern of two states, and a base case whose leaves are those of a Snapshot.
absl::StatusOr<Snapshot> Leap(Engine& engine, const BaseCase& base, const Snapshot& from,
                              const BigInt& generations, const Interrupt& interrupt);
// The same, for a rule of the family kTwoState, on the unbounded plane.
absl::StatusOr<Snapshot> Leap(Engine& engine, const Snapshot& from, const BigInt& generations,
                              const Interrupt& interrupt);

}  // namespace lifescope
