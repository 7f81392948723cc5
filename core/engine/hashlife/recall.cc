#include "engine/hashlife/recall.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "base/compiler.h"
#include "store/quad_finder.h"

namespace lifescope {
namespace {

// The eastern id of one pair, and the western id of the pair beside it.
uint64_t Straddling(uint64_t west, uint64_t east) { return west >> 32 | east << 32; }

QuadHalves BetweenColumns(QuadHalves west, QuadHalves east) {
  return {Straddling(west.north, east.north), Straddling(west.south, east.south)};
}

QuadHalves BetweenRows(QuadHalves north, QuadHalves south) { return {north.south, south.north}; }

// Each kind of square below says how many there are for a node, which of them must be looked up,
// and what their children are.
struct Ninths {
  static constexpr size_t kSquares = 9;
  static constexpr size_t kLookUps = 5;
  // The corners are the node's children.
  static constexpr bool IsLookedUp(size_t square) { return square % 2 == 1 || square == 4; }

  LIFESCOPE_INLINE static void Ask(QuadFinder finder, const NodeId* nodes, size_t node,
                                   QuadQuery* queries) {
    Ask(finder, finder.node(nodes[node]).children, queries);
  }
  LIFESCOPE_INLINE static void Ask(QuadFinder finder, const Quad& children, QuadQuery* queries) {
    const auto corner = [&](Quadrant quadrant, QuadQuery& query) {
      query.id = children[quadrant];
      return query.quad = HalvesOf(finder.node(query.id).children);
    };
    const QuadHalves nw = corner(kNw, queries[0]);
    const QuadHalves ne = corner(kNe, queries[2]);
    const QuadHalves sw = corner(kSw, queries[6]);
    const QuadHalves se = corner(kSe, queries[8]);
    const QuadHalves north = BetweenColumns(nw, ne);
    const QuadHalves south = BetweenColumns(sw, se);
    finder.Ask(north, queries[1]);
    finder.Ask(BetweenRows(nw, sw), queries[3]);
    finder.Ask(BetweenRows(north, south), queries[4]);
    finder.Ask(BetweenRows(ne, se), queries[5]);
    finder.Ask(south, queries[7]);
  }
};

struct GroupsOfFour {
  static constexpr size_t kSquares = 4;
  static constexpr size_t kLookUps = 4;
  static constexpr bool IsLookedUp(size_t /*square*/) { return true; }

