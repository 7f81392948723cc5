#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string_view>

#include "analysis/small/track.h"
#include "board/board.h"
#include "engine/operations.h"
#include "lifescope/analysis.h"

namespace lifescope {

// One arrangement of a few cells, and what has been found out about it.
struct SmallShape {
  // How it comes back when it is alone.
  struct Orbit {
    int period;
    BoardCell displacement;
    Track track;  // If it is at (0, 0) at generation 0.
  };
  struct Object {
    const ObjectKind* kind;
    BoardCells cells;
  };

  BoardCells cells;  // From the corner of their bounds.
  Box bounds;
  bool is_at_odd_generation;  // Only if the rule has phases.
  int periods_ruled_out = 0;
  std::optional<Orbit> orbit = {};
  // What it is a generation later, and where. This and the objects are found when they are needed.
  SmallShape* next = nullptr;
  BoardCell corner_of_next = {};
  std::vector<Object> objects = {};
  const ObjectKind* kind_as_one_object = nullptr;
};

// A shape in its place.
struct Piece {
  bool is_periodic() const { return period != 0; }
  bool is_ship() const { return is_periodic() && track.Moves(); }
  Box Bounds() const { return shape->bounds.MovedBy(corner.x(), corner.y()); }
  void AppendCellsTo(BoardCells& cells) const { AppendMoved(shape->cells, corner, cells); }

  SmallShape* shape;
  BoardCell corner;
  int64_t generation;
  // These are zero unless it comes back soon enough.
  int period = 0;
  BoardCell displacement = {};
  Track track = {};
};

// Splits the cells of one rule into pieces, and remembers each shape, since nearly all ash is made
// of a few. What it remembers never changes an answer.
class ShapeBook {
 public:
  ShapeBook(const Kernel& kernel, std::shared_ptr<const PaneLaw> law, Rule rule)
      : rule_(std::move(rule)), board_(kernel, std::move(law)) {}

  const Rule& rule() const { return rule_; }
  // That ends every Piece and ObjectKind that it has given.
  void ForgetIfLarge();

  // Replaces `pieces` with the clusters of cells that are within each other's influence.
  void SplitIntoClusters(std::span<const BoardCell> cells, int64_t generation, int longest_period,
                         std::vector<Piece>& pieces);
  // The same, but joins clusters until each is periodic and clear of all that move as it does.
  // Returns false if that cannot be done.
  bool SplitIntoOrbits(std::span<const BoardCell> cells, int64_t generation, int longest_period,
                       std::vector<Piece>& pieces);

  // These are for a periodic piece. The first gives it at any generation, even an earlier one.
  Piece At(const Piece& piece, int64_t generation);
  // Their cells are counted from the piece's corner.
  absl::StatusOr<std::span<const SmallShape::Object>> ObjectsOf(const Operations& ops,
                                                                const Piece& piece);

 private:
  // The shape of some cells in reading order, and their corner.
  std::pair<SmallShape*, BoardCell> ShapeOf(std::span<const BoardCell> cells, int64_t generation);
  Piece PieceOf(std::span<const BoardCell> cells, int64_t generation, int longest_period);
  absl::StatusOr<const ObjectKind*> KindOf(const Operations& ops, const BoardCells& cells,
                                           const Snapshot& like, int longest_period);
  // An earlier piece that moves like a periodic one, and may come within its influence.
  std::optional<size_t> CompanionOf(size_t index, const std::vector<Piece>& pieces);
  void StartWith(const SmallShape& shape);
  void FindOrbit(SmallShape& shape, int longest_period);

  const Rule rule_;
  Board board_;
  std::deque<SmallShape> shapes_;
  // By the bytes of their cells, for even generations and for odd.
  std::array<HashMap<std::string_view, SmallShape*>, 2> by_cells_;
  std::map<std::string, ObjectKind> kinds_;
  size_t bytes_ = 0;

  // Only to save allocations.
  BoardCells key_;
  BoardCells grouped_;
  BoardCells phase_;
  std::vector<size_t> cluster_of_;
  std::vector<size_t> ends_;
};

}  // namespace lifescope
