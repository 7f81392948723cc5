#pragma once

// What Identify and a census have in common.

#include "analysis/fate.h"
#include "analysis/growth/machines.h"
#include "base/status.h"

namespace lifescope {

struct Examination {
  Verdict verdict;  // A cycle counts as having settled.
  Fate fate;
  std::vector<Machine> machines = {};
};

// A given limit of generations lifts that of work.
absl::StatusOr<Examination> Examine(const Operations& ops, const Subject& subject,
                                    const AnalysisOptions& options, bool tries_board = true);

Verdict SettledVerdict(const Subject& subject, const BigInt& generation);

// Calls `analyse(ops, subject)` under the options' limits. `Result` is a Verdict.
template <typename Result, typename Analyse>
absl::StatusOr<Result> Analysed(Universe& universe, const Snapshot& pattern,
                                const AnalysisOptions& options, Analyse analyse) {
  absl::StatusOr<Result> result = CatchingBadAlloc([&]() -> absl::StatusOr<Result> {
    // A jump into an explosion would never end, so its limit can be raised but not lifted.
    const auto generations =
        static_cast<double>(std::max(options.max_generations.value_or(0), kUsualGenerations));
    const Operations ops =
        WithJumpsOf(Operations(universe, options.stop).Within(options.time_limit),
                    {options.effort.work * generations / kUsualGenerations});
    ASSIGN_OR_RETURN(const Snapshot on_grid, ops.MoveOntoGrid(pattern, pattern.rule()));
    ASSIGN_OR_RETURN(const Subject subject, Subject::Of(ops, on_grid));
    return analyse(ops, subject);
  });
  return absl::IsDeadlineExceeded(result.status()) ? Result{{.limit_met = SearchLimit::kTime}}
                                                   : std::move(result);
}

}  // namespace lifescope
