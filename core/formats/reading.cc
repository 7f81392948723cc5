#include <iterator>

#include "base/path_text.h"
#include "base/status.h"
#include "formats/codecs/codecs.h"
#include "formats/detection.h"
#include "formats/read_context.h"
#include "formats/zip/zip_archive.h"
#include "tree/access.h"

namespace lifescope {
namespace {

// The share of the time that detection takes, for the progress figure.
constexpr double kDetectionShare = 0.15;

// The text is read twice, because its last line can change the meaning of its first: a stray byte
// changes the encoding, and a code fence makes all before it prose. The first pass works out the
// format, and the second reads the cells. Neither keeps the text.
class PatternReader {
 public:
  PatternReader(Universe& universe, ByteStream& bytes, const ReadOptions& options)
      : universe_(universe), bytes_(bytes), options_(options) {}

  // `rule_lookup` has the rule files that are beside the text.
  absl::StatusOr<LoadedPattern> Read(std::string_view name, RuleOptions rule_lookup) {
    ASSIGN_OR_RETURN(Detection detection, DetectFormat());
    block_ = detection.block;
    if (detection.may_be_home_made) {
      LineReader lines(bytes_, block_, [&] { return OnChunk(kDetectionShare, kDetectionShare); });
      RETURN_IF_ERROR(DetectHomeMade(lines, detection));
    }
    const size_t embedded = detection.rule_files.size();
    for (RuleOptions::File& file : detection.rule_files) file.origin = name;
    rule_lookup.files.insert(rule_lookup.files.begin(),
                             std::make_move_iterator(detection.rule_files.begin()),
                             std::make_move_iterator(detection.rule_files.end()));
    rule_lookup.folders = options_.rule_folders;
    rule_lookup.stop = options_.stop;
    LineReader lines(bytes_, block_, [&] { return OnChunk(kDetectionShare, 1); });
    ReadContext context(UniverseAccess::StoreOf(universe_), lines, detection, options_,
                        std::move(rule_lookup));
    const absl::StatusOr<Snapshot> cells = CodecOf(detection.format).read(context);
    // To a format's reader, a failure to read looks like the end of the text, and a rule that was
    // stopped looks like one that is unknown.
    RETURN_IF_ERROR(lines.status());
    RETURN_IF_ERROR(Interrupt(options_.stop).Check());
    failed_line_ = context.line_at_fault();
    RETURN_IF_ERROR(cells.status());
    failed_line_ = 0;
    if (detection.rival_blocks > 1) {
      context.Warn("there is more than one pattern or code block here; only " +
                   (detection.block == 0 ? std::string("the pattern above the blocks")
                                         : "block " + std::to_string(detection.block)) +
                   " was opened");
    }
    if (detection.has_other_text ||
        embedded > (context.rules().rule().file_text().empty() ? 0U : 1U)) {
      context.MarkPartial();
    }
    return std::move(context).Finish(*cells);
  }

  int64_t failed_line() const { return failed_line_; }

 private:
  absl::Status OnChunk(double from, double to) const {
    if (options_.progress) options_.progress(from + (to - from) * bytes_.Progress());
    return Interrupt(options_.stop).Check();
  }

  absl::StatusOr<Detection> DetectFormat() {
    LineReader lines(bytes_, block_, [&] { return OnChunk(0, kDetectionShare); });
    absl::StatusOr<Detection> detection = Detect(lines);
    if (absl::IsInvalidArgument(lines.status())) RETURN_IF_ERROR(FindDamage());
    return detection;
  }

  // Damaged gzip data can inflate to junk well before its checksum fails. Reading on finds the
  // damage, which is a better message than one about the junk.
  absl::Status FindDamage() {
    for (uint64_t total = 0; total < (uint64_t{64} << 20);) {
      ASSIGN_OR_RETURN(const std::string_view chunk, bytes_.Next());
      if (chunk.empty()) break;
      total += chunk.size();
    }
    return absl::OkStatus();
  }

