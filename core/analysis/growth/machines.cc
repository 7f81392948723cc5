// Each machine is at a junction of the skeleton. Its period is the least of a window which travels
// with it. What it emits is what crosses out of the junction in one period. The far end of a stream
// is a junction too, but nothing crosses there.

#include "analysis/growth/machines.h"

#include <algorithm>
#include <functional>
#include <map>
#include <tuple>

#include "analysis/objects/objects.h"
#include "analysis/work.h"
#include "base/geometry.h"
#include "base/numbers.h"
#include "base/status.h"

namespace lifescope {
namespace {

// The viewer centres on the front to follow it, and a close view has room for little more.
constexpr int kDepthOfFront = 16;

struct Beat {
  int64_t period;
  Point displacement;
};

// For each kind of object and its displacement, how many more cross out of a junction in a period
// than cross in.
using Traffic = std::map<std::tuple<ObjectKind, BigInt, BigInt>, int64_t>;

std::vector<Source::Emission> EmissionsOf(const Traffic& traffic) {
  std::vector<Source::Emission> emits;
  for (const auto& [flow, outward] : traffic) {
    const auto& [kind, x, y] = flow;
    if (outward <= 0) continue;
    if (emits.empty() || emits.back() != kind) emits.push_back({kind});
    emits.back().count += outward;
    if (x != 0 || y != 0) emits.back().displacements.push_back({x, y});
  }
  std::ranges::stable_sort(emits, std::greater(), &Source::Emission::count);
  return emits;
}

bool StartsIn(const Snapshot& object, const Rect& box) {
  return box.Contains(object.Bounds().value_or(Rect()).Corner());
}

class MachineFinder {
 public:
  MachineFinder(Operations ops, const Subject& subject, const Skeleton& skeleton)
      : ops_(std::move(ops)),
        subject_(subject),
        open_(subject.WithNoWalls()),
        start_(subject.cells()),
        skeleton_(skeleton),
        reach_(skeleton.reach) {}

  absl::StatusOr<std::vector<Machine>> Run() {
    if (!open_.IsInTheOpen() || reach_.BitWidth() > 40) return std::vector<Machine>();
    ASSIGN_OR_RETURN(future_, subject_.InTheOpen(ops_, skeleton_.future));
    for (const Junction& junction : skeleton_.junctions) {
      ASSIGN_OR_RETURN(const Beat beat,
                       Shortened(junction.bounds, {skeleton_.period, junction.displacement}));
      ASSIGN_OR_RETURN(const bool understood, Examine(junction.bounds, beat));
      if (!understood) return std::vector<Machine>();
    }
    if (!AddWickMaker()) return std::vector<Machine>();
    std::ranges::sort(machines_, {}, [](const Machine& machine) {
      const Source& source = machine.source;
      uint64_t objects = 0;
      for (const Source::Emission& emission : source.emits) objects += emission.count;
      return std::tuple(-Ratio(objects, source.motion.period), machine.bounds.y, machine.bounds.x);
    });
    return machines_;
  }

 private:
  // A wick has two ends that look alike. It is credited to the one that moves. Returns false if
  // both do.
  bool AddWickMaker() {
    const bool any_moves = std::ranges::any_of(wick_ends_, Moves);
    if (any_moves || !machines_.empty()) std::erase_if(wick_ends_, std::not_fn(Moves));
    if (wick_ends_.size() > 1 || (any_moves && puffer_has_wick_)) return false;
    machines_.insert(machines_.end(), wick_ends_.begin(), wick_ends_.end());
    return true;
  }
  static bool Moves(const Machine& machine) { return machine.source.kind != Source::Kind::kGun; }

  // Nothing can cross a band this wide in `period`, even while the junction moves the other way.
  BigInt BandWidth(int64_t period) const { return BigInt(period + 16) * 2 * start_.rule().range(); }

  // The shortest part of `beat` that the junction has too.
  absl::StatusOr<Beat> Shortened(const Rect& junction, const Beat& beat) const {
    const auto moved_in = [&](int64_t period) {
      return Point{beat.displacement.x * period / beat.period,
                   beat.displacement.y * period / beat.period};
    };
    // The window holds the junction, and all that comes out of it in the longer beat.
    const Rect window = Grown(junction, reach_ + BandWidth(beat.period) * 2);
    const auto repeats = [&](int64_t period) -> absl::StatusOr<bool> {
      const Point moved = moved_in(period);
      const int64_t parts = beat.period / period;
      if (Point{moved.x * parts, moved.y * parts} != beat.displacement ||
          !CanReturn(start_.rule(), period, moved))
        return false;
      ASSIGN_OR_RETURN(const Snapshot later, ops_.Jump(skeleton_.future, period));
      return WindowRepeats(ops_, skeleton_.future, later, window, moved);
    };
    ASSIGN_OR_RETURN(const int64_t period, LeastPeriod(beat.period, repeats));
    return Beat{period, moved_in(period)};
  }

