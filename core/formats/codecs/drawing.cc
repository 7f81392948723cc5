#include "formats/codecs/drawing.h"

#include <utf8.h>

#include <algorithm>
#include <string>

#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "base/text.h"
#include "formats/read_context.h"
#include "rules/notation/scanner.h"
#include "tree/run_plotter.h"

namespace lifescope {
namespace {

constexpr std::u32string_view kLiveSymbols = U"o*x#1@+█■●";
constexpr std::u32string_view kDeadSymbols = U".0-_b·□░○";
constexpr std::u32string_view kSeparators = U" \t,;[]{}";

bool IsAmong(char32_t symbol, std::u32string_view set) {
  return set.find(symbol) != std::u32string_view::npos;
}

char32_t TakeSymbol(std::string_view& text) {
  const char* next = text.data();
  const char32_t symbol = utf8::next(next, text.data() + text.size());
  text.remove_prefix(next - text.data());
  return symbol == 'O' || symbol == 'X' ? symbol - 'A' + 'a' : symbol;
}

// Whether a line that opens with '#' could be a row of cells.
bool IsRowOfHashes(std::string_view text) {
  while (!text.empty()) {
    const char32_t symbol = TakeSymbol(text);
    if (symbol != '#' && symbol != ' ' && (symbol == 'b' || !IsAmong(symbol, kDeadSymbols)))
      return false;
  }
  return true;
}

// "8 6", "8,6" or "8x6". No row of ones and zeros looks like this.
std::optional<std::pair<int64_t, int64_t>> DeclaredSize(std::string_view text) {
  const size_t gap = text.find_first_of(" \t,x");
  const size_t next = text.find_first_not_of(" \t,x", gap);
  if (next == std::string_view::npos) return std::nullopt;
  const int64_t first = WholeNumber(text.substr(0, gap)).value_or(0);
  const int64_t second = WholeNumber(text.substr(next)).value_or(0);
  if (std::min(first, second) < 1 || std::max(first, second) < 2) return std::nullopt;
  return std::pair(first, second);
}

std::string QuotedSymbol(char32_t symbol) { return Quoted(utf8::utf32to8(std::u32string{symbol})); }

absl::StatusOr<std::optional<DrawingStyle>> ChooseSymbols(const std::set<char32_t>& symbols) {
  // Among dots, a zero is a letter O.
  if (symbols == std::set<char32_t>{'.', '0'}) return DrawingStyle{.live = '0', .dead = '.'};
  const auto is_live = [](char32_t symbol) { return IsAmong(symbol, kLiveSymbols); };
  if (std::ranges::none_of(symbols, is_live)) return std::nullopt;
  DrawingStyle style;
  for (const char32_t symbol : symbols) {
    char32_t& role = is_live(symbol) ? style.live : style.dead;
    if (role != 0) {
      return absl::InvalidArgumentError(
          "ambiguous format: the picture has both " + QuotedSymbol(role) + " and " +
          QuotedSymbol(symbol) + "; draw it with 'O' for a live cell and '.' for a dead one");
    }
    role = symbol;
  }
  return style;
}

}  // namespace

void DrawingEvidence::Rows::Add(const Line& line) {
  all_symbols = all_symbols && !line.unfinished;
  int64_t width = 0;
  bool parted = false;
  for (std::string_view text = line.text; all_symbols && !text.empty();) {
    const char32_t symbol = TakeSymbol(text);
    if (IsAmong(symbol, kSeparators)) {
      has_punctuation = has_punctuation || symbol != ' ';
      parted = true;
      continue;
    }
    all_symbols = IsAmong(symbol, kLiveSymbols) || IsAmong(symbol, kDeadSymbols);
    symbols.insert(symbol);
    if (width++ > 0) (parted ? has_parted : has_touching) = true;
    parted = false;
  }
  if (width == 0) return;
  ++count;
  narrowest = std::min(narrowest, width);
  widest = std::max(widest, width);
  shared_indent = std::min(shared_indent, line.indent);
}

void DrawingEvidence::Add(const Line& line) {
  if (line.text.empty() || line.opener == '!' || !without_hashes_.all_symbols) return;
  if (line.opener == '#') {
    if (!line.continued && IsRowOfHashes(line.text)) return with_hashes_.Add(line);
    has_hash_comments_ = true;
    return;
  }
  if (without_hashes_.count == 0 && size_line_ == 0) {
    if (const auto size = DeclaredSize(line.text)) {
      size_ = *size;
      size_line_ = line.number;
      return;
    }
  }
  without_hashes_.Add(line);
  with_hashes_.Add(line);
}

absl::Status DrawingEvidence::CheckShape(const Rows& rows, const DrawingStyle& style) const {
  if (style.dead == 0 ? rows.has_punctuation : rows.has_touching && rows.has_parted) {
    return absl::InvalidArgumentError("ambiguous format: the picture's cells are unevenly spaced");
  }
  const bool ragged = rows.narrowest != rows.widest;
  if (ragged && style.live == '#' && has_hash_comments_) {
    return absl::InvalidArgumentError(
        "ambiguous format: '#' is both a live cell and the start of a comment, and the rows differ "
        "in length");
  }
  // Ragged lines of digits or letters are as likely to be numbers or words.
  if (ragged && (style.live == '1' || (style.dead != 0 && style.dead != '.'))) {
    return absl::InvalidArgumentError(
        "ambiguous format: this could be a picture, but its rows differ in length");
  }
  const auto fits = [&](int64_t width, int64_t height) {
    const bool may_be_short = ragged || style.dead == 0;
    return height == rows.count && (may_be_short ? width >= rows.widest : width == rows.widest);
  };
  if (size_line_ != 0 && !fits(size_.first, size_.second) && !fits(size_.second, size_.first)) {
    return absl::InvalidArgumentError(absl::StrCat(
        "ambiguous format: line ", size_line_, " gives a size of ", size_.first, " by ",
        size_.second, ", but the picture is ", rows.widest, " by ", rows.count));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::optional<DrawingStyle>> DrawingEvidence::Verdict() const {
  const bool hash_is_live = std::ranges::none_of(without_hashes_.symbols, [](char32_t symbol) {
    return symbol != '#' && IsAmong(symbol, kLiveSymbols);
  });
  const Rows& rows = hash_is_live ? with_hashes_ : without_hashes_;
  if (!rows.all_symbols || rows.count < 2 || rows.widest < 2) return std::nullopt;
  ASSIGN_OR_RETURN(std::optional<DrawingStyle> style, ChooseSymbols(rows.symbols));
  // A frame of '#' round some comments is not a picture.
  if (!style || (style->live == '#' && style->dead == 0 && has_hash_comments_)) return std::nullopt;
  RETURN_IF_ERROR(CheckShape(rows, *style));
  style->shared_indent = rows.shared_indent;
  style->size_line = size_line_;
  return style;
}

absl::StatusOr<Snapshot> ReadDrawing(ReadContext& context, const DrawingStyle& style) {
  RunPlotter plotter(context.store(), context.interrupt());
  int64_t y = 0;
  while (context.NextLine() && plotter.status().ok()) {
    const Line& line = context.line();
    if (line.opener == '!') {
      context.AddLabelledComment(line.text.substr(line.continued ? 0 : 1));
      continue;
    }
    if (line.opener == '#' && (style.live != '#' || line.continued || !IsRowOfHashes(line.text))) {
      context.AddHashComment();
      continue;
    }
    if (line.number == style.size_line) continue;
    const size_t margin = style.dead == 0 ? style.shared_indent : line.indent;
    auto x = static_cast<int64_t>(line.indent - std::min(line.indent, margin));
    for (std::string_view text = line.text; !text.empty();) {
      const char32_t symbol = TakeSymbol(text);
      if (symbol == style.live) {
        if (!context.CountCells(1)) return TooManyCells();
        plotter.Plot(x, y, 1);
      }
      x += int{style.dead == 0 || !IsAmong(symbol, kSeparators)};
    }
    // As in plaintext, an empty line between rows is a dead row.
    y += int{line.text.empty() ? y > 0 : x > 0};
  }
  return plotter.Finish();
}

}  // namespace lifescope
