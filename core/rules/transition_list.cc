#include "rules/transition_list.h"

#include <algorithm>
#include <bit>

namespace lifescope {
namespace {

constexpr size_t kDigitKeys = 32;

std::array<size_t, 2> DigitKeysOf(size_t state) { return {state % 16, 16 + state / 16}; }

Transitions::StateMask DigitKeysIn(const Transitions::StateMask& mask, size_t states) {
  Transitions::StateMask keys;
  for (size_t state = 0; state < states; ++state) {
    if (!mask[state]) continue;
    for (const size_t key : DigitKeysOf(state)) keys.set(key);
  }
  return keys;
}

// It is so for single states and for all of them, which is most of what long tables have.
bool DigitsTellEveryMask(const Transitions& transitions) {
  return std::ranges::all_of(transitions.masks, [&](const Transitions::StateMask& mask) {
    const Transitions::StateMask keys = DigitKeysIn(mask, transitions.states);
    for (int state = 0; state < transitions.states; ++state) {
      const auto [low, high] = DigitKeysOf(state);
      if (keys[low] && keys[high] && !mask[state]) return false;
    }
    return true;
  });
}

}  // namespace

size_t TransitionList::BytesFor(const Transitions& transitions) {
  return transitions.list.size() * 9 * transitions.states / 8;
}

TransitionList::TransitionList(const Transitions& transitions)
    : by_digits_(BytesFor(transitions) > size_t{2} << 20 &&
                 transitions.states > 2 * int{kDigitKeys} && DigitsTellEveryMask(transitions)),
      keys_(by_digits_ ? kDigitKeys : transitions.states),
      words_(transitions.list.size() / 64 + 1),
      matches_(9 * keys_ * words_) {
  std::vector<Transitions::StateMask> keys_of_mask = transitions.masks;
  if (by_digits_) {
    for (Transitions::StateMask& mask : keys_of_mask) mask = DigitKeysIn(mask, transitions.states);
  }
  for (const Transitions::Transition& transition : transitions.list) {
    const size_t number = outputs_.size();
    outputs_.push_back(transition.output);
    for (size_t input = 0; input < 9; ++input) {
      const Transitions::StateMask& keys = keys_of_mask[transition.inputs[input]];
      for (size_t key = 0; key < keys_; ++key) {
        matches_[RowOf(input, key) + number / 64] |= uint64_t{keys[key]} << number % 64;
      }
    }
  }
}

template <size_t kKeysOfState>
uint8_t TransitionList::FirstMatch(const uint8_t* cell, ptrdiff_t stride) const {
  const std::array<ptrdiff_t, 9> places = {
      0, -stride - 1, -stride + 1, stride - 1, stride + 1, -stride, -1, 1, stride};
  std::array<const uint64_t*, 9 * kKeysOfState> rows;
  for (size_t i = 0; i < rows.size(); ++i) {
    const size_t input = i / kKeysOfState;
    const size_t state = cell[places[input]];
    rows[i] = &matches_[RowOf(input, kKeysOfState == 1 ? state : DigitKeysOf(state)[i % 2])];
  }
  for (size_t word = 0; word < words_; ++word) {
    // The centre alone rules out most transitions.
    uint64_t matched = rows[0][word] & rows[kKeysOfState - 1][word];
    if (matched == 0) continue;
    for (const uint64_t* row : rows) matched &= row[word];
    if (matched != 0) return outputs_[word * 64 + std::countr_zero(matched)];
  }
  return *cell;
}

uint8_t TransitionList::Next(const uint8_t* cell, ptrdiff_t stride) const {
  return by_digits_ ? FirstMatch<2>(cell, stride) : FirstMatch<1>(cell, stride);
}

}  // namespace lifescope
