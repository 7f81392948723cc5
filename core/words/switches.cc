#include <array>

#include "absl/strings/str_cat.h"
#include "base/numbers.h"
#include "lifescope/words.h"

namespace lifescope {

std::string SwitchText(const StepperSwitch& change) {
  constexpr std::array kSteppers = {"Hashlife", "tiles", "streams"};
  constexpr std::array kReasons = {
      "that was asked for",          "the rule brings empty space to life",
      "the pattern is a fresh soup", "they promise to be faster than Hashlife",
      "it is due for another trial", "most of the work is opposing streams",
      "streams do not pay",          "the other stepper needs more memory"};
  return absl::StrCat("generation ", ShortForm(change.generation), ": ",
                      kSteppers[static_cast<size_t>(change.to)], ", because ",
                      kReasons[static_cast<size_t>(change.reason)]);
}

}  // namespace lifescope
