#pragma once

#include <optional>

#include "engine/engine.h"
#include "engine/hashlife/conversion_memo.h"
#include "lifescope/snapshot.h"
#include "tree/pinned_tree.h"
#include "tree/state_tree.h"
#include "tree/tree_builder.h"

namespace lifescope {

// A pattern in the form that its rule's base case wants. That is one tree, with all the planes
// brought together at the bottom. It is converted from and to a Snapshot only when it has to be, in
// time that goes by the distinct squares that are new.
//
// It runs on the unbounded plane, whatever the rule's grid. After a failure it is as it was, but
// a Capture to which the system refuses memory may leave it at last_captured().
class WorkingPattern {
 public:
  WorkingPattern(Engine& engine, Snapshot start);

  // `pattern` must have the same rule.
  void Replace(Snapshot pattern);
  // As Leap in leap.h.
  absl::Status Leap(const BigInt& generations, const Interrupt& interrupt);
  absl::StatusOr<Snapshot> Capture(const Interrupt& interrupt);

  const BigInt& generation() const { return generation_; }
  // The latest generation that exists as a Snapshot.
  const Snapshot& last_captured() const { return captured_; }
  // The tree that is empty where the pattern is, from the level of a leaf up, and its store. That
  // is null if the tree is empty.
  Tree tree() const;
  const NodeStore* store() const;

 private:
  absl::StatusOr<PinnedTree> Packed(const Interrupt& interrupt);
  absl::StatusOr<Snapshot> Unpacked(const Interrupt& interrupt);
  // Moves the packed tree's nodes together, which frees memory for leaves.
  absl::Status Compact(const Interrupt& interrupt);
  absl::StatusOr<PinnedTree> LeapPacked(const BigInt& generations, const Interrupt& interrupt);
  bool UsesBlocks() const { return captured_.rule().family() == Rule::Family::kTable; }

  Engine& engine_;
  Snapshot captured_;
  BigInt generation_;
  int planes_;
  // The present generation, once it has been converted.
  std::optional<PinnedTree> packed_;
  ConversionMemo<Planes, NodeId> packings_;
  ConversionMemo<NodeId, Planes> unpackings_;
};

}  // namespace lifescope
