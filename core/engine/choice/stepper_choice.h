#pragma once

#include <cstdint>
#include <optional>

#include "absl/functional/function_ref.h"
#include "engine/choice/tuning.h"

namespace lifescope {

// Decides between Hashlife and tiles, from the time that each is seen to take.
//
// Tiles cost a steady amount for each tile and generation, so their cost can be predicted.
// Hashlife's cannot: it may fall a thousandfold once a pattern starts to repeat itself. So Hashlife
// runs, on trial, until it proves slower than the prediction for tiles. Tiles then run for a spell,
// after which Hashlife gets another trial. The worse Hashlife lost, the longer the spell, so the
// trials take only a small share of the whole time. A spell ends early if the prediction was wrong.
class StepperChoice {
 public:
  // `tile_cost` is a first guess for one tile and one generation.
  explicit StepperChoice(Seconds tile_cost) : tile_cost_(tile_cost), first_guess_(tile_cost) {}

  void Record(Seconds time, double generations) {
    time_ += time;
    generations_ += generations;
  }

  // For a fresh soup, on which Hashlife need not even be tried.
  void StartWithTiles(uint64_t tiles);
  // While Hashlife runs. `count_tiles(limit)` may stop counting at `limit`.
  bool ShouldStartTiles(double generations_left, uint64_t max_tiles,
                        absl::FunctionRef<uint64_t(uint64_t)> count_tiles);
  // How long Hashlife may try for `generations` before tiles are considered, up to `most`.
  Seconds Patience(double generations, Seconds most,
                   absl::FunctionRef<uint64_t(uint64_t)> count_tiles) const;
  // Tiles compute only what is near a change, so they may cost far less than the guess. Now and
  // again this asks for a probe: a few steps of them, each this long, just to measure that.
  std::optional<Seconds> PaceOfProbe(uint64_t max_tiles,
                                     absl::FunctionRef<uint64_t(uint64_t)> count_tiles);
  void SetCostOfTiles(Seconds for_generation, uint64_t tiles);
  // While tiles run.
  Seconds SpellLeft() const;
  void TilesEnded(uint64_t tiles, bool out_of_room);

 private:
  void StartWindow() {
    time_ = {};
    generations_ = 0;
  }

  Seconds tile_cost_;
  Seconds first_guess_;
  Seconds hashlife_time_{};                   // In all.
  Seconds next_probe_ = tuning::kFirstProbe;  // When that has passed this.
  Seconds least_trial_ = tuning::kFirstTrial;
  Seconds spell_{};
  Seconds least_spell_{};
  double least_generations_ = 0;  // Of this spell, even if they overrun it.
  Seconds cost_to_beat_{};        // Hashlife's, for a generation, when it last lost.
  // Since Hashlife last took over.
  Seconds trial_{};
  double trial_generations_ = 0;
  int losses_in_a_row_ = 0;
  // Since the last decision.
  Seconds time_{};
  double generations_ = 0;
};

}  // namespace lifescope
