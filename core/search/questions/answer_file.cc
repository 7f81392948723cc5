// An answer as it is stored. docs/searching.md describes the members.

#include "absl/strings/ascii.h"
#include "base/numbers.h"
#include "base/path_text.h"
#include "base/status.h"
#include "lifescope/formats.h"
#include "search/questions/inquiry.h"
#include "search/stored_json.h"

namespace lifescope {
namespace {

constexpr const char* kAnswerFormat = "Lifescope search";
constexpr int kAnswerVersion = 1;
// Raise it when a task's number comes to mean other work. An older file then keeps its solutions,
// and its search starts again.
constexpr int kNumberingOfTasks = 1;

absl::Status DamagedAnswer(const std::string& cause) {
  return absl::InvalidArgumentError("the search is damaged: " + cause);
}

absl::Status NotStorable() {
  return absl::InvalidArgumentError("only a search for catalysts or a synthesis can be kept");
}

// The question has the rule, which may be a whole file.
absl::StatusOr<std::string> StoredCells(const Snapshot& cells) {
  return FormatPattern(Format::kRle, cells.WithRule({}));
}

absl::StatusOr<StoredJson> StoredQuestion(const Question& question) {
  StoredJson stored;
  if (const auto* search = std::get_if<CatalystSearch>(&question)) {
    stored = {{"search", "catalyse"},
              {"count", search->count},
              {"symmetric", search->symmetric},
              {"wait", search->wait},
              {"most_cells", search->most_cells.value_or(0)}};
    StoreRule(search->pattern.rule(), stored);
    ASSIGN_OR_RETURN(stored["pattern"], StoredCells(search->pattern));
    for (const Snapshot& part : search->parts) {
      ASSIGN_OR_RETURN(stored["parts"].emplace_back(), StoredCells(part));
    }
    return stored;
  }
  const auto* search = std::get_if<SynthesisSearch>(&question);
  if (search == nullptr) return NotStorable();
  stored = {
      {"search", "synthesise"}, {"gliders", search->gliders}, {"wait", search->wait.value_or(0)}};
  StoreRule(search->target.rule(), stored);
  ASSIGN_OR_RETURN(stored["target"], StoredCells(search->target));
  ASSIGN_OR_RETURN(stored["from"], StoredCells(search->from));
  return stored;
}

absl::StatusOr<std::string> TextOfAnswer(const Answer& answer) {
  StoredJson stored = {{"format", kAnswerFormat},
                       {"version", kAnswerVersion},
                       {"numbering", kNumberingOfTasks},
                       {"tasks", answer.tasks},
                       {"done", answer.done},
                       {"needed", answer.needed},
                       {"solutions", StoredJson::array()}};
  ASSIGN_OR_RETURN(stored["asked"], StoredQuestion(answer.question));
  for (const Solution& solution : answer.solutions) {
    StoredJson one = {{"parts", solution.parts},
                      {"generation", solution.generation},
                      {"goes_on", solution.effect.kind == Effect::Kind::kGoesOn}};
    ASSIGN_OR_RETURN(one["rle"], StoredCells(solution.pattern));
    stored["solutions"].push_back(std::move(one));
  }
  return SealedText(std::move(stored));
}

class AnswerReader {
 public:
  AnswerReader(Universe& universe, const std::stop_token& stop)
      : options_{.stop = stop}, inquiry_(universe, options_) {}

  absl::StatusOr<Answer> Read(std::string_view text) {
    StoredJson stored = ParseShallow(text);
    if (stored.is_discarded() && text.starts_with(kOpening))
      return DamagedAnswer("it is cut short, or is no longer JSON");
    if (!stored.is_object() || stored["format"] != kAnswerFormat)
      return absl::InvalidArgumentError("this is not a search for catalysts or a synthesis");
    if (stored.at("version").get<int64_t>() > kAnswerVersion)
      return absl::InvalidArgumentError("this search is from a later release of Lifescope");
    if (!BreakSeal(stored)) return DamagedAnswer("it does not match its checksum");
    const StoredJson& asked = stored.at("asked");
    ASSIGN_OR_RETURN(rule_, RuleOfStored(asked, options_.stop));
    RETURN_IF_ERROR(asked.at("search") == "catalyse"
                        ? ReadSolutions(CatalystSearchOf(asked), stored.at("solutions"))
                        : ReadSolutions(SynthesisSearchOf(asked), stored.at("solutions")));
    Answer& answer = inquiry_.answer();
    if (stored.at("numbering") != kNumberingOfTasks) return answer;
    answer.tasks = stored.at("tasks");
    stored.at("done").get_to(answer.done);
    answer.needed = stored.at("needed");
    answer.outcome = OutcomeOf(answer);
    return answer;
  }

  // The members are in the order of their names.
  static constexpr std::string_view kOpening = "{\"asked\"";

