#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "cli/job.h"

namespace lifescope::cli {

// Says when the next checkpoint of a run or a search is due.
class CheckpointClock {
 public:
  static constexpr Seconds kLongestUnaskedWait{600};

  CheckpointClock(const Arguments& arguments, Terminal& terminal)
      : asked_(arguments.checkpoint), terminal_(terminal) {}

  // Calls `save` if one is due. One that fails costs nothing but itself, so only Cancelled is
  // returned.
  absl::Status SaveIfDue(absl::FunctionRef<absl::Status()> save);

 private:
  // Unasked, they come this often at first, and less often as the work goes on.
  static constexpr Seconds kShortestUnaskedWait{10};

  const std::optional<Seconds> asked_;
  Terminal& terminal_;
  const Stopwatch running_;
  Stopwatch since_last_;
  Seconds wait_ = asked_.value_or(kShortestUnaskedWait);
  bool is_failing_ = false;
};

// Saves the generations of an unfinished run so that the same command can go on from them.
//
// They go to the job's output if that can hold them, and else to a macrocell file beside it. Each
// has a comment that ties it to the command, to the input and to its own cells.
class Checkpoints {
 public:
  // Whether the output is a file that can be read back, rather than a pipe or a device.
  static bool Suit(const Arguments& arguments);

  // `job` must outlive this. Its pattern loses any such comment.
  Checkpoints(Job& job, BigInt target);

  // If this command has left a checkpoint, that becomes the job's pattern.
  absl::Status Resume();
  // The generations at which the run first began, and at which it is to end.
  const BigInt& start() const { return start_; }
  const BigInt& target() const { return target_; }

  // Returns the name of the file that has it.
  absl::StatusOr<std::string> Save(const Snapshot& snapshot, const std::stop_token& stop);
  // An output that holds no generation is of no use for going on, but can still show the cells.
  absl::Status CopyToOutput(const Snapshot& snapshot);
  // For when the result is safe.
  void RemoveSpareFile() const;

 private:
  struct Stamp {
    static std::optional<Stamp> Parse(std::string_view comment);
    // The one at the top of the file, if there is one.
    static std::optional<Stamp> OfFile(const std::string& name);
    std::string Text() const;

    BigInt start;
    BigInt target;
    std::string command;
    std::string cells;
  };

  absl::StatusOr<std::optional<Snapshot>> CellsIn(const std::string& name, const Stamp& stamp);
  bool MayUseOutput() const;

  Job& job_;
  const std::string spare_name_;
  const std::string command_;
  // The spare file is good only for as long as the input is unchanged, even if that is the output.
  std::string spare_command_;
  BigInt start_;
  BigInt target_;
  bool uses_output_;
};

}  // namespace lifescope::cli
