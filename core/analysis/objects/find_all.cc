#include <algorithm>
#include <map>
#include <vector>

#include "analysis/objects/ash_sorter.h"
#include "analysis/periods/cycle.h"
#include "analysis/periods/find_period.h"
#include "analysis/subject.h"
#include "base/geometry.h"
#include "base/status.h"
#include "lifescope/analysis.h"
#include "store/leaf_ops.h"
#include "tree/access.h"
#include "tree/queries.h"
#include "tree/state_algebra.h"

namespace lifescope {
namespace {

constexpr int kMostCellsWanted = 100'000;
constexpr int64_t kMostPhasesWanted = 1000;

// What one leaf of one plane of a form asks of the pattern.
struct Clue {
  Point corner;
  int plane;
  Leaf live;
  Leaf dead;
};

// The cells, and all that touch them.
absl::StatusOr<Snapshot> WithHalo(const Operations& ops, const Snapshot& cells) {
  const Lattice lattice = cells.rule().lattice();
  TreeBuilder builder(ops.engine().store(), ops.interrupt());
  const Tree all = Adopted(builder, cells);
  Tree halo = all;
  for (int up = 0; up <= int{lattice.is_triangular()}; ++up) {
    const Tree part = lattice.is_triangular() ? OfParity(builder, all, lattice, up) : all;
    for (const auto [x, y] : lattice.Neighbours(up == 1))
      halo = Combined(builder, halo, Shifted(builder, part, {x, y}), SetOperation::kUnion);
  }
  return builder.Finish(halo, {}, 0);
}

// The most telling comes first, and is always of plane 0.
absl::StatusOr<std::vector<Clue>> CluesTo(const Operations& ops, const Snapshot& form, int planes) {
  ASSIGN_OR_RETURN(const Snapshot halo, WithHalo(ops, form));
  const NodeStore& store = *ops.engine().store();
  std::map<std::pair<BigInt, BigInt>, Planes> leaves;
  ForEachLeaf(store, SnapshotAccess::StateTreeOf(form),
              [&](const Planes& leaf, const Point& corner) {
                leaves[{corner.x, corner.y}] = leaf;
                return true;
              });
  std::vector<Clue> clues;
  ForEachLeaf(store, SnapshotAccess::StateTreeOf(halo),
              [&](const Planes& around, const Point& corner) {
                for (int plane = 0; plane < planes; ++plane) {
                  Clue clue{corner, plane, store.leaf(leaves[{corner.x, corner.y}][plane]),
                            store.leaf(around[0])};
                  for (int y = 0; y < kLeafSide; ++y) clue.dead.rows[y] &= ~clue.live.rows[y];
                  clues.push_back(std::move(clue));
                }
                return true;
              });
  std::ranges::sort(clues, {},
                    [](const Clue& clue) { return std::pair(clue.plane, -CountCells(clue.live)); });
  return clues;
}

// `cells`, moved by each of `offsets`. It takes time by the leaves of `cells`.
Tree Stamped(TreeBuilder& builder, Tree cells, Tree offsets) {
  Tree stamped;
  ForEachLeaf(
      builder.store(), {{cells.root}, cells.level}, [&](const Planes& leaf, const Point& corner) {
        const Tree copies = StampedAt(builder, offsets, builder.store().leaf(leaf[0]));
        stamped =
            Combined(builder, stamped, Shifted(builder, copies, corner), SetOperation::kUnion);
        return builder.ok();
      });
  return stamped;
}

// A cell for each offset by which the form can be moved to lie on a copy.
absl::StatusOr<Snapshot> OffsetsThatFit(const Operations& ops, const Snapshot& pattern,
                                        const Snapshot& form) {
  ASSIGN_OR_RETURN(const std::vector<Clue> clues,
                   CluesTo(ops, form, PlanesForStates(pattern.rule().states())));
  TreeBuilder builder(ops.engine().store(), ops.interrupt());
  const PlaneTrees planes = AdoptedPlanes(builder, pattern);
  Tree offsets;
  for (const Clue& clue : clues) {
    // Empty space matches a clue with no live cells, so that is turned into where it fails.
    const bool only_bars = IsEmpty(clue.live);
    const Tree windows = only_bars
                             ? WindowsThatMeet(builder, planes[clue.plane], clue.dead)
                             : WindowsThatMatch(builder, planes[clue.plane], clue.live, clue.dead);
    const Tree moved = Shifted(builder, windows, -clue.corner);
    offsets = &clue == clues.data()
                  ? moved
                  : Combined(builder, offsets, moved,
                             only_bars ? SetOperation::kDifference : SetOperation::kIntersection);
    if (offsets.empty()) break;
  }
  // Each cell must land on one of its own parity.
  offsets =
      OfParity(builder, offsets, pattern.rule().lattice(), form.rule().lattice().ParityOf({}));
  return builder.Finish(offsets, {}, 0);
}

class Matcher {
 public:
  Matcher(const Operations& ops, Snapshot pattern) : ops_(ops), pattern_(std::move(pattern)) {}

