#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "lifescope/geometry.h"
#include "lifescope/isotropic.h"
#include "lifescope/pattern_file.h"
#include "lifescope/snapshot.h"
#include "lifescope/universe.h"

namespace lifescope {

// These functions work in `universe`, under its rules for threads and failures. docs/analysis.md
// defines each figure. Under a rule with marks they look at the live cells. A rule that brings
// empty space to life has no separate objects, so there a census and ObjectAt are InvalidArgument.
// A pattern with cells off its bounded grid is taken as Universe::Advance would move it, and is
// FailedPrecondition if it does not fit. FindAll takes every cell where it is.

struct Identity;

// A limit on work. Work is reckoned from the pattern alone, so a search ends at the same place on
// any machine, with any threads and under any load.
struct Effort {
  // About what one core of a recent machine does in that time.
  static constexpr Effort OfSeconds(double seconds) { return {seconds * 2e7}; }

  double work = 0;
};

// Later releases may add members at the end of each struct here.
struct AnalysisOptions {
  // How many generations to search. Without it, the search ends after 200,000, or at its limit of
  // work.
  std::optional<int64_t> max_generations = {};
  std::stop_token stop = {};
  // Called often, on the calling thread, with the number of generations searched.
  std::function<void(int64_t)> progress = {};
  // A period to try first, whatever the limits, of at most kLongestGivenPeriod. It may be a
  // multiple of the true one. If it is wrong, the search goes on.
  std::optional<int64_t> period = {};
  // Periods to try early, within the limit of work or the given limit of generations.
  std::vector<int64_t> suggested_periods = {};
  // Makes Identify leave out the figures that need every phase: mod, the populations, heat,
  // volatility and the rules. For a large pattern they take far longer than the rest.
  bool brief = false;
  // Called on the calling thread before those figures are gathered, with all the rest.
  std::function<void(const Identity&)> verdict = {};
  // Makes a census fill in each entry's `matches`.
  bool locate = false;
  // It does not apply if `max_generations` is given.
  Effort effort = Effort::OfSeconds(20);
  // A search that is still going after this long is stopped, and gives only SearchLimit::kTime.
  std::chrono::duration<double> time_limit = std::chrono::duration<double>::max();
  // For the figures that need every phase. It too does not apply if `max_generations` is given.
  Effort effort_for_figures = Effort::OfSeconds(600);
};

inline constexpr int64_t kLongestGivenPeriod = 100'000'000'000'000;

// The long periods that a pattern's name, comments or file name mention.
std::vector<int64_t> PeriodsSuggestedBy(const PatternInfo& info, std::string_view file_name);

// The limit at which a search gave up.
enum class SearchLimit { kNone, kGenerations, kWork, kTime };

// What a pattern was seen to do far ahead, where that could not be proved to last.
struct Sighting {
  enum class Kind { kSeparateObjects, kSteadyGrowth, kQuadraticGrowth };

  Kind kind = Kind::kSeparateObjects;
  BigInt generation;  // The last at which it was seen.
};

// A still life, an oscillator or a spaceship, in whatever place, phase and orientation.
struct ObjectKind {
  friend bool operator==(const ObjectKind& a, const ObjectKind& b) { return a.key == b.key; }
  friend auto operator<=>(const ObjectKind& a, const ObjectKind& b) { return a.key <=> b.key; }

  // Tells it from every other kind of its rule. It is the apgcode if that holds the cells. Any
  // other may be long, and may change from one release to the next.
  std::string key;
  std::string apgcode;  // These two are as in Identity.
  std::string name;
  Motion motion;  // Of one of them.
  Lattice lattice;
  BigInt least_population;
};

// A machine that makes a pattern grow steadily.
struct Source {
  enum class Kind { kGun, kPuffer, kRake };

  // The objects of one kind that it makes in a period.
  struct Emission : ObjectKind {
    uint64_t count = 0;
    std::vector<Point> displacements;  // One for each way that ships leave.
  };

  Kind kind = Kind::kGun;
  Motion motion;
  Lattice lattice;
  // Commonest first. It leaves out what is not a separate object, such as a wick.
  std::vector<Emission> emits;
  // Roughly where it is at the pattern's generation; for one that moves, where its front is.
  Rect place;
};

// Some objects within a pattern.
struct Matches {
  static constexpr size_t kMostPlaces = 10'000;

  BigInt count;
  Snapshot cells;            // Of them all, in state 1 and in Life.
  std::vector<Rect> places;  // The bounds of up to kMostPlaces of them, in reading order.
};

// What becomes of a pattern. A field that does not apply to the kind is empty.
struct Verdict {
  enum class Kind {
    kEmpty,
    kStillLife,
    kOscillator,
    kSpaceship,
    kSettles,
    kGrowing,
    kUnknown,
    kQuadratic
  };

  bool grows() const { return kind == Kind::kGrowing || kind == Kind::kQuadratic; }

