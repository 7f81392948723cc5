#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "base/compiler.h"
#include "store/node.h"

namespace lifescope {

// A stack of arrays whose addresses stay put, for the temporaries of a recursion.
template <typename T>
class FrameStack {
  struct Top {
    T* next = nullptr;
    T* end = nullptr;   // Of the last chunk in use.
    size_t chunks = 0;  // In use.
  };

 public:
  // Pops all that was pushed during its life.
  class Scope {
   public:
    explicit Scope(FrameStack& stack) : stack_(stack), top_(stack.top_) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { stack_.top_ = top_; }

   private:
    FrameStack& stack_;
    Top top_;
  };

  // Returns `count` items with arbitrary values.
  std::span<T> PushRaw(size_t count) {
    if (count > static_cast<size_t>(top_.end - top_.next)) OpenChunk(count);
    top_.next += count;
    return {top_.next - count, count};
  }
  // Returns `count` zeroed items.
  std::span<T> Push(size_t count) {
    const std::span<T> items = PushRaw(count);
    std::ranges::fill(items, T{});
    return items;
  }

  template <typename Visit>
  void ForEach(Visit visit) const {
    for (size_t i = 0; i < top_.chunks; ++i) {
      const T* end = i + 1 == top_.chunks ? top_.next : chunks_[i].end_of_use;
      std::for_each(chunks_[i].items.data(), end, visit);
    }
  }

 private:
  struct Chunk {
    std::vector<T> items;
    const T* end_of_use = nullptr;  // While a later chunk is in use.
  };

  LIFESCOPE_NOINLINE void OpenChunk(size_t count) {
    const size_t next = top_.chunks;
    if (next == chunks_.size()) chunks_.emplace_back();
    std::vector<T>& items = chunks_[next].items;
    items.resize(std::max({count, items.size(), size_t{2048} << std::min<size_t>(next, 5)}));
    if (next > 0) chunks_[next - 1].end_of_use = top_.next;
    top_ = {items.data(), items.data() + items.size(), next + 1};
  }

  std::vector<Chunk> chunks_;
  Top top_;
};

// Ids that the collector must treat as alive. Push them with Push, never PushRaw.
using RootStack = FrameStack<NodeId>;

}  // namespace lifescope
