#include "cli/checkpoints.h"

#include <algorithm>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "base/text.h"
#include "lifescope/formats.h"

namespace lifescope::cli {
namespace {

constexpr std::string_view kStampOpening = "Unfinished run from generation ";

std::string DigestOf(std::string_view text) {
  uint64_t digest = 0;
  for (const unsigned char byte : text) digest = RandomWord(digest, byte);
  return absl::StrCat(absl::Hex(digest, absl::kZeroPad16));
}

std::string DigestOf(const Snapshot& snapshot) {
  return DigestOf(absl::StrCat(snapshot.HashOfCells(), " ", snapshot.generation().ToString(), " ",
                               snapshot.rule().ToString(), " ",
                               DigestOf(snapshot.rule().file_text())));
}

// The budget, the threads and the reports do not change the cells, so they are left out.
std::string DigestOfCommand(const Job& job) {
  const GenerationTarget to = job.arguments.to.value_or(GenerationTarget());
  // A run that writes over its input finds its own checkpoint there the next time.
  const std::string input = job.overwrites_input ? job.pattern.snapshot.rule().ToString()
                                                 : DigestOf(job.pattern.snapshot);
  return DigestOf(absl::StrCat(to.relative ? "+" : "", to.value.ToString(), " ", input));
}

std::vector<std::string> CommentsAtTopOf(const std::string& name) {
  const std::filesystem::path path = PathFromUtf8(name);
  if (std::error_code error; !std::filesystem::is_regular_file(path, error)) return {};
  return OpeningComments(path).value_or(std::vector<std::string>());
}

}  // namespace

absl::Status CheckpointClock::SaveIfDue(absl::FunctionRef<absl::Status()> save) {
  if (since_last_.Elapsed() < wait_) return absl::OkStatus();
  const Stopwatch attempt;
  absl::Status status = save();
  if (absl::IsCancelled(status)) return status;
  if (!status.ok() && !is_failing_)
    terminal_.Tell("warning: a checkpoint was not saved, and the run goes on: " +
                   std::string(status.message()));
  is_failing_ = !status.ok();
  wait_ = asked_.value_or(
      std::clamp(running_.Elapsed() / 10, kShortestUnaskedWait, kLongestUnaskedWait));
  // Attempts that nobody asked for, or that keep failing, must not take up the time of the work.
  if (!asked_ || !status.ok()) wait_ = std::max(wait_, 20 * attempt.Elapsed());
  since_last_ = {};
  return absl::OkStatus();
}

std::string Checkpoints::Stamp::Text() const {
  return absl::StrCat(ToAbsl(kStampOpening), start.ToString(), " to ", target.ToString(),
                      " with key ", command, " ", cells);
}

std::optional<Checkpoints::Stamp> Checkpoints::Stamp::Parse(std::string_view comment) {
  if (!comment.starts_with(kStampOpening)) return std::nullopt;
  const std::vector<std::string> words =
      absl::StrSplit(ToAbsl(comment.substr(kStampOpening.size())), absl::MaxSplits(' ', 6));
  if (words.size() != 7) return std::nullopt;
  const Stamp stamp{ParseInteger(words[0]).value_or(0), ParseInteger(words[2]).value_or(0),
                    words[5], words[6]};
  return stamp.Text() == comment ? std::optional(stamp) : std::nullopt;
}

std::optional<Checkpoints::Stamp> Checkpoints::Stamp::OfFile(const std::string& name) {
  for (const std::string_view line : CommentsAtTopOf(name)) {
    const size_t after_tag = line.find(' ') + 1;
    if (std::optional<Stamp> stamp = Parse(line.substr(after_tag))) return stamp;
  }
  return std::nullopt;
}

bool Checkpoints::Suit(const Arguments& arguments) {
  std::error_code error;
  return !arguments.output.empty() && arguments.output != "-" &&
         !std::filesystem::is_other(arguments.OutputPath(), error);
}

Checkpoints::Checkpoints(Job& job, BigInt target)
    : job_(job),
      spare_name_(job.arguments.output + ".checkpoint.mc"),
      command_(DigestOfCommand(job)),
      spare_command_(
          DigestOf(command_ + (job.overwrites_input ? DigestOf(job.pattern.snapshot) : ""))),
      start_(job.pattern.snapshot.generation()),
      target_(std::move(target)),
      uses_output_(MayUseOutput()) {
  std::erase_if(job.pattern.info.comments,
                [](const std::string& comment) { return Stamp::Parse(comment).has_value(); });
}

// An output that is at the target already may be the result of this very command, so nothing but
// the result replaces it.
bool Checkpoints::MayUseOutput() const {
  const absl::StatusOr<FileKind> kind = KindOfFileName(job_.arguments.OutputPath());
  const std::string target = target_.ToString();
  const auto gives_target = [&](const std::string& line) {
    return line == "#G " + target ||
           (line.starts_with("#CXRLE") && line.ends_with("Gen=" + target));
  };
  return kind.ok() && TraitsOf(kind->format).holds_generation &&
         std::ranges::none_of(CommentsAtTopOf(job_.arguments.output), gives_target);
}

// Gives nothing for a file that has been damaged or edited since it was stamped.
absl::StatusOr<std::optional<Snapshot>> Checkpoints::CellsIn(const std::string& name,
                                                             const Stamp& stamp) {
  Snapshot cells = job_.pattern.snapshot;
  if (!job_.overwrites_input || name == spare_name_) {
    const absl::StatusOr<LoadedPattern> saved =
        ReadPatternFile(job_.universe, PathFromUtf8(name),
                        {.rule = cells.rule(),
                         .stop = job_.stop,
                         .progress = job_.terminal.PercentShower("reading")});
    if (absl::IsCancelled(saved.status()) || absl::IsResourceExhausted(saved.status()))
      return saved.status();
    if (!saved.ok()) return std::nullopt;
    cells = saved->snapshot;
  }
  return DigestOf(cells) == stamp.cells ? std::optional(cells) : std::nullopt;
}

absl::Status Checkpoints::Resume() {
  // If both are there, the spare file is the later.
  for (const std::string& name : {spare_name_, job_.arguments.output}) {
    const std::optional<Stamp> stamp = Stamp::OfFile(name);
    if (!stamp || stamp->command != (name == spare_name_ ? spare_command_ : command_)) continue;
    ASSIGN_OR_RETURN(const std::optional<Snapshot> cells, CellsIn(name, *stamp));
    if (!cells) continue;
    job_.pattern.snapshot = *cells;
    start_ = stamp->start;
    target_ = stamp->target;
    job_.terminal.Tell("going on from generation " + WithCommas(cells->generation()) + " in " +
                       name);
    break;
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> Checkpoints::Save(const Snapshot& snapshot,
                                              const std::stop_token& stop) {
  return CatchingBadAlloc([&]() -> absl::StatusOr<std::string> {
    Stamp stamp{start_, target_, command_, DigestOf(snapshot)};
    std::vector<std::string>& comments = job_.pattern.info.comments;
    comments.insert(comments.begin(), stamp.Text());
    const absl::Cleanup unstamp = [&] { comments.erase(comments.begin()); };
    if (uses_output_) {
      const absl::Status status = job_.Save(snapshot, stop);
      if (status.ok()) {
        RemoveSpareFile();
        spare_command_ = DigestOf(command_ + (job_.overwrites_input ? stamp.cells : ""));
        return job_.arguments.output;
      }
      if (!absl::IsOutOfRange(status)) return status;
      uses_output_ = false;
    }
    const std::filesystem::path spare = PathFromUtf8(spare_name_);
    if (std::error_code error;
        std::filesystem::exists(spare, error) && !Stamp::OfFile(spare_name_)) {
      return WithPlace(absl::AlreadyExistsError("it is in the way, and is no checkpoint"),
                       spare_name_);
    }
    stamp.command = spare_command_;
    comments.front() = stamp.Text();
    const WriteOptions options{stop, job_.terminal.PercentShower("saving"), /*owner_only=*/true};
    RETURN_IF_ERROR(WritePatternFile(spare, snapshot, job_.pattern.info, options).status());
    return spare_name_;
  });
}

absl::Status Checkpoints::CopyToOutput(const Snapshot& snapshot) {
  const std::filesystem::path output = job_.arguments.OutputPath();
  ASSIGN_OR_RETURN(const FileKind kind, KindOfFileName(output));
  // Such a file does not say whether it is the input, or this very command's finished result.
  if (std::error_code error;
      TraitsOf(kind.format).holds_generation || job_.overwrites_input ||
      (std::filesystem::exists(output, error) && !Stamp::OfFile(job_.arguments.output)))
    return absl::OkStatus();
  std::vector<std::string>& comments = job_.pattern.info.comments;
  comments.insert(comments.begin(), Stamp{start_, target_, command_, DigestOf(snapshot)}.Text());
  const absl::Cleanup unstamp = [&] { comments.erase(comments.begin()); };
  return job_.Save(snapshot, {});
}

void Checkpoints::RemoveSpareFile() const {
  const std::optional<Stamp> stamp = Stamp::OfFile(spare_name_);
  if (std::error_code error; stamp && stamp->command == spare_command_)
    std::filesystem::remove(PathFromUtf8(spare_name_), error);
}

}  // namespace lifescope::cli
