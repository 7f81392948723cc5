#pragma once

#include <algorithm>
#include <limits>

#include "base/box.h"

namespace lifescope {

// Cells that are further apart than this have no neighbour in common.
inline constexpr int kInfluence = 2;

// A box that moves evenly, and holds some cells at every generation.
struct Track {
  static constexpr double kNear = kInfluence + 1e-6;  // Rounding must never hide an encounter.

  // Both ends are included, and are as at generation 0.
  struct Side {
    double least;
    double most;
    double speed;
  };

  static Track Still(const Box& box) {
    return {{static_cast<double>(box.left), static_cast<double>(box.right - 1), 0},
            {static_cast<double>(box.top), static_cast<double>(box.bottom - 1), 0}};
  }
  // The track of the same cells, moved so and that much later.
  Track Moved(int64_t x, int64_t y, int64_t generations) const {
    const auto moved = [&](const Side& side, int64_t cells) {
      const double shift =
          static_cast<double>(cells) - side.speed * static_cast<double>(generations);
      return Side{side.least + shift, side.most + shift, side.speed};
    };
    return {moved(across, x), moved(down, y)};
  }
  bool Moves() const { return across.speed != 0 || down.speed != 0; }
  bool MovesLike(const Track& other) const {
    return across.speed == other.across.speed && down.speed == other.down.speed;
  }
  // Whether the two move alike, within each other's influence.
  bool StaysNear(const Track& other) const {
    const double gap = std::max({across.least - other.across.most, other.across.least - across.most,
                                 down.least - other.down.most, other.down.least - down.most});
    return gap <= kNear && MovesLike(other);
  }

  Side across;
  Side down;
};

// The generations in which two tracks are within each other's influence.
struct Encounter {
  static constexpr double kForEver = std::numeric_limits<double>::infinity();

  Encounter(const Track& a, const Track& b) {
    for (const auto side : {&Track::across, &Track::down}) {
      // They are near while `a` has gained between this much and that much on `b`.
      const double least = (b.*side).least - (a.*side).most - Track::kNear;
      const double most = (b.*side).most - (a.*side).least + Track::kNear;
      if (const double gain = (a.*side).speed - (b.*side).speed; gain != 0) {
        from = std::max(from, (gain > 0 ? least : most) / gain);
        until = std::min(until, (gain > 0 ? most : least) / gain);
      } else if (least > 0 || most < 0) {
        from = kForEver;
        until = -kForEver;
      }
    }
  }

  bool Holds(int64_t generation) const {
    return from <= static_cast<double>(generation) && static_cast<double>(generation) <= until;
  }
  bool LastsTo(int64_t generation) const {
    return std::max(from, static_cast<double>(generation)) <= until;
  }

  double from = -kForEver;
  double until = kForEver;
};

}  // namespace lifescope
