#include "base/path_text.h"

namespace lifescope {

std::string PathToUtf8(const std::filesystem::path& path) { return path.native(); }
std::filesystem::path PathFromUtf8(std::string_view text) { return text; }

}  // namespace lifescope
