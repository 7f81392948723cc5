#pragma once

#include <array>
#include <memory>
#include <vector>

#include "search/soups/quick_census.h"
#include "search/soups/soup_field.h"

namespace lifescope {

// Runs soups to their end, one after another, on one thread. Nearly all settle on a SoupField and
// get a QuickCensus. The others get the census that any pattern does.
class SoupRunner {
 public:
  // `subject` gives the rule.
  SoupRunner(Universe& universe, Interrupt interrupt, Subject subject);
  SoupRunner(const SoupRunner&) = delete;
  SoupRunner& operator=(const SoupRunner&) = delete;

  // Returns whether the soup settles. If so, objects() has the kind of each of its objects.
  absl::StatusOr<bool> Run(std::span<const NearCell> soup);
  // The kinds last as long as the runner does.
  const std::vector<const SortedKind*>& objects() const { return objects_; }
  size_t kinds_met() const { return sorter_.kinds_met(); }

 private:
  absl::StatusOr<bool> RunOnField(std::span<const NearCell> soup);
  absl::StatusOr<bool> TakeFullCensus(std::span<const NearCell> cells);
  bool LooksSettled() const;
  absl::StatusOr<bool> LooksRegular() const;

  Universe& universe_;
  const Operations ops_;
  const Subject subject_;
  AshSorter sorter_{ops_, AshSorter::Keep::kOneOfEachKind};
  // These are for a classic rule. The engine's own circuits last only until it meets another.
  std::array<Circuit, 2> circuits_;
  std::unique_ptr<SoupField> field_;
  std::unique_ptr<QuickCensus> quick_;
  std::vector<int64_t> populations_;  // After each step of the field.
  std::vector<const SortedKind*> objects_;
};

}  // namespace lifescope
