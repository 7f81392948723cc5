// Each result is a dict of the fields of a class in lifescope/_analysis.py.

#include "lifescope/analysis.h"

#include "lifescope/words.h"
#include "python/bindings/bindings.h"
#include "python/bindings/edits.h"

namespace lifescope::python {
namespace {

using py::literals::operator""_a;

py::object TextOrNone(const std::string& text) {
  return text.empty() ? py::object(py::none()) : py::str(text);
}

py::list SourcesToPython(const std::vector<Source>& sources) {
  py::list list;
  for (const Source& source : sources) {
    py::list emits;
    for (const Source::Emission& emission : source.emits) {
      emits.append(py::dict("apgcode"_a = TextOrNone(emission.apgcode),
                            "name"_a = TextOrNone(emission.name), "count"_a = emission.count,
                            "headings"_a = emission.headings));
    }
    list.append(py::dict("summary"_a = Headline(source), "kind"_a = KindText(source.kind),
                         "period"_a = source.period, "displacement"_a = source.displacement,
                         "speed"_a = TextOrNone(source.speed),
                         "heading"_a = TextOrNone(source.heading), "emits"_a = emits,
                         "place"_a = source.place));
  }
  return list;
}

// `Result` is Identity or Tally.
template <typename Result>
py::dict WithDoubts(const Result& result, py::dict fields) {
  fields["already_settled"] = result.already_settled;
  if (result.seen) {
    fields["seen"] = KindText(result.seen->kind);
    fields["seen_at"] = result.seen->generation;
  }
  return fields;
}

py::dict IdentityToPython(const Identity& it) {
  return WithDoubts(
      it, py::dict("summary"_a = Headline(it), "kind"_a = KindText(it.kind),
                   "name"_a = TextOrNone(it.name), "apgcode"_a = TextOrNone(it.apgcode),
                   "period"_a = it.period, "displacement"_a = it.displacement,
                   "speed"_a = TextOrNone(it.speed), "heading"_a = TextOrNone(it.heading),
                   "mod"_a = it.mod, "least_population"_a = it.least_population,
                   "greatest_population"_a = it.greatest_population, "heat"_a = it.heat,
                   "volatility"_a = it.volatility, "settles_at"_a = it.settles_at,
                   "growth"_a = it.growth, "grows_quadratically"_a = it.grows_quadratically,
                   "sources"_a = SourcesToPython(it.sources),
                   "generations_searched"_a = it.generations_searched));
}

py::dict TallyToPython(const Tally& tally) {
  py::list objects;
  for (const Tally::Entry& entry : tally.settles_at ? tally.entries : tally.ash) {
    objects.append(py::dict(
        "title"_a = TitleOf(entry), "count"_a = entry.count, "name"_a = TextOrNone(entry.name),
        "apgcode"_a = TextOrNone(entry.apgcode), "example"_a = entry.example, "key"_a = entry.key));
  }
  return WithDoubts(
      tally, py::dict("summary"_a = Headline(tally), "objects"_a = objects,
                      "settles_at"_a = tally.settles_at, "ash_at"_a = tally.ash_at,
                      "grows"_a = tally.grows, "grows_quadratically"_a = tally.grows_quadratically,
                      "sources"_a = SourcesToPython(tally.sources),
                      "generations_searched"_a = tally.generations_searched));
}

AnalysisOptions OptionsOf(const Job::Context& context, std::optional<int64_t> max_generations,
                          std::optional<int64_t> period, const std::vector<std::string>& hints) {
  const auto report = [&context, max_generations](int64_t searched) {
    context.Report({searched, max_generations, "generations"});
  };
  return {max_generations, context.stop, report, period,
          PeriodsSuggestedBy({.comments = hints}, "")};
}

}  // namespace

void BindAnalysis(py::module_& module) {
  module.attr("LONGEST_GIVEN_PERIOD") = kLongestGivenPeriod;
  module.def("identify",
             [](const Snapshot& pattern, std::optional<int64_t> max_generations,
                std::optional<int64_t> period, const std::vector<std::string>& hints, bool brief) {
               const auto identify = [=](const Job::Context& context) {
                 AnalysisOptions options = OptionsOf(context, max_generations, period, hints);
                 options.brief = brief;
                 return Identify(context.universe, pattern, options);
               };
               return StartJob(Length::kUnknown, identify, &IdentityToPython);
             });
  module.def("census", [](const Snapshot& pattern, std::optional<int64_t> max_generations,
                          const std::vector<std::string>& hints) {
    const auto count = [=](const Job::Context& context) {
      return CountObjects(context.universe, pattern,
                          OptionsOf(context, max_generations, {}, hints));
    };
    return StartJob(Length::kUnknown, count, &TallyToPython);
  });
  module.def("object_at", [](const Snapshot& pattern, const Point& cell, int radius) {
    return StartJob(Length::kUnknown, [=](const Job::Context& context) {
      return ObjectAt(context.universe, pattern, cell, radius, context.stop);
    });
  });
  module.def("find_all", [](const Snapshot& pattern, const Snapshot& wanted) {
    const auto find = [=](const Job::Context& context) -> absl::StatusOr<Matches> {
      ASSIGN_OR_RETURN(const Snapshot fitted,
                       FitToJoin(context.universe, wanted, pattern, context.stop));
      ASSIGN_OR_RETURN(Matches matches, FindAll(context.universe, pattern, fitted, context.stop));
      // This gives the cells their states and their rule again.
      ASSIGN_OR_RETURN(matches.cells,
                       context.universe.Intersection(pattern, matches.cells, context.stop));
      return matches;
    };
    return StartJob(Length::kUnknown, find, [](const Matches& matches) {
      return py::make_tuple(matches.count, matches.places, matches.cells);
    });
  });
}

}  // namespace lifescope::python
