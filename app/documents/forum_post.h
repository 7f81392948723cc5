#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "documents/view_script.h"
#include "lifescope/pattern_file.h"

namespace lifescope {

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
