#include "analysis/objects/ash_sorter.h"
#include "analysis/objects/objects.h"
#include "analysis/verdict.h"

namespace lifescope {
namespace {

absl::StatusOr<Census> CensusOf(Universe& universe, const Snapshot& pattern,
                                const AnalysisOptions& options, AshSorter::Keep keep) {
  const auto count = [&](const Operations& ops, const Subject& subject) -> absl::StatusOr<Census> {
    RETURN_IF_ERROR(CheckSeparable(pattern.rule()));
    ASSIGN_OR_RETURN(const Examination found, Examine(ops, subject, options));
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

}  // namespace lifescope
