#include "explorer/rule_change.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_join.h"
#include "base/numbers.h"
#include "base/status.h"

namespace lifescope {
namespace {

std::string CountOfCells(const BigInt& count) {
  return ShortForm(count) + (count == 1 ? " cell" : " cells");
}

std::string Were(const BigInt& count) { return count == 1 ? " was" : " were"; }

absl::StatusOr<Snapshot> CellsOnGrid(Universe& universe, const Snapshot& pattern, const Grid& grid,
                                     const std::stop_token& stop) {
  if (!grid.IsBounded() || pattern.IsEmpty()) return pattern;
  const Rect bounds = *pattern.Bounds();
  const Rect inside = grid.Clip(bounds);
  return inside == bounds ? pattern : universe.Crop(pattern, inside, stop);
}

std::string LossAtEdge(const Snapshot& before, const Snapshot& after) {
  if (before.HasSameCells(after)) return "";
  const BigInt count = before.Population() - after.Population();
  return CountOfCells(count) + " outside the grid" + Were(count) + " dropped";
}

absl::StatusOr<std::string> LossOfStates(Universe& universe, const Snapshot& before,
                                         const Snapshot& after, const std::stop_token& stop) {
  if (before.HasSameCells(after)) return "";
  // A cell that changes goes to state 0 or to state 1.
  ASSIGN_OR_RETURN(const Snapshot plain_before, universe.CellsInState(before, 1, stop));
  ASSIGN_OR_RETURN(const Snapshot plain_after, universe.CellsInState(after, 1, stop));
  const BigInt count = before.Population() - after.Population() + plain_after.Population() -
                       plain_before.Population();
  if (before.rule().HasMarks()) return "marks and trails were dropped from " + CountOfCells(count);
  return CountOfCells(count) + " in states that the rule lacks" + Were(count) + " put in state 1";
}

}  // namespace

absl::StatusOr<Fitted> FitToRule(Universe& universe, const Snapshot& pattern, const Rule& rule,
                                 const std::stop_token& stop) {
  ASSIGN_OR_RETURN(const Snapshot on_grid, CellsOnGrid(universe, pattern, rule.grid(), stop));
  ASSIGN_OR_RETURN(const Snapshot changed, universe.ChangeRule(on_grid, rule, stop));
  ASSIGN_OR_RETURN(const std::string of_states, LossOfStates(universe, on_grid, changed, stop));
  std::vector<std::string> losses = {LossAtEdge(pattern, on_grid), of_states};
  std::erase(losses, "");
  return Fitted{changed, absl::StrJoin(losses, ", and ")};
}

absl::StatusOr<Fitted> FitToGrid(Universe& universe, const Snapshot& pattern,
                                 const std::stop_token& stop) {
  ASSIGN_OR_RETURN(const Snapshot on_grid,
                   CellsOnGrid(universe, pattern, pattern.rule().grid(), stop));
  return Fitted{on_grid, LossAtEdge(pattern, on_grid)};
}

std::string NameWithoutGrid(const Rule& rule) {
  return rule.ToString().substr(0, rule.ToString().size() - rule.grid().Suffix().size());
}

bool HaveSameBase(const Rule& a, const Rule& b) {
  const absl::StatusOr<Rule> moved = a.WithoutMarks().WithGrid(b.grid());
  return moved.ok() && *moved == b.WithoutMarks();
}

RuleOptions OptionsForTypedRule(const Rule& present, const std::filesystem::path& path) {
  RuleOptions options{.pattern_folder = path.parent_path()};
  if (!present.file_text().empty()) {
    std::string name = NameWithoutGrid(present);
    std::ranges::replace(name, '/', '_');
    options.files.push_back({name + ".rule", std::string(present.file_text())});
  }
  return options;
}

}  // namespace lifescope
