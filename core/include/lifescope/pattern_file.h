#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "lifescope/rule.h"
#include "lifescope/snapshot.h"
#include "lifescope/universe.h"

namespace lifescope {

// All can be read, and the first four can be written. Later releases may add to the list.
enum class Format {
  kRle,
  kMacrocell,
  kPlaintext,
  kLife106,
  kLife105,
  kMCell,
  kApgcode,
  kXlife,
  kDblife,
  kCoordinates,
  kSoup
};

// What a file says about its pattern. The text is UTF-8 and may hold control characters.
struct PatternInfo {
  std::string name;
  std::string author;
  std::vector<std::string> comments;  // One for each line.

  friend bool operator==(const PatternInfo&, const PatternInfo&) = default;
};

struct LoadedPattern {
  Snapshot snapshot;
  PatternInfo info;
  Format format = Format::kRle;
  std::vector<std::string> warnings;
  // The source held more than was kept, such as a second pattern, so saving over it loses that.
  bool partial = false;
};

struct ReadOptions {
  // Replaces the file's rule, even one that would be refused. States change as in
  // Universe::ChangeRule, with a warning.
  std::optional<Rule> rule = {};
  std::stop_token stop = {};
  // Called now and then, on the calling thread, with the share done from 0 to 1.
  std::function<void(double)> progress = {};
  // If false, a History or Super pattern becomes its live cells under the plain rule.
  bool marks = true;
  // As RuleOptions::folders.
  std::optional<std::vector<std::filesystem::path>> rule_folders = {};
  // The pattern to open from a zip that holds several.
  std::string zip_entry = {};
};

// Reads a pattern in any format, plain, gzipped or in a zip. The content decides the format, not
// the name. Bad input gives a message of the form "name:line: cause". Also fails as Universe
// describes.
//
// A pattern that is off its bounded grid is moved onto it, with a warning. One that is too large
// for that is read whole, and must be cropped or given another grid before it can run.
absl::StatusOr<LoadedPattern> ReadPatternFile(Universe& universe, const std::filesystem::path& path,
                                              const ReadOptions& options = {});
// The same for bytes in memory. `name` stands for the file in messages.
absl::StatusOr<LoadedPattern> ParsePattern(Universe& universe, std::string_view bytes,
                                           std::string_view name = "text",
                                           const ReadOptions& options = {});

struct WriteOptions {
  std::stop_token stop = {};
  // Called now and then, on the calling thread, with the share done from 0 to 1.
  std::function<void(double)> progress = {};
  // If WritePatternFile creates the file, only its owner can ever read it, whatever the umask or
  // the folder's default ACL. A file that exists keeps its own permissions.
  bool owner_only = false;
  // RLE keeps the empty rows and columns of this box round the cells.
  std::optional<Rect> frame = {};
};

// Saves in the format that the extension names: .rle, .mc, .cells or .lif, each also with .gz.
// A format in which the pattern would evolve differently is InvalidArgument, and one for which it
// is too large OutOfRange. Returns a warning if the position or the generation is left out. After
// any failure an older file of that name is untouched. Any thread may call it.
absl::StatusOr<std::vector<std::string>> WritePatternFile(const std::filesystem::path& path,
                                                          const Snapshot& snapshot,
                                                          const PatternInfo& info = {},
                                                          const WriteOptions& options = {});
// The text of such a file. Equal patterns give equal text.
absl::StatusOr<std::string> FormatPattern(Format format, const Snapshot& snapshot,
                                          const PatternInfo& info = {},
                                          const WriteOptions& options = {});

}  // namespace lifescope
