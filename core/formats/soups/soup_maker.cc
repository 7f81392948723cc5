#include "search/soups/soup_maker.h"

#include <array>
#include <map>

#include "absl/strings/str_cat.h"
#include "base/geometry.h"
#include "base/numbers.h"
#include "base/status.h"
#include "base/text.h"

namespace lifescope {
namespace {

constexpr int kSoupSide = 16;

template <typename... Symmetries>
constexpr unsigned GroupOf(Symmetries... members) {
  return (1U | ... | (1U << static_cast<int>(members)));
}

constexpr unsigned kHalfTurn = GroupOf(Symmetry::kRotate180);
constexpr unsigned kQuarterTurns =
    kHalfTurn | GroupOf(Symmetry::kRotateClockwise, Symmetry::kRotateAnticlockwise);
constexpr unsigned kOneMirror = GroupOf(Symmetry::kFlipTopBottom);
constexpr unsigned kTwoMirrors = kOneMirror | kHalfTurn | GroupOf(Symmetry::kFlipLeftRight);
constexpr unsigned kOneDiagonal = GroupOf(Symmetry::kTranspose);
constexpr unsigned kTwoDiagonals = kOneDiagonal | kHalfTurn | GroupOf(Symmetry::kAntiTranspose);
constexpr unsigned kWholeSquare = kQuarterTurns | kTwoMirrors | kTwoDiagonals;

constexpr std::array<SoupSymmetry, 16> kSoupSymmetries = {{
    {"C1", GroupOf(), false, false},
    {"C2_1", kHalfTurn, true, true},
    {"C2_2", kHalfTurn, true, false},
    {"C2_4", kHalfTurn, false, false},
    {"C4_1", kQuarterTurns, true, true},
    {"C4_4", kQuarterTurns, false, false},
    {"D2_+1", kOneMirror, false, true},
    {"D2_+2", kOneMirror, false, false},
    {"D2_x", kOneDiagonal, false, false},
    {"D4_+1", kTwoMirrors, true, true},
    {"D4_+2", kTwoMirrors, true, false},
    {"D4_+4", kTwoMirrors, false, false},
    {"D4_x1", kTwoDiagonals, true, true},
    {"D4_x4", kTwoDiagonals, false, false},
    {"D8_1", kWholeSquare, true, true},
    {"D8_4", kWholeSquare, false, false},
}};

// Whether that symmetry of the square, about a centre `half` half cells up and left of the cell
// (0, 0), moves cells as some turn and shift of the lattice would.
bool IsMoveOf(const Lattice& lattice, Symmetry copy, const Point& half) {
  return std::ranges::any_of(lattice.turns(), [&](Symmetry turn) {
    const auto shift_at = [&](const Point& cell) {
      const Point image = Apply(copy, cell + cell + half);
      return Point{image.x >> 1, image.y >> 1} - lattice.Turned(cell, turn);
    };
    return lattice.AllowsShift(shift_at({})) && shift_at({1, 0}) == shift_at({}) &&
           shift_at({0, 1}) == shift_at({});
  });
}

}  // namespace

std::span<const SoupSymmetry> SoupSymmetry::All() { return kSoupSymmetries; }

absl::StatusOr<SoupSymmetry> SoupSymmetry::Named(std::string_view name) {
  std::string names;
  for (const SoupSymmetry& symmetry : All()) {
    if (Lowercase(symmetry.name) == Lowercase(name)) return symmetry;
    names.append(" ").append(symmetry.name);
  }
  return absl::InvalidArgumentError("the symmetry must be one of" + names);
}

absl::Status SoupSymmetry::CheckSuits(const Lattice& lattice) const {
  const auto suits = [&](const SoupSymmetry& symmetry) {
    const Point half{int{!symmetry.centre_is_in_column}, int{!symmetry.centre_is_in_row}};
    return std::ranges::all_of(kSquareSymmetries, [&](Symmetry copy) {
      return !symmetry.Has(copy) || IsMoveOf(lattice, copy, half);
    });
  };
  if (suits(*this)) return absl::OkStatus();
  std::string names;
  for (const SoupSymmetry& other : All()) {
    if (suits(other)) names.append(" ").append(other.name);
  }
  return absl::InvalidArgumentError(
      std::string(name) + " is a symmetry of squares; the cells of this rule have" + names);
}

SoupMaker::SoupMaker(std::string_view seed, const SoupSymmetry& symmetry) : seed_(seed.size()) {
  for (const char letter : seed) seed_ = RandomWord(seed_, static_cast<unsigned char>(letter));
  // In half cells from the centre.
  struct Place {
    int x, y;
  };
  const Place first{symmetry.centre_is_in_column ? 0 : 1, symmetry.centre_is_in_row ? 0 : 1};
  std::map<NearCell, int> bits;
  for (int bit = 0; bit < kSoupSide * kSoupSide; ++bit) {
    for (const Symmetry turn : kSquareSymmetries) {
      const Place image =
          Apply(turn, Place{first.x + bit % kSoupSide * 2, first.y + bit / kSoupSide * 2});
      // Where copies overlap, the first cell decides for all of its images.
      if (symmetry.Has(turn)) bits.try_emplace({image.x >> 1, image.y >> 1}, bit);
    }
  }
  for (const auto& [cell, bit] : bits) sites_.push_back({cell, bit});
}

absl::StatusOr<SoupMaker> SoupMaker::Create(const SoupRecipe& recipe) {
  ASSIGN_OR_RETURN(const SoupSymmetry symmetry, SoupSymmetry::Named(recipe.symmetry));
  RETURN_IF_ERROR(symmetry.CheckSuits(recipe.rule.lattice()));
  SoupMaker maker(recipe.seed, symmetry);
  const Grid& grid = recipe.rule.grid();
  if (!grid.IsBounded()) return maker;
  NearBounds bounds;
  for (const Site& site : maker.sites_) bounds.Add(site.cell);
  for (Site& site : maker.sites_) {
    site.cell.first -= bounds.left + bounds.width() / 2;
    site.cell.second -= bounds.top + bounds.height() / 2;
    if (grid.Contains({site.cell.first, site.cell.second})) continue;
    return absl::InvalidArgumentError(absl::StrCat("these soups are ", bounds.width(), " by ",
                                                   bounds.height(),
                                                   " cells, which does not fit the grid"));
  }
  return maker;
}

const std::vector<NearCell>& SoupMaker::CellsOf(uint64_t number) {
  std::array<uint64_t, kSoupSide * kSoupSide / 64> words{};
  for (size_t i = 0; i < words.size(); ++i) words[i] = RandomWord(RandomWord(seed_, number), i);
  cells_.clear();
  for (const Site& site : sites_) {
    if ((words[site.bit / 64] >> site.bit % 64 & 1) != 0) cells_.push_back(site.cell);
  }
  return cells_;
}

absl::StatusOr<Snapshot> SoupPattern(const Operations& ops, std::span<const NearCell> cells,
                                     const Rule& rule) {
  ASSIGN_OR_RETURN(const Snapshot soup, PatternOf(ops, cells, {}, {}));
  return soup.WithRule(rule);
}

absl::StatusOr<Snapshot> MakeSoup(Universe& universe, const SoupRecipe& recipe, uint64_t number) {
  return CatchingBadAlloc([&]() -> absl::StatusOr<Snapshot> {
    ASSIGN_OR_RETURN(SoupMaker maker, SoupMaker::Create(recipe));
    return SoupPattern({universe, {}}, maker.CellsOf(number), recipe.rule);
  });
}

}  // namespace lifescope
