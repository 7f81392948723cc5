#include "store/leaf_ops.h"

#include <algorithm>

#include "base/geometry.h"

namespace lifescope {
namespace {

// Swaps the off-diagonal blocks at each scale, from 16 cells down to 1.
void Transpose(Leaf& leaf) {
  uint32_t low = 0xFFFF;
  for (int size = kLeafSide / 2; size > 0; size /= 2, low ^= low << size) {
    for (int y = 0; y < kLeafSide; y = (y + size + 1) & ~size) {
      const uint32_t difference = (leaf.rows[y] >> size ^ leaf.rows[y + size]) & low;
      leaf.rows[y] ^= difference << size;
      leaf.rows[y + size] ^= difference;
    }
  }
}

uint32_t Mirrored(uint32_t row) {
  row = (row >> 1 & 0x55555555) | (row & 0x55555555) << 1;
  row = (row >> 2 & 0x33333333) | (row & 0x33333333) << 2;
  row = (row >> 4 & 0x0F0F0F0F) | (row & 0x0F0F0F0F) << 4;
  row = (row >> 8 & 0x00FF00FF) | (row & 0x00FF00FF) << 8;
  return row >> 16 | row << 16;
}

}  // namespace

bool IsEmpty(const Leaf& leaf) {
  uint32_t any = 0;
  for (const uint32_t row : leaf.rows) any |= row;
  return any == 0;
}

// Baseline x86-64 has no population-count instruction, and this form vectorises.
int CountCells(const Leaf& leaf) {
  uint32_t pairs_of_bytes = 0;
  for (uint32_t row : leaf.rows) {
    row -= row >> 1 & 0x55555555;
    row = (row & 0x33333333) + (row >> 2 & 0x33333333);
    row = (row + (row >> 4)) & 0x0F0F0F0F;
    pairs_of_bytes += (row + (row >> 8)) & 0x00FF00FF;
  }
  return static_cast<int>((pairs_of_bytes & 0xFFFF) + (pairs_of_bytes >> 16));
}

Leaf LeafWindow(const LeafQuad& leaves, int x, int y) {
  Leaf window;
  for (int row = 0; row < kLeafSide; ++row) {
    window.rows[row] = static_cast<uint32_t>(WideRow(leaves, y + row) >> x);
  }
  return window;
}

Leaf TurnedLeaf(const Leaf& original, Symmetry symmetry) {
  Leaf leaf = original;
  if (SwapsAxes(symmetry)) Transpose(leaf);
  if (NegatesX(symmetry)) std::ranges::transform(leaf.rows, leaf.rows.begin(), Mirrored);
  if (NegatesY(symmetry)) std::ranges::reverse(leaf.rows);
  return leaf;
}

}  // namespace lifescope
