#pragma once

#include <cstdint>
#include <vector>

#include "analysis/near_cells.h"
#include "lifescope/soup_search.h"

namespace lifescope {

class SoupMaker {
 public:
  SoupMaker(std::string_view seed, const SoupSymmetry& symmetry);

  // In no order. They are valid until the next call.
  const std::vector<NearCell>& CellsOf(uint64_t number);

 private:
  // A cell of the soup, and which of the 256 random bits decides it.
  struct Site {
    NearCell cell;
    int bit;
  };

  uint64_t seed_;
  std::vector<Site> sites_;
  std::vector<NearCell> cells_;
};

// The cells under `rule`, without any that are off its grid.
absl::StatusOr<Snapshot> SoupPattern(const Operations& ops, std::span<const NearCell> cells,
                                     const Rule& rule);

}  // namespace lifescope
