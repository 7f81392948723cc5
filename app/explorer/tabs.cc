#include "explorer/tabs.h"

#include <algorithm>
#include <utility>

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

void Tabs::Cycle(int places) {
  const int count = static_cast<int>(tabs_.size());
  ShowAt((static_cast<int>(current_) + places % count + count) % count);
}

void Tabs::AddWith(const LoadedPattern& pattern) {
  auto explorer = std::make_unique<Explorer>(universe_, evictor_);
  // This gives even an empty pattern an identity of its own.
  explorer->Replace({"New"}, pattern, {}, /*unsaved=*/!pattern.snapshot.IsEmpty());
  tabs_.reserve(tabs_.size() + 1);
  // Nothing after this can fail.
  tabs_[current_].frame = std::make_shared<Frame>(MakeFrame());
  current().EndRun();
  current_ = tabs_.size();
  tabs_.push_back({++last_id_, std::move(explorer)});
}

void Tabs::AddUnlessBlank() {
  const Frame frame = MakeFrame();
  if (!frame.last_edit.IsEmpty() || frame.HasWorkToLose() || !frame.file.path.empty()) Add();
}

void Tabs::Close(uint64_t id) {
  const size_t place = PlaceOf(id);
  if (place == tabs_.size()) return;
  if (tabs_.size() == 1) Add();
  tabs_.erase(tabs_.begin() + static_cast<ptrdiff_t>(place));
  if (place < current_ || current_ == tabs_.size()) --current_;
  tabs_[current_].frame.reset();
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
