// The hash is the sum of kAcross^x * kDown^y over the cells, modulo 2^64. Moving a pattern
// multiplies it by a known power, so a square's sum follows from those of its quarters.

#include <array>
#include <vector>

#include "base/compiler.h"
#include "base/status.h"
#include "store/bounded_cache.h"
#include "tree/access.h"
#include "tree/fold.h"
#include "tree/queries.h"

namespace lifescope {
namespace {

// Each leaves 3 or 5 when divided by 8, so its powers repeat only after 2^62.
constexpr uint64_t kAcross = 0x9E3779B97F4A7C15;
constexpr uint64_t kDown = 0xD1B54A32D192ED03;
constexpr uint64_t kBetweenPlanes = 0xA0761D6478BD642F;
constexpr int kOrderBits = 62;

uint64_t PowerOf(uint64_t base, const BigInt& exponent) {
  uint64_t power = 1;
  for (int bit = 0; bit < kOrderBits; ++bit, base *= base) {
    if (exponent.Bit(bit)) power *= base;
  }
  return power;
}

// For each byte of a row, the sum of the cells that it may hold.
constexpr auto kSumsOfBytes = [] {
  std::array<std::array<uint64_t, 256>, kLeafSide / 8> sums{};
  uint64_t power = 1;
  for (int x = 0; x < kLeafSide; ++x, power *= kAcross) {
    for (int byte = 0; byte < 256; ++byte) sums[x / 8][byte] += (byte >> x % 8 & 1) * power;
  }
  return sums;
}();

constexpr auto kPowersDown = [] {
  std::array<uint64_t, kLeafSide> powers{1};
  for (int y = 1; y < kLeafSide; ++y) powers[y] = powers[y - 1] * kDown;
  return powers;
}();

uint64_t SumOfLeaf(const Leaf& leaf) {
  uint64_t sum = 0;
  LIFESCOPE_UNROLL(32)
  for (int y = 0; y < kLeafSide; ++y) {
    const uint32_t row = leaf.rows[y];
    sum += kPowersDown[y] * (kSumsOfBytes[0][row & 255] + kSumsOfBytes[1][row >> 8 & 255] +
                             kSumsOfBytes[2][row >> 16 & 255] + kSumsOfBytes[3][row >> 24]);
  }
  return sum;
}

absl::StatusOr<uint64_t> SumOfTree(const NodeStore& store, Tree tree, const Interrupt& interrupt) {
  // What moves a square of each level by its own side.
  std::vector<std::pair<uint64_t, uint64_t>> sides = {{kAcross, kDown}};
  while (std::ssize(sides) < tree.level) {
    const auto [across, down] = sides.back();
    sides.emplace_back(across * across, down * down);
  }
  BoundedCache<NodeId, uint64_t> known(nullptr, size_t{16} << 20);
  absl::Status status;
  size_t joins = 0;
  const uint64_t sum = Fold(
      tree,
      [&](const Tree& square) -> std::optional<uint64_t> {
        if (square.empty() || !status.ok()) return 0;
        if (IsLeaf(square.root)) return SumOfLeaf(store.leaf(square.root));
        for (const NodeId child : store.children(square.root)) store.Prefetch(child);
        return known.Find(square.root);
      },
      [&](const Tree& square, int quadrant) {
        return Tree{store.children(square.root)[quadrant], square.level - 1};
      },
      [&](const Tree& square, const std::array<uint64_t, 4>& parts) {
        const auto [across, down] = sides[square.level - 1];
        const uint64_t whole =
            parts[kNw] + across * parts[kNe] + down * (parts[kSw] + across * parts[kSe]);
        known.Insert(square.root, whole);
        if (++joins % 4096 == 0) status.Update(interrupt.Check());
        return whole;
      });
  RETURN_IF_ERROR(status);
  return sum;
}

}  // namespace

absl::StatusOr<uint64_t> ShapeHashOf(const Snapshot& pattern, const Interrupt& interrupt) {
  const std::optional<Rect> bounds = pattern.Bounds();
  if (!bounds) return 0;
  const StateTree tree = SnapshotAccess::StateTreeOf(pattern);
  uint64_t hash = 0;
  for (int plane = kMaxPlanes - 1; plane >= 0; --plane) {
    ASSIGN_OR_RETURN(const uint64_t sum,
                     SumOfTree(*SnapshotAccess::StoreOf(pattern), tree.plane(plane), interrupt));
    hash = hash * kBetweenPlanes + sum;
  }
  const Point offset = TreeCorner(tree.level) - bounds->Corner();
  return hash * PowerOf(kAcross, offset.x) * PowerOf(kDown, offset.y);
}

}  // namespace lifescope
