#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

namespace lifescope {

// Takes bytes on their way to a file, a pipe or a string.
using ByteSink = std::function<absl::Status(std::string_view)>;

// Writes all of `bytes` to an open file.
absl::Status WriteAll(int descriptor, std::string_view bytes);

// Replaces `path` by what `write` puts into the sink. Whatever happens, even a crash, the file is
// afterwards either wholly old or wholly new. Links are followed and permissions kept.
absl::Status WriteAtomically(const std::filesystem::path& path,
                             absl::FunctionRef<absl::Status(const ByteSink&)> write);

// Whether WriteAtomically could start, so that long work need not end in a failed save.
absl::Status CheckWritable(const std::filesystem::path& path);

}  // namespace lifescope
