#pragma once

#include <cstdint>
#include <optional>
#include <variant>

#include "analysis/growth/growth.h"
#include "analysis/periods/cycle.h"
#include "analysis/settling.h"
#include "analysis/subject.h"
#include "analysis/work.h"

namespace lifescope {

// What is proved to become of a pattern; std::monostate if the search ended with no answer.
struct Fate {
  // A cycle counts as having settled from the start.
  std::optional<Settlement> AsSettlement() const;

  // Gunfire comes only if the goal is not thorough.
  std::variant<std::monostate, Cycle, Settlement, Growth, Gunfire, QuadraticGrowth> outcome;
  // How far it was watched one generation at a time, or else its period.
  int64_t generations_searched = 0;
  // It has no period this short. Leaps can take this much further.
  int64_t periods_searched = 0;
  SearchLimit limit_met = SearchLimit::kNone;
  std::optional<Sighting> seen = {};  // Only if there is no answer.
};

struct FateGoal {
  // Also leaps in search of a long period, and of quadratic growth. That is wasted on the small
  // reactions that are run by the thousand.
  bool thorough = false;
  // For the watch on each generation, and as much again for the leaps.
  Effort effort;
  // It gives up on a pattern that grows past this.
  std::optional<BigInt> most_cells = {};
  // Without this, a pattern that seems to grow for ever gets no answer.
  bool proves_growth = true;
  // False if a Board has failed already.
  bool tries_board = true;
};

absl::StatusOr<Fate> FindFate(const Operations& ops, const Subject& subject,
                              const AnalysisOptions& options, const FateGoal& goal = {});

}  // namespace lifescope
