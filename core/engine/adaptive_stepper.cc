#include <algorithm>

#include "absl/cleanup/cleanup.h"
#include "base/status.h"
#include "engine/adaptive_stepper.h"
#include "engine/hashlife/bounded_stepper.h"
#include "engine/operations.h"
#include "engine/tiles/byte_tile_stepper.h"
#include "engine/tiles/tile_stepper.h"
#include "tree/snapshot_access.h"

namespace lifescope {

namespace {

bool HasBitTiles(const Rule& rule) {
  return rule.family() == Rule::Family::kTwoState && !rule.grid().IsBounded();
}

// Hashlife takes it for granted that empty space stays empty.
bool NeedsTiles(const Rule& rule) { return RuleAccess::DefinitionOf(rule).FillsEmptySpace(); }

}  // namespace

AdaptiveStepper::AdaptiveStepper(Engine& engine, Snapshot start)
    : engine_(engine),
      captured_(std::move(start)),
      sizer_(captured_.rule().range() == 1 ? 6 : 0,
             HasBitTiles(captured_.rule()) ? kLeafLevel - 1 : 0),
      choice_(HasBitTiles(captured_.rule()) ? TileStepper::GuessCost(engine, captured_)
                                            : ByteTileStepper::GuessCost(engine, captured_),
              /*probes=*/!HasBitTiles(captured_.rule())),
      fits_rule_(!captured_.rule().grid().IsBounded() &&
                 !SnapshotAccess::StateTreeOf(captured_).HasHigherStates()) {}

HashlifeStepper& AdaptiveStepper::Hashlife() {
  if (hashlife_) return *hashlife_;
  if (captured_.rule().grid().IsBounded()) {
    hashlife_ = std::make_unique<BoundedStepper>(engine_, captured_, sizer_);
  } else {
    hashlife_ = std::make_unique<HashlifeStepper>(engine_, captured_, sizer_);
  }
  return *hashlife_;
}

Stepper& AdaptiveStepper::Current() { return tiles_ ? *tiles_ : Hashlife(); }

const BigInt& AdaptiveStepper::generation() const {
  if (tiles_) return tiles_->generation();
  return hashlife_ ? hashlife_->generation() : captured_.generation();
}

absl::Status AdaptiveStepper::FitToRule(const Interrupt& interrupt) {
  if (fits_rule_) return absl::OkStatus();
  ASSIGN_OR_RETURN(captured_,
                   Operations(engine_, interrupt).ChangeRule(captured_, captured_.rule()));
  hashlife_.reset();
  fits_rule_ = true;
  return absl::OkStatus();
}

template <typename Work>
auto AdaptiveStepper::Timed(Work work) {
  const Stopwatch stopwatch;
  const BigInt before = generation();
  auto result = work();
  choice_.Record(stopwatch.Elapsed(), (generation() - before).ToDouble());
  return result;
}

StepperKind AdaptiveStepper::Choose(const BigInt& generations_left) {
  const Rule& rule = captured_.rule();
  if (!tiles_ && Hashlife().IsEmpty()) return StepperKind::kHashlife;
  if (forced_) return *forced_;
  if (tiles_)
    return choice_.SpellLeft() > Seconds(0) ? StepperKind::kTiles : StepperKind::kHashlife;

  const bool bits = HasBitTiles(rule);
  const auto count_tiles = [&](uint64_t limit) {
    return Hashlife().CountSquares(
        bits ? TileStepper::kSquareLevel : ByteTileStepper::TileLevel(rule), limit);
  };
  // Empty tiles around the live ones need room too.
  const size_t max_tiles =
      (bits ? TileStepper::MaxSquares(engine_) : ByteTileStepper::MaxTiles(engine_, rule)) * 2 / 3;
  // Hashlife's steps cannot grow past the size of a finite grid, so there is no use in waiting.
  double horizon = generations_left.ToDouble();
  if (rule.grid().IsFinite()) horizon = std::min(horizon, static_cast<double>(rule.grid().width));
  return choice_.ShouldStartTiles(horizon, max_tiles, count_tiles) ? StepperKind::kTiles
                                                                   : StepperKind::kHashlife;
}

absl::Status AdaptiveStepper::StartTiles(const Interrupt& interrupt) {
  if (tiles_) return absl::OkStatus();
  RETURN_IF_ERROR(Capture(interrupt).status());
  if (HasBitTiles(captured_.rule())) {
    ASSIGN_OR_RETURN(tiles_, TileStepper::Create(engine_, captured_, interrupt));
  } else {
    ASSIGN_OR_RETURN(tiles_, ByteTileStepper::Create(engine_, captured_, interrupt));
  }
  hashlife_.reset();
  return absl::OkStatus();
}

absl::Status AdaptiveStepper::ReturnToHashlife(bool out_of_room, const Interrupt& interrupt) {
  if (tiles_) RETURN_IF_ERROR(Capture(interrupt).status());
  choice_.TilesEnded(Current().piece_count(), out_of_room);
  tiles_.reset();
  return absl::OkStatus();
}

absl::Status AdaptiveStepper::StepCurrent(const BigInt& most, Seconds pace,
                                          const Interrupt& interrupt) {
  absl::Cleanup after_exception = [this] {
    hashlife_.reset();
    tiles_.reset();
  };
  absl::Status status = Timed([&] { return Current().Step(most, pace, interrupt); });
  // Keeping an older Snapshot would keep its memory in use.
  if (hashlife_) captured_ = hashlife_->last_captured();
  std::move(after_exception).Cancel();
  return status;
}

absl::Status AdaptiveStepper::Step(const BigInt& most, Seconds pace, const Interrupt& interrupt) {
  RETURN_IF_ERROR(interrupt.Check());
  RETURN_IF_ERROR(FitToRule(interrupt));
  if (NeedsTiles(captured_.rule())) {
    RETURN_IF_ERROR(StartTiles(interrupt));
    return StepCurrent(most, pace, interrupt);
  }
  const BigInt before = generation();
  if (Choose(most) == StepperKind::kTiles) {
    absl::Status status = StartTiles(interrupt);
    if (status.ok()) status = StepCurrent(most, std::min(pace, choice_.SpellLeft()), interrupt);
    // Hashlife takes any pattern that fits in the store at all.
    if (!absl::IsResourceExhausted(status)) return status;
    RETURN_IF_ERROR(ReturnToHashlife(/*out_of_room=*/true, interrupt));
    if (generation() != before) return absl::OkStatus();
  } else if (tiles_) {
    RETURN_IF_ERROR(ReturnToHashlife(/*out_of_room=*/false, interrupt));
  }
  return StepCurrent(most, pace, interrupt);
}

absl::Status AdaptiveStepper::RunTo(const BigInt& target, const Interrupt& interrupt,
                                    const std::function<absl::Status()>& after_step,
                                    Seconds longest_pace) {
  const Stopwatch stopwatch;
  while (generation() < target) {
    const Seconds pace = std::min(std::max(Seconds(1), stopwatch.Elapsed() / 16), longest_pace);
    RETURN_IF_ERROR(Step(target - generation(), pace, interrupt));
    if (after_step) RETURN_IF_ERROR(after_step());
  }
  return absl::OkStatus();
}

BigInt AdaptiveStepper::Population() {
  return Timed([&] { return Current().Population(); });
}

std::optional<Rect> AdaptiveStepper::Bounds() {
  return Timed([&] { return Current().Bounds(); });
}

absl::StatusOr<Snapshot> AdaptiveStepper::Capture(const Interrupt& interrupt) {
  if (captured_.generation() != generation()) {
    ASSIGN_OR_RETURN(captured_, Timed([&] { return Current().Capture(interrupt); }));
  }
  return captured_;
}

}  // namespace lifescope
