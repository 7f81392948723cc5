#include "editing/rule_change.h"

#include <algorithm>
#include <vector>

#include "absl/strings/cord.h"
#include "absl/strings/match.h"
#include "base/numbers.h"
#include "base/status.h"
#include "lifescope/words.h"

namespace lifescope {
namespace {

constexpr const char* kOverhangPayload = "lifescope/overhang";

std::string Were(const BigInt& count) { return count == 1 ? " was" : " were"; }

std::string Both(const std::string& one, const std::string& other) {
  return one.empty() || other.empty() ? one + other : one + ", and " + other;
}

absl::StatusOr<std::string> LossOfStates(Universe& universe, const Snapshot& before,
                                         const Snapshot& after, const std::stop_token& stop) {
  if (before.HasSameCells(after)) return "";
  // A cell that changes goes to state 0 or to state 1.
  ASSIGN_OR_RETURN(const Snapshot plain_before, universe.CellsInState(before, 1, stop));
  ASSIGN_OR_RETURN(const Snapshot plain_after, universe.CellsInState(after, 1, stop));
  const BigInt dropped = before.Population() - after.Population();
  const BigInt plain = plain_after.Population() - plain_before.Population();
  if (before.rule().HasMarks())
    return "marks and trails were dropped from " + Counted(dropped + plain, "cell");
  return Both(dropped == 0 ? ""
                           : Counted(dropped, "cell") + " that" + Were(dropped) + " dying or dead" +
                                 Were(dropped) + " dropped",
              plain == 0 ? ""
                         : Counted(plain, "cell") + " in states that the rule lacks" + Were(plain) +
                               " put in state 1");
}

}  // namespace

bool IsOverhang(const absl::Status& status) {
  return status.GetPayload(kOverhangPayload).has_value();
}

absl::StatusOr<Fitted> FitToRule(Universe& universe, const Snapshot& pattern, const Rule& rule,
                                 Overhang overhang, const std::stop_token& stop) {
  const Point shift = rule.ShiftOntoGrid(pattern.Bounds().value_or(Rect())).value_or(Point());
  if (shift == Point()) return FitInPlace(universe, pattern, rule, overhang, stop);
  ASSIGN_OR_RETURN(const Snapshot moved, universe.Shift(pattern, shift, stop));
  ASSIGN_OR_RETURN(const Fitted fitted, FitInPlace(universe, moved, rule, overhang, stop));
  return Fitted{fitted.pattern,
                Both("the pattern was moved by (" + ShortForm(shift.x) + ", " + ShortForm(shift.y) +
                         ") onto the grid",
                     fitted.loss),
                shift};
}

absl::StatusOr<Fitted> FitInPlace(Universe& universe, const Snapshot& pattern, const Rule& rule,
                                  Overhang overhang, const std::stop_token& stop) {
  ASSIGN_OR_RETURN(const Fitted placed,
                   FitToGrid(universe, pattern.WithRule(rule), overhang, stop));
  const Snapshot before = placed.pattern.WithRule(pattern.rule());
  ASSIGN_OR_RETURN(const Snapshot changed,
                   universe.ChangeRule(before, placed.pattern.rule(), stop));
  ASSIGN_OR_RETURN(const std::string of_states, LossOfStates(universe, before, changed, stop));
  return Fitted{changed, Both(placed.loss, of_states)};
}

absl::StatusOr<Fitted> FitToGrid(Universe& universe, const Snapshot& pattern, Overhang overhang,
                                 const std::stop_token& stop) {
  const Grid& grid = pattern.rule().grid();
  if (!grid.IsBounded() || pattern.IsEmpty()) return Fitted{pattern};
  const Rect inside = grid.Clip(*pattern.Bounds());
  if (inside == *pattern.Bounds()) return Fitted{pattern};
  if (overhang == Overhang::kRemoveGrid) {
    ASSIGN_OR_RETURN(const Rule unbounded, pattern.rule().WithGrid({}));
    return Fitted{pattern.WithRule(unbounded)};
  }
  ASSIGN_OR_RETURN(const Snapshot cropped, universe.Crop(pattern, inside, stop));
  const BigInt count = pattern.Population() - cropped.Population();
  if (overhang == Overhang::kCrop)
    return Fitted{cropped, Counted(count, "cell") + " outside the grid" + Were(count) + " dropped"};
  absl::Status refusal = absl::FailedPreconditionError(
      Counted(count, "cell") + " would be outside the grid " + grid.Suffix().substr(1));
  refusal.SetPayload(kOverhangPayload, {});
  return refusal;
}

absl::StatusOr<LoadedPattern> FitOpened(Universe& universe, LoadedPattern pattern,
                                        Overhang overhang, const std::stop_token& stop) {
  if (!pattern.snapshot.rule().grid().IsBounded()) return pattern;
  const absl::Status misfit =
      pattern.snapshot.rule().ShiftOntoGrid(pattern.snapshot.Bounds().value_or(Rect())).status();
  if (misfit.ok()) return pattern;
  ASSIGN_OR_RETURN(const Fitted fitted, FitToGrid(universe, pattern.snapshot, overhang, stop));
  pattern.snapshot = fitted.pattern;
  pattern.partial |= overhang == Overhang::kCrop;
  // The reader's warning is no longer true.
  std::erase_if(pattern.warnings, [&](const std::string& warning) {
    return absl::StrContains(warning, misfit.message());
  });
  if (!fitted.loss.empty()) pattern.warnings.push_back(fitted.loss);
  return pattern;
}

std::string NameWithoutGrid(const Rule& rule) {
  return rule.ToString().substr(0, rule.ToString().size() - rule.grid().Suffix().size());
}

bool HaveSameBase(const Rule& a, const Rule& b) {
  const absl::StatusOr<Rule> moved = a.WithoutMarks().WithGrid(b.grid());
  return moved.ok() && *moved == b.WithoutMarks();
}

RuleOptions OptionsForTypedRule(const Rule& present, const std::filesystem::path& path,
                                const std::stop_token& stop) {
  RuleOptions options{.pattern_folder = path.parent_path(), .stop = stop};
  if (!present.file_text().empty()) {
    std::string name = NameWithoutGrid(present);
    std::ranges::replace(name, '/', '_');
    options.files.push_back({name + ".rule", std::string(present.file_text())});
  }
  return options;
}

absl::StatusOr<Rule> ParseTypedRule(std::string_view text, const Rule& present,
                                    const std::filesystem::path& path,
                                    const std::stop_token& stop) {
  if (text == present.ToString()) {
    absl::StatusOr<Rule> on_disk =
        Rule::Parse(text, {.pattern_folder = path.parent_path(), .stop = stop});
    if (on_disk.ok() && !on_disk->file_text().empty()) return on_disk;
  }
  return Rule::Parse(text, OptionsForTypedRule(present, path, stop));
}

}  // namespace lifescope
