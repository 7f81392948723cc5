#include <optional>

#include "absl/strings/str_cat.h"
#include "base/geometry.h"
#include "base/numbers.h"
#include "base/status.h"
#include "base/text.h"
#include "formats/codecs/codecs.h"
#include "formats/codecs/run_length.h"
#include "formats/embedded_rules.h"
#include "tree/row_scan.h"

namespace lifescope {
namespace {

class RleReader {
 public:
  explicit RleReader(ReadContext& context) : context_(context) {}

  absl::StatusOr<Snapshot> Read() {
    ASSIGN_OR_RETURN(const std::string_view first_items, ReadUpToBody());
    if (context_.rules().rule().grid().IsBounded())
      context_.set_script_origin(-Point{size_.x >> 1, size_.y >> 1});
    RunLengthDecoder decoder(context_, RunLengthDecoder::Dialect::kRle, Origin());
    ASSIGN_OR_RETURN(std::string_view rest, decoder.Feed(first_items));
    while (!decoder.closed() && context_.NextLine()) {
      const Line& line = context_.line();
      if (line.opener == '#' && line.number != context_.detection().header_line) {
        ReadLateComment(line);
      } else {
        ASSIGN_OR_RETURN(rest, decoder.Feed(line.text));
      }
    }
    if (decoder.closed()) ReadAfterBody(TrimStart(rest));
    ASSIGN_OR_RETURN(Snapshot cells, decoder.Finish());
    RETURN_IF_ERROR(CheckAgainstHeader(decoder));
    return cells;
  }

 private:
  Point Origin() const {
    if (position_ || fallback_position_) return position_ ? *position_ : *fallback_position_;
    const Grid& grid = context_.rules().rule().grid();
    const auto fits = [](const BigInt& size, int64_t side) {
      return size > 0 && (side == 0 || size <= side);
    };
    if (grid.IsBounded() && fits(size_.x, grid.width) && fits(size_.y, grid.height)) {
      const Point corner = -Point{size_.x >> 1, size_.y >> 1};
      // The first blocks start at the body's first cell.
      const Lattice lattice = context_.rules().rule().lattice();
      return lattice.has_blocks() ? lattice.Aligned(corner) : corner;
    }
    return {grid.left(), grid.top()};
  }

  absl::Status ReadHeader(const RleHeader& header) {
    ASSIGN_OR_RETURN(size_.x, ParseInteger(header.width, "the width"));
    ASSIGN_OR_RETURN(size_.y, ParseInteger(header.height, "the height"));
    // The size is only a hint, and a negative one gives none.
    if (size_.x < 0 || size_.y < 0) size_ = {};
    if (!header.rule.empty()) NameRule(header.rule);
    past_header_ = true;
    return absl::OkStatus();
  }

  // As in Golly, the last line to name a rule decides.
  void NameRule(std::string_view text) {
    const std::string earlier = std::exchange(rule_, WithoutRemark(context_, text));
    rule_line_ = context_.line().number;
    if (past_header_ && !earlier.empty() && Lowercase(earlier) != Lowercase(rule_) &&
        !context_.rules().is_replaced()) {
      context_.Warn("the rule is given as " + Quoted(earlier) + " and then as " + Quoted(rule_) +
                    "; the last was taken");
    }
  }

  void ReadProse(std::string_view text) {
    std::string_view rule = RuleOnItsOwnLine(text).value_or("");
    if (rule.ends_with(',')) rule.remove_suffix(1);
    !rule.empty() && context_.rules().Knows(rule) ? NameRule(rule) : context_.AddComment(text);
  }

