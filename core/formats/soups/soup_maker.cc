#include "formats/soups/soup_maker.h"

#include <array>
#include <bit>
#include <random>

#include "absl/strings/str_cat.h"
#include "base/box.h"
#include "base/digests.h"
#include "base/geometry.h"
#include "base/numbers.h"
#include "base/status.h"
#include "base/text.h"
#include "tree/access.h"
#include "tree/run_plotter.h"

namespace lifescope {
namespace {

constexpr int kRandomBits = 256;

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

constexpr std::array<SoupSymmetry, 20> kSoupSymmetries = {{
    {"C1", GroupOf(), false, false},         {"C2_1", kHalfTurn, true, true},
    {"C2_2", kHalfTurn, false, true},        {"C2_4", kHalfTurn, false, false},
    {"C4_1", kQuarterTurns, true, true},     {"C4_4", kQuarterTurns, false, false},
    {"D2_+1", kOneMirror, false, true},      {"D2_+2", kOneMirror, false, false},
    {"D2_x", kOneDiagonal, false, false},    {"D4_+1", kTwoMirrors, true, true},
    {"D4_+2", kTwoMirrors, false, true},     {"D4_+4", kTwoMirrors, false, false},
    {"D4_x1", kTwoDiagonals, true, true},    {"D4_x4", kTwoDiagonals, false, false},
    {"D8_1", kWholeSquare, true, true},      {"D8_4", kWholeSquare, false, false},
    {"8x32", GroupOf(), false, false, 32},   {"4x64", GroupOf(), false, false, 64},
    {"2x128", GroupOf(), false, false, 128}, {"1x256", GroupOf(), false, false, 256},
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

// A cell of a soup, and the random bit that it takes.
struct SoupCell {
  int x;
  int y;
  int bit = 0;
};

// The cells that the symmetry copies. A diagonal mirror keeps one triangle of the square, and a
// second one has the other triangle above the first.
std::vector<SoupCell> OriginalCells(const SoupSymmetry& symmetry, std::string_view seed) {
  std::vector<SoupCell> cells;
  cells.reserve(kRandomBits);
  for (int bit = 0; bit < kRandomBits; ++bit) {
    SoupCell cell{bit % symmetry.width, bit / symmetry.width, bit};
    // Catagolue's older seeds, which start so, were not transposed.
    if (symmetry.name == "C2_2" && !seed.starts_with("l_")) std::swap(cell.x, cell.y);
    if (!symmetry.Has(Symmetry::kTranspose) || cell.x >= cell.y) cells.push_back(cell);
    if (symmetry.members == kTwoDiagonals && cell.x <= cell.y)
      cells.push_back({cell.x, -cell.y - int{!symmetry.centre_is_in_row}, bit});
  }
  return cells;
}

std::vector<SoupCell> CellsOfSoup(const SoupSymmetry& symmetry, std::string_view seed) {
  const std::vector<SoupCell> originals = OriginalCells(symmetry, seed);
  std::vector<SoupCell> cells;
  cells.reserve(originals.size() * std::popcount(symmetry.members));
  for (const Symmetry turn : kSquareSymmetries) {
    if (!symmetry.Has(turn)) continue;
    for (const auto& [x, y, bit] : originals) {
      // In half cells from the centre.
      const SoupCell image = Apply(turn, SoupCell{2 * x + int{!symmetry.centre_is_in_column},
                                                  2 * y + int{!symmetry.centre_is_in_row}});
      cells.push_back({image.x >> 1, image.y >> 1, bit});
    }
  }
  return cells;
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

absl::StatusOr<SoupMaker> SoupMaker::Create(const SoupRecipe& recipe) {
  ASSIGN_OR_RETURN(const SoupSymmetry symmetry, SoupSymmetry::Named(recipe.symmetry));
  const Lattice lattice = recipe.rule.lattice();
  RETURN_IF_ERROR(symmetry.CheckSuits(lattice));
  const std::vector<SoupCell> cells = CellsOfSoup(symmetry, recipe.seed);
  Box bounds;
  for (const SoupCell& cell : cells) bounds.Include(Box{0, 0, 1, 1}.MovedBy(cell.x, cell.y));
  const Grid& grid = recipe.rule.grid();
  const Point wanted = grid.IsBounded() ? Point{-(bounds.width() / 2), -(bounds.height() / 2)}
                                        : Point{bounds.left, bounds.top};
  // The whole is mirrored from left to right, which must not turn triangles over.
  const Point shift = lattice.AllowedShift({wanted.x + bounds.right - 1, wanted.y - bounds.top});
  const Rect placed{shift.x - bounds.right + 1, shift.y + bounds.top, bounds.width(),
                    bounds.height()};
  if (grid.Clip(placed) != placed) {
    return absl::InvalidArgumentError(absl::StrCat("these soups are ", bounds.width(), " by ",
                                                   bounds.height(),
                                                   " cells, which does not fit the grid"));
  }

  SoupMaker maker;
  maker.recipe_ = recipe;
  maker.sites_.reserve(cells.size());
  const int64_t words_in_row = (bounds.width() + 31) / 32;
  for (int64_t word = 0; word < words_in_row * bounds.height(); ++word)
    maker.rows_.push_back({Narrow<int>(placed.x + word % words_in_row * 32),
                           Narrow<int>(placed.y + word / words_in_row), 0});
  for (const auto& [x, y, bit] : cells) {
    const int64_t column = bounds.right - 1 - x;
    maker.sites_.push_back({static_cast<uint8_t>(bit), static_cast<uint8_t>(column % 32),
                            static_cast<uint16_t>((y - bounds.top) * words_in_row + column / 32)});
  }
  return maker;
}

const std::vector<SoupMaker::Row>& SoupMaker::RowsOf(std::string_view number) {
  const auto bytes = Sha256Of(id_.assign(recipe_.seed).append(number));
  for (Row& row : rows_) row.cells = 0;
  for (const auto [bit, column, row] : sites_)
    rows_[row].cells |= (bytes[bit / 8] >> (7 - bit % 8) & 1U) << column;
  return rows_;
}

absl::StatusOr<Snapshot> SoupMaker::PatternOf(std::string_view number,
                                              const std::shared_ptr<NodeStore>& store,
                                              const Interrupt& interrupt) {
  RunPlotter plotter(store, interrupt);
  for (const auto& [x, y, cells] : RowsOf(number)) plotter.PlotRow(x, y, cells);
  ASSIGN_OR_RETURN(const Snapshot soup, plotter.Finish());
  return soup.WithRule(recipe_.rule);
}

absl::StatusOr<Snapshot> MakeSoup(Universe& universe, const SoupRecipe& recipe, uint64_t number) {
  return CatchingBadAlloc([&]() -> absl::StatusOr<Snapshot> {
    ASSIGN_OR_RETURN(SoupMaker maker, SoupMaker::Create(recipe));
    return maker.PatternOf(std::to_string(number), UniverseAccess::StoreOf(universe), {});
  });
}

// It has no digits, so that it is plain where the number of a soup begins.
std::string NewSoupSeed() {
  constexpr std::string_view kLetters = "abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ";
  std::random_device random;
  std::string seed = "k_";
  while (seed.size() < 14) seed += kLetters[random() % kLetters.size()];
  return seed;
}

std::string CatagolueNameOf(const Rule& rule) {
  std::string name = Lowercase(rule.ToString());
  if (rule.family() != Rule::Family::kTwoState || rule.grid().IsBounded() ||
      !name.starts_with('b') || name.find('|') != std::string::npos)
    return "";
  std::erase(name, '/');
  return name;
}

}  // namespace lifescope
