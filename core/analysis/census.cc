#include "analysis/objects/ash_sorter.h"
#include "analysis/objects/objects.h"
#include "analysis/small/small_fate.h"
#include "analysis/verdict.h"

namespace lifescope {
namespace {

absl::StatusOr<Census> CensusOf(Universe& universe, const Snapshot& pattern,
                                const AnalysisOptions& options, AshSorter::Keep keep) {
  const auto count = [&](const Operations& ops, const Subject& subject) -> absl::StatusOr<Census> {
    RETURN_IF_ERROR(CheckSeparable(pattern.rule()));
    const bool only_counts =
        keep == AshSorter::Keep::kOneOfEachKind && !options.locate && !options.period;
    if (only_counts) {
      ASSIGN_OR_RETURN(std::optional<Census> small, CountObjectsOnBoard(ops, subject, options));
      if (small) return *std::move(small);
    }
    ASSIGN_OR_RETURN(const Examination found, Examine(ops, subject, options, !only_counts));
    Census census{found.verdict, found.verdict.settles_at};
    AshSorter sorter(ops, keep, options.locate);
    if (const std::optional<Settlement> settlement = found.fate.AsSettlement()) {
      RETURN_IF_ERROR(sorter.AddSettlement(subject, *settlement));
    } else {
      ASSIGN_OR_RETURN(census.counted_at, SortAshBehind(ops, subject, found.machines,
                                                        census.generations_searched, sorter));
    }
    if (census.counted_at) census.entries = sorter.TakeEntries();
    return census;
  };
  return Analysed<Census>(universe, pattern, options, count);
}

}  // namespace

absl::StatusOr<Census> TakeCensus(Universe& universe, const Snapshot& pattern,
                                  const AnalysisOptions& options) {
  return CensusOf(universe, pattern, options, AshSorter::Keep::kEveryObject);
}

absl::StatusOr<Census> CountObjects(Universe& universe, const Snapshot& pattern,
                                    const AnalysisOptions& options) {
  return CensusOf(universe, pattern, options, AshSorter::Keep::kOneOfEachKind);
}

absl::StatusOr<std::optional<Census>> CountObjectsIfQuick(Universe& universe,
                                                          const Snapshot& pattern) {
  return CatchingBadAlloc([&]() -> absl::StatusOr<std::optional<Census>> {
    // The effort does not cover the naming of an object, which can be long the first time.
    const Operations ops = Operations(universe, {}).Within(Seconds(0.02));
    const absl::StatusOr<Subject> subject = Subject::Of(ops, pattern);
    auto census = subject.ok()
                      ? CountObjectsOnBoard(ops, *subject, {.effort = Effort::OfSeconds(0.002)})
                      : subject.status();
    return absl::IsDeadlineExceeded(census.status()) ? std::nullopt : std::move(census);
  });
}

}  // namespace lifescope
