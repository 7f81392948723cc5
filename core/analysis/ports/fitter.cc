#include <cmath>
#include <tuple>

#include "analysis/ports/part.h"
#include "analysis/subject.h"
#include "analysis/work.h"
#include "base/geometry.h"
#include "base/status.h"
#include "lifescope/ports.h"

namespace lifescope {
namespace {

// How many cells from the pointer a lane or a part may be, and how many steps a part may slide.
constexpr int kSnapReach = 6;
constexpr int kLongestSlide = 4;
constexpr size_t kMostTrialsOfFit = 24;
// A timetable is made once for each square of this side, and this far around it.
constexpr int kSideOfDistrict = 256;

// A port, moved and delayed so that it meets one signal.
struct Candidate {
  const Port* port;
  const ShipForm* form;  // Null if the signal is no ship.
  Symmetry symmetry;
  Point offset;
  BigInt delay;
  bool joins_lane = false;
  BigInt distance = {};  // From the pointer, squared.
};

Point MiddleOfPort(const Port& port) {
  return MiddleCell(port.body.phase.Bounds().value_or(Rect()));
}

// Whether `cell` is on the lane of `ship`, or where the part would lie, or between them.
bool IsByLane(const Point& cell, const Voyage& ship, const Port& port) {
  const Point across{-ship.form->step().y, ship.form->step().x};
  const auto aside = [&](const Point& place) {
    return Dot(place, across).ToDouble() / std::sqrt(Dot(across, across).ToDouble());
  };
  const double lane = aside(MiddleCell(ship.form->cells.Bounds().value_or(Rect())));
  const double part = aside(MiddleOfPort(port));
  const double pointer = aside(cell - ship.corner);
  return pointer > std::min(lane, part) - kSnapReach && pointer < std::max(lane, part) + kSnapReach;
}

}  // namespace

class PartFitter::Knowledge {
 public:
  absl::Status Learn(const Operations& ops, const Snapshot& pattern, const Snapshot& cells) {
    const Rule rule = pattern.rule().WithoutMarks();
    if (pattern.IsEmpty() || rule.states() > 2 || rule.phases() > 1 ||
        rule.lattice().parities() > 1 || rule.grid().IsBounded())
      return absl::OkStatus();
    ASSIGN_OR_RETURN(const Subject ours, Subject::Of(ops, pattern));
    ASSIGN_OR_RETURN(const Subject theirs, Subject::Of(ops, cells.WithGeneration(0)));
    if (ours.has_walls() || theirs.has_walls()) return absl::OkStatus();
    pattern_ = ours.cells();
    ASSIGN_OR_RETURN(const Snapshot at_origin,
                     ops.Shift(theirs.cells(), -CornerOf(theirs.cells())));
    ASSIGN_OR_RETURN(const std::optional<Part> part, Part::Of(ops, at_origin));
    if (!part) return absl::OkStatus();
    for (const Symmetry turn : rule.lattice().turns()) {
      ASSIGN_OR_RETURN(const Part turned, part->Turned(ops, turn));
      const std::vector<NearCell> shape =
          NearCellsOf(turned.signal.IsEmpty() ? turned.body.phase : turned.signal);
      const bool is_new =
          !turned.signal.IsEmpty() || std::ranges::none_of(turns_, [&](const auto& other) {
            return NearCellsOf(other.second.body.phase) == shape;
          });
      if (is_new && rule.HasSymmetry(turn)) turns_.emplace(turn, turned);
      if (!turned.signal.IsEmpty()) shapes_.push_back(shape);
    }
    return absl::OkStatus();
  }

  absl::StatusOr<std::optional<PartFit>> FitNear(const Operations& ops, const Point& cell,
                                                 Symmetry preferred) {
    if (turns_.empty()) return std::nullopt;
    RETURN_IF_ERROR(Survey(ops, cell));
    has_tried_ = false;
    ASSIGN_OR_RETURN(std::optional<PartFit> fit,
                     FitInTurn(ops, cell, preferred, /*with_output=*/true));
    // A reflector may have an eater on its side, but that is not what it is for.
    const bool can_emit = std::ranges::any_of(ports_, [](const auto& known) {
      return std::ranges::any_of(known.second, &Port::HasOutput);
    });
    if (!fit && !can_emit) {
      ASSIGN_OR_RETURN(fit, FitInTurn(ops, cell, preferred, /*with_output=*/false));
    }
    if (fit || !has_tried_) return fit;
    return absl::FailedPreconditionError(
        shapes_.empty()
            ? "it has no room here, or the stream is too dense for it. Try ahead of the first ship"
            : "something here is in the way of this conduit, or of its signal");
  }

