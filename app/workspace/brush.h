#pragma once

#include "workspace/document.h"

namespace lifescope {

// The state that drawing and filling put down. It is always one that the rule has, and under a rule
// of two states it is 1.
class Brush {
 public:
  explicit Brush(const Document& document) : document_(document) {
    document.replaced.Connect([this] { Choose(UsualState()); });
    document.frame_changed.Connect([this](const Frame& before) {
      const bool is_new_kind = before.snapshot.rule().usual_state() != UsualState();
      if (is_new_kind || !Choose(state_)) Choose(UsualState());
    });
  }

  int state() const { return state_; }
  // Returns false, and changes nothing, if the state cannot be drawn in.
  bool Choose(int state) {
    const int states = document_.snapshot().rule().states();
    if (state != 1 && (states == 2 || state < 0 || state >= states)) return false;
    if (std::exchange(state_, state) != state) changed();
    return true;
  }

  Signal<> changed;

 private:
  int UsualState() const { return document_.snapshot().rule().usual_state(); }

  const Document& document_;
  int state_ = 1;
};

}  // namespace lifescope
