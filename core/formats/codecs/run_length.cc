#include "formats/codecs/run_length.h"

#include <algorithm>
#include <array>
#include <bit>

#include "base/status.h"
#include "base/text.h"

namespace lifescope {
namespace {

constexpr bool IsStateLetter(char c) { return c >= 'A' && c <= 'X'; }

constexpr uint8_t kWidestShortRuns = 63;

// A symbol as PlaceShortRuns sees it. The masks have every bit set, or none. It has no default
// values, because g++ 12 at -O2 can leave those out of a constant array.
struct ShortSymbol {
  uint64_t if_letter;
  uint64_t if_live;
  uint8_t digit;
};
constexpr auto kShortSymbols = [] {
  std::array<ShortSymbol, 256> symbols{};
  symbols.fill({0, 0, kWidestShortRuns + 1});
  for (uint8_t digit = 0; digit < 10; ++digit) symbols['0' + digit].digit = digit;
  symbols['b'] = {UINT64_MAX, 0, 0};
  symbols['o'] = {UINT64_MAX, UINT64_MAX, 0};
  return symbols;
}();

// Whether B and O stand for b and o.
bool CapitalsMeanTwoStates(const ReadContext& context) {
  const RuleChoice& rules = context.rules();
  return rules.states_in_file() == 2 ||
         (context.detection().in_capitals && rules.file_has_two_states());
}

}  // namespace

RunLengthDecoder::RunLengthDecoder(ReadContext& context, Dialect dialect, const Point& origin)
    : context_(context),
      dialect_(dialect),
      plotter_(context.store(), context.interrupt()),
      origin_(origin) {
  plotter_.SetOrigin(origin);
}

Point RunLengthDecoder::LiveExtent() const {
  if (live_height_ == 0) return extent_;
  return {std::max(extent_.x, base_.x + live_width_), base_.y + live_height_};
}

void RunLengthDecoder::Rebase(const BigInt& base_x) {
  extent_ = LiveExtent();
  base_ = {base_x, base_.y + y_};
  base_x_moved_ = base_x != 0;
  x_ = y_ = live_width_ = live_height_ = 0;
  plotter_.SetOrigin(origin_ + base_);
}

// Zero if the file gave zero.
inline int64_t RunLengthDecoder::TakeCount() {
  return std::exchange(digits_, 0) == 0 ? 1 : std::exchange(count_, 0);
}

inline absl::Status RunLengthDecoder::Place(int state) {
  const int64_t count = TakeCount();
  if (count == 0) return absl::InvalidArgumentError("a run count of zero");
  if (state != 0) {
    if (!context_.CountCells(count)) return TooManyCells();
    state == 1 ? plotter_.Plot(x_, y_, count) : plotter_.PlotState(x_, y_, count, state);
    live_width_ = std::max(live_width_, x_ + count);
    live_height_ = y_ + 1;
  }
  x_ += count;
  if (x_ > RunPlotter::kReach) Rebase(base_.x + x_);
  return absl::OkStatus();
}

// The processor cannot predict the symbols of a dense pattern, so this has no branch on them.
inline absl::Status RunLengthDecoder::PlaceShortRuns(std::string_view& text) {
  uint64_t cells = 0;
  uint64_t width = 0;
  uint64_t count = 0;
  size_t taken = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const ShortSymbol& symbol = kShortSymbols[static_cast<uint8_t>(text[i])];
    const uint64_t run = std::max<uint64_t>(count, 1) & symbol.if_letter;
    count = (count * 10 + symbol.digit) & ~symbol.if_letter;
    // This also stops at any other symbol, and at a count that starts with a zero.
    if (width + run + count > kWidestShortRuns || run + count == 0) break;
    cells |= (((uint64_t{1} << run) - 1) & symbol.if_live) << width;
    width += run;
    taken = std::max<size_t>(taken, (i + 1) & symbol.if_letter);
  }
  if (taken == 0) return absl::OkStatus();
  if (cells != 0) {
    if (!context_.CountCells(std::popcount(cells))) return TooManyCells();
    plotter_.PlotRow(x_, y_, cells);
    live_width_ = std::max(live_width_, x_ + static_cast<int64_t>(std::bit_width(cells)));
    live_height_ = y_ + 1;
  }
  seen_other_letter_ = true;
  text.remove_prefix(taken);
  x_ += static_cast<int64_t>(width);
  if (x_ > RunPlotter::kReach) Rebase(base_.x + x_);
  return absl::OkStatus();
}

