// The identify and census commands.

#include <array>

#include "base/status.h"
#include "cli/job.h"
#include "cli/output.h"
#include "lifescope/words.h"

namespace lifescope::cli {
namespace {

Json SourcesJson(const std::vector<Source>& sources) {
  Json list = Json::array();
  for (const Source& source : sources) {
    Json emits = Json::array();
    for (const Source::Emission& emission : source.emits) {
      emits.push_back({{"apgcode", OrNull(emission.apgcode)},
                       {"name", OrNull(emission.name)},
                       {"count", emission.count},
                       {"headings", HeadingsOf(emission)}});
    }
    list.push_back({{"kind", KindText(source.kind)},
                    {"period", source.motion.period.ToString()},
                    {"dx", source.motion.displacement.x.ToString()},
                    {"dy", source.motion.displacement.y.ToString()},
                    {"speed", OrNull(SpeedText(source.motion, source.lattice))},
                    {"heading", OrNull(HeadingText(source.motion.displacement, source.lattice))},
                    {"emits", emits}});
  }
  return list;
}

Json VerdictJson(const LoadedPattern& pattern, const Verdict& verdict) {
  const std::array limits = {"", "generations", "work", "time"};
  Json object = ToJson(Summary::Of(pattern.snapshot, pattern.warnings));
  object["settles_at"] = OrNull(verdict.settles_at);
  object["already_settled"] = verdict.already_settled;
  object["generations_searched"] = std::to_string(verdict.generations_searched);
  object["sources"] = SourcesJson(verdict.sources);
  object["quadratic"] = verdict.kind == Verdict::Kind::kQuadratic;
  object["limit"] = OrNull(std::string(limits[static_cast<size_t>(verdict.limit_met)]));
  object["seen"] = verdict.seen ? Json(KindText(verdict.seen->kind)) : Json();
  object["seen_at"] = verdict.seen ? Json(verdict.seen->generation.ToString()) : Json();
  return object;
}

Json IdentityJson(const LoadedPattern& pattern, const Identity& identity) {
  Json object = VerdictJson(pattern, identity);
  object["kind"] = KindText(identity.kind);
  object["period"] = OrNull(identity.period);
  object["dx"] = identity.displacement ? Json(identity.displacement->x.ToString()) : Json();
  object["dy"] = identity.displacement ? Json(identity.displacement->y.ToString()) : Json();
  object["growth"] = OrNull(identity.growth);
  object["speed"] = OrNull(SpeedText(identity));
  object["heading"] = OrNull(HeadingText(identity));
  object["apgcode"] = OrNull(identity.apgcode);
  object["name"] = OrNull(identity.name);
  if (const std::string remark = RemarkText(identity); !remark.empty()) object["remark"] = remark;
  object["heat"] = OrNull(identity.heat);
  object["volatility"] = OrNull(identity.volatility);
  object["mod"] = OrNull(identity.mod);
  object["least_population"] = OrNull(identity.least_population);
  object["greatest_population"] = OrNull(identity.greatest_population);
  object["least_rule"] = identity.rules ? Json(identity.rules->least.ToString()) : Json();
  object["greatest_rule"] = identity.rules ? Json(identity.rules->greatest.ToString()) : Json();
  object["source"] = identity.sources.empty() ? Json() : object["sources"].front();
  return object;
}

std::string HowToSearchFurther(const Verdict& verdict) {
  if (verdict.limit_met == SearchLimit::kNone) return "";
  if (verdict.limit_met == SearchLimit::kTime) return LimitText(verdict) + "\n";
  if (verdict.kind != Verdict::Kind::kUnknown)
    return LimitText(verdict) + " With --max-generations they are found all the same.\n";
  return LimitText(verdict) +
         " A larger --max-generations searches further, and --period tries one period.\n";
}

std::string FiguresText(const Identity& identity) {
  std::string text;
  for (const auto& [label, value] : Figures(identity)) text += Row(label, value);
  return text + Row("Apgcode", identity.apgcode) + HowToSearchFurther(identity);
}

void WarnOfWrongPeriod(Job& job, const Identity& identity) {
  const std::optional<int64_t>& given = job.arguments.period;
  if (!given || !identity.sources.empty() || identity.limit_met == SearchLimit::kTime) return;
  if (identity.displacement && *given % identity.period.value_or(1) == 0) return;
  job.terminal.Tell("warning: the pattern does not come back after " + WithCommas(*given) +
                    " generations");
}

absl::Status PrintCensusJson(Job& job, const Census& census) {
  Json object = VerdictJson(job.pattern, census);
  object["grows"] = census.grows();
  object["ash_at"] = OrNull(census.grows() ? census.counted_at : std::nullopt);
  object[census.grows() ? "objects" : "ash"] = Json::array();
  RETURN_IF_ERROR(job.terminal.PrintResult(OpenList(object, census.grows() ? "ash" : "objects")));
  for (const Census::Entry& entry : census.entries) {
    RETURN_IF_ERROR(job.terminal.PrintResult((&entry == census.entries.data() ? "" : ",") +
                                             Dump(ObjectJson(entry, entry.count))));
  }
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
  ASSIGN_OR_RETURN(const Census census,
                   CountObjects(job.universe, job.pattern.snapshot, job.SearchOptions()));
  if (job.arguments.json) return PrintCensusJson(job, census);
  std::string text = Headline(census) + "\n" + HowToSearchFurther(census);
  for (const Source& source : census.sources) text += Headline(source) + "\n";
  RETURN_IF_ERROR(job.terminal.PrintResult(text));
  for (const Census::Entry& entry : census.entries)
    RETURN_IF_ERROR(job.terminal.PrintResult(ObjectRow(entry, entry.count)));
  return absl::OkStatus();
}

}  // namespace lifescope::cli
