// The solve, catalyse and synthesise commands.

#include "absl/strings/str_cat.h"
#include "base/geometry.h"
#include "base/status.h"
#include "cli/checkpoints.h"
#include "cli/output.h"
#include "lifescope/formats.h"
#include "lifescope/questions.h"

namespace lifescope::cli {
namespace {

absl::StatusOr<Question> QuestionOf(Job& job) {
  const Arguments& arguments = job.arguments;
  const Snapshot& pattern = job.pattern.snapshot;
  const auto read = [&](const std::string& name) -> absl::StatusOr<Snapshot> {
    ReadOptions options{.stop = job.stop, .marks = false};
    if (arguments.rule) options.rule = pattern.rule();
    ASSIGN_OR_RETURN(const LoadedPattern other, ReadNamed(job.universe, name, options));
    return other.snapshot;
  };
  if (arguments.command == Command::kCatalyse) {
    CatalystSearch search{pattern, {}, arguments.count, arguments.symmetric};
    search.wait = arguments.wait.value_or(search.wait);
    search.most_cells = arguments.puzzle.most_cells;
    for (const std::string& name : arguments.parts) {
      ASSIGN_OR_RETURN(search.parts.emplace_back(), read(name));
    }
    return search;
  }
  if (arguments.command == Command::kSynthesise) {
    SynthesisSearch search{pattern, {}, arguments.count, arguments.wait};
    if (arguments.from.empty()) return search;
    ASSIGN_OR_RETURN(search.from, read(arguments.from));
    return search;
  }
  Puzzle puzzle = arguments.puzzle;
  puzzle.pattern = pattern;
  if (puzzle.kind == Puzzle::Kind::kPeriodic) {
    const Rect box{0, 0, arguments.size.first, arguments.size.second};
    puzzle.box = pattern.rule().grid().IsBounded() ? Moved(box, -MiddleCell(box)) : box;
  }
  return puzzle;
}

absl::StatusOr<Json> SolutionJson(const Solution& solution) {
  Json object = {{"summary", Headline(solution)},
                 {"population", solution.pattern.Population().ToString()}};
  const Effect::Kind kind = solution.effect.kind;
  if (kind != Effect::Kind::kSolves) {
    object["kind"] = KindText(kind);
    object["parts"] = solution.parts;
    object["generation"] = solution.generation;
    object["period"] = solution.effect.period != 0 ? Json(solution.effect.period) : Json();
  }
  ASSIGN_OR_RETURN(object["rle"], FormatPattern(Format::kRle, solution.pattern));
  return object;
}

// Each solution is a whole RLE, which can be pasted as it is.
absl::Status PrintAnswer(Job& job, const Answer& answer) {
  if (job.arguments.json) {
    Json object = {{"outcome", OutcomeText(answer.outcome)},
                   {"message", Headline(answer)},
                   {"solutions", Json::array()}};
    for (size_t share = 0; answer.done.size() > 1 && share < answer.done.size(); ++share)
      object["shares_done"].push_back(answer.IsDone(share));
    for (const Solution& solution : answer.solutions) {
      ASSIGN_OR_RETURN(object["solutions"].emplace_back(), SolutionJson(solution));
    }
    return job.terminal.PrintResult(JsonLine(object));
  }
  const size_t shown = std::min<size_t>(answer.solutions.size(), job.arguments.shown);
  std::string text = Headline(answer) + ".";
  if (shown < answer.solutions.size())
    absl::StrAppend(&text, " Showing ", shown, "; --show lists more.");
  text += "\n";
  for (const Solution& solution : std::span(answer.solutions).first(shown)) {
    ASSIGN_OR_RETURN(
        const std::string rle,
        FormatPattern(Format::kRle, solution.pattern,
                      {.comments = {Headline(solution) + "; " + DetailsText(solution)}}));
    text += "\n" + rle;
  }
  return job.terminal.PrintResult(text);
}

absl::Status SaveBest(Job& job, const Answer& answer) {
  if (job.arguments.output.empty() || answer.solutions.empty()) return absl::OkStatus();
  job.pattern.info = {.comments = {Headline(answer.solutions.front())}};
  return job.Save(answer.solutions.front().pattern, {});
}

std::string ProgressText(const Answer& answer) {
  std::string text;
  if (answer.tasks > 0)
    text = WithCommas(answer.tasks_done()) + " of " + Counted(answer.tasks, "task") + "; ";
  return text + (answer.solutions.empty() ? "nothing yet"
                                          : "best so far: " + Headline(answer.solutions.front()));
}

}  // namespace

absl::Status AskAndReport(Job& job) {
  const Arguments& arguments = job.arguments;
  const std::filesystem::path kept = PathFromUtf8(arguments.keep);
  AskOptions options{arguments.threads, job.stop, arguments.time_limit, {}, arguments.share};
  if (std::error_code error; !kept.empty()) {
    if (KindOfFileName(kept).ok()) return UsageError("--keep writes JSON; save a pattern with -o");
    RETURN_IF_ERROR(WithPlace(platform::CheckReplaceable(kept), arguments.keep));
    if (std::filesystem::exists(kept, error) && !std::filesystem::is_empty(kept, error)) {
      ASSIGN_OR_RETURN(options.so_far, ReadAnswerFile(job.universe, kept, job.stop));
    }
  }
  const auto keep = [&](const Answer& answer) {
    return kept.empty() ? absl::OkStatus() : UpdateAnswerFile(job.universe, kept, answer);
  };
  CheckpointClock clock(arguments, job.terminal);
  options.progress = [&](const Answer& so_far) {
    job.terminal.ShowProgress([&] { return ProgressText(so_far); });
    clock.SaveIfDue([&] { return keep(so_far); }).IgnoreError();
  };
  ASSIGN_OR_RETURN(const Question question, QuestionOf(job));
  const absl::StatusOr<Answer> asked = Ask(job.universe, question, options);
  if (!asked.ok())
    return options.so_far ? WithPlace(asked.status(), arguments.keep) : asked.status();
  const Answer& answer = *asked;
  // Each output is tried, whatever becomes of the others.
  absl::Status status = keep(answer);
  status.Update(SaveBest(job, answer));
  status.Update(PrintAnswer(job, answer));
  status.Update(answer.failure);
  if (job.stop.stop_requested()) status.Update(absl::CancelledError("stopped"));
  return status;
}

absl::Status MergeAnswerFiles(Job& job) {
  if (!job.arguments.haul.empty()) return UsageError("only a search of soups has a haul");
  std::optional<Answer> sum;
  for (const std::string& name : job.arguments.tallies) {
    absl::StatusOr<Answer> answer = ReadAnswerFile(job.universe, PathFromUtf8(name), job.stop);
    RETURN_IF_ERROR(answer.status());
    if (sum) answer = MergeAnswers(*sum, *answer);
    RETURN_IF_ERROR(WithPlace(answer.status(), name));
    sum = *answer;
  }
  const std::filesystem::path output = job.arguments.OutputPath();
  RETURN_IF_ERROR(output.empty() || KindOfFileName(output).ok()
                      ? SaveBest(job, *sum)
                      : UpdateAnswerFile(job.universe, output, *sum));
  return PrintAnswer(job, *sum);
}

}  // namespace lifescope::cli
