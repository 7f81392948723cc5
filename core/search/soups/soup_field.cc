#include "search/soups/soup_field.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "store/leaf_ops.h"

namespace lifescope {
namespace {

constexpr int kOwnPlace = 4;

// The compiler makes vector code of this, where std::popcount would be a call for each row.
template <size_t kRows>
int CellsInRows(const std::array<uint64_t, kRows>& rows) {
  uint64_t sums = 0;  // Four counts of 16 bits.
  for (uint64_t row : rows) {
    row -= row >> 1 & 0x5555555555555555;
    row = (row & 0x3333333333333333) + (row >> 2 & 0x3333333333333333);
    row = (row + (row >> 4)) & 0x0F0F0F0F0F0F0F0F;
    sums += (row + (row >> 8)) & 0x00FF00FF00FF00FF;
  }
  return static_cast<int>(sums * 0x0001000100010001 >> 48);
}

}  // namespace

SoupField::Patch& SoupField::PatchAt(const NearCell& place) {
  if (Patch* const* known = by_place_.Find(place)) return **known;
  if (used_ == patches_.size()) patches_.emplace_back();
  Patch& patch = patches_[used_++];
  patch.rows = {};
  patch.place = place;
  patch.population = 0;
  patch.is_awake = false;
  by_place_.Insert(place, &patch);
  for (int i = 0; i < 9; ++i) {
    Patch* const* neighbour = by_place_.Find({place.first + i % 3 - 1, place.second + i / 3 - 1});
    patch.around[i] = neighbour != nullptr ? *neighbour : &nothing_;
    if (neighbour != nullptr) (*neighbour)->around[8 - i] = &patch;
  }
  return patch;
}

void SoupField::Wake(Patch& patch, int neighbour) {
  Patch* woken = patch.around[neighbour];
  if (woken == &nothing_)
    woken =
        &PatchAt({patch.place.first + neighbour % 3 - 1, patch.place.second + neighbour / 3 - 1});
  if (!std::exchange(woken->is_awake, true)) awake_.push_back(woken);
}

// Cell (0, 0) is in the middle of patch (0, 0), where the soup wakes no other.
void SoupField::Start(std::span<const NearCell> cells) {
  // Clearing takes time by the capacity, which one long-lived soup can make large.
  if (used_ > 128) by_place_ = {};
  by_place_.Clear();
  used_ = 0;
  population_ = work_ = 0;
  awake_.clear();
  Patch& first = PatchAt({0, 0});
  first.next = {};
  for (const auto& [x, y] : cells)
    first.next[y + kSquareSide / 2] |= uint64_t{1} << (x + kSquareSide / 2);
  Commit(first);
}

void SoupField::Compute(Patch& patch) const {
  const auto gather = [&](int first_neighbour, int from, int to, int count) {
    const Rows& west = patch.around[first_neighbour]->rows;
    const Rows& middle = patch.around[first_neighbour + 1]->rows;
    const Rows& east = patch.around[first_neighbour + 2]->rows;
    for (int y = 0; y < count; ++y)
      patch.next[to + y] = west[from + y] >> kSide | middle[from + y] | east[from + y] << kSide;
  };
  gather(0, kSide - kStep, 0, kStep);
  gather(3, 0, kStep, kSide);
  gather(6, 0, kStep + kSide, kStep);
  kernel_.evolve_square(circuits_, patch.next, kStep);
}

void SoupField::Commit(Patch& patch) {
  // Returns the columns that have changed in those rows.
  const auto overwrite = [&](int first, int count) {
    uint64_t changed = 0;
    for (int y = first; y < first + count; ++y) {
      const uint64_t row = patch.next[y + kStep] & ExactAfter(kStep);
      changed |= row ^ std::exchange(patch.rows[y], row);
    }
    return changed;
  };
  const uint64_t top = overwrite(0, kStep);
  const uint64_t bottom = overwrite(kSide - kStep, kStep);
  const uint64_t any = overwrite(kStep, kSide - 2 * kStep) | top | bottom;
  if (any == 0) return;
  population_ -= patch.population;
  patch.population = CellsInRows(patch.rows);
  population_ += patch.population;
  int middle = kOwnPlace - 3;
  for (const uint64_t changed : {top, any, bottom}) {
    if (changed << (kSquareSide - 2 * kStep) != 0) Wake(patch, middle - 1);
    if (changed != 0) Wake(patch, middle);
    if (changed >> kSide != 0) Wake(patch, middle + 1);
    middle += 3;
  }
}

void SoupField::Step() {
  stepping_.swap(awake_);
  awake_.clear();
  for (Patch* patch : stepping_) {
    patch->is_awake = false;
    Compute(*patch);
  }
  for (Patch* patch : stepping_) Commit(*patch);
  work_ += std::ssize(stepping_);
}

const std::vector<NearCell>& SoupField::ListCells() {
  cells_.clear();
  for (size_t i = 0; i < used_; ++i) {
    const Patch& patch = patches_[i];
    for (int y = 0; y < kSide && patch.population != 0; ++y) {
      for (uint64_t row = patch.rows[y]; row != 0; row &= row - 1) {
        cells_.emplace_back(patch.place.first * kSide + std::countr_zero(row) - kSquareSide / 2,
                            patch.place.second * kSide + y - kSide / 2);
      }
    }
  }
  std::ranges::sort(
      cells_, [](const NearCell& a, const NearCell& b) { return IsBeforeInReadingOrder(a, b); });
  return cells_;
}

}  // namespace lifescope
