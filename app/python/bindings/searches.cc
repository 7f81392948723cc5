// Soup search and Try Placements.

#include <algorithm>

#include "lifescope/placements.h"
#include "lifescope/soup_search.h"
#include "python/bindings/bindings.h"
#include "python/bindings/universes.h"

namespace lifescope::python {
namespace {

using py::literals::operator""_a;

py::tuple SoupTallyToPython(const SoupTally& tally) {
  py::list finds;
  for (const SoupTally::Entry& entry : tally.entries)
    finds.append(py::dict("example"_a = entry.example, "first_soup"_a = entry.first_soup,
                          **ObjectToPython(entry, entry.count)));
  return py::make_tuple(tally.soups, finds, tally.undecided, tally.first_undecided,
                        std::string(tally.failure.message()));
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
                         "made"_a = CountsToPython(outcome.made),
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
  module.def("search_soups", [](const std::string& seed, const std::string& symmetry,
                                const Rule& rule, uint64_t soups) {
    const auto search = [=](const Job::Context& context) {
      const auto report = [&](const SoupTally& tally) {
        context.Report({tally.soups, soups, "soups"});
      };
      return SearchSoups(context.universe, {seed, symmetry, rule.WithoutMarks()},
                         {soups, Universes::OfThisProcess().threads(), context.stop, report});
    };
    return StartJob(Length::kUnknown, search, &SoupTallyToPython);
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
