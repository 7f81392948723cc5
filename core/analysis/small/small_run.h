#pragma once

#include "analysis/small/shape_book.h"

namespace lifescope {

// Runs a small pattern on a Board until it is proved to have settled: it is all periodic pieces, no
// two of which will ever be within each other's influence.
//
// A ship that has got clear is lifted off the Board, and goes on as a Piece. Its track never comes
// near another such ship, or near a pane that has cells. If a pane that it would pass gets any, it
// is put back before they can matter.
class SmallRun {
 public:
  enum class News {
    kSettled,
    kRegular,      // It has not settled, but its population has kept to a rhythm for long.
    kBeyondBoard,  // It has an object that is too large or slow, or a collision that is far off.
    kAtLimit,
  };
  struct Limits {
    int64_t generations;
    int64_t work;  // As a Board counts it.
    int64_t cells = 30'000;
  };

  SmallRun(const Kernel& kernel, const std::shared_ptr<const PaneLaw>& law, const Rule& rule)
      : board_(kernel, law), spare_board_(kernel, law), book_(kernel, law, rule) {}

  // The pattern is put on this, and then Start is called.
  Board& board() { return board_; }
  void Start();
  // It may be called again after kRegular, or with other limits. `progress` is told the age.
  absl::StatusOr<News> RunOn(const Limits& limits, const Interrupt& interrupt,
                             const std::function<void(int64_t)>& progress = {});

  ShapeBook& book() { return book_; }
  // For the caller's own trials.
  Board& spare_board() { return spare_board_; }
  // The Board's generation at the start and now.
  int64_t first_generation() const { return first_generation_; }
  int64_t generation() const { return board_.generation(); }
  int64_t age() const { return generation() - first_generation_; }
  // At the start and after each Board::kLongestStep generations. Like the cells, they include the
  // lifted ships.
  const std::vector<int64_t>& populations() const { return populations_; }
  void ListCells(BoardCells& cells);

  // After kRegular: the generations of the rhythm, and the cells gained in the last.
  int64_t beat() const { return beat_ * Board::kLongestStep; }
  int64_t gain() const { return populations_.back() - populations_.rbegin()[beat_]; }

  // After kSettled: all that there is, and the first generation from which it is just that.
  const std::vector<Piece>& pieces() const { return pieces_; }
  absl::StatusOr<int64_t> SettledSince(const Interrupt& interrupt);

 private:
  struct Checkpoint {
    int64_t generation;
    Board::Picture picture;
    std::vector<Piece> ships;
  };

  void Step();
  void LiftShips();
  void RecallShips();
  void SaveIn(Checkpoint& checkpoint) const;
  int64_t PopulationOf(std::span<const Piece> pieces, int64_t generation);
  void ListCellsOf(std::span<const Piece> pieces, int64_t generation, BoardCells& cells);
  // These give a number of steps, or 0.
  int64_t PeriodOfPopulation() const;
  int64_t BeatOfPopulation() const;
  // Returns the generation by which two pieces may meet, which is infinite if it has settled.
  std::optional<double> FindNextEncounter(int64_t steps_in_period);
  // Also sets `beat_`, if it is time to look for one.
  std::optional<News> LookForEnd(int64_t steps, bool is_asleep);

  Board board_;
  Board spare_board_;
  ShapeBook book_;
  std::vector<Piece> ships_;
  std::vector<Piece> pieces_;
  std::vector<int64_t> populations_;
  Checkpoint start_;
  std::array<Checkpoint, 4> latest_;  // A ring.
  int64_t first_generation_ = 0;
  int64_t beat_ = 0;
  // In steps.
  int64_t next_census_ = 0;
  int64_t pause_ = 0;
  int64_t next_review_ = 0;

  // Only to save allocations.
  BoardCells cells_;
  BoardCells expected_;
  std::vector<Board::Island> islands_;
};

}  // namespace lifescope
