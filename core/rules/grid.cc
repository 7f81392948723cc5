#include "lifescope/grid.h"

#include <algorithm>

#include "absl/strings/str_cat.h"

namespace lifescope {
namespace {

// Cuts `start` and `length` down to a side of the grid.
void ClipAlong(int64_t first, int64_t side, BigInt& start, BigInt& length) {
  if (side == 0) return;
  const BigInt end = std::min(start + length, BigInt(first + side));
  start = std::max(start, BigInt(first));
  length = end - start;
}

std::string SideText(int64_t side, bool twisted, int64_t shift) {
  return absl::StrCat(side, twisted ? "*" : "", shift > 0 ? "+" : "",
                      shift != 0 ? absl::StrCat(shift) : "");
}

}  // namespace

bool Grid::Contains(const Point& cell) const { return Clip({cell.x, cell.y, 1, 1}).width == 1; }

Rect Grid::Clip(const Rect& rect) const {
  Rect part = rect;
  ClipAlong(left(), width, part.x, part.width);
  ClipAlong(top(), height, part.y, part.height);
  return part.width > 0 && part.height > 0 ? part : Rect();
}

Point Grid::CornerOfCentred(const Rect& box) const {
  return {((BigInt(width) + 1 - box.width) >> 1) + left(),
          ((BigInt(height) + 1 - box.height) >> 1) + top()};
}

std::string Grid::Suffix() const {
  if (!IsBounded()) return "";
  if (kind == Kind::kSphere && width == height) return absl::StrCat(":S", width);
  const bool klein = kind == Kind::kKleinBottle;
  return absl::StrCat(":", std::string(1, " PTKCS"[static_cast<int>(kind)]),
                      SideText(width, klein && twists_width, width_shift), ",",
                      SideText(height, klein && !twists_width, height_shift));
}

}  // namespace lifescope
