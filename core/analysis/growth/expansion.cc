// The points are joined into triangles, with four more around them that are faster than light. Each
// point must carry along the nearer three quarters of every triangle that it is a corner of. Its
// "misfits" are the cells of the later generation that are not just the earlier ones, moved with
// it.

#include <algorithm>
#include <array>
#include <span>
#include <tuple>

#include "analysis/growth/skeleton.h"
#include "analysis/periods/cycle.h"
#include "base/geometry.h"
#include "base/status.h"
#include "tree/access.h"

namespace lifescope {
namespace {

constexpr size_t kMostPoints = 100;
constexpr size_t kOuterPoints = 4;
// In units of the speed of light, along the axes. No cell can get more than half way to them.
constexpr int kOuterSpeed = 4;

// Twice the area of a triangle, with the sign of the turn that it makes.
BigInt TurnOf(const Point& a, const Point& b, const Point& c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

BigInt WalkBetween(const Point& a, const Point& b) { return (a.x - b.x).Abs() + (a.y - b.y).Abs(); }

// False only if the box is clear of the polygon, which is a line or a triangle of positive turn.
bool MayOverlap(const Rect& box, std::span<const Point> polygon) {
  Rect bounds = CellRect(polygon[0]);
  for (const Point& corner : polygon) bounds = Hull(bounds, CellRect(corner));
  if (!Overlap(box, bounds)) return false;
  for (size_t i = 0; i < polygon.size(); ++i) {
    const Point& from = polygon[i];
    const Point& to = polygon[(i + 1) % polygon.size()];
    const Point innermost{to.y < from.y ? box.x + box.width : box.x,
                          to.x > from.x ? box.y + box.height : box.y};
    if (TurnOf(from, to, innermost) < 0) return false;
  }
  return true;
}

class ExpansionCheck {
 public:
  ExpansionCheck(const Operations& ops, const Expansion& claim)
      : ops_(ops),
        claim_(claim),
        period_(claim.later.generation() - claim.earlier.generation()),
        light_(period_ * claim.earlier.rule().range()),
        quarter_(claim.age / period_ / 4) {}

  absl::StatusOr<bool> Run() {
    if (!ListPoints()) return false;
    for (const Point& point : std::span(points_).subspan(kOuterPoints)) {
      ASSIGN_OR_RETURN(const Snapshot carried, ops_.Shift(claim_.earlier, point));
      ASSIGN_OR_RETURN(misfits_.emplace_back(), ChangedCells(ops_, carried, claim_.later));
    }
    RETURN_IF_ERROR(JoinPoints());
    // With any fewer lines, some of the space between the outer points is not in a triangle.
    if (lines_.size() != 3 * points_.size() - 3 - kOuterPoints) return false;
    for (const auto& [a, b] : lines_) {
      for (size_t c = std::max(a, b) + 1; c < points_.size(); ++c) {
        if (!AreJoined(a, c) || !AreJoined(b, c)) continue;
        ASSIGN_OR_RETURN(const bool holds, CheckTriangle({a, b, c}));
        if (!holds) return false;
      }
    }
    return true;
  }

 private:
  using Line = std::pair<size_t, size_t>;  // The lower index is first.

  bool ListPoints() {
    const BigInt outer = light_ * kOuterSpeed;
    points_ = {{outer, 0}, {-outer, 0}, {0, outer}, {0, -outer}};
    for (const Point& point : claim_.displacements) {
      if (std::max(point.x.Abs(), point.y.Abs()) > light_) return false;
      if (std::ranges::find(points_, point) == points_.end()) points_.push_back(point);
    }
    return points_.size() <= kMostPoints;
  }

  bool AreJoined(size_t a, size_t b) const {
    return std::ranges::find(lines_, Line(a, b)) != lines_.end();
  }

  // The place in the pattern that is three quarters of the way from one point to another.
  Point Toward(size_t from, size_t to) const {
    return claim_.origin + Point{(points_[from].x + points_[to].x * 3) * quarter_,
                                 (points_[from].y + points_[to].y * 3) * quarter_};
  }

  absl::StatusOr<bool> HasMisfits(size_t point, std::vector<Point> polygon) const {
    if (point >= kOuterPoints) return HasCells(misfits_[point - kOuterPoints], polygon);
    // An outer point can carry only empty space, which saves moving the pattern.
    ASSIGN_OR_RETURN(const bool has_later_cells, HasCells(claim_.later, polygon));
    if (has_later_cells) return true;
    for (Point& corner : polygon) corner = corner - points_[point];
    return HasCells(claim_.earlier, polygon);
  }

  // It errs toward true, by a small share of the pattern's width. That lets a line see a stream
  // that it crosses between two ships. Along a finite side, every cell counts as level with the
  // origin.
  absl::StatusOr<bool> HasCells(const Snapshot& cells, std::span<const Point> polygon) const {
    const Grid& grid = cells.rule().grid();
    const int finest = std::max(claim_.age.BitWidth() - 20, kLeastRootLevel);
    const Tree whole = SnapshotAccess::TreeOf(cells);
    std::vector<std::pair<Tree, Point>> squares = {{whole, TreeCorner(whole.level)}};
    while (!squares.empty()) {
      RETURN_IF_ERROR(ops_.interrupt().Check());
      const auto [square, corner] = std::move(squares.back());
      squares.pop_back();
      const BigInt half = BigInt(1) << (square.level - 1);
      Rect box{corner.x, corner.y, half * 2, half * 2};
      if (grid.width != 0) std::tie(box.x, box.width) = std::pair(claim_.origin.x, 1);
      if (grid.height != 0) std::tie(box.y, box.height) = std::pair(claim_.origin.y, 1);
      if (square.empty() || !MayOverlap(box, polygon)) continue;
      if (square.level <= finest) return true;
      for (int quadrant = 0; quadrant < 4; ++quadrant) {
        squares.emplace_back(
            Tree{SnapshotAccess::StoreOf(cells)->children(square.root)[quadrant], square.level - 1},
            corner + Point{half * (quadrant & 1), half * (quadrant >> 1)});
      }
    }
    return false;
  }

  // Whether the line passes through no other point, and crosses no line.
  bool IsClear(const Line& line) const {
    const Point& a = points_[line.first];
    const Point& b = points_[line.second];
    const auto is_between = [&](const Point& c) {
      return c != a && c != b && TurnOf(a, b, c) == 0 &&
             WalkBetween(a, c) + WalkBetween(c, b) == WalkBetween(a, b);
    };
    const auto crosses = [&](const Line& other) {
      const Point& c = points_[other.first];
      const Point& d = points_[other.second];
      return TurnOf(a, b, c).Sign() * TurnOf(a, b, d).Sign() < 0 &&
             TurnOf(c, d, a).Sign() * TurnOf(c, d, b).Sign() < 0;
    };
    return std::ranges::none_of(points_, is_between) && std::ranges::none_of(lines_, crosses);
  }

  // Draws every line that it can, shortest first. A line that would cross a stream has misfits
  // there, so the streams themselves all become lines.
  absl::Status JoinPoints() {
    std::vector<Line> wanted;
    for (size_t b = 0; b < points_.size(); ++b) {
      for (size_t a = 0; a < b; ++a) {
        // Opposite outer points stay apart, so that the axis of a tube is all made of lines.
        if (b >= kOuterPoints || a / 2 != b / 2) wanted.emplace_back(a, b);
      }
    }
    std::ranges::stable_sort(wanted, {}, [&](const Line& line) {
      return WalkBetween(points_[line.first], points_[line.second]);
    });
    for (const auto& [a, b] : wanted) {
      if (!IsClear({a, b})) continue;
      ASSIGN_OR_RETURN(const bool fails_a, HasMisfits(a, {Toward(a, a), Toward(a, b)}));
      ASSIGN_OR_RETURN(const bool fails_b, HasMisfits(b, {Toward(b, b), Toward(b, a)}));
      if (!fails_a && !fails_b) lines_.emplace_back(a, b);
    }
    return absl::OkStatus();
  }

  // Three lines that go round another point are not one of the triangles, and need no check.
  absl::StatusOr<bool> CheckTriangle(std::array<size_t, 3> corners) const {
    auto& [a, b, c] = corners;
    if (TurnOf(points_[a], points_[b], points_[c]) < 0) std::swap(b, c);
    const auto is_inside = [&](const Point& point) {
      return std::ranges::all_of(std::array{0, 1, 2}, [&](int i) {
        return TurnOf(points_[corners[i]], points_[corners[(i + 1) % 3]], point) > 0;
      });
    };
    if (std::ranges::any_of(points_, is_inside)) return true;
    const BigInt turn = TurnOf(points_[a], points_[b], points_[c]);
    for (int i = 0; i < 3; ++i) {
      // A twelfth of the triangle's height must be more than anything can cross in a period, even
      // as seen from an outer point.
      const BigInt needed = light_ * (kOuterSpeed + 1) * WalkBetween(points_[b], points_[c]);
      if (quarter_ * turn < (needed + turn) * 3) return false;
      ASSIGN_OR_RETURN(const bool fails, HasMisfits(a, {Toward(a, a), Toward(a, b), Toward(a, c)}));
      if (fails) return false;
      std::ranges::rotate(corners, corners.begin() + 1);
    }
    return true;
  }

  const Operations& ops_;
  const Expansion& claim_;
  const BigInt period_;
  const BigInt light_;    // How far anything can travel in a period.
  const BigInt quarter_;  // Of the pattern's age, in periods.
  std::vector<Point> points_;
  std::vector<Snapshot> misfits_;  // Of the points after the outer ones.
  std::vector<Line> lines_;
};

}  // namespace

absl::StatusOr<bool> ExpandsForEver(const Operations& ops, const Expansion& claim) {
  return ExpansionCheck(ops, claim).Run();
}

}  // namespace lifescope
