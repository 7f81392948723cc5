#pragma once

// The '#' lines of Life 1.05, Life 1.06 and Xlife.

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "formats/read_context.h"
#include "lifescope/geometry.h"

namespace lifescope {

// Reads a line that gives the rule or a comment.
absl::Status ReadLifeTag(ReadContext& context);

// "#P", with or without a position.
bool OpensPicture(std::string_view line);
// "#A", or "#R" with no rule.
bool OpensCellList(std::string_view line);
// The name in "#B name".
std::optional<std::string_view> BlockOpenedBy(std::string_view line);

// "#I name x y turns flip delay", which places a copy of another pattern.
struct Inclusion {
  // Empty for any other line. All the numbers are optional.
  static std::optional<Inclusion> Parse(std::string_view line);

  std::string name;  // Of a file, or ":name" for a block of this one.
  Point offset;
  // Empty for a flip with a quarter turn, since the format does not say which comes first.
  std::optional<Symmetry> symmetry;
  bool delayed = false;
  int64_t line_number = 0;
};

// The part of an Xlife file between #B and #E, or all that is outside such parts.
struct XlifeBlock {
  Snapshot cells;
  std::vector<Inclusion> inclusions;
};
using XlifeBlocks = std::map<std::string, XlifeBlock, std::less<>>;

// The cells of `whole`, with those of each block that it includes, directly or not.
absl::StatusOr<Snapshot> AssembleBlocks(ReadContext& context, XlifeBlock whole, XlifeBlocks blocks);

}  // namespace lifescope
