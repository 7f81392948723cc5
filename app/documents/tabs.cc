#include "documents/tabs.h"

#include <algorithm>
#include <utility>

#include "lifescope/formats.h"

namespace lifescope {

Tabs::Tabs(Universe& universe, Evictor& evictor) : universe_(universe), evictor_(evictor) {
  tabs_.push_back({last_id_, std::make_unique<Explorer>(universe, evictor)});
}

Frame Tabs::MakeFrame() const {
  Frame frame = tabs_[current_].explorer->MakeFrame();
  frame.tab = tabs_[current_].id;
  return frame;
}

Tabs::Frames Tabs::Others() const {
  Frames frames(tabs_.size());
  std::ranges::transform(tabs_, frames.begin(), &Tab::frame);
  return frames;
}

size_t Tabs::PlaceOf(uint64_t id) const {
  return std::ranges::find(tabs_, id, &Tab::id) - tabs_.begin();
}

void Tabs::ShowAt(size_t place) {
  if (place == current_ || place >= tabs_.size()) return;
  tabs_[current_].frame = std::make_shared<Frame>(MakeFrame());
  current().EndRun();
  current_ = place;
  tabs_[place].frame.reset();
}

void Tabs::Show(uint64_t id) { ShowAt(PlaceOf(id)); }

absl::Status Tabs::Change(uint64_t id, absl::FunctionRef<absl::Status(Explorer&)> change) {
  const size_t place = PlaceOf(id);
  if (place == tabs_.size()) return absl::NotFoundError("there is no such tab");
  Tab& tab = tabs_[place];
  absl::Status status = change(*tab.explorer);
  if (place != current_) {
    auto frame = std::make_shared<Frame>(tab.explorer->MakeFrame());
    frame->tab = id;
    tab.frame = std::move(frame);
  }
  return status;
}

void Tabs::Cycle(int places) {
  const int count = static_cast<int>(tabs_.size());
  ShowAt((static_cast<int>(current_) + places % count + count) % count);
}

void Tabs::AddWith(const LoadedPattern& pattern, const FileLink& file, bool unsaved) {
  auto explorer = std::make_unique<Explorer>(universe_, evictor_);
  // This gives even an empty pattern an identity of its own.
  explorer->Replace({"New"}, pattern, file, unsaved);
  tabs_.reserve(tabs_.size() + 1);
  // Nothing after this can fail.
  tabs_[current_].frame = std::make_shared<Frame>(MakeFrame());
  current().EndRun();
  current_ = tabs_.size();
  tabs_.push_back({++last_id_, std::move(explorer)});
  ShareBudget();
}

void Tabs::ShareBudget() {
  for (const Tab& tab : tabs_) tab.explorer->ShareBudgetAmong(tabs_.size());
}

void Tabs::Duplicate() {
  AddWith({current().present(), current().info()}, {.anchor = current().file().anchor},
          !current().present().IsEmpty());
}

void Tabs::Remember(const Frame& closed) {
  if (closed.snapshot.IsEmpty()) return;
  const bool keep = !IsHugeAndDispensable(closed.snapshot, closed.file, closed.has_unsaved_edits);
  closed_cells_.Set(keep ? std::vector{closed.snapshot} : std::vector<Snapshot>());
  closed_ = {
      .info = closed.info, .file = closed.file, .has_unsaved_edits = closed.has_unsaved_edits};
}

bool Tabs::Reopen() {
  const std::vector<Snapshot> cells = closed_cells_.Get();
  if (cells.empty()) return false;
  AddWith({.snapshot = cells.front(),
           .info = *closed_.info,
           .format = KindOfFileName(closed_.file.path).value_or(FileKind()).format,
           .partial = closed_.file.unsafe_to_overwrite},
          closed_.file, closed_.has_unsaved_edits);
  closed_cells_.Set({});
  return true;
}

void Tabs::AddUnlessBlank() {
  const Frame frame = MakeFrame();
  if (!frame.last_edit.IsEmpty() || frame.HasWorkToLose() || !frame.file.path.empty()) Add();
}

void Tabs::Close(uint64_t id) {
  const size_t place = PlaceOf(id);
  if (place == tabs_.size()) return;
  Remember(place == current_ ? MakeFrame() : *tabs_[place].frame);
  if (tabs_.size() == 1) Add();
  tabs_.erase(tabs_.begin() + static_cast<ptrdiff_t>(place));
  if (place < current_ || current_ == tabs_.size()) --current_;
  tabs_[current_].frame.reset();
  ShareBudget();
}

void Tabs::Move(uint64_t id, size_t place) {
  const size_t from = PlaceOf(id);
  if (from == tabs_.size() || place >= tabs_.size()) return;
  const uint64_t current_id = tabs_[current_].id;
  for (size_t at = from; at != place;) {
    const size_t next = at < place ? at + 1 : at - 1;
    std::swap(tabs_[std::exchange(at, next)], tabs_[next]);
  }
  current_ = PlaceOf(current_id);
}

}  // namespace lifescope
