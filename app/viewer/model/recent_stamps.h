#pragma once

#include <string>
#include <vector>

#include "documents/evictor.h"

namespace lifescope::viewer {

// The last few small patterns that were put on the pointer, newest first.
class RecentStamps {
 public:
  struct Stamp {
    std::string name;
    Snapshot cells;
  };

  explicit RecentStamps(Evictor& evictor) : cells_(evictor, Expendable::kCarriedPaste) {}

  std::vector<Stamp> All() const {
    std::vector<Stamp> stamps;
    for (const Snapshot& cells : cells_.Get()) stamps.push_back({names_[stamps.size()], cells});
    return stamps;
  }

  void Add(const Stamp& stamp) {
    if (stamp.cells.MemoryBytes(kLargestBytes) >= kLargestBytes) return;
    std::vector<std::string> names = {stamp.name};
    std::vector<Snapshot> cells = {stamp.cells};
    for (const Stamp& older : All()) {
      const bool same =
          older.cells.HasSameCells(stamp.cells) && older.cells.rule() == stamp.cells.rule();
      if (same || cells.size() == kMost) continue;
      names.push_back(older.name);
      cells.push_back(older.cells);
    }
    names_ = std::move(names);
    cells_.Set(std::move(cells));
  }

 private:
  static constexpr size_t kMost = 20;
  static constexpr size_t kLargestBytes = size_t{256} << 10;

  std::vector<std::string> names_;
  EvictableSnapshots cells_;
};

}  // namespace lifescope::viewer
