#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace lifescope {

// The lines of a table, with every symmetry and bound variable written out. The first that matches
// decides, and a cell that matches none keeps its state.
struct Transitions {
  // Some of the 256 states.
  using StateMask = std::bitset<256>;
  struct Transition {
    // The numbers of the masks that match the centre, and then NW, NE, SW, SE, N, W, E and S.
    std::array<uint16_t, 9> inputs;
    uint8_t output;
  };

  int states = 0;
  bool has_corners = true;
  std::vector<StateMask> masks = {~StateMask()};  // Mask 0 matches anything.
  std::vector<Transition> list;
};

// Finds a cell's next state by trying the transitions in turn, 64 at a time.
class TransitionList {
 public:
  static constexpr int kNeighbours = 8;

  // The most that it can take.
  static size_t BytesFor(const Transitions& transitions);
  TransitionList() = default;
  explicit TransitionList(const Transitions& transitions);

  // The rows around `cell` are `stride` bytes away.
  uint8_t Next(const uint8_t* cell, ptrdiff_t stride) const;
  size_t MemoryBytes() const { return matches_.size() * sizeof(uint64_t) + outputs_.size(); }

  friend bool operator==(const TransitionList&, const TransitionList&) = default;

 private:
  size_t RowOf(size_t input, size_t key) const { return (input * keys_ + key) * words_; }
  template <size_t kKeysOfState>
  uint8_t FirstMatch(const uint8_t* cell, ptrdiff_t stride) const;

  // A state's key is itself. But if that would make the list large, and each mask can be told from
  // the two hexadecimal digits of a state separately, a state has a key for each digit instead.
  bool by_digits_ = false;
  size_t keys_ = 0;
  size_t words_ = 0;
  // For each input and key, a bit for each transition that it matches.
  std::vector<uint64_t> matches_;
  std::vector<uint8_t> outputs_;
};

}  // namespace lifescope
