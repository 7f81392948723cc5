#pragma once

// Analysis tries these first. Each gives nothing if the pattern is not small, or if a Board cannot
// tell within the limits. The main engine then starts from the beginning.

#include "analysis/fate.h"

namespace lifescope {

absl::StatusOr<std::optional<Fate>> FindFateOnBoard(const Operations& ops, const Subject& subject,
                                                    const AnalysisOptions& options,
                                                    const FateGoal& goal);
// It keeps one object of each kind.
absl::StatusOr<std::optional<Census>> CountObjectsOnBoard(const Operations& ops,
                                                          const Subject& subject,
                                                          const AnalysisOptions& options);

}  // namespace lifescope
