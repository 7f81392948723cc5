#pragma once

#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "analysis/objects/near_cells.h"
#include "lifescope/analysis.h"

namespace lifescope {

inline BigInt Dot(const Point& a, const Point& b) { return a.x * b.x + a.y * b.y; }
inline Point Times(const Point& step, const BigInt& count) {
  return {step.x * count, step.y * count};
}
inline Point CornerOf(const Snapshot& cells) { return cells.Bounds().value_or(Rect()).Corner(); }

// A kind of ship with one heading.
struct ShipForm {
  const Point& step() const { return kind.motion.displacement; }
  const BigInt& period() const { return kind.motion.period; }
  // The number of steps that comes nearest to `offset`.
  BigInt StepsTo(const Point& offset) const;

  ObjectKind kind;
  Snapshot cells;  // Of its first phase, with their corner at (0, 0).
};

// One ship. All ships on a lane have the same `corner`.
struct Voyage {
  bool SharesLaneWith(const Voyage& other) const {
    return form == other.form && corner == other.corner;
  }
  Voyage Moved(const Point& offset, const BigInt& delay) const;

  const ShipForm* form;
  // It is there, in its first phase, at that generation.
  Point corner;
  BigInt generation;
};

// Knows small ships of a rule of two states by their shapes.
class ShipSpotter {
 public:
  struct Sky {
    std::vector<Voyage> voyages;
    bool has_others = false;
  };

  absl::StatusOr<Sky> Spot(const Operations& ops, const Snapshot& cells);
  // As an Effort counts it.
  double work() const { return work_; }

 private:
  // `shape` is counted from its corner, and so is the voyage, at generation 0.
  absl::StatusOr<std::optional<Voyage>> VoyageOf(const Operations& ops,
                                                 const std::vector<NearCell>& shape,
                                                 const Rule& rule);

  std::deque<ShipForm> forms_;
  std::map<std::vector<NearCell>, std::optional<Voyage>> shapes_;
  double work_ = 0;
};

struct Cluster {
  Point corner;
  std::vector<NearCell> shape;  // From that corner, in reading order.
};
std::vector<Cluster> ClustersIn(const Snapshot& cells, int hop);

// What passes through a region in the near future.
struct Timetable {
  struct Ship : Voyage {
    BigInt first_seen;
    BigInt last_seen;
  };
  struct Appearance {
    size_t shape;
    Point corner;
    BigInt generation;
  };

  std::vector<Ship> ships;
  std::vector<Appearance> appearances;
};

inline constexpr int kTimetableGenerations = 2048;

// It looks for those `shapes` if there are any, and else for ships.
absl::StatusOr<Timetable> TimetableOf(const Operations& ops, const Snapshot& pattern,
                                      const Rect& region,
                                      const std::vector<std::vector<NearCell>>& shapes,
                                      ShipSpotter& spotter);

}  // namespace lifescope
