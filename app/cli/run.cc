#include <algorithm>

#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "cli/checkpoints.h"
#include "cli/job.h"
#include "cli/output.h"
#include "lifescope/formats.h"
#include "lifescope/simulation.h"
#include "lifescope/words.h"

namespace lifescope::cli {
namespace {

class RunCommand {
 public:
  // `checkpoints` is null if the output cannot be read back.
  RunCommand(Job& job, Simulation simulation, Checkpoints* checkpoints)
      : job_(job),
        arguments_(job.arguments),
        start_(job.pattern.snapshot.generation()),
        rule_(job.pattern.snapshot.rule()),
        simulation_(std::move(simulation)),
        checkpoints_(checkpoints) {
    // Only the simulation holds the pattern from here on, so its first generation can be freed.
    job.pattern.snapshot = {};
  }

  absl::Status Execute(const BigInt& target) {
    absl::Status outcome = RunTo(target);
    // However the run ended, what it reached is saved and reported.
    absl::Status ending;
    if (arguments_.output.empty()) {
      ending = ReportPresent();
    } else {
      outcome.Update(simulation_.Capture().status());
      const Snapshot last = simulation_.last_captured();
      ending = last.generation() < target && checkpoints_ != nullptr ? SaveUnfinished(last)
                                                                     : SaveResult(last);
      ending.Update(Report(Summary::Of(last, job_.pattern.warnings)));
    }
    if (!outcome.ok() && !ending.ok() && outcome != ending)
      job_.terminal.Tell(std::string(ending.message()));
    return outcome.ok() ? ending : outcome;
  }

 private:
  absl::Status RunTo(const BigInt& target) {
    Seconds longest_pace = Seconds::max();
    if (checkpoints_ != nullptr)
      longest_pace = std::max(
          arguments_.checkpoint.value_or(CheckpointClock::kLongestUnaskedWait) / 4, Seconds(0.05));
    // A run that is resumed reports the same generations as one that was never stopped.
    const BigInt& first = checkpoints_ != nullptr ? checkpoints_->start() : start_;
    while (simulation_.generation() < target) {
      BigInt next = target;
      if (arguments_.step) {
        const BigInt past_report = (simulation_.generation() - first) % *arguments_.step;
        if (past_report == 0) RETURN_IF_ERROR(ReportPresent());
        next = std::min(simulation_.generation() - past_report + *arguments_.step, target);
      }
      RETURN_IF_ERROR(simulation_.RunTo(
          next, job_.stop, [&] { return AfterStep(target); }, longest_pace));
    }
    return absl::OkStatus();
  }

  absl::Status AfterStep(const BigInt& target) {
    job_.terminal.ShowProgress([&] {
      const BigInt microseconds = BigInt::FromDouble(running_.Elapsed().count() * 1e6) + 1;
      return absl::StrCat("generation ", ShortForm(simulation_.generation()), ", ",
                          ShortForm((simulation_.generation() - start_) * 1000000 / microseconds),
                          " a second, ", FormatBytes(job_.universe.memory_used()));
    });
    if (job_.universe.short_of_memory() && !std::exchange(advised_, true)) {
      job_.terminal.Tell(
          "note: results are being computed again for lack of room; a larger --memory would be "
          "faster");
    }
    if (checkpoints_ == nullptr || simulation_.generation() == target) return absl::OkStatus();
    return clock_.SaveIfDue([&] {
      ASSIGN_OR_RETURN(const Snapshot snapshot, simulation_.Capture(job_.stop));
      return checkpoints_->Save(snapshot, job_.stop).status();
    });
  }

  absl::Status SaveUnfinished(const Snapshot& last) {
    const absl::StatusOr<std::string> name = checkpoints_->Save(last, {});
    if (!name.ok()) return RescueAfter(name.status(), last);
    job_.terminal.Tell("generation " + WithCommas(last.generation()) + " is in " + *name +
                       "; the same command goes on from there");
    return checkpoints_->CopyToOutput(last);
  }

  absl::Status SaveResult(const Snapshot& last) {
    absl::Status status = job_.Save(last, {});
    if (status.ok() && checkpoints_ != nullptr) checkpoints_->RemoveSpareFile();
    // A quick run with the wrong format, or into a pipe that has closed, is simply run again.
    const bool easily_repeated = (absl::IsOutOfRange(status) || absl::IsInvalidArgument(status) ||
                                  arguments_.output == "-") &&
                                 !absl::IsCancelled(status) && running_.Elapsed() < Seconds(10);
    return status.ok() || easily_repeated ? status : RescueAfter(status, last);
  }

