#include "render/density_shader.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/compiler.h"
#include "render/palette.h"
#include "tree/access.h"
#include "tree/queries.h"

namespace lifescope {
namespace {

uint8_t ComputeShade(double density) {
  // A cube root spreads out the low densities, so that thin wiring stands out both from empty space
  // and from solid areas.
  return static_cast<uint8_t>(
      std::lround(std::lerp(shade::kSparsest, shade::kSolid, std::cbrt(density))));
}

// For a square that is not empty. Looks up the exponent and first bits of the density.
uint8_t ShadeOfDensity(double density) {
  constexpr int kDroppedBits = 48;
  constexpr uint64_t kLeast = std::bit_cast<uint64_t>(0x1p-28) >> kDroppedBits;
  constexpr uint64_t kGreatest = std::bit_cast<uint64_t>(1.0) >> kDroppedBits;
  static const auto table = [] {
    std::array<uint8_t, kGreatest - kLeast + 1> shades{};
    for (uint64_t i = 0; i < shades.size(); ++i) {
      shades[i] = ComputeShade(std::bit_cast<double>((kLeast + i) << kDroppedBits));
    }
    return shades;
  }();
  return table[std::clamp(std::bit_cast<uint64_t>(density) >> kDroppedBits, kLeast, kGreatest) -
               kLeast];
}

// For blocks within a leaf, by level and number of live cells.
const auto& ShadesOfCounts() {
  static const auto table = [] {
    std::array<std::array<uint8_t, 257>, kLeafLevel> shades{};
    for (int level = 0; level < kLeafLevel; ++level) {
      for (int count = 1; count <= 1 << 2 * level; ++count) {
        shades[level][count] = ComputeShade(std::ldexp(count, -2 * level));
      }
    }
    return shades;
  }();
  return table;
}

// Sums the bits of `row` within each field of 2^kLevel bits.
template <int kLevel>
uint32_t FieldSums(uint32_t row) {
  constexpr std::array<uint32_t, 4> kLowHalves = {0x55555555, 0x33333333, 0x0F0F0F0F, 0x00FF00FF};
  for (int i = 0; i < kLevel; ++i) row = (row & kLowHalves[i]) + (row >> (1 << i) & kLowHalves[i]);
  return row;
}

template <int kLevel>
void DrawLeafBlocks(const Leaf& leaf, uint8_t* out, ptrdiff_t stride) {
  constexpr int kSide = 1 << kLevel;
  // A block's sum needs twice the bits of one row's field. So the even fields go to the low half of
  // a word and the odd ones to the high half, each with a gap beside it.
  constexpr auto kEvenFields = static_cast<uint32_t>(0xFFFFFFFF / ((uint64_t{1} << kSide) + 1));
  constexpr uint64_t kSumMask = (uint64_t{1} << 2 * kSide) - 1;
  const auto& shades = ShadesOfCounts()[kLevel];
  for (int y = 0; y < kLeafSide; y += kSide, out += stride) {
    uint64_t sums = 0;
    for (int i = 0; i < kSide; ++i) {
      const uint32_t fields = FieldSums<kLevel>(leaf.rows[y + i]);
      sums += (fields & kEvenFields) | uint64_t{fields >> kSide & kEvenFields} << 32;
    }
    if (sums == 0) continue;
    LIFESCOPE_UNROLL(16)
    for (int x = 0; x < kLeafSide / kSide; ++x) {
      out[x] = shades[sums >> (x % 2 * 32 + x / 2 * 2 * kSide) & kSumMask];
    }
  }
}

}  // namespace

void DensityShader::Begin(const Snapshot& snapshot) {
  store_ = SnapshotAccess::StoreOf(snapshot);
  tree_ = SnapshotAccess::TreeOf(snapshot);
  drawn_.Clear();
}

NodeId DensityShader::Find(int level, const Point& index) const {
  return SquareAt(*store_, tree_, level, index);
}

uint8_t DensityShader::ShadeOfBlock(NodeId square, int level, int block_level) const {
  const double density = Density(*store_, square, level);
  return ShadeOfDensity(level == block_level ? density
                                             : std::ldexp(density, 2 * (level - block_level)));
}

void DensityShader::DrawLeaf(NodeId square, int block_level, uint8_t* corner,
                             ptrdiff_t stride) const {
  const Leaf& leaf = store_->leaf(square);
  if (block_level > 0) {
    constexpr std::array kByLevel = {DrawLeafBlocks<1>, DrawLeafBlocks<2>, DrawLeafBlocks<3>,
                                     DrawLeafBlocks<4>};
    return kByLevel[block_level - 1](leaf, corner, stride);
  }
  for (int y = 0; y < kLeafSide; ++y) {
    for (uint32_t row = leaf.rows[y]; row != 0; row &= row - 1) {
      corner[y * stride + std::countr_zero(row)] = shade::kSolid;
    }
  }
}

}  // namespace lifescope
