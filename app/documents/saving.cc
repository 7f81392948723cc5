#include "documents/saving.h"

#include "absl/strings/match.h"
#include "base/path_text.h"
#include "base/status.h"
#include "lifescope/formats.h"

namespace lifescope {

SaveAction SaveActionFor(const FileLink& file) {
  if (!KindOfFileName(file.path).ok()) return SaveAction::kAskForName;
  return file.unsafe_to_overwrite ? SaveAction::kAskBeforeOverwriting : SaveAction::kWrite;
}

absl::StatusOr<bool> HasChangedOnDisk(const FileLink& file, const std::stop_token& stop) {
  const absl::StatusOr<std::optional<Fingerprint>> now = FingerprintOf(file.path, stop);
  if (absl::IsCancelled(now.status())) return now.status();
  return !now.ok() || (now->has_value() && *now != file.content);
}

Format SuggestedFormat(const FileLink& file, const Snapshot& pattern) {
  const absl::StatusOr<FileKind> kind = KindOfFileName(file.path);
  const bool suits =
      kind.ok() && !file.unsafe_to_overwrite && CheckFormatHolds(kind->format, pattern).ok();
  return suits ? kind->format : Format::kRle;
}

std::string StemOf(const std::filesystem::path& path) {
  const bool gzipped = absl::EqualsIgnoreCase(PathToUtf8(path.extension()), ".gz");
  return PathToUtf8((gzipped ? path.stem() : path).stem());
}

absl::StatusOr<std::vector<std::string>> Save(Explorer& explorer, uint64_t identity,
                                              const std::filesystem::path& path,
                                              const WriteOptions& options,
                                              const std::optional<ViewScript>& view) {
  if (explorer.file().identity != identity) return AnotherPatternWasOpened();
  ASSIGN_OR_RETURN(const FileKind kind, KindOfFileName(path));
  const Snapshot& present = explorer.present();
  // A file with no position opens with its corner at the origin.
  const Point shift =
      TraitsOf(kind.format).holds_position ? Point() : -present.Bounds().value_or(Rect()).Corner();
  const PatternInfo info = InfoToWrite(
      explorer.info(), explorer.file().anchor.value_or(ScriptAnchor()), present, shift, view);
  std::vector<std::string> warnings;
  RETURN_IF_ERROR(explorer.WithRoom([&] {
    ASSIGN_OR_RETURN(warnings, WritePatternFile(path, present, info, options));
    return absl::OkStatus();
  }));
  explorer.MarkSaved(path, FingerprintOf(path, {}).value_or(std::nullopt));
  return warnings;
}

}  // namespace lifescope
