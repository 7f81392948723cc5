#pragma once

// What will happen if a ghost, some cells that are yet to be put down, is added to a pattern. These
// work in `universe`, under its rules for threads and failures.

#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "lifescope/simulation.h"
#include "lifescope/universe.h"

namespace lifescope {

using Seconds = Simulation::Seconds;

// All three have the same rule and generation.
struct Scene {
  Snapshot pattern;
  Snapshot ghost;
  Snapshot together;  // Usually their union.
};

struct Outcome {
  enum class Kind { kSettles, kGrows, kUnknown };

  // Whether the two count as the same result, whenever each comes about.
  bool IsLike(const Outcome& other) const;
  // As in "2 blocks and a glider, at generation 41".
  std::string Headline() const;
  // As in "the ghost survives". It may be empty.
  std::string Survivors() const;

  Kind kind = Kind::kUnknown;
  // As in "2 blocks and a glider". Where much of the pattern is untouched, it has only what is new.
  std::string summary;
  bool leaves_nothing = false;
  // When it settles, or how far the search went. None if that says nothing of interest.
  std::optional<BigInt> generation;
  // Whether they do anything together that they would not do apart.
  bool reacts = false;
  // Each is as it would have been alone, if perhaps only between one reaction and the next.
  bool ghost_survives = false;
  bool pattern_survives = false;
};

struct Forecast {
  Outcome outcome;
  // What the summary speaks of, or else the cells some time later.
  Snapshot picture;
};

class AshLister;

// It gets faster as it meets more objects, so all its scenes must have the same pattern.
class Forecaster {
 public:
  Forecaster(Universe& universe, std::stop_token stop);
  ~Forecaster();

  // Looks for the end for about as long as `patience`. It is as sure as Identify is.
  absl::StatusOr<Forecast> Foresee(const Scene& scene, Seconds patience);

 private:
  Universe& universe_;
  std::stop_token stop_;
  std::unique_ptr<AshLister> lister_;
};

inline constexpr int kPathGenerations = 360;
using PatternEdit = absl::FunctionRef<absl::StatusOr<Snapshot>(const Snapshot&)>;

// Every cell near `around` that is alive at some time in the next kPathGenerations, or in as many
// as can be run in `patience`, once `edit` has been made to the pattern. That may be given only the
// part which can matter. The result is in Life, whatever the rule.
absl::StatusOr<Snapshot> PathAhead(Universe& universe, const Snapshot& pattern, const Rect& around,
                                   PatternEdit edit, Seconds patience, const std::stop_token& stop);

}  // namespace lifescope
