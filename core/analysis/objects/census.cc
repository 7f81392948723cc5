#include "analysis/objects/census.h"

#include "analysis/fate.h"
#include "analysis/growth/machines.h"
#include "analysis/objects/separation.h"
#include "base/status.h"
#include "lifescope/analysis.h"

namespace lifescope {
namespace {

// `Result` is Census or Tally, and `to_entry` turns an ObjectKind into one of its entries.
template <typename Result, typename ToEntry>
absl::StatusOr<Result> CensusOf(const Operations& ops, const Snapshot& pattern,
                                const AnalysisOptions& options, AshSorter::Keep keep,
                                ToEntry to_entry) {
  RETURN_IF_ERROR(CheckSeparable(pattern.rule()));
  ASSIGN_OR_RETURN(const Snapshot on_grid, ops.MoveOntoGrid(pattern, pattern.rule()));
  ASSIGN_OR_RETURN(const Subject subject, Subject::Of(ops, on_grid));
  if (subject.IsEmpty())
    return Result{.settles_at = pattern.generation(),
                  .already_settled = IsAlreadySettled(pattern, pattern.generation())};
  ASSIGN_OR_RETURN(const Fate fate, FindFate(ops, subject, options, {.thorough = true}));
  Result result{.generations_searched = fate.generations_searched,
                .grows_quadratically = std::holds_alternative<QuadraticGrowth>(fate.outcome),
                .limit_met = fate.limit_met,
                .seen = fate.seen};
  const auto* growth = std::get_if<Growth>(&fate.outcome);
  result.grows = growth != nullptr || result.grows_quadratically;
  AshSorter sorter(ops, keep);
  if (const std::optional<Settlement> settlement = fate.AsSettlement()) {
    result.settles_at = settlement->generation;
    result.already_settled = IsAlreadySettled(pattern, settlement->generation);
    RETURN_IF_ERROR(SortSettlement(ops, subject, *settlement, sorter));
    for (ObjectKind* kind : sorter.CommonestFirst()) result.entries.push_back(to_entry(*kind));
  } else if (growth != nullptr) {
    ASSIGN_OR_RETURN(const std::vector<Machine> machines,
                     FindMachines(ops, subject, growth->skeleton));
    for (const Machine& machine : machines) result.sources.push_back(machine.source);
    ASSIGN_OR_RETURN(result.ash_at,
                     SortAshBehind(ops, subject, machines, fate.generations_searched, sorter));
    if (!result.ash_at) return result;
    for (ObjectKind* kind : sorter.CommonestFirst()) result.ash.push_back(to_entry(*kind));
  }
  return result;
}

}  // namespace

absl::Status SortSettlement(const Operations& ops, const Subject& subject,
                            const Settlement& settlement, AshSorter& sorter,
                            absl::FunctionRef<void(const ObjectKind&)> seen) {
  for (Cycle part : settlement.parts) {
    ASSIGN_OR_RETURN(part.phase, part.At(ops, settlement.generation));
    RETURN_IF_ERROR(sorter.AddPart(subject, part, seen));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<AshEntry>> AshLister::List(const Subject& subject,
                                                      const Settlement& settlement) {
  RETURN_IF_ERROR(CheckSeparable(subject.cells().rule()));
  RETURN_IF_ERROR(SortSettlement(ops_, subject, settlement, sorter_));
  std::vector<AshEntry> entries;
  for (ObjectKind* kind : sorter_.CommonestFirst()) {
    kind->count = 0;
    entries.push_back({kind->noun, std::exchange(kind->objects, {})});
  }
  return entries;
}

absl::StatusOr<Census> TakeCensus(Universe& universe, const Snapshot& pattern,
                                  const AnalysisOptions& options) {
  return CatchingBadAlloc([&] {
    return CensusOf<Census>({universe, options.stop}, pattern, options,
                            AshSorter::Keep::kEveryObject, [](ObjectKind& kind) {
                              return Census::Entry{std::move(kind.apgcode), std::move(kind.name),
                                                   std::move(kind.objects)};
                            });
  });
}

absl::StatusOr<Tally> CountObjects(Universe& universe, const Snapshot& pattern,
                                   const AnalysisOptions& options) {
  using enum AshSorter::Keep;
  return CatchingBadAlloc([&] {
    return CensusOf<Tally>({universe, options.stop}, pattern, options,
                           options.locate ? kOneAndMatches : kOneOfEachKind, [](ObjectKind& kind) {
                             return Tally::Entry{std::move(kind.apgcode),
                                                 std::move(kind.name),
                                                 kind.count,
                                                 std::move(kind.objects.front()),
                                                 std::move(kind.description),
                                                 std::move(kind.matches),
                                                 std::move(kind.key)};
                           });
  });
}

}  // namespace lifescope
