#pragma once

// A rectangle of cells as one byte each, which is its state, row after row with no gaps. These work
// in `universe`, under its rules for threads and failures. They are InvalidArgument unless `states`
// has exactly as many bytes as `area` has cells.

#include <cstdint>
#include <span>
#include <stop_token>

#include "absl/status/statusor.h"
#include "lifescope/geometry.h"
#include "lifescope/snapshot.h"
#include "lifescope/universe.h"

namespace lifescope {

// The result is in Conway's Life at generation 0, whatever its states; see Snapshot::WithRule.
absl::StatusOr<Snapshot> PatternFromArray(Universe& universe, std::span<const uint8_t> states,
                                          const Rect& area, const std::stop_token& stop = {});

absl::Status CopyToArray(Universe& universe, const Snapshot& pattern, const Rect& area,
                         std::span<uint8_t> states, const std::stop_token& stop = {});

}  // namespace lifescope
