#include <gtest/gtest.h>

#include <random>

#include "rules/files/rule_file.h"
#include "support/helpers.h"

namespace lifescope::testing {
namespace {

Transitions RandomTransitions(std::mt19937& random, int states, size_t count) {
  Transitions transitions{.states = states};
  for (int i = 0; i < 40; ++i) {
    Transitions::StateMask& mask = transitions.masks.emplace_back();
    for (int state = 0; state < states; ++state) mask[state] = random() % 8 < 5;
  }
  transitions.list.resize(count);
  for (Transitions::Transition& transition : transitions.list) {
    for (uint16_t& input : transition.inputs) input = random() % transitions.masks.size();
    transition.output = random() % states;
  }
  return transitions;
}

// `cells` are in reading order.
int FirstMatch(const Transitions& transitions, const std::array<uint8_t, 9>& cells) {
  constexpr std::array kPlaces = {4, 0, 2, 6, 8, 1, 3, 5, 7};
  for (const auto& [inputs, output] : transitions.list) {
    bool matches = true;
    for (size_t i = 0; i < 9; ++i) matches &= transitions.masks[inputs[i]][cells[kPlaces[i]]];
    if (matches) return output;
  }
  return cells[4];
}

TEST(TableCompiler, ATreeAndAListBothGiveTheFirstMatch) {
  std::mt19937 random(1);
  for (const auto& [states, count, fits_a_tree] : {std::tuple(4, 70, true), {200, 150, false}}) {
    const Transitions transitions = RandomTransitions(random, states, count);
    const TableRule rule = Must(CompileTable(transitions));
    EXPECT_EQ(rule.HasTree(), fits_a_tree);
    for (int trial = 0; trial < 3000; ++trial) {
      std::array<uint8_t, 9> cells;
      for (uint8_t& cell : cells) cell = random() % states;
      ASSERT_EQ(rule.WithLookUp([&](const auto& look_up) { return look_up.Next(&cells[4], 3); }),
                FirstMatch(transitions, cells));
    }
  }
}

TEST(TableCompiler, LooksForAStopAllTheWayThrough) {
  std::mt19937 random(1);
  const Transitions transitions = RandomTransitions(random, 200, 150);
  for (const int64_t checks : {0, 20}) {
    std::atomic<int64_t> left = checks;
    EXPECT_TRUE(
        absl::IsCancelled(CompileTable(transitions, Interrupt::AfterChecks(left)).status()));
    EXPECT_GT(left, -5);
  }
}

TEST(TableCompiler, IsStoppedFromARuleOrAPattern) {
  std::stop_source source;
  const std::string table =
      "@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n1,0,0,0,0,0,0,0,0,0\n";
  const std::string text = "x = 1, y = 1, rule = Mine\no!\n@RULE Mine\n" + table;
  Universe universe = NewUniverse();
  // The second pass over the text is the one that compiles.
  const auto stop_late = [&](double share) {
    if (share > 0.5) source.request_stop();
  };
  EXPECT_TRUE(absl::IsCancelled(
      ParsePattern(universe, text, "text", {.stop = source.get_token(), .progress = stop_late})
          .status()));
  EXPECT_TRUE(absl::IsCancelled(
      Rule::Parse("Mine", {.files = {{"Mine.rule", table}}, .stop = source.get_token()}).status()));
}

TEST(TransitionList, ALongOneOfSingleStatesIsSmallAndGivesTheFirstMatch) {
  constexpr int kStates = 200;
  std::mt19937 random(1);
  Transitions transitions{.states = kStates};
  for (int state = 0; state < kStates; ++state) transitions.masks.emplace_back().set(state);
  transitions.list.resize(10'000);
  for (Transitions::Transition& transition : transitions.list) {
    for (uint16_t& input : transition.inputs)
      input = random() % 4 == 0 ? 1 + random() % kStates : 0;
    transition.inputs[random() % 9] = 1 + random() % kStates;
    transition.output = random() % kStates;
  }
  for (const bool scattered_set : {false, true}) {
    transitions.masks[1][17] = scattered_set;
    const TransitionList list(transitions);
    EXPECT_EQ(list.MemoryBytes() < TransitionList::BytesFor(transitions) / 4, !scattered_set);
    for (int trial = 0; trial < 1000; ++trial) {
      std::array<uint8_t, 9> cells;
      for (uint8_t& cell : cells) cell = random() % kStates;
      ASSERT_EQ(list.Next(&cells[4], 3), FirstMatch(transitions, cells));
    }
  }
}

}  // namespace
}  // namespace lifescope::testing
