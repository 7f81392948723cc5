#include "editing/editing.h"
#include "support/helpers.h"

namespace lifescope::testing {
namespace {

TEST(Clipboard, LongTextCountsAgainstTheBudgetUntilItIsDropped) {
  Universe universe = NewUniverse(256);
  const Rect box{0, 0, 4800, 4800};
  const Snapshot soup = Must(RandomFill(universe, {}, box, 50, 1, {}));
  std::shared_ptr<const ClipboardText> copied = Must(CopyCells(universe, soup, box, {}));
  const size_t size = copied->text.size();
  ASSERT_GT(size, size_t{16} << 20);
  EXPECT_TRUE(Parsed(universe, copied->text).HasSameCells(soup));
  const size_t with_text = universe.memory_used();
  copied.reset();
  EXPECT_GE(with_text - universe.memory_used(), size);
}

}  // namespace
}  // namespace lifescope::testing
