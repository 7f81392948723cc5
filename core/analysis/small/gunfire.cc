// The ships that have left are set aside, and the rest is run alone for one beat. If it has then
// come back with some more ships, it will do so in every beat, unless a ship touches it or another
// ship.

#include "analysis/small/gunfire.h"

#include <cmath>

namespace lifescope {
namespace {

constexpr int kLongestPeriodOfShot = 12;
// A machine may need a ship of its own that is this far outside it.
constexpr int kYard = 8;
constexpr int64_t kLongestBeat = 2048;

bool KeepsItsPopulation(ShapeBook& book, const Piece& ship) {
  for (int phase = 1; phase < ship.period; ++phase) {
    if (book.At(ship, ship.generation + phase).shape->cells.size() != ship.shape->cells.size())
      return false;
  }
  return true;
}

// `phases` are the machine's bounds in each generation of a beat, from `now` on.
bool StaysClearOf(const std::vector<Box>& phases, const Track& ship, int64_t now) {
  Box hull;
  for (const Box& phase : phases) hull.Include(phase);
  const Encounter passage(ship, Track::Still(hull));
  for (int64_t age = 0; passage.LastsTo(now + age); ++age) {
    if (age == kLongestBeat ||
        Encounter(ship, Track::Still(phases[age % phases.size()])).Holds(now + age))
      return false;
  }
  return true;
}

// Whether, on one axis, all that the two will ever pass over is apart.
bool GoSeparateWays(const Track& a, const Track& b, int64_t now) {
  const auto is_before = [time = static_cast<double>(now)](const Track::Side& first,
                                                           const Track::Side& second) {
    return first.speed <= 0 && second.speed >= 0 &&
           first.most + first.speed * time + kInfluence + 1 <= second.least + second.speed * time;
  };
  return is_before(a.across, b.across) || is_before(b.across, a.across) ||
         is_before(a.down, b.down) || is_before(b.down, a.down);
}

// Whether `ship` is clear of the copies of `shot` that are fired one beat later, two, and so on.
bool StaysClearOfStream(const Track& ship, const Track& shot, int64_t now, int64_t beat) {
  if (!ship.MovesLike(shot)) return GoSeparateWays(ship, shot, now);
  // A copy that is t generations younger is as far from the ship as the shot itself would be if it
  // went backward for that long, while the ship stood still.
  Track standing = ship;
  Track backward = shot;
  for (const auto side : {&Track::across, &Track::down}) {
    (standing.*side).speed = 0;
    (backward.*side).speed *= -1;
  }
  const Encounter lags(standing, backward);
  const auto length = static_cast<double>(beat);
  return !lags.LastsTo(beat) || std::max(std::ceil(lags.from / length), 1.0) * length > lags.until;
}

bool AnyMeet(const std::vector<Piece>& ships, int64_t now) {
  for (size_t i = 0; i < ships.size(); ++i) {
    for (size_t other = 0; other < i; ++other) {
      if (Encounter(ships[i].track, ships[other].track).LastsTo(now)) return true;
    }
  }
  return false;
}

// The least period of what the populations gain, which end one beat after they begin.
int64_t PeriodOfGains(const std::vector<int64_t>& populations) {
  const int64_t beat = std::ssize(populations) - 1;
  for (int64_t period = 1;; ++period) {
    const int64_t gain = populations[period] - populations[0];
    int64_t age = period;
    while (age <= beat && populations[age] - populations[age - period] == gain) ++age;
    if (beat % period == 0 && age > beat) return period;
  }
}

}  // namespace

std::optional<Gunfire> ProveGunfire(SmallRun& run) {
  const int64_t now = run.generation();
  const int64_t beat = run.beat();
  if (run.gain() <= 0 || beat > kLongestBeat) return std::nullopt;
  ShapeBook& book = run.book();
  BoardCells cells;
  run.ListCells(cells);
  std::vector<Piece> ships;
  book.SplitIntoClusters(cells, now, kLongestPeriodOfShot, ships);
  Box yard;
  for (const Piece& piece : ships) {
    if (!piece.is_ship()) yard.Include(piece.Bounds().GrownBy(kYard));
  }
  BoardCells machine;
  std::erase_if(ships, [&](const Piece& piece) {
    if (piece.is_ship() && !Encounter(piece.track, Track::Still(yard)).LastsTo(now)) return false;
    piece.AppendCellsTo(machine);
    return true;
  });
  std::ranges::sort(machine);

  Board& board = run.spare_board();
  board.Clear(now);
  board.Add(machine);
  std::vector<Box> phases;
  std::vector<int64_t> populations = {board.population()};
  for (int64_t age = 0; age < beat; ++age) {
    if (board.population() == 0 || board.IsFull()) return std::nullopt;
    phases.push_back(board.Bounds());
    board.Step(1);
    populations.push_back(board.population());
  }
  board.ListCells(cells);
  BoardCells fired;
  std::ranges::set_difference(cells, machine, std::back_inserter(fired));
  if (fired.empty() || fired.size() + machine.size() != cells.size()) return std::nullopt;

  // Each beat begins as this one did, so the shots are taken to be fired now.
  std::vector<Piece> shots;
  book.SplitIntoClusters(fired, now, kLongestPeriodOfShot, shots);
  const auto flies_free = [&](const Piece& ship) {
    return ship.is_ship() && KeepsItsPopulation(book, ship) &&
           StaysClearOf(phases, ship.track, now) &&
           std::ranges::all_of(shots, [&](const Piece& shot) {
             return StaysClearOfStream(ship.track, shot.track, now, beat);
           });
  };
  if (!std::ranges::all_of(ships, flies_free) || !std::ranges::all_of(shots, flies_free) ||
      AnyMeet(ships, now) || AnyMeet(shots, now))
    return std::nullopt;
  const int64_t period = PeriodOfGains(populations);
  return Gunfire{{period, populations[period] - populations[0]}, run.age()};
}

}  // namespace lifescope