  // Reads a line that does not belong to a rule file. Returns the part of it that is body.
  absl::StatusOr<std::string_view> ReadOpeningLine(const Line& line) {
    const Detection& detection = context_.detection();
    std::string_view text = line.text;
    if (line.number == detection.header_line && !past_header_) {
      const size_t column = std::min(detection.header_column, text.size());
      RETURN_IF_ERROR(ReadJoinedComments(text.substr(0, column)));
      text.remove_prefix(column);
    } else if (line.number == detection.header_line) {
      return text;
    } else if (line.opener == '#') {
      RETURN_IF_ERROR(ReadTag(text));
      return "";
    } else if (line.number < detection.header_line || (text.empty() && !past_header_)) {
      ReadProse(text);
      return "";
    }
    if (const std::optional<RleHeader> header = ParseRleHeader(text)) {
      RETURN_IF_ERROR(ReadHeader(*header));
      return header->body;
    }
    const std::optional<std::string_view> rule = RuleOnItsOwnLine(text);
    if (rule) NameRule(*rule);
    return rule ? "" : text;
  }

  // Returns the part of the present line that is body.
  absl::StatusOr<std::string_view> ReadUpToBody() {
    std::string_view body;
    bool in_rule_file = false;
    while (body.empty() && context_.NextLine()) {
      const Line& line = context_.line();
      in_rule_file = (in_rule_file || (!line.continued && EmbeddedRules::Opens(line.text))) &&
                     line.number < context_.detection().first_line_of_heading;
      if (in_rule_file) continue;
      ASSIGN_OR_RETURN(body, ReadOpeningLine(line));
    }
    const std::string& rule_file = context_.detection().first_rule_file;
    if (rule_.empty()) rule_ = rule_file.substr(0, rule_file.rfind('.'));
    if (rule_.empty() && !doubtful_rule_.empty() && !context_.rules().is_replaced()) {
      context_.Warn(Quoted(doubtful_rule_) + " after #R is not a known rule, so the rule is Life");
    }
    const absl::Status status = context_.SetRule(rule_);
    if (status.ok()) return body;
    context_.Blame(rule_line_ != 0 ? rule_line_ : context_.detection().header_line);
    return status;
  }

  // Reads what stands before the header on its line, when line ends have been lost.
  absl::Status ReadJoinedComments(std::string_view text) {
    while (!(text = Trim(text)).empty()) {
      const std::string_view one = TrimEnd(text.substr(0, text.find(" #")));
      text.remove_prefix(one.size());
      if (one[0] == '#') {
        RETURN_IF_ERROR(ReadTag(one));
      } else {
        ReadProse(one);
      }
    }
    return absl::OkStatus();
  }

  // Returns false if `text`, which follows "#r" or "#R", is only a remark.
  bool ReadRuleTag(std::string_view tag, std::string_view text) {
    std::string_view others = text;
    const std::string_view first = TakeWord(others);
    if (first.empty()) return true;
    if (IsMeantAsRule(first) || (others.empty() && tag == "#r") || context_.rules().Knows(text)) {
      NameRule(text);
      return true;
    }
    if (others.empty()) doubtful_rule_ = first;
    return false;
  }

  absl::Status ReadTag(std::string_view text) {
    std::string_view rest = text;
    const std::string_view tag = context_.line().continued ? "" : TakeWord(rest);
    if (Lowercase(tag) == "#cxrle") return ReadExtension(rest);
    if (tag == "#P" || tag == "#R") {
      absl::StatusOr<Point> position = ParseCoordinates(rest);
      if (!absl::IsInvalidArgument(position.status())) {
        ASSIGN_OR_RETURN(fallback_position_, std::move(position));
        return absl::OkStatus();
      }
    }
    if ((tag == "#r" || tag == "#R") && ReadRuleTag(tag, Trim(rest))) return absl::OkStatus();
    if (StartsWithIgnoringCase(tag, "#r") && tag.size() > 2 && rest.empty() &&
        IsMeantAsRule(tag.substr(2))) {
      NameRule(tag.substr(2));
    } else {
      context_.AddHashComment(text);
    }
    return absl::OkStatus();
  }

