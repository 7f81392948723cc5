#pragma once

#include "absl/status/statusor.h"
#include "base/interrupt.h"
#include "rules/table_rule.h"

namespace lifescope {

// The fastest form of the rule that is within the limits on size, and quick enough to make.
absl::StatusOr<TableRule> CompileTable(const Transitions& transitions,
                                       const Interrupt& interrupt = {});

}  // namespace lifescope
