#pragma once

// Turning cells into text for the clipboard.

#include <memory>
#include <string>

#include "lifescope/pattern_file.h"

namespace lifescope {

struct ClipboardText {
  std::string text;  // Empty if there were no cells.
  // Long text counts against the memory budget for as long as this lives.
  std::shared_ptr<void> reservation;
};

// The cells in `box` as RLE, or as macrocell if that would be enormous. They lose their position
// and their generation, except that an odd generation of a strobing rule becomes generation 1.
//
// Text of over 16 MiB and also over an eighth of the budget is OutOfRange.
absl::StatusOr<std::shared_ptr<const ClipboardText>> CopyCells(Universe& universe,
                                                               const Snapshot& pattern,
                                                               const Rect& box,
                                                               const WriteOptions& options);

}  // namespace lifescope
