#pragma once

#include <map>
#include <optional>

#include "absl/container/inlined_vector.h"
#include "search/catalysts/repertoire.h"

namespace lifescope {

// A turn and then a shift within the square.
struct SquareCopy {
  Symmetry turn;
  Lattice::Step shift;
};

// One tree of placements. Each node adds a part to its parent's, at the generation when the
// reaction would first touch it, and that must be before the parent has gone wrong.
struct PlacerPlan {
  const Repertoire* repertoire;
  SquareRows pattern;
  Box bounds;
  std::vector<SquareCopy> symmetries;  // Of the pattern, with the identity.
  bool is_symmetric;
  int count;
  int wait;
  int most_cells;
  int most_rare_approaches = 0;
};

// Ash with more of either is debris, whatever its objects.
inline constexpr int kMostCellsOfAsh = 32;
inline constexpr int kMostObjectsOfAsh = 4;

// A placement that seems to work in the square. The simpler is the less.
struct Draft {
  friend auto operator<=>(const Draft&, const Draft&) = default;

  int parts;
  int64_t cells;
  int64_t area;  // Of the box round the parts and the pattern.
  BoardCells places;
  // If it is still going, the generation until which the parts were whole, and else 0.
  int whole_until;
};

// The best for each key. Drafts with the same key nearly always have the same effect.
using Drafts = std::map<uint64_t, Draft>;

// Walks a tree of placements, depth first.
class Placer {
 public:
  // A node, by the number of each branch on the way to it.
  using Path = absl::InlinedVector<uint32_t, 4>;

  Placer(const PlacerPlan& plan, Interrupt interrupt);

  // Those down to that depth, in order. It stops soon after it has `enough`.
  absl::StatusOr<std::vector<Path>> ListNodes(size_t depth, size_t enough);
  // Of some of those, and of all that are below the ones at that depth.
  absl::StatusOr<Drafts> DraftsOf(std::span<const Path> nodes, size_t depth);

 private:
  struct Escape {
    int generation;
    int cells;
  };
  // A node and what becomes of it.
  struct Level {
    const SquareRows& At(int generation) const;
    int EscapedBy(int generation) const;

    int start = 0;
    int end = 0;     // The last generation in the trace.
    int period = 0;  // If it has settled by then.
    std::vector<Site> sites;
    size_t older_sites = 0;
    int rare_approaches = 0;
    SquareRows parts{};
    SquareRows watched{};
    std::vector<Escape> escapes;
    std::vector<SquareRows> trace;
    std::array<Crowding, 2> crowding{};  // Before an even generation, and an odd.
    std::vector<Contact> contacts;
  };

  bool Run(Level& level) const;
  static bool LiftEscaper(Level& level);
  bool IsNewestLost(const Level& level) const;
  bool AreWhole(const Level& level, int generation) const;
  bool MakesNoDifference(size_t depth) const;
  bool Branch(size_t depth, int generation, std::span<const Contact> contacts);
  void Visit(size_t depth);
  void VisitBranches(size_t depth, int generation, uint32_t& branch);
  void Note(size_t depth);
  void Keep(uint64_t key, size_t depth, int whole_until);
  static uint64_t KeyOfSettled(const Level& level, int generation);

  const PlacerPlan& plan_;
  const Repertoire& repertoire_;
  const Interrupt interrupt_;
  std::vector<Level> levels_;

  // About the walk in progress.
  Path route_;
  size_t deepest_ = 0;
  Path path_;
  std::vector<Path>* nodes_ = nullptr;
  size_t enough_nodes_ = 0;
  Drafts drafts_;
  absl::Status status_;
};

}  // namespace lifescope
