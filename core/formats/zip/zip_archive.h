#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "formats/text/byte_stream.h"
#include "lifescope/rule.h"

struct zip;

namespace lifescope {

// A zip file, read in place. Nothing is ever written to disk, so the names in it are only labels.
class ZipArchive {
 public:
  static absl::StatusOr<bool> IsOne(const StoredBytes& bytes);
  // `bytes` must outlive the archive.
  static absl::StatusOr<ZipArchive> Open(const StoredBytes& bytes);

  // Of every entry, in UTF-8. A folder's ends in '/'.
  const std::vector<std::string>& names() const { return names_; }
  // The unpacked content of an entry. The archive must outlive the stream.
  absl::StatusOr<std::unique_ptr<ByteStream>> Entry(size_t index) const;

 private:
  std::shared_ptr<zip> archive_;
  std::vector<std::string> names_;
};

// Which of a zip's entries are patterns, rule files and scripts. It goes by their names.

// In the order of their names.
std::vector<std::string> PatternNames(const ZipArchive& archive);
// The entry called `wanted` or, if that is empty, the only pattern.
absl::StatusOr<size_t> ChoosePattern(const ZipArchive& archive, std::string_view wanted);
bool HoldsScript(const ZipArchive& archive);

// Those beside the entry `pattern` come first. `zip_name` is for messages.
absl::StatusOr<std::vector<RuleOptions::File>> ReadRuleFiles(const ZipArchive& archive,
                                                             size_t pattern,
                                                             std::string_view zip_name);

// What messages call an entry.
std::string EntryLabel(const ZipArchive& archive, size_t index, std::string_view zip_name);

}  // namespace lifescope
