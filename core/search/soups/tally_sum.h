#pragma once

#include <map>

#include "lifescope/soup_search.h"

namespace lifescope {

// A tally that is being added to. The order in which things are added makes no difference.
class TallySum {
 public:
  TallySum(Rule rule, std::string symmetry)
      : rule_(std::move(rule)), symmetry_(std::move(symmetry)) {}

  // Refuses what MergeTallies does.
  absl::Status Add(const SoupTally& more);
  absl::Status CheckIsNew(const SoupTally::Batch& batch) const;

  // These check nothing. The entry stays where it is for as long as this lives.
  void AddBatch(const SoupTally::Batch& batch);
  SoupTally::Entry* Find(const std::string& key);
  SoupTally::Entry& Insert(SoupTally::Entry entry);
  // Makes a soup one of the samples, if it is among the lowest.
  static void AddSample(SoupTally::Entry& entry, std::string_view seed, uint64_t number);

  SoupTally Result() const;

 private:
  Rule rule_;
  std::string symmetry_;
  std::vector<SoupTally::Batch> batches_;
  std::map<std::string, SoupTally::Entry> entries_;
};

}  // namespace lifescope
