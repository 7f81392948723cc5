#pragma once

// Finding where a part, such as a reflector, an eater or a conduit, works on the signals of a
// pattern. All that is known of a part is found by running it.

#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

#include "lifescope/analysis.h"

namespace lifescope {

// A signal, as it goes into a part or comes out.
struct Passage {
  Rect place;
  BigInt generation;  // At which it is there, or for a ship would be if it flew freely.
  // With the motion that it has there. A Herschel, or other such signal, has none.
  std::optional<ObjectKind> ship = {};
};

struct PartFit {
  Snapshot cells;  // Of the part, in its place and its phase, without any signal that it came with.
  Symmetry symmetry;
  Passage input;
  std::vector<Passage> outputs;
  // Whether a ship that comes out is on a lane which the pattern has already, as closes a loop.
  bool joins_lane = false;
};

// It remembers what it learns, so only its first answers take long. It works in `universe`, under
// its rules for threads and failures.
//
// A part is a still life or an oscillator that is whole again once a ship has hit it. Any ship that
// comes with it is ignored. If it comes with one cluster of other cells, such as a Herschel, those
// are its signal. The rule must have two states besides any marks, one phase and no bounded grid.
class PartFitter {
 public:
  // The two have the same rule.
  PartFitter(Universe& universe, Snapshot pattern, Snapshot part);
  ~PartFitter();

  // A place near `cell` where the part has been seen to work, if a signal passes there within 2,048
  // generations. It has the first symmetry that does, counting round from `preferred`.
  // FailedPrecondition if the part could take such a signal, but fails in each place there.
  absl::StatusOr<std::optional<PartFit>> FitNear(const Point& cell, Symmetry preferred,
                                                 const std::stop_token& stop);

 private:
  class Knowledge;

  Universe& universe_;
  Snapshot pattern_;
  Snapshot part_;
  std::unique_ptr<Knowledge> knowledge_;
};

}  // namespace lifescope