  Universe& universe_;
  ByteStream& bytes_;
  const ReadOptions& options_;
  std::optional<int64_t> block_;
  int64_t failed_line_ = 0;
};

// This and ReadPattern pass on a failure to open `bytes`, with the name in front.
absl::StatusOr<LoadedPattern> ReadText(Universe& universe,
                                       absl::StatusOr<std::unique_ptr<ByteStream>> bytes,
                                       std::string_view name, const ReadOptions& options,
                                       RuleOptions rule_lookup) {
  if (bytes.ok()) bytes = Unpacked(*std::move(bytes));
  if (!bytes.ok()) return WithPlace(bytes.status(), name);
  PatternReader reader(universe, **bytes, options);
  absl::StatusOr<LoadedPattern> pattern = reader.Read(name, std::move(rule_lookup));
  if (!pattern.ok()) return WithPlace(pattern.status(), name, reader.failed_line());
  RETURN_IF_ERROR(WithPlace(CountInBudget(universe, pattern->snapshot.rule(), options.stop), name));
  return pattern;
}

absl::StatusOr<LoadedPattern> ReadZip(Universe& universe, const StoredBytes& bytes,
                                      std::string_view name, const ReadOptions& options,
                                      RuleOptions rule_lookup) {
  const absl::StatusOr<ZipArchive> archive = ZipArchive::Open(bytes);
  RETURN_IF_ERROR(WithPlace(archive.status(), name));
  const absl::StatusOr<size_t> entry = ChoosePattern(*archive, options.zip_entry);
  RETURN_IF_ERROR(WithPlace(entry.status(), name));
  absl::StatusOr<std::vector<RuleOptions::File>> rule_files = ReadRuleFiles(*archive, *entry, name);
  RETURN_IF_ERROR(WithPlace(rule_files.status(), name));
  rule_lookup.files = *std::move(rule_files);
  ASSIGN_OR_RETURN(LoadedPattern pattern,
                   ReadText(universe, archive->Entry(*entry), EntryLabel(*archive, *entry, name),
                            options, std::move(rule_lookup)));
  if (HoldsScript(*archive))
    pattern.warnings.emplace_back("the zip holds a script, which was not run");
  pattern.partial = true;
  return pattern;
}

absl::StatusOr<LoadedPattern> ReadPattern(Universe& universe,
                                          absl::StatusOr<std::unique_ptr<StoredBytes>> bytes,
                                          std::string_view name, const ReadOptions& options,
                                          RuleOptions rule_lookup = {}) {
  RETURN_IF_ERROR(WithPlace(bytes.status(), name));
  const absl::StatusOr<bool> zipped = ZipArchive::IsOne(**bytes);
  RETURN_IF_ERROR(WithPlace(zipped.status(), name));
  if (*zipped) return ReadZip(universe, **bytes, name, options, std::move(rule_lookup));
  return ReadText(universe, *std::move(bytes), name, options, std::move(rule_lookup));
}

absl::StatusOr<std::vector<std::string>> ListZip(const std::filesystem::path& path) {
  // A pipe can be read only once, and that is left to the reader.
  if (std::error_code error; std::filesystem::is_other(path, error))
    return std::vector<std::string>();
  ASSIGN_OR_RETURN(const std::unique_ptr<StoredBytes> bytes, FileStream(path, {}));
  ASSIGN_OR_RETURN(const bool zipped, ZipArchive::IsOne(*bytes));
  if (!zipped) return std::vector<std::string>();
  ASSIGN_OR_RETURN(const ZipArchive archive, ZipArchive::Open(*bytes));
  return PatternNames(archive);
}

}  // namespace

absl::StatusOr<LoadedPattern> ReadPatternStream(Universe& universe, const ByteSource& source,
                                                std::string_view name, const ReadOptions& options) {
  return CatchingBadAlloc(
      [&] { return ReadPattern(universe, SpooledStream(source), name, options); });
}

absl::StatusOr<LoadedPattern> ReadPatternFile(Universe& universe, const std::filesystem::path& path,
                                              const ReadOptions& options) {
  return CatchingBadAlloc([&] {
    return ReadPattern(universe, FileStream(path, options.stop), PathToUtf8(path), options,
                       {.pattern_folder = path.has_parent_path() ? path.parent_path() : "."});
  });
}

absl::StatusOr<std::vector<std::string>> PatternsInZip(const std::filesystem::path& path) {
  return CatchingBadAlloc([&]() -> absl::StatusOr<std::vector<std::string>> {
    absl::StatusOr<std::vector<std::string>> names = ListZip(path);
    RETURN_IF_ERROR(WithPlace(names.status(), PathToUtf8(path)));
    return names;
  });
}

absl::StatusOr<std::vector<std::string>> OpeningComments(const std::filesystem::path& path) {
  return CatchingBadAlloc([&]() -> absl::StatusOr<std::vector<std::string>> {
    ASSIGN_OR_RETURN(std::unique_ptr<ByteStream> bytes, FileStream(path, {}));
    ASSIGN_OR_RETURN(bytes, Unpacked(std::move(bytes)));
    LineReader lines(*bytes, {}, absl::OkStatus);
    std::vector<std::string> comments;
    for (size_t read = 0; read < size_t{64} << 10 && lines.Next();) {
      const Line& line = lines.line();
      if (line.IsComment()) {
        comments.emplace_back(line.text);
      } else if (!line.text.starts_with("[M2]")) {
        break;
      }
      read += line.text.size() + 1;
    }
    RETURN_IF_ERROR(lines.status());
    return comments;
  });
}

absl::StatusOr<LoadedPattern> ParsePattern(Universe& universe, std::string_view bytes,
                                           std::string_view name, const ReadOptions& options) {
  return CatchingBadAlloc(
      [&] { return ReadPattern(universe, MemoryStream(bytes), name, options); });
}

}  // namespace lifescope
