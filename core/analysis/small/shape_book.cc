#include "analysis/small/shape_book.h"

#include <climits>
#include <numeric>

#include "analysis/objects/ash_sorter.h"
#include "analysis/objects/objects.h"
#include "base/numbers.h"
#include "base/status.h"
#include "board/board_trees.h"

namespace lifescope {
namespace {

constexpr int kWidestShape = 128;
constexpr size_t kMostCellsOfShape = 2000;
// The pieces of one oscillator, such as a pentadecathlon, can be this far apart.
constexpr int kWidestGap = 10;
constexpr size_t kMostBytesOfBook = size_t{4} << 20;

bool IsTooLargeForShape(const Box& bounds, size_t cells) {
  return std::max(bounds.width(), bounds.height()) > kWidestShape || cells > kMostCellsOfShape;
}

int64_t GapBetween(const Box& a, const Box& b) {
  return std::max({a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom}) + 1;
}

std::string_view BytesOfCells(const BoardCells& cells) {
  return {reinterpret_cast<const char*>(cells.data()), std::span(cells).size_bytes()};
}

// `phases` ends with the first one again.
Track::Side SideOf(const std::vector<Box>& phases, int64_t Box::*low, int64_t Box::*high) {
  Track::Side side{
      0, 0, static_cast<double>(phases.back().*low) / static_cast<double>(phases.size() - 1)};
  for (size_t time = 0; time < phases.size(); ++time) {
    const double moved = side.speed * static_cast<double>(time);
    side.least = std::min(side.least, static_cast<double>(phases[time].*low) - moved);
    side.most = std::max(side.most, static_cast<double>(phases[time].*high - 1) - moved);
  }
  return side;
}

// The piece that one with no orbit is most likely a part of.
std::optional<size_t> NearestTo(size_t index, const std::vector<Piece>& pieces) {
  const Piece& piece = pieces[index];
  if (IsTooLargeForShape(piece.shape->bounds, piece.shape->cells.size())) return std::nullopt;
  std::optional<size_t> nearest;
  int64_t least_gap = kWidestGap + 1;
  for (size_t other = 0; other < pieces.size(); ++other) {
    const int64_t gap = GapBetween(piece.Bounds(), pieces[other].Bounds());
    if (other == index || gap >= least_gap) continue;
    least_gap = gap;
    nearest = other;
  }
  return nearest;
}

bool AreWithinInfluence(const Piece& a, const Piece& b) {
  return std::ranges::any_of(a.shape->cells, [&](BoardCell ours) {
    return std::ranges::any_of(
        b.shape->cells, [from = (ours + a.corner - b.corner).place()](BoardCell theirs) {
          const BoardCell gap = theirs.place() - from;
          return std::max(std::abs(gap.x()), std::abs(gap.y())) <= kInfluence;
        });
  });
}

}  // namespace

void ShapeBook::ForgetIfLarge() {
  if (bytes_ < kMostBytesOfBook) return;
  for (auto& shapes : by_cells_) shapes.Clear();
  shapes_.clear();
  kinds_.clear();
  bytes_ = 0;
}

std::pair<SmallShape*, BoardCell> ShapeBook::ShapeOf(std::span<const BoardCell> cells,
                                                     int64_t generation) {
  const Box bounds = BoxOf(cells);
  const BoardCell corner(bounds.left, bounds.top);
  key_.resize(cells.size());
  std::ranges::transform(cells, key_.begin(), [&](BoardCell cell) { return cell - corner; });
  const bool is_odd = board_.law().has_phases && generation % 2 != 0;
  auto& shapes = by_cells_[int{is_odd}];
  if (SmallShape* const* known = shapes.Find(BytesOfCells(key_))) return {*known, corner};
  shapes_.push_back({key_, bounds.MovedBy(-bounds.left, -bounds.top), is_odd});
  bytes_ += sizeof(SmallShape) + 64 + cells.size_bytes();
  return {shapes.Insert(BytesOfCells(shapes_.back().cells), &shapes_.back()).first, corner};
}

void ShapeBook::StartWith(const SmallShape& shape) {
  board_.Clear(int{shape.is_at_odd_generation});
  board_.Add(shape.cells);
}

void ShapeBook::FindOrbit(SmallShape& shape, int longest_period) {
  shape.periods_ruled_out = INT_MAX;
  if (IsTooLargeForShape(shape.bounds, shape.cells.size())) return;
  StartWith(shape);
  const bool has_phases = board_.law().has_phases;
  std::vector<Box> phases = {shape.bounds};
  for (int period = 1; period <= longest_period; ++period) {
    board_.Step(1);
    const Box now = phases.emplace_back(board_.Bounds());
    if (now.empty() || IsTooLargeForShape(now, board_.population())) return;
    if (board_.population() == std::ssize(shape.cells) && now.width() == shape.bounds.width() &&
        now.height() == shape.bounds.height() && (!has_phases || period % 2 == 0)) {
      const BoardCell displacement(now.left, now.top);
      board_.ListCells(phase_);
      if (std::ranges::equal(phase_, shape.cells, {},
                             [&](BoardCell cell) { return cell - displacement; })) {
        shape.orbit = {
            period,
            displacement,
            {SideOf(phases, &Box::left, &Box::right), SideOf(phases, &Box::top, &Box::bottom)}};
        return;
      }
    }
    if (!has_phases && board_.IsAsleep()) return;
  }
  shape.periods_ruled_out = longest_period;
}

Piece ShapeBook::PieceOf(std::span<const BoardCell> cells, int64_t generation, int longest_period) {
  const auto [shape, corner] = ShapeOf(cells, generation);
  if (shape->periods_ruled_out < longest_period) FindOrbit(*shape, longest_period);
  if (!shape->orbit || shape->orbit->period > longest_period) return {shape, corner, generation};
  const auto& [period, displacement, track] = *shape->orbit;
  return {shape,  corner,       generation,
          period, displacement, track.Moved(corner.x(), corner.y(), generation)};
}

void ShapeBook::SplitIntoClusters(std::span<const BoardCell> cells, int64_t generation,
                                  int longest_period, std::vector<Piece>& pieces) {
  ends_.assign(NumberClusters(cells.size(), ReadingOrderOf(cells), kInfluence, cluster_of_), 0);
  for (const size_t cluster : cluster_of_) ++ends_[cluster];
  std::exclusive_scan(ends_.begin(), ends_.end(), ends_.begin(), size_t{0});
  grouped_.resize(cells.size());
  for (size_t i = 0; i < cells.size(); ++i) grouped_[ends_[cluster_of_[i]]++] = cells[i];
  pieces.clear();
  size_t start = 0;
  for (const size_t end : ends_) {
    pieces.push_back(
        PieceOf(std::span(grouped_).subspan(start, end - start), generation, longest_period));
    start = end;
  }
}

std::optional<size_t> ShapeBook::CompanionOf(size_t index, const std::vector<Piece>& pieces) {
  constexpr size_t kMostPairsOfCells = 1000;
  const Piece& piece = pieces[index];
  for (size_t earlier = 0; earlier < index; ++earlier) {
    const Piece& other = pieces[earlier];
    if (!piece.track.StaysNear(other.track)) continue;
    const int period = std::lcm(piece.period, other.period);
    if (period > 1 &&
        piece.shape->cells.size() * other.shape->cells.size() * period > kMostPairsOfCells)
      return earlier;
    // At present their cells are in different clusters.
    for (int64_t when = piece.generation + 1; when < piece.generation + period; ++when) {
      if (AreWithinInfluence(At(piece, when), At(other, when))) return earlier;
    }
  }
  return std::nullopt;
}

bool ShapeBook::SplitIntoOrbits(std::span<const BoardCell> cells, int64_t generation,
                                int longest_period, std::vector<Piece>& pieces) {
  SplitIntoClusters(cells, generation, longest_period, pieces);
  // All the pieces before `next` are periodic, and those that move alike are clear of each other.
  for (size_t next = 0; next < pieces.size();) {
    const bool is_periodic = pieces[next].is_periodic();
    const std::optional<size_t> partner =
        is_periodic ? CompanionOf(next, pieces) : NearestTo(next, pieces);
    if (!partner) {
      if (!is_periodic) return false;
      ++next;
      continue;
    }
    const auto [first, second] = std::minmax({next, *partner});
    grouped_.clear();
    pieces[first].AppendCellsTo(grouped_);
    pieces[second].AppendCellsTo(grouped_);
    std::ranges::sort(grouped_);
    pieces[first] = PieceOf(grouped_, generation, longest_period);
    pieces[second] = pieces.back();
    pieces.pop_back();
    next = first;
  }
  return true;
}

Piece ShapeBook::At(const Piece& piece, int64_t generation) {
  Piece later = piece;
  later.generation = generation;
  if (piece.period == 1 && piece.displacement == BoardCell()) return later;
  const int64_t age = generation - piece.generation;
  const int64_t phase = (age % piece.period + piece.period) % piece.period;
  const int64_t periods = (age - phase) / piece.period;
  later.corner =
      piece.corner + BoardCell(piece.displacement.x() * periods, piece.displacement.y() * periods);
  for (int64_t step = 0; step < phase; ++step) {
    SmallShape& shape = *later.shape;
    if (shape.next == nullptr) {
      StartWith(shape);
      board_.Step(1);
      board_.ListCells(phase_);
      std::tie(shape.next, shape.corner_of_next) = ShapeOf(phase_, board_.generation());
    }
    later.shape = shape.next;
    later.corner = later.corner + shape.corner_of_next;
  }
  return later;
}

// Naming takes long, so it is done once for all the phases and orientations of an object.
absl::StatusOr<const ObjectKind*> ShapeBook::KindOf(const Operations& ops, const BoardCells& cells,
                                                    const Snapshot& like, int longest_period) {
  const int64_t generation = Narrow(like.generation());
  const Piece alone = PieceOf(cells, generation, longest_period);
  const ObjectKind*& kind = alone.shape->kind_as_one_object;
  const Lattice lattice = rule_.lattice();
  for (const Symmetry turn : lattice.turns()) {
    if (kind != nullptr) return kind;
    if (!rule_.HasSymmetry(turn)) continue;
    grouped_.clear();
    for (const BoardCell cell : cells) {
      const Point image = lattice.Turned({cell.x(), cell.y()}, turn);
      grouped_.emplace_back(Narrow(image.x), Narrow(image.y), cell.state());
    }
    std::ranges::sort(grouped_);
    kind = ShapeOf(grouped_, generation).first->kind_as_one_object;
  }
  if (kind != nullptr) return kind;
  ASSIGN_OR_RETURN(const Snapshot object,
                   PatternOfCells(ops.engine().store(), cells, {}, like, ops.interrupt()));
  ASSIGN_OR_RETURN(const Subject subject, Subject::Of(ops, like));
  ASSIGN_OR_RETURN(const ObjectKind found, KindOfObject(ops, subject, object, longest_period));
  bytes_ += sizeof(ObjectKind) + 3 * found.key.size();
  kind = &kinds_.try_emplace(found.key, found).first->second;
  Piece phase = alone;
  for (int age = 1; age < alone.period; ++age) {
    phase = At(phase, generation + age);
    phase.shape->kind_as_one_object = kind;
  }
  return kind;
}

// These come from the separation and the naming that any census has.
absl::StatusOr<std::span<const SmallShape::Object>> ShapeBook::ObjectsOf(const Operations& ops,
                                                                         const Piece& piece) {
  SmallShape& shape = *piece.shape;
  if (!shape.objects.empty()) return shape.objects;
  const Snapshot like = Snapshot().WithRule(rule_).WithGeneration(int{shape.is_at_odd_generation});
  ASSIGN_OR_RETURN(const Snapshot phase,
                   PatternOfCells(ops.engine().store(), shape.cells, {}, like, ops.interrupt()));
  const Cycle cycle{phase, piece.period, {piece.displacement.x(), piece.displacement.y()}};
  std::vector<SmallShape::Object> objects;
  RETURN_IF_ERROR(Separate(ops, cycle, [&](CellSequence group) {
    BoardCells& cells = objects.emplace_back().cells;
    group([&](const NearCell& cell) {
      cells.push_back(*std::ranges::lower_bound(shape.cells, BoardCell(cell.first, cell.second)));
    });
    std::ranges::sort(cells);
    return absl::OkStatus();
  }));
  for (auto& [kind, cells] : objects) {
    ASSIGN_OR_RETURN(kind, KindOf(ops, cells, like, piece.period));
  }
  bytes_ += std::span(objects).size_bytes() + std::span(shape.cells).size_bytes();
  return shape.objects = std::move(objects);
}

}  // namespace lifescope
