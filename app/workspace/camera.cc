#include "workspace/camera.h"

#include <algorithm>
#include <cmath>

#include "base/geometry.h"
#include "lifescope/rasterizer.h"

namespace lifescope {
namespace {

// Zooms, as powers of two: 7 makes a cell 128 logical pixels wide.
constexpr int kClosest = 7;
constexpr int kComfortable = 4;

// The share of the remaining way that each frame of an animation goes.
constexpr double kEasing = 0.28;

}  // namespace

Camera::Camera(const Document& document) : document_(document) {
  document.replaced.Connect([this] { Restart(); });
  document.switched.Connect([this](uint64_t tab) { SwitchFrom(tab); });
  document.opened.Connect([this] { ObeyScript(); });
  document.frame_changed.Connect([this](const Frame& before) { OnFrame(before); });
}

// The screen's scaling is rounded to a power of two, so that a cell is a whole number of real
// pixels even at a scaling such as 150%.
int Camera::ZoomOfPixels(int logical_pixels_log2) const {
  return (logical_pixels_log2 + static_cast<int>(std::lround(std::log2(pixel_ratio_)))) *
         Viewport::kOctave;
}

void Camera::Resize(int width, int height, double pixel_ratio, Pixel drift) {
  const int before = ZoomOfPixels(0);
  pixel_ratio_ = pixel_ratio;
  view_.Resize(width, height);
  view_.Pan({-drift.x, -drift.y});
  for (auto& [tab, place] : other_tabs_) place.view.Pan({-drift.x, -drift.y});
  view_.ZoomTo(view_.zoom() + ZoomOfPixels(0) - before, view_.middle());
  if (keeps_fitting_) GlideTo(FittedView(true));
  moved();
}

Viewport Camera::FittedView(bool with_grid) const {
  const std::optional<Rect> bounds = document_.snapshot().Bounds();
  const Grid& grid = document_.snapshot().rule().grid();
  Viewport fitted = view_;
  if (grid.IsBounded() && (with_grid || !bounds)) {
    fitted.FitOnGrid(bounds, grid, ZoomOfPixels(kComfortable));
  } else if (bounds) {
    fitted.Fit(*bounds, ZoomOfPixels(kComfortable));
  }
  return fitted;
}

void Camera::Restart() {
  const Snapshot& pattern = document_.snapshot();
  StopFollowing();
  goal_.reset();
  zoom_left_ = 0;
  view_.SetLattice(pattern.rule().lattice());
  view_.FitOnGrid(pattern.Bounds(), pattern.rule().grid(), ZoomOfPixels(kComfortable));
  moved();
}

Camera::Place Camera::Here() const {
  return {goal_.value_or(view_), motion_, followed_, followed_at_, keeps_fitting_};
}

void Camera::SwitchFrom(uint64_t tab) {
  other_tabs_[tab] = Here();
  const auto stored = other_tabs_.extract(document_.frame().tab);
  std::erase_if(other_tabs_, [open = document_.tabs()](const auto& other) {
    return std::ranges::count(open, other.first, &Frame::tab) == 0;
  });
  Resume(stored ? stored.mapped() : Place{view_});
}

Viewport Camera::ViewOf(uint64_t tab) const {
  const auto stored = other_tabs_.find(tab);
  Viewport view = stored == other_tabs_.end() ? view_ : stored->second.view;
  view.Resize(view_.width(), view_.height());
  return view;
}

void Camera::ResumeAsIn(uint64_t tab) {
  if (const auto stored = other_tabs_.find(tab); stored != other_tabs_.end())
    Resume(stored->second);
}

void Camera::Imitate(const Camera& other) {
  other_tabs_ = other.other_tabs_;
  pixel_ratio_ = other.pixel_ratio_;
  view_ = other.view_;
  Resume(other.Here());
}

void Camera::SwapWith(Camera& other) {
  std::swap(other_tabs_, other.other_tabs_);
  const Place theirs = other.Here();
  other.Resume(Here());
  Resume(theirs);
}

void Camera::Resume(Place place) {
  goal_.reset();
  zoom_left_ = 0;
  place.view.Resize(view_.width(), view_.height());
  view_ = place.view;
  motion_ = place.motion;
  followed_ = place.followed;
  followed_at_ = place.followed_at;
  keeps_fitting_ = place.keeps_fitting;
  mode_changed();
  moved();
}

void Camera::ObeyScript() {
  const ViewScript& script = document_.script();
  if (!script.centre && !script.zoom && !script.track) return;
  KeepFitting(false);
  goal_.reset();
  if (script.zoom) {
    view_.ZoomTo(
        std::clamp(*script.zoom + ZoomOfPixels(0), Viewport::kLeastZoom, ZoomOfPixels(kClosest)),
        view_.middle());
  }
  if (script.centre) view_.CentreOn(CellRect(*script.centre));
  if (script.track)
    Follow(*script.track, CellRect(view_.CellAt(view_.middle())), document_.snapshot().generation(),
           false);
  RevealIfLost();
  moved();
}

ViewScript Camera::Record() const {
  return {.centre = view_.CellAt(view_.middle()),
          .zoom = LogicalZoom(),
          .pace = document_.pace(),
          .track = motion_};
}

Point Camera::WrapAt(const BigInt& generation) const {
  const Grid& grid = document_.snapshot().rule().grid();
  if (grid.kind != Grid::Kind::kTorus) return {};
  const auto laps = [&](const BigInt& start, const BigInt& speed, int64_t first, int64_t side) {
    const BigInt place = start + speed * (generation - followed_at_) / motion_->period;
    return side == 0 ? 0 : (place - first) / side;
  };
  // Each lap along one axis shifts the other, so the unshifted axis is counted first.
  const auto [dx, dy] = motion_->displacement;
  BigInt down = laps(followed_.y, dy, grid.top(), grid.height);
  const BigInt across = laps(followed_.x + down * grid.width_shift, dx, grid.left(), grid.width);
  down = laps(followed_.y + across * grid.height_shift, dy, grid.top(), grid.height);
  return {down * grid.width_shift - across * grid.width,
          across * grid.height_shift - down * grid.height};
}

void Camera::Carry(Viewport& view, const BigInt& from, const BigInt& to) const {
  view.Follow(*motion_, from, to);
  view.Follow({WrapAt(to) - WrapAt(from)}, 0, 1);
}

void Camera::OnFrame(const Frame& before) {
  if (before.tab != document_.frame().tab) return;
  const Snapshot& now = document_.snapshot();
  view_.SetLattice(now.rule().lattice());
  if (goal_) goal_->SetLattice(view_.lattice());
  if (const Grid& grid = now.rule().grid();
      grid.IsBounded() && grid != before.snapshot.rule().grid()) {
    StopFollowing();
    GlideTo(FittedView(true));
  }
  if (motion_) {
    Carry(view_, before.snapshot.generation(), now.generation());
    if (goal_) Carry(*goal_, before.snapshot.generation(), now.generation());
  }
  if (keeps_fitting_) {
    // Small changes are ignored, or an oscillator would make the view shiver.
    const std::optional<Rect> bounds = document_.snapshot().Bounds();
    const Viewport fitted = FittedView(true);
    if (bounds && (!goal_.value_or(view_).Shows(*bounds) ||
                   fitted.zoom() > view_.zoom() + Viewport::kOctave / 2)) {
      GlideTo(fitted);
    }
  }
  moved();
}

void Camera::Pan(Pixel distance) {
  KeepFitting(false);
  goal_.reset();
  view_.Pan(distance);
  moved();
}

void Camera::Zoom(int amount, Pixel anchor, bool smooth) {
  KeepFitting(false);
  goal_.reset();
  zoom_anchor_ = anchor;
  zoom_left_ =
      std::clamp(view_.zoom() + zoom_left_ + amount, Viewport::kLeastZoom, ZoomOfPixels(kClosest)) -
      view_.zoom();
  if (smooth && wake_animator_) return wake_animator_();
  view_.ZoomTo(view_.zoom() + std::exchange(zoom_left_, 0), anchor);
  moved();
}

void Camera::Fit() { GlideTo(FittedView(keeps_fitting_)); }

bool Camera::ShowsCells() const {
  const Viewport& view = goal_ ? *goal_ : view_;
  std::vector<Colour> pixels(static_cast<size_t>(view.width()) * view.height());
  const absl::Status drawn = Rasterizer().Draw(document_.snapshot(), view, {.edge_thickness = 0},
                                               {.sparsest = ~0U, .cell = ~0U}, pixels);
  return !drawn.ok() || std::ranges::any_of(pixels, std::identity());
}

void Camera::RevealIfLost() {
  const std::optional<Rect> bounds = document_.snapshot().Bounds();
  if (bounds && !ShowsCells()) Reveal(*bounds);
}

void Camera::Reveal(const Rect& rect) {
  Viewport goal = view_;
  // It zooms out as far as it must, but zooms in only if the rectangle would otherwise be a speck.
  goal.Fit(rect, ZoomOfPixels(kComfortable));
  const bool speck = goal.zoom() > view_.zoom() + 5 * Viewport::kOctave;
  if (!speck && view_.Shows(rect)) return;
  if (!speck) goal.Fit(rect, view_.zoom());
  GlideTo(goal);
}

void Camera::CentreOn(const Point& cell) {
  KeepFitting(false);
  Viewport goal = view_;
  goal.CentreOn(CellRect(cell));
  GlideTo(goal);
}

void Camera::Aim(const Point& centre, int logical_zoom) {
  KeepFitting(false);
  StopFollowing();
  goal_.reset();
  zoom_left_ = 0;
  view_.ZoomTo(
      std::clamp(logical_zoom + ZoomOfPixels(0), Viewport::kLeastZoom, ZoomOfPixels(kClosest)),
      view_.middle());
  view_.CentreOn(CellRect(centre));
  moved();
}

void Camera::Follow(const Motion& motion, const Rect& where, const BigInt& generation,
                    bool centre) {
  KeepFitting(false);
  motion_ = motion;
  followed_ = MiddleCell(where);
  followed_at_ = generation;
  Viewport then = view_;
  Carry(then, document_.snapshot().generation(), generation);
  if (centre || !then.Shows(where)) {
    then.CentreOn(where);
    Carry(then, generation, document_.snapshot().generation());
    GlideTo(then);
  }
  mode_changed();
}

void Camera::StopFollowing() {
  motion_.reset();
  mode_changed();
}

void Camera::KeepFitting(bool on) {
  if (std::exchange(keeps_fitting_, on) == on) return;
  if (on) {
    motion_.reset();
    Fit();
  }
  mode_changed();
}

void Camera::GlideTo(const Viewport& goal) {
  zoom_left_ = 0;
  // Gliding over a great distance or many octaves would show nothing on the way.
  const Pixel there = view_.PixelOf(goal.CellAt(goal.middle()));
  if (!wake_animator_ || std::hypot(there.x, there.y) > 4 * view_.width() ||
      std::abs(goal.zoom() - view_.zoom()) > 6 * Viewport::kOctave) {
    goal_.reset();
    view_ = goal;
    moved();
    return;
  }
  goal_ = goal;
  wake_animator_();
}

void Camera::Animate() {
  if (goal_) {
    goal_->Resize(view_.width(), view_.height());
    if (view_.Approach(*goal_, keeps_fitting_ ? kEasing / 2 : kEasing)) goal_.reset();
  }
  const int step =
      static_cast<int>(std::ceil(std::abs(zoom_left_) * 1.5 * kEasing)) * (zoom_left_ < 0 ? -1 : 1);
  view_.ZoomTo(view_.zoom() + step, zoom_anchor_);
  zoom_left_ -= step;
  moved();
}

}  // namespace lifescope
