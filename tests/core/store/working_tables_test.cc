

#include "store/bounded_cache.h"
#include "store/frame_stack.h"
#include "store/node_writer.h"
#include "store/spilling_array.h"
#include "support/helpers.h"

namespace lifescope::testing {
namespace {

constexpr size_t kMebibyte = size_t{1} << 20;

TEST(SpillingArray, AgreesWithAVectorHoweverLittleItMayHold) {
  using Item = std::array<uint32_t, 3>;
  for (int seed = 0; seed < SeedCount(6); ++seed) {
    Random random(seed);
    SpillingArray<Item> array(nullptr, 40'000);
    std::vector<Item> model(30'000);
    for (int edit = 0; edit < 300; ++edit) {
      // Long runs of one item make pages that need no place in the file.
      const int first = random.Between(0, 29'999);
      const int end = std::min(first + random.Between(1, edit % 5 == 0 ? 3000 : 3), 30'000);
      const Item item = {static_cast<uint32_t>(edit), 7, static_cast<uint32_t>(seed)};
      for (int i = first; i < end; ++i) array.Set(i, model[i] = item);
      const int probe = random.Between(0, 29'999);
      ASSERT_EQ(array.Get(probe), model[probe]) << "seed " << seed;
    }
    for (size_t i = 0; i < model.size(); ++i) ASSERT_EQ(array.Get(i), model[i]) << "seed " << seed;
    Must(array.status());
  }
}

TEST(SpillingArray, NamesTheFolderThatItCannotUse) {
  const ScopedVariable folder("TMPDIR", "/nonexistent/folder");
  SpillingArray<size_t> array(nullptr, 40'000);
  for (size_t i = 0; i < 30'000; ++i) array.Append(i);
  EXPECT_TRUE(absl::IsResourceExhausted(array.status()));
  EXPECT_THAT(std::string(array.status().message()), ::testing::HasSubstr("/nonexistent/folder"));
}

TEST(SpillingArray, BorrowsSpareBudgetAndGivesItBackWhenTheStoreFills) {
  const std::shared_ptr<NodeStore> store = Must(NodeStore::Create(64 * kMebibyte));
  SpillingArray<size_t> array(store.get(), kMebibyte);
  while (array.size() < 2'000'000) array.Append(array.size());
  EXPECT_GT(store->used_bytes(), 14 * kMebibyte);
  ASSERT_TRUE(store->TryCharge(40 * kMebibyte));
  while (array.size() < 2'010'000) array.Append(array.size());
  EXPECT_LT(store->used_bytes(), 41 * kMebibyte);
  for (size_t i = 0; i < array.size(); i += 999) ASSERT_EQ(array.Get(i), i);
}

TEST(BoundedCache, KeepsWhatIsInUseAndForgetsTheRest) {
  BoundedCache<int, int> cache(nullptr, 100'000);
  for (int key = 0; key < 100'000; ++key) {
    cache.Insert(key, -key);
    ASSERT_EQ(cache.Find(0), 0);
    ASSERT_EQ(cache.Find(std::max(key - 1000, 0)), -std::max(key - 1000, 0));
  }
  EXPECT_EQ(cache.Find(50'000), std::nullopt);
}

// The collector finds its roots this way, so it must see all that is pushed and nothing else.
TEST(FrameStack, VisitsJustWhatIsPushedAcrossItsChunks) {
  FrameStack<int> stack;
  std::vector<int> expected;
  const auto push = [&](size_t count) {
    for (int& item : stack.Push(count))
      item = expected.emplace_back(static_cast<int>(expected.size()) + 1);
  };
  const auto visited = [&] {
    std::vector<int> items;
    stack.ForEach([&](int item) { items.push_back(item); });
    return items;
  };
  for (const size_t count : {0, 1, 1500, 1500, 100'000, 7}) {
    const size_t before = expected.size();
    {
      const FrameStack<int>::Scope scope(stack);
      for (const size_t inner : {3000, 5, 9000}) push(inner);
      EXPECT_EQ(visited(), expected);
    }
    expected.resize(before);
    push(count);
    EXPECT_EQ(visited(), expected);
  }
}

#ifndef NDEBUG
TEST(StoreInvariants, ADebugBuildCatchesAnIdThatWasNotRooted) {
  const auto use_after_collection = [] {
    const std::shared_ptr<NodeStore> store = Must(NodeStore::Create(kMebibyte));
    store->CollectEvery(1);
    NodeWriter writer(*store);
    const NodeWriter::Activity activity(writer);
    const Leaf leaf{{1}};
    Quad parent{};
    writer.Intern({&leaf, 1}, std::span(parent).first(1));
    NodeId id{};
    writer.Intern({&parent, 1}, {&id, 1});
  };
  EXPECT_DEATH(use_after_collection(), "after it had been collected");
}
#endif

}  // namespace
}  // namespace lifescope::testing
