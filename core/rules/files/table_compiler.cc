#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <utility>

#include "base/hash_map.h"
#include "base/platform.h"
#include "base/status.h"
#include "rules/files/rule_file.h"

namespace lifescope {
namespace {

// Turns transitions into a RuleTree that asks about the centre first. Most transitions are for one
// state of the centre, so each branch then has few of them to tell apart.
//
// Each transition becomes a tree of its own, in which every other neighbourhood is left undecided.
// Trees are then merged in pairs, the earlier taking priority, as in a merge sort. That keeps most
// merges small, however long the list is.
class TreeCompiler {
 public:
  // Work is counted in entries made, and a few more for each node.
  TreeCompiler(const Transitions& transitions, uint64_t most_work, const Interrupt& interrupt)
      : transitions_(transitions),
        states_(transitions.states),
        levels_(transitions.has_corners ? 9 : 5),
        most_work_(most_work),
        interrupt_(interrupt),
        builder_(states_) {}

  // Empty if the tree is too large or takes too much work, or after an interruption.
  std::optional<RuleTree> Compile() {
    for (int level = 1; level <= levels_; ++level) roots_.push_back(Constant(level, kUndecided));
    size_t added = 0;
    for (const Transitions::Transition& transition : transitions_.list) {
      roots_.push_back(TreeOf(transition));
      for (int merges = std::countr_zero(++added); merges > 0; --merges) MergeLastTwo();
      if (over_limit_) return std::nullopt;
    }
    Entries unchanged;
    for (int state = 0; state < states_; ++state) unchanged[state] = Constant(levels_ - 1, state);
    roots_.push_back(MakeNode(levels_, unchanged));
    while (std::ssize(roots_) > levels_ + 1) MergeLastTwo();
    if (over_limit_) return std::nullopt;
    absl::StatusOr<RuleTree> tree = builder_.Finish(roots_.back());
    if (!tree.ok()) return std::nullopt;
    tree->centre_first = true;
    return *std::move(tree);
  }

 private:
  using Node = RuleTreeBuilder::Node;
  using Entries = std::array<uint32_t, 256>;

  static constexpr uint32_t kUndecided = 256;
  static constexpr uint64_t kWorkForEachNode = 24;

  Node MakeNode(int level, const Entries& entries) {
    work_ += states_ + kWorkForEachNode;
    if (++nodes_made_ % 256 == 0 && !interrupt_.Check().ok()) over_limit_ = true;
    // A merge holds both of its inputs as well as its result.
    over_limit_ = over_limit_ || work_ > most_work_ ||
                  builder_.entry_count() > RuleTree::kMaxEntries ||
                  merges_.size() > RuleTree::kMaxEntries / 16;
    return builder_.Add(level, std::span(entries).first(states_));
  }

  Node Constant(int level, uint32_t outcome) {
    Entries entries;
    std::fill_n(entries.begin(), states_, level == 1 ? outcome : Constant(level - 1, outcome));
    return MakeNode(level, entries);
  }

  Node TreeOf(const Transitions::Transition& transition) {
    uint32_t matched = transition.output;
    for (int level = 1; level <= levels_; ++level) {
      const auto& mask = transitions_.masks[transition.inputs[level == levels_ ? 0 : 9 - level]];
      const uint32_t unmatched = level == 1 ? kUndecided : roots_[level - 2];
      Entries entries;
      for (int state = 0; state < states_; ++state)
        entries[state] = mask[state] ? matched : unmatched;
      matched = MakeNode(level, entries);
    }
    return matched;
  }

  Node Merged(Node first, Node second) {
    const int level = builder_.LevelOf(first);
    const Node undecided = roots_[level - 1];
    if (first == undecided) return second;
    if (second == undecided || second == first || over_limit_) return first;
    if (const Node* known = merges_.Find({first, second})) return *known;
    Entries entries;
    std::pair<uint32_t, uint32_t> last;
    for (int state = 0; state < states_; ++state) {
      const std::pair pair(builder_.EntriesOf(first)[state], builder_.EntriesOf(second)[state]);
      if (state > 0 && pair == last) {
        entries[state] = entries[state - 1];
      } else if (level > 1) {
        entries[state] = Merged(pair.first, pair.second);
      } else {
        entries[state] = pair.first == kUndecided ? pair.second : pair.first;
      }
      last = pair;
    }
    return merges_.Insert({first, second}, MakeNode(level, entries)).first;
  }

  void MergeLastTwo() {
    const Node second = roots_.back();
    roots_.pop_back();
    roots_.back() = Merged(roots_.back(), second);
    merges_ = {};
    if (over_limit_ || builder_.entry_count() < next_cleanup_) return;
    builder_.KeepOnly(roots_);
    work_ += builder_.entry_count();
    next_cleanup_ = std::max(next_cleanup_, builder_.entry_count() * 3 / 2);
  }

  const Transitions& transitions_;
  const int states_;
  const int levels_;
  const uint64_t most_work_;
  const Interrupt& interrupt_;
  RuleTreeBuilder builder_;
  // For each level from 1 up, the node that decides nothing. The trees yet to be merged follow.
  std::vector<Node> roots_;
  HashMap<std::pair<Node, Node>, Node> merges_;
  uint64_t work_ = 0;
  uint64_t nodes_made_ = 0;
  bool over_limit_ = false;
  size_t next_cleanup_ = size_t{1} << 18;
};

}  // namespace

absl::StatusOr<TableRule> CompileTable(const Transitions& transitions, const Interrupt& interrupt) {
  constexpr size_t kMaxListBytes = size_t{16} << 20;
  // About a fifth of a second, and two seconds. A long list is slow to run, so its tree is worth a
  // longer wait.
  constexpr uint64_t kLittleWork = 50'000'000;
  constexpr uint64_t kMuchWork = 500'000'000;
  const bool list_fits = TransitionList::BytesFor(transitions) <= kMaxListBytes;
  const bool list_will_do = list_fits && transitions.list.size() <= 20'000;
  std::optional<RuleTree> tree =
      TreeCompiler(transitions, list_will_do ? kLittleWork : kMuchWork, interrupt).Compile();
  // The heap would keep the compiler's tables, outside the budget.
  if (!tree || !list_will_do) platform::TrimHeap();
  RETURN_IF_ERROR(interrupt.Check());
  if (tree) return TableRule{*std::move(tree)};
  if (list_fits) return TableRule{.list = TransitionList(transitions)};
  return absl::InvalidArgumentError("compiled, the table is past the limit of 16 MiB");
}

}  // namespace lifescope
