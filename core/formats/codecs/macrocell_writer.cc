#include <array>

#include "absl/strings/str_cat.h"
#include "base/numbers.h"
#include "base/status.h"
#include "formats/codecs/codecs.h"
#include "formats/embedded_rules.h"
#include "formats/limits.h"
#include "store/bounded_cache.h"
#include "store/spilling_array.h"
#include "tree/access.h"
#include "tree/fold.h"
#include "tree/queries.h"

namespace lifescope {
namespace {

// Writes each distinct square once, after its children. Lines are numbered from 1, and each of the
// Write functions returns the number of its square's line, or 0 for empty space.
class MacrocellWriter {
 public:
  MacrocellWriter(NodeStore& store, TextWriter& out)
      : store_(store), out_(out), numbers_(&store, size_t{8} << 20) {}

  absl::Status WriteTree(Tree tree) {
    size_t count = 0;
    squares_ = DistinctSquares(store_, tree, [&](NodeId) { return ++count <= kMaxMacrocellNodes; });
    if (count > kMaxMacrocellNodes) return TooManyNodes();
    squares_.NumberMembers();
    out_.ExpectWork(static_cast<double>(count));
    using Square = std::pair<NodeId, int>;  // With its level.
    Fold(
        Square(tree.root, tree.level),
        [&](const Square& square) { return WriteIfLeaf(square.first); },
        [&](const Square& square, int quadrant) {
          return Square(store_.children(square.first)[quadrant], square.second - 1);
        },
        [&](const Square& square, const Numbers& parts) {
          return WriteSquare(square.first, square.second, parts);
        });
    return lines_ > kMaxMacrocellNodes ? TooManyNodes() : numbers_.status();
  }

 private:
  using Numbers = std::array<uint32_t, 4>;

  // Gives nothing for a node whose children are yet to be written.
  std::optional<uint32_t> WriteIfLeaf(NodeId id) {
    const bool failed = !out_.NoteWork(0) || !numbers_.status().ok() || lines_ > kMaxMacrocellNodes;
    if (id == NodeId::kEmpty || failed) return 0;
    if (const uint32_t number = numbers_.Get(squares_.NumberOf(id)); number != 0) return number;
    if (!IsLeaf(id)) return std::nullopt;
    Numbers parts{};
    for (int i = 0; i < 4; ++i) parts[i] = WriteQuarter(store_.leaf(id), i % 2 * 16, i / 2 * 16);
    return WriteSquare(id, kLeafLevel, parts);
  }

  uint32_t WriteSquare(NodeId id, int level, const Numbers& parts) {
    out_.NoteWork(1);
    const uint32_t number = WriteNode(level, parts);
    numbers_.Set(squares_.NumberOf(id), number);
    return number;
  }

  uint32_t WriteNode(int level, const Numbers& parts) {
    out_.Write(
        absl::StrCat(level, " ", parts[0], " ", parts[1], " ", parts[2], " ", parts[3], "\n"));
    return ++lines_;
  }

  uint32_t WriteQuarter(const Leaf& leaf, int x, int y) {
    Numbers parts{};
    for (int i = 0; i < 4; ++i) parts[i] = WriteBlock(leaf, x + i % 2 * 8, y + i / 2 * 8);
    if (parts == Numbers{}) return 0;
    if (const std::optional<uint32_t> number = quarters_.Find(parts)) return *number;
    quarters_.Insert(parts, WriteNode(kLeafLevel - 1, parts));
    return lines_;
  }

  uint32_t WriteBlock(const Leaf& leaf, int x, int y) {
    uint64_t cells = 0;
    for (int row = 0; row < 8; ++row) cells |= uint64_t{leaf.rows[y + row] >> x & 0xFF} << 8 * row;
    if (cells == 0) return 0;
    if (const std::optional<uint32_t> number = blocks_.Find(cells)) return *number;
    blocks_.Insert(cells, ++lines_);
    for (; cells != 0; cells >>= 8) {
      for (uint64_t row = cells & 0xFF; row != 0; row >>= 1) out_.Write((row & 1) != 0 ? '*' : '.');
      out_.Write('$');
    }
    out_.Write('\n');
    return lines_;
  }

  const NodeStore& store_;
  TextWriter& out_;
  uint32_t lines_ = 0;
  NodeSet squares_;
  SpillingArray<uint32_t> numbers_;  // For each of `squares_`; 0 until it is written.
  // A piece of a leaf that has been forgotten is simply written again. These do not borrow from the
  // budget, because equal patterns must give equal files whatever the budget is.
  BoundedCache<Numbers, uint32_t> quarters_{nullptr, size_t{22} << 20};
  BoundedCache<uint64_t, uint32_t> blocks_{nullptr, size_t{10} << 20};
};

}  // namespace

std::string MacrocellCountLine(const BigInt& population, int level) {
  return absl::StrCat("# Population ", population.ToString(), ", root of level ", level);
}

absl::Status WriteMacrocell(const Snapshot& snapshot, const PatternInfo& info, TextWriter& out) {
  const Tree tree = SnapshotAccess::TreeOf(snapshot);
  if (tree.level > kMaxMacrocellLevel) {
    return absl::OutOfRangeError("the pattern is past the limit of 2^4096 cells across");
  }
  RETURN_IF_ERROR(CheckDigits(snapshot.generation(), "the generation"));
  out.RaiseLimitTo(kMaxMacrocellBytes);
  out.Write(kOwnMacrocellSignature);
  out.Write("\n" + MacrocellCountLine(snapshot.Population(), snapshot.IsEmpty() ? 0 : tree.level));
  out.Write("\n#R " + snapshot.rule().ToString() + "\n");
  if (snapshot.generation() != 0) out.Write("#G " + snapshot.generation().ToString() + "\n");
  out.WriteInfo(info, "#N ", "#O ", "#C ");
  WriteRuleFileForMacrocell(snapshot.rule(), out);
  if (snapshot.IsEmpty()) return absl::OkStatus();
  // Golly reads 8 by 8 leaves under no other family, even if the rule has two states.
  if (snapshot.rule().family() != Rule::Family::kTwoState) return WriteNodesOfStates(snapshot, out);
  return MacrocellWriter(*SnapshotAccess::StoreOf(snapshot), out).WriteTree(tree);
}

}  // namespace lifescope
