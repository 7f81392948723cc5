// The identify and census commands.

#include <array>

#include "base/status.h"
#include "cli/job.h"
#include "cli/report.h"
#include "lifescope/words.h"

namespace lifescope::cli {
namespace {

Json LimitJson(SearchLimit limit) {
  return OrNull(std::string(std::array{"", "generations", "time"}[static_cast<size_t>(limit)]));
}

// `Result` is Identity or Tally.
template <typename Result>
void AddDoubts(const Result& result, Json& object) {
  object["already_settled"] = result.already_settled;
  object["seen"] = result.seen ? Json(KindText(result.seen->kind)) : Json();
  object["seen_at"] = result.seen ? Json(result.seen->generation.ToString()) : Json();
}

Json SourcesJson(const std::vector<Source>& sources) {
  Json list = Json::array();
  for (const Source& source : sources) {
    Json emits = Json::array();
    for (const Source::Emission& emission : source.emits) {
      emits.push_back({{"apgcode", OrNull(emission.apgcode)},
                       {"name", OrNull(emission.name)},
                       {"count", emission.count},
                       {"headings", emission.headings}});
    }
    list.push_back({{"kind", KindText(source.kind)},
                    {"period", source.period.ToString()},
                    {"dx", source.displacement.x.ToString()},
                    {"dy", source.displacement.y.ToString()},
                    {"speed", OrNull(source.speed)},
                    {"heading", OrNull(source.heading)},
                    {"emits", emits}});
  }
  return list;
}

Json IdentityJson(const LoadedPattern& pattern, const Identity& identity) {
  Json object = ToJson(Summary::Of(pattern.snapshot, pattern.warnings));
  object["kind"] = KindText(identity.kind);
  object["period"] = OrNull(identity.period);
  object["dx"] = identity.displacement ? Json(identity.displacement->x.ToString()) : Json();
  object["dy"] = identity.displacement ? Json(identity.displacement->y.ToString()) : Json();
  object["settles_at"] = OrNull(identity.settles_at);
  object["growth"] = OrNull(identity.growth);
  object["speed"] = OrNull(identity.speed);
  object["heading"] = OrNull(identity.heading);
  object["apgcode"] = OrNull(identity.apgcode);
  object["name"] = OrNull(identity.name);
  if (!identity.remark.empty()) object["remark"] = identity.remark;
  object["heat"] = OrNull(identity.heat);
  object["volatility"] = OrNull(identity.volatility);
  object["mod"] = OrNull(identity.mod);
  object["least_population"] = OrNull(identity.least_population);
  object["greatest_population"] = OrNull(identity.greatest_population);
  object["generations_searched"] = std::to_string(identity.generations_searched);
  const Json sources = SourcesJson(identity.sources);
  object["source"] = sources.empty() ? Json() : sources.front();
  object["sources"] = sources;
  object["quadratic"] = identity.grows_quadratically;
  object["limit"] = LimitJson(identity.limit_met);
  AddDoubts(identity, object);
  return object;
}

std::string HowToSearchFurther(SearchLimit limit) {
  if (limit == SearchLimit::kNone) return "";
  return LimitText(limit) +
         " A larger --max-generations searches further, with no limit of time, and --period tries "
         "one period.\n";
}

std::string FiguresText(const Identity& identity) {
  std::string text;
  for (const auto& [label, value] : Figures(identity)) text += Row(label, value);
  text += Row("Apgcode", identity.apgcode);
  if (identity.limit_met == SearchLimit::kNone || !identity.period)
    return text + HowToSearchFurther(identity.limit_met);
  return text + LimitText(identity) + " With --max-generations they are found all the same.\n";
}

void WarnOfWrongPeriod(Job& job, const Identity& identity) {
  const std::optional<int64_t>& given = job.arguments.period;
  if (!given || !identity.sources.empty()) return;
  if (identity.displacement && *given % identity.period.value_or(1) == 0) return;
  job.terminal.Tell("warning: the pattern does not come back after " + WithCommas(*given) +
                    " generations");
}

absl::Status PrintObjectList(Terminal& terminal, const std::vector<Tally::Entry>& entries) {
  for (const Tally::Entry& entry : entries)
    RETURN_IF_ERROR(
        terminal.PrintResult((&entry == entries.data() ? "" : ",") + Dump(ObjectJson(entry))));
  return absl::OkStatus();
}

absl::Status PrintCensusJson(Job& job, const Tally& census) {
  Json object = ToJson(Summary::Of(job.pattern.snapshot, job.pattern.warnings));
  object["settles_at"] = OrNull(census.settles_at);
  object["generations_searched"] = std::to_string(census.generations_searched);
  object["grows"] = census.grows;
  object["quadratic"] = census.grows_quadratically;
  object["limit"] = LimitJson(census.limit_met);
  AddDoubts(census, object);
  object["sources"] = SourcesJson(census.sources);
  object["ash_at"] = OrNull(census.ash_at);
  RETURN_IF_ERROR(job.terminal.PrintResult(OpenList(object, "ash")));
  RETURN_IF_ERROR(PrintObjectList(job.terminal, census.ash));
  RETURN_IF_ERROR(job.terminal.PrintResult("],\"objects\":["));
  RETURN_IF_ERROR(PrintObjectList(job.terminal, census.entries));
  return job.terminal.PrintResult("]}\n");
}

}  // namespace

absl::Status ReportIdentity(Job& job) {
  AnalysisOptions options = job.SearchOptions();
  std::string verdict;
  Stopwatch since_verdict;
  std::optional<absl::Status> headline;  // Set once it has been printed.
  options.verdict = [&](const Identity& brief) {
    verdict = Headline(brief) + "\n";
    since_verdict = {};
  };
  options.progress = [&](int64_t done) {
    // A quick answer goes in one write, since `head -1` would close the pipe before a second.
    if (!job.arguments.json && !verdict.empty() && !headline &&
        since_verdict.Elapsed() > Seconds(0.2))
      headline = job.terminal.PrintResult(verdict);
    job.terminal.ShowProgress([&] {
      return (verdict.empty() ? "searched " : "measured ") + WithCommas(done) + " generations";
    });
  };
  ASSIGN_OR_RETURN(const Identity identity, Identify(job.universe, job.pattern.snapshot, options));
  WarnOfWrongPeriod(job, identity);
  if (job.arguments.json)
    return job.terminal.PrintResult(JsonLine(IdentityJson(job.pattern, identity)));
  RETURN_IF_ERROR(headline.value_or(absl::OkStatus()));
  return job.terminal.PrintResult((headline ? "" : Headline(identity) + "\n") +
                                  FiguresText(identity));
}

absl::Status ReportCensus(Job& job) {
  ASSIGN_OR_RETURN(const Tally census,
                   CountObjects(job.universe, job.pattern.snapshot, job.SearchOptions()));
  if (job.arguments.json) return PrintCensusJson(job, census);
  std::string text = Headline(census) + "\n" + HowToSearchFurther(census.limit_met);
  for (const Source& source : census.sources) text += Headline(source) + "\n";
  RETURN_IF_ERROR(job.terminal.PrintResult(text));
  for (const Tally::Entry& entry : census.grows ? census.ash : census.entries)
    RETURN_IF_ERROR(job.terminal.PrintResult(ObjectRow(entry)));
  return absl::OkStatus();
}

}  // namespace lifescope::cli
