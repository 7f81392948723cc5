#define ZLIB_CONST
#include <zlib.h>

#include "absl/cleanup/cleanup.h"
#include "base/path_text.h"
#include "base/platform.h"
#include "base/status.h"
#include "base/text.h"
#include "formats/registry.h"
#include "formats/text/text_writer.h"
#include "rules/rule_notation.h"
#include "tree/snapshot_access.h"

namespace lifescope {
namespace {

// Passes what `write` produces to `sink` as gzip. zlib's header has no time in it, so equal text
// gives equal bytes.
absl::Status WriteGzipped(const ByteSink& sink,
                          absl::FunctionRef<absl::Status(const ByteSink&)> write) {
  z_stream zlib{};
  if (deflateInit2(&zlib, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + 16, 8,
                   Z_DEFAULT_STRATEGY) != Z_OK) {
    return OutOfMemory();
  }
  const absl::Cleanup end = [&] { deflateEnd(&zlib); };
  std::string packed(size_t{64} << 10, '\0');
  const auto deflate_all = [&](std::string_view text, int flush) {
    zlib.next_in = reinterpret_cast<const Bytef*>(text.data());
    zlib.avail_in = static_cast<uInt>(text.size());
    do {
      zlib.next_out = reinterpret_cast<Bytef*>(packed.data());
      zlib.avail_out = static_cast<uInt>(packed.size());
      deflate(&zlib, flush);
      RETURN_IF_ERROR(sink(std::string_view(packed).substr(0, packed.size() - zlib.avail_out)));
    } while (zlib.avail_out == 0);
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(write([&](std::string_view text) { return deflate_all(text, Z_NO_FLUSH); }));
  return deflate_all({}, Z_FINISH);
}

std::string CannotHold(const FormatTraits& traits) {
  return std::string(traits.format == Format::kPlaintext ? traits.key : traits.title) +
         " cannot hold ";
}

// A warning for each fact about `snapshot` that a file in this format would lose.
std::vector<std::string> Losses(const FormatTraits& traits, const Snapshot& snapshot) {
  const std::string cannot_hold = CannotHold(traits);
  std::vector<std::string> warnings;
  if (!traits.holds_rule && snapshot.rule() != Rule()) {
    warnings.push_back(cannot_hold + "the rule " + snapshot.rule().ToString() +
                       "; the file will open as Life");
  }
  if (traits.holds_rule && !traits.holds_states && !snapshot.rule().file_text().empty()) {
    warnings.push_back(cannot_hold + "the rule's file; keep a copy of that beside the pattern");
  }
  if (!traits.holds_position && snapshot.Bounds().value_or(Rect()).Corner() != Point{}) {
    warnings.push_back(cannot_hold + "the pattern's position");
  }
  if (!traits.holds_generation && snapshot.generation() != 0) {
    const bool changes_phase =
        traits.holds_rule && IsOddPhase(snapshot.rule(), snapshot.generation());
    warnings.push_back(
        cannot_hold + "the generation" +
        (changes_phase ? "; it is odd, so in this rule the file will evolve differently" : ""));
  }
  return warnings;
}

}  // namespace

absl::StatusOr<std::vector<std::string>> WritePatternStream(const ByteSink& sink, FileKind kind,
                                                            const Snapshot& snapshot,
                                                            const PatternInfo& info,
                                                            const WriteOptions& options) {
  return CatchingBadAlloc([&]() -> absl::StatusOr<std::vector<std::string>> {
    const FormatTraits& traits = TraitsOf(kind.format);
    const Codec& codec = CodecOf(kind.format);
    if (codec.write == nullptr) {
      return absl::InvalidArgumentError(std::string(traits.title) + " can be read but not written");
    }
    if (snapshot.generation() < 0) {
      return absl::InvalidArgumentError("no format holds a negative generation");
    }
    if (!traits.holds_states && SnapshotAccess::StateTreeOf(snapshot).HasHigherStates()) {
      return absl::InvalidArgumentError(
          CannotHold(traits) +
          "cells in states above 1; save as RLE (.rle) or macrocell (.mc) instead");
    }
    const auto write_text = [&](const ByteSink& text_sink) {
      TextWriter out(text_sink, options);
      RETURN_IF_ERROR(codec.write(snapshot, info, out));
      return out.Finish();
    };
    RETURN_IF_ERROR(kind.gzipped ? WriteGzipped(sink, write_text) : write_text(sink));
    return Losses(traits, snapshot);
  });
}

absl::StatusOr<std::vector<std::string>> WritePatternFile(const std::filesystem::path& path,
                                                          const Snapshot& snapshot,
                                                          const PatternInfo& info,
                                                          const WriteOptions& options) {
  return CatchingBadAlloc([&]() -> absl::StatusOr<std::vector<std::string>> {
    const absl::StatusOr<FileKind> kind = KindOfFileName(path);
    const std::string name = PathToUtf8(path);
    RETURN_IF_ERROR(WithPlace(kind.status(), name));
    std::vector<std::string> warnings;
    const absl::Status status =
        platform::ReplaceFile(path, options.stop, [&](const ByteSink& file) {
          ASSIGN_OR_RETURN(warnings, WritePatternStream(file, *kind, snapshot, info, options));
          return absl::OkStatus();
        });
    RETURN_IF_ERROR(WithPlace(status, name));
    return warnings;
  });
}

absl::StatusOr<std::string> FormatPattern(Format format, const Snapshot& snapshot,
                                          const PatternInfo& info, const WriteOptions& options) {
  std::string text;
  const auto append = AppendingTo(text);
  RETURN_IF_ERROR(
      WritePatternStream(std::ref(append), {format, false}, snapshot, info, options).status());
  return text;
}

}  // namespace lifescope
