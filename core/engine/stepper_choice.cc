#include "engine/stepper_choice.h"

#include <algorithm>

namespace lifescope {
namespace {

// Tiles must promise to be this much faster.
constexpr double kMargin = 1.5;
// Turning a tree into tiles and back, for each tile.
constexpr Seconds kConversionCost{1.5e-6};
constexpr double kLongestSpellInTrials = 50;

}  // namespace

bool StepperChoice::ShouldStartTiles(uint64_t max_tiles,
                                     absl::FunctionRef<uint64_t(uint64_t)> count_tiles) {
  if (time_ < least_trial_ || generations_ == 0) return false;
  const double break_even = time_ / tile_cost_ / generations_;
  const auto limit =
      static_cast<uint64_t>(std::min(break_even / kMargin, static_cast<double>(max_tiles)));
  const uint64_t tiles = limit == 0 ? 0 : count_tiles(limit);
  if (tiles >= limit) {
    StartWindow();
    return false;
  }
  const Seconds conversion = kConversionCost * static_cast<double>(tiles);
  if (time_ < conversion) return false;
  const double loss = break_even / static_cast<double>(std::max<uint64_t>(tiles, 1));
  spell_ = (time_ + conversion) * std::min(loss * loss, kLongestSpellInTrials);
  // Hashlife learns as it goes, so each trial is longer than the last.
  least_trial_ *= 1.5;
  StartWindow();
  return true;
}

void StepperChoice::TilesEnded(uint64_t tiles, bool forced) {
  if (forced) {
    least_trial_ = std::max(least_trial_, time_) * 4;
  } else if (generations_ > 0) {
    tile_cost_ = time_ / generations_ / static_cast<double>(std::max<uint64_t>(tiles, 1));
  }
  StartWindow();
}

}  // namespace lifescope