 private:
  absl::StatusOr<std::optional<PartFit>> FitInTurn(const Operations& ops, const Point& cell,
                                                   Symmetry preferred, bool with_output) {
    auto turn = turns_.lower_bound(preferred);
    for (size_t tried = 0; tried < turns_.size(); ++tried, ++turn) {
      if (turn == turns_.end()) turn = turns_.begin();
      ASSIGN_OR_RETURN(std::vector<Candidate> candidates, shapes_.empty()
                                                              ? OnLanes(ops, cell, turn->first)
                                                              : AtSignals(ops, cell, turn->first));
      std::erase_if(candidates,
                    [&](const Candidate& one) { return one.port->HasOutput() != with_output; });
      has_tried_ |= !candidates.empty();
      if (absl::StatusOr<std::optional<PartFit>> fit = BestOf(ops, candidates, cell);
          !fit.ok() || *fit)
        return fit;
    }
    return std::nullopt;
  }

  absl::StatusOr<std::optional<PartFit>> BestOf(const Operations& ops,
                                                std::vector<Candidate>& candidates,
                                                const Point& cell) const {
    for (Candidate& one : candidates) {
      const Point miss = MiddleOfPort(*one.port) + one.offset - cell;
      one.distance = Dot(miss, miss);
      one.joins_lane = JoinsLane(one);
    }
    std::ranges::stable_sort(candidates, {}, [](const Candidate& one) {
      return std::tuple(!one.joins_lane, one.distance);
    });
    candidates.resize(std::min(candidates.size(), kMostTrialsOfFit));
    for (const Candidate& one : candidates) {
      absl::StatusOr<std::optional<PartFit>> fit = Try(ops, one);
      RETURN_IF_ERROR(IfStopped(fit.status()));
      if (fit.ok() && *fit) return fit;
    }
    return std::nullopt;
  }

  absl::Status Survey(const Operations& ops, const Point& cell) {
    const Rect district{cell.x - cell.x % kSideOfDistrict, cell.y - cell.y % kSideOfDistrict,
                        kSideOfDistrict, kSideOfDistrict};
    const Rect region = Grown(district, kSideOfDistrict);
    // Nothing from further away could arrive in time.
    ASSIGN_OR_RETURN(nearby_, ops.Crop(pattern_, Grown(region, 2 * kTimetableGenerations *
                                                                   pattern_.rule().range())));
    const std::pair key(district.x, district.y);
    if (!districts_.contains(key)) {
      ASSIGN_OR_RETURN(Timetable found, TimetableOf(ops, nearby_, region, shapes_, spotter_));
      districts_[key] = std::move(found);
    }
    timetable_ = &districts_[key];
    return absl::OkStatus();
  }

  absl::StatusOr<const std::vector<Port>*> PortsOf(const Operations& ops, Symmetry turn,
                                                   const ShipForm* form) {
    const std::pair key(turn, form);
    if (const auto known = ports_.find(key); known != ports_.end()) return &known->second;
    const Part& part = turns_.at(turn);
    std::vector<Port> ports;
    if (form != nullptr) {
      ASSIGN_OR_RETURN(ports, part.PortsFor(ops, *form, spotter_, work_left_));
    } else {
      ASSIGN_OR_RETURN(const std::optional<Port> own, part.OwnPort(ops, spotter_));
      if (own) ports.push_back(*own);
    }
    return &(ports_[key] = std::move(ports));
  }

