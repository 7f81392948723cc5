#pragma once

#include <optional>
#include <vector>

#include "lifescope/geometry.h"
#include "lifescope/grid.h"
#include "lifescope/lattice.h"

namespace lifescope {

// A position on the screen in device pixels, from the top-left corner.
struct Pixel {
  double x;
  double y;
};

// The part of the plane that a picture shows. Its centre is a big integer with a binary fraction,
// and its zoom is an integer. So it is exact however far out it is, and the opposite move brings it
// back to exactly where it was.
class Viewport {
 public:
  // At zoom 0 a cell is one pixel across, and each kOctave doubles that.
  static constexpr int kOctave = 240;
  static constexpr int kLeastZoom = -4300 * kOctave;
  static constexpr int kFractionBits = 32;

  Viewport() = default;
  // Here and in Resize, a side below 1 counts as 1.
  Viewport(int width, int height) { Resize(width, height); }

  int width() const { return width_; }
  int height() const { return height_; }
  Pixel middle() const { return {width_ / 2.0, height_ / 2.0}; }
  int zoom() const { return zoom_; }
  // Pixels from top to bottom of 2^`level` rows of cells.
  double Scale(int level = 0) const;

  // Set it from Rule::lattice. On hexagons, a Rect is a parallelogram.
  const Lattice& lattice() const { return lattice_; }
  void SetLattice(const Lattice& lattice) { lattice_ = lattice; }
  // Whether hexagons or triangles are drawn as such. From further away they are bricks.
  bool ShowsShapes() const { return !lattice_.is_square() && zoom_ >= 2 * kOctave; }

  // Keeps the centre.
  void Resize(int width, int height);
  // Moves the picture by this many pixels.
  void Pan(Pixel distance);
  // Keeps the point under `anchor` where it is.
  void ZoomTo(int zoom, Pixel anchor);
  void CentreOn(const Rect& rect);
  // Centres `rect` and shows all of it with a margin, at `greatest_zoom` or less.
  void Fit(const Rect& rect, int greatest_zoom);
  // Fits a pattern that has these bounds. It fits the pattern's grid instead if there are no cells,
  // or if that still shows the pattern well.
  void FitOnGrid(const std::optional<Rect>& bounds, const Grid& grid, int greatest_zoom);
  // Travels along with `motion` between two generations.
  void Follow(const Motion& motion, const BigInt& from, const BigInt& to);
  // Goes `share` of the way to another view, or all of it once near. Returns whether it is there.
  bool Approach(const Viewport& goal, double share);

  // In cells, with kFractionBits of fraction.
  Point FinePointAt(Pixel pixel) const;
  Point CellAt(Pixel pixel) const;
  // The top-left corner of a cell. Far-off cells are clamped to a distance that is safe to draw.
  Pixel PixelOf(const Point& cell) const;
  Pixel MiddleOf(const Point& cell) const;
  // The corners of a line round the cells, cut off a little way outside the view. There are none if
  // the cells are further out than that.
  std::vector<Pixel> OutlineOf(const Rect& rect) const;
  // A rectangle round the cells that are at least partly in view.
  Rect VisibleCells() const;
  bool Shows(const Rect& rect) const;
  bool ShowsPartOf(const Rect& rect) const;

  friend bool operator==(const Viewport&, const Viewport&) = default;

 private:
  Point FineDistance(Pixel distance) const;
  Pixel PixelOfFine(const Point& fine) const;
  std::vector<Pixel> OutlineOfHexagons(const Rect& rect) const;
  std::vector<Pixel> OutlineOfTriangles(const Rect& rect) const;

  int width_ = 1;
  int height_ = 1;
  int zoom_ = 4 * kOctave;
  Lattice lattice_;
  Point centre_;
};

}  // namespace lifescope
