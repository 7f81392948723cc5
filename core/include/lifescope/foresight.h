#pragma once

// What will happen if a ghost, some cells that are yet to be put down, is added to a pattern. These
// work in `universe`, under its rules for threads and failures. lifescope/words.h words the
// results.

#include <map>
#include <memory>

#include "lifescope/analysis.h"

namespace lifescope {

// All three have the same rule and generation.
struct Scene {
  Snapshot pattern;
  Snapshot ghost;
  Snapshot together;  // Usually their union.
};

// What befalls some objects of one kind.
struct Event {
  // A ship that is moved has another lane or timing.
  enum class Kind { kDeleted, kMoved, kTurned, kTurnedBack, kMade };
  friend bool operator==(const Event&, const Event&) = default;

  Kind kind;
  ObjectKind object;
  uint64_t count = 1;
  Point heading = {};  // The displacement of a lone ship that is turned or made.
};

// Two scenes have the same result if their outcomes are equal, whenever each comes about.
struct Outcome {
  enum class Kind { kSettles, kGrows, kUnknown };
  using Counts = std::map<ObjectKind, uint64_t>;
  friend bool operator==(const Outcome&, const Outcome&) = default;

  // Whether so much of the pattern survives that only what changes is of interest.
  bool HasManySurvivors() const;
  bool LeavesNothing() const {
    return kind == Kind::kSettles && period == 0 && made.empty() &&
           (survived.empty() || HasManySurvivors());
  }

  Kind kind = Kind::kUnknown;
  // The objects at the end that the pattern alone would not have had there, a surviving ghost too.
  Counts made;
  // Those that it would have had, and that are gone. For a pattern that does not settle, either of
  // these is known only if the difference is a few objects.
  Counts destroyed;
  Counts survived;  // Only if it settles.
  // It gains so many cells in each period. One that settles has a period only if its rule brings
  // empty space to life, and so has no objects.
  BigInt growth;
  int64_t period = 0;

  // Whether they do anything together that they would not do apart.
  bool reacts = false;
  // Each is as it would have been alone, if perhaps only between one reaction and the next.
  bool ghost_survives = false;
  bool pattern_survives = false;
  // To the objects of both the pattern and the ghost, in the order of their kinds. There are none
  // unless the scene and the pattern alone both settle, and no objects have joined into one. Nor
  // are there any if the loss is of ash that had yet to form.
  std::vector<Event> events = {};
};

struct Forecast {
  Outcome outcome;
  // When it settles, or how far the search went. None if it grows, or is settled from the start.
  std::optional<BigInt> generation;
  // The cells then, or else some time later.
  Snapshot picture;
};

// It gets faster as it meets more objects, so all its scenes must have the same pattern.
class Forecaster {
 public:
  // `effort` is for each scene. An outcome is as sure as Identify is.
  Forecaster(Universe& universe, Effort effort, std::stop_token stop);
  ~Forecaster();

  absl::StatusOr<Forecast> Foresee(const Scene& scene);

 private:
  class Trials;

  Universe& universe_;
  Effort effort_;
  std::stop_token stop_;
  std::unique_ptr<Trials> trials_;
};

inline constexpr int kPathGenerations = 360;

// Every cell near `around` that is alive at some time in the next kPathGenerations, or in as many
// as `effort` allows, once `edit` has been made to the pattern. It goes on longer, if that is
// cheap, until a glider could have come from any part of the pattern. `edit` may be given only the
// part which can matter. The result is in Life, whatever the rule.
using PatternEdit = std::function<absl::StatusOr<Snapshot>(const Snapshot&)>;
absl::StatusOr<Snapshot> PathAhead(Universe& universe, const Snapshot& pattern, const Rect& around,
                                   const PatternEdit& edit, Effort effort,
                                   const std::stop_token& stop);

}  // namespace lifescope