  // Whether the ship comes so near that it is worth finding the part's ports for it.
  static bool PassesNear(const Timetable::Ship& ship, const Point& cell, const Part& part) {
    const Rect size = part.body.phase.Bounds().value_or(Rect());
    const ShipForm& form = *ship.form;
    const BigInt steps = std::clamp(form.StepsTo(cell - ship.corner),
                                    (ship.first_seen - ship.generation) / form.period(),
                                    (ship.last_seen - ship.generation) / form.period());
    return Grown(CellRect(cell), std::max(size.width, size.height) + 2 * kSnapReach)
        .Contains(ship.corner + Times(form.step(), steps));
  }

  absl::StatusOr<std::vector<Candidate>> OnLanes(const Operations& ops, const Point& cell,
                                                 Symmetry turn) {
    constexpr int kBetweenSightings = 16;
    // By port and place. Of the ships on a lane, it is for the first to arrive.
    std::map<std::tuple<const ShipForm*, size_t, BigInt, BigInt>, Candidate> found;
    std::vector<const Candidate*> in_order;
    for (const Timetable::Ship& ship : timetable_->ships) {
      if (!PassesNear(ship, cell, turns_.at(turn))) continue;
      const ShipForm& form = *ship.form;
      ASSIGN_OR_RETURN(const std::vector<Port>* ports, PortsOf(ops, turn, &form));
      for (size_t i = 0; i < ports->size(); ++i) {
        const Port& port = (*ports)[i];
        const BigInt nearest = form.StepsTo(cell - ship.corner - MiddleOfPort(port));
        for (int slide = -kLongestSlide; slide <= kLongestSlide && IsByLane(cell, ship, port);
             ++slide) {
          const Candidate one{&port, &form, turn, ship.corner + Times(form.step(), nearest + slide),
                              ship.generation + form.period() * (nearest + slide)};
          const BigInt contact = one.delay + port.input.generation();
          if (contact < std::max(pattern_.generation(), ship.first_seen - kBetweenSightings) ||
              contact > ship.last_seen + kBetweenSightings)
            continue;
          const auto [known, is_new] =
              found.try_emplace({&form, i, one.offset.x, one.offset.y}, one);
          if (is_new) in_order.push_back(&known->second);
          if (one.delay < known->second.delay) known->second = one;
        }
      }
    }
    std::vector<Candidate> candidates(in_order.size());
    std::ranges::transform(in_order, candidates.begin(), [](const Candidate* one) { return *one; });
    return candidates;
  }

  absl::StatusOr<std::vector<Candidate>> AtSignals(const Operations& ops, const Point& cell,
                                                   Symmetry turn) {
    const Part& part = turns_.at(turn);
    const Rect signal = part.signal.Bounds().value_or(Rect());
    const Rect near = Grown(
        Hull(signal, CellRect(MiddleCell(part.body.phase.Bounds().value_or(Rect())))), kSnapReach);
    std::vector<Candidate> candidates;
    for (const auto& [shape, corner, generation] : timetable_->appearances) {
      const Point offset = corner - signal.Corner();
      if (shapes_[shape] != shapes_[static_cast<size_t>(turn)] || !near.Contains(cell - offset))
        continue;
      ASSIGN_OR_RETURN(const std::vector<Port>* ports, PortsOf(ops, turn, nullptr));
      for (const Port& port : *ports)
        candidates.push_back({&port, nullptr, turn, offset, generation});
    }
    return candidates;
  }

  bool JoinsLane(const Candidate& one) const {
    return std::ranges::any_of(one.port->ships, [&](const Voyage& output) {
      return std::ranges::any_of(timetable_->ships,
                                 [moved = output.Moved(one.offset, one.delay)](const Voyage& ship) {
                                   return ship.SharesLaneWith(moved);
                                 });
    });
  }

  // Whether `cells` of the port are there when their time comes. It advances `scene` to then.
  static absl::StatusOr<bool> ComesTrue(const Operations& ops, const Candidate& one,
                                        const Snapshot& cells, Snapshot& scene) {
    ASSIGN_OR_RETURN(scene, ops.Jump(scene, one.delay + cells.generation() - scene.generation()));
    ASSIGN_OR_RETURN(const Snapshot moved, ops.Shift(cells, one.offset));
    return IsWithin(ops, moved, scene);
  }

