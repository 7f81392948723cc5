#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <vector>

#include "base/box.h"

namespace lifescope {

// A cell and its state in one word. Cells sort into reading order. With no state it is an offset,
// which can be added to a cell.
class BoardCell {
 public:
  // Coordinates must stay nearer to 0 than this.
  static constexpr int kReach = 1 << 26;

  constexpr BoardCell() = default;
  constexpr BoardCell(int64_t x, int64_t y, int state = 0)
      : bits_(y * kRow + x * kColumn + state) {}

  constexpr int64_t x() const { return (bits_ - y() * kRow) >> 8; }
  constexpr int64_t y() const { return (bits_ + kRow / 2) >> 36; }
  constexpr int state() const { return static_cast<int>(bits_ & 255); }

  constexpr BoardCell place() const { return *this - BoardCell(0, 0, state()); }

  friend constexpr BoardCell operator+(BoardCell cell, BoardCell offset) {
    cell.bits_ += offset.bits_;
    return cell;
  }
  friend constexpr BoardCell operator-(BoardCell cell, BoardCell offset) {
    cell.bits_ -= offset.bits_;
    return cell;
  }
  friend constexpr auto operator<=>(BoardCell, BoardCell) = default;

 private:
  static constexpr int64_t kColumn = 1 << 8;
  static constexpr int64_t kRow = int64_t{1} << 36;

  int64_t bits_ = 0;
};

using BoardCells = std::vector<BoardCell>;

// The cells must be in reading order, and there must be some.
inline Box BoxOf(std::span<const BoardCell> cells) {
  Box box{INT64_MAX, cells.front().y(), INT64_MIN, cells.back().y() + 1};
  for (const BoardCell cell : cells) {
    box.left = std::min(box.left, cell.x());
    box.right = std::max(box.right, cell.x() + 1);
  }
  return box;
}

// For NumberClusters.
inline auto ReadingOrderOf(std::span<const BoardCell> cells) {
  return [cells](size_t i, int x, int y) { return cells[i].place() + BoardCell(x, y); };
}

inline void AppendMoved(std::span<const BoardCell> cells, BoardCell offset, BoardCells& list) {
  for (const BoardCell cell : cells) list.push_back(cell + offset);
}

}  // namespace lifescope
