#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>

#include "base/text.h"

namespace lifescope {

// Takes words and numbers off the front of a rule's notation.
class Scanner {
 public:
  // Longer numbers are read as this, which is past every limit.
  static constexpr int64_t kHuge = 1'000'000'000'000'000;

  explicit Scanner(std::string_view text) : rest_(text) {}

  std::string_view rest() const { return rest_; }
  bool AtEnd() const { return rest_.empty(); }

  // Returns whether `word` was next.
  bool Take(std::string_view word) {
    if (!rest_.starts_with(word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  std::optional<int64_t> TakeNumber() {
    if (rest_.empty() || !IsDigit(rest_[0])) return std::nullopt;
    int64_t number = 0;
    for (; !rest_.empty() && IsDigit(rest_[0]); rest_.remove_prefix(1)) {
      number = std::min(number * 10 + (rest_[0] - '0'), kHuge);
    }
    return number;
  }

  // Takes nothing unless `prefix` and a number are both next.
  std::optional<int64_t> TakeNumberAfter(std::string_view prefix) {
    Scanner ahead = *this;
    const std::optional<int64_t> number = ahead.Take(prefix) ? ahead.TakeNumber() : std::nullopt;
    if (number) *this = ahead;
    return number;
  }

 private:
  std::string_view rest_;
};

// Empty unless `text` is all digits.
inline std::optional<int64_t> WholeNumber(std::string_view text) {
  Scanner scanner(text);
  const std::optional<int64_t> number = scanner.TakeNumber();
  return scanner.AtEnd() ? number : std::nullopt;
}

}  // namespace lifescope
