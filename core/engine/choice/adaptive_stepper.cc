#include "engine/choice/adaptive_stepper.h"

#include <algorithm>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "base/status.h"
#include "engine/operations.h"
#include "engine/streams/stream_stepper.h"
#include "engine/tiles/tile_form.h"
#include "tree/access.h"

namespace lifescope {

namespace {

// Hashlife takes it for granted that empty space stays empty.
bool NeedsTiles(const Rule& rule) { return RuleAccess::DefinitionOf(rule).FillsEmptySpace(); }

}  // namespace

AdaptiveStepper::AdaptiveStepper(Engine& engine, Snapshot start)
    : engine_(engine),
      captured_(std::move(start)),
      first_generation_(captured_.generation()),
      tile_form_(engine, captured_.rule()),
      sizer_(captured_.rule().range() == 1 ? 6 : 0, tile_form_.IsBits() ? kLeafLevel - 1 : 0),
      choice_(tile_form_.GuessCost(captured_)),
      fits_rule_(!captured_.rule().grid().IsBounded() &&
                 !SnapshotAccess::StateTreeOf(captured_).HasHigherStates()) {}

HashlifeStepper& AdaptiveStepper::Hashlife() {
  if (!hashlife_) hashlife_ = HashlifeStepper::For(engine_, captured_, sizer_);
  return *hashlife_;
}

Stepper& AdaptiveStepper::Current() {
  if (streams_) return *streams_;
  return tiles_ ? *tiles_ : Hashlife();
}

StepperKind AdaptiveStepper::current_kind() const {
  if (streams_) return StepperKind::kStreams;
  return tiles_ ? StepperKind::kTiles : StepperKind::kHashlife;
}

const BigInt& AdaptiveStepper::generation() const {
  if (tiles_) return tiles_->generation();
  if (streams_) return streams_->generation();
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
auto AdaptiveStepper::Timed(Work work, double least_generations) {
  const Stopwatch stopwatch;
  const BigInt before = generation();
  const uint64_t work_before = engine_.pool().work();
  auto result = work();
  const Seconds time = clock_.TimeOf(stopwatch);
  double generations = (generation() - before).ToDouble();
  if (generations > 0) generations = std::max(generations, least_generations);
  if (!streams_) choice_.Record(time, generations);
  if (!tiles_) stream_choice_.Record(time, generations, engine_.pool().work() - work_before);
  return result;
}

uint64_t AdaptiveStepper::CountTiles(uint64_t limit) {
  return Hashlife().CountSquares(tile_form_.SquareLevel(), limit);
}

std::optional<StepperSwitch::Reason> AdaptiveStepper::ReasonForTiles(
    const BigInt& generations_left) {
  const Rule& rule = captured_.rule();
  // Hashlife's steps cannot grow past the size of a finite grid, so there is no use in waiting.
  double horizon = generations_left.ToDouble();
  if (rule.grid().IsFinite()) horizon = std::min(horizon, static_cast<double>(rule.grid().width));
  if (std::exchange(is_first_choice_, false) && tile_form_.IsBits() &&
      horizon >= sizer_.shortest_whole_step()) {
    if (const std::optional<uint64_t> squares = SquaresOfFreshSoup(captured_, MaxTiles())) {
      choice_.StartWithTiles(*squares);
      return Reason::kFreshSoup;
    }
  }
  if (choice_.ShouldStartTiles(horizon, MaxTiles(),
                               [&](uint64_t limit) { return CountTiles(limit); }))
    return Reason::kHashlifeIsSlower;
  return std::nullopt;
}

// The generations that it makes are dropped. From an odd one, Hashlife would need many short steps
// to get back into its stride.
absl::Status AdaptiveStepper::ProbeTiles(const Interrupt& interrupt) {
  const std::optional<Seconds> pace =
      choice_.PaceOfProbe(MaxTiles(), [&](uint64_t limit) { return CountTiles(limit); });
  if (!pace || Hashlife().IsEmpty()) return absl::OkStatus();
  RETURN_IF_ERROR(Capture(interrupt).status());
  ASSIGN_OR_RETURN(const std::unique_ptr<Stepper> tiles,
                   tile_form_.CreateStepper(captured_, interrupt));
  Seconds least = Seconds::max();
  for (int step = 0; step < tuning::kStepsOfProbe; ++step) {
    const BigInt before = tiles->generation();
    const Stopwatch stopwatch;
    RETURN_IF_ERROR(tiles->Step(1 << 20, *pace, interrupt));
    least = std::min(least, clock_.TimeOf(stopwatch) / (tiles->generation() - before).ToDouble());
  }
  choice_.SetCostOfTiles(least, CountTiles(UINT32_MAX));
  return absl::OkStatus();
}

std::pair<StepperKind, StepperSwitch::Reason> AdaptiveStepper::Choose(
    const BigInt& generations_left) {
  using enum StepperKind;
  using enum StepperSwitch::Reason;
  if (current_kind() == kHashlife && Hashlife().IsEmpty()) return {kHashlife, kForced};
  if (forced_)
    return {*forced_ == kStreams && !StreamStepper::Suits(captured_.rule()) ? kHashlife : *forced_,
            kForced};
  if (tiles_) return {choice_.SpellLeft() > Seconds(0) ? kTiles : kHashlife, kSpellIsOver};
  if (streams_)
    return {stream_choice_.ShouldEndStreams(streams_->tally()) ? kHashlife : kStreams,
            kStreamsDoNotPay};
  if (std::exchange(wants_streams_, false)) return {kStreams, kOpposingStreams};
  const std::optional<Reason> reason = ReasonForTiles(generations_left);
  return {reason ? kTiles : kHashlife, reason.value_or(kForced)};
}

absl::Status AdaptiveStepper::Start(StepperKind kind, Reason reason, const Interrupt& interrupt) {
  RETURN_IF_ERROR(Capture(interrupt).status());
  if (kind == StepperKind::kStreams) {
    ASSIGN_OR_RETURN(streams_, StreamStepper::Create(engine_, captured_, interrupt));
  } else {
    ASSIGN_OR_RETURN(tiles_, tile_form_.CreateStepper(captured_, interrupt));
  }
  hashlife_.reset();
  if (observer_) observer_({generation(), kind, reason});
  return absl::OkStatus();
}

absl::Status AdaptiveStepper::ReturnToHashlife(StepperKind kind, Reason reason,
                                               const Interrupt& interrupt) {
  // If the other never started, Hashlife still has the pattern, which may not fit as a Snapshot.
  if (current_kind() != StepperKind::kHashlife) RETURN_IF_ERROR(Capture(interrupt).status());
  if (observer_ && current_kind() == kind)
    observer_({generation(), StepperKind::kHashlife, reason});
  tiles_.reset();
  streams_.reset();
  if (kind == StepperKind::kTiles) {
    choice_.TilesEnded(CountTiles(UINT32_MAX), reason == Reason::kOutOfRoom);
  } else {
    stream_choice_.StreamsEnded();
  }
  return absl::OkStatus();
}

void AdaptiveStepper::FallBackToCaptured() {
  hashlife_.reset();
  tiles_.reset();
  streams_.reset();
}

absl::Status AdaptiveStepper::StepCurrent(const BigInt& most, Seconds pace,
                                          const Interrupt& interrupt) {
  absl::Cleanup after_exception = [this] { FallBackToCaptured(); };
  // The odd generations at the start of a long run take Hashlife as long as a whole base case
  // would. That says nothing about the rest.
  const double least_generations =
      tiles_ ? 0 : std::min(most.ToDouble(), sizer_.shortest_whole_step());
  absl::Status status =
      Timed([&] { return Current().Step(most, pace, interrupt); }, least_generations);
  // Keeping an older Snapshot would keep its memory in use.
  if (hashlife_ && hashlife_->last_captured().generation() >= captured_.generation()) {
    captured_ = hashlife_->last_captured();
  }
  std::move(after_exception).Cancel();
  return status;
}

// The samples of a Hashlife step last only until the engine is next used, so this must follow one.
void AdaptiveStepper::LookForStreams(const BigInt& most) {
  const Rule& rule = captured_.rule();
  wants_streams_ = StreamStepper::Suits(rule) &&
                   stream_choice_.ShouldStartStreams(
                       most.ToDouble(), [&] { return captured_.Population().ToDouble(); },
                       [&] { return SharesOfLastStep(engine_, rule); });
}

// Steps that double from a short one each take a pass over the whole pattern, which can be a third
// of a run that is soon over. So the longest step is tried first, for a while. Little is lost if
// that fails, since the shorter steps need the same results.
absl::StatusOr<bool> AdaptiveStepper::TryLongestStep(const BigInt& most, Seconds pace,
                                                     const Interrupt& interrupt) {
  const int log2_step = most.TrailingZeros();
  if (longest_step_failed_ || !tile_form_.IsBits() || log2_step < sizer_.NextLog2Step(most) + 2)
    return false;
  const BigInt step = BigInt(1) << log2_step;
  const Seconds allowed =
      choice_.Patience(step.ToDouble(), pace, [&](uint64_t limit) { return CountTiles(limit); });
  const Stopwatch stopwatch;
  while (!wants_streams_) {
    const Seconds spent = stopwatch.Elapsed();
    if (spent >= allowed || (spent >= tuning::kTimeForLongestStep && !stream_choice_.IsPatient()))
      break;
    const Seconds slice = std::min(std::max(spent / 3, tuning::kFirstLook), allowed - spent);
    const uint64_t work_before = engine_.pool().work();
    const absl::Status status = Hashlife().LeapAtOnce(step, interrupt.Within(slice));
    const uint64_t work = engine_.pool().work() - work_before;
    stream_choice_.Record(stopwatch.Elapsed() - spent, status.ok() ? step.ToDouble() : 0, work);
    if (status.ok()) {
      captured_ = Hashlife().last_captured();
      sizer_.Succeeded(log2_step - 1, stopwatch.Elapsed(), pace);
      return true;
    }
    if (absl::IsCancelled(status)) return status;
    RETURN_IF_ERROR(interrupt.Check());
    if (!absl::IsDeadlineExceeded(status)) break;
    if (work > 0) LookForStreams(most);
  }
  longest_step_failed_ = true;
  return false;
}

absl::Status AdaptiveStepper::Step(const BigInt& most, Seconds pace, const Interrupt& interrupt) {
  absl::Status status = ChooseAndStep(most, pace, interrupt);
  ran_out_of_memory_ = absl::IsResourceExhausted(status);
  return status;
}

absl::Status AdaptiveStepper::ChooseAndStep(const BigInt& most, Seconds pace,
                                            const Interrupt& interrupt) {
  RETURN_IF_ERROR(interrupt.Check());
  RETURN_IF_ERROR(FitToRule(interrupt));
  if (NeedsTiles(captured_.rule())) {
    if (!tiles_) RETURN_IF_ERROR(Start(StepperKind::kTiles, Reason::kRuleFillsSpace, interrupt));
    return StepCurrent(most, pace, interrupt);
  }
  if (current_kind() == StepperKind::kHashlife && !forced_) {
    absl::Status probed = ProbeTiles(interrupt);
    if (!probed.ok() && !absl::IsResourceExhausted(probed)) return probed;
  }
  auto [kind, reason] = Choose(most);
  if (kind == StepperKind::kHashlife && current_kind() == kind && !forced_) {
    ASSIGN_OR_RETURN(const bool done, TryLongestStep(most, pace, interrupt));
    if (done) return absl::OkStatus();
    if (std::exchange(wants_streams_, false))
      std::tie(kind, reason) = std::pair(StepperKind::kStreams, Reason::kOpposingStreams);
  }
  return StepWith(kind, reason, most, pace, interrupt);
}

absl::Status AdaptiveStepper::StepWith(StepperKind kind, Reason reason, const BigInt& most,
                                       Seconds pace, const Interrupt& interrupt) {
  if (current_kind() != kind && current_kind() != StepperKind::kHashlife) {
    absl::Status left = ReturnToHashlife(current_kind(), reason, interrupt);
    // The way back is through a Snapshot. With no room for one, the present stepper goes on.
    if (absl::IsResourceExhausted(left)) return StepCurrent(most, pace, interrupt);
    if (!left.ok()) return left;
  }
  if (kind != StepperKind::kHashlife) {
    const BigInt before = generation();
    absl::Status status =
        current_kind() == kind ? absl::OkStatus() : Start(kind, reason, interrupt);
    if (status.ok())
      status = StepCurrent(most, tiles_ && !forced_ ? std::min(pace, choice_.SpellLeft()) : pace,
                           interrupt);
    // Hashlife takes any pattern that fits in the store at all.
    if (!absl::IsResourceExhausted(status)) return status;
    RETURN_IF_ERROR(ReturnToHashlife(kind, Reason::kOutOfRoom, interrupt));
    if (generation() != before) return absl::OkStatus();
  }
  const uint64_t work_before = engine_.pool().work();
  RETURN_IF_ERROR(StepCurrent(most, pace, interrupt));
  if (engine_.pool().work() > work_before) LookForStreams(most);
  return absl::OkStatus();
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

absl::StatusOr<Snapshot> AdaptiveStepper::CaptureOrCatchUp(const Interrupt& interrupt) {
  BigInt reached = generation();
  absl::StatusOr<Snapshot> present = Capture(interrupt);
  if (!absl::IsResourceExhausted(present.status())) return present;
  const size_t budget = engine_.store()->budget_bytes();
  if (ran_out_of_memory_ || too_large_for_ != budget || too_large_at_ <= captured_.generation()) {
    too_large_at_ = std::move(reached);
    too_large_for_ = budget;
  }
  if (ran_out_of_memory_) FallBackToCaptured();
  RETURN_IF_ERROR(CatchUp(interrupt));
  return present;
}

// Runs the way again from the last Snapshot, by bisection. Taking Snapshots in case they are needed
// would cost every run time and room.
absl::Status AdaptiveStepper::CatchUp(const Interrupt& interrupt) {
  constexpr int kLog2NearEnough = 4;
  while (true) {
    const BigInt gap = too_large_at_ - captured_.generation();
    if (gap <= 1 || gap <= (captured_.generation() - first_generation_) >> kLog2NearEnough) {
      return absl::OkStatus();
    }
    BigInt middle = captured_.generation() + (BigInt(1) << (gap.BitWidth() - 2));
    AdaptiveStepper again(engine_, captured_);
    again.Force(forced_);
    absl::Status status = again.RunTo(middle, interrupt);
    if (status.ok()) status = again.Capture(interrupt).status();
    captured_ = again.last_captured();
    if (absl::IsResourceExhausted(status)) {
      too_large_at_ = std::move(middle);
    } else {
      RETURN_IF_ERROR(status);
    }
  }
}

}  // namespace lifescope
