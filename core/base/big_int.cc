#include "lifescope/big_int.h"

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>
#include <ostream>

#include "base/text.h"

namespace lifescope {
namespace {

// It throws when it cannot allocate, where GMP would end the process.
using Integer = boost::multiprecision::cpp_int;
static_assert(sizeof(Integer) <= sizeof(BigInt));
static_assert(alignof(Integer) <= alignof(BigInt));  // NOLINT(misc-redundant-expression)

Integer& Of(BigInt& number) { return *std::launder(reinterpret_cast<Integer*>(&number)); }
const Integer& Of(const BigInt& number) { return Of(const_cast<BigInt&>(number)); }

}  // namespace

BigInt::BigInt(uint64_t bits, bool is_signed) {
  is_signed ? new (&storage_) Integer(static_cast<int64_t>(bits)) : new (&storage_) Integer(bits);
}
BigInt::BigInt(const BigInt& other) { new (&storage_) Integer(Of(other)); }
BigInt::BigInt(BigInt&& other) noexcept : BigInt() { Of(*this).swap(Of(other)); }
BigInt::~BigInt() { Of(*this).~Integer(); }

BigInt& BigInt::operator=(const BigInt& other) { return *this = BigInt(other); }
BigInt& BigInt::operator=(BigInt&& other) noexcept {
  Of(*this).swap(Of(other));
  return *this;
}

std::optional<BigInt> BigInt::FromDecimal(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  if (text.empty() || !std::ranges::all_of(text, IsDigit)) return std::nullopt;
  // Boost would take a leading zero to mean octal.
  text.remove_prefix(std::min(text.find_first_not_of('0'), text.size() - 1));
  BigInt result;
  Of(result) = Integer(std::string(text));
  return negative ? -result : result;
}

BigInt BigInt::FromDouble(double value) {
  BigInt result;
  Of(result) = Integer(std::trunc(value));
  return result;
}

BigInt BigInt::Power(const BigInt& base, unsigned exponent) {
  BigInt result;
  Of(result) = pow(Of(base), exponent);
  return result;
}

BigInt BigInt::Gcd(const BigInt& a, const BigInt& b) {
  std::pair rest(a.Abs(), b.Abs());
  while (rest.second != 0) rest = {rest.second, rest.first % rest.second};
  return rest.first;
}

std::string BigInt::ToString() const { return Of(*this).str(); }

std::optional<int64_t> BigInt::ToInt64() const {
  if (Of(*this) < INT64_MIN || Of(*this) > INT64_MAX) return std::nullopt;
  return Of(*this).convert_to<int64_t>();
}

double BigInt::ToDouble(int exponent) const {
  const int dropped = std::max(BitWidth() - std::numeric_limits<double>::digits, 0);
  const auto leading = Of(Abs() >> dropped).convert_to<int64_t>();
  return std::ldexp(static_cast<double>(leading * Sign()), dropped + exponent);
}

int BigInt::Sign() const { return Of(*this).sign(); }
int BigInt::BitWidth() const { return Sign() == 0 ? 0 : static_cast<int>(msb(abs(Of(*this)))) + 1; }

int BigInt::TrailingZeros() const {
  return Sign() == 0 ? std::numeric_limits<int>::max() : static_cast<int>(lsb(abs(Of(*this))));
}

// Negating flips every bit above the lowest that is set.
bool BigInt::Bit(int index) const {
  return bit_test(Of(*this), index) != (Sign() < 0 && index > TrailingZeros());
}

BigInt& BigInt::operator+=(const BigInt& other) { return Of(*this) += Of(other), *this; }
BigInt& BigInt::operator-=(const BigInt& other) { return Of(*this) -= Of(other), *this; }
BigInt& BigInt::operator*=(const BigInt& other) { return Of(*this) *= Of(other), *this; }

// Boost rounds toward zero.
BigInt& BigInt::operator/=(const BigInt& other) {
  BigInt quotient;
  BigInt remainder;
  divide_qr(Of(*this), Of(other), Of(quotient), Of(remainder));
  return *this = remainder.Sign() == -other.Sign() ? quotient - 1 : quotient;
}

BigInt& BigInt::operator%=(const BigInt& other) {
  Of(*this) %= Of(other);
  return Sign() == -other.Sign() ? *this += other : *this;
}

BigInt& BigInt::operator<<=(int bits) {
  if (bits < 0 && Sign() < 0) return *this = -((-*this - 1) << bits) - 1;
  bits < 0 ? Of(*this) >>= -bits : Of(*this) <<= bits;
  return *this;
}

std::strong_ordering operator<=>(const BigInt& a, const BigInt& b) {
  return Of(a).compare(Of(b)) <=> 0;
}

std::ostream& operator<<(std::ostream& out, const BigInt& value) { return out << value.ToString(); }

}  // namespace lifescope
