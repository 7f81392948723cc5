#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "analysis/objects/near_cells.h"
#include "base/hash_map.h"
#include "kernels/kernel.h"

namespace lifescope {

// Runs one small pattern after another, under a rule that IsClassic. The engine's own steppers are
// made for large patterns, and would spend longer on starting than a soup takes to settle.
//
// The plane is cut into patches. Each is stepped as the middle of one of the kernel's squares,
// whose margin comes from its neighbours. A patch sleeps while nothing in that square changes from
// one step to the next, which is so for all ash whose period divides the step.
class SoupField {
 public:
  static constexpr int kStep = 8;

  // The circuits are for an even generation, and must outlive this.
  SoupField(const Kernel& kernel, const CircuitPair& circuits)
      : kernel_(kernel), circuits_(circuits) {}

  // The cells must be within 16 of the origin.
  void Start(std::span<const NearCell> cells);
  // Advances by kStep generations.
  void Step();

  int64_t population() const { return population_; }
  size_t patch_count() const { return used_; }
  // How many times a patch has been stepped since the start.
  int64_t work() const { return work_; }
  // In reading order. They are valid until the next call.
  const std::vector<NearCell>& ListCells();

 private:
  static constexpr int kSide = kSquareSide - 2 * kStep;
  // Its cells are the bits that they have in the square.
  using Rows = std::array<uint64_t, kSide>;

  struct Patch {
    Rows rows;
    SquareRows next;
    // Itself and its neighbours in reading order. One that does not exist is `nothing_`.
    std::array<Patch*, 9> around;
    NearCell place;  // In patches.
    int population;
    bool is_awake;
  };

  Patch& PatchAt(const NearCell& place);
  void Wake(Patch& patch, int neighbour);
  void Compute(Patch& patch) const;
  void Commit(Patch& patch);

  const Kernel kernel_;
  const CircuitPair circuits_;
  Patch nothing_{};
  std::deque<Patch> patches_;  // The first `used_`; the rest wait for another soup.
  size_t used_ = 0;
  HashMap<NearCell, Patch*> by_place_;
  std::vector<Patch*> awake_;
  std::vector<Patch*> stepping_;
  std::vector<NearCell> cells_;
  int64_t population_ = 0;
  int64_t work_ = 0;
};

}  // namespace lifescope
