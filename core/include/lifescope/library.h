#pragma once

#include <span>
#include <string>
#include <string_view>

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

// Empty if no pattern of the library has that code in that rule.
std::string_view LibraryNameOf(std::string_view apgcode, std::string_view rule = "B3/S23");

}  // namespace lifescope
