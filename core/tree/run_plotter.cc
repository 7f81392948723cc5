#include "tree/run_plotter.h"

#include <algorithm>
#include <bit>

#include "base/numbers.h"
#include "base/status.h"
#include "tree/assembly.h"
#include "tree/state_algebra.h"

namespace lifescope {
namespace {

constexpr size_t kMaxOpenPlaces = 8192;
// From this length on, a run is cheaper to build as a rectangle than to paint.
constexpr int64_t kShortestRectangle = 1 << 14;

}  // namespace

RunPlotter::RunPlotter(std::shared_ptr<NodeStore> store, Interrupt interrupt)
    : store_(std::move(store)), interrupt_(std::move(interrupt)) {
  SetOrigin({});
}

void RunPlotter::SetOrigin(const Point& origin) {
  const Point from_centre = origin - TreeCentre();
  if (const Point anchor = RoundAnchorNear(origin); anchor != anchor_) {
    Flush();
    anchor_ = anchor;
  }
  origin_ = origin;
  offset_x_ = Narrow(from_centre.x - anchor_.x);
  offset_y_ = Narrow(from_centre.y - anchor_.y);
}

void RunPlotter::PlotCell(const Point& cell, int state) {
  if (std::max((cell.x - origin_.x).Abs(), (cell.y - origin_.y).Abs()) > kReach) SetOrigin(cell);
  PlotState(Narrow(cell.x - origin_.x), Narrow(cell.y - origin_.y), 1, state);
}

void RunPlotter::PlotState(int64_t x, int64_t y, int64_t length, int state) {
  unsigned planes = PlaneBitsOf(state);
  if (planes >> planes_ != 0) {
    Flush();
    planes_ = std::bit_width(planes);
  }
  x += offset_x_;
  y += offset_y_;
  const int64_t column = x & (kLeafSide - 1);
  if (column + length > kLeafSide) return PlotAcrossLeaves(x, y, length, state);
  const auto cells = static_cast<uint32_t>(((uint64_t{1} << length) - 1) << column);
  for (Leaf* leaves = LeavesAt(x, y); planes != 0; planes &= planes - 1) {
    leaves[std::countr_zero(planes)].rows[y & (kLeafSide - 1)] |= cells;
  }
}

void RunPlotter::PlotRow(int64_t x, int64_t y, uint64_t cells) {
  x += offset_x_;
  y += offset_y_;
  while (cells != 0) {
    const int64_t column = x & (kLeafSide - 1);
    const auto in_leaf = static_cast<uint32_t>(cells << column);
    if (in_leaf != 0) LeavesAt(x, y)->rows[y & (kLeafSide - 1)] |= in_leaf;
    cells >>= kLeafSide - column;
    x += kLeafSide - column;
  }
}

void RunPlotter::PlotLeaves(int64_t x, int64_t y, std::span<const Leaf> planes) {
  if (planes.size() > planes_) {
    Flush();
    planes_ = planes.size();
  }
  Leaf* leaves = LeavesAt(x + offset_x_, y + offset_y_);
  for (size_t i = 0; i < planes.size(); ++i) {
    for (int row = 0; row < kLeafSide; ++row) leaves[i].rows[row] |= planes[i].rows[row];
  }
}

void RunPlotter::Open(Place place) {
  if (leaf_at_.size() == kMaxOpenPlaces) Flush();
  const auto [index, is_new] = leaf_at_.Insert(place, leaves_.size());
  for (size_t i = 0; is_new && i < planes_; ++i) leaves_.emplace_back();
  last_place_ = place;
  last_leaf_ = &leaves_[index];
}

template <typename Make>
void RunPlotter::Merge(Make make) {
  status_.Update(interrupt_.Check());
  if (!status_.ok()) return;
  TreeBuilder builder(store_, interrupt_);
  const PlaneTrees added = make(builder);
  PlaneTrees planes = AdoptedPlanes(builder, merged_);
  for (size_t i = 0; i < planes_; ++i) {
    if (added[i].empty()) continue;
    planes[i] =
        Combined(builder, planes[i], Shifted(builder, added[i], anchor_), SetOperation::kUnion);
  }
  absl::StatusOr<Snapshot> merged = builder.Finish(planes, Rule(), 0);
  status_ = merged.status();
  if (merged.ok()) merged_ = *std::move(merged);
}

void RunPlotter::PlotAcrossLeaves(int64_t x, int64_t y, int64_t length, int state) {
  if (length >= kShortestRectangle) {
    const Point start = TreeCentre() + Point{x, y};
    return Merge([&](TreeBuilder& builder) {
      return InOneState(Solid(builder, {start.x, start.y, length, 1}), state);
    });
  }
  while (length > 0) {
    const int64_t piece = std::min(length, kLeafSide - (x & (kLeafSide - 1)));
    PlotState(x - offset_x_, y - offset_y_, piece, state);
    x += piece;
    length -= piece;
  }
}

void RunPlotter::Flush() {
  if (leaves_.empty()) return;
  Merge([&](TreeBuilder& builder) {
    std::vector<NodeId> ids(leaves_.size());
    builder.MakeLeaves(leaves_, ids);
    PlaneTrees planes;
    for (size_t i = 0; i < planes_; ++i) {
      std::vector<PlacedSquare> squares;
      squares.reserve(leaf_at_.size());
      for (const auto& [place, index] : leaf_at_) {
        squares.push_back({place.first, place.second, ids[index + i]});
      }
      planes[i] = Assemble(builder, std::move(squares), kLeafLevel);
    }
    return planes;
  });
  leaves_.clear();
  leaf_at_.Clear();
  last_leaf_ = nullptr;
}

absl::StatusOr<Snapshot> RunPlotter::Finish() {
  Flush();
  RETURN_IF_ERROR(status_);
  return merged_;
}

}  // namespace lifescope
