#include "engine/choice/stepper_choice.h"

#include <algorithm>
#include <utility>

namespace lifescope {

std::optional<Seconds> StepperChoice::PaceOfProbe(
    uint64_t max_tiles, absl::FunctionRef<uint64_t(uint64_t)> count_tiles) {
  const Seconds so_far = hashlife_time_ + time_;
  if (so_far < next_probe_) return std::nullopt;
  next_probe_ = so_far * 4;
  const Seconds pace = so_far * tuning::kShareOfProbe / tuning::kStepsOfProbe;
  // Each step must have time for a generation of every tile.
  const auto limit =
      static_cast<uint64_t>(std::min(pace / first_guess_, static_cast<double>(max_tiles)));
  if (limit == 0 || count_tiles(limit) >= limit) return std::nullopt;
  return pace;
}

void StepperChoice::SetCostOfTiles(Seconds for_generation, uint64_t tiles) {
  tile_cost_ = for_generation / static_cast<double>(std::max<uint64_t>(tiles, 1));
}

void StepperChoice::StartWithTiles(uint64_t tiles) {
  least_generations_ = tuning::kGenerationsOfSoup;
  least_spell_ = spell_ = tile_cost_ * static_cast<double>(tiles) * least_generations_;
}

Seconds StepperChoice::Patience(double generations, Seconds most,
                                absl::FunctionRef<uint64_t(uint64_t)> count_tiles) const {
  // The longer tiles would take to finish, the longer it is worth waiting for Hashlife to speed up.
  const Seconds for_each_tile = tile_cost_ * std::min(generations, 1e30) / tuning::kPatienceDivisor;
  const auto enough = static_cast<uint64_t>(std::clamp(most / for_each_tile, 0.0, 1e18)) + 1;
  return std::min(for_each_tile * static_cast<double>(count_tiles(enough)), most);
}

bool StepperChoice::ShouldStartTiles(double generations_left, uint64_t max_tiles,
                                     absl::FunctionRef<uint64_t(uint64_t)> count_tiles) {
  if (time_ < least_trial_ || generations_ == 0) return false;
  const double break_even = time_ / tile_cost_ / generations_;
  const auto limit = static_cast<uint64_t>(
      std::min(break_even / tuning::kLeastGain, static_cast<double>(max_tiles)));
  const uint64_t tiles = limit == 0 ? 0 : count_tiles(limit);
  const auto count = static_cast<double>(std::max<uint64_t>(tiles, 1));
  const Seconds conversion = tuning::kConversionCost * count;
  if (tiles < limit && time_ < conversion) return false;
  least_spell_ = std::max(conversion, time_ / 4);
  trial_ += time_;
  trial_generations_ += generations_;
  // A window far slower than the rest of the trial may only have held a pause, as for the index to
  // grow.
  cost_to_beat_ = std::min(time_ / generations_, 2 * trial_ / trial_generations_);
  hashlife_time_ += time_;
  StartWindow();
  losses_in_a_row_ = tiles < limit ? losses_in_a_row_ + 1 : 0;
  // Hashlife's first step pays for results that later ones reuse, so a narrow loss counts only if
  // it happens twice.
  const double loss = break_even / count;
  const Seconds patience =
      Patience(generations_left, tuning::kMostPatience, [&](uint64_t) { return tiles; });
  if (losses_in_a_row_ < (loss < tuning::kClearLoss ? 2 : 1) || trial_ < patience) return false;
  spell_ = (std::exchange(trial_, {}) + conversion) *
           std::min(loss * loss, tuning::kLongestSpellInTrials);
  trial_generations_ = 0;
  losses_in_a_row_ = 0;
  least_trial_ *= tuning::kGrowthOfTrials;
  return true;
}

Seconds StepperChoice::SpellLeft() const {
  if (generations_ < least_generations_ && time_ < tuning::kMostOverrun * spell_)
    return std::max(spell_ - time_, spell_ / 8);
  const bool broke_promise =
      time_ > least_spell_ && time_ > tuning::kLeastGain * cost_to_beat_ * generations_;
  return broke_promise ? Seconds(0) : spell_ - time_;
}

void StepperChoice::TilesEnded(uint64_t tiles, bool out_of_room) {
  least_generations_ = 0;
  if (out_of_room) {
    least_trial_ = std::max(least_trial_, time_) * 4;
  } else if (generations_ > 0) {
    SetCostOfTiles(time_ / generations_, tiles);
  }
  StartWindow();
}

}  // namespace lifescope
