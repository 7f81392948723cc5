// Says when a process of this suite has passed its tests without ever starting a thread. From that,
// `./dev sanitize` learns which tests ThreadSanitizer need not run.

#include <gtest/gtest.h>

#if __has_include(<sys/single_threaded.h>)
#include <sys/single_threaded.h>

#include <iostream>

namespace lifescope::testing {
namespace {

class ThreadWatch : public ::testing::Environment {
  void TearDown() override {
    const ::testing::UnitTest& tests = *::testing::UnitTest::GetInstance();
    if (__libc_single_threaded != 0 && tests.successful_test_count() == tests.test_to_run_count()) {
      std::cout << "No thread was started.\n";
    }
  }
};

[[maybe_unused]] const auto* const kThreadWatch =
    ::testing::AddGlobalTestEnvironment(new ThreadWatch);

}  // namespace
}  // namespace lifescope::testing
#endif
