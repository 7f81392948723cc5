#include "search/puzzles/cell_clauses.h"

#include <algorithm>
#include <bit>

#include "absl/container/inlined_vector.h"

namespace lifescope {
namespace {

constexpr unsigned kWholeNeighbourhood = 511;
constexpr unsigned kOwnCell = 1 << 4;

// The neighbourhoods in which `cells` are as `states` has them.
LocalLaw::Table Matching(unsigned cells, unsigned states) {
  LocalLaw::Table matching;
  const unsigned others = kWholeNeighbourhood & ~cells;
  for (unsigned some = others;; some = (some - 1) & others) {
    matching.set(states | some);
    if (some == 0) return matching;
  }
}

// A neighbourhood with that cell and so many neighbours.
unsigned WithCount(bool own, int count) {
  const unsigned first = (1U << count) - 1;
  return (first & 15) | (own ? kOwnCell : 0) | (first >> 4 << 5);
}

bool OnlyCounts(const LocalLaw::Table& table) {
  for (unsigned cells = 0; cells < table.size(); ++cells) {
    if (table[cells] != table[WithCount((cells & kOwnCell) != 0, std::popcount(cells & ~kOwnCell))])
      return false;
  }
  return true;
}

}  // namespace

CellClauses::CellClauses(const LocalLaw::Table& table) {
  if (OnlyCounts(table)) {
    for (const std::optional<bool> own : {std::optional<bool>(), {false}, {true}})
      FindRanges(table, own);
  } else {
    for (const bool next : {false, true}) FindImplicants(table, next);
  }
}

size_t CellClauses::clauses() const {
  return implicants_.empty() ? 20 + 10 * highest_count_ : implicants_.size();
}

void CellClauses::FindRanges(const LocalLaw::Table& table, std::optional<bool> own) {
  const auto next_at = [&](int count) -> std::optional<bool> {
    const bool next = table[WithCount(own.value_or(false), count)];
    if (table[WithCount(own.value_or(true), count)] != next) return std::nullopt;
    return next;
  };
  for (int least = 0, most = 0; least <= 8; least = ++most) {
    while (most < 8 && next_at(most + 1) == next_at(least)) ++most;
    highest_count_ = std::max<size_t>(highest_count_, least);
    const bool is_known = std::ranges::any_of(ranges_, [&](const CountRange& range) {
      return !range.own && range.least == least && range.most == most;
    });
    if (next_at(least) && !is_known) ranges_.push_back({least, most, own, *next_at(least)});
  }
}

// Covers the neighbourhoods that give `next` with prime implicants, greedily.
void CellClauses::FindImplicants(const LocalLaw::Table& table, bool next) {
  const LocalLaw::Table others = next ? ~table : table;
  const auto implies = [&](unsigned cells, unsigned states) {
    return (Matching(cells, states & cells) & others).none();
  };
  std::vector<std::pair<Implicant, LocalLaw::Table>> primes;
  for (unsigned cells = 0; cells <= kWholeNeighbourhood; ++cells) {
    for (unsigned states = cells;; states = (states - 1) & cells) {
      bool is_prime = implies(cells, states);
      for (unsigned rest = cells; rest != 0 && is_prime; rest &= rest - 1)
        is_prime = !implies(cells & ~(1U << std::countr_zero(rest)), states);
      if (is_prime) primes.push_back({{cells, states, next}, Matching(cells, states)});
      if (states == 0) break;
    }
  }
  for (LocalLaw::Table left = ~others; left.any();) {
    const auto best = std::ranges::max_element(
        primes, {}, [&](const auto& prime) { return (prime.second & left).count(); });
    implicants_.push_back(best->first);
    left &= ~best->second;
  }
}

Unary CellClauses::SumOf(const Unary& a, const Unary& b, Formula& formula) {
  const auto [known, is_new] = sums_.try_emplace({a, b});
  if (is_new) known->second = formula.Sum(a, b, highest_count_);
  return known->second;
}

void CellClauses::Add(const Neighbourhood& around, Literal next, Formula& formula) {
  if (!ranges_.empty()) {
    const auto one = [&](int i) { return formula.Count(std::span(around).subspan(i, 1), 1); };
    const auto ends = [&](int row) { return SumOf(one(3 * row), one(3 * row + 2), formula); };
    const auto whole = [&](int row) { return SumOf(ends(row), one(3 * row + 1), formula); };
    // In turn, so that every compiler numbers the variables alike.
    Unary count = whole(0);
    count = SumOf(count, whole(2), formula);
    count = SumOf(count, ends(1), formula);
    for (const auto& [least, most, own, state] : ranges_) {
      const Literal is_own = own == true ? around[4] : -around[4];
      formula.Add({-AtLeast(count, least), AtLeast(count, most + 1), own ? -is_own : kFalse,
                   state ? next : -next});
    }
  }
  absl::InlinedVector<Literal, 10> clause;
  for (const Implicant& implicant : implicants_) {
    clause = {implicant.next ? next : -next};
    for (unsigned rest = implicant.cells; rest != 0; rest &= rest - 1) {
      const int cell = std::countr_zero(rest);
      clause.push_back((implicant.states >> cell & 1) != 0 ? -around[cell] : around[cell]);
    }
    formula.Add(clause);
  }
}

}  // namespace lifescope
