#pragma once

// What the two separators share: groups of cells, and the test of whether they act on each other.

#include <algorithm>
#include <cstdint>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "store/spilling_array.h"

namespace lifescope {

// What each of a separator's tables may take outside the budget.
inline constexpr size_t kSeparationTableBytes = size_t{2} << 20;

// A group is named by the number of one of its cells in the first phase.
using Label = uint32_t;

// Union-find. The name of a merged group is the lower of the two.
class Groups {
 public:
  explicit Groups(NodeStore* store) : parents_(store, kSeparationTableBytes) {}

  Label Add() {
    parents_.Append(static_cast<Label>(parents_.size()));
    return static_cast<Label>(parents_.size() - 1);
  }

  Label Find(Label label) {
    for (Label parent = 0; (parent = parents_.Get(label)) != label;) {
      const Label grandparent = parents_.Get(parent);
      if (grandparent != parent) parents_.Set(label, grandparent);
      label = grandparent;
    }
    return label;
  }

  void Merge(Label a, Label b) {
    a = Find(a);
    b = Find(b);
    if (a == b) return;
    parents_.Set(std::max(a, b), std::min(a, b));
    ++merges_;
  }

  size_t merges() const { return merges_; }
  const absl::Status& status() const { return parents_.status(); }

 private:
  SpillingArray<Label> parents_;
  size_t merges_ = 0;
};

// The groups that meet around one cell, and what each of them would do to that cell alone.
//
// A `Law::Signal` is what some cells tell this one. Signals add up, and the law turns a sum into
// the cell's next state.
template <typename Law>
class Meeting {
 public:
  using Signal = typename Law::Signal;

  Meeting(const Law& law, Groups& groups) : law_(law), groups_(groups) {}

  void Add(Label label, const Signal& signal) {
    label = groups_.Find(label);
    auto* share = std::ranges::find(shares_, label, &Share::label);
    if (share == shares_.end()) share = &shares_.emplace_back(Share{label, {}});
    share->signal += signal;
    all_ += signal;
  }

  // The same meeting, after any merges since it was made.
  Meeting Renewed() const {
    Meeting renewed(law_, groups_);
    for (const Share& share : shares_) renewed.Add(share.label, share.signal);
    return renewed;
  }

  size_t group_count() const { return shares_.size(); }
  int NextState() const { return law_(all_); }

  // Whether the groups act on the cell as they would alone: if it lives, exactly one of them would
  // have made it live, and in the same state. If it does not, none would.
  bool IsPeaceful() const {
    int parents = 0;
    int state = 0;
    for (const Share& share : shares_) {
      const int alone = law_(share.signal);
      parents += int{alone != 0};
      state |= alone;
    }
    return parents <= 1 && state == NextState();
  }

  // The group that the cell belongs to, if it lives.
  Label Parent() const {
    for (const Share& share : shares_) {
      if (law_(share.signal) != 0) return share.label;
    }
    return shares_.front().label;
  }

  // Merges two groups if that is enough to make the meeting peaceful, and otherwise all of them.
  void MakePeace() {
    for (size_t i = 1; i < std::min(shares_.size(), kMostGroupsToPair); ++i) {
      for (size_t j = 0; j < i; ++j) {
        Meeting merged = *this;
        merged.shares_[j].signal += std::exchange(merged.shares_[i].signal, {});
        if (merged.IsPeaceful()) return groups_.Merge(shares_[i].label, shares_[j].label);
      }
    }
    for (const Share& share : shares_) groups_.Merge(share.label, shares_.front().label);
  }

 private:
  // A wide neighbourhood can hold so many groups that trying every pair would never end.
  static constexpr size_t kMostGroupsToPair = 32;

  struct Share {
    Label label;
    Signal signal;
  };

  const Law& law_;
  Groups& groups_;
  Signal all_{};
  absl::InlinedVector<Share, 9> shares_;
};

}  // namespace lifescope
