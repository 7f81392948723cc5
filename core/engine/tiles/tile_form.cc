#include "engine/tiles/tile_form.h"

#include "engine/tiles/byte_tile_stepper.h"
#include "engine/tiles/tile_stepper.h"

namespace lifescope {

bool TileForm::IsBits() const {
  return rule_.family() == Rule::Family::kTwoState && !rule_.grid().IsBounded();
}

int TileForm::SquareLevel() const {
  return IsBits() ? kSquareLevel : ByteTileStepper::TileLevel(rule_);
}

size_t TileForm::MaxSquares() const {
  return IsBits() ? TileStepper::MaxSquares(engine_) : ByteTileStepper::MaxTiles(engine_, rule_);
}

Seconds TileForm::GuessCost(const Snapshot& pattern) const {
  return IsBits() ? TileStepper::GuessCost(engine_, pattern)
                  : ByteTileStepper::GuessCost(engine_, pattern);
}

absl::StatusOr<std::unique_ptr<Stepper>> TileForm::CreateStepper(const Snapshot& from,
                                                                 const Interrupt& interrupt) const {
  if (IsBits()) return TileStepper::Create(engine_, from, interrupt);
  return ByteTileStepper::Create(engine_, from, interrupt);
}

}  // namespace lifescope
