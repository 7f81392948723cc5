#include "lifescope/library.h"

#include <array>

#include "base/text.h"

namespace lifescope {
namespace {

constexpr std::array kLibraryFiles = {
#include "library_files.inc"
};

std::string_view RestOfLine(std::string_view text, const std::string& start) {
  const size_t found = text.find(start);
  if (found == std::string_view::npos) return {};
  text.remove_prefix(found + start.size());
  return text.substr(0, text.find('\n'));
}

}  // namespace

std::string_view LibraryFile::Fact(std::string_view label) const {
  return RestOfLine(text, "#C " + std::string(label) + ": ");
}

std::string_view LibraryFile::Name() const { return RestOfLine(text, "#N "); }

std::string_view LibraryFile::Author() const { return RestOfLine(text, "#O "); }
std::string_view LibraryFile::Description() const { return RestOfLine(text, "#C "); }
std::string_view LibraryFile::RuleText() const { return RestOfLine(text, ", rule = "); }

std::span<const LibraryFile> LibraryFiles() { return kLibraryFiles; }

const LibraryFile* LibraryFileNamed(std::string_view name) {
  const std::string wanted = Lowercase(name);
  for (const LibraryFile& file : kLibraryFiles) {
    if (const std::string known = Lowercase(file.Name()); known == wanted || known == wanted + " 1")
      return &file;
  }
  return nullptr;
}

std::string_view LibraryNameOf(std::string_view apgcode, std::string_view rule) {
  for (const LibraryFile& file : kLibraryFiles) {
    if (file.Fact("Apgcode") == apgcode && file.RuleText() == rule) return file.Name();
  }
  return {};
}

}  // namespace lifescope
