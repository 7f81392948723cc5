#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <random>
#include <span>

#include "store/node_store.h"

namespace lifescope {

// A few of the nodes that a thread has computed, picked evenly, to show what its time goes to. They
// are not roots, so a collection starts the picking afresh.
class WorkSamples {
 public:
  struct Sample {
    NodeId node;
    int level;
  };

  void Clear() { picked_ = 0; }
  void Offer(const NodeStore& store, std::span<const NodeId> nodes, int level) {
    for (; until_next_ < nodes.size(); until_next_ += kStride)
      Pick(store, {nodes[until_next_], level});
    until_next_ -= nodes.size();
  }

  std::span<const Sample> Alive(const NodeStore& store) const {
    return {samples_.data(), store.collections() == collections_ ? size() : 0};
  }
  // In proportion to the nodes that each stands for.
  double weight() const { return static_cast<double>(picked_) / static_cast<double>(size()); }

 private:
  static constexpr size_t kStride = 251;

  size_t size() const { return std::min<uint64_t>(picked_, samples_.size()); }
  // This is reservoir sampling.
  void Pick(const NodeStore& store, Sample sample) {
    if (store.collections() != collections_) Clear();
    collections_ = store.collections();
    const uint64_t place = picked_ < samples_.size() ? picked_ : random_() % (picked_ + 1);
    if (place < samples_.size()) samples_[place] = sample;
    ++picked_;
  }

  std::array<Sample, 64> samples_{};
  uint64_t picked_ = 0;
  size_t until_next_ = 0;
  uint64_t collections_ = 0;
  std::minstd_rand random_;
};

}  // namespace lifescope
