#include "analysis/small/small_run.h"

#include <cmath>

#include "base/status.h"

namespace lifescope {
namespace {

// In steps of the Board.
constexpr int64_t kBetweenLooks = 16;
constexpr int64_t kBetweenCheckpoints = 16;
constexpr int64_t kFirstReview = 64;
constexpr int64_t kLongestPause = 64;
constexpr int64_t kLongestPeriodOfPopulation = 128;

// Whatever is larger or slower stays on the Board, which is only less quick.
constexpr int kMostCellsOfLiftedShips = 48;
constexpr int kLongestPeriodOfLiftedShip = 12;
// The main engine is quicker to get there.
constexpr double kLongestWaitForEncounter = 8192;

// Whether a ship will come near anything that a pane's cells could become in one step.
auto IsInTheWayOf(const Piece& ship, int64_t now) {
  return [&ship, now](const Box& pane) {
    return Encounter(ship.track, Track::Still(pane.GrownBy(Board::kLongestStep))).LastsTo(now);
  };
}

// Calls `visit` with the Encounter of each two pieces that do not move alike.
template <typename Visit>
void ForEachEncounter(std::span<const Piece> pieces, Visit visit) {
  for (const Piece& ship : pieces) {
    if (!ship.track.Moves()) continue;
    for (const Piece& other : pieces) {
      if (!ship.track.MovesLike(other.track)) visit(Encounter(ship.track, other.track));
    }
  }
}

}  // namespace

void SmallRun::Start() {
  book_.ForgetIfLarge();
  ships_.clear();
  populations_.assign(1, board_.population());
  first_generation_ = board_.generation();
  SaveIn(start_);
  for (Checkpoint& checkpoint : latest_) checkpoint.generation = -1;
  next_census_ = 0;
  pause_ = kBetweenLooks / 2;
  next_review_ = kFirstReview;
}

void SmallRun::SaveIn(Checkpoint& checkpoint) const {
  checkpoint.generation = board_.generation();
  board_.TakePicture(checkpoint.picture);
  checkpoint.ships = ships_;
}

int64_t SmallRun::PopulationOf(std::span<const Piece> pieces, int64_t generation) {
  int64_t population = 0;
  for (const Piece& piece : pieces) {
    const bool is_in_phase = (piece.period <= 2 || piece.period == Board::kLongestStep) &&
                             (generation - piece.generation) % Board::kLongestStep == 0;
    population +=
        std::ssize((is_in_phase ? piece.shape : book_.At(piece, generation).shape)->cells);
  }
  return population;
}

void SmallRun::ListCellsOf(std::span<const Piece> pieces, int64_t generation, BoardCells& cells) {
  for (const Piece& piece : pieces) book_.At(piece, generation).AppendCellsTo(cells);
  std::ranges::sort(cells);
}

void SmallRun::ListCells(BoardCells& cells) {
  board_.ListCells(cells);
  if (!ships_.empty()) ListCellsOf(ships_, generation(), cells);
}

void SmallRun::LiftShips() {
  const int64_t now = generation();
  board_.FindIslands(kMostCellsOfLiftedShips, islands_);
  for (const Board::Island& island : islands_) {
    board_.ListCells(island, cells_);
    book_.SplitIntoClusters(cells_, now, kLongestPeriodOfLiftedShip, pieces_);
    const auto is_clear = [&](const Piece& ship) {
      const auto meets = [&](const Piece& other) {
        return &other != &ship && Encounter(ship.track, other.track).LastsTo(now);
      };
      return ship.is_ship() && std::ranges::none_of(pieces_, meets) &&
             std::ranges::none_of(ships_, meets) &&
             !board_.AnyOccupied(IsInTheWayOf(ship, now), island);
    };
    if (!std::ranges::all_of(pieces_, is_clear)) continue;
    ships_.insert(ships_.end(), pieces_.begin(), pieces_.end());
    board_.Erase(island);
  }
}

// One that is put back may be in the way of another.
void SmallRun::RecallShips() {
  const int64_t now = generation();
  for (auto ship = ships_.begin(); ship != ships_.end();) {
    if (!board_.AnyOccupied(IsInTheWayOf(*ship, now))) {
      ++ship;
      continue;
    }
    const Piece present = book_.At(*ship, now);
    board_.Add(present.shape->cells, present.corner);
    ships_.erase(ship);
    ship = ships_.begin();
  }
}

void SmallRun::Step() {
  board_.Step();
  if (std::ranges::any_of(ships_, [&](const Piece& ship) {
        return board_.AnyNewlyOccupied(IsInTheWayOf(ship, generation()));
      }))
    RecallShips();
  populations_.push_back(board_.population() + PopulationOf(ships_, generation()));
}

// Chaos hardly ever repeats so many populations in a row.
int64_t SmallRun::PeriodOfPopulation() const {
  constexpr int kRepeats = 6;
  const auto last = populations_.rbegin();
  for (int64_t lag = 1;
       lag <= std::min(kLongestPeriodOfPopulation, std::ssize(populations_) - kRepeats); ++lag) {
    if (*last == last[lag] && std::equal(last, last + kRepeats, last + lag)) return lag;
  }
  return 0;
}

// The least lag over which the population has gained the same, time after time.
int64_t SmallRun::BeatOfPopulation() const {
  const int64_t last = std::ssize(populations_) - 1;
  for (int64_t lag = 1; lag <= last / 4; ++lag) {
    int64_t step = last - last / 4;
    while (step <= last &&
           populations_[step] + populations_[step - 2 * lag] == 2 * populations_[step - lag])
      ++step;
    if (step > last) return lag;
  }
  return 0;
}

std::optional<double> SmallRun::FindNextEncounter(int64_t steps_in_period) {
  // An object's population repeats sooner than it does, if it comes back turned.
  const auto longest =
      static_cast<int>(std::clamp<int64_t>(4 * steps_in_period * Board::kLongestStep, 32, 1024));
  board_.ListCells(cells_);
  if (!book_.SplitIntoOrbits(cells_, generation(), longest, pieces_)) return std::nullopt;
  for (const Piece& ship : ships_) {
    const auto may_touch = [&](const Piece& piece) { return piece.track.StaysNear(ship.track); };
    if (std::ranges::any_of(pieces_, may_touch)) return std::nullopt;
    pieces_.push_back(ship);
  }
  double next = Encounter::kForEver;
  ForEachEncounter(pieces_, [&](const Encounter& encounter) {
    if (encounter.LastsTo(generation())) next = std::min(next, encounter.from);
  });
  return next;
}

std::optional<SmallRun::News> SmallRun::LookForEnd(int64_t steps, bool is_asleep) {
  beat_ = 0;
  if (steps >= next_review_) {
    next_review_ += std::bit_floor(static_cast<uint64_t>(steps)) / 2;
    beat_ = BeatOfPopulation();
  }
  int64_t lag = is_asleep ? 1 : 0;
  if (lag == 0 && steps >= next_census_) lag = PeriodOfPopulation();
  if (beat_ != 0 && gain() == 0) lag = beat_;
  if (lag != 0) {
    const std::optional<double> encounter = FindNextEncounter(lag);
    if (encounter == Encounter::kForEver) return News::kSettled;
    const double wait = std::max(encounter.value_or(0) - static_cast<double>(generation()), 0.0);
    if (is_asleep || wait > kLongestWaitForEncounter) return News::kBeyondBoard;
    if (encounter) beat_ = 0;
    pause_ = std::min(2 * pause_, kLongestPause);
    next_census_ = steps + pause_ + static_cast<int64_t>(wait) / Board::kLongestStep;
  }
  return std::nullopt;
}

absl::StatusOr<SmallRun::News> SmallRun::RunOn(const Limits& limits, const Interrupt& interrupt,
                                               const std::function<void(int64_t)>& progress) {
  while (age() + Board::kLongestStep <= limits.generations) {
    Step();
    const int64_t steps = std::ssize(populations_) - 1;
    const bool is_asleep = board_.IsAsleep();
    if (steps % kBetweenLooks != 0 && !is_asleep) continue;
    if (steps % kBetweenCheckpoints == 0)
      SaveIn(latest_[steps / kBetweenCheckpoints % latest_.size()]);

    if (const std::optional<News> end = LookForEnd(steps, is_asleep)) return *end;
    LiftShips();
    if (beat_ != 0) return News::kRegular;
    if (board_.work() > limits.work || populations_.back() > limits.cells || board_.IsFull()) break;
    if (progress) progress(age());
    RETURN_IF_ERROR(interrupt.Check());
  }
  return News::kAtLimit;
}

// The pieces are run backward, and compared with the pattern as it is run again from a checkpoint.
absl::StatusOr<int64_t> SmallRun::SettledSince(const Interrupt& interrupt) {
  int64_t from = generation();
  while (from > first_generation_ &&
         populations_[(from - first_generation_) / Board::kLongestStep] ==
             PopulationOf(pieces_, from))
    from -= Board::kLongestStep;
  // Once they match, only an encounter can part them. A ship can strike a spark and leave no trace.
  std::vector<Encounter> encounters;
  double last_encounter = 0;
  ForEachEncounter(pieces_, [&](const Encounter& encounter) {
    if (!encounter.LastsTo(from)) return;
    encounters.push_back(encounter);
    last_encounter = std::max(last_encounter, encounter.until);
  });

  const Checkpoint* checkpoint = &start_;
  for (const Checkpoint& later : latest_) {
    if (later.generation > checkpoint->generation && later.generation <= from) checkpoint = &later;
  }
  Board& replay = spare_board_;
  replay.Clear(checkpoint->generation);
  replay.Add(checkpoint->picture);
  for (const Piece& lifted : checkpoint->ships) {
    const Piece ship = book_.At(lifted, checkpoint->generation);
    replay.Add(ship.shape->cells, ship.corner);
  }
  int64_t since = from;
  for (int64_t now = replay.generation(), steps = 1; now < generation();
       now = replay.generation(), ++steps) {
    if (steps % 256 == 0) RETURN_IF_ERROR(interrupt.Check());
    // No ship is lifted here, and each leaves a trail of empty panes.
    if (steps % 1024 == 0 && replay.IsFull()) {
      Board::Picture picture;
      replay.TakePicture(picture);
      replay.Clear(now);
      replay.Add(picture);
    }
    if (now == since || (now > since && std::ranges::any_of(encounters, [&](const Encounter& one) {
                           return one.Holds(now - 1);
                         }))) {
      bool matches = replay.population() == PopulationOf(pieces_, now);
      if (matches) {
        replay.ListCells(cells_);
        expected_.clear();
        ListCellsOf(pieces_, now, expected_);
        matches = cells_ == expected_;
      }
      if (!matches) since = now + 1;
    }
    if (now >= since && static_cast<double>(now) > last_encounter) break;
    replay.Step(now < from ? Board::kLongestStep : 1);
  }
  return since;
}

}  // namespace lifescope
