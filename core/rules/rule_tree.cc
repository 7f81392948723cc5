#include "rules/rule_tree.h"

#include <algorithm>

#include "base/numbers.h"

namespace lifescope {

size_t RuleTreeBuilder::SlotFor(int level, std::span<const uint32_t> entries) const {
  uint64_t hash = level;
  for (const uint32_t entry : entries) hash = (hash + entry) * 0x9E3779B97F4A7C15;
  for (size_t slot = hash >> 32;; ++slot) {
    slot &= slots_.size() - 1;
    const Node node = slots_[slot];
    if (node == kNone || (levels_[node] == level && std::ranges::equal(EntriesOf(node), entries))) {
      return slot;
    }
  }
}

void RuleTreeBuilder::Rehash(size_t slots) {
  slots_ = std::vector<Node>();
  slots_.assign(slots, kNone);
  for (Node node = 0; node < levels_.size(); ++node) {
    slots_[SlotFor(levels_[node], EntriesOf(node))] = node;
  }
}

bool RuleTree::MayTellApart(int states, int a, int b) const {
  const auto differ = [&](const auto& entries, size_t first_node) {
    for (size_t node = first_node; node < entries.size(); node += states) {
      if (entries[node + a] != entries[node + b]) return true;
    }
    return false;
  };
  return centre_first ? differ(branches, states) || differ(outcomes, 0) : differ(branches, 0);
}

RuleTreeBuilder::Node RuleTreeBuilder::Add(int level, std::span<const uint32_t> entries) {
  if (2 * levels_.size() >= slots_.size()) Rehash(2 * slots_.size());
  // Doubling would hold a large tree twice, whereas room that is never used takes no memory. The
  // heap gives a block of over 32 MiB straight back to the system when it is freed.
  constexpr size_t kManyEntries = RuleTree::kMaxEntries / 16;
  if (entries_.size() > kManyEntries) entries_.reserve(2 * RuleTree::kMaxEntries + kManyEntries);
  Node& node = slots_[SlotFor(level, entries)];
  if (node == kNone) {
    node = static_cast<Node>(levels_.size());
    levels_.push_back(static_cast<uint8_t>(level));
    entries_.insert(entries_.end(), entries.begin(), entries.end());
  }
  return node;
}

// A node's entries were all added before it.
std::vector<bool> RuleTreeBuilder::Reached(std::span<const Node> roots) const {
  std::vector<bool> reached(levels_.size());
  for (const Node root : roots) reached[root] = true;
  for (auto node = static_cast<Node>(levels_.size()); node-- > 0;) {
    if (!reached[node] || levels_[node] == 1) continue;
    for (const Node entry : EntriesOf(node)) reached[entry] = true;
  }
  return reached;
}

void RuleTreeBuilder::KeepOnly(std::span<Node> roots) {
  const std::vector<bool> reached = Reached(roots);
  std::vector<Node> moved_to(levels_.size());
  Node kept = 0;
  for (Node node = 0; node < levels_.size(); ++node) {
    if (!reached[node]) continue;
    std::ranges::transform(EntriesOf(node), &entries_[kept * states_], [&](uint32_t entry) {
      return levels_[node] == 1 ? entry : moved_to[entry];
    });
    levels_[kept] = levels_[node];
    moved_to[node] = kept++;
  }
  levels_.resize(kept);
  entries_.resize(kept * states_);
  Rehash(slots_.size());
  for (Node& root : roots) root = moved_to[root];
}

// Nodes are placed in the order in which a walk from the root meets them, whatever the order in
// which they were made. That is why equal rules give equal trees.
uint32_t RuleTreeBuilder::PlaceIn(RuleTree& tree, Node node, std::vector<uint32_t>& places) const {
  if (places[node] != kNone) return places[node];
  if (levels_[node] == 1) {
    places[node] = static_cast<uint32_t>(tree.outcomes.size());
    tree.outcomes.insert(tree.outcomes.end(), EntriesOf(node).begin(), EntriesOf(node).end());
    return places[node];
  }
  places[node] = static_cast<uint32_t>(tree.branches.size());
  tree.branches.resize(tree.branches.size() + states_);
  for (size_t state = 0; state < states_; ++state) {
    const uint32_t child = PlaceIn(tree, EntriesOf(node)[state], places);
    tree.branches[places[node] + state] = child;
  }
  return places[node];
}

absl::StatusOr<RuleTree> RuleTreeBuilder::Finish(Node root) const {
  const std::vector<bool> reached = Reached({&root, 1});
  size_t outcomes = 0;
  size_t branches = 0;
  for (Node node = 0; node < levels_.size(); ++node) {
    if (reached[node]) (levels_[node] == 1 ? outcomes : branches) += states_;
  }
  if (branches + outcomes > RuleTree::kMaxEntries) return TreeTooLarge();
  RuleTree tree{.neighbours = levels_[root] - 1};
  tree.branches.reserve(branches);
  tree.outcomes.reserve(outcomes);
  std::vector<uint32_t> places(levels_.size(), kNone);
  PlaceIn(tree, root, places);
  return tree;
}

absl::Status TreeTooLarge() {
  return absl::InvalidArgumentError("compiled, the rule is past the limit of " +
                                    WithCommas(RuleTree::kMaxEntries) + " entries");
}

}  // namespace lifescope
