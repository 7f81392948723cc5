#include "analysis/reactions/events.h"

#include <algorithm>

#include "analysis/objects/ash_sorter.h"
#include "base/status.h"

namespace lifescope {
namespace {

// Of the one object of that kind in `ash`. The kind's own motion may be that of any orientation.
absl::StatusOr<Point> DisplacementIn(const Operations& ops, const std::vector<Census::Entry>& ash,
                                     const ObjectKind& kind) {
  for (const Census::Entry& entry : ash) {
    if (entry.key != kind.key || entry.objects.empty() || kind.motion.displacement == Point())
      continue;
    const Snapshot& ship = entry.objects.front();
    ASSIGN_OR_RETURN(const Snapshot later, ops.Advance(ship, kind.motion.period));
    return later.Bounds().value_or(Rect()).Corner() - ship.Bounds().value_or(Rect()).Corner();
  }
  return Point();
}

}  // namespace

absl::StatusOr<std::vector<Event>> EventsBetween(const Operations& ops,
                                                 const std::vector<Census::Entry>& lost,
                                                 const std::vector<Census::Entry>& gained) {
  std::vector<Event> events;
  Outcome::Counts deleted = CountWithConstellations(lost);
  for (const auto& [kind, count] : CountWithConstellations(gained)) {
    Event event{Event::Kind::kMade, kind, count};
    if (count == 1) {
      ASSIGN_OR_RETURN(event.heading, DisplacementIn(ops, gained, kind));
    }
    // With more than one, nothing says which has become which.
    if (const auto same = deleted.find(kind);
        count == 1 && same != deleted.end() && same->second == 1) {
      deleted.erase(same);
      ASSIGN_OR_RETURN(const Point before, DisplacementIn(ops, lost, kind));
      event.kind = before == -event.heading ? Event::Kind::kTurnedBack : Event::Kind::kTurned;
      if (before == event.heading) event = {Event::Kind::kMoved, kind};
    }
    events.push_back(std::move(event));
  }
  for (const auto& [kind, count] : deleted) events.push_back({Event::Kind::kDeleted, kind, count});
  std::ranges::stable_sort(events, {}, &Event::kind);
  return events;
}

}  // namespace lifescope
