#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "absl/status/statusor.h"
#include "lifescope/pattern_file.h"

namespace lifescope {

class ReadContext;
class TextWriter;

struct FormatEntry {
  Format format;
  std::string_view key;  // As in JSON output.
  std::string_view title;
  std::string_view extension;  // Empty if the format is never written.
  absl::StatusOr<Snapshot> (*read)(ReadContext&);
  absl::Status (*write)(const Snapshot&, const PatternInfo&, TextWriter&);
};

std::span<const FormatEntry> AllFormats();
const FormatEntry& EntryFor(Format format);

struct FileKind {
  Format format;
  bool gzipped;
};
// What a file of this name would be written as.
absl::StatusOr<FileKind> KindOfFileName(const std::filesystem::path& path);

}  // namespace lifescope
