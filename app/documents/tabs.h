#pragma once

#include <memory>
#include <vector>

#include "documents/explorer.h"

namespace lifescope {

// The open patterns, which share one Universe and so one budget. There is always at least one. It
// is for one thread.
class Tabs {
 public:
  // The frame of each tab in order, with null for the current one.
  using Frames = std::vector<std::shared_ptr<const Frame>>;

  Tabs(Universe& universe, Evictor& evictor);

  Explorer& current() { return *tabs_[current_].explorer; }
  // Of the current tab.
  Frame MakeFrame() const;
  Frames Others() const;

  // Each takes the id that a Frame has, and does nothing if there is no such tab.
  void Show(uint64_t id);
  // Lets `change` work on that tab without its being shown. NotFound if there is no such tab.
  absl::Status Change(uint64_t id, absl::FunctionRef<absl::Status(Explorer&)> change);
  // The last tab gives way to an empty one.
  void Close(uint64_t id);
  void Move(uint64_t id, size_t place);
  // Goes so many tabs to the right, and round from the end.
  void Cycle(int places);
  // Shows a new, empty tab after the others.
  void Add() { AddWith({}, {}, /*unsaved=*/false); }
  // The same, with an unsaved copy of the current tab's pattern.
  void Duplicate();
  // The same, with the pattern of the last closed tab, as far as it had run but without its past.
  // Returns false if there is none, or its memory has been needed.
  bool Reopen();
  // Adds an empty tab, unless the current one has nothing in it to keep.
  void AddUnlessBlank();

 private:
  struct Tab {
    uint64_t id;
    std::unique_ptr<Explorer> explorer;
    std::shared_ptr<const Frame> frame;  // While another is current.
  };

  void AddWith(const LoadedPattern& pattern, const FileLink& file, bool unsaved);
  void Remember(const Frame& closed);
  void ShareBudget();
  size_t PlaceOf(uint64_t id) const;
  void ShowAt(size_t place);

  Universe& universe_;
  Evictor& evictor_;
  std::vector<Tab> tabs_;
  size_t current_ = 0;
  uint64_t last_id_ = 0;
  // The last closed tab. Its cells are kept apart from the rest, so that they can be given up.
  Frame closed_;
  EvictableSnapshots closed_cells_{evictor_, Expendable::kClosedPatterns};
};

}  // namespace lifescope
