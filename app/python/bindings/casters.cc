// Large numbers cross in pieces and not as text, because Python limits the digits that it converts.

#include "python/bindings/casters.h"

#include <stdexcept>

#include "base/numbers.h"

namespace lifescope::python {
namespace {

constexpr int kBitsInPiece = 62;
constexpr int64_t kPieceMask = (int64_t{1} << kBitsInPiece) - 1;
// Far past any place that a pattern can reach, and well short of what would overflow a BigInt.
constexpr int kMostBits = 1 << 18;

}  // namespace

BigInt FromPython(const py::handle& integer) {
  int overflow = 0;
  const int64_t small = PyLong_AsLongLongAndOverflow(integer.ptr(), &overflow);
  if (overflow == 0) return small;
  const auto bits = integer.attr("bit_length")().cast<int64_t>();
  if (bits > kMostBits) {
    throw std::overflow_error("an integer may have up to " + WithCommas(kMostBits) + " bits");
  }
  BigInt value = overflow < 0 ? -1 : 0;
  for (int64_t shift = bits / kBitsInPiece * kBitsInPiece; shift >= 0; shift -= kBitsInPiece) {
    value <<= kBitsInPiece;
    value += (integer >> py::int_(shift) & py::int_(kPieceMask)).cast<int64_t>();
  }
  return value;
}

py::object ToPython(const BigInt& value) {
  if (const std::optional<int64_t> small = value.ToInt64()) return py::int_(*small);
  const int half = value.BitWidth() / 2;
  const BigInt high = value >> half;
  return (ToPython(high) << py::int_(half)) + ToPython(value - (high << half));
}

}  // namespace lifescope::python