  Kind kind = Kind::kUnknown;
  int64_t generations_searched = 0;
  // The first generation, from the pattern's own on, at which it is settled.
  std::optional<BigInt> settles_at;
  // It is settled from its own generation, which is not 0, so when it settled is not known.
  bool already_settled = false;
  // Of steady growth: one for each velocity, or none if they could not all be told.
  std::vector<Source> sources;
  // Why the kind is unknown, or else why an Identity lacks the figures that need every phase.
  SearchLimit limit_met = SearchLimit::kNone;
  std::optional<Sighting> seen;  // Only if the kind is unknown.
};

// lifescope/words.h gives its speed, heading and remark.
struct Identity : Verdict {
  std::optional<BigInt> period;  // Also of a growing pattern.
  std::optional<BigInt> growth;  // Cells gained in each period.

  // Still lifes, oscillators and spaceships.
  std::optional<Point> displacement;
  Lattice lattice;
  std::optional<BigInt> mod;
  std::optional<BigInt> least_population;
  std::optional<BigInt> greatest_population;
  std::optional<double> heat;
  std::optional<double> volatility;  // Oscillators only.
  std::string apgcode;               // Only of an object with two states that needs no grid.
  std::string name;                  // If it is in Lifescope's library.

  // On a bounded grid: the spaceship of the plane that it is, going round; or the period that a
  // finite grid has once it has settled.
  std::optional<ObjectKind> going_round;
  std::optional<BigInt> final_period;
  // If the kind is unknown, it has no period this short. That can be far past
  // `generations_searched`.
  int64_t periods_searched = 0;
  // The isotropic rules in which a still life, an oscillator or a spaceship has just the same
  // phases.
  std::optional<RuleRange> rules;
};

absl::StatusOr<Identity> Identify(Universe& universe, const Snapshot& pattern,
                                  const AnalysisOptions& options = {});

// A pattern that is periodic or empty from the start has the kind kSettles.
struct Census : Verdict {
  struct Entry : ObjectKind {
    uint64_t count = 0;
    std::vector<Snapshot> objects;  // In their places at generation `counted_at`.
    Matches matches;                // See AnalysisOptions::locate.
  };

  // When it settles, or if it grows steadily, a generation at which the objects that are clear of
  // its sources were counted. Without it there are no entries.
  std::optional<BigInt> counted_at;
  std::vector<Entry> entries;  // Commonest first.
};

// Runs the pattern until it settles, and splits what is left into objects. More than 10 million
// cells of ash are OutOfRange. The lists of objects are the caller's, and take about 200 bytes for
// each outside the budget.
absl::StatusOr<Census> TakeCensus(Universe& universe, const Snapshot& pattern,
                                  const AnalysisOptions& options = {});
// The same, but it keeps only one object of each kind.
absl::StatusOr<Census> CountObjects(Universe& universe, const Snapshot& pattern,
                                    const AnalysisOptions& options = {});
// The same for a small pattern that can be counted in a few milliseconds, and else nothing.
absl::StatusOr<std::optional<Census>> CountObjectsIfQuick(Universe& universe,
                                                          const Snapshot& pattern);

// The still life, oscillator or spaceship that has the live cell nearest to `cell`, in its place,
// whatever the rest of the pattern is doing. It is empty if there is no such object within `radius`
// cells. Objects of over 5,000 cells, 256 cells across or period 400 may be missed.
absl::StatusOr<Snapshot> ObjectAt(Universe& universe, const Snapshot& pattern, const Point& cell,
                                  int radius = 3, const std::stop_token& stop = {});

// Every copy of `wanted` that no other live cell of `pattern` touches: in each turn of the
// lattice, unless a rule of two states tells those apart, and in any phase if
// it has a period of up to 1,000. Time goes by the distinct parts of the pattern, not by the
// copies. InvalidArgument if `wanted` is empty, and OutOfRange if it has over 100,000 cells.
absl::StatusOr<Matches> FindAll(Universe& universe, const Snapshot& pattern, const Snapshot& wanted,
                                const std::stop_token& stop = {});
// The same for `wanted` just as it is: a cell for each offset by which it can be moved onto a copy.
absl::StatusOr<Snapshot> OffsetsOfCopies(Universe& universe, const Snapshot& pattern,
                                         const Snapshot& wanted, const std::stop_token& stop = {});
// A copy of `stamp` moved by each cell of `offsets`. Where copies overlap, the higher state wins.
// OutOfRange if both have over 100,000 cells.
absl::StatusOr<Snapshot> Convolve(Universe& universe, const Snapshot& stamp,
                                  const Snapshot& offsets, const std::stop_token& stop = {});

// The pattern as it is now, cut into parts in reading order. Each still life, oscillator and
// spaceship is a part, and so is each cluster of the other cells. Mere marks are left out. A
// pattern that has not settled is OutOfRange past 300,000 cells or 20,000 distinct clusters.
absl::StatusOr<std::vector<Snapshot>> SplitIntoObjects(Universe& universe, const Snapshot& pattern,
                                                       const std::stop_token& stop = {});

}  // namespace lifescope
