#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <cstring>

#include "base/compiler.h"

namespace lifescope {

// A square of level n has side 2^n. Leaves hold bits; every larger square is four smaller ones.
inline constexpr int kLeafLevel = 5;
inline constexpr int kLeafSide = 1 << kLeafLevel;
// The deepest tree. A position or a generation of 1,200 digits needs 3,990 levels.
inline constexpr int kMaxLevel = 4200;

// Names one distinct square. The top bit marks a leaf; the rest is its slot in an arena.
enum class NodeId : uint32_t {
  kEmpty = 0,  // Empty space at every level. Its children are empty, and it never has a memo.
};

inline constexpr uint32_t kLeafBit = uint32_t{1} << 31;
constexpr bool IsLeaf(NodeId id) { return (static_cast<uint32_t>(id) & kLeafBit) != 0; }
constexpr uint32_t SlotOf(NodeId id) { return static_cast<uint32_t>(id) & ~kLeafBit; }

// Bit 0 of a quadrant is set on the east side, and bit 1 on the south side.
enum Quadrant : uint8_t { kNw, kNe, kSw, kSe };
using Quad = std::array<NodeId, 4>;

// A Quad as two words, which stay in registers. The western id of each is in its low bits.
struct QuadHalves {
  uint64_t north;
  uint64_t south;
};
static_assert(std::endian::native == std::endian::little);

inline QuadHalves HalvesOf(const Quad& quad) { return std::bit_cast<QuadHalves>(quad); }
inline bool IsEmpty(const Quad& quad) { return (HalvesOf(quad).north | HalvesOf(quad).south) == 0; }

// The column and the row of a part of a square of up to 8 by 8, given its place in the order of a
// quadtree.
constexpr int ColumnOfPlace(int place) { return (place & 1) | (place >> 1 & 2) | (place >> 2 & 4); }
constexpr int RowOfPlace(int place) { return ColumnOfPlace(place >> 1); }

// The square in the middle of four squares, given their children.
constexpr Quad CentreOf(const Quad& nw, const Quad& ne, const Quad& sw, const Quad& se) {
  return {nw[kSe], ne[kSw], sw[kNe], se[kNw]};
}

// Bit x of rows[y] is the cell at (x, y).
struct alignas(64) Leaf {
  std::array<uint32_t, kLeafSide> rows;

  friend bool operator==(const Leaf& a, const Leaf& b) {
    return std::memcmp(&a, &b, sizeof(Leaf)) == 0;
  }
};
// A square of 4 by 4 cells, a byte each in reading order. Hashlife uses these for table rules. One
// is kept in a Node, in the place of the children.
inline constexpr int kByteBlockLevel = 2;
inline constexpr int kByteBlockSide = 1 << kByteBlockLevel;
struct ByteBlock {
  alignas(Quad) std::array<uint8_t, sizeof(Quad)> cells;
};

inline bool IsEmpty(const ByteBlock& block) { return IsEmpty(std::bit_cast<Quad>(block)); }

using LeafQuad = std::array<const Leaf*, 4>;
// The square that four leaves make. Bit x of rows[y] is the cell at (x, y).
inline constexpr int kSquareLevel = kLeafLevel + 1;
inline constexpr int kSquareSide = 1 << kSquareLevel;
using SquareRows = std::array<uint64_t, kSquareSide>;

// What Hashlife remembers about a node. It is one word, so that threads can read and write it
// whole. A node has only this one memo, so a result for another rule or step replaces the last.
//
//   bit 63   62-61       60-32   31-0
//   0        freshness   tag     the result: the node's centre, after the step that the tag names
//   1        a ticket: some thread is computing the result; see Evolver::ResolveBatch
class Memo {
 public:
  static constexpr int kTagBits = 29;
  static constexpr int kFreshest = 3;

  constexpr Memo() = default;
  constexpr explicit Memo(uint64_t bits) : bits_(bits) {}
  // `tag` is never zero.
  static constexpr Memo Result(uint32_t tag, NodeId result) {
    return Memo(uint64_t{tag} << 32 | static_cast<uint32_t>(result));
  }
  static constexpr Memo Claim(uint64_t ticket) { return Memo(kClaimBit | ticket); }

  constexpr bool Answers(uint32_t tag) const { return (bits_ & ~kAgeMask) >> 32 == tag; }
  constexpr bool HasResult() const { return bits_ != 0 && !IsClaim(); }
  constexpr NodeId result() const { return static_cast<NodeId>(bits_); }
  constexpr bool IsClaim() const { return (bits_ & kClaimBit) != 0; }
  constexpr uint64_t ticket() const { return bits_ & ~kClaimBit; }

  // How lately the result was of use: kFreshest when it is reused, and one less after each
  // collection. A collection keeps the fresher results.
  constexpr int freshness() const { return static_cast<int>((bits_ & kAgeMask) >> kAgeShift); }
  constexpr Memo WithFreshness(int freshness) const {
    return Memo((bits_ & ~kAgeMask) | static_cast<uint64_t>(freshness) << kAgeShift);
  }
  constexpr uint64_t bits() const { return bits_; }

  // Picks out the memos that answer a tag, or only the freshest of those.
  class Filter {
   public:
    constexpr Filter(uint32_t tag, bool only_freshest)
        : mask_(only_freshest ? UINT32_MAX : static_cast<uint32_t>(~kAgeMask >> 32)),
          wanted_(tag | (mask_ & kAgeMask >> 32)) {}
    // Zero if the memo passes.
    constexpr uint32_t Mismatch(Memo memo) const { return (memo.bits_ >> 32 & mask_) ^ wanted_; }

   private:
    uint32_t mask_;
    uint32_t wanted_;
  };

 private:
  static constexpr int kAgeShift = 32 + kTagBits;
  static constexpr uint64_t kAgeMask = uint64_t{3} << kAgeShift;
  static constexpr uint64_t kClaimBit = uint64_t{1} << 63;

  uint64_t bits_ = 0;
};

struct Node {
  // No memo is ever this, so it marks a node that holds a ByteBlock. It answers no tag.
  static constexpr Memo kBlockMark{UINT64_MAX};

  Memo memo() { return Memo(std::atomic_ref(memo_bits).load(std::memory_order_acquire)); }
  void set_memo(Memo memo) {
    std::atomic_ref(memo_bits).store(memo.bits(), std::memory_order_release);
  }
  bool IsBlock() { return memo().bits() == kBlockMark.bits(); }

  // A quarter of all nodes straddle two cache lines.
  LIFESCOPE_INLINE void Prefetch() const {
    LIFESCOPE_PREFETCH(&children);
    LIFESCOPE_PREFETCH(&memo_bits);
  }

  Quad children;
  uint64_t memo_bits;
};
static_assert(sizeof(Node) == 24, "a large run's time and memory both grow with this");
static_assert(sizeof(Leaf) == 128);

// What a square takes of the budget. A node has a word beside it for its population.
template <typename Square>
inline constexpr size_t kBudgetBytes = sizeof(Square);
template <>
inline constexpr size_t kBudgetBytes<Node> = sizeof(Node) + sizeof(uint64_t);

}  // namespace lifescope
