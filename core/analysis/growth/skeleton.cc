// Far in the future, each junction's place shows its velocity, and its period is that of a window
// which travels with it. All that is only a guess, which ExpandsForEver then has to prove.

#include "analysis/growth/skeleton.h"

#include <algorithm>
#include <numeric>

#include "analysis/settling.h"
#include "analysis/subject.h"
#include "base/geometry.h"
#include "base/numbers.h"
#include "base/status.h"
#include "store/node.h"

namespace lifescope {
namespace {

constexpr int64_t kLongestSkeletonPeriod = int64_t{1} << 32;

class SkeletonFinder {
 public:
  SkeletonFinder(const Operations& ops, const Snapshot& start, const BigInt& reach, BigInt age,
                 int64_t beat)
      : ops_(ops),
        start_(start),
        origin_(MiddleCell(start.Bounds().value_or(Rect()))),
        age_(std::move(age)),
        beat_(beat),
        skeleton_{.reach = reach, .period = beat} {}

  // Junctions are told by their smallest squares, or else by those of `level`. Without one this is
  // only a glance, which also leaves out the search for long periods.
  absl::StatusOr<std::optional<Skeleton>> Run(std::optional<int> level) {
    Snapshot& future = skeleton_.future;
    ASSIGN_OR_RETURN(future, ops_.Jump(start_, age_));
    ASSIGN_OR_RETURN(const std::vector<Rect> places,
                     level ? FindPlaces(*level) : JunctionsIn(future, kSquareLevel));
    if (places.empty() || !std::ranges::all_of(places, [&](const Rect& at) { return Add(at); }))
      return std::nullopt;
    for (const Junction& junction : skeleton_.junctions) {
      ASSIGN_OR_RETURN(const std::optional<int64_t> multiple, PeriodsToRepeat(junction, !level));
      if (!multiple || !Lengthen(*multiple)) return std::nullopt;
    }
    ASSIGN_OR_RETURN(const Snapshot later, ops_.Jump(future, skeleton_.period));
    std::vector<Point> displacements;
    displacements.reserve(skeleton_.junctions.size());
    for (const Junction& junction : skeleton_.junctions)
      displacements.push_back(junction.displacement);
    ASSIGN_OR_RETURN(const bool lasts,
                     ExpandsForEver(ops_, {future, later, origin_, age_, displacements}));
    return lasts ? std::optional(skeleton_) : std::nullopt;
  }

 private:
  static Point Times(const Point& step, int64_t count) { return {step.x * count, step.y * count}; }

  // There are none if the pattern is not simple enough.
  absl::StatusOr<std::vector<Rect>> JunctionsIn(const Snapshot& cells, int level) const {
    auto found = FindJunctions(cells, level, skeleton_.reach * 4, ops_.interrupt());
    return absl::IsOutOfRange(found.status()) ? std::vector<Rect>() : found;
  }

  // Only large squares show where thin streams cross, or the corner of a sparse field. At a round
  // age such a corner tends to lie just between squares, so the pattern is first moved a little.
  absl::StatusOr<std::vector<Rect>> FindPlaces(int level) const {
    ASSIGN_OR_RETURN(std::vector<Rect> places, JunctionsIn(skeleton_.future, kSquareLevel));
    const BigInt eighth = BigInt(1) << (level - 3);
    const Point nudge{eighth * 2, eighth * 5};
    ASSIGN_OR_RETURN(const Snapshot nudged, ops_.Shift(skeleton_.future, nudge));
    ASSIGN_OR_RETURN(const std::vector<Rect> rough_places, JunctionsIn(nudged, level));
    for (const Rect& rough : rough_places) {
      const Rect place = Moved(rough, -nudge);
      const Rect near = Grown(place, skeleton_.reach * 4);
      if (std::ranges::none_of(places, [&](const Rect& other) { return Overlap(other, near); }))
        places.push_back(place);
    }
    return places;
  }

  // How far a junction moves in `period`, if that is a whole number of cells.
  std::optional<Point> DisplacementOf(const Rect& place, int64_t period) const {
    const Point travelled = MiddleCell(place) - origin_;
    const BigInt doubt = (skeleton_.reach * 4 + place.width + place.height) * period;
    Point displacement;
    for (const auto axis : {&Point::x, &Point::y}) {
      displacement.*axis = (travelled.*axis * period + age_ / 2) / age_;
      if ((displacement.*axis * age_ - travelled.*axis * period).Abs() > doubt) return std::nullopt;
    }
    return displacement;
  }

  bool Lengthen(int64_t multiple) {
    if (skeleton_.period > kLongestSkeletonPeriod / multiple) return false;
    skeleton_.period *= multiple;
    for (Junction& junction : skeleton_.junctions)
      junction.displacement = Times(junction.displacement, multiple);
    return true;
  }

  // Returns false if the place shows no velocity.
  bool Add(const Rect& place) {
    constexpr int64_t kMostBeats = 1 << 14;
    for (int64_t period = beat_; period <= beat_ * kMostBeats; period += beat_) {
      const std::optional<Point> displacement = DisplacementOf(place, period);
      if (!displacement || !CanReturn(start_.rule(), period, *displacement)) continue;
      if (!Lengthen(period / std::gcd(period, skeleton_.period))) return false;
      skeleton_.junctions.push_back({place, Times(*displacement, skeleton_.period / period)});
      return true;
    }
    return false;
  }

