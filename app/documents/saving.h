#pragma once

// What saving may do unasked, and when a pattern counts as saved.

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "documents/explorer.h"
#include "documents/view_script.h"
#include "lifescope/pattern_file.h"

namespace lifescope {

// What the Save command must do for a pattern with this file.
enum class SaveAction { kWrite, kAskForName, kAskBeforeOverwriting };
SaveAction SaveActionFor(const FileLink& file);

// Whether the file now holds something other than what was last read from it or written to it. One
// that is gone holds nothing to lose, and one that cannot be read may hold anything.
absl::StatusOr<bool> HasChangedOnDisk(const FileLink& file, const std::stop_token& stop);

// The format that Save As offers first.
Format SuggestedFormat(const FileLink& file, const Snapshot& pattern);

// The file's name without its extension or ".gz", so "gun.v2" for "gun.v2.rle.gz".
std::string StemOf(const std::filesystem::path& path);

inline absl::Status AnotherPatternWasOpened() {
  return absl::AbortedError("nothing was saved, because another pattern was opened first");
}

// Writes the present pattern to `path`, and returns a warning for each fact that the format cannot
// hold. The pattern then counts as saved. The file records `view`, if there is one.
//
// A save waits its turn behind other work. It is Aborted if by then the pattern with the file
// `identity` is no longer the open one.
absl::StatusOr<std::vector<std::string>> Save(Explorer& explorer, uint64_t identity,
                                              const std::filesystem::path& path,
                                              const WriteOptions& options,
                                              const std::optional<ViewScript>& view = {});

// Longer text is taken for one pattern.
inline constexpr size_t kLongestPost = size_t{4} << 20;

// The pieces of a post that may each be a pattern: its [code] tags and Markdown fences, or else all
// of it, with a cut before each RLE header but the first. There are at most 200.
std::vector<std::string_view> SplitPost(std::string_view text);

// The pattern as RLE in a [code] tag, with as much of `view` as LifeViewer can show. That has a
// small grid and takes any generation for an even one, so the cells are moved to the origin, and an
// odd phase of a strobing rule is advanced by one. OutOfRange if no forum would take so much.
absl::StatusOr<std::string> FormatPost(Universe& universe, Snapshot pattern,
                                       const PatternInfo& info, const ScriptAnchor& anchor,
                                       const ViewScript& view, const std::stop_token& stop);

}  // namespace lifescope
