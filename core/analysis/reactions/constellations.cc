#include "analysis/reactions/constellations.h"

#include <algorithm>
#include <array>
#include <map>

#include "base/geometry.h"
#include "base/status.h"

namespace lifescope {
namespace {

// Four like objects, one on each side of a middle cell.
struct Cross {
  const char* noun;
  const char* member;
  // The bounds of the member to the east, from the middle cell. The others are its quarter turns.
  int x, y, width, height;
};

// A beehive's bounds fix its cells, as do a blinker's.
constexpr std::array<Cross, 3> kCrosses = {{
    {"traffic light", "blinker", 2, 0, 3, 1},
    {"traffic light", "blinker", 3, -1, 1, 3},
    {"honey farm", "beehive", 3, -1, 4, 3},
}};

using Place = std::array<BigInt, 4>;
Place PlaceOf(const Rect& bounds) { return {bounds.x, bounds.y, bounds.width, bounds.height}; }

std::array<Place, 4> PlacesOf(const Cross& cross, const Point& middle) {
  std::array<Place, 4> places;
  Point first{cross.x, cross.y};
  Point last{cross.x + cross.width - 1, cross.y + cross.height - 1};
  for (Place& place : places) {
    place = PlaceOf(Moved(Hull(CellRect(first), CellRect(last)), middle));
    first = Apply(Symmetry::kRotateClockwise, first);
    last = Apply(Symmetry::kRotateClockwise, last);
  }
  return places;
}

// Takes the crosses out of `members`.
absl::StatusOr<std::vector<Snapshot>> TakeCrosses(const Operations& ops, const Cross& cross,
                                                  std::vector<Snapshot>& members) {
  std::map<Place, Snapshot> left;
  for (const Snapshot& member : members) left[PlaceOf(member.Bounds().value_or(Rect()))] = member;
  std::vector<Snapshot> crosses;
  for (const Snapshot& east : members) {
    const auto places =
        PlacesOf(cross, east.Bounds().value_or(Rect()).Corner() - Point{cross.x, cross.y});
    if (!std::ranges::all_of(places, [&](const Place& place) { return left.contains(place); }))
      continue;
    Snapshot& whole = crosses.emplace_back(left[places[0]]);
    for (const Place& place : places) {
      ASSIGN_OR_RETURN(whole, ops.Union(whole, left.extract(place).mapped()));
    }
  }
  members.clear();
  for (const auto& [place, member] : left) members.push_back(member);
  return crosses;
}

}  // namespace

absl::Status JoinConstellations(const Operations& ops, std::vector<AshEntry>& ash) {
  for (const Cross& cross : kCrosses) {
    const auto members = std::ranges::find(ash, cross.member, &AshEntry::noun);
    if (members == ash.end() || members->objects.size() < 4) continue;
    ASSIGN_OR_RETURN(const std::vector<Snapshot> found, TakeCrosses(ops, cross, members->objects));
    auto entry = std::ranges::find(ash, cross.noun, &AshEntry::noun);
    if (entry == ash.end()) entry = ash.insert(entry, {cross.noun});
    entry->objects.insert(entry->objects.end(), found.begin(), found.end());
  }
  std::erase_if(ash, [](const AshEntry& entry) { return entry.objects.empty(); });
  std::ranges::stable_sort(ash, std::greater(),
                           [](const AshEntry& entry) { return entry.objects.size(); });
  return absl::OkStatus();
}

}  // namespace lifescope
