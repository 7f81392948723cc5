// Checks BigInt against GMP's own integers.

#include "lifescope/big_int.h"

#include <gmp.h>

#include <cmath>

#include "absl/strings/numbers.h"
#include "support/helpers.h"

namespace lifescope::testing {
namespace {

// Copying can allocate, and a compiler that believes otherwise leaves out the clean-up.
static_assert(!std::is_nothrow_copy_assignable_v<Point>);

class Mpz {
 public:
  explicit Mpz(const std::string& decimal = "0") { mpz_init_set_str(&value_, decimal.c_str(), 10); }
  Mpz(const Mpz&) = delete;
  Mpz& operator=(const Mpz&) = delete;
  ~Mpz() { mpz_clear(&value_); }

  mpz_ptr get() { return &value_; }
  std::string ToString() const {
    std::string text(mpz_sizeinbase(&value_, 10) + 2, '\0');
    return mpz_get_str(text.data(), 10, &value_);
  }

 private:
  __mpz_struct value_;
};

// What a GMP function that writes its first argument makes of the others.
template <typename Function, typename... Arguments>
std::string ByGmp(Function function, Arguments... arguments) {
  Mpz result;
  function(result.get(), arguments...);
  return result.ToString();
}

// Long runs of ones and zeros, which are where carries and rounding go wrong.
std::string AwkwardNumber(Random& random) {
  Mpz number;
  for (int runs = random.Between(0, 4); runs > 0; --runs) {
    mpz_add_ui(number.get(), number.get(), 1);
    mpz_mul_2exp(number.get(), number.get(),
                 std::array{1, 7, 63, 64, 65, 300}[random.Between(0, 5)]);
    mpz_sub_ui(number.get(), number.get(), random.Between(0, 2));
  }
  if (random.Between(0, 1) == 0) mpz_neg(number.get(), number.get());
  return number.ToString();
}

void ExpectOneNumberAgrees(const BigInt& a, mpz_ptr x, int bits) {
  EXPECT_EQ((a << bits).ToString(), ByGmp(mpz_mul_2exp, x, bits));
  EXPECT_EQ((a >> bits).ToString(), ByGmp(mpz_fdiv_q_2exp, x, bits));
  EXPECT_EQ(BigInt::Power(a, bits % 6).ToString(), ByGmp(mpz_pow_ui, x, bits % 6));
  EXPECT_EQ(a.Bit(bits), mpz_tstbit(x, bits) != 0);
  int64_t small = 0;
  EXPECT_EQ(a.ToInt64(), absl::SimpleAtoi(ByGmp(mpz_mul_2exp, x, 0), &small) ? std::optional(small)
                                                                             : std::nullopt);
  if (a == 0) return;
  EXPECT_EQ(a.BitWidth(), mpz_sizeinbase(x, 2));
  EXPECT_EQ(a.TrailingZeros(), mpz_scan1(x, 0));
  if (const double value = a.ToDouble(-bits); std::isfinite(value)) {
    EXPECT_EQ(BigInt::FromDouble(value).ToString(), ByGmp(mpz_set_d, value));
  }
}

void ExpectTwoNumbersAgree(const BigInt& a, const BigInt& b, mpz_ptr x, mpz_ptr y) {
  EXPECT_EQ((a + b).ToString(), ByGmp(mpz_add, x, y));
  EXPECT_EQ((a - b).ToString(), ByGmp(mpz_sub, x, y));
  EXPECT_EQ((a * b).ToString(), ByGmp(mpz_mul, x, y));
  EXPECT_EQ(BigInt::Gcd(a, b).ToString(), ByGmp(mpz_gcd, x, y));
  EXPECT_EQ(a <=> b, mpz_cmp(x, y) <=> 0);
  if (b == 0) return;
  EXPECT_EQ((a / b).ToString(), ByGmp(mpz_fdiv_q, x, y));
  EXPECT_EQ((a % b).ToString(), ByGmp(mpz_fdiv_r, x, y));
}

TEST(BigInt, AgreesWithGmp) {
  for (int seed = 0; seed < SeedCount(5000) && !HasFailure(); ++seed) {
    Random random(seed);
    const std::string a = AwkwardNumber(random);
    const std::string b = AwkwardNumber(random);
    SCOPED_TRACE(a + " and " + b);
    const BigInt ours = Must(BigInt::FromDecimal(a));
    ExpectOneNumberAgrees(ours, Mpz(a).get(), random.Between(0, 200));
    ExpectTwoNumbersAgree(ours, Must(BigInt::FromDecimal(b)), Mpz(a).get(), Mpz(b).get());
  }
}

TEST(BigInt, HoldsTheEndsOfEveryBuiltInType) {
  EXPECT_EQ(BigInt(INT64_MIN).ToInt64(), INT64_MIN);
  EXPECT_EQ(BigInt(UINT64_MAX).ToString(), "18446744073709551615");
  EXPECT_EQ(BigInt(int8_t{-128}), -128);
  EXPECT_EQ(-BigInt(), 0);
}

TEST(BigInt, CanBeItsOwnOperand) {
  BigInt number = TenTo(50);
  const BigInt& same = number;
  EXPECT_EQ(number += same, TenTo(50) * 2);
  EXPECT_EQ(number *= same, TenTo(100) * 4);
  EXPECT_EQ(number /= same, 1);
  EXPECT_EQ(number -= same, 0);
}

}  // namespace
}  // namespace lifescope::testing
