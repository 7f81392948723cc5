// The libFuzzer entry point. LIFESCOPE_FUZZ_TARGET names the target; `./dev fuzz` sets it.

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "fuzz/targets.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using lifescope::testing::FuzzTarget;
  using lifescope::testing::kFuzzTargets;
  static const FuzzTarget& target = []() -> const FuzzTarget& {
    const char* name = std::getenv("LIFESCOPE_FUZZ_TARGET");
    const auto* found =
        std::ranges::find(kFuzzTargets, name == nullptr ? "any" : name, &FuzzTarget::name);
    return kFuzzTargets.at(found - kFuzzTargets.begin());
  }();
  target.run(target.prefix, {reinterpret_cast<const char*>(data), size});
  return 0;
}
