#pragma once

#include <deque>
#include <functional>

namespace lifescope {

// Calls its listeners, in the order in which they came. It is for one thread.
template <typename... Arguments>
class Signal {
 public:
  // `listener` may take the arguments or none. It must be safe to call for as long as this lives.
  void Connect(auto listener) const { listeners_.push_back(Adapted(listener)); }

  template <typename Listener>
  static std::function<void(Arguments...)> Adapted(Listener listener) {
    if constexpr (std::invocable<Listener, Arguments...>) {
      return listener;
    } else {
      return [listener](Arguments...) { listener(); };
    }
  }

  void operator()(Arguments... arguments) const {
    // A listener may add another.
    for (size_t i = 0, count = listeners_.size(); i < count; ++i) listeners_[i](arguments...);
  }

 private:
  mutable std::deque<std::function<void(Arguments...)>> listeners_;
};

}  // namespace lifescope
