// Asking for a pattern.

#include "lifescope/questions.h"

#include "python/bindings/bindings.h"
#include "python/bindings/universes.h"

namespace lifescope::python {
namespace {

// An answer, and its text if it can be kept.
using KeptAnswer = std::pair<Answer, std::optional<std::string>>;

absl::StatusOr<KeptAnswer> WithText(const Answer& answer) {
  if (std::holds_alternative<Puzzle>(answer.question)) return KeptAnswer(answer, std::nullopt);
  ASSIGN_OR_RETURN(std::string text, FormatAnswer(answer));
  return KeptAnswer(answer, std::move(text));
}

py::dict AnswerToPython(const KeptAnswer& kept) {
  using py::literals::operator""_a;
  const auto& [answer, text] = kept;
  py::list solutions;
  for (const Solution& solution : answer.solutions) {
    solutions.append(py::dict("pattern"_a = solution.pattern, "summary"_a = Headline(solution),
                              "kind"_a = KindText(solution.effect.kind), "parts"_a = solution.parts,
                              "generation"_a = solution.generation,
                              "period"_a = solution.effect.period));
  }
  return py::dict("outcome"_a = OutcomeText(answer.outcome), "message"_a = Headline(answer),
                  "solutions"_a = solutions, "text"_a = text,
                  "failure"_a = Printable(std::string(answer.failure.message())));
}

// As the Python names pass it.
struct Manner {
  std::optional<double> time_limit;
  std::optional<std::pair<int, int>> share;
  std::optional<std::string> resume;
};

std::unique_ptr<Job> StartAsking(const Question& question, const Manner& manner) {
  const auto work = [=](const Job::Context& context) -> absl::StatusOr<KeptAnswer> {
    AskOptions options{Universes::OfThisProcess().threads(), context.stop};
    if (manner.time_limit) options.time_limit = Seconds(*manner.time_limit);
    if (manner.share) options.share = {manner.share->first - 1, manner.share->second};
    if (manner.resume) {
      ASSIGN_OR_RETURN(options.so_far, ParseAnswer(context.universe, *manner.resume, context.stop));
    }
    options.progress = [&](const Answer& answer) {
      context.Report(answer.tasks > 0
                         ? Job::Progress(answer.tasks_done(), answer.tasks, "tasks")
                         : Job::Progress(answer.solutions.size(), std::nullopt, "answers"));
    };
    ASSIGN_OR_RETURN(const Answer answer, Ask(context.universe, question, options));
    return WithText(answer);
  };
  return StartJob(Length::kUnknown, work, &AnswerToPython);
}

}  // namespace

void BindQuestions(py::module_& module) {
  using Share = std::optional<std::pair<int, int>>;
  using Text = std::optional<std::string>;
  module.def("solve", [](int kind, const Snapshot& pattern, const std::optional<Rect>& box,
                         std::optional<int> margin, int generations, const Point& move,
                         const std::string& symmetry, const Snapshot& off, const Snapshot& free,
                         std::optional<int> most_cells, bool fewest, int answers,
                         std::optional<double> time_limit) {
    return StartAsking(Puzzle{Puzzle::Kind{kind}, pattern, box, margin, generations, move, symmetry,
                              off, free, most_cells, fewest, answers},
                       {time_limit, {}, {}});
  });
  module.def(
      "catalyse", [](const Snapshot& pattern, const std::vector<Snapshot>& parts, int count,
                     bool symmetric, int wait, std::optional<int> most_cells,
                     std::optional<double> time_limit, const Share& share, const Text& resume) {
        return StartAsking(CatalystSearch{pattern, parts, count, symmetric, wait, most_cells},
                           {time_limit, share, resume});
      });
  module.def("synthesise", [](const Snapshot& target, const Snapshot& from, int gliders,
                              std::optional<int> wait, std::optional<double> time_limit,
                              const Share& share, const Text& resume) {
    return StartAsking(SynthesisSearch{target, from, gliders, wait}, {time_limit, share, resume});
  });
  module.def("merge_answers", [](const std::string& first, const std::string& second) {
    const auto work = [=](const Job::Context& context) -> absl::StatusOr<KeptAnswer> {
      ASSIGN_OR_RETURN(const Answer a, ParseAnswer(context.universe, first, context.stop));
      ASSIGN_OR_RETURN(const Answer b, ParseAnswer(context.universe, second, context.stop));
      ASSIGN_OR_RETURN(const Answer sum, MergeAnswers(a, b));
      return WithText(sum);
    };
    return StartJob(Length::kUnknown, work, &AnswerToPython);
  });
  module.def("load_answer", [](const std::filesystem::path& path) {
    const auto work = [=](const Job::Context& context) -> absl::StatusOr<KeptAnswer> {
      ASSIGN_OR_RETURN(const Answer answer, ReadAnswerFile(context.universe, path, context.stop));
      return WithText(answer);
    };
    return StartJob(Length::kUnknown, work, &AnswerToPython);
  });
}

}  // namespace lifescope::python
