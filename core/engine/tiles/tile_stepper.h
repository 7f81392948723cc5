#pragma once

// Each tile has two buffers, which hold the present generation and the one before, and a step
// overwrites the older one. Generations go in rounds, and the last of a round notes which cells
// differ from two generations ago. Where no such change is near enough to reach a strip in the next
// round, each step would write what the buffer already holds, so the strip is skipped. Empty space,
// still lifes and period-2 oscillators therefore need no computing.

#include <cstdint>
#include <memory>
#include <optional>

#include "absl/status/statusor.h"
#include "base/interrupt.h"
#include "engine/engine.h"
#include "engine/stepper.h"
#include "engine/tiles/bit_tiles.h"
#include "engine/tiles/sharing_gauge.h"
#include "engine/tiles/tile_schedule.h"
#include "lifescope/snapshot.h"

namespace lifescope {

// The direct stepper for two-state rules on the unbounded plane: tiles of bits, advanced one
// generation at a time with no memo and no tree. It wins where little recurs, as in a fresh soup.
class TileStepper : public Stepper {
 public:
  // Cost and room are given for squares of kSquareLevel, which can be counted on a tree.
  //
  // About how many fit the engine's budget.
  static size_t MaxSquares(const Engine& engine);
  // The time for one square and one generation, until it has been measured.
  static Seconds GuessCost(Engine& engine, const Snapshot& pattern);

  // Fails with ResourceExhausted if the pattern is too large or too widely spread.
  static absl::StatusOr<std::unique_ptr<TileStepper>> Create(Engine& engine, const Snapshot& from,
                                                             const Interrupt& interrupt);
  TileStepper(Engine& engine, const Snapshot& from, Mapping bits);

  absl::Status Step(const BigInt& most, Seconds pace, const Interrupt& interrupt) override;
  const BigInt& generation() const override { return generation_; }
  BigInt Population() override;
  std::optional<Rect> Bounds() override;
  absl::StatusOr<Snapshot> Capture(const Interrupt& interrupt) override;

  size_t awake_tiles() const { return schedule_.tiles().size(); }

 private:
  using TileId = BitTiles::Id;

  absl::Status Load(const Snapshot& from, const Interrupt& interrupt);
  absl::Status Plan(const Interrupt& interrupt);
  Seconds CostOfGeneration() const { return cost_of_strip_ * schedule_.work(); }
  // Runs at least one of the planned generations and at most `most`. Returns how many.
  int RunSome(const CircuitPair& circuits, int64_t most, ThreadPool::Team& team);

  Engine& engine_;
  Rule rule_;
  BigInt generation_;
  Point anchor_;  // Of tile (0, 0), from the tree's centre.

  BitTiles tiles_;
  TileSchedule schedule_;
  SharingGauge sharing_;
  Seconds cost_of_strip_;
  size_t next_cleanup_ = 0;
  int present_ = 0;  // The buffer that holds the present generation.
  // Whether the present generation was asked for its population. The next step's then will be too.
  bool counted_ = false;
};

}  // namespace lifescope
