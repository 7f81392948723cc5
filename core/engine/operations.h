#pragma once

#include <span>

#include "absl/status/statusor.h"
#include "base/interrupt.h"
#include "engine/engine.h"
#include "lifescope/snapshot.h"
#include "tree/algebra.h"

namespace lifescope {

// What a Universe can do, for use inside core. Every call heeds the one Interrupt that this was
// made with, so no step of a long piece of work can lose its deadline. Unlike Universe, it lets
// std::bad_alloc through.
class Operations {
 public:
  Operations(Engine& engine, Interrupt interrupt)
      : engine_(engine), interrupt_(std::move(interrupt)) {}
  Operations(Universe& universe, Interrupt interrupt)
      : Operations(Engine::Of(universe), std::move(interrupt)) {}

  Engine& engine() const { return engine_; }
  const Interrupt& interrupt() const { return interrupt_; }
  // A copy that also gives up once `limit` has passed.
  Operations Within(Seconds limit) const;
  // A copy whose every Jump may compute so many nodes.
  Operations WithJumpsOf(double nodes) const;

  absl::StatusOr<Snapshot> Advance(const Snapshot& from, const BigInt& generations) const;
  // Advance, for a distance that may prove endless. It is Aborted if Hashlife, starting with no
  // results, would pass the limit. Threads, load and earlier work have no say in that.
  absl::StatusOr<Snapshot> Jump(const Snapshot& from, const BigInt& generations) const;
  absl::StatusOr<Snapshot> Shift(const Snapshot& from, const Point& offset) const;
  absl::StatusOr<Snapshot> Turn(const Snapshot& from, Symmetry symmetry) const;
  absl::StatusOr<Snapshot> Combine(const Snapshot& a, const Snapshot& b,
                                   SetOperation operation) const;
  absl::StatusOr<Snapshot> Crop(const Snapshot& from, const Rect& rect) const;
  absl::StatusOr<Snapshot> Paint(const Snapshot& from, const Rect& rect, int state) const;
  absl::StatusOr<Snapshot> Paint(const Snapshot& from, std::span<const Point> cells,
                                 int state) const;
  absl::StatusOr<Snapshot> CellsInState(const Snapshot& from, int state) const;
  // Unlike Universe's, it drops the cells that are off the grid.
  absl::StatusOr<Snapshot> ChangeRule(const Snapshot& from, const Rule& rule) const;
  // `from`, under its own rule, shifted as `rule` says in Rule::ShiftOntoGrid.
  absl::StatusOr<Snapshot> MoveOntoGrid(const Snapshot& from, const Rule& rule) const;
  // See tree/state_algebra.h.
  absl::StatusOr<Snapshot> Surround(const Snapshot& from, const BigInt& margin) const;

  absl::StatusOr<Snapshot> Union(const Snapshot& a, const Snapshot& b) const {
    return Combine(a, b, SetOperation::kUnion);
  }
  absl::StatusOr<Snapshot> Intersection(const Snapshot& a, const Snapshot& b) const {
    return Combine(a, b, SetOperation::kIntersection);
  }
  absl::StatusOr<Snapshot> Difference(const Snapshot& a, const Snapshot& b) const {
    return Combine(a, b, SetOperation::kDifference);
  }

 private:
  // `change` maps a builder and the planes of `from` to the new planes.
  template <typename Change>
  absl::StatusOr<Snapshot> Edited(const Snapshot& from, Change change) const;

  // Goes as much of the way as suits a Board, which may be none.
  absl::StatusOr<Snapshot> AdvanceOnBoard(const Snapshot& from, const BigInt& generations) const;
  absl::StatusOr<Snapshot> TryJump(const Snapshot& from, const BigInt& generations, uint64_t nodes,
                                   bool alone) const;

  Engine& engine_;
  uint64_t most_nodes_in_jump_ = uint64_t{1} << 60;
  Interrupt interrupt_;
};

}  // namespace lifescope
