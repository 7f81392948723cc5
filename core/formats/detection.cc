#include "formats/detection.h"

#include <algorithm>
#include <optional>

#include "base/status.h"
#include "base/text.h"
#include "formats/codecs/codecs.h"
#include "formats/codecs/life_tags.h"
#include "formats/codecs/run_length.h"
#include "formats/embedded_rules.h"

namespace lifescope {
namespace {

bool OnlyHolds(std::string_view text, std::string_view allowed) {
  return text.find_first_not_of(allowed) == std::string_view::npos;
}

std::optional<Format> FormatBySignature(std::string_view first_line) {
  for (const auto& [signature, format] :
       {std::pair{"[M2]", Format::kMacrocell}, std::pair{"#MCell", Format::kMCell}}) {
    if (StartsWithIgnoringCase(first_line, signature)) return format;
  }
  if (!StartsWithIgnoringCase(first_line, "#Life")) return std::nullopt;
  const std::string_view version = TrimStart(first_line.substr(5));
  if (version.starts_with("1.05")) return Format::kLife105;
  if (version.starts_with("1.06")) return Format::kLife106;
  return std::nullopt;
}

bool Holds(std::string_view text, std::string_view any_of) {
  return text.find_first_of(any_of) != std::string_view::npos;
}

// Finds an RLE header that has run into the comment before it. Prose can hold "x = 1, y = 2" too,
// so it counts only if a body comes next.
class JoinedHeader {
 public:
  void Add(const Line& line) {
    if (found_ || line.continued) return;
    if (line_ != 0 && line.opener != '#') {
      found_ = LooksLikeRleBody(line.text);
      if (found_) return;
      line_ = 0;
    }
    const std::optional<size_t> column = FindRleHeaderInside(line.text);
    if (!column) return;
    const std::string_view body = ParseRleHeader(line.text.substr(*column))->body;
    found_ = LooksLikeRleBody(body);
    line_ = found_ || body.empty() ? line.number : 0;
    column_ = *column;
  }

  // Returns whether there is one.
  bool PutIn(Detection& detection) const {
    if (found_) {
      detection.header_line = line_;
      detection.header_column = column_;
    }
    return found_;
  }

 private:
  bool found_ = false;
  int64_t line_ = 0;
  size_t column_ = 0;
};

// Weighs the formats that have no signature, a line at a time.
class Evidence {
 public:
  // The rule files go to `rules`.
  void Add(const Line& line, EmbeddedRules& rules) {
    if (detection_.format == Format::kMacrocell) return rules.AddMacrocellLine(line);
    if (detection_.format == Format::kRle) rules.AddRleLine(line);
    if (line.text.empty()) return;
    if (!certain_ && !std::exchange(follows_comment_, line.opener == '#')) heading_ = line.number;
    if (rules.is_open()) return;
    if (certain_) {
      if (detection_.header_line != 0) LookForCapitals(line);
      if (detection_.format == Format::kLife105 && !line.IsComment()) AddMargins(line);
      return;
    }
    if (!line.continued) AddLineStart(line);
    if (certain_) return;
    joined_header_.Add(line);
    if (line.opener != '#' && !rle_ended_) {
      const std::string_view body = line.text.substr(0, line.text.find('!'));
      rle_ended_ = body.size() < line.text.size();
      all_rle_ = all_rle_ && OnlyHolds(body, "0123456789bo$ \t");
      has_o_ = has_o_ || body.find('o') != std::string_view::npos;
      has_rle_signs_ = has_rle_signs_ || rle_ended_ || (all_rle_ && Holds(body, "0123456789$"));
    }
    if (line.IsComment()) return;
    has_rows_ = true;
    all_stars_ = all_stars_ && OnlyHolds(line.text, ".*");
    all_plain_ = all_plain_ && OnlyHolds(line.text, ".Oo* \t");
    has_live_ = has_live_ || Holds(line.text, "Oo*");
    AddMargins(line);
  }

  // Gives nothing if there was no text but rule files.
  std::optional<Detection> Verdict() {
    if (lines_ == 0) return std::nullopt;
    if (!certain_) {
      const std::optional<Format> format = LikeliestFormat();
      detection_.format = format.value_or(Format::kRle);
      detection_.has_usual_format = format.has_value();
      detection_.may_be_home_made =
          !format || (format == Format::kPlaintext && !(all_plain_ && has_live_)) ||
          (format == Format::kRle && detection_.header_line == 0 && !has_rle_signs_);
    }
    return std::move(detection_);
  }

 private:
  std::optional<Format> LikeliestFormat() {
    const bool bang = detection_.opens_with_bang;
    const bool plain = has_rows_ && all_plain_;
    const bool bare_rle = all_rle_ && has_o_;
    if (lines_ == 1 && one_line_format_) return one_line_format_;
    if (!plain && !bang && joined_header_.PutIn(detection_)) return Format::kRle;
    if (has_cursor_line_) return Format::kDblife;
    if (has_block_corner_ && (plain || !bare_rle) && has_xlife_tags_) return Format::kXlife;
    if (has_block_corner_ && has_rows_ && (all_stars_ || (plain && !bang))) return Format::kLife105;
    if (has_xlife_tags_ && (opens_with_number_ ? !bare_rle : has_inclusion_ && !has_rows_)) {
      return Format::kXlife;
    }
    if (bang || plain) return Format::kPlaintext;
    return bare_rle ? std::optional(Format::kRle) : std::nullopt;
  }

