#include <array>
#include <memory>
#include <optional>
#include <utility>

#include "absl/hash/hash.h"
#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "formats/codecs/codecs.h"
#include "formats/limits.h"
#include "store/bounded_cache.h"
#include "store/spilling_array.h"
#include "tree/access.h"
#include "tree/fold.h"
#include "tree/queries.h"

namespace lifescope {
namespace {

// The line on which each square was written. It must forget nothing, or a square that is used
// twice at every level would be written an exponential number of times.
class LinesOfSquares {
 public:
  explicit LinesOfSquares(NodeStore& store) : store_(store), slots_(NewSlots()) {}

  // 0 if the square has not been written.
  uint32_t Find(const Planes& square) { return slots_->Get(PlaceOf(square)).line; }

  void Insert(const Planes& square, uint32_t line) {
    if (++size_ > capacity_ / 2) Grow();
    slots_->Set(PlaceOf(square), {square, line});
  }

  absl::Status status() const { return status_.ok() ? slots_->status() : status_; }

 private:
  struct Slot {
    Planes square;
    uint32_t line;
  };
  using Slots = SpillingArray<Slot>;

  std::unique_ptr<Slots> NewSlots() { return std::make_unique<Slots>(&store_, size_t{6} << 20); }

  size_t PlaceOf(const Planes& square) {
    for (size_t place = absl::Hash<Planes>()(square);; ++place) {
      const Slot slot = slots_->Get(place & (capacity_ - 1));
      if (slot.line == 0 || slot.square == square) return place & (capacity_ - 1);
    }
  }

  void Grow() {
    const std::unique_ptr<Slots> old = std::exchange(slots_, NewSlots());
    capacity_ *= 2;
    for (size_t i = 0; i < old->size(); ++i) {
      if (const Slot slot = old->Get(i); slot.line != 0) slots_->Set(PlaceOf(slot.square), slot);
    }
    status_.Update(old->status());
  }

  NodeStore& store_;
  std::unique_ptr<Slots> slots_;
  size_t capacity_ = 256;
  size_t size_ = 0;
  absl::Status status_;
};

// Writes each distinct square once, after its children. Each of the Write functions returns the
// number of its square's line, or 0 for empty space.
class StateNodeWriter {
 public:
  StateNodeWriter(NodeStore& store, int states, TextWriter& out)
      : store_(store), states_(states), out_(out), written_(store) {}

  absl::Status WriteTree(const StateTree& tree) {
    // There are at least as many lines as plane 0 has squares.
    size_t count = 0;
    DistinctSquares(store_, tree.plane(0), [&](NodeId) { return ++count <= kMaxMacrocellNodes; });
    if (count > kMaxMacrocellNodes) return TooManyNodes();
    out_.ExpectWork(static_cast<double>(count));
    using Square = std::pair<Planes, int>;  // With its level.
    Fold(
        Square(tree.root, tree.level),
        [&](const Square& square) { return WriteIfLeaf(square.first); },
        [&](const Square& square, int quadrant) {
          return Square(QuarterOf(store_, square.first, quadrant), square.second - 1);
        },
        [&](const Square& square, const Numbers& parts) {
          return WriteSquare(square.first, square.second, parts);
        });
    return lines_ > kMaxMacrocellNodes ? TooManyNodes() : written_.status();
  }

 private:
  using Numbers = std::array<uint32_t, 4>;

  // Gives nothing for a node whose children are yet to be written.
  std::optional<uint32_t> WriteIfLeaf(const Planes& square) {
    const bool failed = !out_.NoteWork(0) || !written_.status().ok() || lines_ > kMaxMacrocellNodes;
    if (square[0] == NodeId::kEmpty || failed) return 0;
    if (const uint32_t line = written_.Find(square); line != 0) return line;
    if (!IsLeaf(square[0])) return std::nullopt;
    UnpackLeaves(store_, square, cells_.data(), kLeafSide);
    return WriteSquare(square, kLeafLevel, WriteQuarters(0, kLeafLevel));
  }

  uint32_t WriteSquare(const Planes& square, int level, const Numbers& parts) {
    out_.NoteWork(1);
    written_.Insert(square, WriteNode(level, parts));
    return lines_;
  }

  uint32_t WriteNode(int level, const Numbers& parts) {
    out_.Write(
        absl::StrCat(level, " ", parts[0], " ", parts[1], " ", parts[2], " ", parts[3], "\n"));
    return ++lines_;
  }

  // For the part of `cells_` that has its corner at that index.
  Numbers WriteQuarters(int corner, int level) {
    const int half = 1 << (level - 1);
    Numbers parts{};
    for (int i = 0; i < 4; ++i) {
      parts[i] = WritePiece(corner + i % 2 * half + i / 2 * half * kLeafSide, level - 1);
    }
    return parts;
  }

  // At level 0 this gives the cell's state.
  uint32_t WritePiece(int corner, int level) {
    if (level == 0) return cells_[corner] < states_ ? cells_[corner] : 1;
    const Numbers parts = WriteQuarters(corner, level);
    if (parts == Numbers{}) return 0;
    BoundedCache<Numbers, uint32_t>& known = level == 1 ? smallest_pieces_ : larger_pieces_;
    if (const std::optional<uint32_t> line = known.Find(parts)) return *line;
    known.Insert(parts, WriteNode(level, parts));
    return lines_;
  }

  const NodeStore& store_;
  const int states_;
  TextWriter& out_;
  uint32_t lines_ = 0;
  LinesOfSquares written_;
  std::array<uint8_t, size_t{kLeafSide} * kLeafSide> cells_{};
  // A piece of a leaf that has been forgotten is simply written again. These do not borrow from the
  // budget, because equal patterns must give equal files whatever the budget is.
  BoundedCache<Numbers, uint32_t> smallest_pieces_{nullptr, size_t{3} << 20};
  BoundedCache<Numbers, uint32_t> larger_pieces_{nullptr, size_t{22} << 20};
};

}  // namespace

absl::Status WriteNodesOfStates(const Snapshot& snapshot, TextWriter& out) {
  return StateNodeWriter(*SnapshotAccess::StoreOf(snapshot), snapshot.rule().states(), out)
      .WriteTree(SnapshotAccess::StateTreeOf(snapshot));
}

}  // namespace lifescope
