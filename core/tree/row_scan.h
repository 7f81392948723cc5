#pragma once

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "lifescope/snapshot.h"

namespace lifescope {

// Live cells side by side, counted from the corner of the pattern's bounds.
struct CellRun {
  int64_t x;
  int64_t y;
  int64_t length;
};

// Calls `visit` with each longest run in reading order, until it returns false. The pattern may be
// anywhere, but must be less than 2^62 cells across.
void ForEachRun(const Snapshot& snapshot, absl::FunctionRef<bool(const CellRun&)> visit);

}  // namespace lifescope
