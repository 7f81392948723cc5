#include "cli/job.h"

#include <algorithm>

#include "base/path_text.h"
#include "base/platform.h"
#include "base/status.h"
#include "base/text.h"
#include "lifescope/formats.h"

namespace lifescope::cli {
namespace {

absl::StatusOr<Rule> ChosenRule(const std::string& text, const std::filesystem::path& pattern,
                                const std::stop_token& stop) {
  return Rule::Parse(
      text,
      {.pattern_folder = pattern.has_parent_path() ? pattern.parent_path() : ".", .stop = stop});
}

PatternInfo SafeForTerminal(PatternInfo info) {
  info.name = Printable(info.name);
  info.author = Printable(info.author);
  for (std::string& comment : info.comments) comment = Printable(comment);
  return info;
}

}  // namespace

absl::StatusOr<BigInt> Job::Target() const {
  const BigInt& start = pattern.snapshot.generation();
  BigInt target = arguments.to ? arguments.to->From(start) : start;
  if (target >= start || pattern.snapshot.rule().IsReversible()) return target;
  if (arguments.to && arguments.to->relative)
    return UsageError("a pattern cannot run backward, except under a reversible Margolus rule");
  return UsageError("the pattern is already at generation " + WithCommas(start) +
                    "; write --to +N to go N further");
}

AnalysisOptions Job::SearchOptions() const {
  const auto show = [this](int64_t searched) {
    terminal.ShowProgress([&] { return "searched " + WithCommas(searched) + " generations"; });
  };
  const std::string file_name = PathToUtf8(arguments.PatternPath().filename());
  return {.max_generations = arguments.max_generations,
          .stop = stop,
          .progress = show,
          .period = arguments.period,
          .suggested_periods = PeriodsSuggestedBy(pattern.info, file_name),
          .brief = arguments.brief,
          .time_limit = arguments.time_limit};
}

absl::StatusOr<Job> Job::Start(const Arguments& arguments, Terminal& terminal,
                               const std::stop_token& stop) {
  ReadOptions options{.stop = stop,
                      .progress = terminal.PercentShower("reading"),
                      .marks = arguments.marks,
                      .zip_entry = arguments.zip_entry};
  if (arguments.rule) {
    ASSIGN_OR_RETURN(options.rule, ChosenRule(*arguments.rule, arguments.PatternPath(), stop));
    for (const std::string& warning : options.rule->warnings())
      terminal.Tell("warning: " + warning);
  }
  if (!arguments.output.empty() && arguments.output != "-") {
    RETURN_IF_ERROR(
        WithPlace(platform::CheckReplaceable(arguments.OutputPath()), arguments.output));
  }
  ASSIGN_OR_RETURN(Universe universe,
                   Universe::Create({arguments.memory_bytes, arguments.threads}));
  for (const std::string& warning : Universe::StartupWarnings())
    terminal.Tell("warning: " + warning);
  if (!arguments.kernel.empty()) {
    const absl::Status status = universe.UseKernel(arguments.kernel);
    if (!status.ok()) return UsageError(std::string(status.message()));
  }
  const bool takes_none =
      arguments.command == Command::kSearch || arguments.command == Command::kMerge ||
      arguments.puzzle.kind == Puzzle::Kind::kPeriodic ||
      (!arguments.from.empty() && (arguments.pattern.empty() || arguments.pattern == "nothing"));
  if (takes_none) {
    const Rule rule = options.rule.value_or(Rule()).WithoutMarks();
    return Job{arguments, terminal, stop, std::move(universe), {Snapshot().WithRule(rule)}};
  }
  ASSIGN_OR_RETURN(Input input, ReadInput(universe, arguments, options));
  for (const std::string& warning : input.pattern.warnings) terminal.Tell("warning: " + warning);
  if (input.is_output && input.pattern.partial) {
    return WithPlace(
        absl::AlreadyExistsError(
            "not overwritten, because it holds more than can be saved; choose another name"),
        arguments.output);
  }
  return Job{arguments,      terminal, stop, std::move(universe), std::move(input.pattern),
             input.is_output};
}

absl::Status Job::Save(const Snapshot& snapshot, const std::stop_token& save_stop) {
  const WriteOptions options{save_stop, terminal.PercentShower("saving")};
  std::vector<std::string> warnings;
  const auto write = [&](const ByteSink& sink, FileKind kind) {
    ASSIGN_OR_RETURN(warnings, WritePatternStream(sink, kind, snapshot, pattern.info, options));
    return absl::OkStatus();
  };
  if (arguments.output == "-") {
    if (terminal.output_is_terminal()) pattern.info = SafeForTerminal(std::move(pattern.info));
    RETURN_IF_ERROR(write([&](std::string_view bytes) { return terminal.WriteOutput(bytes); },
                          {Format::kRle, false}));
  } else {
    ASSIGN_OR_RETURN(const FileKind kind, KindOfFileName(arguments.OutputPath()));
    RETURN_IF_ERROR(
        WithPlace(platform::WriteWholeFile(arguments.OutputPath(), stop,
                                           [&](const ByteSink& sink) { return write(sink, kind); }),
                  arguments.output));
  }
  for (const std::string& warning : warnings) {
    if (std::ranges::count(pattern.warnings, warning) != 0) continue;
    terminal.Tell("warning: " + warning);
    pattern.warnings.push_back(warning);
  }
  return absl::OkStatus();
}

}  // namespace lifescope::cli
