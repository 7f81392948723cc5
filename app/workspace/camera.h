#pragma once

#include <map>
#include <optional>

#include "lifescope/viewport.h"
#include "workspace/document.h"

namespace lifescope {

// What part of the grid the canvas shows. The user can move it by hand, have it follow something at
// a fixed velocity, or have it keep the whole pattern in view.
class Camera {
 public:
  explicit Camera(const Document& document);

  const Viewport& view() const { return view_; }
  // Pixels on the screen for each logical pixel.
  double pixel_ratio() const { return pixel_ratio_; }
  // The view as a script would record it.
  ViewScript Record() const;
  // The zoom for logical pixels, in which a script counts.
  int LogicalZoom() const { return view_.zoom() - ZoomOfPixels(0); }
  // The middle of the view moves by `drift` over the cells.
  void Resize(int width, int height, double pixel_ratio, Pixel drift = {});
  // As it is, or as it was when that tab was last shown.
  Viewport ViewOf(uint64_t tab) const;
  // Looks and follows as it last did in that other tab.
  void ResumeAsIn(uint64_t tab);
  // These are of the places in every tab.
  void Imitate(const Camera& other);
  void SwapWith(Camera& other);

  void Pan(Pixel distance);
  // By `amount` of Viewport's units, over a few frames if `smooth`.
  void Zoom(int amount, Pixel anchor, bool smooth);
  void Fit();
  void Reveal(const Rect& rect);
  // Reveals the pattern only if no cell is in view.
  void RevealIfLost();
  void CentreOn(const Point& cell);
  // Goes there at once, and stays.
  void Aim(const Point& centre, int logical_zoom);

  // Moves with something that was at `where` in `generation`, which need not be the present one.
  // That thing is brought to the middle if `centre` is set or it is out of view.
  void Follow(const Motion& motion, const Rect& where, const BigInt& generation, bool centre);
  void StopFollowing();
  const std::optional<Motion>& motion() const { return motion_; }

  void KeepFitting(bool on);
  bool keeps_fitting() const { return keeps_fitting_; }

  // Has the view glide from now on. `wake` must then see that Animate is called for each frame.
  void SetAnimator(std::function<void()> wake) { wake_animator_ = std::move(wake); }
  bool animating() const { return goal_ || zoom_left_ != 0; }
  void Animate();

  Signal<> moved;
  Signal<> mode_changed;

 private:
  // What is kept of a tab while another is shown.
  struct Place {
    Viewport view;
    std::optional<Motion> motion;
    Point followed;
    BigInt followed_at;
    bool keeps_fitting = false;
  };

  Place Here() const;
  void Resume(Place place);
  int ZoomOfPixels(int logical_pixels_log2) const;
  // `with_grid` shows the whole of a bounded grid if that suits the pattern.
  Viewport FittedView(bool with_grid) const;
  // How far the joins of a torus have moved the thing that is being followed, by `generation`.
  Point WrapAt(const BigInt& generation) const;
  // Moves `view` as the thing that is being followed moves between two generations.
  void Carry(Viewport& view, const BigInt& from, const BigInt& to) const;
  void Restart();
  void SwitchFrom(uint64_t tab);
  void ObeyScript();
  bool ShowsCells() const;
  void OnFrame(const Frame& before);
  void GlideTo(const Viewport& goal);

  const Document& document_;
  Viewport view_;
  double pixel_ratio_ = 1;
  std::optional<Motion> motion_;
  // A cell in the middle of what is being followed, and when it was there.
  Point followed_;
  BigInt followed_at_;

  std::map<uint64_t, Place> other_tabs_;

  std::function<void()> wake_animator_;
  std::optional<Viewport> goal_;
  Pixel zoom_anchor_{};
  int zoom_left_ = 0;
  bool keeps_fitting_ = false;
};

}  // namespace lifescope