  absl::Status AddOrientationsOf(const Snapshot& phase) {
    const Rule& rule = pattern_.rule();
    for (const Symmetry symmetry : rule.lattice().turns()) {
      if (rule.states() == 2 && !rule.HasSymmetry(symmetry)) continue;
      ASSIGN_OR_RETURN(Snapshot form, ops_.Turn(phase, symmetry));
      // There a small form and its halo are all in one leaf.
      const Point home = TreeCentre() + Point{2, 1} - form.Bounds().value_or(Rect()).Corner();
      ASSIGN_OR_RETURN(form, ops_.Shift(form, rule.lattice().AllowedShift(home)));
      if (std::ranges::any_of(forms_,
                              [&](const Snapshot& tried) { return tried.HasSameCells(form); }))
        continue;
      RETURN_IF_ERROR(Add(form));
      forms_.push_back(std::move(form));
    }
    return absl::OkStatus();
  }

  Matches Result() {
    SortIntoReadingOrder(matches_.places);
    return std::move(matches_);
  }

 private:
  absl::Status Add(const Snapshot& form) {
    ASSIGN_OR_RETURN(const Snapshot offsets, OffsetsThatFit(ops_, pattern_, form));
    if (offsets.IsEmpty()) return absl::OkStatus();
    matches_.count += offsets.Population();
    offsets.ForEachCell([&](const Point& offset) {
      if (matches_.places.size() == Matches::kMostPlaces) return false;
      matches_.places.push_back(Moved(form.Bounds().value_or(Rect()), offset));
      return true;
    });
    TreeBuilder builder(ops_.engine().store(), ops_.interrupt());
    const Tree cells = Combined(builder, Adopted(builder, matches_.cells),
                                Stamped(builder, Adopted(builder, form), Adopted(builder, offsets)),
                                SetOperation::kUnion);
    ASSIGN_OR_RETURN(matches_.cells, builder.Finish(cells, {}, pattern_.generation()));
    return absl::OkStatus();
  }

