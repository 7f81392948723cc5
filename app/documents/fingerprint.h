#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <stop_token>

#include "absl/status/statusor.h"

namespace lifescope {

// A hash of a file's bytes, which is good within this process. Times and sizes would not do, since
// they change when the content does not, and can stay when it does.
using Fingerprint = size_t;

// Empty if no regular file is there, so that writing there would replace nothing.
absl::StatusOr<std::optional<Fingerprint>> FingerprintOf(const std::filesystem::path& path,
                                                         const std::stop_token& stop);

}  // namespace lifescope
