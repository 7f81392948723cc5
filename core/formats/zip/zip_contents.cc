#include <algorithm>
#include <initializer_list>

#include "absl/strings/str_cat.h"
#include "base/numbers.h"
#include "base/status.h"
#include "base/text.h"
#include "formats/limits.h"
#include "formats/zip/zip_archive.h"

namespace lifescope {
namespace {

enum class EntryKind { kPattern, kPerhapsPattern, kRuleFile, kScript, kOther };

std::string_view FolderOf(std::string_view name) { return name.substr(0, name.rfind('/') + 1); }
std::string_view WithoutFolder(std::string_view name) { return name.substr(name.rfind('/') + 1); }

EntryKind KindOfEntry(std::string_view name) {
  std::string file = Lowercase(WithoutFolder(name));
  if (file.empty() || file[0] == '.' || name.find("__MACOSX/") != std::string_view::npos) {
    return EntryKind::kOther;
  }
  const auto ends_in = [&](std::initializer_list<std::string_view> endings) {
    return std::ranges::any_of(endings, [&](std::string_view end) { return file.ends_with(end); });
  };
  if (ends_in({".rule", ".table", ".tree"})) return EntryKind::kRuleFile;
  if (ends_in({".lua", ".py", ".pl"})) return EntryKind::kScript;
  if (file.ends_with(".gz")) file.resize(file.size() - 3);
  if (ends_in({".rle", ".mc", ".cells", ".lif", ".life", ".l", ".mcl"})) return EntryKind::kPattern;
  const bool other = file.find("readme") != std::string::npos || file.starts_with("licen") ||
                     ends_in({".colors", ".icons", ".htm", ".html", ".md", ".doc", ".pdf", ".png",
                              ".gif", ".jpg", ".bmp", ".zip", "thumbs.db"});
  return other ? EntryKind::kOther : EntryKind::kPerhapsPattern;
}

std::string QuotedNames(const std::vector<std::string>& names) {
  constexpr size_t kMostListed = 20;
  constexpr size_t kLongestListed = 200;
  std::string list;
  for (size_t i = 0; i < std::min(names.size(), kMostListed); ++i) {
    absl::StrAppend(&list, i == 0 ? "'" : ", '", Printable(names[i].substr(0, kLongestListed)),
                    "'");
  }
  if (names.size() > kMostListed)
    list += " and " + WithCommas(names.size() - kMostListed) + " more";
  return list;
}

// `room` is what is left of the limit on rule files.
absl::StatusOr<std::string> ReadRuleEntry(const ZipArchive& archive, size_t index, uint64_t& room) {
  ASSIGN_OR_RETURN(const std::unique_ptr<ByteStream> bytes, archive.Entry(index));
  std::string text;
  while (true) {
    ASSIGN_OR_RETURN(const std::string_view chunk, bytes->Next());
    if (chunk.empty()) return text;
    if (chunk.size() > room) {
      return absl::OutOfRangeError("the zip's rule files are past the limit of 16 MiB");
    }
    room -= chunk.size();
    text += chunk;
  }
}

}  // namespace

std::vector<std::string> PatternNames(const ZipArchive& archive) {
  std::vector<std::string> names;
  // Beside a file that is named as a pattern, one such as "notes.txt" is not taken for another.
  for (const EntryKind kind : {EntryKind::kPattern, EntryKind::kPerhapsPattern}) {
    for (const std::string& name : archive.names()) {
      if (KindOfEntry(name) == kind) names.push_back(name);
    }
    if (!names.empty()) break;
  }
  std::ranges::sort(names);
  return names;
}

absl::StatusOr<size_t> ChoosePattern(const ZipArchive& archive, std::string_view wanted) {
  const std::vector<std::string> patterns = PatternNames(archive);
  if (wanted.empty()) {
    if (patterns.empty()) return absl::InvalidArgumentError("the zip holds no pattern file");
    if (patterns.size() > 1) {
      return absl::InvalidArgumentError("the zip holds " + WithCommas(patterns.size()) +
                                        " patterns; choose one of " + QuotedNames(patterns));
    }
    wanted = patterns[0];
  }
  const auto found = std::ranges::find(archive.names(), wanted);
  if (found != archive.names().end()) return found - archive.names().begin();
  return absl::InvalidArgumentError(
      "the zip has no entry " + Quoted(wanted) +
      (patterns.empty() ? "" : "; it holds " + QuotedNames(patterns)));
}

bool HoldsScript(const ZipArchive& archive) {
  return std::ranges::count(archive.names(), EntryKind::kScript, KindOfEntry) != 0;
}

absl::StatusOr<std::vector<RuleOptions::File>> ReadRuleFiles(const ZipArchive& archive,
                                                             size_t pattern,
                                                             std::string_view zip_name) {
  const std::vector<std::string>& names = archive.names();
  std::vector<RuleOptions::File> files;
  uint64_t room = kMaxZippedRuleBytes;
  for (const bool beside : {true, false}) {
    for (size_t i = 0; i < names.size(); ++i) {
      if (KindOfEntry(names[i]) != EntryKind::kRuleFile) continue;
      if ((FolderOf(names[i]) == FolderOf(names[pattern])) != beside) continue;
      ASSIGN_OR_RETURN(std::string text, ReadRuleEntry(archive, i, room));
      files.push_back({std::string(WithoutFolder(names[i])), std::move(text),
                       EntryLabel(archive, i, zip_name)});
    }
  }
  return files;
}

std::string EntryLabel(const ZipArchive& archive, size_t index, std::string_view zip_name) {
  return std::string(zip_name) + "/" + Printable(archive.names()[index]);
}

}  // namespace lifescope
