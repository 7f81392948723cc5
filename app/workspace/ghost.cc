#include "workspace/ghost.h"

#include "editing/editing.h"

namespace lifescope {

Ghost::Ghost(Document& document, const Camera& camera) : document_(document), camera_(camera) {
  document.switched.Connect([this] { Unpin(); });
  document.frame_changed.Connect([this](const Frame& before) {
    if (!carried_) return;
    if (cells().IsEmpty()) {
      Abandon();
      document_.advised("The paste was cancelled, because the pattern needed its memory.");
      return;
    }
    const Frame& now = document_.frame();
    if (before.version != now.version ||
        before.snapshot.generation() != now.snapshot.generation()) {
      last_aim_.reset();
      ShowFit({});
      FollowPointer();
    }
    if (before.snapshot.rule() != now.snapshot.rule() ||
        HasOddPhase(before.snapshot) != HasOddPhase(now.snapshot))
      Pose();
  });
  document.run_changed.Connect([this] { FollowPointer(); });
}

Placement Ghost::placement() const {
  Placement placed = placement_;
  if (pinned_) return placed;
  const Point pointed = pointer_().value_or(camera_.view().CellAt(camera_.view().middle()));
  placed.cell = Middle() + lattice().AllowedShift(placed.cell + pointed - Middle());
  return placed;
}

std::optional<Snapshot> Ghost::posed() const {
  if (fit_) return fit_->cells;
  const std::vector<Snapshot> both = cells_.Get();
  return both.size() == 2 ? std::optional(both[1]) : std::nullopt;
}

std::vector<Ghost::Stamp> Ghost::Recent() const {
  std::vector<Stamp> stamps;
  for (const Snapshot& cells : recent_cells_.Get())
    stamps.push_back({recent_names_[stamps.size()], cells});
  return stamps;
}

void Ghost::Remember(const Stamp& stamp) {
  constexpr size_t kMost = 20;
  constexpr size_t kLargestBytes = size_t{256} << 10;
  if (stamp.cells.MemoryBytes(kLargestBytes) >= kLargestBytes) return;
  std::vector<std::string> names = {stamp.name};
  std::vector<Snapshot> kept = {stamp.cells};
  for (const auto& [name, older] : Recent()) {
    const bool same = older.HasSameCells(stamp.cells) && older.rule() == stamp.cells.rule();
    if (same || kept.size() == kMost) continue;
    names.push_back(name);
    kept.push_back(older);
  }
  recent_names_ = std::move(names);
  recent_cells_.Set(std::move(kept));
}

void Ghost::Carry(const Stamp& stamp) {
  Remember(stamp);
  cells_.Set({stamp.cells});
  placement_ = {};
  constexpr int kMostCellsOfPart = 5000;
  snapper_ = stamp.cells.Population() <= kMostCellsOfPart ? std::make_shared<Snapper>(stamp.cells)
                                                          : nullptr;
  carried_ = true;
  Unpin();
  picked_up();
}

void Ghost::Turn(Symmetry turn) {
  const std::span<const Symmetry> turns = lattice().turns();
  placement_.symmetry = fit_ ? turns[(static_cast<size_t>(fit_->symmetry) + 1) % turns.size()]
                             : lattice().Compose(placement_.symmetry, turn);
  if (pinned_) fit_.reset();
  Pose();
}

void Ghost::Advance(int generations) {
  // Under a rule with two phases, only every other generation can be pasted as it is.
  placement_.phase += generations * document_.snapshot().rule().phases();
  fit_.reset();
  Pose();
}

void Ghost::Nudge(const Point& offset) {
  placement_.cell = placement_.cell + offset;
  fit_.reset();
  changed();
}

void Ghost::Pin(const Placement& placement) {
  placement_ = placement;
  pinned_ = true;
  fit_.reset();
  Pose();
}

void Ghost::PinWhereItWorks(const Point& cell, const std::function<void(const PartFit&)>& snapped) {
  const auto work = [snapper = snapper_, cell,
                     turn = placement_.symmetry](const Runner::JobContext& job) {
    return snapper ? snapper->FitNear(job.explorer.universe(), job.explorer.present(), cell, turn,
                                      job.stop)
                   : std::nullopt;
  };
  document_.Compute(
      "Placing", work, [=, this, snapper = snapper_](const std::optional<PartFit>& fit) {
        if (!fit || snapper != snapper_)
          return document_.Refuse("These cells work on no signal near there.");
        placement_ = {fit->symmetry, 0, MiddleCell(fit->cells.Bounds().value_or(Rect()))};
        pinned_ = true;
        ShowFit(fit);
        snapped(*fit);
      });
}

void Ghost::SetSnapping(bool on) {
  snaps_ = on;
  FollowPointer();
}

std::optional<Placement> Ghost::Aim() const {
  const std::optional<Point> pointed = pointer_();
  const bool is_by_hand =
      pinned_ || mode_ != PasteMode::kOr || placement_.phase != 0 || placement_.cell != Point();
  if (!snaps_ || !snapper_ || !pointed || is_by_hand || document_.running() ||
      document_.has_script() || document_.snapshot().IsEmpty())
    return std::nullopt;
  return Placement{placement_.symmetry, 0, *pointed};
}

void Ghost::ShowFit(const std::optional<PartFit>& fit, const std::string& obstacle) {
  const std::optional<PartFit> before = std::exchange(fit_, fit);
  const bool is_same = fit && before ? before->cells.HasSameCells(fit->cells) : !fit && !before;
  if (std::exchange(obstacle_, obstacle) != obstacle || !is_same) changed();
}

void Ghost::FollowPointer() {
  if (pinned_ || !carried_) return;
  const std::optional<Placement> aim = Aim();
  if (!aim) {
    last_aim_.reset();
    return ShowFit({});
  }
  if (is_seeking_ || std::exchange(last_aim_, aim) == aim) return;
  is_seeking_ = true;
  // If this fails the ghost is simply not snapped.
  using Found = absl::StatusOr<std::optional<PartFit>>;
  auto found = std::make_shared<Found>();
  const auto work = [found, snapper = snapper_,
                     at = *aim](const Runner::JobContext& job) -> absl::StatusOr<bool> {
    *found = snapper->FitNear(job.explorer.universe(), job.explorer.present(), at.cell, at.symmetry,
                              job.stop);
    return true;
  };
  document_.Compute("Finding where it works", work, [this, found](bool) {
    if (!last_aim_ || !Aim()) return;
    ShowFit(found->value_or(std::nullopt), absl::IsFailedPrecondition(found->status())
                                               ? std::string(found->status().message())
                                               : "");
  });
  document_.AfterJobs([this] {
    is_seeking_ = false;
    FollowPointer();
  });
}

void Ghost::Unpin() {
  pinned_ = false;
  placement_.cell = {};
  fit_.reset();
  obstacle_.clear();
  last_aim_.reset();
  Pose();
}

void Ghost::SetMode(PasteMode mode) {
  mode_ = mode;
  FollowPointer();
  changed();
}

void Ghost::Pose() {
  const Snapshot read = cells();
  if (read.IsEmpty()) return;
  if (!lattice().Has(placement_.symmetry)) placement_.symmetry = Symmetry::kIdentity;
  // Where they are, the cells need no second copy of themselves.
  const Placement pose{placement_.symmetry, placement_.phase, Middle()};
  const auto work =
      [read, pose](const Runner::JobContext& job) -> absl::StatusOr<std::optional<Snapshot>> {
    absl::StatusOr<Snapshot> ghost;
    const absl::Status status = job.explorer.WithRoom([&] {
      ghost = ReadyToDraw(
          AsPasted(job.explorer.universe(), job.explorer.present(), read, pose, job.stop));
      return ghost.status();
    });
    if (absl::IsFailedPrecondition(status)) return std::nullopt;
    RETURN_IF_ERROR(status);
    return *ghost;
  };
  document_.Compute(
      "Placing", work, [this, read, number = ++poses_asked_](const std::optional<Snapshot>& ghost) {
        if (!cells().HasSameCells(read)) return;
        if (ghost) {
          cells_.Set({read, *ghost});
          changed();
        } else if (number == poses_asked_ && std::exchange(placement_.phase, 0) != 0) {
          document_.Refuse(
              "This is where the ghost begins. Only an oscillator or a spaceship goes back "
              "further.");
          Pose();
        }
      });
  FollowPointer();
  changed();
}

Ghost::Paster Ghost::MakePaster() const {
  if (!fit_) return UnsnappedPaster();
  return [cells = fit_->cells](Universe& universe, const Snapshot& present, Overhang overhang,
                               const std::stop_token& stop) {
    return PasteCells(universe, present, cells, PasteMode::kOr, stop, overhang);
  };
}

Ghost::Paster Ghost::UnsnappedPaster() const {
  return [read = cells(), where = placement(), mode = mode_](
             Universe& universe, const Snapshot& present, Overhang overhang,
             const std::stop_token& stop) -> absl::StatusOr<Paste> {
    ASSIGN_OR_RETURN(const Snapshot ghost, PlacedIn(universe, present, read, where, stop));
    return PasteCells(universe, present, ghost, mode, stop, overhang);
  };
}

void Ghost::Drop() {
  if (cells().IsEmpty()) return;
  // The fit that is shown may be for where the pointer was a moment ago.
  const std::optional<Placement> aim = Aim();
  document_.EditAndFit({"Paste"},
                       [aim, snapper = snapper_, paster = aim ? UnsnappedPaster() : MakePaster()](
                           Universe& universe, const Snapshot& present, Overhang overhang,
                           const std::stop_token& stop) -> absl::StatusOr<Fitted> {
                         std::optional<PartFit> fit;
                         if (aim)
                           fit = snapper->FitNear(universe, present, aim->cell, aim->symmetry, stop)
                                     .value_or(std::nullopt);
                         if (stop.stop_requested()) return absl::CancelledError("");
                         ASSIGN_OR_RETURN(const Paste paste,
                                          fit ? PasteCells(universe, present, fit->cells,
                                                           PasteMode::kOr, stop, overhang)
                                              : paster(universe, present, overhang, stop));
                         return Fitted{paste.scene.together, paste.loss};
                       });
}

void Ghost::Abandon() {
  cells_.Set({});
  carried_ = false;
  snapper_.reset();
  fit_.reset();
  changed();
}

}  // namespace lifescope
