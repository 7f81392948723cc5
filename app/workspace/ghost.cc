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
    } else if (before.snapshot.rule() != document_.snapshot().rule()) {
      Pose();
    }
  });
}

Placement Ghost::placement() const {
  Placement placed = placement_;
  if (pinned_) return placed;
  const Point pointed = pointer_().value_or(camera_.view().CellAt(camera_.view().middle()));
  placed.cell = Middle() + lattice().AllowedShift(placed.cell + pointed - Middle());
  return placed;
}

std::optional<Snapshot> Ghost::posed() const {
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
  carried_ = true;
  Unpin();
  picked_up();
}

void Ghost::Turn(Symmetry turn) {
  placement_.symmetry = lattice().Compose(placement_.symmetry, turn);
  Pose();
}

void Ghost::Advance(int generations) {
  // Under a rule with two phases, only every other generation can be pasted as it is.
  placement_.phase += generations * document_.snapshot().rule().phases();
  Pose();
}

void Ghost::Nudge(const Point& offset) {
  placement_.cell = placement_.cell + offset;
  changed();
}

void Ghost::Pin(const Placement& placement) {
  placement_ = placement;
  pinned_ = true;
  Pose();
}

void Ghost::Unpin() {
  pinned_ = false;
  placement_.cell = {};
  Pose();
}

void Ghost::SetMode(PasteMode mode) {
  mode_ = mode;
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
          PlacedIn(job.explorer.universe(), job.explorer.present(), read, pose, job.stop));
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
  changed();
}

Ghost::Paster Ghost::MakePaster() const {
  return [read = cells(), where = placement(), mode = mode_](
             Universe& universe, const Snapshot& present, Overhang overhang,
             const std::stop_token& stop) -> absl::StatusOr<Paste> {
    ASSIGN_OR_RETURN(const Snapshot ghost, PlacedIn(universe, present, read, where, stop));
    return PasteCells(universe, present, ghost, mode, stop, overhang);
  };
}

void Ghost::Drop() {
  if (cells().IsEmpty()) return;
  document_.EditAndFit(
      {"Paste"},
      [paster = MakePaster()](Universe& universe, const Snapshot& present, Overhang overhang,
                              const std::stop_token& stop) -> absl::StatusOr<Fitted> {
        ASSIGN_OR_RETURN(const Paste paste, paster(universe, present, overhang, stop));
        return Fitted{paste.scene.together, paste.loss};
      });
}

void Ghost::Abandon() {
  cells_.Set({});
  carried_ = false;
  changed();
}

}  // namespace lifescope