  // "Pos=x,y" and "Gen=n", with blanks anywhere.
  absl::Status ReadExtension(std::string_view text) {
    std::string packed = Lowercase(text);
    std::erase_if(packed, IsBlank);
    const auto value_of = [&](std::string_view key) -> std::optional<std::string_view> {
      const size_t start = packed.find(key);
      if (start == std::string::npos) return std::nullopt;
      const std::string_view rest = std::string_view(packed).substr(start + key.size());
      const std::string_view value = rest.substr(0, rest.find('='));
      // What precedes the next '=' ends in that key's name.
      const size_t last_digit =
          value.size() == rest.size() ? std::string::npos : value.find_last_of("0123456789");
      return last_digit == std::string::npos ? value : value.substr(0, last_digit + 1);
    };
    if (const auto position = value_of("pos=")) {
      ASSIGN_OR_RETURN(position_, ParseCoordinates(*position));
    }
    const auto generation = value_of("gen=");
    return generation ? context_.SetGeneration(*generation) : absl::OkStatus();
  }

  // The cells that have been read were placed and checked by the rule so far.
  void ReadLateComment(const Line& line) {
    std::string_view rest = line.text;
    if (!line.continued && Lowercase(TakeWord(rest)) == "#r" && rule_.empty() &&
        IsMeantAsRule(Trim(rest)) && !context_.rules().is_replaced()) {
      context_.Warn(
          Quoted(line.text) +
          " was taken for a comment, so the rule is Life; a rule must be above the cells");
    }
    context_.AddHashComment();
  }

  void ReadAfterBody(std::string_view rest_of_line) {
    bool in_rule_file = false;
    bool second_pattern = false;
    const auto read = [&](std::string_view text, bool hash_comment) {
      const bool is_body = !in_rule_file && LooksLikeRleBody(text) &&
                           text.find_first_of("$!") != std::string_view::npos;
      second_pattern = second_pattern || is_body || ParseRleHeader(text).has_value();
      if (second_pattern || in_rule_file || text.empty()) return;
      hash_comment ? ReadLateComment(context_.line()) : context_.AddComment(text);
    };
    read(rest_of_line, false);
    while (context_.NextLine()) {
      const Line& line = context_.line();
      in_rule_file = in_rule_file || (!line.continued && EmbeddedRules::Opens(line.text));
      read(line.text, line.opener == '#');
    }
    if (second_pattern) context_.NoteSecondPattern();
  }

  absl::Status CheckAgainstHeader(const RunLengthDecoder& decoder) {
    if (!decoder.closed()) {
      if (decoder.Rows() < size_.y) {
        return absl::InvalidArgumentError(
            absl::StrCat("truncated: there is no closing '!', and only ", ShortForm(decoder.Rows()),
                         " of ", ShortForm(size_.y), " rows"));
      }
      context_.Warn("there is no closing '!', so the pattern may have been cut short");
    }
    if (const Point extent = decoder.LiveExtent();
        size_ != Point{} && (extent.x > size_.x || extent.y > size_.y)) {
      context_.Warn(absl::StrCat("some cells lie outside the declared size of ", ShortForm(size_.x),
                                 " by ", ShortForm(size_.y), "; all were kept"));
    }
    return absl::OkStatus();
  }

  ReadContext& context_;
  std::string rule_;
  int64_t rule_line_ = 0;
  std::string doubtful_rule_;  // A lone word after #R.
  std::optional<Point> position_;
  std::optional<Point> fallback_position_;
  Point size_;
  bool past_header_ = false;
};

// Writes items and wraps lines between them.
class ItemWriter {
 public:
  explicit ItemWriter(TextWriter& out) : out_(out) {}

  void Write(int64_t count, char symbol) {
    if (count == 0) return;
    StartItem(count, 1);
    out_.Write(symbol);
  }

  // `state` is not 0.
  void WriteState(int64_t count, int state) {
    const int group = (state - 1) / kStatesPerPrefix;
    StartItem(count, group == 0 ? 1 : 2);
    if (group != 0) out_.Write(static_cast<char>('p' + group - 1));
    out_.Write(static_cast<char>('A' + (state - 1) % kStatesPerPrefix));
  }

