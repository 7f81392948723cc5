#include "lifescope/big_int.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <ostream>

namespace lifescope {

static_assert(sizeof(long) == sizeof(int64_t), "GMP's si and ui functions must take 64 bits");

std::optional<BigInt> BigInt::FromDecimal(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  // GMP would skip blanks, so the digits are checked here.
  if (text.empty() || !std::ranges::all_of(text, [](char c) { return c >= '0' && c <= '9'; })) {
    return std::nullopt;
  }
  BigInt result;
  mpz_set_str(result.value_, std::string(text).c_str(), 10);
  return negative ? -result : result;
}

BigInt BigInt::FromDouble(double value) {
  BigInt result;
  mpz_set_d(result.value_, value);
  return result;
}

BigInt BigInt::Power(const BigInt& base, unsigned exponent) {
  BigInt result;
  mpz_pow_ui(result.value_, base.value_, exponent);
  return result;
}

BigInt BigInt::Gcd(const BigInt& a, const BigInt& b) {
  BigInt result;
  mpz_gcd(result.value_, a.value_, b.value_);
  return result;
}

std::string BigInt::ToString() const {
  std::string text(mpz_sizeinbase(value_, 10) + 2, '\0');  // Room for a sign and a terminator.
  mpz_get_str(text.data(), 10, value_);
  text.resize(std::strlen(text.c_str()));
  return text;
}

std::optional<int64_t> BigInt::ToInt64() const {
  if (mpz_fits_slong_p(value_) == 0) return std::nullopt;
  return mpz_get_si(value_);
}

double BigInt::ToDouble(int exponent) const {
  long own_exponent = 0;
  const double mantissa = mpz_get_d_2exp(&own_exponent, value_);
  return std::scalbln(mantissa, own_exponent + exponent);
}

int BigInt::BitWidth() const {
  return Sign() == 0 ? 0 : static_cast<int>(mpz_sizeinbase(value_, 2));
}

int BigInt::TrailingZeros() const {
  return Sign() == 0 ? std::numeric_limits<int>::max() : static_cast<int>(mpz_scan1(value_, 0));
}

BigInt BigInt::operator-() const {
  BigInt result;
  mpz_neg(result.value_, value_);
  return result;
}

BigInt& BigInt::operator+=(const BigInt& other) {
  mpz_add(value_, value_, other.value_);
  return *this;
}

BigInt& BigInt::operator-=(const BigInt& other) {
  mpz_sub(value_, value_, other.value_);
  return *this;
}

BigInt& BigInt::operator*=(const BigInt& other) {
  mpz_mul(value_, value_, other.value_);
  return *this;
}

BigInt& BigInt::operator/=(const BigInt& other) {
  mpz_fdiv_q(value_, value_, other.value_);
  return *this;
}

BigInt& BigInt::operator%=(const BigInt& other) {
  mpz_fdiv_r(value_, value_, other.value_);
  return *this;
}

BigInt& BigInt::operator<<=(int bits) {
  if (bits >= 0) {
    mpz_mul_2exp(value_, value_, static_cast<mp_bitcnt_t>(bits));
  } else {
    mpz_fdiv_q_2exp(value_, value_, static_cast<mp_bitcnt_t>(-bits));
  }
  return *this;
}

std::ostream& operator<<(std::ostream& out, const BigInt& value) { return out << value.ToString(); }

}  // namespace lifescope
