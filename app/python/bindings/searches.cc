// Soup search and Try Placements.

#include <algorithm>

#include "lifescope/placements.h"
#include "lifescope/soup_search.h"
#include "python/bindings/bindings.h"
#include "python/bindings/edits.h"
#include "python/bindings/universes.h"

namespace lifescope::python {
namespace {

// The placements that have one result.
struct Reaction {
  Outcome outcome;
  std::vector<std::pair<Placement, std::optional<BigInt>>> placements;  // With when each settles.
};

py::tuple SoupTallyToPython(const SoupTally& tally) {
  py::list finds;
  for (const SoupTally::Entry& entry : tally.entries) {
    finds.append(py::make_tuple(TitleOf(entry), entry.count, entry.name, entry.apgcode,
                                entry.example, entry.first_soup));
  }
  return py::make_tuple(tally.soups, finds, tally.undecided, tally.first_undecided,
                        std::string(tally.failure.message()));
}

py::list ReactionsToPython(const std::vector<Reaction>& reactions) {
  py::list list;
  for (const auto& [outcome, placements] : reactions) {
    py::list places;
    for (const auto& [placement, generation] : placements) {
      places.append(py::make_tuple(placement.cell, static_cast<int>(placement.symmetry),
                                   placement.phase, generation));
    }
    list.append(py::make_tuple(outcome.summary, static_cast<int>(outcome.kind), outcome.reacts,
                               outcome.leaves_nothing, outcome.ghost_survives,
                               outcome.pattern_survives, places));
  }
  return list;
}

absl::StatusOr<std::vector<Reaction>> ReactionsOf(const Job::Context& context,
                                                  PlacementSearch search) {
  ASSIGN_OR_RETURN(search.ghost,
                   FitToJoin(context.universe, search.ghost, search.pattern, context.stop));
  search.ghost = search.ghost.WithGeneration(search.pattern.generation());
  search.resources.threads = Universes::OfThisProcess().threads();
  std::vector<Reaction> reactions;
  const auto found = [&](const Placement& placement, const Forecast& forecast) {
    auto like = std::ranges::find_if(
        reactions, [&](const Reaction& seen) { return seen.outcome.IsLike(forecast.outcome); });
    if (like == reactions.end()) like = reactions.insert(like, {forecast.outcome});
    const bool settles = forecast.outcome.kind == Outcome::Kind::kSettles;
    like->placements.emplace_back(placement, settles ? forecast.outcome.generation : std::nullopt);
  };
  const auto progress = [&](size_t done, size_t total) {
    context.Report({done, total, "placements"});
  };
  RETURN_IF_ERROR(TryPlacements(context.universe, search, {found, progress}, context.stop));
  return reactions;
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
  module.def("try_placements", [](const Snapshot& pattern, const Snapshot& part, const Point& cell,
                                  int radius, bool phases, bool orientations, double patience) {
    const PlacementSearch search{pattern, part,         {.cell = cell},   radius,
                                 phases,  orientations, Seconds(patience)};
    return StartJob(
        Length::kUnknown, [=](const Job::Context& context) { return ReactionsOf(context, search); },
        &ReactionsToPython);
  });
  module.def("place", [](const Snapshot& pattern, const Snapshot& part, const Point& cell,
                         unsigned symmetry, int phase) {
    return StartJob(Length::kUnknown, [=](const Job::Context& context) -> absl::StatusOr<Snapshot> {
      ASSIGN_OR_RETURN(const Snapshot fitted,
                       FitToJoin(context.universe, part, pattern, context.stop));
      ASSIGN_OR_RETURN(const Snapshot placed,
                       Placed(context.universe, fitted.WithGeneration(pattern.generation()),
                              {static_cast<Symmetry>(symmetry % 8), phase, cell}, context.stop));
      return placed.WithGeneration(pattern.generation());
    });
  });
}

}  // namespace lifescope::python
