#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <stop_token>

#include "absl/status/statusor.h"
#include "documents/view_script.h"
#include "lifescope/big_int.h"

namespace lifescope {

// A hash of a file's bytes, which is good within this process. Times and sizes would not do, since
// they change when the content does not, and can stay when it does.
using Fingerprint = size_t;

// Empty if no regular file is there, so that writing there would replace nothing.
absl::StatusOr<std::optional<Fingerprint>> FingerprintOf(const std::filesystem::path& path,
                                                         const std::stop_token& stop);

// The file that a pattern belongs to, and which version of the pattern that file holds.
struct FileLink {
  std::filesystem::path path;  // Empty if it has none.
  // The file holds more than was read from it, or is in another format than its name says.
  bool unsafe_to_overwrite = false;
  // Tells apart patterns that were opened separately, even from the same file or from none.
  uint64_t identity = 0;
  uint64_t saved_version = 0;
  BigInt saved_generation;
  // Of the file when it was last read or written. Empty if that is not known.
  std::optional<Fingerprint> content = {};
  // Of the script in the pattern's comments. Opening sets it, if it is empty.
  std::optional<ScriptAnchor> anchor = {};
};

}  // namespace lifescope
