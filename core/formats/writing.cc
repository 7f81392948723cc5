#define ZLIB_CONST
#include <zlib.h>

#include "absl/cleanup/cleanup.h"
#include "base/path_text.h"
#include "base/platform.h"
#include "base/status.h"
#include "base/text.h"
#include "formats/codecs/codecs.h"
#include "formats/text/text_writer.h"
#include "rules/files/rule_file.h"
#include "tree/access.h"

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

// What the evolution of `snapshot` depends on, and a file in this format would lose.
std::optional<std::string> EssentialLoss(const FormatTraits& traits, const Snapshot& snapshot) {
  const Rule& rule = snapshot.rule();
  if (!traits.holds_states && SnapshotAccess::StateTreeOf(snapshot).HasHigherStates())
    return "cells in states above 1";
  if (!traits.holds_rule && rule != Rule()) return "the rule " + Quoted(rule.ToString());
  if (!traits.holds_states && !rule.file_text().empty()) return "the rule's file";
  if (!traits.holds_generation && rule.PhaseAt(snapshot.generation()) != 0)
    return "the generation, which in this rule matters when it is odd";
  return std::nullopt;
}

// A warning for each other fact that it would lose.
std::vector<std::string> HarmlessLosses(const FormatTraits& traits, const Snapshot& snapshot) {
  std::vector<std::string> warnings;
  if (!traits.holds_position && snapshot.Bounds().value_or(Rect()).Corner() != Point{})
    warnings.push_back(CannotHold(traits) + "the pattern's position");
  if (!traits.holds_generation && snapshot.generation() != 0)
    warnings.push_back(CannotHold(traits) + "the generation");
  return warnings;
}

}  // namespace

absl::Status CheckFormatHolds(Format format, const Snapshot& snapshot) {
  return CatchingBadAlloc([&] {
    const std::optional<std::string> loss = EssentialLoss(TraitsOf(format), snapshot);
    if (!loss) return absl::OkStatus();
    return absl::InvalidArgumentError(CannotHold(TraitsOf(format)) + *loss +
                                      "; save as RLE (.rle) or macrocell (.mc) instead");
  });
}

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
    RETURN_IF_ERROR(CheckFormatHolds(kind.format, snapshot));
    const auto write_text = [&](const ByteSink& text_sink) {
      TextWriter out(text_sink, options);
      RETURN_IF_ERROR(codec.write(snapshot, info, out));
      return out.Finish();
    };
    RETURN_IF_ERROR(kind.gzipped ? WriteGzipped(sink, write_text) : write_text(sink));
    return HarmlessLosses(traits, snapshot);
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
    const absl::StatusOr<Rule> rule =
        RuleToSaveIn(path.has_parent_path() ? path.parent_path() : ".", snapshot.rule());
    RETURN_IF_ERROR(WithPlace(rule.status(), name));
    std::vector<std::string> warnings;
    const auto write = [&](const ByteSink& file) {
      ASSIGN_OR_RETURN(warnings,
                       WritePatternStream(file, *kind, snapshot.WithRule(*rule), info, options));
      return absl::OkStatus();
    };
    RETURN_IF_ERROR(
        WithPlace(platform::WriteWholeFile(path, options.stop, write, options.owner_only), name));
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
