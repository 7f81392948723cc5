#pragma once

#include "lifescope/big_int.h"

namespace lifescope {

// A cell, or the offset between two cells. x grows to the right and y grows downward.
struct Point {
  BigInt x;
  BigInt y;

  friend bool operator==(const Point&, const Point&) = default;
  friend Point operator+(const Point& a, const Point& b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(const Point& a, const Point& b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator-(const Point& a) { return {-a.x, -a.y}; }
};

// The cells from (x, y) up to but not including (x + width, y + height).
struct Rect {
  BigInt x;
  BigInt y;
  BigInt width;
  BigInt height;

  Point Corner() const { return {x, y}; }
  bool Contains(const Point& cell) const {
    return cell.x >= x && cell.x < x + width && cell.y >= y && cell.y < y + height;
  }
  friend bool operator==(const Rect&, const Rect&) = default;
};

// How something travels: by `displacement` in every `period` generations.
struct Motion {
  friend bool operator==(const Motion&, const Motion&) = default;

  Point displacement;
  BigInt period = 1;
};

// The turns and flips of a Lattice, as they look when its cells have their true shape. Each of the
// first eight has the place that it sends a square (x, y).
enum class Symmetry {
  kIdentity,             // ( x,  y)
  kFlipLeftRight,        // (-x,  y)
  kFlipTopBottom,        // ( x, -y)
  kRotate180,            // (-x, -y)
  kTranspose,            // ( y,  x)
  kRotateClockwise,      // (-y,  x). Hexagons and triangles turn by 60 degrees.
  kRotateAnticlockwise,  // ( y, -x)
  kAntiTranspose,        // (-y, -x)
  // Squares lack these. A flip is named by the slope of its mirror, from left to right.
  kRotate120Clockwise,
  kRotate120Anticlockwise,
  kFlipFalling30,
  kFlipRising60,
};

}  // namespace lifescope
