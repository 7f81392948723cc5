#pragma once

#include <string>
#include <vector>

#include "analysis/objects/ash_sorter.h"
#include "analysis/settling.h"

namespace lifescope {

// The objects of one kind in some ash.
struct AshEntry {
  std::string noun;  // As NounFor gives it.
  std::vector<Snapshot> objects;
};

// Splits settled patterns into objects, under the terms of AshSorter.
class AshLister {
 public:
  explicit AshLister(const Operations& ops)
      : ops_(ops), sorter_(ops, AshSorter::Keep::kEveryObject) {}

  // Commonest first.
  absl::StatusOr<std::vector<AshEntry>> List(const Subject& subject, const Settlement& settlement);

 private:
  const Operations ops_;
  AshSorter sorter_;
};

// Adds the objects as they are at the generation of the settlement.
absl::Status SortSettlement(
    const Operations& ops, const Subject& subject, const Settlement& settlement, AshSorter& sorter,
    absl::FunctionRef<void(const ObjectKind&)> seen = [](const ObjectKind&) {});

}  // namespace lifescope
