#include <atomic>
#include <string>

#include "base/platform.h"
#include "support/helpers.h"

namespace lifescope::testing {
namespace {

// It matters under a sanitizer, whose allocator leaves the system's own untouched until then.
TEST(Heap, IsTrimmedByTwoThreadsAtOnceWithoutHarm) {
  const std::string in_use(100'000, 'x');
  std::atomic<int> ready = 0;
  const auto trim = [&ready] {
    for (++ready; ready < 2;) {
    }
    platform::TrimHeap();
  };
  {
    const platform::Thread other = Must(platform::Thread::Start(trim));
    trim();
  }
  EXPECT_EQ(in_use.find_first_not_of('x'), std::string::npos);
}

}  // namespace
}  // namespace lifescope::testing
