#pragma once

#include <array>
#include <vector>

#include "board/board.h"
#include "kernels/watches.h"
#include "search/questions/local_law.h"

namespace lifescope {

// What runs the square in which catalysts are tried.
struct SquareLaw {
  const Kernel& kernel;
  Circuit circuit;
  LocalLaw::Table table;
  std::vector<Symmetry> turns;
};

// Some of the cells in the box round a part.
using PartRows = std::array<uint16_t, 16>;
inline constexpr int kWidestPart = 14;

// A part, turned one way. Its zone is its cells and those that touch them.
struct Pose {
  int width;  // Of the zone.
  int height;
  BoardCells places;  // Of its cells, from the corner of their own bounds.
  PartRows cells;
  PartRows zone;
  // The cells of the zone at which one live neighbour from outside it can matter, and two.
  PartRows feels_one;
  PartRows feels_two;
  std::array<int, 8> turned;  // The pose that each Symmetry of the rule makes of it.
};

// A pose with the corner of its zone at a cell of the square.
struct Site {
  friend auto operator<=>(const Site&, const Site&) = default;

  int pose;
  int y;
  int x;
};

// One way for a reaction to first touch a part: a cell of the zone, with certain live neighbours.
struct Approach {
  int pose;
  int x;
  int y;
  // The cells of the zone that stay as they are while the part recovers from it.
  PartRows anchor;
  bool is_rare = false;
};

struct Contact {
  Site site;
  const Approach* approach;
};

// The parts in all their poses, and the ways in which they may be touched.
class Repertoire {
 public:
  // A part has so long to recover from its first contact.
  static constexpr int kLongestRecovery = 30;

  // It has every approach, and no anchors. Each part must be a still life.
  Repertoire(const SquareLaw& law, std::span<const BoardCells> parts);

  // Leaves the approaches from which a part is seen to recover when so many random soups meet it.
  absl::StatusOr<Repertoire> WithProvenApproaches(int soups, const Interrupt& interrupt) const;

  const SquareLaw& law() const { return *law_; }
  const Pose& pose(const Site& site) const { return poses_[site.pose]; }

  // Replaces `contacts` with those of every part that `cells` touch, and that nothing has touched
  // before. Adds the crowding of `cells` to what there was.
  void FindContacts(const SquareRows& cells, const Crowding& before, Crowding& after,
                    bool with_rare, std::vector<Contact>& contacts) const;
  // Whether its zone has just its own cells.
  bool IsWhole(const Site& site, const SquareRows& cells) const;
  // In the generations after `trace[0]`, the first at which it has recovered, or else 0. One that
  // stays whole has recovered at the last.
  size_t RecoveryIn(const Site& site, std::span<const SquareRows> trace) const;

 private:
  void AddPose(const BoardCells& cells);
  void AddApproaches(int pose, int x, int y);
  absl::Status LearnFrom(int pose, int soups, Repertoire& proven, const Interrupt& interrupt) const;
  void AddInEveryTurn(const Approach& approach, unsigned neighbours);

  const SquareLaw* law_;
  std::vector<Pose> poses_;
  std::vector<int> first_poses_;  // Of each part.
  // By the neighbourhood of the cell that is touched. The rare are last.
  std::vector<std::vector<Approach>> approaches_{512};
};

// Before the first generation, which has those cells. Nothing can be put on them, or at the edge.
Crowding CrowdingBefore(const SquareRows& first);
// The outermost cells.
SquareRows EdgeOfSquare();

}  // namespace lifescope
