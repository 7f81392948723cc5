#include "render/grid_edge.h"

#include <algorithm>
#include <cmath>

#include "tree/tree.h"

namespace lifescope {
namespace {

// These are in thicknesses of the line.
constexpr double kArrowDistance = 5;
constexpr double kArrowHalfWidth = 2.5;
constexpr double kArrowHalfLength = 3;
constexpr double kWidestArrowSpacing = 220;

}  // namespace

GridEdge::GridEdge(const Grid& grid, const BlockView& view, double thickness)
    : view_(view),
      thickness_(thickness),
      across_(ExtentOf(grid.left() - Narrow(TreeCentre().x), grid.width, view.origin.x,
                       view.shows_triangles ? 0.5 : view.slant / (view.shows_hexagons ? 3 : 2),
                       view.column_pixels)),
      down_(ExtentOf(grid.top() - Narrow(TreeCentre().y), grid.height, view.origin.y,
                     view.shows_hexagons ? 1.0 / 6 : 0, view.row_pixels)) {
  JoinSides(grid);
}

GridEdge::Extent GridEdge::ExtentOf(int64_t first_cell, int64_t cells, const BigInt& origin,
                                    double margin, double block_pixels) const {
  // Past any picture, but small enough for a double to keep fractions of a pixel.
  constexpr double kOutOfSight = 1e10;
  const auto block_of = [&](int64_t cell) {
    return std::clamp(((BigInt(cell) >> view_.level) - origin).ToDouble(), -kOutOfSight,
                      kOutOfSight);
  };
  // An infinite side starts at a fixed block, so that its arrowheads move with the picture.
  const double first =
      cells == 0 ? -kOutOfSight - (origin % (1 << 30)).ToDouble() : block_of(first_cell);
  const double end = cells == 0 ? first + 2 * kOutOfSight : block_of(first_cell + cells - 1) + 1;
  const double pixels = (end - first + 2 * margin) * block_pixels;
  double spacing = pixels;
  while (spacing > kWidestArrowSpacing * thickness_) spacing /= 3;
  return {first, end, margin, pixels, spacing};
}

void GridEdge::JoinSides(const Grid& grid) {
  using enum Grid::Kind;
  if (grid.kind == kPlane) return;
  const Side first{shade::kFirstJoin, 1};
  const Side second{shade::kSecondJoin, 1};
  sides_ = {first, first, second, second};
  if (grid.kind == kSphere) std::swap(sides_[kBottom], sides_[kLeft]);
  if (grid.kind == kCrossSurface || grid.kind == kKleinBottle) {
    if (grid.kind == kCrossSurface || grid.twists_width) sides_[kBottom].direction = -1;
    if (grid.kind == kCrossSurface || !grid.twists_width) sides_[kRight].direction = -1;
  }
  sides_[kBottom].shift = std::ldexp(-grid.width_shift, -view_.level) * view_.column_pixels;
  sides_[kRight].shift = std::ldexp(-grid.height_shift, -view_.level) * view_.row_pixels;
}

std::pair<int, int> GridEdge::ColumnsOnGrid(int row, int column, int count) const {
  if (row < down_.first || row >= down_.end) return {0, 0};
  const auto within = [&](double block) {
    return static_cast<int>(std::clamp<double>(block - column, 0, count));
  };
  return {within(across_.first), within(across_.end)};
}

Shade GridEdge::ShadeAt(double right, double down) const {
  // A slanting side is nearer than it is along the row.
  const double beside = std::max(-right, right - across_.pixels) *
                        std::min(view_.row_pixels / view_.column_pixels, 1.0);
  const double beyond = std::max(-down, down - down_.pixels);
  const bool horizontal = beyond >= beside;
  const Side& side = sides_[horizontal ? kTop + int{down > 0} : kLeft + int{right > 0}];
  const double away = std::max(beside, beyond) / thickness_;
  if (away <= 1) return side.shade;

  const double spacing = (horizontal ? across_ : down_).spacing;
  const double off_centre = std::abs(away - kArrowDistance);
  if (side.direction == 0 || std::min(beside, beyond) > 0 || off_centre > kArrowHalfWidth ||
      spacing < 3 * kArrowHalfLength * thickness_) {
    return shade::kOutside;
  }
  // Arrowheads do not lean with the columns.
  const double lean =
      view_.slant *
      (horizontal ? std::copysign(beyond, down) * Lattice(Lattice::Kind::kHexagonal).cell_width()
                  : std::copysign(beside, right));
  const double along = (horizontal ? right : down) - lean - side.shift - spacing / 2;
  const double ahead = std::remainder(along, spacing) * side.direction / thickness_;
  const double to_tip = (kArrowHalfLength - ahead) / (2 * kArrowHalfLength);
  return to_tip <= 1 && off_centre <= to_tip * kArrowHalfWidth ? side.shade : shade::kOutside;
}

void GridEdge::Paint(int top, int rows, SpanPainter paint) const {
  const double border = (kArrowDistance + kArrowHalfWidth + 2) * thickness_;
  for (int y = top; y < top + rows; ++y) {
    const double down = (view_.RowAt(y) - down_.first + down_.margin) * view_.row_pixels;
    if (down < -border || down > down_.pixels + border) {
      paint(y, 0, view_.width, shade::kOutside);
      continue;
    }
    const double right_at_0 =
        (view_.ColumnAt(0, y) - across_.first + across_.margin) * view_.column_pixels;
    const auto pixel_at = [&](double right) {
      return static_cast<int>(std::clamp<double>(std::ceil(right - right_at_0), 0, view_.width));
    };
    const auto paint_border = [&](double from, double to) {
      for (int x = pixel_at(from), end = pixel_at(to); x < end; ++x)
        paint(y, x, x + 1, ShadeAt(right_at_0 + x, down));
    };
    paint(y, 0, pixel_at(-border), shade::kOutside);
    paint_border(-border, 0);
    if (down < 0 || down >= down_.pixels) paint_border(0, across_.pixels);
    paint_border(across_.pixels, across_.pixels + border);
    paint(y, pixel_at(across_.pixels + border), view_.width, shade::kOutside);
  }
}

}  // namespace lifescope