 private:
  absl::StatusOr<Snapshot> CellsOf(const StoredJson& stored) {
    ASSIGN_OR_RETURN(const LoadedPattern loaded,
                     ParsePattern(inquiry_.universe(), stored.get<std::string>(), "a pattern",
                                  {.stop = options_.stop}));
    return loaded.snapshot.WithRule(rule_);
  }

  absl::StatusOr<CatalystSearch> CatalystSearchOf(const StoredJson& asked) {
    CatalystSearch search{.count = asked.at("count"),
                          .symmetric = asked.at("symmetric"),
                          .wait = asked.at("wait"),
                          .most_cells = asked.at("most_cells").get<int>()};
    ASSIGN_OR_RETURN(search.pattern, CellsOf(asked.at("pattern")));
    for (const StoredJson& part : asked.at("parts")) {
      ASSIGN_OR_RETURN(search.parts.emplace_back(), CellsOf(part));
    }
    return search;
  }

  absl::StatusOr<SynthesisSearch> SynthesisSearchOf(const StoredJson& asked) {
    SynthesisSearch search{.gliders = asked.at("gliders"), .wait = asked.at("wait").get<int>()};
    ASSIGN_OR_RETURN(search.target, CellsOf(asked.at("target")));
    ASSIGN_OR_RETURN(search.from, CellsOf(asked.at("from")));
    return search;
  }

  template <typename Search>
  absl::Status ReadSolutions(const absl::StatusOr<Search>& search, const StoredJson& solutions) {
    RETURN_IF_ERROR(search.status());
    inquiry_.answer().question = *search;
    for (const StoredJson& stored : solutions) {
      Solution draft{.parts = stored.at("parts"), .generation = stored.at("generation")};
      if (stored.at("goes_on")) draft.effect.kind = Effect::Kind::kGoesOn;
      ASSIGN_OR_RETURN(draft.pattern, CellsOf(stored.at("rle")));
      ASSIGN_OR_RETURN(const std::optional<Solution> solution, Verified(inquiry_, *search, draft));
      if (!solution) return DamagedAnswer("one of its solutions does not work");
      Offer(*solution, inquiry_.answer());
    }
    return absl::OkStatus();
  }

  const AskOptions options_;
  Inquiry inquiry_;
  Rule rule_;
};

}  // namespace

absl::Status CheckSameQuestion(const Question& a, const Question& b) {
  ASSIGN_OR_RETURN(const StoredJson first, StoredQuestion(a));
  ASSIGN_OR_RETURN(StoredJson second, StoredQuestion(b));
  if (first.at("search") != second["search"])
    return absl::InvalidArgumentError("that is another kind of search");
  for (const auto& [setting, value] : first.items()) {
    if (value != second[setting])
      return absl::InvalidArgumentError("that search differs in '" + setting + "'");
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> FormatAnswer(const Answer& answer) {
  try {
    return CatchingBadAlloc([&] { return TextOfAnswer(answer); });
  } catch (const StoredJson::type_error&) {
    return absl::InvalidArgumentError("a search needs its rule's file to be UTF-8");
  }
}

absl::StatusOr<Answer> ParseAnswer(Universe& universe, std::string_view text,
                                   const std::stop_token& stop) {
  try {
    return CatchingBadAlloc([&] { return AnswerReader(universe, stop).Read(text); });
  } catch (const StoredJson::exception&) {
    return DamagedAnswer("a member is missing, or is of the wrong type");
  }
}

bool IsAnswerFile(const std::filesystem::path& path) {
  // A pipe would have nothing left for its reader.
  if (std::error_code error; !is_regular_file(path, error)) return false;
  std::string start = StoredText(path, {}).value_or("").substr(0, 100);
  std::erase_if(start, absl::ascii_isspace);
  return start.starts_with(AnswerReader::kOpening);
}

absl::StatusOr<Answer> ReadAnswerFile(Universe& universe, const std::filesystem::path& path,
                                      const std::stop_token& stop) {
  return CatchingBadAlloc([&]() -> absl::StatusOr<Answer> {
    const absl::StatusOr<std::string> text = StoredText(path, stop);
    absl::StatusOr<Answer> answer = text.ok() ? ParseAnswer(universe, *text, stop) : text.status();
    RETURN_IF_ERROR(WithPlace(answer.status(), PathToUtf8(path)));
    return answer;
  });
}

absl::Status UpdateAnswerFile(Universe& universe, const std::filesystem::path& path,
                              const Answer& answer) {
  return CatchingBadAlloc([&] {
    absl::StatusOr<Answer> sum = answer;
    if (std::error_code error;
        std::filesystem::exists(path, error) && !std::filesystem::is_empty(path, error)) {
      ASSIGN_OR_RETURN(const Answer kept, ReadAnswerFile(universe, path));
      sum = MergeAnswers(answer, kept);
      RETURN_IF_ERROR(WithPlace(sum.status(), PathToUtf8(path)));
    }
    ASSIGN_OR_RETURN(const std::string text, FormatAnswer(*sum));
    return WriteStoredText(path, text);
  });
}

}  // namespace lifescope