 private:
  // Writes the count, on a line that has room for the symbols too.
  void StartItem(int64_t count, size_t symbols) {
    if (count == 1) return MakeRoom(symbols);
    const absl::AlphaNum digits(count);
    MakeRoom(digits.size() + symbols);
    out_.Write({digits.data(), digits.size()});
  }

  void MakeRoom(size_t length) {
    constexpr size_t kLineLength = 70;
    column_ += length;
    if (column_ <= kLineLength) return;
    // Unlike a lone character, a string also passes on a full buffer.
    out_.Write("\n");
    column_ = length;
  }

  TextWriter& out_;
  size_t column_ = 0;
};

}  // namespace

absl::StatusOr<Snapshot> ReadRle(ReadContext& context) { return RleReader(context).Read(); }

absl::Status WriteRle(const Snapshot& snapshot, const PatternInfo& info, TextWriter& out) {
  // At a few bytes a cell, more would come near the limit on text.
  constexpr int64_t kMaxCells = 250'000'000;
  const Rect occupied = snapshot.Bounds().value_or(out.options().frame.value_or(Rect()));
  Rect bounds = Hull(occupied, out.options().frame.value_or(occupied));
  // LifeViewer counts triangles and blocks from the body's first cell.
  if (!snapshot.IsEmpty() && snapshot.rule().lattice().parities() > 1)
    bounds = Hull(bounds, CellRect(snapshot.rule().lattice().Aligned(bounds.Corner())));
  if (snapshot.Population() > kMaxCells || bounds.width > kMaxRunCount ||
      bounds.height > kMaxRunCount) {
    return TooLargeFor("RLE", snapshot);
  }
  RETURN_IF_ERROR(CheckDigits(snapshot.generation(), "the generation"));
  RETURN_IF_ERROR(CheckDigits(std::max(bounds.x.Abs(), bounds.y.Abs()), "the position"));
  // Golly looks for this on the first line only. Without it, a bounded grid centres the pattern.
  const Rule& rule = snapshot.rule();
  if (bounds.Corner() != Point{} || snapshot.generation() != 0 || rule.grid().IsBounded()) {
    out.Write("#CXRLE Pos=" + bounds.x.ToString() + "," + bounds.y.ToString());
    if (snapshot.generation() != 0) out.Write(" Gen=" + snapshot.generation().ToString());
    out.Write('\n');
  }
  out.WriteInfo(info, "#N ", "#O ", "#C ");
  out.Write(absl::StrCat("x = ", bounds.width.ToString(), ", y = ", bounds.height.ToString(),
                         ", rule = ", rule.ToString(), "\n"));
  ItemWriter items(out);
  const int64_t left = Narrow(bounds.x - occupied.x);
  int64_t x = left;
  int64_t y = Narrow(bounds.y - occupied.y);
  out.ExpectWork(snapshot.Population().ToDouble());
  const auto move_to = [&](const CellRun& run, char dead) {
    if (run.y != y) x = left;
    items.Write(run.y - std::exchange(y, run.y), '$');
    items.Write(run.x - std::exchange(x, run.x + run.length), dead);
  };
  if (const int states = rule.states(); states == 2) {
    ForEachRun(snapshot, [&](const CellRun& run) {
      move_to(run, 'b');
      items.Write(run.length, 'o');
      return out.NoteWork(run.length);
    });
  } else {
    ForEachStateRun(snapshot, [&](const CellRun& run) {
      move_to(run, '.');
      items.WriteState(run.length, run.state < states ? run.state : 1);
      return out.NoteWork(run.length);
    });
  }
  items.Write(1, '!');
  out.Write('\n');
  WriteRuleFileForRle(rule, out);
  return absl::OkStatus();
}

}  // namespace lifescope
