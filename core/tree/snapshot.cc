#include "lifescope/snapshot.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <mutex>
#include <vector>

#include "base/numbers.h"
#include "tree/access.h"
#include "tree/pinned_tree.h"
#include "tree/queries.h"

namespace lifescope {

// Plane 0, which is trimmed and not empty, and the other planes if they have anything in them.
struct Snapshot::Cells : PinnedTree {
  struct Measures {
    std::mutex mutex;
    BigInt population;
    std::optional<Rect> bounds;
  };

  using PinnedTree::PinnedTree;
  ~Cells() { delete lazy_measures.load(); }

  // Each measure is computed on first use, so a worker can have it ready for a window. They are
  // kept apart to keep this small: a census makes a Snapshot of every object.
  Measures& measures() const {
    Measures* known = lazy_measures.load();
    if (known != nullptr) return *known;
    auto made = std::make_unique<Measures>();
    return lazy_measures.compare_exchange_strong(known, made.get()) ? *made.release() : *known;
  }

  std::vector<PinnedTree> higher_planes;
  mutable std::atomic<Measures*> lazy_measures = nullptr;
};

Snapshot SnapshotAccess::Make(std::shared_ptr<NodeStore> store, Tree tree, const Rule& rule,
                              const BigInt& generation) {
  Snapshot snapshot;
  if (!tree.empty()) snapshot.cells_ = std::make_shared<Snapshot::Cells>(std::move(store), tree);
  snapshot.rule_ = rule;
  snapshot.generation_ = generation;
  return snapshot;
}

Snapshot SnapshotAccess::Make(std::shared_ptr<NodeStore> store, const StateTree& tree,
                              const Rule& rule, const BigInt& generation) {
  if (!tree.HasHigherStates()) return Make(std::move(store), tree.plane(0), rule, generation);
  const auto cells = std::make_shared<Snapshot::Cells>(store, tree.plane(0));
  int planes = kMaxPlanes;
  while (tree.plane(planes - 1).empty()) --planes;
  cells->higher_planes.reserve(planes - 1);
  for (int i = 1; i < planes; ++i) cells->higher_planes.emplace_back(store, tree.plane(i));
  Snapshot snapshot = Make(nullptr, Tree(), rule, generation);
  snapshot.cells_ = cells;
  return snapshot;
}

StateTree SnapshotAccess::StateTreeOf(const Snapshot& snapshot) {
  const Tree occupied = TreeOf(snapshot);
  StateTree tree{{occupied.root}, occupied.level};
  if (snapshot.IsEmpty()) return tree;
  std::ranges::transform(snapshot.cells_->higher_planes, tree.root.begin() + 1,
                         [](const PinnedTree& plane) { return plane.tree().root; });
  return tree;
}

Tree SnapshotAccess::TreeOf(const Snapshot& snapshot) {
  return snapshot.IsEmpty() ? Tree{} : snapshot.cells_->tree();
}

NodeStore* SnapshotAccess::StoreOf(const Snapshot& snapshot) {
  return snapshot.IsEmpty() ? nullptr : &snapshot.cells_->store();
}

Snapshot::Snapshot() = default;

Snapshot Snapshot::WithRule(Rule rule) const {
  Snapshot changed = *this;
  changed.rule_ = std::move(rule);
  return changed;
}

Snapshot Snapshot::WithGeneration(BigInt generation) const {
  Snapshot changed = *this;
  changed.generation_ = std::move(generation);
  return changed;
}

bool Snapshot::IsAlive(const Point& cell) const {
  return !IsEmpty() && CellIsAlive(cells_->store(), cells_->tree(), cell);
}

int Snapshot::StateAt(const Point& cell) const {
  if (!IsAlive(cell)) return 0;
  int state = 1;
  for (size_t bit = 0; bit < cells_->higher_planes.size(); ++bit) {
    state += int{CellIsAlive(cells_->store(), cells_->higher_planes[bit].tree(), cell)} << bit;
  }
  return state;
}

BigInt Snapshot::PopulationWithoutMarks() const {
  if (IsEmpty() || !rule_.HasMarks() || cells_->higher_planes.empty()) return Population();
  const Tree even_states = cells_->higher_planes[0].tree();
  return Population() - ExactPopulation(cells_->store(), even_states.root, even_states.level);
}

BigInt Snapshot::Population() const {
  if (IsEmpty()) return 0;
  const std::lock_guard lock(cells_->measures().mutex);
  BigInt& population = cells_->measures().population;
  if (population == 0) {
    population = ExactPopulation(cells_->store(), cells_->tree().root, cells_->tree().level);
  }
  return population;
}

std::optional<Rect> Snapshot::Bounds() const {
  if (IsEmpty()) return std::nullopt;
  const std::lock_guard lock(cells_->measures().mutex);
  std::optional<Rect>& bounds = cells_->measures().bounds;
  if (!bounds) bounds = BoundsOf(cells_->store(), cells_->tree());
  return bounds;
}

bool Snapshot::HasSameCells(const Snapshot& other) const {
  if (IsEmpty() || other.IsEmpty()) return IsEmpty() == other.IsEmpty();
  const auto same = [](const PinnedTree& a, const PinnedTree& b) {
    return SameCells(a.store(), a.tree(), b.store(), b.tree());
  };
  return same(*cells_, *other.cells_) &&
         std::ranges::equal(cells_->higher_planes, other.cells_->higher_planes, same);
}

uint64_t Snapshot::HashOfCells() const {
  if (IsEmpty()) return 0;
  const absl::StatusOr<uint64_t> shape = ShapeHashOf(*this, {});
  if (!shape.ok()) throw std::bad_alloc();  // Nothing interrupts it, so no other failure is left.
  constexpr int64_t kLargePrime = (int64_t{1} << 61) - 1;
  const Point corner = Bounds()->Corner();
  return RandomWord(RandomWord(RandomWord(*shape, 0), Narrow(corner.x % kLargePrime)),
                    Narrow(corner.y % kLargePrime));
}

size_t Snapshot::MemoryBytes(size_t limit) const {
  if (IsEmpty()) return 0;
  size_t bytes = BytesOf(cells_->store(), cells_->tree(), limit);
  for (const PinnedTree& plane : cells_->higher_planes) {
    bytes += BytesOf(plane.store(), plane.tree(), limit - bytes);
  }
  return bytes;
}

void Snapshot::ForEachCell(const std::function<bool(const Point&)>& visit) const {
  ForEachState([&](const Point& cell, int /*state*/) { return visit(cell); });
}

void Snapshot::ForEachState(const std::function<bool(const Point&, int)>& visit) const {
  if (IsEmpty()) return;
  const NodeStore& store = cells_->store();
  const StateTree tree = SnapshotAccess::StateTreeOf(*this);
  const bool two_states = !tree.HasHigherStates();
  ForEachLeaf(store, tree, [&](const Planes& leaves, const Point& corner) {
    for (int y = 0; y < kLeafSide; ++y) {
      for (uint32_t row = store.leaf(leaves[0]).rows[y]; row != 0; row &= row - 1) {
        const int x = std::countr_zero(row);
        const int state = two_states ? 1 : StateInLeaf(store, leaves, x, y);
        if (!visit({corner.x + x, corner.y + y}, state)) return false;
      }
    }
    return true;
  });
}

}  // namespace lifescope