  // The copy of an object that is so many beats nearer to the junction, or further if negative.
  absl::StatusOr<Snapshot> NearerCopy(const Cycle& object, const Beat& beat, int beats) const {
    ASSIGN_OR_RETURN(const Snapshot earlier,
                     object.At(ops_, future_.generation() - beat.period * beats));
    return ops_.Shift(earlier, {beat.displacement.x * beats, beat.displacement.y * beats});
  }

  absl::Status NoteTraffic(const Cycle& object, const Rect& junction, const Beat& beat,
                           Traffic& traffic) {
    if (StartsIn(object.phase, junction)) return absl::OkStatus();
    for (const int outward : {1, -1}) {
      ASSIGN_OR_RETURN(const Snapshot neighbour, NearerCopy(object, beat, outward));
      if (!StartsIn(neighbour, junction)) continue;
      // A spark of a large ship can pass for an object, but it has no stream of copies behind it.
      for (const int beats : {61, 1009}) {
        ASSIGN_OR_RETURN(Snapshot missing, NearerCopy(object, beat, -outward * beats));
        ASSIGN_OR_RETURN(missing, ops_.Difference(missing, future_));
        if (!missing.IsEmpty()) return absl::OkStatus();
      }
      ASSIGN_OR_RETURN(const ObjectKind* kind, sorter_.AddObject(open_, object));
      traffic[{*kind, object.displacement.x, object.displacement.y}] += outward;
    }
    return absl::OkStatus();
  }

  absl::StatusOr<Snapshot> CellsAround(const Rect& inner, const BigInt& width) const {
    ASSIGN_OR_RETURN(const Snapshot near, ops_.Crop(future_, Grown(inner, width)));
    return ops_.Paint(near, inner, 0);
  }

  // Whether an unbroken line of cells leads away.
  absl::StatusOr<bool> HasWick(const Rect& inner) const {
    constexpr int kLength = 1000;
    ASSIGN_OR_RETURN(const Snapshot around, CellsAround(inner, kLength));
    if (around.Population() > kMostLooseCells) return false;
    return std::ranges::any_of(
        ClustersOf(NearCellsOf(around), 4 * start_.rule().range()), [](const auto& cluster) {
          const NearBounds bounds = NearBoundsOf(cluster);
          return std::max(bounds.width(), bounds.height()) > kLength * 9 / 10;
        });
  }

  // Returns false if the junction makes something, but what kind of machine it is cannot be told.
  absl::StatusOr<bool> Examine(const Rect& junction, const Beat& beat) {
    // A machine can reach past its rare squares, as where two of its gliders are about to meet.
    const Rect inner = Grown(junction, reach_);
    ASSIGN_OR_RETURN(const Snapshot band, CellsAround(inner, BandWidth(beat.period)));
    Traffic traffic;
    ASSIGN_OR_RETURN(const bool all_are_objects,
                     ForEachLooseObject(ops_, future_, band, [&](const Cycle& object) {
                       return NoteTraffic(object, inner, beat, traffic);
                     }));

    Source source{.motion = {beat.displacement, beat.period},
                  .lattice = start_.rule().lattice(),
                  .emits = EmissionsOf(traffic)};
    ASSIGN_OR_RETURN(const bool has_wick, all_are_objects ? false : HasWick(inner));
    puffer_has_wick_ |= has_wick && !source.emits.empty() && beat.displacement != Point{};
    if (source.emits.empty() && !has_wick) return true;
    if (beat.displacement != Point{}) {
      const bool leaves_ash =
          has_wick || std::ranges::any_of(source.emits, [](const auto& emission) {
            return emission.displacements.empty();
          });
      if (!leaves_ash && !all_are_objects) return false;
      source.kind = leaves_ash ? Source::Kind::kPuffer : Source::Kind::kRake;
    }
    ASSIGN_OR_RETURN(const Rect front, FrontOf(junction, beat.displacement));
    source.place = Machine{source, front, future_.generation()}.BoundsAt(start_.generation());
    (source.emits.empty() ? wick_ends_ : machines_)
        .push_back({source, junction, future_.generation()});
    return true;
  }

