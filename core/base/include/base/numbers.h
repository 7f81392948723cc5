#pragma once

#include <concepts>
#include <cstddef>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "lifescope/big_int.h"

namespace lifescope {

// The most digits in a position or a generation.
inline constexpr int kMaxDigits = 1200;

// Reads a signed decimal integer of at most kMaxDigits digits. A longer one is OutOfRange, and
// the message calls it `what`.
absl::StatusOr<BigInt> ParseInteger(std::string_view text, std::string_view what = "the number");

// Reads a count as people type it: 1000000, 1,000,000, 1_000_000, 1e6, 2.5e6, 10^6 or 2^20.
absl::StatusOr<BigInt> ParseCount(std::string_view text);

// A generation as typed: a count, or with a leading sign a distance from the present one.
struct GenerationTarget {
  BigInt value;
  bool relative = false;

  BigInt From(const BigInt& present) const { return relative ? present + value : value; }
};
absl::StatusOr<GenerationTarget> ParseGeneration(std::string_view text);

// Reads a memory size into bytes: 512M, 4G, 4GiB, or a bare number of MiB.
absl::StatusOr<size_t> ParseMemorySize(std::string_view text);

// For a value that is known to fit. One that does not is a bug of ours, and ends the program rather
// than giving wrong cells.
template <std::integral T = int64_t>
T Narrow(const BigInt& value) {
  const std::optional<int64_t> small = value.ToInt64();
  if (!small || !std::in_range<T>(*small)) std::abort();
  return static_cast<T>(*small);
}

// These hold for numbers far past the range of a double. `value` must be positive.
double Log2(const BigInt& value);
BigInt Exp2(double exponent);
// 0 if `whole` is.
double Ratio(const BigInt& part, const BigInt& whole);

// Every digit, as in 1,234,567.
std::string WithCommas(const BigInt& value);
// Every digit up to `max_digits`, and past that the leading ones, as in 1.234e56.
std::string ShortForm(const BigInt& value, int max_digits = 13);
// As in 12 MiB or 1.5 GiB.
std::string FormatBytes(size_t bytes);

// The word at `index` in the stream of the SplitMix64 generator. Random fills are made from it, so
// it must never change.
constexpr uint64_t RandomWord(uint64_t seed, uint64_t index) {
  uint64_t word = seed + (index + 1) * 0x9E3779B97F4A7C15;
  word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9;
  word = (word ^ word >> 27) * 0x94D049BB133111EB;
  return word ^ word >> 31;
}

}  // namespace lifescope
