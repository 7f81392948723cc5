#include "analysis/contacts.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/status.h"

namespace lifescope {
namespace {

// Boxes no larger than this are not worth splitting.
constexpr int kFinestBox = 4;

struct GridAxis {
  BigInt Point::*coordinate;
  BigInt Rect::*start;
  BigInt Rect::*length;
  int64_t Grid::*side;

  // Round a tube, cells that are far apart by their coordinates can be neighbours.
  bool Wraps(const Grid& grid) const { return grid.*side != 0 && grid.kind != Grid::Kind::kPlane; }
};
constexpr std::array<GridAxis, 2> kGridAxes = {
    {{&Point::x, &Rect::x, &Rect::width, &Grid::width},
     {&Point::y, &Rect::y, &Rect::height, &Grid::height}}};

// The longer side of the bounds, of those along which distance counts.
std::pair<BigInt, const GridAxis*> LongerSideOf(const Snapshot& cells) {
  const Rect bounds = cells.Bounds().value_or(Rect());
  std::pair<BigInt, const GridAxis*> longer;
  for (const GridAxis& axis : kGridAxes) {
    if (!axis.Wraps(cells.rule().grid()) && bounds.*axis.length > longer.first)
      longer = {bounds.*axis.length, &axis};
  }
  return longer;
}

absl::StatusOr<std::array<Snapshot, 2>> CutInTwo(const Operations& ops, const Snapshot& cells) {
  Rect half = cells.Bounds().value_or(Rect());
  half.*LongerSideOf(cells).second->length /= 2;
  ASSIGN_OR_RETURN(const Snapshot first, ops.Crop(cells, half));
  ASSIGN_OR_RETURN(const Snapshot second, ops.Difference(cells, first));
  return std::array{first, second};
}

}  // namespace

absl::StatusOr<Paths> Paths::Of(const Operations& ops, const std::vector<Cycle>& parts) {
  Paths paths;
  if (parts.size() < 2) return paths;
  for (const Cycle& part : parts) {
    Snapshot cover = part.phase;
    RETURN_IF_ERROR(ForEachPhase(ops, part, [&](const Snapshot& phase) -> absl::Status {
      const BigInt age = phase.generation() - part.phase.generation();
      const Point moved{part.displacement.x * age / part.period,
                        part.displacement.y * age / part.period};
      ASSIGN_OR_RETURN(const Snapshot in_place, ops.Shift(phase, -moved));
      ASSIGN_OR_RETURN(cover, ops.Union(cover, in_place));
      return absl::OkStatus();
    }));
    paths.paths_.push_back({std::move(cover), part.period, part.displacement});
  }
  return paths;
}

std::optional<Paths::Span> Paths::WhileNear(const Path& a, const Path& b, Span span) {
  const Rule& rule = a.cover.rule();
  const Rect of_a = a.cover.Bounds().value_or(Rect());
  const Rect of_b = b.cover.Bounds().value_or(Rect());
  const int sight = 2 * rule.range();
  const BigInt time = BigInt(a.period) * b.period;
  for (const GridAxis& axis : kGridAxes) {
    if (axis.Wraps(rule.grid())) continue;
    // They are near while `a` has gained between this much and that much on `b`. Taking a box's
    // whole length allows for the rounding of each path.
    const BigInt ahead = of_b.*axis.start - of_a.*axis.start;
    const BigInt least = ahead - of_a.*axis.length - sight;
    const BigInt most = ahead + of_b.*axis.length + sight;
    const BigInt gain =
        a.displacement.*axis.coordinate * b.period - b.displacement.*axis.coordinate * a.period;
    if (gain == 0) {
      if (least >= 0 || most <= 0) return std::nullopt;
      continue;
    }
    span.first = std::max(span.first, (gain > 0 ? least : most) * time / gain + 1);
    const BigInt last = (gain > 0 ? most : least) * time / gain;
    span.last = std::min(span.last.value_or(last), last);
  }
  if (span.last && span.first > *span.last) return std::nullopt;
  return span;
}

bool Paths::MayYetMeet() const {
  for (size_t i = 0; i < paths_.size(); ++i) {
    for (size_t j = 0; j < i; ++j) {
      if (WhileNear(paths_[i], paths_[j], {0, std::nullopt})) return true;
    }
  }
  return false;
}

absl::Status Paths::ForEachContact(const Operations& ops, const BigInt& first,
                                   SpanVisitor visit) const {
  std::vector<std::pair<Path, Path>> pairs;
  for (size_t i = 0; i < paths_.size(); ++i) {
    for (size_t j = 0; j < i; ++j) pairs.emplace_back(paths_[i], paths_[j]);
  }
  // A glider can take a billion generations to cross the bounds of some ash, and touch none of it.
  // So the larger of two parts is halved for as long as their bounds meet.
  while (!pairs.empty()) {
    auto [a, b] = std::move(pairs.back());
    pairs.pop_back();
    const BigInt now = a.cover.generation();
    const std::optional<Span> span = WhileNear(a, b, {first - now, -1});
    if (!span) continue;
    if (LongerSideOf(a.cover).first < LongerSideOf(b.cover).first) std::swap(a, b);
    if (LongerSideOf(a.cover).first <= kFinestBox) {
      RETURN_IF_ERROR(visit(now + span->first, now + *span->last));
      continue;
    }
    ASSIGN_OR_RETURN(const auto halves, CutInTwo(ops, a.cover));
    for (const Snapshot& half : halves) pairs.emplace_back(Path{half, a.period, a.displacement}, b);
  }
  return absl::OkStatus();
}

}  // namespace lifescope
