#pragma once

#include "absl/container/flat_hash_map.h"
#include "search/puzzles/formula.h"
#include "search/questions/local_law.h"

namespace lifescope {

// Writes the clauses which say that a cell follows from its neighbourhood by one table.
//
// Where only the number of neighbours matters, it adds them up in unary, and cells share their
// partial sums. In Life, that is solved about three times as fast as clauses over the cells alone.
class CellClauses {
 public:
  // In reading order.
  using Neighbourhood = std::array<Literal, 9>;

  explicit CellClauses(const LocalLaw::Table& table);

  // About so many for each cell.
  size_t clauses() const;
  void Add(const Neighbourhood& around, Literal next, Formula& formula);

 private:
  // Whatever the other cells are, these being as `states` has them gives `next`.
  struct Implicant {
    unsigned cells;
    unsigned states;
    bool next;
  };
  // The same for a number of neighbours from `least` to `most`, and a state of the cell if it has
  // one.
  struct CountRange {
    int least;
    int most;
    std::optional<bool> own;
    bool next;
  };

  void FindRanges(const LocalLaw::Table& table, std::optional<bool> own);
  void FindImplicants(const LocalLaw::Table& table, bool next);
  Unary SumOf(const Unary& a, const Unary& b, Formula& formula);

  // A table has only one of these.
  std::vector<Implicant> implicants_;
  std::vector<CountRange> ranges_;
  size_t highest_count_ = 1;  // From which on all are alike.
  absl::flat_hash_map<std::pair<Unary, Unary>, Unary> sums_;
};

}  // namespace lifescope
