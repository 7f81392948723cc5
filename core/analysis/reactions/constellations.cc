#include <algorithm>
#include <array>
#include <set>

#include "analysis/objects/ash_sorter.h"
#include "base/geometry.h"

namespace lifescope {
namespace {

// Four like objects, one on each side of a middle cell.
struct Cross {
  const char* name;
  const char* member;  // Its apgcode.
  // The bounds of the member to the east, from the middle cell. The others are its quarter turns.
  int x, y, width, height;
};

// A beehive's bounds fix its cells, as do a blinker's.
constexpr std::array<Cross, 3> kCrosses = {{
    {"Traffic light", "xp2_7", 2, 0, 3, 1},
    {"Traffic light", "xp2_7", 3, -1, 1, 3},
    {"Honey farm", "xs6_696", 3, -1, 4, 3},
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

uint64_t CrossesAmong(const std::vector<Snapshot>& members, const Cross& cross) {
  std::set<Place> left;
  for (const Snapshot& member : members) left.insert(PlaceOf(member.Bounds().value_or(Rect())));
  uint64_t crosses = 0;
  for (const Place& east : std::set(left)) {
    const auto places = PlacesOf(cross, Point{east[0] - cross.x, east[1] - cross.y});
    if (!std::ranges::all_of(places, [&](const Place& place) { return left.contains(place); }))
      continue;
    for (const Place& place : places) left.erase(place);
    ++crosses;
  }
  return crosses;
}

}  // namespace

Outcome::Counts CountWithConstellations(const std::vector<Census::Entry>& ash) {
  Outcome::Counts counts;
  for (const Census::Entry& entry : ash) {
    uint64_t left = entry.objects.size();
    for (const Cross& cross : kCrosses) {
      // Without its name, the object does not act as it does in Life.
      if (entry.apgcode != cross.member || entry.name.empty() || left < 4) continue;
      const uint64_t found = std::min(CrossesAmong(entry.objects, cross), left / 4);
      if (found > 0)
        counts[{cross.name, "", cross.name, entry.motion, entry.lattice,
                entry.least_population * 4}] += found;
      left -= 4 * found;
    }
    if (left > 0) counts[entry] += left;
  }
  return counts;
}

}  // namespace lifescope
