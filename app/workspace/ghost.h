#pragma once

#include "base/geometry.h"
#include "editing/pasting.h"
#include "workspace/camera.h"

namespace lifescope {

// Some cells that are carried about until they are dropped on the pattern. If they are a part, such
// as a reflector, they snap to a place near the pointer where it works.
class Ghost {
 public:
  struct Stamp {
    std::string name;
    Snapshot cells;
  };
  using Paster = std::function<absl::StatusOr<Paste>(Universe&, const Snapshot&, Overhang,
                                                     const std::stop_token&)>;

  Ghost(Document& document, const Camera& camera);

  // The ghost stays with the cell that this gives, or else with the middle of the view.
  void SetPointer(std::function<std::optional<Point>()> pointer) { pointer_ = std::move(pointer); }
  // Call it when that cell may have changed.
  void FollowPointer();
  void SetSnapping(bool on);
  // Its cells must not be empty.
  void Carry(const Stamp& stamp);
  // While it is snapped, any turn goes on to the next that works.
  void Turn(Symmetry turn);
  void Advance(int generations);
  void Nudge(const Point& offset);
  // Leaves the ghost there, wherever the pointer goes.
  void Pin(const Placement& placement);
  // The same, where it works near that cell. `snapped` is called if there is such a place.
  void PinWhereItWorks(const Point& cell, const std::function<void(const PartFit&)>& snapped);
  void Unpin();
  // It stays from one paste to the next.
  void SetMode(PasteMode mode);
  // Pastes a copy.
  void Drop();
  void Abandon();

  bool carried() const { return carried_; }
  bool pinned() const { return pinned_; }
  PasteMode mode() const { return mode_; }
  // Where it would be if it were not snapped.
  Placement placement() const;
  const std::optional<PartFit>& fit() const { return fit_; }
  // Why a part is not snapped to the signal at the pointer. It is usually empty.
  const std::string& obstacle() const { return obstacle_; }
  // As they were read. They are empty if the pattern has needed their memory.
  Snapshot cells() const { return cells_.First(); }
  // The cells as they would be dropped but for offset(), once the worker has made them.
  std::optional<Snapshot> posed() const;
  Point offset() const { return fit_ ? Point() : placement().cell - Middle(); }
  Paster MakePaster() const;
  // The last few small patterns that were carried, newest first.
  std::vector<Stamp> Recent() const;

  Signal<> picked_up;
  Signal<> changed;

 private:
  Point Middle() const { return MiddleCell(cells().Bounds().value_or(Rect())); }
  Lattice lattice() const { return RuleAfterPaste(document_.snapshot(), cells()).lattice(); }
  void Remember(const Stamp& stamp);
  // Has the worker turn and advance the cells.
  void Pose();
  Paster UnsnappedPaster() const;
  // What to snap to, unless the ghost is being placed by hand.
  std::optional<Placement> Aim() const;
  void ShowFit(const std::optional<PartFit>& fit, const std::string& obstacle = {});

  Document& document_;
  const Camera& camera_;
  std::function<std::optional<Point>()> pointer_ = [] { return std::nullopt; };
  Placement placement_;  // Its cell counts from the pointer's, unless the ghost is pinned.
  uint64_t poses_asked_ = 0;
  std::shared_ptr<Snapper> snapper_;  // Only the worker looks inside.
  std::optional<Placement> last_aim_;
  std::optional<PartFit> fit_;
  std::string obstacle_;
  EvictableSnapshots cells_{document_.evictor(), Expendable::kCarriedPaste};  // Read, and posed.
  EvictableSnapshots recent_cells_{document_.evictor(), Expendable::kCarriedPaste};
  std::vector<std::string> recent_names_;
  PasteMode mode_ = PasteMode::kOr;
  bool carried_ = false;
  bool pinned_ = false;
  bool snaps_ = true;
  bool is_seeking_ = false;
};

}  // namespace lifescope
