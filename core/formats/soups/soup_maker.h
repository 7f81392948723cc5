#pragma once

#include <cstdint>
#include <vector>

#include "base/interrupt.h"
#include "lifescope/soup.h"
#include "store/node_store.h"

namespace lifescope {

// Makes the soups of one recipe.
class SoupMaker {
 public:
  // Bit i is the cell (x + i, y).
  struct Row {
    int x;
    int y;
    uint32_t cells;
  };

  // InvalidArgument if there is no such symmetry, or the soups do not fit the grid.
  static absl::StatusOr<SoupMaker> Create(const SoupRecipe& recipe);

  // A soup's id is its seed and then its number, or else just the seed. The rows are valid until
  // the next call.
  const std::vector<Row>& RowsOf(std::string_view number);
  absl::StatusOr<Snapshot> PatternOf(std::string_view number,
                                     const std::shared_ptr<NodeStore>& store,
                                     const Interrupt& interrupt);

 private:
  // A cell that is alive if one of the 256 random bits is set.
  struct Site {
    uint8_t bit;
    uint8_t column;
    uint16_t row;
  };

  SoupRecipe recipe_;
  std::vector<Site> sites_;
  std::vector<Row> rows_;
  std::string id_;
};

// As in "b3s2-i34q". It is empty unless the rule has two states and B/S notation, and no grid.
std::string CatagolueNameOf(const Rule& rule);

}  // namespace lifescope