  const Operations& ops_;
  const Snapshot pattern_;
  std::vector<Snapshot> forms_;
  Matches matches_;
};

// The cells that are more than marks, in `ops`' own store.
absl::StatusOr<Snapshot> UnmarkedCellsOf(const Operations& ops, const Snapshot& pattern) {
  const Rule& rule = pattern.rule();
  if (!rule.HasMarks()) return ops.Shift(pattern, {});
  // Cells that are off the grid are searched like any others.
  ASSIGN_OR_RETURN(const Rule open, rule.WithoutMarks().WithGrid({}));
  ASSIGN_OR_RETURN(const Snapshot live, ops.ChangeRule(pattern, open));
  return live.WithRule(rule.WithoutMarks());
}

absl::StatusOr<Snapshot> CellsToLookFor(const Operations& ops, const Snapshot& wanted) {
  ASSIGN_OR_RETURN(Snapshot object, UnmarkedCellsOf(ops, wanted));
  if (object.IsEmpty()) return absl::InvalidArgumentError("there are no cells to look for");
  if (object.Population() > kMostCellsWanted)
    return absl::OutOfRangeError("that is too much to look for: the limit is 100,000 cells");
  return object;
}

absl::StatusOr<Matches> MatchesIn(const Operations& ops, const Snapshot& pattern,
                                  const Snapshot& wanted) {
  ASSIGN_OR_RETURN(const Snapshot live, UnmarkedCellsOf(ops, pattern));
  ASSIGN_OR_RETURN(Snapshot object, CellsToLookFor(ops, wanted));
  const Rule& rule = live.rule();
  object = object.WithRule(rule);
  std::optional<Cycle> cycle;
  if (!FillsEmptySpace(rule)) {
    ASSIGN_OR_RETURN(object, WithoutGrid(ops, object));
    ASSIGN_OR_RETURN(object, ops.ChangeRule(object.WithRule({}), object.rule()));
    ASSIGN_OR_RETURN(cycle, CycleOfObject(ops, object, kMostPhasesWanted));
  }
  Matcher matcher(ops, live);
  const auto add = [&](const Snapshot& phase) {
    if (!cycle || rule.PhaseAt(phase.generation() - live.generation()) == 0)
      return matcher.AddOrientationsOf(phase);
    if (!PhasesDifferOnlyInPlace(phase.rule())) return absl::OkStatus();
    ASSIGN_OR_RETURN(const Snapshot in_phase, ops.Shift(phase, {1, 1}));
    return matcher.AddOrientationsOf(in_phase);
  };
  RETURN_IF_ERROR(cycle ? ForEachPhase(ops, *cycle, add) : add(object));
  return matcher.Result();
}

}  // namespace

absl::StatusOr<Matches> FindAll(Universe& universe, const Snapshot& pattern, const Snapshot& wanted,
                                const std::stop_token& stop) {
  return CatchingBadAlloc([&] { return MatchesIn({universe, stop}, pattern, wanted); });
}

absl::StatusOr<Snapshot> OffsetsOfCopies(Universe& universe, const Snapshot& pattern,
                                         const Snapshot& wanted, const std::stop_token& stop) {
  return CatchingBadAlloc([&]() -> absl::StatusOr<Snapshot> {
    const Operations ops(universe, stop);
    ASSIGN_OR_RETURN(const Snapshot live, UnmarkedCellsOf(ops, pattern));
    ASSIGN_OR_RETURN(const Snapshot form, CellsToLookFor(ops, wanted));
    return OffsetsThatFit(ops, live, form.WithRule(live.rule()));
  });
}

absl::StatusOr<Snapshot> Convolve(Universe& universe, const Snapshot& stamp,
                                  const Snapshot& offsets, const std::stop_token& stop) {
  return CatchingBadAlloc([&]() -> absl::StatusOr<Snapshot> {
    if (std::min(stamp.Population(), offsets.Population()) > kMostCellsWanted)
      return absl::OutOfRangeError("one side of a convolution must have at most 100,000 cells");
    TreeBuilder builder(Engine::Of(universe).store(), stop);
    const PlaneTrees planes = AdoptedPlanes(builder, stamp);
    const Tree places = Adopted(builder, offsets);
    PlaneTrees copies;
    for (int state = 1; state < stamp.rule().states(); ++state) {
      const Tree cells = WhereStateIs(builder, planes, state);
      if (cells.empty() || places.empty()) continue;
      // The sum of two sets is the same either way round.
      const auto [few, many] = stamp.Population() < offsets.Population() ? std::pair(cells, places)
                                                                         : std::pair(places, cells);
      copies = Painted(builder, copies, Stamped(builder, few, many), state);
    }
    return builder.Finish(copies, stamp.rule(), stamp.generation());
  });
}

}  // namespace lifescope
