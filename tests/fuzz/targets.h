#pragma once

#include <array>
#include <string_view>

namespace lifescope::testing {

// Each aborts if a parser misbehaves on the input.
void FuzzPattern(std::string_view prefix, std::string_view input);
void FuzzRule(std::string_view prefix, std::string_view input);
void FuzzRuleFile(std::string_view prefix, std::string_view input);
void FuzzIcons(std::string_view prefix, std::string_view input);
void FuzzNumber(std::string_view prefix, std::string_view input);

struct FuzzTarget {
  std::string_view name;
  void (*run)(std::string_view prefix, std::string_view input);
  // Put before each input, to steer it to one format's reader.
  std::string_view prefix;
};

inline constexpr std::array<FuzzTarget, 14> kFuzzTargets = {{
    {"any", FuzzPattern, ""},
    {"rle", FuzzPattern, "x = 3, y = 3"},
    {"macrocell", FuzzPattern, "[M2]\n"},
    {"plaintext", FuzzPattern, "!"},
    {"life105", FuzzPattern, "#Life 1.05\n"},
    {"life106", FuzzPattern, "#Life 1.06\n"},
    {"mcell", FuzzPattern, "#MCell\n#L "},
    {"apgcode", FuzzPattern, "xq4_"},
    {"gzip", FuzzPattern, {"\x1F\x8B\x08\0\0\0\0\0\0\x03", 10}},
    {"zip", FuzzPattern, "PK\x03\x04"},
    {"rule", FuzzRule, ""},
    {"rulefile", FuzzRuleFile, ""},
    {"icons", FuzzIcons, "XPM\n\"7 "},
    {"number", FuzzNumber, ""},
}};

}  // namespace lifescope::testing
