#include <optional>
#include <string>

#include "base/status.h"
#include "rules/notation/family_notation.h"
#include "rules/notation/scanner.h"

namespace lifescope {
namespace {

struct Side {
  int64_t cells = 0;
  bool twisted = false;
  int64_t shift = 0;
};

absl::Status BadGrid(const std::string& reason) {
  return absl::InvalidArgumentError("its bounded grid " + reason);
}

absl::StatusOr<Side> TakeSide(Scanner& scanner) {
  const std::optional<int64_t> cells = scanner.TakeNumber();
  if (!cells) return BadGrid("lacks a size; write it as in :T30,20");
  if (*cells > Grid::kMaxSide) return BadGrid("is past the limit of 2,000,000,000 cells a side");
  Side side{.cells = *cells, .twisted = scanner.Take("*")};
  side.shift = scanner.TakeNumberAfter("+").value_or(0);
  if (side.shift == 0) side.shift = -scanner.TakeNumberAfter("-").value_or(0);
  if (std::abs(side.shift) == Scanner::kHuge) return BadGrid("has a shift that is too large");
  return side;
}

absl::Status CheckJoins(Grid::Kind kind, const Side& width, const Side& height) {
  using enum Grid::Kind;
  const bool shifted = width.shift != 0 || height.shift != 0;
  const bool infinite = width.cells == 0 || height.cells == 0;
  if (width.shift != 0 && height.shift != 0) return BadGrid("may shift only one pair of edges");
  if (width.twisted && height.twisted) return BadGrid("may twist only one pair of edges");
  if ((width.twisted || height.twisted) && kind != kKleinBottle) {
    return BadGrid("has a twist, which only a Klein bottle may have");
  }
  if (infinite && kind != kPlane && kind != kTorus) {
    return BadGrid("has an infinite side, which only a plane or a torus may have");
  }
  if (shifted && kind != kTorus && kind != kKleinBottle) {
    return BadGrid("has a shift, which only a torus or a Klein bottle may have");
  }
  if (shifted && infinite) return BadGrid("cannot have both a shift and an infinite side");
  if (kind == kKleinBottle && (width.twisted ? height : width).shift != 0) {
    return BadGrid("may shift only the edges that it twists");
  }
  return absl::OkStatus();
}

// The least shift that has the same effect.
int64_t ReducedShift(Grid::Kind kind, const Side& side) {
  if (side.shift == 0 || side.shift % side.cells == 0) return 0;
  if (kind == Grid::Kind::kKleinBottle) return side.cells % 2 == 0 ? 1 : 0;
  return side.shift % side.cells;
}

}  // namespace

absl::StatusOr<Grid> ParseGrid(std::string_view text) {
  if (text.empty()) return Grid();
  const size_t letter = std::string_view("ptkcs").find(text[0]);
  if (letter == std::string_view::npos) return BadGrid("must start with P, T, K, C or S");
  const auto kind = static_cast<Grid::Kind>(letter + 1);

  Scanner scanner(text.substr(1));
  ASSIGN_OR_RETURN(const Side width, TakeSide(scanner));
  Side height{.cells = width.cells};
  if (scanner.Take(",")) {
    if (kind == Grid::Kind::kSphere) return BadGrid("is a sphere, which has only one size");
    ASSIGN_OR_RETURN(height, TakeSide(scanner));
  }
  if (!scanner.AtEnd()) return BadGrid("ends in an unexpected " + Quoted(scanner.rest()));
  RETURN_IF_ERROR(CheckJoins(kind, width, height));
  return Grid{.kind = kind,
              .width = width.cells,
              .height = height.cells,
              .width_shift = ReducedShift(kind, width),
              .height_shift = ReducedShift(kind, height),
              .twists_width = width.twisted};
}

}  // namespace lifescope
