#pragma once

#include <memory>

#include "engine/engine.h"
#include "engine/stepper.h"

namespace lifescope {

// The tiles that a rule runs on: bits for two states on the plane, and bytes for all else. Room and
// cost are in squares of SquareLevel, which can be counted on a tree.
class TileForm {
 public:
  TileForm(Engine& engine, Rule rule) : engine_(engine), rule_(std::move(rule)) {}

  bool IsBits() const;
  int SquareLevel() const;
  // About how many squares fit the engine's budget.
  size_t MaxSquares() const;
  // The time for one square and one generation, until it has been measured.
  Seconds GuessCost(const Snapshot& pattern) const;
  // Fails with ResourceExhausted if the pattern is too large or too widely spread.
  absl::StatusOr<std::unique_ptr<Stepper>> CreateStepper(const Snapshot& from,
                                                         const Interrupt& interrupt) const;

 private:
  Engine& engine_;
  Rule rule_;
};

}  // namespace lifescope