absl::Status RunLengthDecoder::EndRow() {
  const int64_t count = TakeCount();
  if (count == 0) return absl::InvalidArgumentError("a run count of zero");
  x_ = 0;
  y_ += count;
  if (y_ > RunPlotter::kReach || base_x_moved_) Rebase(0);
  return absl::OkStatus();
}

absl::Status RunLengthDecoder::PlaceState(int state) {
  seen_other_letter_ = true;
  // To MCell, a state that the rule lacks is only the colour of a live cell.
  if (dialect_ == Dialect::kMCell && state >= context_.rules().states_in_file()) {
    context_.MarkPartial();
    state = 1;
  }
  RETURN_IF_ERROR(context_.CheckState(state));
  return Place(state);
}

absl::Status RunLengthDecoder::ResolvePrefix() {
  const char prefix = std::exchange(prefix_, '\0');
  // On their own, these are the colours of old glider syntheses.
  return prefix == 'x' || prefix == 'y' ? PlaceState(1) : UnexpectedCharacter({&prefix, 1});
}

absl::Status RunLengthDecoder::RareSymbol(std::string_view text) {
  const char symbol = text[0];
  const bool rle = dialect_ == Dialect::kRle;
  const char first_prefix = rle ? 'p' : 'a';
  if (IsStateLetter(symbol)) {
    const char prefix = std::exchange(prefix_, '\0');
    if (rle && prefix == '\0' && (symbol == 'B' || symbol == 'O') &&
        CapitalsMeanTwoStates(context_)) {
      seen_capital_b_or_o_ = true;
      return Place(int{symbol == 'O'});
    }
    const int group = prefix == '\0' ? 0 : prefix - first_prefix + 1;
    return PlaceState(group * kStatesPerPrefix + symbol - 'A' + 1);
  }
  if (symbol == '.') {
    if (rle && (text == "..." || text.starts_with("... ")) &&
        context_.rules().file_has_two_states())
      context_.Warn(
          "'...' was read as three dead cells, but may stand for some that were left out");
    return Place(0);
  }
  if (rle && symbol == 'z') return PlaceState(1);
  if (symbol < first_prefix || symbol >= first_prefix + 10) return UnexpectedCharacter(text);
  prefix_ = symbol;
  return absl::OkStatus();
}

absl::StatusOr<std::string_view> RunLengthDecoder::Feed(std::string_view text) {
  const bool rle = dialect_ == Dialect::kRle;
  for (; !text.empty() && !closed_; text.remove_prefix(1)) {
    if (rle && digits_ == 0 && prefix_ == '\0') RETURN_IF_ERROR(PlaceShortRuns(text));
    if (text.empty()) break;
    const char symbol = text[0];
    if (prefix_ != '\0' && !IsBlank(symbol) && !IsStateLetter(symbol)) {
      RETURN_IF_ERROR(ResolvePrefix());
    }
    if (IsDigit(symbol)) {
      if (++digits_ > kMaxCountDigits) {
        return absl::OutOfRangeError("a run count is past the limit of 18 digits");
      }
      count_ = count_ * 10 + (symbol - '0');
    } else if ((symbol == 'b' || symbol == 'o') && rle) {
      seen_other_letter_ = true;
      RETURN_IF_ERROR(Place(int{symbol == 'o'}));
    } else if (symbol == '$') {
      RETURN_IF_ERROR(EndRow());
    } else if (symbol == '!') {
      closed_ = true;
    } else if (!IsBlank(symbol)) {
      RETURN_IF_ERROR(RareSymbol(text));
    }
  }
  if (seen_capital_b_or_o_ && seen_other_letter_) {
    return absl::InvalidArgumentError(
        "B and O among other letters are cell states 2 and 15, which a two-state rule lacks");
  }
  RETURN_IF_ERROR(plotter_.status());
  return text;
}

absl::StatusOr<Snapshot> RunLengthDecoder::Finish() {
  if (prefix_ != '\0') RETURN_IF_ERROR(ResolvePrefix());
  return plotter_.Finish();
}

}  // namespace lifescope
