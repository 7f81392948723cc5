// Each result is a dict of the fields of a class in lifescope/_analysis.py.

#include "lifescope/analysis.h"

#include "lifescope/words.h"
#include "python/bindings/bindings.h"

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
                            "headings"_a = HeadingsOf(emission)));
    }
    list.append(
        py::dict("summary"_a = Headline(source), "kind"_a = KindText(source.kind),
                 "period"_a = source.motion.period, "displacement"_a = source.motion.displacement,
                 "speed"_a = TextOrNone(SpeedText(source.motion, source.lattice)),
                 "heading"_a = TextOrNone(HeadingText(source.motion.displacement, source.lattice)),
                 "emits"_a = emits, "place"_a = source.place));
  }
  return list;
}

py::dict VerdictToPython(const Verdict& verdict) {
  py::dict fields("settles_at"_a = verdict.settles_at,
                  "already_settled"_a = verdict.already_settled,
                  "grows_quadratically"_a = verdict.kind == Verdict::Kind::kQuadratic,
                  "sources"_a = SourcesToPython(verdict.sources),
                  "generations_searched"_a = verdict.generations_searched);
  if (verdict.seen) {
    fields["seen"] = KindText(verdict.seen->kind);
    fields["seen_at"] = verdict.seen->generation;
  }
  return fields;
}

py::dict IdentityToPython(const Identity& it) {
  return py::dict(
      "summary"_a = Headline(it), "kind"_a = KindText(it.kind), "name"_a = TextOrNone(it.name),
      "apgcode"_a = TextOrNone(it.apgcode), "period"_a = it.period,
      "displacement"_a = it.displacement, "speed"_a = TextOrNone(SpeedText(it)),
      "heading"_a = TextOrNone(HeadingText(it)), "mod"_a = it.mod,
      "least_population"_a = it.least_population, "greatest_population"_a = it.greatest_population,
      "heat"_a = it.heat, "volatility"_a = it.volatility, "growth"_a = it.growth,
      "rule_range"_a =
          it.rules ? py::object(py::make_tuple(it.rules->least, it.rules->greatest)) : py::none(),
      **VerdictToPython(it));
}

py::dict CensusToPython(const Census& census) {
  py::list objects;
  for (const Census::Entry& entry : census.entries)
    objects.append(
        py::dict("example"_a = entry.objects.front(), **ObjectToPython(entry, entry.count)));
  return py::dict("summary"_a = Headline(census), "objects"_a = objects, "grows"_a = census.grows(),
                  "ash_at"_a = census.grows() ? census.counted_at : std::nullopt,
                  **VerdictToPython(census));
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

py::dict ObjectToPython(const ObjectKind& kind, uint64_t count) {
  const bool is_described = kind.apgcode.empty() && kind.name.empty();
  return py::dict("title"_a = is_described ? CodeOrDescription(kind) : TitleOf(kind),
                  "count"_a = count, "name"_a = TextOrNone(kind.name),
                  "apgcode"_a = TextOrNone(kind.apgcode), "key"_a = kind.key);
}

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
    return StartJob(Length::kUnknown, count, &CensusToPython);
  });
  module.def("quick_census", [](const Snapshot& pattern) {
    const auto count = [=](const Job::Context& context) {
      return IsSmall(pattern) ? CountObjectsIfQuick(context.universe, pattern) : std::nullopt;
    };
    return StartJob(Length::kBrief, count, [](const std::optional<Census>& census) {
      return census ? py::object(CensusToPython(*census)) : py::none();
    });
  });
  module.def("object_at", [](const Snapshot& pattern, const Point& cell, int radius) {
    return StartJob(Length::kUnknown, [=](const Job::Context& context) {
      return ObjectAt(context.universe, pattern, cell, radius, context.stop);
    });
  });
  module.def("objects", [](const Snapshot& pattern) {
    return StartJob(Length::kUnknown, [=](const Job::Context& context) {
      return SplitIntoObjects(context.universe, pattern, context.stop);
    });
  });
  const auto of_two = [](auto function) {
    return [function](const Snapshot& a, const Snapshot& b) {
      return StartJob(Length::kUnknown, [=](const Job::Context& context) {
        return function(context.universe, a, b, context.stop);
      });
    };
  };
  module.def("offsets_of_copies", of_two(&OffsetsOfCopies));
  module.def("convolve", of_two(&Convolve));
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
