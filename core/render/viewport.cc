#include "lifescope/viewport.h"

#include <algorithm>
#include <cmath>

#include "base/geometry.h"
#include "base/numbers.h"
#include "lattice/hexagon.h"

namespace lifescope {
namespace {

// A zoom as a whole number of octaves, and a factor from 1 to 2 for the rest.
struct SplitZoom {
  explicit SplitZoom(int zoom)
      : octaves(static_cast<int>(std::floor(static_cast<double>(zoom) / Viewport::kOctave))),
        factor(std::exp2(static_cast<double>(zoom - octaves * Viewport::kOctave) /
                         Viewport::kOctave)) {}

  int octaves;
  double factor;
};

Point FineCornerOf(const Point& cell) {
  return {cell.x << Viewport::kFractionBits, cell.y << Viewport::kFractionBits};
}

}  // namespace

double Viewport::Scale(int level) const {
  const SplitZoom zoom(zoom_);
  return std::ldexp(zoom.factor, zoom.octaves + level);
}

Point Viewport::FineDistance(Pixel distance) const {
  const SplitZoom zoom(zoom_);
  const auto fine = [&](double pixels) {
    const BigInt magnitude =
        BigInt::FromDouble(std::ldexp(std::abs(pixels) / zoom.factor, kFractionBits)) >>
        zoom.octaves;
    return pixels < 0 ? -magnitude : magnitude;
  };
  return {fine(distance.x / lattice_.cell_width() + distance.y * lattice_.slant()),
          fine(distance.y)};
}

void Viewport::Resize(int width, int height) {
  width_ = std::max(width, 1);
  height_ = std::max(height, 1);
}

void Viewport::Pan(Pixel distance) { centre_ = centre_ - FineDistance(distance); }

void Viewport::ZoomTo(int zoom, Pixel anchor) {
  const Point before = FinePointAt(anchor);
  zoom_ = std::max(zoom, kLeastZoom);
  centre_ = centre_ + before - FinePointAt(anchor);
}

void Viewport::CentreOn(const Rect& rect) {
  centre_ = {(rect.x * 2 + rect.width) << (kFractionBits - 1), (rect.y * 2 + rect.height)
                                                                   << (kFractionBits - 1)};
}

void Viewport::Fit(const Rect& rect, int greatest_zoom) {
  constexpr double kFilled = 0.88;
  CentreOn(rect);
  const double log2_width = Log2(rect.width + (lattice_.is_hexagonal() ? rect.height / 2 : 0) + 1) +
                            std::log2(lattice_.cell_width());
  const double octaves = std::min(std::log2(width_ * kFilled) - log2_width,
                                  std::log2(height_ * kFilled) - Log2(rect.height + 1));
  // Quarter octaves, so that the wheel and the keys can reach the sharp powers of two again.
  zoom_ = std::clamp(static_cast<int>(std::floor(octaves * 4)) * (kOctave / 4), kLeastZoom,
                     greatest_zoom);
}

void Viewport::FitOnGrid(const std::optional<Rect>& bounds, const Grid& grid, int greatest_zoom) {
  Fit(bounds.value_or(Rect()), greatest_zoom);
  if (!grid.IsBounded()) return;
  // Along an infinite side there is only the pattern to go by.
  Rect whole = bounds.value_or(Rect());
  if (grid.width != 0) whole = {grid.left(), whole.y, grid.width, whole.height};
  if (grid.height != 0) whole = {whole.x, grid.top(), whole.width, grid.height};
  Viewport wider = *this;
  wider.Fit(whole, greatest_zoom);
  if (!bounds || wider.zoom_ >= std::min(zoom_ - kOctave, kOctave)) *this = wider;
}

void Viewport::Follow(const Motion& motion, const BigInt& from, const BigInt& to) {
  // Each end is rounded on its own, so the errors of successive moves cancel.
  const auto travelled = [&](const BigInt& cells) {
    return (cells * to << kFractionBits) / motion.period -
           (cells * from << kFractionBits) / motion.period;
  };
  centre_ = centre_ + Point{travelled(motion.displacement.x), travelled(motion.displacement.y)};
}

bool Viewport::Approach(const Viewport& goal, double share) {
  const BigInt weight = BigInt::FromDouble(std::ldexp(share, 16));
  const Point gap = goal.centre_ - centre_;
  centre_ = centre_ + Point{gap.x * weight >> 16, gap.y * weight >> 16};
  const double zoom_gap = (goal.zoom_ - zoom_) * share;
  zoom_ += static_cast<int>(zoom_gap < 0 ? std::floor(zoom_gap) : std::ceil(zoom_gap));
  const BigInt near = FineDistance({0, 1}).y;
  if (zoom_ == goal.zoom_ && gap.x.Abs() <= near && gap.y.Abs() <= near) centre_ = goal.centre_;
  return zoom_ == goal.zoom_ && centre_ == goal.centre_;
}

Point Viewport::FinePointAt(Pixel pixel) const {
  return centre_ + FineDistance({pixel.x - middle().x, pixel.y - middle().y});
}

Point Viewport::CellAt(Pixel pixel) const {
  const Point fine = FinePointAt(pixel);
  Point cell{fine.x >> kFractionBits, fine.y >> kFractionBits};
  const Point within = fine - FineCornerOf(cell);
  if (lattice_.is_triangular() && ShowsShapes()) {
    const double aside = within.x.ToDouble(-kFractionBits) - 0.5;
    const double depth = within.y.ToDouble(-kFractionBits);
    if (std::abs(aside) > (lattice_.PointsUp(cell) ? depth : 1 - depth))
      cell.x += aside < 0 ? -1 : 1;
  }
  if (!lattice_.is_hexagonal()) return cell;
  const hexagon::Scanline line(within.y.ToDouble(-kFractionBits), !ShowsShapes());
  const auto position = line.PositionOf(within.x.ToDouble(-kFractionBits));
  return cell + (line.IsInNextRow(position)
                     ? Point{line.ColumnInNextRow(position), line.next_row()}
                     : Point{hexagon::Scanline::ColumnInRow(position), line.row()});
}

Pixel Viewport::PixelOfFine(const Point& fine) const {
  constexpr double kFar = 1e6;
  const SplitZoom zoom(zoom_);
  const auto pixels = [&](const BigInt& distance, double stretch) {
    return std::clamp(distance.ToDouble(zoom.octaves - kFractionBits) * zoom.factor * stretch,
                      -kFar, kFar);
  };
  const auto [x, y] = fine - centre_;
  return {middle().x + pixels(lattice_.is_hexagonal() ? x - (y >> 1) : x, lattice_.cell_width()),
          middle().y + pixels(y, 1)};
}

Pixel Viewport::PixelOf(const Point& cell) const { return PixelOfFine(FineCornerOf(cell)); }

Pixel Viewport::MiddleOf(const Point& cell) const {
  const BigInt half = BigInt(1) << (kFractionBits - 1);
  return PixelOfFine(FineCornerOf(cell) + Point{half, half});
}

std::vector<Pixel> Viewport::OutlineOf(const Rect& rect) const {
  constexpr int kMargin = 16;
  Viewport wider = *this;
  wider.Resize(width_ + 2 * kMargin, height_ + 2 * kMargin);
  const Rect near = wider.VisibleCells();
  if (!Overlap(rect, near)) return {};
  const Point first{std::max(rect.x, near.x), std::max(rect.y, near.y)};
  const Point end{std::min(rect.x + rect.width, near.x + near.width),
                  std::min(rect.y + rect.height, near.y + near.height)};
  if (const Rect part{first.x, first.y, end.x - first.x, end.y - first.y}; ShowsShapes())
    return lattice_.is_hexagonal() ? OutlineOfHexagons(part) : OutlineOfTriangles(part);
  return {PixelOf(first), PixelOf({end.x, first.y}), PixelOf(end), PixelOf({first.x, end.y})};
}

std::vector<Pixel> Viewport::OutlineOfHexagons(const Rect& rect) const {
  const Pixel first = MiddleOf(rect.Corner());
  const double scale = Scale();
  std::vector<Pixel> corners;
  // A corner is some half widths right of the middle of its cell, and some thirds of a row below.
  const auto add = [&](int x, int y, int halves, int thirds) {
    corners.push_back({first.x + (x + (halves - y) / 2.0) * scale * lattice_.cell_width(),
                       first.y + (y + thirds / 3.0) * scale});
  };
  const int last_x = Narrow<int>(rect.width) - 1;
  const int last_y = Narrow<int>(rect.height) - 1;
  for (int x = 0; x <= last_x; ++x) {
    add(x, 0, -1, -1);
    add(x, 0, 0, -2);
  }
  for (int y = 0; y <= last_y; ++y) {
    add(last_x, y, 1, -1);
    add(last_x, y, 1, 1);
  }
  for (int x = last_x; x >= 0; --x) {
    add(x, last_y, 0, 2);
    add(x, last_y, -1, 1);
  }
  for (int y = last_y; y > 0; --y) {
    add(0, y, -1, -1);
    add(0, y, 0, -2);
  }
  return corners;
}

std::vector<Pixel> Viewport::OutlineOfTriangles(const Rect& rect) const {
  std::vector<Pixel> corners;
  // Where the line above the row `y` leaves that column, on its left or its right.
  const auto add = [&](const BigInt& x, int y, int side) {
    const Point cell{x, rect.y + y};
    const Pixel corner = PixelOf(cell);
    const double columns = 0.5 + (lattice_.PointsUp(cell) ? 0 : side);
    corners.push_back({corner.x + columns * Scale() * lattice_.cell_width(), corner.y});
  };
  const int height = Narrow<int>(rect.height);
  for (int y = 0; y <= height; ++y) add(rect.x + rect.width - 1, y, 1);
  for (int y = height; y >= 0; --y) add(rect.x, y, -1);
  return corners;
}

Rect Viewport::VisibleCells() const {
  // Hexagons and triangles interlock, so one more may show.
  const Point margin{int{!lattice_.is_square()}, int{lattice_.is_hexagonal()}};
  const Point first = CellAt({0, 0}) - margin;
  const Point last = CellAt({static_cast<double>(width_), static_cast<double>(height_)}) + margin;
  return {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
}

// Of slanting columns, the bottom-left cell is furthest left and the top-right one furthest right.
bool Viewport::Shows(const Rect& rect) const {
  const Rect visible = VisibleCells();
  const Point last = rect.Corner() + Point{rect.width - 1, rect.height - 1};
  if (!lattice_.is_hexagonal()) return visible.Contains(rect.Corner()) && visible.Contains(last);
  const Pixel bottom_left = MiddleOf({rect.x, last.y});
  const Pixel top_right = MiddleOf({last.x, rect.y});
  return bottom_left.x >= 0 && bottom_left.y <= height_ && top_right.x <= width_ &&
         top_right.y >= 0;
}

bool Viewport::ShowsPartOf(const Rect& rect) const {
  if (!Overlap(rect, VisibleCells())) return false;
  return !lattice_.is_hexagonal() || (PixelOf({rect.x, rect.y + rect.height}).x < width_ &&
                                      PixelOf({rect.x + rect.width, rect.y}).x > 0);
}

}  // namespace lifescope
