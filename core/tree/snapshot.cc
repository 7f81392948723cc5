#include "lifescope/snapshot.h"

#include <bit>
#include <mutex>

#include "tree/population.h"
#include "tree/queries.h"
#include "tree/snapshot_access.h"

namespace lifescope {

// A pinned tree that is not empty.
struct Snapshot::Cells {
  Cells(std::shared_ptr<NodeStore> owner, Tree pinned) : store(std::move(owner)), tree(pinned) {
    store->Pin(tree.root);
  }
  Cells(const Cells&) = delete;
  Cells& operator=(const Cells&) = delete;
  ~Cells() { store->Unpin(tree.root); }

  std::shared_ptr<NodeStore> store;
  Tree tree;
  // Computed on first use, so that a worker can have them ready for a window.
  mutable std::once_flag population_known;
  mutable BigInt population;
  mutable std::once_flag bounds_known;
  mutable Rect bounds;
};

Snapshot SnapshotAccess::Make(std::shared_ptr<NodeStore> store, Tree tree, const Rule& rule,
                              const BigInt& generation) {
  Snapshot snapshot;
  if (!tree.empty()) snapshot.cells_ = std::make_shared<Snapshot::Cells>(std::move(store), tree);
  snapshot.rule_ = rule;
  snapshot.generation_ = generation;
  return snapshot;
}

Tree SnapshotAccess::TreeOf(const Snapshot& snapshot) {
  return snapshot.IsEmpty() ? Tree{} : snapshot.cells_->tree;
}

const NodeStore* SnapshotAccess::StoreOf(const Snapshot& snapshot) {
  return snapshot.IsEmpty() ? nullptr : snapshot.cells_->store.get();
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
  return !IsEmpty() && CellIsAlive(*cells_->store, cells_->tree, cell);
}

BigInt Snapshot::Population() const {
  if (IsEmpty()) return 0;
  std::call_once(cells_->population_known, [&] {
    cells_->population = ExactPopulation(*cells_->store, cells_->tree.root, cells_->tree.level);
  });
  return cells_->population;
}

std::optional<Rect> Snapshot::Bounds() const {
  if (IsEmpty()) return std::nullopt;
  std::call_once(cells_->bounds_known,
                 [&] { cells_->bounds = BoundsOf(*cells_->store, cells_->tree); });
  return cells_->bounds;
}

bool Snapshot::HasSameCells(const Snapshot& other) const {
  if (IsEmpty() || other.IsEmpty()) return IsEmpty() == other.IsEmpty();
  return SameCells(*cells_->store, cells_->tree, *other.cells_->store, other.cells_->tree);
}

void Snapshot::ForEachCell(const std::function<bool(const Point&)>& visit) const {
  if (IsEmpty()) return;
  ForEachSquare(*cells_->store, cells_->tree, kLeafLevel, [&](NodeId id, const Point& corner) {
    const Leaf& leaf = cells_->store->leaf(id);
    for (int y = 0; y < kLeafSide; ++y) {
      for (uint32_t row = leaf.rows[y]; row != 0; row &= row - 1) {
        if (!visit({corner.x + std::countr_zero(row), corner.y + y})) return false;
      }
    }
    return true;
  });
}

}  // namespace lifescope
