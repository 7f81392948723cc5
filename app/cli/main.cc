#include <cstdio>
#include <memory>
#include <new>
#include <stop_token>

#include "absl/status/status.h"
#include "base/clock.h"
#include "base/platform.h"
#include "base/status.h"
#include "cli/arguments.h"
#include "cli/job.h"
#include "cli/output.h"
#include "cli/terminal.h"

namespace lifescope::cli {
namespace {

// Turns the first platform::Signal into a request to stop. A later SIGINT or SIGTERM ends the
// program at once.
class Signals {
 public:
  // Call it once, before any thread starts.
  absl::Status Watch() {
    using enum platform::Signal;
    return platform::WatchSignals([source = source_, first = first_,
                                   since_first = Stopwatch()](platform::Signal signal) mutable {
      if (!source.stop_requested()) {
        *first = signal;
        since_first = {};
        source.request_stop();
      }
      // One event can send two signals: timeout(1) signals both the process and its group, and a
      // terminal that closes hangs up twice. Neither is a second request.
      if ((signal == kInterrupt || signal == kTerminate) && since_first.Elapsed() > Seconds(0.25))
        platform::DieOf(signal);
    });
  }

  std::stop_token stop() const { return source_.get_token(); }
  // Lets the first signal, if there was one, end the program after all.
  void DieIfSignalled() const {
    if (source_.stop_requested()) platform::DieOf(*first_);
  }

 private:
  std::stop_source source_;
  // Set before the stop is requested. The watching thread outlives this object.
  std::shared_ptr<platform::Signal> first_ = std::make_shared<platform::Signal>();
};

absl::Status Execute(const Arguments& arguments, Terminal& terminal, const std::stop_token& stop) {
  ASSIGN_OR_RETURN(Job job, Job::Start(arguments, terminal, stop));
  switch (arguments.command) {
    case Command::kRun:
      return Run(job);
    case Command::kInfo:
      return PrintInfo(terminal, job.pattern, arguments.json);
    case Command::kConvert:
      return job.Save(job.pattern.snapshot, job.stop);
    case Command::kIdentify:
      return ReportIdentity(job);
    case Command::kCensus:
      return ReportCensus(job);
    case Command::kSearch:
      return Search(job);
    case Command::kMerge:
      return IsAnswerFile(PathFromUtf8(arguments.tallies.front())) ? MergeAnswerFiles(job)
                                                                   : Merge(job);
    case Command::kRender:
      return Render(job);
    case Command::kSolve:
    case Command::kCatalyse:
    case Command::kSynthesise:
      return AskAndReport(job);
  }
  return absl::InternalError("unknown command");
}

ExitStatus Conclude(const absl::Status& status, Terminal& terminal) {
  if (status.ok()) return ExitStatus::kDone;
  const std::string message(status.message());
  if (absl::IsCancelled(status)) {
    terminal.Tell("interrupted");
    return ExitStatus::kInterrupted;
  }
  if (absl::IsResourceExhausted(status)) {
    terminal.Tell(message + "; see --memory");
    return ExitStatus::kOutOfMemory;
  }
  terminal.Tell(message);
  return absl::IsFailedPrecondition(status) ? ExitStatus::kUsage : ExitStatus::kBadInput;
}

ExitStatus Main(int argc, const char* const* argv) {
  const std::variant<Arguments, ExitStatus> parsed = ParseArguments(argc, argv);
  const auto* arguments = std::get_if<Arguments>(&parsed);
  if (arguments == nullptr) return *std::get_if<ExitStatus>(&parsed);
  Signals signals;
  absl::Status status = signals.Watch();
  Terminal terminal(arguments->output == "-", signals.stop());
  constexpr size_t kAmpleStack = size_t{1} << 20;
  if (status.ok()) {
    status = platform::WithStack(kAmpleStack,
                                 [&] { return Execute(*arguments, terminal, signals.stop()); });
  }
  const ExitStatus exit_status = Conclude(status, terminal);
  terminal.ClearProgress();
  signals.DieIfSignalled();
  return exit_status;
}

}  // namespace
}  // namespace lifescope::cli

int main(int argc, char** argv) {
  try {
    return static_cast<int>(lifescope::cli::Main(argc, argv));
  } catch (const std::bad_alloc&) {
    static_cast<void>(std::fputs("lifescope-cli: out of memory; see --memory\n", stderr));
    return static_cast<int>(lifescope::cli::ExitStatus::kOutOfMemory);
  }
}
