#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "engine/engine.h"
#include "engine/stepper.h"
#include "engine/tiles/byte_tile_stepper.h"
#include "engine/tiles/tile_stepper.h"
#include "lifescope/snapshot.h"

namespace lifescope {

// The tiles that a rule runs on: bits for two states on the plane, and bytes for all else. Room and
// cost are in squares of SquareLevel, which can be counted on a tree.
class TileForm {
 public:
  TileForm(Engine& engine, Rule rule) : engine_(engine), rule_(std::move(rule)) {}

  bool IsBits() const {
    return rule_.family() == Rule::Family::kTwoState && !rule_.grid().IsBounded();
  }

  int SquareLevel() const { return IsBits() ? kSquareLevel : ByteTileStepper::TileLevel(rule_); }

  // About how many squares fit the engine's budget.
  size_t MaxSquares() const {
    return IsBits() ? TileStepper::MaxSquares(engine_) : ByteTileStepper::MaxTiles(engine_, rule_);
  }

  // The time for one square and one generation, until it has been measured.
  Seconds GuessCost(const Snapshot& pattern) const {
    return IsBits() ? TileStepper::GuessCost(engine_, pattern)
                    : ByteTileStepper::GuessCost(engine_, pattern);
  }

  // Fails with ResourceExhausted if the pattern is too large or too widely spread.
  absl::StatusOr<std::unique_ptr<Stepper>> CreateStepper(const Snapshot& from,
                                                         const Interrupt& interrupt) const {
    if (IsBits()) return TileStepper::Create(engine_, from, interrupt);
    return ByteTileStepper::Create(engine_, from, interrupt);
  }

 private:
  Engine& engine_;
  Rule rule_;
};

// If a pattern is large and dense and hardly repeats itself, returns how many squares of
// kSquareLevel it covers. It gives up at `limit` of them.
std::optional<uint64_t> SquaresOfFreshSoup(const Snapshot& pattern, uint64_t limit);

}  // namespace lifescope