  absl::Status RescueAfter(const absl::Status& status, const Snapshot& last) {
    const std::optional<std::string> rescue = Rescue(last, job_.pattern.info, arguments_.output);
    if (!rescue) return status;
    if (!absl::IsCancelled(status)) {
      return {status.code(), absl::StrCat(status.message(), "; the result is in ", *rescue)};
    }
    job_.terminal.Tell("nothing is reading the output; the result is in " + *rescue);
    return status;
  }

  absl::Status ReportPresent() {
    ASSIGN_OR_RETURN(BigInt population, simulation_.Population());
    ASSIGN_OR_RETURN(std::optional<Rect> bounds, simulation_.Bounds());
    return Report({simulation_.generation(), std::move(population), rule_, std::move(bounds),
                   job_.pattern.warnings});
  }

  absl::Status Report(const Summary& summary) {
    if (std::exchange(last_reported_, summary.generation) == summary.generation)
      return absl::OkStatus();
    return PrintRun(job_.terminal, summary, arguments_.json);
  }

  Job& job_;
  const Arguments& arguments_;
  const BigInt start_;
  const Rule rule_;
  Simulation simulation_;
  Checkpoints* checkpoints_;
  std::optional<BigInt> last_reported_;
  bool advised_ = false;
  Stopwatch running_;
  CheckpointClock clock_{arguments_, job_.terminal};
};

// So that no run ends in a refusal that could have been foreseen.
absl::Status CheckOutputHolds(const Job& job, const BigInt& target) {
  const absl::StatusOr<FileKind> kind = KindOfFileName(job.arguments.OutputPath());
  if (!kind.ok()) return absl::OkStatus();
  const Snapshot result = Snapshot().WithRule(job.pattern.snapshot.rule()).WithGeneration(target);
  return WithPlace(CheckFormatHolds(kind->format, result), job.arguments.output);
}

}  // namespace

absl::Status Run(Job& job) {
  ASSIGN_OR_RETURN(BigInt target, job.Target());
  std::optional<Checkpoints> checkpoints;
  if (Snapshot& cells = job.pattern.snapshot; target < cells.generation()) {
    if (job.arguments.step || job.arguments.checkpoint)
      return UsageError("a backward run is one step, so it takes neither --step nor --checkpoint");
    RETURN_IF_ERROR(CheckOutputHolds(job, target));
    ASSIGN_OR_RETURN(cells, job.universe.Advance(cells, target - cells.generation(), job.stop));
  } else if (Checkpoints::Suit(job.arguments)) {
    RETURN_IF_ERROR(checkpoints.emplace(job, target).Resume());
    target = checkpoints->target();
  } else if (job.arguments.checkpoint) {
    return UsageError("--checkpoint needs a file, not a pipe, a device or standard output");
  }
  RETURN_IF_ERROR(CheckOutputHolds(job, target));
  ASSIGN_OR_RETURN(Simulation simulation, Simulation::Start(job.universe, job.pattern.snapshot));
  const std::optional<StepperKind> forced = job.arguments.stepper;
  if (forced) simulation.Force(*forced);
  const BigInt start = simulation.generation();
  if (job.arguments.trace && !forced)
    job.terminal.Tell("generation " + ShortForm(start) + ": Hashlife, at the start");
  std::vector<StepperKind> switches;
  simulation.Trace([&](const StepperSwitch& change) {
    if (job.arguments.trace) job.terminal.Tell(SwitchText(change));
    if (forced) switches.push_back(change.to);
  });
  RETURN_IF_ERROR(RunCommand(job, std::move(simulation), checkpoints ? &*checkpoints : nullptr)
                      .Execute(target));
  if (switches.empty()) switches.push_back(StepperKind::kHashlife);
  if (forced && target != start && switches != std::vector{*forced}) {
    job.terminal.Tell(
        "warning: another stepper ran some or all of this, since the one asked for "
        "does not suit the rule or the direction, or needs more --memory");
  }
  return absl::OkStatus();
}

}  // namespace lifescope::cli
