#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "lifescope/geometry.h"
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

// Later releases may add members at the end of each struct here, except for Census::Entry.
struct AnalysisOptions {
  // How many generations to search. Without it, the search ends after 200,000 or 20 seconds.
  std::optional<int64_t> max_generations = {};
  std::stop_token stop = {};
  // Called often, on the calling thread, with the number of generations searched.
  std::function<void(int64_t)> progress = {};
  // A period to try first, whatever the limits, of at most kLongestGivenPeriod. It may be a
  // multiple of the true one. If it is wrong, the search goes on.
  std::optional<int64_t> period = {};
  // Periods to try early, within the limit of time or the given limit of generations.
  std::vector<int64_t> suggested_periods = {};
  // Makes Identify leave out the figures that need every phase: mod, the populations, heat and
  // volatility. For a large pattern they take far longer than the rest.
  bool brief = false;
  // Called on the calling thread before those figures are gathered, with all the rest.
  std::function<void(const Identity&)> verdict = {};
  // Makes CountObjects fill in each entry's `matches`.
  bool locate = false;
};

inline constexpr int64_t kLongestGivenPeriod = 100'000'000'000'000;

// The long periods that a pattern's name, comments or file name mention.
std::vector<int64_t> PeriodsSuggestedBy(const PatternInfo& info, std::string_view file_name);

// The limit at which a search gave up.
enum class SearchLimit { kNone, kGenerations, kTime };

// What a pattern was seen to do far ahead, where that could not be proved to last.
struct Sighting {
  enum class Kind { kSeparateObjects, kSteadyGrowth, kQuadraticGrowth };

  Kind kind = Kind::kSeparateObjects;
  BigInt generation;  // The last at which it was seen.
};

// A machine that makes a pattern grow steadily.
struct Source {
  enum class Kind { kGun, kPuffer, kRake };

  // The objects of one kind that it makes in a period.
  struct Emission {
    std::string apgcode;
    std::string name;
    uint64_t count = 0;
    std::string noun;                   // As in "glider" or "period-4 oscillator".
    std::vector<std::string> headings;  // Of ships.
  };

  Kind kind = Kind::kGun;
  BigInt period;
  Point displacement;
  std::string speed;  // Empty for a gun, as is the heading.
  std::string heading;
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

// A field that does not apply to the kind is empty.
struct Identity {
  enum class Kind { kEmpty, kStillLife, kOscillator, kSpaceship, kSettles, kGrowing, kUnknown };

  Kind kind = Kind::kUnknown;
  int64_t generations_searched = 0;

  std::optional<BigInt> period;  // Also of a growing pattern.
  std::optional<BigInt> growth;  // Cells gained in each period.
  // The first generation, from the pattern's own on, at which it is settled.
  std::optional<BigInt> settles_at;

  // Still lifes, oscillators and spaceships.
  std::optional<Point> displacement;
  std::optional<BigInt> mod;
  std::optional<BigInt> least_population;
  std::optional<BigInt> greatest_population;
  std::optional<double> heat;
  std::optional<double> volatility;  // Oscillators only.
  std::string speed;                 // Spaceships only, as in "c/4 diagonal".
  std::string heading;               // Spaceships only, as in "southeast". North is up.
  std::string apgcode;               // Only of an object with two states that needs no grid.
  std::string name;                  // If it is in Lifescope's library.

  // What the figures do not tell about a pattern on a bounded grid, as in "Glider going round the
  // grid at c/4 diagonal". It is often empty.
  std::string remark = {};

  // Of a growing pattern: one for each velocity, or none if they could not all be told.
  std::vector<Source> sources = {};
  // The population rises with the square of time. That is no kGrowing, so the kind is kUnknown.
  bool grows_quadratically = false;
  // Why the kind is unknown, or else why the figures that need every phase are missing.
  SearchLimit limit_met = SearchLimit::kNone;
  // If the kind is unknown, it has no period this short. That can be far past
  // `generations_searched`.
  int64_t periods_searched = 0;
  // It is settled from its own generation, which is not 0, so when it settled is not known.
  bool already_settled = false;
  std::optional<Sighting> seen = {};  // Only if the kind is unknown.
};

absl::StatusOr<Identity> Identify(Universe& universe, const Snapshot& pattern,
                                  const AnalysisOptions& options = {});

struct Census {
  struct Entry {
    std::string apgcode;
    std::string name;
    // Each such object, in its place at generation `settles_at`.
    std::vector<Snapshot> objects;
  };

  // Empty if the pattern was not proved to settle. There are then no entries.
  std::optional<BigInt> settles_at;
  int64_t generations_searched = 0;
  std::vector<Entry> entries;  // Commonest first.
  bool grows = false;          // It was proved to grow for ever.

  // If it grows steadily: what makes it grow, and the objects that are clear of those machines at
  // generation `ash_at`, in their places then.
  std::vector<Source> sources = {};
  std::optional<BigInt> ash_at = {};
  std::vector<Entry> ash = {};
  bool grows_quadratically = false;
  SearchLimit limit_met = SearchLimit::kNone;
  // These are as in Identity.
  bool already_settled = false;
  std::optional<Sighting> seen = {};
};

// Runs the pattern until it settles, and splits what is left into objects. More than 10 million
// cells of ash are OutOfRange. The lists of objects are the caller's, and take about 200 bytes for
// each outside the budget; CountObjects makes no such lists.
absl::StatusOr<Census> TakeCensus(Universe& universe, const Snapshot& pattern,
                                  const AnalysisOptions& options = {});

// A census that keeps only one object of each kind.
struct Tally {
  struct Entry {
    std::string apgcode;
    std::string name;
    uint64_t count = 0;
    Snapshot example;  // One of them, in its place at generation `settles_at`.
    // In place of an apgcode, if there is none, as in "Oscillator, period 4, 12 cells".
    std::string description = {};
    Matches matches = {};  // See AnalysisOptions::locate.
    // Tells the object from every other of its rule, in any census. It is the apgcode if that holds
    // the cells. Any other may be long, and may change from one release to the next.
    std::string key = {};
  };

  // These are as in Census.
  std::optional<BigInt> settles_at;
  int64_t generations_searched = 0;
  std::vector<Entry> entries;
  bool grows = false;
  std::vector<Source> sources = {};
  std::optional<BigInt> ash_at = {};
  std::vector<Entry> ash = {};
  bool grows_quadratically = false;
  SearchLimit limit_met = SearchLimit::kNone;
  bool already_settled = false;
  std::optional<Sighting> seen = {};
};

absl::StatusOr<Tally> CountObjects(Universe& universe, const Snapshot& pattern,
                                   const AnalysisOptions& options = {});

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

}  // namespace lifescope