  void AddLineStart(const Line& line) {
    if (++lines_ == 1) {
      detection_.opens_with_bang = line.opener == '!';
      if (LooksLikeApgcode(line.text)) one_line_format_ = Format::kApgcode;
      if (LooksLikeSoup(line.text)) one_line_format_ = Format::kSoup;
      if (const auto format = FormatBySignature(line.text)) {
        detection_.format = *format;
        certain_ = true;
      }
    }
    if (line.opener == '#') {
      has_block_corner_ = has_block_corner_ || OpensPicture(line.text);
      has_inclusion_ = has_inclusion_ || Inclusion::Parse(line.text);
      has_xlife_tags_ = has_xlife_tags_ || has_inclusion_ || OpensCellList(line.text) ||
                        line.text == "#E" || line.text.starts_with("#U ");
    } else if (!has_rows_ && line.opener != '!') {
      has_cursor_line_ = DblifeCursor(line.text).has_value();
      opens_with_number_ = IsDigit(line.opener) || line.opener == '-';
    }
    if (ParseRleHeader(line.text)) {
      detection_.header_line = line.number;
      detection_.first_line_of_heading = heading_;
      certain_ = true;
    }
  }

  void AddMargins(const Line& line) {
    detection_.has_dots = detection_.has_dots || line.text.find('.') != std::string_view::npos;
    detection_.shared_indent = std::min(detection_.shared_indent, line.indent);
  }

  void LookForCapitals(const Line& line) {
    if (!may_be_in_capitals_ || line.opener == '#') return;
    const std::string_view body = line.text.substr(0, line.text.find('!'));
    const bool fits = OnlyHolds(body, "0123456789BO$ \t");
    detection_.in_capitals = fits && (detection_.in_capitals || Holds(body, "O"));
    may_be_in_capitals_ = fits && body.size() == line.text.size();
  }

  Detection detection_;
  int64_t lines_ = 0;
  bool certain_ = false;
  bool follows_comment_ = false;
  int64_t heading_ = 0;  // Where the present run of comments began.
  JoinedHeader joined_header_;
  bool may_be_in_capitals_ = true;

  std::optional<Format> one_line_format_;
  bool has_block_corner_ = false;
  bool has_xlife_tags_ = false;
  bool has_inclusion_ = false;
  bool has_cursor_line_ = false;
  bool opens_with_number_ = false;
  bool has_rows_ = false;
  bool has_live_ = false;
  bool all_stars_ = true;
  bool all_plain_ = true;
  bool all_rle_ = true;
  bool has_rle_signs_ = false;
  bool rle_ended_ = false;
  bool has_o_ = false;
};

// A post may have numbers, code or a rule in one block, and its pattern in another.
class BlockChoice {
 public:
  void Add(int64_t block, std::optional<Detection> detection) {
    if (!detection) return;
    ++blocks_with_text_;
    detection->block = block;
    // What stands before the blocks is prose, unless it has an RLE header.
    if (block > 0 || detection->header_line != 0) ++rivals_;
    if (!best_ || Rank(*detection) > Rank(*best_)) best_ = std::move(detection);
  }

  std::optional<Detection> Take() && {
    if (best_) {
      best_->rival_blocks = rivals_;
      best_->has_other_text = blocks_with_text_ > 1;
    }
    return std::move(best_);
  }

 private:
  static int Rank(const Detection& detection) {
    if (detection.block == 0) return detection.header_line != 0 ? 3 : 0;
    if (!detection.may_be_home_made) return 4;
    return detection.has_usual_format ? 2 : 1;
  }

  std::optional<Detection> best_;
  int64_t blocks_with_text_ = 0;
  int64_t rivals_ = 0;
};

absl::StatusOr<std::optional<Detection>> DetectAny(LineReader& lines,
                                                   std::vector<RuleOptions::File>& rule_files) {
  EmbeddedRules rules;
  BlockChoice choice;
  Evidence evidence;
  int64_t block = 0;
  while (lines.Next()) {
    if (lines.line().block != block) {
      choice.Add(std::exchange(block, lines.line().block), std::exchange(evidence, {}).Verdict());
      rules.Close();
    }
    evidence.Add(lines.line(), rules);
  }
  RETURN_IF_ERROR(lines.status());
  choice.Add(block, evidence.Verdict());
  rule_files = std::move(rules).Take();
  return std::move(choice).Take();
}

}  // namespace

std::optional<RuleOptions::File> LoneRuleFileIn(std::string_view text) {
  const std::unique_ptr<ByteStream> bytes = MemoryStream(text);
  LineReader lines(*bytes, {}, absl::OkStatus);
  std::vector<RuleOptions::File> rule_files;
  const absl::StatusOr<std::optional<Detection>> found = DetectAny(lines, rule_files);
  // The words of a post are taken for a pattern only for want of anything better.
  if (!found.ok() || rule_files.empty() || (*found && !(*found)->may_be_home_made))
    return std::nullopt;
  return std::move(rule_files.front());
}

absl::StatusOr<Detection> Detect(LineReader& lines) {
  std::vector<RuleOptions::File> rule_files;
  ASSIGN_OR_RETURN(std::optional<Detection> detection, DetectAny(lines, rule_files));
  if (!detection) {
    return absl::InvalidArgumentError(rule_files.empty()
                                          ? "there is no pattern: the text is empty"
                                          : "there is no pattern: this is only a rule file");
  }
  if (!rule_files.empty()) detection->first_rule_file = rule_files[0].name;
  detection->rule_files = std::move(rule_files);
  detection->has_other_text = detection->has_other_text || lines.skipped_text();
  return *std::move(detection);
}

}  // namespace lifescope
