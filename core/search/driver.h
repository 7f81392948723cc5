#pragma once

// What every search shares: threads, memory, progress, stopping and going on again.
//
// A search is a list of numbered tasks. Workers take them in turn, and the calling thread merges
// their results in the order of the numbers. So however many threads there are, a tally is always
// that of all the tasks before some number, and a search can be resumed from there.

#include <functional>

#include "lifescope/universe.h"

namespace lifescope {

struct SearchPlan {
  // Adds the result of one task to the tally. It is called on the calling thread.
  using Merge = std::function<absl::Status()>;
  // Does one task after another, on a thread of its own.
  using Worker = std::function<absl::StatusOr<Merge>(uint64_t task)>;

  uint64_t first_task;
  uint64_t end_task;
  // How many results may wait for an earlier one that is slow.
  size_t most_waiting;
  // For all the workers together. Zeros are as in Universe::CreateSibling.
  UniverseOptions resources;
  // More would be of no use to one worker.
  size_t enough_bytes;
  // The universe is the worker's own, and outlives it. It must heed the token.
  std::function<absl::StatusOr<Worker>(Universe&, const std::stop_token&)> start_worker;
  // Is called a few times a second, on the calling thread.
  std::function<void()> report;
};

// Returns OK once every task has been merged. Otherwise it is Cancelled, or the first failure.
absl::Status RunSearch(const Universe& lender, const SearchPlan& plan, const std::stop_token& stop);

}  // namespace lifescope
