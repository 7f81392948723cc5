#pragma once

// The places that a pattern can be read from.

#include <filesystem>
#include <functional>
#include <string>

#include "documents/runner.h"
#include "lifescope/pattern_file.h"

namespace lifescope {

// Reads a pattern. It is called on the worker, and again if it ran out of memory.
using Loader = std::function<absl::StatusOr<LoadedPattern>(Universe&, const ReadOptions&)>;

inline constexpr const char* kPastedText = "Pasted text";

// `zip_entry` is as in ReadOptions.
Loader FileLoader(const std::filesystem::path& path, const std::string& zip_entry = {});
// `name` stands for the text in messages.
Loader TextLoader(const std::string& name, std::string text);
Loader TextLoader(const std::string& name, const std::shared_ptr<const std::string>& text);

// Calls `loader` as part of a job, and makes room for it if need be.
absl::StatusOr<LoadedPattern> LoadWithRoom(const Loader& loader, const Runner::JobContext& job);

}  // namespace lifescope
