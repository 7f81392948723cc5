// Soup search and Try Placements.

#include <algorithm>

#include "lifescope/placements.h"
#include "lifescope/soup_search.h"
#include "python/bindings/bindings.h"
#include "python/bindings/universes.h"

namespace lifescope::python {
namespace {

using py::literals::operator""_a;

// The fields of a SoupSearch.
py::dict FieldsOfTally(const SoupTally& tally) {
  py::list finds;
  for (const SoupTally::Entry& entry : tally.entries) {
    py::dict find = ObjectToPython(entry, entry.count);
    py::list samples;
    for (const SoupId& sample : entry.samples)
      samples.append(py::make_tuple(sample.seed, sample.number));
    if (entry.is_object()) {
      find["period"] = entry.motion.period;
    } else {
      find["title"] = TitleOf(entry);
    }
    finds.append(py::dict("example"_a = entry.example, "first_soup"_a = entry.first_soup,
                          "samples"_a = samples, "kind"_a = KindText(entry.category), **find));
  }
  py::list batches;
  for (const auto& [seed, first, soups, undecided] : tally.batches)
    batches.append(py::make_tuple(seed, first, soups, undecided));
  return py::dict("symmetry"_a = tally.symmetry, "rule"_a = tally.rule, "soups"_a = tally.soups,
                  "finds"_a = finds, "undecided"_a = tally.undecided,
                  "first_undecided"_a = tally.first_undecided, "batches"_a = batches);
}

py::list CountsToPython(const Outcome::Counts& counts) {
  py::list list;
  for (const auto& [kind, count] : counts) list.append(ObjectToPython(kind, count));
  return list;
}

py::list ReactionsToPython(const PlacementTally& tally) {
  py::list list;
  for (const auto& [outcome, ways] : tally.reactions) {
    py::list places;
    for (const auto& [placement, generation] : ways) {
      places.append(
          py::make_tuple(placement.cell, static_cast<int>(placement.symmetry), placement.phase,
                         outcome.kind == Outcome::Kind::kSettles ? generation : std::nullopt));
    }
    list.append(py::dict("summary"_a = Summary(outcome), "kind"_a = static_cast<int>(outcome.kind),
                         "reacts"_a = outcome.reacts, "leaves_nothing"_a = outcome.LeavesNothing(),
                         "part_survives"_a = outcome.ghost_survives,
                         "pattern_survives"_a = outcome.pattern_survives, "placements"_a = places,
                         "events"_a = EventsText(outcome), "made"_a = CountsToPython(outcome.made),
                         "destroyed"_a = CountsToPython(outcome.destroyed),
                         "survived"_a = CountsToPython(outcome.survived)));
  }
  return list;
}

absl::StatusOr<PlacementTally> TallyOf(const Job::Context& context, PlacementSearch search) {
  ASSIGN_OR_RETURN(search.ghost,
                   FitToJoin(context.universe, search.ghost, search.pattern, context.stop));
  search.ghost = search.ghost.WithGeneration(search.pattern.generation());
  search.resources.threads = Universes::OfThisProcess().threads();
  PlacementTally tally;
  search.progress = [&] { context.Report({tally.done, tally.total, "placements"}); };
  RETURN_IF_ERROR(TryPlacements(context.universe, search, tally, context.stop));
  search.progress();
  return tally;
}

}  // namespace

void BindSearches(py::module_& module) {
  module.def("soup", [](const std::string& seed, const std::string& symmetry, const Rule& rule,
                        uint64_t number) {
    return StartJob(Length::kBrief, [=](const Job::Context& context) {
      return MakeSoup(context.universe, {seed, symmetry, rule}, number);
    });
  });
  module.def("new_soup_seed", &NewSoupSeed);
  py::class_<SoupTally>(module, "Tally", NoConstructor())
      .def("fields", &FieldsOfTally)
      .def("soups", [](const SoupTally& tally) { return tally.soups; })
      .def("failure",
           [](const SoupTally& tally) { return Printable(std::string(tally.failure.message())); });
  module.def(
      "search_soups",
      [](const std::string& seed, const std::string& symmetry, const Rule& rule, uint64_t first,
         uint64_t soups, std::optional<int> threads, const std::optional<SoupTally>& so_far) {
        return StartJob(Length::kUnknown, [=](const Job::Context& context) {
          const auto report = [&](const SoupTally& tally) {
            context.Report({tally.soups, soups, "soups"});
          };
          return SearchSoups(context.universe, {seed, symmetry, rule.WithoutMarks()},
                             {soups, threads.value_or(Universes::OfThisProcess().threads()),
                              context.stop, report, first, so_far.value_or(SoupTally())});
        });
      });
  module.def("merge_tallies", [](const SoupTally& a, const SoupTally& b) {
    return StartJob(Length::kUnknown, [=](const Job::Context&) { return MergeTallies(a, b); });
  });
  module.def("format_tally", [](const SoupTally& tally) {
    return StartJob(Length::kUnknown, [=](const Job::Context&) { return FormatTally(tally); });
  });
  module.def("format_haul", [](const SoupTally& tally) {
    return StartJob(Length::kUnknown, [=](const Job::Context&) { return FormatHaul(tally); });
  });
  module.def("parse_tally", [](const std::string& text) {
    return StartJob(Length::kUnknown, [=](const Job::Context& context) {
      return ParseTally(context.universe, text, context.stop);
    });
  });
  module.def("load_tally", [](const std::filesystem::path& path) {
    return StartJob(Length::kUnknown, [=](const Job::Context& context) {
      return ReadTallyFile(context.universe, path, context.stop);
    });
  });

  module.def(
      "try_placements", [](const Snapshot& pattern, const Snapshot& part, const Point& cell,
                           int radius, bool phases, bool orientations, int mode, double patience) {
        const PlacementSearch search{
            pattern, part,         {.cell = cell},  radius,
            phases,  orientations, PasteMode{mode}, Effort::OfSeconds(patience)};
        return StartJob(
            Length::kUnknown, [=](const Job::Context& context) { return TallyOf(context, search); },
            &ReactionsToPython);
      });
  module.def("place", [](const Snapshot& pattern, const Snapshot& part, const Point& cell,
                         int symmetry, int phase, std::optional<int> mode) {
    return StartJob(Length::kUnknown, [=](const Job::Context& context) -> absl::StatusOr<Snapshot> {
      ASSIGN_OR_RETURN(const Snapshot fitted,
                       FitToJoin(context.universe, part, pattern, context.stop));
      ASSIGN_OR_RETURN(const Snapshot placed,
                       Placed(context.universe, fitted.WithGeneration(pattern.generation()),
                              {Symmetry{symmetry}, phase, cell}, context.stop));
      if (mode) return Pasted(context.universe, pattern, placed, PasteMode{*mode}, context.stop);
      return placed.WithGeneration(pattern.generation());
    });
  });
}

}  // namespace lifescope::python
