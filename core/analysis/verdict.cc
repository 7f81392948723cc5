#include "analysis/verdict.h"

#include <cmath>

namespace lifescope {

Verdict SettledVerdict(const Subject& subject, const BigInt& generation) {
  return {.kind = Verdict::Kind::kSettles,
          .settles_at = generation,
          .already_settled = generation == subject.cells().generation() && generation != 0};
}

absl::StatusOr<Examination> Examine(const Operations& ops, const Subject& subject,
                                    const AnalysisOptions& options, bool tries_board) {
  const Effort effort = options.max_generations ? Effort{INFINITY} : options.effort;
  ASSIGN_OR_RETURN(const Fate fate,
                   FindFate(ops, subject, options,
                            {.thorough = true, .effort = effort, .tries_board = tries_board}));
  Examination found{{}, fate};
  Verdict& verdict = found.verdict;
  if (const std::optional<Settlement> settlement = fate.AsSettlement()) {
    verdict = SettledVerdict(subject, settlement->generation);
  } else if (const auto* growth = std::get_if<Growth>(&fate.outcome)) {
    verdict.kind = Verdict::Kind::kGrowing;
    ASSIGN_OR_RETURN(found.machines, FindMachines(ops, subject, growth->skeleton));
    for (const Machine& machine : found.machines) verdict.sources.push_back(machine.source);
  } else if (std::holds_alternative<QuadraticGrowth>(fate.outcome)) {
    verdict.kind = Verdict::Kind::kQuadratic;
  }
  verdict.generations_searched = fate.generations_searched;
  verdict.limit_met = fate.limit_met;
  verdict.seen = fate.seen;
  return found;
}

}  // namespace lifescope
