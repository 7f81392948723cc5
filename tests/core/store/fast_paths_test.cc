// The store's bit tricks and look-ups, each against a plain loop or container.

#include <map>

#include "base/geometry.h"
#include "store/index_bucket.h"
#include "store/leaf_ops.h"
#include "store/node_set.h"
#include "support/helpers.h"
#include "tree/access.h"
#include "tree/tree_builder.h"

namespace lifescope::testing {
namespace {

template <typename IsAlive>
Leaf LeafWhere(IsAlive is_alive) {
  Leaf leaf{};
  for (int y = 0; y < kLeafSide; ++y) {
    for (int x = 0; x < kLeafSide; ++x) leaf.rows[y] |= uint32_t{is_alive(x, y)} << x;
  }
  return leaf;
}

bool CellOfLeaf(const Leaf& leaf, int x, int y) { return (leaf.rows[y] >> x & 1) != 0; }

TEST(NodeStore, ForgetsThePopulationOfACollectedNode) {
  Universe universe = NewUniverse();
  for (int seed = 0; seed < 4; ++seed) {
    const Cells cells = Random(seed).Soup(200, 200);
    EXPECT_EQ(ToSnapshot(universe, cells).Population(), cells.size());
    Must(universe.ReleaseMemory());
  }
}

TEST(LeafOps, CountAndTurnAsSetsOfCellsDo) {
  for (int seed = 0; seed < SeedCount(101); ++seed) {
    const Cells cells = Random(seed).Soup(kLeafSide, kLeafSide, seed % 101);
    const Leaf leaf = LeafWhere([&](int x, int y) { return cells.contains({x, y}); });
    ASSERT_EQ(CountCells(leaf), std::ssize(cells)) << seed;
    ASSERT_EQ(IsEmpty(leaf), cells.empty()) << seed;
    const Cell corner = *Turned({{kLeafSide - 1, kLeafSide - 1}}, seed % 8).begin();
    const Cells turned = Shifted(Turned(cells, seed % 8), -std::min<int64_t>(corner.x, 0),
                                 -std::min<int64_t>(corner.y, 0));
    ASSERT_EQ(TurnedLeaf(leaf, static_cast<Symmetry>(seed % 8)).rows,
              LeafWhere([&](int x, int y) {
                return turned.contains({x, y});
              }).rows)
        << seed;
  }
}

TEST(LeafOps, CutWindowsCellForCell) {
  for (int seed = 0; seed < SeedCount(100); ++seed) {
    Random random(seed);
    std::array<Leaf, 4> leaves;
    LeafQuad quad;
    for (size_t i = 0; i < 4; ++i) {
      leaves[i] = LeafWhere([&](int, int) { return random.Between(0, 1) == 1; });
      quad[i] = &leaves[i];
    }
    const auto plain_window = [&](int left, int top) {
      return LeafWhere([&](int x, int y) {
        return CellOfLeaf(leaves[(left + x) / kLeafSide + (top + y) / kLeafSide * 2],
                          (left + x) % kLeafSide, (top + y) % kLeafSide);
      });
    };
    const int left = seed % (kLeafSide + 1);
    const int top = random.Between(0, kLeafSide);
    ASSERT_EQ(LeafWindow(quad, left, top).rows, plain_window(left, top).rows) << seed;
    ASSERT_EQ(CentreLeaf(quad).rows, plain_window(16, 16).rows) << seed;
    ASSERT_EQ(CentreLeaf(WideRows(quad)).rows, plain_window(16, 16).rows) << seed;
  }
}

TEST(IndexBucket, MatchesTagsAsALoopDoesWithAndWithoutVectors) {
  // These differ in the bits that a carry between bytes would spoil.
  constexpr std::array<uint64_t, 6> kTags = {0x00, 0x01, 0x7F, 0x80, 0x81, 0xFF};
  for (int seed = 0; seed < SeedCount(200); ++seed) {
    Random random(seed);
    IndexBucket bucket{};
    std::map<uint64_t, unsigned> entries_with;
    uint64_t first_eight = 0;
    for (unsigned entry = 0; entry < IndexBucket::kEntries; ++entry) {
      const uint64_t tag = kTags[random.Between(0, kTags.size() - 1)];
      ASSERT_TRUE(bucket.Add(bucket.tags(), tag, static_cast<NodeId>(entry + 1), seed % 2 == 0));
      entries_with[tag] |= 1U << entry;
      if (entry < 8) first_eight |= tag << 8 * entry;
    }
    for (const uint64_t tag : kTags) {
      ASSERT_EQ(bucket.tags().Matching(tag), entries_with[tag]) << seed;
      ASSERT_EQ(BytesEqualTo(first_eight, tag), entries_with[tag] & 0xFF) << seed;
    }
  }
}

TEST(NodeIndex, GivesEqualSquaresOneIdAsAMapDoes) {
  Universe universe = NewUniverse();
  TreeBuilder builder(UniverseAccess::StoreOf(universe), {});
  Random random(1);
  std::vector<NodeId> leaves;
  for (uint32_t i = 1; i <= 16; ++i) leaves.push_back(builder.MakeLeaf({{i}}));
  std::map<Quad, NodeId> id_of;
  // There are enough for the index to grow, and for a batch to hold repeats.
  for (int batch = 0; batch < SeedCount(400); ++batch) {
    std::vector<Quad> quads(random.Between(1, 300));
    for (Quad& quad : quads) {
      for (NodeId& child : quad) child = leaves[random.Between(0, batch % 8 == 0 ? 2 : 15)];
    }
    std::vector<NodeId> ids(quads.size());
    builder.JoinAll(quads, ids);
    for (size_t i = 0; i < quads.size(); ++i) {
      ASSERT_TRUE(id_of.emplace(quads[i], ids[i]).first->second == ids[i] &&
                  builder.store().children(ids[i]) == quads[i])
          << batch;
    }
  }
}

TEST(NodeSet, HoldsAndNumbersWhatASetDoes) {
  for (int seed = 0; seed < SeedCount(20); ++seed) {
    Random random(seed);
    NodeSet set;
    std::set<NodeId> plain;
    for (int i = 0; i < 500; ++i) {
      const auto id = static_cast<NodeId>(random.Between(1, 100 + 200 * seed) + i % 2 * kLeafBit);
      ASSERT_EQ(set.Insert(id), plain.insert(id).second) << seed;
    }
    set.NumberMembers();
    std::vector<NodeId> members;
    set.ForEach([&](NodeId id) {
      EXPECT_EQ(set.NumberOf(id), members.size()) << seed;
      members.push_back(id);
    });
    ASSERT_TRUE(std::ranges::equal(members, plain)) << seed;
  }
}

}  // namespace
}  // namespace lifescope::testing
