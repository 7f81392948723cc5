#include "board/board.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "base/compiler.h"

namespace lifescope {
namespace {

constexpr int kOwnPane = 4;
constexpr size_t kFlagsInWord = 64;
// Cell (0, 0) is this far into its pane, so that a soup starts in the middle of one.
constexpr int kOriginInPane = 4;

// The pane that has a column or a row, and the place in it.
std::pair<int64_t, int64_t> SplitCoordinate(int64_t coordinate) {
  const int64_t shifted = coordinate + kOriginInPane + int64_t{kPaneSide} * BoardCell::kReach;
  return {shifted / kPaneSide - BoardCell::kReach, shifted % kPaneSide};
}

uint32_t ColumnsOf(const PanePlane& cells, int first_row, int rows) {
  uint32_t columns = 0;
  for (int y = first_row; y < first_row + rows; ++y) columns |= cells.rows[y];
  return columns;
}

// Outside the kernels, std::popcount is a call, which would also keep a loop from using vectors.
uint32_t CellsInRow(uint32_t row) {
  row -= row >> 1 & 0x55555555;
  row = (row & 0x33333333) + (row >> 2 & 0x33333333);
  row = (row + (row >> 4)) & 0x0F0F0F0F;
  row += row >> 8;
  return (row + (row >> 16)) & 0xFF;
}

int CellsIn(const PanePlane& cells) {
  uint32_t count = 0;
  for (const uint32_t row : cells.rows) count += CellsInRow(row);
  return static_cast<int>(count);
}

BoardCell StepToNeighbour(int neighbour) { return {neighbour % 3 - 1, neighbour / 3 - 1}; }

}  // namespace

Board::Board(const Kernel& kernel, std::shared_ptr<const PaneLaw> law)
    : step_panes_(kernel.step_panes), law_(std::move(law)) {
  Clear();
}

void Board::Clear(int64_t generation) {
  // One long-lived pattern must not keep its memory, or slow the clearing of the map.
  if (panes_.size() > 256) {
    planes_ = std::vector<PanePlane>();
    scratch_ = std::vector<PaneStep::Square>();
    by_place_ = {};
  }
  by_place_.Clear();
  panes_.assign(1, {});
  around_.assign(1, {});
  planes_.assign(law_->planes, {});
  is_woken_.assign(kFlagsInWord, 0);
  awake_ = {};
  newly_occupied_.clear();
  last_edited_ = last_step_ = 0;
  population_ = work_ = 0;
  generation_ = generation;
}

Box Board::BoxOfPane(uint32_t pane) const {
  const BoardCell place = panes_[pane].place;
  return Box{0, 0, kPaneSide, kPaneSide}.MovedBy(place.x() * kPaneSide - kOriginInPane,
                                                 place.y() * kPaneSide - kOriginInPane);
}

uint32_t Board::PaneAt(BoardCell place) {
  const auto pane = static_cast<uint32_t>(panes_.size());
  if (const auto [known, is_new] = by_place_.Insert(std::bit_cast<int64_t>(place), pane); !is_new)
    return known;
  panes_.push_back({place});
  around_.emplace_back();
  for (int plane = 0; plane < law_->planes; ++plane) planes_.emplace_back();
  if (pane % kFlagsInWord == 0) is_woken_.resize(pane + kFlagsInWord);
  for (int i = 0; i < 9; ++i) {
    const uint32_t* neighbour = by_place_.Find(std::bit_cast<int64_t>(place + StepToNeighbour(i)));
    if (neighbour == nullptr) {
      panes_[pane].missing |= 1 << i;
      continue;
    }
    around_[pane][i] = *neighbour;
    around_[*neighbour][8 - i] = pane;
    panes_[*neighbour].missing &= ~(1 << (8 - i));
  }
  return pane;
}

PanePlane Board::OccupiedCellsOf(uint32_t pane) const {
  PanePlane cells = *PlanesOf(pane);
  for (int plane = 1; plane < law_->planes; ++plane) {
    for (int y = 0; y < kPaneSide; ++y) cells.rows[y] |= PlanesOf(pane)[plane].rows[y];
  }
  return cells;
}

void Board::AddToRow(uint32_t pane, int64_t y, uint32_t cells, int plane) {
  uint32_t fresh = cells;
  for (int other = 0; other < law_->planes; ++other) fresh &= ~PlanesOf(pane)[other].rows[y];
  planes_[size_t{pane} * law_->planes + plane].rows[y] |= cells;
  panes_[pane].population += CellsInRow(fresh);
  population_ += CellsInRow(fresh);
  last_step_ = 0;
}

void Board::AddRow(int64_t x, int64_t y, uint32_t cells, int plane) {
  const auto [pane_y, row] = SplitCoordinate(y);
  auto [pane_x, column] = SplitCoordinate(x);
  for (uint64_t rest = uint64_t{cells} << column; rest != 0; rest >>= kPaneSide, ++pane_x) {
    const uint32_t own = static_cast<uint32_t>(rest << kPaneMargin) & kPaneColumns;
    if (own == 0) continue;
    if (const BoardCell place(pane_x, pane_y);
        last_edited_ == 0 || panes_[last_edited_].place != place)
      last_edited_ = PaneAt(place);
    AddToRow(last_edited_, row, own, plane);
  }
}

void Board::Add(std::span<const BoardCell> cells, BoardCell offset) {
  for (size_t next = 0; next < cells.size();) {
    const BoardCell first = cells[next];
    uint32_t row = 0;
    for (; next < cells.size() && cells[next].state() == first.state() && cells[next] >= first &&
           cells[next] < first + BoardCell(32, 0);
         ++next)
      row |= uint32_t{1} << (cells[next] - first).x();
    const BoardCell start = first + offset;
    for (unsigned planes = first.state() == 1 ? 1 : (first.state() - 1) << 1; planes != 0;
         planes &= planes - 1)
      AddRow(start.x(), start.y(), row, std::countr_zero(planes));
  }
}

void Board::Add(const Picture& picture) {
  const PanePlane* added = picture.planes.data();
  for (const BoardCell place : picture.places) {
    const uint32_t pane = PaneAt(place);
    for (PanePlane& own : std::span(planes_).subspan(size_t{pane} * law_->planes, law_->planes)) {
      for (int y = 0; y < kPaneSide; ++y) own.rows[y] |= added->rows[y];
      ++added;
    }
    const int population = CellsIn(OccupiedCellsOf(pane));
    population_ += population - std::exchange(panes_[pane].population, population);
  }
  last_step_ = 0;
}

// The panes around it stay empty without it, so none needs waking.
void Board::Erase(const Island& island) {
  for (const uint32_t pane : island) {
    std::fill_n(&planes_[size_t{pane} * law_->planes], law_->planes, PanePlane{});
    population_ -= std::exchange(panes_[pane].population, 0);
  }
}

LIFESCOPE_INLINE void Board::Wake(uint32_t pane, unsigned reach) {
  for (unsigned missing = reach & panes_[pane].missing; missing != 0; missing &= missing - 1)
    PaneAt(panes_[pane].place + StepToNeighbour(std::countr_zero(missing)));
  // The flag of pane 0 takes those that are not woken, which saves a branch that cannot be
  // predicted. Every load comes before the first store, or it would wait for that store's address.
  const uint32_t* const around = around_[pane].data();
  const auto woken = [&](int i) { return around[i] & (0 - (reach >> i & 1)); };
  [is_woken = is_woken_.data()](auto... panes) { ((is_woken[panes] = 1), ...); }(
      woken(0), woken(1), woken(2), woken(3), woken(4), woken(5), woken(6), woken(7), woken(8));
}

void Board::ListWoken() {
  is_woken_[0] = 0;
  if (listed_.size() < panes_.size()) listed_.resize(2 * panes_.size());
  const std::span<uint8_t> is_woken = is_woken_;
  uint32_t* next = listed_.data();
  for (size_t first = 0; first < is_woken.size(); first += kFlagsInWord) {
    // The product gathers the lowest bits of eight bytes. One long loop has fewer ends to
    // mispredict.
    uint64_t woken = 0;
    for (size_t byte = 0; byte < kFlagsInWord; byte += 8) {
      uint64_t flags = 0;
      std::memcpy(&flags, &is_woken[first + byte], sizeof(flags));
      woken |= flags * 0x0102040810204080 >> 56 << byte;
    }
    std::memset(&is_woken[first], 0, kFlagsInWord);
    for (; woken != 0; woken &= woken - 1) *next++ = first + std::countr_zero(woken);
  }
  awake_ = {listed_.data(), next};
}

// As if every cell had just been born.
void Board::WakeAll() {
  for (const uint32_t pane : awake_) is_woken_[pane] = 1;
  for (uint32_t pane = 1; pane < panes_.size(); ++pane) {
    if (panes_[pane].population == 0) continue;
    const PanePlane cells = OccupiedCellsOf(pane);
    Wake(pane, PaneReachOf(ColumnsOf(cells, 0, kPaneMargin), ColumnsOf(cells, 0, kPaneSide),
                           ColumnsOf(cells, kPaneSide - kPaneMargin, kPaneMargin)));
  }
  ListWoken();
}

void Board::Step(int generations) {
  // A square that has not changed gives the same result only under the same steps.
  if (std::exchange(last_step_, generations) != generations ||
      (law_->has_phases && generations % 2 != 0))
    WakeAll();
  const size_t count = awake_.size();
  if (scratch_.size() < (count + 1) * law_->planes)
    scratch_.resize((count + count / 4 + 8) * law_->planes);
  if (changes_.size() < count) changes_.resize(2 * count);
  step_panes_({*law_, generation_ % 2 != 0, generations, awake_, around_.data(), planes_.data(),
               scratch_.data(), changes_.data()});
  newly_occupied_.clear();
  for (size_t i = 0; i < count; ++i) {
    const uint32_t pane = awake_[i];
    const auto [reach, population] = changes_[i];
    const int before = std::exchange(panes_[pane].population, population);
    population_ += population - before;
    if (before == 0 && population != 0) newly_occupied_.push_back(pane);
    Wake(pane, reach);
  }
  ListWoken();
  generation_ += generations;
  work_ += static_cast<int64_t>(count);
}

Box Board::Bounds() const {
  Box bounds;
  for (uint32_t pane = 1; pane < panes_.size(); ++pane) {
    if (panes_[pane].population == 0) continue;
    const Box whole = BoxOfPane(pane);
    if (!bounds.empty() && bounds.Holds(whole)) continue;
    const PanePlane cells = OccupiedCellsOf(pane);
    const uint32_t columns = ColumnsOf(cells, 0, kPaneSide) >> kPaneMargin;
    Box box{std::countr_zero(columns), 0, static_cast<int64_t>(std::bit_width(columns)), kPaneSide};
    while (cells.rows[box.top] == 0) ++box.top;
    while (cells.rows[box.bottom - 1] == 0) --box.bottom;
    bounds.Include(box.MovedBy(whole.left, whole.top));
  }
  return bounds;
}

void Board::ListCellsOf(std::span<uint32_t> panes, BoardCells& cells) const {
  cells.clear();
  std::ranges::sort(panes, {}, [&](uint32_t pane) { return panes_[pane].place; });
  // The panes of one band, which are listed a row of them all at a time.
  struct InBand {
    PanePlane occupied;
    uint32_t pane;
    BoardCell corner;
  };
  absl::InlinedVector<InBand, 8> band;
  for (size_t next = 0; next < panes.size(); band.clear()) {
    const int64_t band_y = panes_[panes[next]].place.y();
    for (; next < panes.size() && panes_[panes[next]].place.y() == band_y; ++next) {
      const Box box = BoxOfPane(panes[next]);
      band.push_back(
          {OccupiedCellsOf(panes[next]), panes[next], {box.left - kPaneMargin, box.top}});
    }
    for (int y = 0; y < kPaneSide; ++y) {
      for (const auto& [occupied, pane, corner] : band) {
        for (uint32_t row = occupied.rows[y]; row != 0; row &= row - 1) {
          const int x = std::countr_zero(row);
          uint32_t age = 0;
          for (int plane = 1; plane < law_->planes; ++plane)
            age |= (PlanesOf(pane)[plane].rows[y] >> x & 1) << (plane - 1);
          cells.push_back(corner + BoardCell(x, y, static_cast<int>(std::min(age + 1, 255U))));
        }
      }
    }
  }
}

void Board::ListCells(BoardCells& cells) const {
  absl::InlinedVector<uint32_t, 64> occupied;
  for (uint32_t pane = 1; pane < panes_.size(); ++pane) {
    if (panes_[pane].population != 0) occupied.push_back(pane);
  }
  ListCellsOf(occupied, cells);
}

void Board::ListCells(const Island& island, BoardCells& cells) const {
  Island panes = island;
  ListCellsOf(panes, cells);
}

void Board::TakePicture(Picture& picture) const {
  picture.places.clear();
  picture.planes.clear();
  for (uint32_t pane = 1; pane < panes_.size(); ++pane) {
    if (panes_[pane].population == 0) continue;
    picture.places.push_back(panes_[pane].place);
    for (int plane = 0; plane < law_->planes; ++plane)
      picture.planes.push_back(PlanesOf(pane)[plane]);
  }
}

void Board::FindIslands(int most_cells, std::vector<Island>& islands) const {
  constexpr size_t kMostPanes = 4;
  islands.clear();
  for (const uint32_t first : awake_) {
    int nearby = 0;
    for (const uint32_t pane : around_[first]) nearby += panes_[pane].population;
    int cells = panes_[first].population;
    if (nearby > most_cells || cells == 0) continue;
    Island island = {first};
    // Each is found from the first of its panes that is awake.
    bool fits = true;
    for (size_t i = 0; i < island.size() && fits; ++i) {
      for (int side = 0; side < 9 && fits; ++side) {
        const uint32_t pane = around_[island[i]][side];
        if (side == kOwnPane || panes_[pane].population == 0 ||
            std::ranges::count(island, pane) != 0)
          continue;
        cells += panes_[pane].population;
        fits = island.size() < kMostPanes && cells <= most_cells &&
               (pane > first || !std::ranges::binary_search(awake_, pane));
        if (fits) island.push_back(pane);
      }
    }
    if (fits) islands.push_back(std::move(island));
  }
}

}  // namespace lifescope