  Rect WindowOn(const Junction& junction) const {
    constexpr int kWidestMargin = 2048;
    return Grown(junction.bounds, std::min<BigInt>(skeleton_.reach, kWidestMargin));
  }

  // `later` is so many periods after the future.
  absl::StatusOr<bool> Repeats(const Junction& junction, const Snapshot& later,
                               int64_t periods) const {
    return WindowRepeats(ops_, skeleton_.future, later, WindowOn(junction),
                         Times(junction.displacement, periods));
  }

  absl::StatusOr<bool> RepeatsAfter(const Junction& junction, int64_t periods) const {
    ASSIGN_OR_RETURN(const Snapshot later,
                     ops_.Jump(skeleton_.future, BigInt(skeleton_.period) * periods));
    return Repeats(junction, later, periods);
  }

  absl::StatusOr<std::optional<int64_t>> PeriodsToRepeat(const Junction& junction,
                                                         bool is_glance) const {
    const int64_t most_in_turn = is_glance ? 4 : std::max<int64_t>(256, 4096 / skeleton_.period);
    // Only what light can bring to the window is run, which is far less than the whole.
    const BigInt light = BigInt(skeleton_.period) * start_.rule().range();
    Snapshot later;
    for (int periods = 1, horizon = 0; periods <= most_in_turn; ++periods) {
      if (periods > horizon) {
        horizon = std::max(4 * horizon, 1);
        ASSIGN_OR_RETURN(
            later, ops_.Crop(skeleton_.future, Grown(WindowOn(junction), light * 2 * horizon)));
        ASSIGN_OR_RETURN(later, ops_.Jump(later, skeleton_.period * (periods - 1)));
      }
      ASSIGN_OR_RETURN(later, ops_.Jump(later, skeleton_.period));
      ASSIGN_OR_RETURN(const bool repeats, Repeats(junction, later, periods));
      if (repeats) return periods;
    }
    if (is_glance) return std::nullopt;
    // A longer period nearly always has only small factors, so it divides their product.
    constexpr int64_t kProduct = int64_t{23} * 13 * 11 * 7 * 25 * 27 * 512;
    ASSIGN_OR_RETURN(const bool repeats, RepeatsAfter(junction, kProduct));
    if (!repeats) return std::nullopt;
    return LeastPeriod(kProduct, [&](int64_t periods) { return RepeatsAfter(junction, periods); });
  }

  const Operations& ops_;
  const Snapshot& start_;
  const Point origin_;
  const BigInt age_;
  const int64_t beat_;
  Skeleton skeleton_;
};

// Whether something is on its way to a distant edge, where a jump would slow to a crawl.
absl::StatusOr<bool> HeadsForAnEdge(const Operations& ops, const Snapshot& start,
                                    const BigInt& reach) {
  const Grid& grid = start.rule().grid();
  if (!grid.IsBounded()) return false;
  ASSIGN_OR_RETURN(const Snapshot later, ops.Jump(start, reach << 12));
  const Rect bounds = Hull(start.Bounds().value_or(Rect()), later.Bounds().value_or(Rect()));
  return (grid.width != 0 ? bounds.width : bounds.height) > reach;
}

}  // namespace

absl::StatusOr<bool> WindowRepeats(const Operations& ops, const Snapshot& earlier,
                                   const Snapshot& later, const Rect& window,
                                   const Point& displacement) {
  ASSIGN_OR_RETURN(const Snapshot before, ops.Crop(earlier, window));
  ASSIGN_OR_RETURN(const Snapshot after, ops.Crop(later, Moved(window, displacement)));
  if (before.Population() != after.Population()) return false;
  ASSIGN_OR_RETURN(const Snapshot expected, ops.Shift(before, displacement));
  return after.HasSameCells(expected);
}

absl::StatusOr<std::optional<Skeleton>> FindSkeleton(const Operations& ops, const Snapshot& start,
                                                     int64_t generations_run, int64_t beat,
                                                     Scrutiny scrutiny) {
  if (FillsEmptySpace(start.rule())) return std::nullopt;
  const BigInt reach = Reach(start, generations_run);
  if (scrutiny == Scrutiny::kGlance) {
    if (start.rule().grid().IsBounded()) return std::nullopt;
    // By then a junction's place shows how far it moves in a few beats.
    const BigInt age = BigInt(1) << ((reach * beat).BitWidth() + 6);
    return SkeletonFinder(ops, start, reach, age, beat).Run(std::nullopt);
  }
  const BigInt age = FarFuture(start, generations_run) * 16;
  ASSIGN_OR_RETURN(const bool is_doomed, HeadsForAnEdge(ops, start, reach));
  if (is_doomed) return std::nullopt;
  constexpr int kLevelOfLargeSquares = 10;
  ASSIGN_OR_RETURN(std::optional<Skeleton> skeleton,
                   SkeletonFinder(ops, start, reach, age, beat).Run(kLevelOfLargeSquares));
  if (skeleton) return skeleton;
  // A later look tells closer velocities apart, and has room for still larger squares.
  return SkeletonFinder(ops, start, reach * 16, age << 20, beat).Run(reach.BitWidth() + 2);
}

}  // namespace lifescope
