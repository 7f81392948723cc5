#include "analysis/ports/part.h"

#include <cmath>

#include "analysis/periods/find_period.h"
#include "analysis/work.h"
#include "base/geometry.h"
#include "base/numbers.h"
#include "base/status.h"

namespace lifescope {
namespace {

constexpr int kMostCellsOfPart = 2000;
constexpr int kLongestSideOfPart = 256;
constexpr int kLongestPeriodOfPart = 128;
// A reaction may go on for this long, and for this much longer for each cell of the part's size.
constexpr int kGenerationsOfAnyReaction = 128;
constexpr int kGenerationsForSize = 6;
constexpr int kMostCellsOfOutput = 100;

absl::StatusOr<std::optional<Cycle>> CycleOfPart(const Operations& ops, const Snapshot& cells) {
  return FindPeriod(ops, cells, {kLongestPeriodOfPart, cells.Population() * 4 + 100});
}

int LengthOfReaction(const Rect& bounds) {
  return kGenerationsOfAnyReaction +
         kGenerationsForSize * Narrow<int>(bounds.width + bounds.height);
}

// The ships in `result`, if all else is just the body.
absl::StatusOr<std::optional<std::vector<Voyage>>> ShipsBeside(const Operations& ops,
                                                               const Cycle& body,
                                                               const Snapshot& result,
                                                               ShipSpotter& spotter) {
  if (result.Population() > body.phase.Population() * 2 + kMostCellsOfOutput) return std::nullopt;
  ASSIGN_OR_RETURN(const Snapshot whole, body.At(ops, result.generation()));
  ASSIGN_OR_RETURN(const Snapshot rest, ops.Difference(result, whole));
  if (rest.Population() != result.Population() - whole.Population()) return std::nullopt;
  ASSIGN_OR_RETURN(ShipSpotter::Sky sky, spotter.Spot(ops, rest));
  return sky.has_others ? std::nullopt : std::optional(std::move(sky.voyages));
}

// The ship at the last generation up to `length` at which it and the body are as they would be
// apart. It is empty if they never meet.
absl::StatusOr<Snapshot> ShipAtContact(const Operations& ops, const Cycle& body, Snapshot ship,
                                       int length) {
  ASSIGN_OR_RETURN(Snapshot together, ops.Union(body.phase, ship));
  for (int age = 1; age <= length; ++age) {
    ASSIGN_OR_RETURN(together, ops.Advance(together, 1));
    ASSIGN_OR_RETURN(const Snapshot flown, ops.Advance(ship, 1));
    ASSIGN_OR_RETURN(Snapshot apart, body.At(ops, age));
    ASSIGN_OR_RETURN(apart, ops.Union(apart, flown));
    if (!apart.HasSameCells(together)) return ship;
    ship = flown;
  }
  return Snapshot();
}

// The places for the corner of `envelope`, one on each lane, at which it is a little way ahead of
// the ship and could be touched by it.
std::vector<Point> OffsetsAcross(const Snapshot& envelope, const ShipForm& form) {
  const Point& step = form.step();
  const Point across{-step.y, step.x};
  const auto extent = [](const Snapshot& cells, const Point& way) {
    std::vector<BigInt> places;
    cells.ForEachCell([&](const Point& cell) {
      places.push_back(Dot(cell, way));
      return true;
    });
    return std::ranges::minmax(places);
  };
  const BigInt margin = (step.x.Abs() + step.y.Abs()) * (2 * envelope.rule().range() + 2);
  const BigInt start = extent(form.cells, step).max - extent(envelope, step).min + margin;
  const BigInt least = extent(form.cells, across).min - extent(envelope, across).max - margin;
  const BigInt greatest = extent(form.cells, across).max - extent(envelope, across).min + margin;
  const BigInt length = Dot(step, step);
  std::vector<Point> offsets;
  for (BigInt aside = least; aside <= greatest; aside += 1) {
    for (BigInt ahead = start; ahead < start + length; ahead += 1) {
      const Point scaled = Times(step, ahead) + Times(across, aside);
      if (scaled.x % length == 0 && scaled.y % length == 0)
        offsets.push_back({scaled.x / length, scaled.y / length});
    }
  }
  return offsets;
}

// A turned image of `signal` among the cells, or else nothing.
absl::StatusOr<Snapshot> CopyAmong(const Operations& ops, const std::vector<Snapshot>& images,
                                   const Snapshot& cells) {
  for (const Cluster& cluster : ClustersIn(cells, 1)) {
    for (const Snapshot& image : images) {
      if (image.Population() == cluster.shape.size() && NearCellsOf(image) == cluster.shape)
        return ops.Shift(image.WithGeneration(cells.generation()),
                         cluster.corner - CornerOf(image));
    }
  }
  return Snapshot();
}

}  // namespace

absl::StatusOr<bool> IsWithin(const Operations& ops, const Snapshot& part, const Snapshot& whole) {
  ASSIGN_OR_RETURN(const Snapshot missing, ops.Difference(part, whole));
  return missing.IsEmpty();
}

absl::StatusOr<std::optional<Part>> Part::Of(const Operations& ops, const Snapshot& cells) {
  const Rect bounds = cells.Bounds().value_or(Rect());
  if (cells.IsEmpty() || cells.Population() > kMostCellsOfPart ||
      std::max(bounds.width, bounds.height) > kLongestSideOfPart)
    return std::nullopt;
  ASSIGN_OR_RETURN(std::optional<Cycle> cycle, CycleOfPart(ops, cells));
  if (cycle) return cycle->displacement == Point() ? std::optional(Part{*cycle}) : std::nullopt;
  // The signal is the one cluster without which the rest is periodic.
  for (const Cluster& cluster : ClustersIn(cells, 1)) {
    ASSIGN_OR_RETURN(const Snapshot signal, PatternOf(ops, cluster.shape, cluster.corner, cells));
    ASSIGN_OR_RETURN(const std::optional<Cycle> own, CycleOfPart(ops, signal));
    if (signal.HasSameCells(cells) || (own && own->displacement == Point())) continue;
    ASSIGN_OR_RETURN(const Snapshot rest, ops.Difference(cells, signal));
    ASSIGN_OR_RETURN(cycle, CycleOfPart(ops, rest));
    if (cycle && cycle->displacement == Point()) return Part{*cycle, own ? Snapshot() : signal};
  }
  return std::nullopt;
}

absl::StatusOr<Part> Part::Turned(const Operations& ops, Symmetry turn) const {
  Part turned = *this;
  ASSIGN_OR_RETURN(turned.body.phase, ops.Turn(body.phase, turn));
  ASSIGN_OR_RETURN(turned.signal, ops.Turn(signal.WithRule(body.phase.rule()), turn));
  return turned;
}

absl::StatusOr<std::optional<Port>> Part::OwnPort(const Operations& ops,
                                                  ShipSpotter& spotter) const {
  std::vector<Snapshot> images;
  for (const Symmetry turn : signal.rule().lattice().turns()) {
    ASSIGN_OR_RETURN(images.emplace_back(), ops.Turn(signal, turn));
  }
  ASSIGN_OR_RETURN(Snapshot now, ops.Union(body.phase, signal));
  const int length = LengthOfReaction(now.Bounds().value_or(Rect()));
  Snapshot copy;
  for (int age = 1; age <= length && now.Population() < 2 * kMostCellsOfPart; ++age) {
    ASSIGN_OR_RETURN(now, ops.Advance(now, 1));
    if (copy.IsEmpty()) {
      ASSIGN_OR_RETURN(copy, CopyAmong(ops, images, now));
    }
    ASSIGN_OR_RETURN(const Snapshot unharmed, body.At(ops, age));
    ASSIGN_OR_RETURN(const bool is_whole, IsWithin(ops, unharmed, now));
    if (is_whole && !copy.IsEmpty()) return Port{body, signal, {}, Port::Copy{copy, age}};
  }
  ASSIGN_OR_RETURN(const auto ships, ShipsBeside(ops, body, now, spotter));
  return ships ? std::optional(Port{body, signal, *ships}) : std::nullopt;
}

absl::StatusOr<std::vector<Port>> Part::PortsFor(const Operations& ops, const ShipForm& form,
                                                 ShipSpotter& spotter, double& work_left) const {
  std::vector<Snapshot> phases;
  Snapshot envelope = body.phase;
  RETURN_IF_ERROR(ForEachPhase(ops, body, [&](const Snapshot& phase) -> absl::Status {
    phases.push_back(phase.WithGeneration(0));
    ASSIGN_OR_RETURN(envelope, ops.Union(envelope, phase));
    return absl::OkStatus();
  }));
  const int length = LengthOfReaction(envelope.Bounds().value_or(Rect()));
  const Voyage unhindered = Voyage{&form}.Moved({}, 0);
  std::vector<Port> ports;
  for (const Point& offset : OffsetsAcross(envelope, form)) {
    for (const Snapshot& phase : phases) {
      if (work_left < 0) return ports;
      Cycle placed = body;
      ASSIGN_OR_RETURN(placed.phase, ops.Shift(phase, offset));
      ASSIGN_OR_RETURN(Snapshot result, ops.Union(placed.phase, form.cells));
      ASSIGN_OR_RETURN(result, ops.Advance(result, length));
      work_left -= WorkOfPass(result) * length / 32;
      ASSIGN_OR_RETURN(const auto ships, ShipsBeside(ops, placed, result, spotter));
      if (!ships || (ships->size() == 1 && ships->front().SharesLaneWith(unhindered) &&
                     ships->front().generation == unhindered.generation))
        continue;
      ASSIGN_OR_RETURN(const Snapshot input, ShipAtContact(ops, placed, form.cells, length));
      if (!input.IsEmpty()) ports.push_back({placed, input, *ships});
    }
  }
  return ports;
}

}  // namespace lifescope