  LIFESCOPE_INLINE static void Ask(QuadFinder finder, const NodeId* ninths, size_t node,
                                   QuadQuery* queries) {
    const auto pair_from = [nine = &ninths[9 * node]](int west) {
      uint64_t pair = 0;
      std::memcpy(&pair, &nine[west], sizeof(pair));
      return pair;
    };
    finder.Ask({pair_from(0), pair_from(3)}, queries[kNw]);
    finder.Ask({pair_from(1), pair_from(4)}, queries[kNe]);
    finder.Ask({pair_from(3), pair_from(6)}, queries[kSw]);
    finder.Ask({pair_from(4), pair_from(7)}, queries[kSe]);
  }
};

LIFESCOPE_INLINE void FetchNinthsOfGroups(QuadFinder finder, const NodeId* ninths,
                                          uint64_t groups) {
  for (; groups != 0; groups &= groups - 1) {
    const NodeId* first = &ninths[std::countr_zero(groups)];
    std::array<QuadQuery, Ninths::kSquares> unused;
    Ninths::Ask(finder, {first[0], first[1], first[3], first[4]}, unused.data());
  }
}

// Zero if the memo has the result. Empty space has no memo, which reads as an empty result.
uint64_t Miss(Memo::Filter filter, NodeId id, Memo memo) {
  return uint64_t{filter.Mismatch(memo)} * static_cast<uint32_t>(id);
}

// The processor cannot predict hit or miss, so this lists the misses without a branch. Inlined,
// its queries would take stack at every level of the recursion.
template <typename Kind>
LIFESCOPE_NOINLINE bool FindAndRecall(NodeWriter& writer, Memo::Filter filter,
                                      const NodeId* sources, LookAhead ahead, Wanted& wanted) {
  constexpr size_t kNodesInGroup = NodeWriter::kGroupSize / Kind::kLookUps;
  std::array<QuadQuery, kNodesInGroup * Kind::kSquares> queries;
  const size_t nodes = wanted.ids.size() / Kind::kSquares;
  uint32_t* missing = wanted.missing.data();
  for (size_t first = 0; first < nodes; first += kNodesInGroup) {
    const size_t count = std::min(kNodesInGroup, nodes - first);
    if (!writer.Reserve(count * Kind::kLookUps, 0)) return false;
    const QuadFinder finder = writer.finder();
    for (size_t node = 0; node < count; ++node)
      Kind::Ask(finder, sources, first + node, &queries[node * Kind::kSquares]);
    FetchNinthsOfGroups(finder, sources, ahead.likely_groups());
    for (size_t node = 0; node < count; ++node) {
      LIFESCOPE_UNROLL(9)
      for (size_t square = 0; square < Kind::kSquares; ++square) {
        if (Kind::IsLookedUp(square)) finder.Guess(queries[node * Kind::kSquares + square]);
      }
    }
    NodeId* const ids = &wanted.ids[first * Kind::kSquares];
    uint32_t* const first_missing = missing;
    for (size_t node = 0; node < count; ++node) {
      LIFESCOPE_UNROLL(9)
      for (size_t square = 0; square < Kind::kSquares; ++square) {
        const size_t place = node * Kind::kSquares + square;
        const QuadQuery& query = queries[place];
        // A block that looks like these children has no result, so it counts as missing too.
        const uint64_t wrong = Kind::IsLookedUp(square) ? finder.Difference(query) : 0;
        const NodeId id = query.id;
        const Memo memo = finder.node(id).memo();
        ids[place] = memo.result();
        *missing = static_cast<uint32_t>(place);
        missing += size_t{(wrong | Miss(filter, id, memo)) != 0};
      }
    }
    const std::span<uint32_t> places(first_missing, missing);
    writer.Settle(queries.data(), places, ids);
    if (first == 0) continue;
    for (uint32_t& place : places) place += first * Kind::kSquares;
  }
  wanted.missing = {wanted.missing.data(), missing};
  return true;
}

}  // namespace

LookAhead::LookAhead(const NodeStore& store, const Wanted& ninths) {
  static_assert(kMostNodes * Ninths::kSquares <= 64);
  // A group starts at ninth 0, 1, 3 or 4 of a node. The product repeats those for every node.
  constexpr uint64_t kFirstNinths = 0b11011 * uint64_t{0x0040'2010'0804'0201};
  if (ninths.missing.empty()) return;
  for (const NodeId id : ninths.ids) store.node(id).Prefetch();
  uint64_t missing = 0;
  for (const uint32_t place : ninths.missing) missing |= uint64_t{1} << place;
  const uint64_t pairs = missing | missing >> 1;
  likely_groups_ = (pairs | pairs >> 3) & kFirstNinths;
}

void Recall(const NodeStore& store, Memo::Filter filter, Wanted& wanted) {
  const auto [ids, missing] = wanted;
  size_t count = 0;
  for (uint32_t place = 0; place < ids.size(); ++place) {
    const NodeId id = ids[place];
    const Memo memo = store.node(id).memo();
    const auto missed = uint32_t{Miss(filter, id, memo) != 0};
    ids[place] = static_cast<NodeId>((static_cast<uint32_t>(id) & -missed) |
                                     (static_cast<uint32_t>(memo.result()) & ~-missed));
    missing[count] = place;
    count += missed;
  }
  wanted.missing = missing.first(count);
}

bool RecallNinths(NodeWriter& writer, Memo::Filter filter, std::span<const NodeId> nodes,
                  Wanted& wanted) {
  const NodeStore& store = writer.store();
  for (const NodeId node : nodes) {
    for (const NodeId child : store.children(node)) store.node(child).Prefetch();
  }
  return FindAndRecall<Ninths>(writer, filter, nodes.data(), {}, wanted);
}

bool RecallGroups(NodeWriter& writer, Memo::Filter filter, std::span<const NodeId> ninths,
                  LookAhead ahead, Wanted& wanted) {
  return FindAndRecall<GroupsOfFour>(writer, filter, ninths.data(), ahead, wanted);
}

}  // namespace lifescope