  absl::StatusOr<Rect> FrontOf(const Rect& junction, const Point& heading) const {
    ASSIGN_OR_RETURN(Snapshot cells, ops_.Crop(future_, junction));
    Rect front = cells.Bounds().value_or(junction);
    if (heading == Point{}) return front;
    const bool across = heading.x.Abs() >= heading.y.Abs();
    BigInt& length = across ? front.width : front.height;
    const BigInt behind = std::max<BigInt>(length - kDepthOfFront, 0);
    if ((across ? heading.x : heading.y) > 0) (across ? front.x : front.y) += behind;
    length -= behind;
    ASSIGN_OR_RETURN(cells, ops_.Crop(cells, front));
    return cells.Bounds().value_or(front);
  }

  const Operations ops_;
  const Subject& subject_;
  const Subject open_;
  const Snapshot& start_;
  const Skeleton& skeleton_;
  const BigInt& reach_;
  // Without any walls. Those are all within the junction that stays in place.
  Snapshot future_;
  AshSorter sorter_{ops_, AshSorter::Keep::kOneOfEachKind};
  std::vector<Machine> machines_;
  std::vector<Machine> wick_ends_;
  bool puffer_has_wick_ = false;
};

// The verdict that a pattern grows is worth having even if the rest takes too much work or room.
template <typename Result>
absl::StatusOr<Result> OrNothing(absl::StatusOr<Result> result) {
  if (result.ok() || !IfStopped(result.status()).ok()) return result;
  return Result();
}

absl::StatusOr<std::optional<BigInt>> SortAshAfter(const Operations& ops, const Subject& subject,
                                                   const std::vector<Machine>& machines,
                                                   const BigInt& age, AshSorter& sorter) {
  ASSIGN_OR_RETURN(const Snapshot walled, ops.Jump(subject.cells(), age));
  ASSIGN_OR_RETURN(const Snapshot later, subject.InTheOpen(ops, walled));
  ASSIGN_OR_RETURN(const Snapshot walls, ops.Difference(walled, later));
  Snapshot clear = later;
  if (const std::optional<Rect> bounds = walls.Bounds()) {
    ASSIGN_OR_RETURN(clear, ops.Paint(clear, Grown(*bounds, kSquareSide), 0));
  }
  const Subject open = subject.WithNoWalls();
  for (const Machine& machine : machines) {
    // A machine does not move evenly within its period.
    const BigInt sway = machine.source.kind == Source::Kind::kGun ? 0 : kSquareSide;
    ASSIGN_OR_RETURN(clear, ops.Paint(clear, Grown(machine.BoundsAt(later.generation()), sway), 0));
  }
  RETURN_IF_ERROR(ForEachLooseObject(ops, later, clear, [&](const Cycle& object) {
                    return sorter.AddObject(open, object).status();
                  }).status());
  return later.generation();
}

}  // namespace

Rect Machine::BoundsAt(const BigInt& when) const {
  const BigInt time = when - generation;
  return Moved(bounds, {source.motion.displacement.x * time / source.motion.period,
                        source.motion.displacement.y * time / source.motion.period});
}

absl::StatusOr<std::vector<Machine>> FindMachines(const Operations& ops, const Subject& subject,
                                                  const Skeleton& skeleton) {
  return OrNothing(MachineFinder(ops, subject, skeleton).Run());
}

absl::StatusOr<std::optional<BigInt>> SortAshBehind(const Operations& ops, const Subject& subject,
                                                    const std::vector<Machine>& machines,
                                                    int64_t generations_run, AshSorter& sorter) {
  if (machines.empty()) return std::nullopt;
  BigInt age = generations_run;
  for (const Machine& machine : machines) {
    // By then the machine has left its own length behind it.
    const Source& source = machine.source;
    const BigInt moved =
        std::max(source.motion.displacement.x.Abs(), source.motion.displacement.y.Abs());
    const BigInt length = std::max(machine.bounds.width, machine.bounds.height) + kSquareSide;
    age = std::max(age, source.motion.period * 4 +
                            (moved == 0 ? length * 4 : length * source.motion.period / moved));
  }
  age = (age + 999) / 1000 * 1000;
  return OrNothing(SortAshAfter(ops, subject, machines, age, sorter));
}

}  // namespace lifescope
