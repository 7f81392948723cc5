#pragma once

#include <cstdint>
#include <vector>

#include "analysis/objects/near_cells.h"
#include "lifescope/soup_search.h"

namespace lifescope {

class SoupMaker {
 public:
  // InvalidArgument if there is no such symmetry, or the soups do not fit the grid.
  static absl::StatusOr<SoupMaker> Create(const SoupRecipe& recipe);

  // In no order. They are valid until the next call.
  const std::vector<NearCell>& CellsOf(uint64_t number);

 private:
  // A cell of the soup, and which of the 256 random bits decides it.
  struct Site {
    NearCell cell;
    int bit;
  };

  SoupMaker(std::string_view seed, const SoupSymmetry& symmetry);

  uint64_t seed_;
  std::vector<Site> sites_;
  std::vector<NearCell> cells_;
};

// The cells under `rule`.
absl::StatusOr<Snapshot> SoupPattern(const Operations& ops, std::span<const NearCell> cells,
                                     const Rule& rule);

}  // namespace lifescope
