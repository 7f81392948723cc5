#pragma once

#include <memory>
#include <span>
#include <vector>

#include "base/interrupt.h"
#include "lifescope/universe.h"

namespace CaDiCaL {  // NOLINT(readability-identifier-naming): the library's own name.
class Solver;
class Terminator;
}  // namespace CaDiCaL

namespace lifescope {

// A variable's number, or for its negation minus that.
using Literal = int;
inline constexpr Literal kTrue = 1;
inline constexpr Literal kFalse = -kTrue;
// A number in unary: literal i holds if it is more than i.
using Unary = std::vector<Literal>;

inline Literal AtLeast(const Unary& number, size_t least) {
  if (least == 0) return kTrue;
  return least <= number.size() ? number[least - 1] : kFalse;
}

// Clauses in a SAT solver, whose memory counts against a Universe's budget.
class Formula {
 public:
  Formula(Universe& universe, Interrupt interrupt);
  ~Formula();

  // About what so many clauses of a few literals take, with their variables.
  static size_t BytesFor(size_t clauses);

  Literal NewVariable() { return ++variables_; }
  // At least one must hold.
  void Add(std::span<const Literal> clause);
  void Add(std::initializer_list<Literal> clause) { Add(std::span(clause)); }
  // The sum, in at most `most` literals.
  Unary Sum(const Unary& a, const Unary& b, size_t most);
  // The same for how many of `literals` hold.
  Unary Count(std::span<const Literal> literals, size_t most);
  // Fails if the work is to stop, or the clauses no longer fit.
  absl::Status CheckMayGoOn();

  // Whether all the clauses can hold, with the assumptions. It is also false once it has met so
  // many conflicts.
  absl::StatusOr<bool> Solve(std::span<const Literal> assumptions,
                             std::optional<int> most_conflicts = {});
  // After Solve gave true, and before any other call.
  bool Holds(Literal literal) const;

 private:
  Universe& universe_;
  const Interrupt interrupt_;
  std::unique_ptr<CaDiCaL::Terminator> stopper_;
  std::unique_ptr<CaDiCaL::Solver> solver_;
  int variables_ = kTrue;
  size_t clauses_ = 0;
  size_t learned_clauses_ = 0;
  std::vector<std::shared_ptr<void>> reservations_;
  size_t reserved_bytes_ = 0;
};

}  // namespace lifescope
