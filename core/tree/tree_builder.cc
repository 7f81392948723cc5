#include "tree/tree_builder.h"

#include <algorithm>

#include "base/status.h"
#include "tree/access.h"

namespace lifescope {

TreeBuilder::TreeBuilder(std::shared_ptr<NodeStore> store, const Interrupt& interrupt)
    : store_(std::move(store)), writer_(*store_), activity_(writer_) {
  writer_.Begin(interrupt, /*shared=*/false);
}

void TreeBuilder::Keep(std::span<const NodeId> ids) {
  // A list grows with every repeat of an id, without limit. A NodeSet does not, but in a large
  // store it is slow to set up. So only large operations use the set.
  constexpr size_t kLongestList = size_t{1} << 16;
  if (listed_ < kLongestList) {
    listed_ += ids.size();
    std::ranges::copy(ids, writer_.roots().Push(ids.size()).begin());
  } else {
    for (const NodeId id : ids) writer_.kept().Insert(id);
  }
}

template <typename Content>
void TreeBuilder::Intern(std::span<const Content> contents, std::span<NodeId> ids) {
  // With no more than this, the writer has only one safe point, and it comes before any id is made.
  // So the ids can be made roots afterwards.
  constexpr size_t kBatch = NodeWriter::kGroupSize;
  for (size_t done = 0; ok() && done < contents.size(); done += kBatch) {
    const auto batch = ids.subspan(done, std::min(kBatch, contents.size() - done));
    if ((++calls_ % 256 == 0 && !writer_.CheckInterrupt()) ||
        !writer_.Intern(contents.subspan(done, batch.size()), batch)) {
      Fail(writer_.status());
      break;
    }
    Keep(batch);
  }
  if (!ok()) std::ranges::fill(ids, NodeId::kEmpty);
}

NodeId TreeBuilder::Join(const Quad& children) {
  NodeId id{};
  JoinAll({&children, 1}, {&id, 1});
  return id;
}

NodeId TreeBuilder::MakeLeaf(const Leaf& leaf) {
  NodeId id{};
  MakeLeaves({&leaf, 1}, {&id, 1});
  return id;
}

void TreeBuilder::JoinAll(std::span<const Quad> quads, std::span<NodeId> ids) {
  Intern(quads, ids);
}

void TreeBuilder::MakeLeaves(std::span<const Leaf> leaves, std::span<NodeId> ids) {
  Intern(leaves, ids);
}

void TreeBuilder::MakeBlocks(std::span<const ByteBlock> blocks, std::span<NodeId> ids) {
  Intern(blocks, ids);
}

Tree TreeBuilder::Grown(Tree tree, int level) {
  if (level > kMaxLevel) {
    Fail(absl::OutOfRangeError("the pattern would pass the limit of 2^4200 cells across"));
    return {};
  }
  for (; tree.level < level; ++tree.level) {
    Quad children = store_->children(tree.root);
    for (size_t quadrant = 0; quadrant < 4; ++quadrant) {
      Quad padded{};
      padded[3 - quadrant] = children[quadrant];
      children[quadrant] = Join(padded);
    }
    tree.root = Join(children);
  }
  return tree;
}

Tree TreeBuilder::Trimmed(Tree tree) {
  Quad children = store_->children(tree.root);
  for (; tree.level > kLeastRootLevel; --tree.level) {
    Quad centre{};
    for (size_t quadrant = 0; quadrant < 4; ++quadrant) {
      Quad outer = store_->children(children[quadrant]);
      centre[quadrant] = std::exchange(outer[3 - quadrant], NodeId::kEmpty);
      if (!IsEmpty(outer)) return {Join(children), tree.level};
    }
    children = centre;
  }
  return {Join(children), tree.level};
}

absl::StatusOr<Snapshot> TreeBuilder::Finish(Tree tree, const Rule& rule,
                                             const BigInt& generation) {
  tree = Trimmed(tree);
  RETURN_IF_ERROR(status_);
  return SnapshotAccess::Make(store_, tree, rule, generation);
}

absl::StatusOr<Snapshot> TreeBuilder::Finish(std::span<const Tree> planes, const Rule& rule,
                                             const BigInt& generation) {
  const Tree occupied = Trimmed(planes[0]);
  StateTree tree{{occupied.root}, occupied.level};
  for (size_t i = 1; i < planes.size(); ++i) {
    if (!planes[i].empty()) tree.root[i] = Grown(Trimmed(planes[i]), tree.level).root;
  }
  RETURN_IF_ERROR(status_);
  return SnapshotAccess::Make(store_, tree, rule, generation);
}

absl::StatusOr<Snapshot> TreeBuilder::Finish(const StateTree& tree, const Rule& rule,
                                             const BigInt& generation) {
  std::array<Tree, kMaxPlanes> planes;
  for (int i = 0; i < kMaxPlanes; ++i) planes[i] = tree.plane(i);
  return Finish(planes, rule, generation);
}

}  // namespace lifescope
