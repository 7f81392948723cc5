#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "kernels/circuit.h"

namespace lifescope {

// A Board is cut into panes. Each is stepped as the middle of a square of 32 by 32 cells, whose
// margin comes from its neighbours. The activity in a soup is spotty: larger panes compute more
// cells that are at rest, and smaller ones more margins.
inline constexpr int kPaneMargin = 4;
inline constexpr int kPaneSide = 32 - 2 * kPaneMargin;
// The bits of a row that are the pane's own.
inline constexpr uint32_t kPaneColumns = ((uint32_t{1} << kPaneSide) - 1) << kPaneMargin;

// One bit of each cell of a pane. Plane 0 has the cells in state 1. Under Generations, the other
// planes hold one less than the state of a dying cell, in binary.
struct alignas(32) PanePlane {
  std::array<uint32_t, kPaneSide> rows;
};
inline constexpr int kMostPanePlanes = 9;

// A rule of two states or of Generations, as the kernel runs it.
struct PaneLaw {
  std::array<Circuit, 2> circuits;  // From an even generation and an odd; Life's own only in Life.
  int states = 2;
  int planes = 1;
  bool has_phases = false;
};

// A pane and its eight neighbours in reading order, by their numbers.
using PanesAround = std::array<uint32_t, 9>;

struct PaneChange {
  // Bit i is set if a change is in the square of neighbour i.
  uint16_t reach;
  uint16_t population;
};

// One step of some of a Board's panes.
struct PaneStep {
  // The rows of a whole square.
  struct alignas(64) Square {
    std::array<uint32_t, 32> rows;
  };

  const PaneLaw& law;
  bool from_odd_generation;
  int generations;  // Up to kPaneMargin.
  std::span<const uint32_t> panes;
  // These two are by a pane's number, the second times the law's planes.
  const PanesAround* around;
  PanePlane* planes;
  Square* scratch;      // For every plane of one more than `panes`.
  PaneChange* changes;  // For each of `panes`.
};

// Which neighbours' squares hold any of some cells, given the columns in which those are within the
// top margin's reach, anywhere, and within the bottom margin's.
constexpr uint16_t PaneReachOf(uint32_t top, uint32_t any, uint32_t bottom) {
  // A carry says whether any bit is set, where a comparison would become a branch.
  const auto across = [](uint64_t columns) {
    return ((columns & 0xFF) + 0xFF) >> 8 | (columns + UINT32_MAX) >> 32 << 1 |
           ((columns >> kPaneSide) + 0xFF) >> 8 << 2;
  };
  return static_cast<uint16_t>(across(top) | across(any) << 3 | across(bottom) << 6);
}

}  // namespace lifescope
