#pragma once

#include <array>
#include <compare>
#include <concepts>
#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace lifescope {

// An integer of any size: a coordinate, a generation or a population. It behaves like a built-in
// integer, except that division and `>>` round toward minus infinity, as a grid needs.
// Small values use no heap. Past 128 bits, arithmetic and copying can throw std::bad_alloc.
class BigInt {
 public:
  BigInt() : BigInt(0, false) {}
  template <std::integral T>
  BigInt(T value)  // NOLINT(google-explicit-constructor): widening is lossless.
      : BigInt(static_cast<uint64_t>(value), std::is_signed_v<T>) {}
  BigInt(const BigInt& other);
  BigInt(BigInt&& other) noexcept;
  BigInt& operator=(const BigInt& other);
  BigInt& operator=(BigInt&& other) noexcept;
  ~BigInt();

  // Reads an optional sign and decimal digits, and nothing else.
  static std::optional<BigInt> FromDecimal(std::string_view text);
  // Drops the fraction. `value` must be finite.
  static BigInt FromDouble(double value);
  static BigInt Power(const BigInt& base, unsigned exponent);
  static BigInt Gcd(const BigInt& a, const BigInt& b);

  std::string ToString() const;
  // Empty if the value does not fit.
  std::optional<int64_t> ToInt64() const;
  // The value times 2^`exponent`, rounded toward zero; infinite if too large for a double.
  double ToDouble(int exponent = 0) const;

  // -1, 0 or 1.
  int Sign() const;
  BigInt Abs() const { return Sign() < 0 ? -*this : *this; }
  // Bits in the magnitude; 0 for zero.
  int BitWidth() const;
  // One bit of the two's complement form.
  bool Bit(int index) const;
  // Index of the lowest set bit; the largest int for zero.
  int TrailingZeros() const;

  BigInt operator-() const { return BigInt() - *this; }
  BigInt& operator+=(const BigInt& other);
  BigInt& operator-=(const BigInt& other);
  BigInt& operator*=(const BigInt& other);
  // `other` must not be zero.
  BigInt& operator/=(const BigInt& other);
  // The result has the sign of `other`, which must not be zero.
  BigInt& operator%=(const BigInt& other);
  // A negative count shifts the other way.
  BigInt& operator<<=(int bits);
  BigInt& operator>>=(int bits) { return *this <<= -bits; }

  friend BigInt operator+(BigInt a, const BigInt& b) { return std::move(a += b); }
  friend BigInt operator-(BigInt a, const BigInt& b) { return std::move(a -= b); }
  friend BigInt operator*(BigInt a, const BigInt& b) { return std::move(a *= b); }
  friend BigInt operator/(BigInt a, const BigInt& b) { return std::move(a /= b); }
  friend BigInt operator%(BigInt a, const BigInt& b) { return std::move(a %= b); }
  friend BigInt operator<<(BigInt a, int bits) { return std::move(a <<= bits); }
  friend BigInt operator>>(BigInt a, int bits) { return std::move(a >>= bits); }
  friend bool operator==(const BigInt& a, const BigInt& b) { return std::is_eq(a <=> b); }
  friend std::strong_ordering operator<=>(const BigInt& a, const BigInt& b);
  friend std::ostream& operator<<(std::ostream& out, const BigInt& value);

 private:
  BigInt(uint64_t bits, bool is_signed);

  // A Boost cpp_int. Its header is slow to compile, so only big_int.cc knows the type.
  alignas(16) std::array<std::byte, 32> storage_;
};

}  // namespace lifescope
