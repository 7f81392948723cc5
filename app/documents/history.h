#pragma once

#include <algorithm>
#include <iterator>
#include <list>
#include <string>
#include <utility>

namespace lifescope {

// Undo and redo for immutable states. Each entry is a whole state and not a difference from its
// neighbour, so any entry can be dropped to give memory back and the others stay valid.
//
// Only Push allocates, so everything else works when memory has run out.
template <typename State>
class History {
 public:
  // Remembers the state that the change named `label` is about to replace.
  void Push(std::string label, State before) {
    undos_.push_back({std::move(label), std::move(before)});
    redos_.clear();
    if (undos_.size() > kMostEntries) undos_.pop_front();
  }

  // Each swaps `present` for its neighbour, and returns false if there is none.
  bool Undo(State& present) { return Move(undos_, redos_, present); }
  bool Redo(State& present) { return Move(redos_, undos_, present); }

  void ClearRedos() { redos_.clear(); }

  // Empty if there is nothing to undo, or to redo.
  std::string UndoLabel() const { return undos_.empty() ? "" : undos_.back().label; }
  std::string RedoLabel() const { return redos_.empty() ? "" : redos_.back().label; }
  size_t size() const { return undos_.size() + redos_.size(); }

  template <typename Visit>
  void ForEachState(Visit visit) {
    for (Entry& entry : undos_) visit(entry.state);
    for (Entry& entry : redos_) visit(entry.state);
  }

  // Of the states that `matches`, each drops the half that is farther from the present, and
  // returns whether there were any. `spare_last` protects the undo of the last change.
  template <typename Predicate>
  bool DropUndos(Predicate matches, bool spare_last) {
    return DropHalf(undos_, std::prev(undos_.end(), spare_last && !undos_.empty()), matches);
  }
  template <typename Predicate>
  bool DropRedos(Predicate matches) {
    return DropHalf(redos_, redos_.end(), matches);
  }

 private:
  static constexpr size_t kMostEntries = 1000;

  struct Entry {
    std::string label;
    State state;
  };
  // The entry nearest to the present is last.
  using Entries = std::list<Entry>;

  static bool Move(Entries& from, Entries& to, State& present) {
    if (from.empty()) return false;
    to.splice(to.end(), from, std::prev(from.end()));
    std::swap(to.back().state, present);
    return true;
  }

  template <typename Predicate>
  static bool DropHalf(Entries& entries, typename Entries::iterator end, Predicate matches) {
    const auto entry_matches = [&](const Entry& entry) { return matches(entry.state); };
    const auto found = std::count_if(entries.begin(), end, entry_matches);
    auto entry = entries.begin();
    for (auto left = (found + 1) / 2; left > 0; --left) {
      entry = std::find_if(entry, end, entry_matches);
      if (entry == end) break;
      entry = entries.erase(entry);
    }
    return found > 0;
  }

  Entries undos_;
  Entries redos_;
};

}  // namespace lifescope
