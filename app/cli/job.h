#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "cli/arguments.h"
#include "cli/terminal.h"
#include "lifescope/analysis.h"
#include "lifescope/pattern_file.h"
#include "lifescope/universe.h"

namespace lifescope::cli {

// What every command starts from: the arguments, and the pattern that they name. If they name
// none, it is empty and has their rule.
struct Job {
  static absl::StatusOr<Job> Start(const Arguments& arguments, Terminal& terminal,
                                   const std::stop_token& stop);

  // Writes `snapshot` to the output, and tells of each new warning. Only `save_stop` cuts the save
  // short, unless the output is a pipe that nobody reads, when the job's own `stop` does too.
  absl::Status Save(const Snapshot& snapshot, const std::stop_token& save_stop);

  // The generation that --to names.
  absl::StatusOr<BigInt> Target() const;
  AnalysisOptions SearchOptions() const;

  const Arguments& arguments;
  Terminal& terminal;
  std::stop_token stop;
  Universe universe;
  LoadedPattern pattern;
  bool overwrites_input = false;
};

// A failure of this kind is the user's wrong usage, though it shows only once the pattern is read.
inline absl::Status UsageError(const std::string& message) {
  return absl::FailedPreconditionError(message);
}

absl::Status Run(Job& job);
absl::Status ReportIdentity(Job& job);
absl::Status ReportCensus(Job& job);
absl::Status Search(Job& job);
absl::Status Merge(Job& job);
absl::Status Render(Job& job);
absl::Status AskAndReport(Job& job);
absl::Status MergeAnswerFiles(Job& job);

struct Input {
  LoadedPattern pattern;
  // Whether it was read from the file that the command is to write.
  bool is_output = false;
};

// A file, or if there is none an apgcode, a soup's address or a name in the library.
absl::StatusOr<LoadedPattern> ReadNamed(Universe& universe, const std::string& name,
                                        const ReadOptions& options);
// Reads the pattern that `arguments` name, and sees that it is on its grid.
absl::StatusOr<Input> ReadInput(Universe& universe, const Arguments& arguments,
                                const ReadOptions& options);

// Saves a result that could not be saved as `output` anywhere else that will take it, and never
// over another file. Only its owner can read it. Returns the name of the new file, or nothing if
// every place failed.
std::optional<std::string> Rescue(const Snapshot& snapshot, const PatternInfo& info,
                                  const std::string& output);

}  // namespace lifescope::cli
