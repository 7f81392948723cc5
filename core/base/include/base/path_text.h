#pragma once

// All text in Lifescope is UTF-8, but a path on Windows is not, and there its own conversions to
// and from std::string lose characters. Where a path is made of bytes, these keep every one.
// Neither throws for text that is not valid.

#include <filesystem>
#include <string>
#include <string_view>

namespace lifescope {

std::string PathToUtf8(const std::filesystem::path& path);
std::filesystem::path PathFromUtf8(std::string_view text);

}  // namespace lifescope
