#include "render/state_shader.h"

#include <algorithm>

#include "tree/access.h"
#include "tree/queries.h"

namespace lifescope {

void StateShader::Begin(const Snapshot& snapshot) {
  store_ = SnapshotAccess::StoreOf(snapshot);
  tree_ = SnapshotAccess::StateTreeOf(snapshot);
  densities_.Begin(snapshot);
  ranking_.emplace(snapshot.rule());
  drawn_.Clear();
  const int states = snapshot.rule().states();
  for (int density = shade::kSparsest; density <= shade::kSolid; ++density) {
    const int faintness = (shade::kSolid - density) * shade::FaintnessCount(states) / shade::kSolid;
    fading_[density] = shade::OfState(0, faintness, states);
  }
}

Planes StateShader::Find(int level, const Point& index) const {
  Planes square{};
  for (int i = 0; i < kMaxPlanes; ++i) square[i] = SquareAt(*store_, tree_.plane(i), level, index);
  return square;
}

std::array<Planes, 4> StateShader::Quarters(const Planes& square) const {
  std::array<Planes, 4> quarters{};
  for (int i = 0; i < 4; ++i) quarters[i] = QuarterOf(*store_, square, i);
  return quarters;
}

const uint8_t* StateShader::DrawnBefore(const Planes& square, const uint8_t* corner) {
  // The table is outside the memory budget, so it stops growing at about 6 MiB.
  constexpr size_t kMostRemembered = 90'000;
  if (const uint8_t* const* twin = drawn_.Find(square)) return *twin;
  if (drawn_.size() < kMostRemembered) drawn_.Insert(square, corner);
  return nullptr;
}

StateShader::LeafRanks StateShader::RanksIn(const Planes& leaves) const {
  LeafRanks cells;
  UnpackLeaves(*store_, leaves, cells.data(), kLeafSide);
  for (int y = 0; y < kLeafSide; ++y) {
    if (store_->leaf(leaves[0]).rows[y] == 0) continue;
    for (uint8_t& cell : std::span(cells).subspan(y * kLeafSide, kLeafSide))
      cell = ranking_->RankOf(cell);
  }
  return cells;
}

uint8_t StateShader::RankToShow(Planes square, int level) {
  // A tree can be thousands of levels deep, and a picture has millions of blocks.
  constexpr int kDeepestSearch = 32;
  StateRanking::Prospect prospect = ranking_->ProspectOf(square);
  for (int depth = 0; depth < kDeepestSearch && !prospect.certain(); ++depth) {
    if (level - depth == kLeafLevel) return std::ranges::max(RanksIn(square));
    prospect = {};
    for (const Planes& quarter : Quarters(square)) {
      if (const auto other = ranking_->ProspectOf(quarter); other > prospect) {
        prospect = other;
        square = quarter;
      }
    }
  }
  return prospect.least;
}

uint8_t StateShader::ShadeOfBlock(const Planes& square, int level, int block_level) {
  return ShadeOf(RankToShow(square, level), densities_.ShadeOfBlock(square[0], level, block_level));
}

void StateShader::DrawLeaf(const Planes& square, int block_level, uint8_t* corner,
                           ptrdiff_t stride) {
  densities_.DrawLeaf(square[0], block_level, corner, stride);
  LeafRanks ranks = RanksIn(square);
  // Each round halves the side, in place.
  int side = kLeafSide;
  for (int level = 0; level < block_level; ++level) {
    side /= 2;
    for (int y = 0; y < side; ++y) {
      const uint8_t* upper = &ranks[2 * y * kLeafSide];
      const uint8_t* lower = upper + kLeafSide;
      std::array<uint8_t, kLeafSide / 2> row{};
      for (size_t x = 0; x < row.size(); ++x) {
        row[x] = std::max(std::max(upper[2 * x], upper[2 * x + 1]),
                          std::max(lower[2 * x], lower[2 * x + 1]));
      }
      std::ranges::copy(row, &ranks[y * kLeafSide]);
    }
  }
  for (int y = 0; y < side; ++y) {
    uint8_t* shades = corner + y * stride;
    for (int x = 0; x < side; ++x) shades[x] = ShadeOf(ranks[y * kLeafSide + x], shades[x]);
  }
}

}  // namespace lifescope
