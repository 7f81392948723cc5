#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "lifescope/geometry.h"

namespace lifescope {

// A file of patterns/, compiled in so that it is there however the program was installed.
struct LibraryFile {
  // The value of a comment such as "#C Period: 6"; empty if there is none.
  std::string_view Fact(std::string_view label) const;
  std::string_view Name() const;
  std::string_view Author() const;
  std::string_view Description() const;
  std::string_view RuleText() const;

  std::string_view path;  // As in "spaceships/glider.rle".
  std::string_view text;
};

std::span<const LibraryFile> LibraryFiles();

// Null if there is none. Case does not matter, and "eater" is eater 1.
const LibraryFile* LibraryFileNamed(std::string_view name);

// Empty if no pattern of the library has that code in that rule.
std::string_view LibraryNameOf(std::string_view apgcode, std::string_view rule = "B3/S23");

// Lines of text in Lifescope's font, whose characters are 6 cells wide. `of_blocks` makes them 24,
// with a block for each cell, so that they stay as they are in Life. InvalidArgument if the text is
// not all printable ASCII.
absl::StatusOr<std::vector<Point>> CellsOfText(std::string_view text, bool of_blocks);

}  // namespace lifescope
