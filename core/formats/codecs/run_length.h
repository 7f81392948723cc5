#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "absl/status/statusor.h"
#include "formats/read_context.h"
#include "tree/run_plotter.h"

namespace lifescope {

// Each prefix before a state's letter adds this much more than the last.
inline constexpr int kStatesPerPrefix = 24;

// Decodes the run-length items of an RLE or MCell body, in pieces that may split anywhere.
class RunLengthDecoder {
 public:
  enum class Dialect { kRle, kMCell };

  RunLengthDecoder(ReadContext& context, Dialect dialect, const Point& origin);

  // Decodes `text` up to the closing '!', and returns whatever follows that.
  absl::StatusOr<std::string_view> Feed(std::string_view text);
  bool closed() const { return closed_; }
  absl::StatusOr<Snapshot> Finish();

  // Rows begun so far.
  BigInt Rows() const { return base_.y + y_ + (x_ > 0 || base_.x > 0 ? 1 : 0); }
  // The width and height from the origin to the furthest live cells.
  Point LiveExtent() const;

 private:
  int64_t TakeCount();
  absl::Status Place(int state);
  absl::Status PlaceState(int state);
  absl::Status EndRow();
  // Takes as many whole runs of 'b' and 'o' from the start of `text` as fit in a word.
  absl::Status PlaceShortRuns(std::string_view& text);
  // Everything but digits, 'b', 'o' and '$'. `text` starts with the symbol.
  absl::Status RareSymbol(std::string_view text);
  absl::Status ResolvePrefix();
  // Moves `base_` so that x_ and y_ can start again from zero.
  void Rebase(const BigInt& base_x);

  ReadContext& context_;
  Dialect dialect_;
  RunPlotter plotter_;
  Point origin_;
  Point base_;
  int64_t x_ = 0;
  int64_t y_ = 0;
  bool base_x_moved_ = false;
  Point extent_;  // Up to the last rebase.
  int64_t live_width_ = 0;
  int64_t live_height_ = 0;
  int64_t count_ = 0;
  int digits_ = 0;
  char prefix_ = '\0';
  bool seen_capital_b_or_o_ = false;
  bool seen_other_letter_ = false;
  bool closed_ = false;
};

// The parts of a line such as "x = 3, y = 3, rule = B3/S23", as views of it.
struct RleHeader {
  std::string_view width;
  std::string_view height;
  std::string_view rule;
  // Not empty if the body starts on the same line.
  std::string_view body;
};

// Empty if the line does not open with "x = number, y = number".
std::optional<RleHeader> ParseRleHeader(std::string_view line);
// The rule in "rule = B3/S23", as left by a header that was wrapped.
std::optional<std::string_view> RuleOnItsOwnLine(std::string_view line);
// Where a header starts in a line that opens with something else, if one does.
std::optional<size_t> FindRleHeaderInside(std::string_view line);
// Whether `text` has the look of run-length items rather than of words.
bool LooksLikeRleBody(std::string_view text);

}  // namespace lifescope
