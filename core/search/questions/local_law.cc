#include "search/questions/local_law.h"

#include <algorithm>

#include "analysis/subject.h"
#include "base/geometry.h"
#include "base/status.h"
#include "base/text.h"

namespace lifescope {
namespace {

absl::Status CannotServe(const Rule& rule, const std::string& cause) {
  return absl::InvalidArgumentError("this search cannot serve the rule " + Quoted(rule.ToString()) +
                                    ", which " + cause);
}

// Runs every neighbourhood for a generation, in a row.
absl::StatusOr<LocalLaw::Table> TableByTrial(const Operations& ops, const Rule& rule, int phase,
                                             int parity) {
  const auto centre_of = [&](int cells) { return Point{4 * cells + parity % 2, parity / 2}; };
  std::vector<Point> live;
  for (int cells = 0; cells < 512; ++cells) {
    for (int bit = 0; bit < 9; ++bit) {
      if ((cells >> bit & 1) != 0)
        live.push_back(centre_of(cells) + Point{bit % 3 - 1, bit / 3 - 1});
    }
  }
  ASSIGN_OR_RETURN(const Snapshot row,
                   ops.Paint(Snapshot().WithRule(rule).WithGeneration(phase), live, 1));
  ASSIGN_OR_RETURN(const Snapshot next, ops.Advance(row, 1));
  LocalLaw::Table table;
  for (int cells = 0; cells < 512; ++cells) table[cells] = next.IsAlive(centre_of(cells));
  return table;
}

bool IsInvariant(const LocalLaw::Table& table, Symmetry turn) {
  for (unsigned cells = 0; cells < table.size(); ++cells) {
    if (table[cells] != table[TurnedNeighbourhood(cells, turn)]) return false;
  }
  return true;
}

}  // namespace

unsigned TurnedNeighbourhood(unsigned cells, Symmetry turn) {
  unsigned turned = 0;
  for (int bit = 0; bit < 9; ++bit) {
    const auto [x, y] = Apply(turn, Lattice::Step{bit % 3 - 1, bit / 3 - 1});
    turned |= (cells >> bit & 1) << ((y + 1) * 3 + x + 1);
  }
  return turned;
}

absl::StatusOr<LocalLaw> LocalLaw::Of(const Operations& ops, const Rule& rule) {
  if (rule.states() > 2) return CannotServe(rule, "has more than two states");
  if (rule.range() > 1) return CannotServe(rule, "has a range of more than 1");
  if (FillsEmptySpace(rule)) return CannotServe(rule, "brings empty space to life");
  ASSIGN_OR_RETURN(const Rule open, rule.WithGrid({}));
  LocalLaw law;
  for (int phase = 0; phase < rule.phases(); ++phase) {
    law.tables_.emplace_back();
    for (int parity = 0; parity < rule.lattice().parities(); ++parity) {
      ASSIGN_OR_RETURN(const Table table, TableByTrial(ops, open, phase, parity));
      law.tables_.back().push_back(table);
    }
  }
  return law;
}

absl::StatusOr<LocalLaw> LocalLaw::OfUniform(const Operations& ops, const Rule& rule) {
  ASSIGN_OR_RETURN(LocalLaw law, Of(ops, rule));
  if (rule.lattice().parities() > 1) return CannotServe(rule, "has triangles or blocks");
  if (rule.phases() > 1) return CannotServe(rule, "differs in odd and even generations");
  if (rule.grid().IsBounded()) return CannotServe(rule, "has a bounded grid");
  return law;
}

std::vector<Symmetry> LocalLaw::Turns() const {
  std::vector<Symmetry> turns = {Symmetry::kIdentity};
  if (tables_.front().size() > 1) return turns;
  for (const Symmetry turn : std::span(kSquareSymmetries).subspan(1)) {
    if (std::ranges::all_of(tables_, [&](const auto& of) { return IsInvariant(of.front(), turn); }))
      turns.push_back(turn);
  }
  return turns;
}

absl::StatusOr<Snapshot> PlainCellsOf(const Operations& ops, const Snapshot& pattern) {
  ASSIGN_OR_RETURN(const Subject subject, Subject::Of(ops, pattern));
  if (subject.has_walls())
    return absl::InvalidArgumentError("this search cannot serve a pattern with boundary cells");
  return subject.cells();
}

}  // namespace lifescope
