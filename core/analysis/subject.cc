#include "analysis/subject.h"

#include <array>

#include "base/status.h"
#include "rules/notation/rule_notation.h"
#include "rules/rule_definition.h"

namespace lifescope {
namespace {

constexpr int kBoundaryMark = 6;

// The states of the rule that has walls. Some marks of Super cannot be born beside a wall. They are
// gone a generation later, and no more can come there, so each is just a cell that is blocked once.
enum WalledState : uint32_t { kVacant, kLiving, kWall, kBlocked, kWalledStates };

// The node that asks about the neighbours from the `asked`th on, given the answers so far.
RuleTreeBuilder::Node WalledNode(RuleTreeBuilder& builder, const Rule::Table& table,
                                 unsigned neighbours, int asked, unsigned live, bool beside_wall) {
  using namespace neighbour;  // NOLINT(google-build-using-namespace): all eight are needed.
  if (asked == 8) {
    const bool survives = table[live | kCentre] && !beside_wall;
    return builder.Add(1,
                       std::array<uint32_t, kWalledStates>{table[live], survives, kWall, kVacant});
  }
  const unsigned bit = std::array{kNW, kNE, kSW, kSE, kN, kW, kE, kS}[asked] & neighbours;
  const auto next = [&](unsigned now_live, bool now_beside_wall) {
    return WalledNode(builder, table, neighbours, asked + 1, now_live, now_beside_wall);
  };
  const RuleTreeBuilder::Node dead = next(live, beside_wall);
  return builder.Add(9 - asked, std::array{dead, next(live | bit, beside_wall),
                                           next(live, beside_wall || bit != 0), dead});
}

absl::StatusOr<Rule> RuleWithWalls(const Rule& marked) {
  const RuleDefinition& own = RuleAccess::DefinitionOf(marked);
  RuleTreeBuilder builder(kWalledStates);
  const RuleTreeBuilder::Node root =
      WalledNode(builder, own.SteppingTable(false), own.neighbours, 0, 0, false);
  ASSIGN_OR_RETURN(RuleTree tree, builder.Finish(root));
  RuleDefinition walled;
  walled.family = Rule::Family::kTable;
  walled.states = kWalledStates;
  walled.name = own.name;
  walled.grid = own.grid;
  walled.lattice = own.lattice;
  walled.table_rule = std::make_shared<TableRule>(TableRule{std::move(tree)});
  return RuleAccess::Make(std::move(walled));
}

// `pattern` with the cells of `where` put in `state`.
absl::StatusOr<Snapshot> Overlaid(const Operations& ops, const Snapshot& pattern,
                                  const Snapshot& where, int state) {
  ASSIGN_OR_RETURN(Snapshot paint, ops.Paint({}, where.Bounds().value_or(Rect()), state));
  ASSIGN_OR_RETURN(paint, ops.Intersection(paint, where));
  return ops.Union(pattern, paint);
}

absl::StatusOr<Snapshot> AmongWalls(const Operations& ops, const Snapshot& marked,
                                    const Snapshot& live, const Snapshot& walls) {
  ASSIGN_OR_RETURN(const Rule rule, RuleWithWalls(marked.rule()));
  ASSIGN_OR_RETURN(const Snapshot walled, Overlaid(ops, live.WithRule(rule), walls, kWall));
  if (marked.rule().family() != Rule::Family::kSuper) return walled;
  ASSIGN_OR_RETURN(Snapshot truly_next, ops.Advance(marked, 1));
  ASSIGN_OR_RETURN(truly_next, ops.ChangeRule(truly_next, live.rule()));
  ASSIGN_OR_RETURN(Snapshot blocked, ops.Advance(walled, 1));
  ASSIGN_OR_RETURN(blocked, ops.CellsInState(blocked, kLiving));
  ASSIGN_OR_RETURN(blocked, ops.Difference(blocked, truly_next));
  return Overlaid(ops, walled, blocked, kBlocked);
}

}  // namespace

bool IsClassic(const Rule& rule) {
  return rule.family() == Rule::Family::kTwoState && !rule.grid().IsBounded();
}

bool FillsEmptySpace(const Rule& rule) { return RuleAccess::DefinitionOf(rule).FillsEmptySpace(); }

bool PhasesDifferOnlyInPlace(const Rule& rule) {
  const RuleDefinition& definition = RuleAccess::DefinitionOf(rule);
  return definition.blocks && !rule.grid().IsBounded() &&
         definition.SteppingBlocks(false) == definition.SteppingBlocks(true);
}

absl::StatusOr<Snapshot> WithoutGrid(const Operations& ops, const Snapshot& cells) {
  ASSIGN_OR_RETURN(const Rule open, cells.rule().WithGrid({}));
  return ops.Shift(cells.WithRule(open), cells.rule().lattice().origin());
}

absl::StatusOr<Subject> Subject::Of(const Operations& ops, const Snapshot& pattern) {
  const Rule& rule = pattern.rule();
  // Coming from a rule without marks, the cells are fitted just as a run would fit them.
  ASSIGN_OR_RETURN(const Snapshot fitted, ops.ChangeRule(pattern.WithRule({}), rule));
  Subject subject;
  subject.own_rule_ = rule;
  subject.cells_ = fitted;
  Snapshot walls;
  if (rule.HasMarks()) {
    ASSIGN_OR_RETURN(subject.cells_, ops.ChangeRule(fitted, rule.WithoutMarks()));
    ASSIGN_OR_RETURN(walls, ops.CellsInState(fitted, kBoundaryMark));
  }
  subject.empty_ = subject.cells_.IsEmpty() && !FillsEmptySpace(rule);
  subject.has_walls_ = !walls.IsEmpty();
  if (subject.has_walls_) {
    ASSIGN_OR_RETURN(subject.cells_, AmongWalls(ops, fitted, subject.cells_, walls));
  }
  return subject;
}

Subject Subject::WithNoWalls() const {
  Subject open;
  open.own_rule_ = own_rule_;
  return open;
}

absl::StatusOr<Snapshot> Subject::WithoutWalls(const Operations& ops, const Snapshot& part) const {
  return has_walls_ ? ops.CellsInState(part, kLiving) : part;
}

absl::StatusOr<Snapshot> Subject::InTheOpen(const Operations& ops, const Snapshot& part) const {
  if (IsInTheOpen()) return part;
  ASSIGN_OR_RETURN(const Rule open, own_rule_.WithoutMarks().WithGrid({}));
  ASSIGN_OR_RETURN(const Snapshot live, WithoutWalls(ops, part));
  return live.WithRule(open);
}

absl::StatusOr<Snapshot> Subject::InOwnRule(const Operations& ops, const Snapshot& part) const {
  if (!has_walls_) return part.WithRule(own_rule_);
  ASSIGN_OR_RETURN(const Snapshot walls, ops.CellsInState(part, kWall));
  return Overlaid(ops, part.WithRule(own_rule_), walls, kBoundaryMark);
}

}  // namespace lifescope
