#pragma once

#include <cstdint>
#include <vector>

#include "rules/rule_definition.h"

namespace lifescope {

// Any rule, as a sum over the cells around one cell. It is for work on a few cells at a time, where
// it matters which of them did what. It knows nothing of grids.
class CellLaw {
 public:
  // What some cells tell the one that sees them.
  struct Signal {
    Signal& operator+=(const Signal& other) {
      sum += other.sum;
      own_state += other.own_state;
      return *this;
    }

    // A weighted count, or a byte for the state of each of eight neighbours, or for each place in a
    // block the four bits that a cell there sees.
    uint64_t sum = 0;
    int own_state = 0;
  };

  // A place that a cell looks at, counted from that cell.
  struct Tap {
    int dx;
    int dy;
    uint64_t weight;
    // Only the cells of this parity in the Lattice look there.
    int parity = kAnyParity;
  };
  static constexpr int kAnyParity = -1;

  CellLaw(Rule rule, bool odd_generation);

  // Every place that can affect a cell, its own included.
  std::vector<Tap> Taps() const;
  // Its own place, and those of the cells that touch it.
  std::vector<Tap> TouchingTaps() const;
  Signal SignalOf(const Tap& tap, int state) const;
  // The cell's next state.
  int operator()(const Signal& signal) const;

 private:
  std::vector<Tap> TapsInBlocks() const;
  int NextByCount(const Signal& signal) const;
  int Aged(int state) const { return state == 0 ? 0 : (state + 1) % definition_.states; }

  Rule rule_;
  const RuleDefinition& definition_;
  bool odd_generation_;
  Rule::Table table_;
  BlockRule blocks_;
  RangeRule::Stepping stepping_;
};

}  // namespace lifescope
