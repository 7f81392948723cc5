#include <algorithm>

#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "cli/job.h"
#include "cli/report.h"
#include "cli/rescue.h"
#include "lifescope/formats.h"
#include "lifescope/simulation.h"

namespace lifescope::cli {
namespace {

class RunCommand {
 public:
  RunCommand(Job& job, Simulation simulation)
      : job_(job),
        arguments_(job.arguments),
        start_(job.pattern.snapshot.generation()),
        rule_(job.pattern.snapshot.rule()),
        simulation_(std::move(simulation)) {
    // Only the simulation holds the pattern from here on, so its first generation can be freed.
    job.pattern.snapshot = {};
  }

  absl::Status Execute(const BigInt& target) {
    RETURN_IF_ERROR(CheckResumable());
    absl::Status outcome = RunTo(target);
    // However the run ended, what it reached is saved and reported.
    absl::Status ending;
    if (arguments_.output.empty()) {
      ending = ReportPresent();
    } else {
      outcome.Update(simulation_.Capture().status());
      const Snapshot last = simulation_.last_captured();
      ending = SaveOrRescue(last);
      ending.Update(Report(Summary::Of(last, job_.pattern.warnings)));
    }
    if (!outcome.ok() && !ending.ok() && outcome != ending)
      job_.terminal.Tell(std::string(ending.message()));
    return outcome.ok() ? ending : outcome;
  }

 private:
  absl::Status CheckResumable() const {
    if (!arguments_.checkpoint) return absl::OkStatus();
    ASSIGN_OR_RETURN(const FileKind kind, KindOfFileName(arguments_.OutputPath()));
    if (TraitsOf(kind.format).holds_generation) return absl::OkStatus();
    return UsageError("--checkpoint needs a format that holds the generation: .mc or .rle");
  }

  absl::Status RunTo(const BigInt& target) {
    const Seconds longest_pace = arguments_.checkpoint
                                     ? std::max(*arguments_.checkpoint / 4, Seconds(0.05))
                                     : Seconds::max();
    while (simulation_.generation() < target) {
      if (arguments_.step) RETURN_IF_ERROR(ReportPresent());
      const BigInt next =
          arguments_.step ? std::min(simulation_.generation() + *arguments_.step, target) : target;
      RETURN_IF_ERROR(simulation_.RunTo(
          next, job_.stop, [&] { return AfterStep(); }, longest_pace));
    }
    return absl::OkStatus();
  }

  absl::Status AfterStep() {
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
    if (!arguments_.checkpoint || since_checkpoint_.Elapsed() < checkpoint_wait_) {
      return absl::OkStatus();
    }
    return Checkpoint();
  }

  // A checkpoint that fails costs nothing but itself, so the run goes on.
  absl::Status Checkpoint() {
    const Stopwatch attempt;
    const absl::StatusOr<Snapshot> snapshot = simulation_.Capture(job_.stop);
    absl::Status status = snapshot.ok() ? job_.Save(*snapshot, job_.stop) : snapshot.status();
    if (absl::IsCancelled(status)) return status;
    if (!status.ok() && !checkpoints_are_failing_) {
      job_.terminal.Tell("warning: a checkpoint was not saved, and the run goes on: " +
                         std::string(status.message()));
    }
    checkpoints_are_failing_ = !status.ok();
    // Attempts that keep failing must not take up the time of the run.
    checkpoint_wait_ =
        std::max(*arguments_.checkpoint, status.ok() ? Seconds() : 10 * attempt.Elapsed());
    since_checkpoint_ = {};
    return absl::OkStatus();
  }

  absl::Status SaveOrRescue(const Snapshot& last) {
    absl::Status status = job_.Save(last, {});
    // A quick run with the wrong format, or into a pipe that has closed, is simply run again.
    const bool easily_repeated = (absl::IsOutOfRange(status) || arguments_.output == "-") &&
                                 !absl::IsCancelled(status) && running_.Elapsed() < Seconds(10);
    if (status.ok() || easily_repeated) return status;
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
  BigInt last_reported_ = -1;
  bool advised_ = false;
  Stopwatch running_;
  Stopwatch since_checkpoint_;
  Seconds checkpoint_wait_ = arguments_.checkpoint.value_or(Seconds());
  bool checkpoints_are_failing_ = false;
};

}  // namespace

absl::Status Run(Job& job) {
  ASSIGN_OR_RETURN(const BigInt target, job.Target());
  ASSIGN_OR_RETURN(Simulation simulation, Simulation::Start(job.universe, job.pattern.snapshot));
  return RunCommand(job, std::move(simulation)).Execute(target);
}

}  // namespace lifescope::cli
