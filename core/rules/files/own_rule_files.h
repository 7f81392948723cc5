#pragma once

#include <span>
#include <string_view>

namespace lifescope {

// A rule file that is compiled in, so that it is there with no Golly installed.
struct OwnRuleFile {
  std::string_view name;  // Without ".rule".
  std::string_view text;
};

std::span<const OwnRuleFile> OwnRuleFiles();

}  // namespace lifescope
