#pragma once

// For programs that offer a choice of formats, or that read and write something other than a file.

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "lifescope/pattern_file.h"

namespace lifescope {

// Later releases may add members at the end.
struct FormatTraits {
  Format format;
  std::string_view key;        // As in the command line's JSON.
  std::string_view title;      // For people.
  std::string_view extension;  // With its dot. Empty if the format can be read but not written.
  // What a saved file holds besides the shape, the name, the author and the comments.
  bool holds_rule;
  bool holds_position;
  bool holds_generation;
  // Whether it holds cells in states above 1. If not, a pattern that has any is refused.
  bool holds_states;
};

std::span<const FormatTraits> AllFormats();
const FormatTraits& TraitsOf(Format format);

struct FileKind {
  Format format;
  bool gzipped;
};
// What WritePatternFile makes of a file with this name.
absl::StatusOr<FileKind> KindOfFileName(const std::filesystem::path& path);

// Fails with InvalidArgument, naming a format that would do, if a file in `format` would not evolve
// exactly as `snapshot` does. Every way of saving checks this.
absl::Status CheckFormatHolds(Format format, const Snapshot& snapshot);

// The lines that open with '#' or '!' at the top of a pattern file, plain or gzipped, as far as its
// first 64 KiB go. It reads no cells, so it is quick at any size.
absl::StatusOr<std::vector<std::string>> OpeningComments(const std::filesystem::path& path);

// The patterns in a zip file, by the names that ReadOptions::zip_entry takes. The list is empty for
// any other kind of file.
absl::StatusOr<std::vector<std::string>> PatternsInZip(const std::filesystem::path& path);

// The first rule file in a text that holds no pattern, as a post may. Its name ends in ".rule".
std::optional<RuleOptions::File> LoneRuleFileIn(std::string_view text);

// Whether `text` has the shape of an apgcode, or of a Catagolue address that holds one.
bool LooksLikeApgcode(std::string_view text);
// The same for the id or the address of a soup; see SoupAddress.
bool LooksLikeSoup(std::string_view text);

// Puts some bytes into the buffer and returns their count, which is 0 only at the end.
using ByteSource = std::function<absl::StatusOr<size_t>(std::span<char>)>;
// Takes the next bytes.
using ByteSink = std::function<absl::Status(std::string_view)>;

// ReadPatternFile for bytes that can be read only once. A long stream is copied to a temporary
// file, in the folder that TMPDIR names. `name` stands for the stream in messages.
absl::StatusOr<LoadedPattern> ReadPatternStream(Universe& universe, const ByteSource& source,
                                                std::string_view name,
                                                const ReadOptions& options = {});

// WritePatternFile for a sink. A failure may come after some bytes have been written.
absl::StatusOr<std::vector<std::string>> WritePatternStream(const ByteSink& sink, FileKind kind,
                                                            const Snapshot& snapshot,
                                                            const PatternInfo& info = {},
                                                            const WriteOptions& options = {});

}  // namespace lifescope
