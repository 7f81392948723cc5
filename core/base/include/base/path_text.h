#pragma once

// All text in Lifescope is UTF-8, but a path on Windows is not, and there its own conversions to
// and from std::string lose characters. Where a path is made of bytes, these keep every one.

#include <filesystem>
#include <string>
#include <string_view>

namespace lifescope {

inline std::string PathToUtf8(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

inline std::filesystem::path PathFromUtf8(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

}  // namespace lifescope
