#pragma once

// When the periodic parts of a pattern come near enough to act on each other.

#include <optional>
#include <vector>

#include "analysis/periods/cycle.h"

namespace lifescope {

// The paths that some cycles would take alone, at any time before or after their phases.
class Paths {
 public:
  // The phases must be of one generation, on a grid that is not finite.
  static absl::StatusOr<Paths> Of(const Operations& ops, const std::vector<Cycle>& parts);

  // If this is false, no cell will ever see two of the parts, from their own generation on.
  bool MayYetMeet() const;

  // Visits spans that hold every generation from `first` up to the parts' own in which a cell sees
  // two of them. Both ends of a span are included, and spans may overlap.
  using SpanVisitor = absl::FunctionRef<absl::Status(const BigInt& first, const BigInt& last)>;
  absl::Status ForEachContact(const Operations& ops, const BigInt& first, SpanVisitor visit) const;

 private:
  // After t generations, a part is within `cover` moved by displacement * t / period, rounded down.
  struct Path {
    Snapshot cover;
    int64_t period;
    Point displacement;
  };
  // Generations, counted from the parts' own.
  struct Span {
    BigInt first;
    std::optional<BigInt> last;  // None if it goes on for ever.
  };

  // The part of `span` in which the bounds of the two are within sight of one cell.
  static std::optional<Span> WhileNear(const Path& a, const Path& b, Span span);

  std::vector<Path> paths_;
};

}  // namespace lifescope
