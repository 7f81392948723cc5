#include "analysis/verdict.h"

#include <cmath>

namespace lifescope {

absl::StatusOr<Examination> Examine(const Operations& ops, const Subject& subject,
                                    const AnalysisOptions& options) {
  const Effort effort = options.max_generations ? Effort{INFINITY} : options.effort;
  ASSIGN_OR_RETURN(const Fate fate,
                   FindFate(ops, subject, options, {.thorough = true, .effort = effort}));
  Examination found{{.generations_searched = fate.generations_searched,
                     .limit_met = fate.limit_met,
                     .seen = fate.seen},
                    fate};
  Verdict& verdict = found.verdict;
  if (const std::optional<Settlement> settlement = fate.AsSettlement()) {
    verdict.kind = Verdict::Kind::kSettles;
    verdict.settles_at = settlement->generation;
    verdict.already_settled =
        settlement->generation == subject.cells().generation() && settlement->generation != 0;
  } else if (const auto* growth = std::get_if<Growth>(&fate.outcome)) {
    verdict.kind = Verdict::Kind::kGrowing;
    ASSIGN_OR_RETURN(found.machines, FindMachines(ops, subject, growth->skeleton));
    for (const Machine& machine : found.machines) verdict.sources.push_back(machine.source);
  } else if (std::holds_alternative<QuadraticGrowth>(fate.outcome)) {
    verdict.kind = Verdict::Kind::kQuadratic;
  }
  return found;
}

}  // namespace lifescope