  // A stream may be too dense for the part, which then lasts through just its first ship. One that
  // does work may be whole only now and then.
  static absl::StatusOr<bool> Lasts(const Operations& ops, const Candidate& one, Snapshot& scene) {
    constexpr int kGenerationsOfWear = 384;
    constexpr int kLooksAtPart = 64;
    const Port& port = *one.port;
    if (port.copy) {
      ASSIGN_OR_RETURN(const bool comes_out, ComesTrue(ops, one, port.copy->cells, scene));
      if (!comes_out) return false;
    }
    const BigInt first =
        port.copy ? BigInt(port.copy->recovery) : port.input.generation() + kGenerationsOfWear;
    for (int look = 0; look < (port.copy ? 1 : kLooksAtPart); ++look) {
      ASSIGN_OR_RETURN(const Snapshot whole, port.body.At(ops, first + look));
      if (absl::StatusOr<bool> is_whole = ComesTrue(ops, one, whole, scene);
          is_whole.value_or(true))
        return is_whole;
    }
    return false;
  }

  absl::StatusOr<std::optional<PartFit>> Try(const Operations& ops, const Candidate& one) const {
    const Port& port = *one.port;
    PartFit fit{.symmetry = one.symmetry, .joins_lane = one.joins_lane};
    ASSIGN_OR_RETURN(fit.cells,
                     port.body.At(ops, (pattern_.generation() - one.delay) % port.body.period));
    ASSIGN_OR_RETURN(fit.cells,
                     ops.Shift(fit.cells.WithGeneration(pattern_.generation()), one.offset));
    ASSIGN_OR_RETURN(Snapshot scene, ops.Union(nearby_, fit.cells));
    if (scene.Population() != nearby_.Population() + fit.cells.Population()) return std::nullopt;
    ASSIGN_OR_RETURN(const bool arrives, ComesTrue(ops, one, port.input, scene));
    ASSIGN_OR_RETURN(const bool works, arrives ? Lasts(ops, one, scene) : false);
    if (!works) return std::nullopt;

    const auto passage_of = [&](const Snapshot& cells) {
      return Passage{Moved(cells.Bounds().value_or(Rect()), one.offset),
                     one.delay + cells.generation()};
    };
    fit.input = passage_of(port.input);
    if (one.form != nullptr) fit.input.ship = one.form->kind;
    if (port.copy) fit.outputs.push_back(passage_of(port.copy->cells));
    for (const Voyage& ship : port.ships) {
      const ShipForm& form = *ship.form;
      const BigInt steps = form.StepsTo(MiddleOfPort(port) - ship.corner);
      fit.outputs.push_back({Moved(form.cells.Bounds().value_or(Rect()),
                                   one.offset + ship.corner + Times(form.step(), steps)),
                             one.delay + ship.generation + form.period() * steps, form.kind});
    }
    return fit;
  }

  Snapshot pattern_;
  std::map<Symmetry, Part> turns_;
  std::vector<std::vector<NearCell>> shapes_;  // Of its own signal, in each turn.
  ShipSpotter spotter_;
  std::map<std::pair<Symmetry, const ShipForm*>, std::vector<Port>> ports_;
  double work_left_ = Effort::OfSeconds(5).work;
  std::map<std::pair<BigInt, BigInt>, Timetable> districts_;
  // Around the pointer.
  Snapshot nearby_;
  const Timetable* timetable_ = nullptr;
  bool has_tried_ = false;
};

PartFitter::PartFitter(Universe& universe, Snapshot pattern, Snapshot part)
    : universe_(universe), pattern_(std::move(pattern)), part_(std::move(part)) {}

PartFitter::~PartFitter() = default;

absl::StatusOr<std::optional<PartFit>> PartFitter::FitNear(const Point& cell, Symmetry preferred,
                                                           const std::stop_token& stop) {
  return CatchingBadAlloc([&]() -> absl::StatusOr<std::optional<PartFit>> {
    const Operations ops = WithJumpsOf(Operations(universe_, stop), Effort::OfSeconds(0.25));
    if (!knowledge_) {
      auto learnt = std::make_unique<Knowledge>();
      RETURN_IF_ERROR(learnt->Learn(ops, pattern_, part_));
      knowledge_ = std::move(learnt);
    }
    return knowledge_->FitNear(ops, cell, preferred);
  });
}

}  // namespace lifescope
