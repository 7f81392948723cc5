#include "search/puzzles/formula.h"

#include <algorithm>
#include <cadical.hpp>

#include "base/status.h"

namespace lifescope {
namespace {

// CaDiCaL cannot be asked what it has allocated. These are from its peak of resident memory.
constexpr size_t kBytesOfClause = 260;
constexpr size_t kBytesOfLearnedClause = 600;
// It can be asked about its clauses only between two calls.
constexpr int kConflictsBetweenChecks = 100'000;
constexpr int kSatisfiable = 10;
constexpr int kUndecided = 0;

class Stopper : public CaDiCaL::Terminator {
 public:
  explicit Stopper(const Interrupt& interrupt) : interrupt_(interrupt) {}
  bool terminate() override { return !interrupt_.Check().ok(); }

 private:
  const Interrupt& interrupt_;
};

}  // namespace

Formula::Formula(Universe& universe, Interrupt interrupt)
    : universe_(universe),
      interrupt_(std::move(interrupt)),
      stopper_(std::make_unique<Stopper>(interrupt_)),
      solver_(std::make_unique<CaDiCaL::Solver>()) {
  solver_->set("quiet", 1);
  // Most cells of an answer are dead.
  solver_->set("phase", 0);
  // Together these halve the time for parents and oscillators in Life.
  solver_->set("stabilizeonly", 1);
  solver_->set("chrono", 0);
  solver_->set("walk", 0);
  solver_->connect_terminator(stopper_.get());
  solver_->add(kTrue);
  solver_->add(0);
}

Formula::~Formula() = default;

size_t Formula::BytesFor(size_t clauses) { return clauses * kBytesOfClause; }

void Formula::Add(std::span<const Literal> clause) {
  if (std::ranges::count(clause, kTrue) != 0) return;
  for (const Literal literal : clause) {
    if (literal != kFalse) solver_->add(literal);
  }
  solver_->add(0);
  ++clauses_;
}

Unary Formula::Sum(const Unary& a, const Unary& b, size_t most) {
  if (a.empty() || b.empty()) return a.empty() ? b : a;
  Unary sum(std::min(a.size() + b.size(), most));
  for (Literal& literal : sum) literal = NewVariable();
  // A large sum is slow to write. Once the work is to stop, no call will solve it.
  for (size_t i = 0; i <= a.size() && (a.size() < 16 || interrupt_.Check().ok()); ++i) {
    for (size_t j = 0; j <= b.size() && i + j <= sum.size(); ++j) {
      Add({-AtLeast(a, i), -AtLeast(b, j), AtLeast(sum, i + j)});
      if (i + j < sum.size()) Add({AtLeast(a, i + 1), AtLeast(b, j + 1), -sum[i + j]});
    }
  }
  return sum;
}

Unary Formula::Count(std::span<const Literal> literals, size_t most) {
  if (literals.size() <= 1) {
    return literals.empty() || literals[0] == kFalse ? Unary() : Unary{literals[0]};
  }
  const Unary first_half = Count(literals.first(literals.size() / 2), most);
  return Sum(first_half, Count(literals.subspan(literals.size() / 2), most), most);
}

absl::Status Formula::CheckMayGoOn() {
  RETURN_IF_ERROR(interrupt_.Check());
  const size_t bytes = BytesFor(clauses_) + learned_clauses_ * kBytesOfLearnedClause;
  if (bytes <= reserved_bytes_) return absl::OkStatus();
  ASSIGN_OR_RETURN(reservations_.emplace_back(), universe_.ReserveMemory(bytes - reserved_bytes_));
  reserved_bytes_ = bytes;
  return absl::OkStatus();
}

absl::StatusOr<bool> Formula::Solve(std::span<const Literal> assumptions,
                                    std::optional<int> most_conflicts) {
  int result = kUndecided;
  do {
    RETURN_IF_ERROR(CheckMayGoOn());
    for (const Literal literal : assumptions) solver_->assume(literal);
    solver_->limit("conflicts", most_conflicts.value_or(kConflictsBetweenChecks));
    result = solver_->solve();
    learned_clauses_ = solver_->redundant();
  } while (result == kUndecided && !most_conflicts);
  if (result == kUndecided) RETURN_IF_ERROR(interrupt_.Check());
  return result == kSatisfiable;
}

bool Formula::Holds(Literal literal) const {
  // A variable that is in no clause may be unknown to the solver.
  if (std::abs(literal) > solver_->vars()) return literal < 0;
  return (solver_->val(std::abs(literal)) > 0) == (literal > 0);
}

}  // namespace lifescope
