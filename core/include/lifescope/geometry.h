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

// The symmetries of the square, each with the place that it sends cell (x, y).
enum class Symmetry {
  kIdentity,             // ( x,  y)
  kFlipLeftRight,        // (-x,  y)
  kFlipTopBottom,        // ( x, -y)
  kRotate180,            // (-x, -y)
  kTranspose,            // ( y,  x)
  kRotateClockwise,      // (-y,  x)
  kRotateAnticlockwise,  // ( y, -x)
  kAntiTranspose,        // (-y, -x)
};

}  // namespace lifescope
