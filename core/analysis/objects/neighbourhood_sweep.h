#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <utility>

#include "store/spilling_array.h"

namespace lifescope {

struct LabelledCell {
  int64_t x;
  int64_t y;
  uint32_t label;
};

// The live cells around a place, and their labels. Both go by the bits of an index of Rule::Table,
// and the label of a dead cell means nothing.
struct Neighbourhood {
  unsigned cells = 0;
  std::array<uint32_t, 9> labels{};
};

// Slides a 3 by 3 window along the rows of a list of cells, which must be in reading order. It
// stops at every place that has a live cell in its window, also in reading order. Each row of the
// window reads the list straight through, so the list may be larger than memory.
class NeighbourhoodSweep {
 public:
  explicit NeighbourhoodSweep(SpillingArray<LabelledCell>& cells) : cells_(cells) {
    for (int row = 0; row < 3; ++row) Load(row);
  }

  // Moves to the next place. Returns false at the end.
  bool Next() {
    // The cells of the window move one column west, and those of its western column drop out.
    window_.cells = window_.cells << 1 & 0b110'110'110;
    std::shift_right(window_.labels.begin(), window_.labels.end(), 1);
    ++place_.second;
    if (window_.cells == 0) place_ = std::ranges::min(entry_places_);
    if (place_ == kEnd) return false;
    for (int row = 0; row < 3; ++row) {
      if (entry_places_[row] != place_) continue;
      const int bit = 3 * row;
      window_.cells |= 1U << bit;
      window_.labels[bit] = next_labels_[row];
      Load(row);
    }
    return true;
  }

  int64_t x() const { return place_.second; }
  int64_t y() const { return place_.first; }
  const Neighbourhood& window() const { return window_; }

 private:
  using Place = std::pair<int64_t, int64_t>;  // y comes first, so that `<` is reading order.
  static constexpr Place kEnd = {std::numeric_limits<int64_t>::max(), 0};

  // Rows of the window count from the south, as the bits of Rule::Table do.
  void Load(int row) {
    if (next_indices_[row] == cells_.size()) {
      entry_places_[row] = kEnd;
      return;
    }
    const LabelledCell cell = cells_.Get(next_indices_[row]++);
    entry_places_[row] = {cell.y + row - 1, cell.x - 1};
    next_labels_[row] = cell.label;
  }

  SpillingArray<LabelledCell>& cells_;
  Place place_;
  Neighbourhood window_;
  // For each row of the window: the place at which its next cell comes into the eastern column.
  std::array<Place, 3> entry_places_;
  std::array<uint32_t, 3> next_labels_{};
  std::array<size_t, 3> next_indices_{};
};

}  // namespace lifescope
