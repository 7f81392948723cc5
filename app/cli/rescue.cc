#include <filesystem>
#include <random>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/path_text.h"
#include "base/platform.h"
#include "cli/job.h"

namespace lifescope::cli {

std::optional<std::string> Rescue(const Snapshot& snapshot, const PatternInfo& info,
                                  const std::string& output) {
  namespace fs = std::filesystem;
  const std::string fresh = absl::StrCat("lifescope-rescued-", absl::Hex(std::random_device()()));
  std::vector<std::string> stems = {fresh, PathToUtf8(platform::TemporaryFolder() / fresh)};
  if (std::error_code error; output != "-" && !fs::is_other(PathFromUtf8(output), error)) {
    stems.insert(stems.begin(), output);
  }
  // Compression is slow, but may be what fits a full disk or a limit on file size.
  for (const char* extension : {".mc", ".mc.gz"}) {
    for (const std::string& stem : stems) {
      const std::string name = stem + extension;
      const fs::path path = PathFromUtf8(name);
      if (std::error_code error; fs::exists(fs::symlink_status(path, error))) continue;
      const absl::Status status =
          WritePatternFile(path, snapshot, info, {.owner_only = true}).status();
      if (status.ok()) return name;
      if (absl::IsOutOfRange(status)) return std::nullopt;  // Another place would not help.
    }
  }
  return std::nullopt;
}

}  // namespace lifescope::cli
