#include <vector>

#include "absl/strings/str_cat.h"
#include "analysis/periods/describe.h"
#include "analysis/subject.h"
#include "base/geometry.h"
#include "base/status.h"
#include "formats/codecs/codecs.h"
#include "tree/queries.h"
#include "tree/row_scan.h"

namespace lifescope {
namespace {

// Past these, a spelling would be too long to use or to compute.
bool IsSmallEnoughToSpell(const Cycle& cycle) {
  const Rect bounds = cycle.phase.Bounds().value_or(Rect());
  const BigInt population = cycle.phase.Population();
  return bounds.width * bounds.height <= 1 << 22 && population <= 20'000 &&
         population * cycle.period <= 10'000'000;
}

// A spelling may use only these, or it would name an object that does not work.
absl::StatusOr<std::vector<Symmetry>> WorkingSymmetries(const Operations& ops, const Cycle& cycle) {
  const Rule& rule = cycle.phase.rule();
  std::vector<Symmetry> working;
  for (const Symmetry symmetry :
       rule.lattice().turns().first(rule.grid().IsBounded() ? 1 : rule.lattice().turns().size())) {
    bool works = rule.HasSymmetry(symmetry);
    // A rule that lacks the symmetry may still have it for this object.
    if (!works && !IsClassic(rule)) {
      const auto turn = [&](const Snapshot& phase) { return ops.Turn(phase, symmetry); };
      ASSIGN_OR_RETURN(works, CarriesOver(ops, cycle, turn));
    }
    if (works) working.push_back(symmetry);
  }
  return working;
}

// A pattern that is opened from a code starts at generation 0, so a code shows the rule's first
// phase. But if blocks step alike in both, an odd generation is just an even one in another place.
bool CanStandForCycle(const Snapshot& phase) {
  return phase.rule().PhaseAt(phase.generation()) == 0 || PhasesDifferOnlyInPlace(phase.rule());
}

// The shortest spelling of any phase in any orientation, and of those the first in ASCII order.
absl::StatusOr<std::string> LeastSpelling(const Operations& ops, const Cycle& cycle,
                                          std::string (*spell)(const Snapshot&)) {
  ASSIGN_OR_RETURN(const std::vector<Symmetry> symmetries, WorkingSymmetries(ops, cycle));
  std::string least;
  RETURN_IF_ERROR(ForEachPhase(ops, cycle, [&](const Snapshot& phase) -> absl::Status {
    if (!CanStandForCycle(phase)) return absl::OkStatus();
    for (const Symmetry symmetry : symmetries) {
      ASSIGN_OR_RETURN(const Snapshot turned, ops.Turn(phase, symmetry));
      std::string text = spell(turned);
      if (least.empty() ||
          (text.size() == least.size() ? text < least : text.size() < least.size())) {
        least = std::move(text);
      }
    }
    return absl::OkStatus();
  }));
  return least;
}

int ParityOfCorner(const Snapshot& phase) {
  const int step = phase.rule().PhaseAt(phase.generation());
  return phase.rule().lattice().ParityOf(phase.Bounds().value_or(Rect()).Corner() +
                                         Point{step, step});
}

std::string SpellRuns(const Snapshot& phase) {
  std::string text = ParityOfCorner(phase) == 0 ? "" : absl::StrCat(" @", ParityOfCorner(phase));
  ForEachStateRun(phase, [&](const CellRun& run) {
    absl::StrAppend(&text, " ", run.x, ",", run.y, ",", run.length, ",", run.state);
    return true;
  });
  return text;
}

// The least hash of the phases that have the fewest cells, in any orientation.
absl::StatusOr<std::string> LeastHash(const Operations& ops, const Cycle& cycle) {
  ASSIGN_OR_RETURN(const std::vector<Symmetry> symmetries, WorkingSymmetries(ops, cycle));
  std::optional<std::pair<BigInt, uint64_t>> least;
  RETURN_IF_ERROR(ForEachPhase(ops, cycle, [&](const Snapshot& phase) -> absl::Status {
    if (!CanStandForCycle(phase) || (least && phase.Population() > least->first))
      return absl::OkStatus();
    for (const Symmetry symmetry : symmetries) {
      ASSIGN_OR_RETURN(const Snapshot turned, ops.Turn(phase, symmetry));
      ASSIGN_OR_RETURN(const uint64_t hash, ShapeHashOf(turned, ops.interrupt()));
      const std::pair found(phase.Population(), hash + ParityOfCorner(turned));
      least = std::min(least.value_or(found), found);
    }
    return absl::OkStatus();
  }));
  return absl::StrCat(" #", least ? least->second : 0);
}

}  // namespace

absl::StatusOr<std::string> ApgcodeBodyOf(const Operations& ops, const Cycle& cycle) {
  return IsSmallEnoughToSpell(cycle) ? LeastSpelling(ops, cycle, ApgcodeBody) : "";
}

absl::StatusOr<std::string> ShapeKeyOf(const Operations& ops, const Cycle& cycle) {
  return IsSmallEnoughToSpell(cycle) ? LeastSpelling(ops, cycle, SpellRuns) : LeastHash(ops, cycle);
}

}  // namespace lifescope
