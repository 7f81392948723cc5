#pragma once

#include <algorithm>

#include "workspace/camera.h"

namespace lifescope {

// A second pane beside the first, on the same tab or another. Commands act on the active pane,
// which always has the current tab and the workspace's camera.
class Split {
 public:
  Split(Document& document, Camera& camera)
      : document_(document), camera_(camera), other_(document) {}

  bool is_on() const { return is_on_; }
  bool is_right_active() const { return is_right_active_; }
  // If its tab has been closed, the other pane shows the current one.
  const Frame& other_frame() const {
    const std::vector<const Frame*> tabs = document_.tabs();
    const auto found = std::ranges::find(tabs, other_tab_, &Frame::tab);
    return found == tabs.end() ? document_.frame() : **found;
  }
  bool shows_one_tab() const { return other_frame().tab == document_.frame().tab; }
  Camera& other_camera() { return other_; }

  // Both panes begin with the present view.
  void Set(bool on) {
    if (std::exchange(is_on_, on) == on) return;
    is_right_active_ = false;
    other_tab_ = document_.frame().tab;
    on ? other_.Imitate(camera_) : other_.Aim({}, 0);
    changed();
  }

  void ActivateOther() {
    if (!is_on_) return document_.Refuse("The window is not split.");
    const auto swap = [this, left = document_.frame().tab] {
      if (!is_on_) return;
      other_tab_ = left;
      is_right_active_ = !is_right_active_;
      camera_.SwapWith(other_);
      changed();
    };
    if (shows_one_tab()) return swap();
    if (!document_.changing_tabs())
      document_.ChangeTabs([tab = other_tab_](Tabs& tabs) { tabs.Show(tab); }, swap);
  }

  Signal<> changed;

 private:
  Document& document_;
  Camera& camera_;
  Camera other_;
  uint64_t other_tab_ = 0;
  bool is_on_ = false;
  bool is_right_active_ = false;
};

}  // namespace lifescope
