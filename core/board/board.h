#pragma once

// The engine for small patterns, which would be over before Hashlife or tiles had got going.
//
// The plane is cut into panes. One sleeps while nothing in its square changes from one step to the
// next, which is so for all ash whose period divides the step. A Board holds no nodes, and its
// memory is outside the budget, so its users must stop when it IsFull.

#include <memory>

#include "absl/container/inlined_vector.h"
#include "base/hash_map.h"
#include "board/board_cell.h"
#include "kernels/kernel.h"
#include "lifescope/rule.h"

namespace lifescope {

// Null unless the rule is on the unbounded plane, and is of Generations or has two states and range
// 1 on squares or hexagons.
std::shared_ptr<const PaneLaw> BoardLawOf(const Rule& rule, const Kernel& kernel);

class Board {
 public:
  static constexpr int kLongestStep = kPaneMargin;

  // The cells at one moment, in a form that is quick to take and to put back.
  struct Picture {
    std::vector<BoardCell> places;  // In panes.
    std::vector<PanePlane> planes;
  };
  // A few panes with cells, whose other neighbours have none.
  using Island = absl::InlinedVector<uint32_t, 4>;

  Board(const Kernel& kernel, std::shared_ptr<const PaneLaw> law);
  Board(const Board&) = delete;
  Board& operator=(const Board&) = delete;

  // Empties it. This also mends it after an exception.
  void Clear(int64_t generation = 0);
  // Each of these adds to the cells that are there.
  void Add(std::span<const BoardCell> cells, BoardCell offset = {});
  void Add(const Picture& picture);
  // Bit i of `cells` is for the cell (x + i, y).
  void AddRow(int64_t x, int64_t y, uint32_t cells, int plane);
  void Erase(const Island& island);

  // Panes sleep best if one step is as long as the last.
  void Step(int generations = kLongestStep);

  const PaneLaw& law() const { return *law_; }
  int64_t generation() const { return generation_; }
  int64_t population() const { return population_; }
  // How many times a pane has been stepped since it was cleared.
  int64_t work() const { return work_; }
  // Whether the last step changed nothing.
  bool IsAsleep() const { return awake_.empty() && last_step_ != 0; }
  bool IsFull() const { return planes_.size() > kMostPlanes; }

  Box Bounds() const;
  // These replace what their last argument holds. Cells are in reading order.
  void ListCells(BoardCells& cells) const;
  void ListCells(const Island& island, BoardCells& cells) const;
  void TakePicture(Picture& picture) const;
  // Those that are awake, and have at most so many cells.
  void FindIslands(int most_cells, std::vector<Island>& islands) const;

  // Whether `test` holds for the box of any pane that has cells, but for those of an island.
  template <typename Test>
  bool AnyOccupied(Test test, const Island& but = {}) const {
    for (uint32_t pane = 1; pane < panes_.size(); ++pane) {
      if (panes_[pane].population != 0 && test(BoxOfPane(pane)) &&
          std::ranges::count(but, pane) == 0)
        return true;
    }
    return false;
  }
  // The same for those that had none before the last step.
  template <typename Test>
  bool AnyNewlyOccupied(Test test) const {
    return std::ranges::any_of(newly_occupied_,
                               [&](uint32_t pane) { return test(BoxOfPane(pane)); });
  }

 private:
  // About 10 MiB, with all that goes with them.
  static constexpr size_t kMostPlanes = 1 << 15;

  // Pane 0 is always empty, and stands for every one that has not been made.
  struct Pane {
    BoardCell place;  // In panes.
    uint16_t population = 0;
    uint16_t missing = 0;  // A bit for each neighbour that has not been made.
  };

  Box BoxOfPane(uint32_t pane) const;
  uint32_t PaneAt(BoardCell place);
  const PanePlane* PlanesOf(uint32_t pane) const { return &planes_[size_t{pane} * law_->planes]; }
  PanePlane OccupiedCellsOf(uint32_t pane) const;
  void AddToRow(uint32_t pane, int64_t y, uint32_t cells, int plane);
  void Wake(uint32_t pane, unsigned reach);
  void WakeAll();
  void ListWoken();
  void ListCellsOf(std::span<uint32_t> panes, BoardCells& cells) const;

  void (*step_panes_)(const PaneStep&);
  std::shared_ptr<const PaneLaw> law_;

  // By a pane's number.
  std::vector<Pane> panes_;
  std::vector<PanesAround> around_;
  std::vector<PanePlane> planes_;
  std::vector<uint8_t> is_woken_;  // Only during a step. It is read in words.
  HashMap<int64_t, uint32_t> by_place_;
  uint32_t last_edited_ = 0;

  std::vector<uint32_t> listed_;
  std::span<const uint32_t> awake_;  // The start of that.
  std::vector<PaneStep::Square> scratch_;
  std::vector<PaneChange> changes_;
  std::vector<uint32_t> newly_occupied_;

  int last_step_ = 0;  // 0 if cells have been added since.
  int64_t generation_ = 0;
  int64_t population_ = 0;
  int64_t work_ = 0;
};

}  // namespace lifescope
