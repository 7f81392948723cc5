// John von Neumann's 29-state rule, and the variants by Renato Nobili and Tim Hutton.

#include <algorithm>
#include <array>
#include <bit>
#include <memory>

#include "absl/strings/str_cat.h"
#include "rules/notation/family_notation.h"
#include "rules/state_styles.h"

namespace lifescope {
namespace {

enum class Variant { kJvN29, kNobili32, kHutton32 };

// Directions count anticlockwise from east. A set of sides has bit d for the side in direction d.
constexpr int kEast = 0, kNorth = 1, kWest = 2, kSouth = 3;
constexpr unsigned kHorizontal = 1 << kEast | 1 << kWest;
constexpr unsigned kVertical = 1 << kNorth | 1 << kSouth;

// States 1 to 8 are sensitised. Then come four groups of arrows, each in the order of directions.
constexpr int kOrdinary = 9;
constexpr int kSpecial = 17;
constexpr int kExcited = 4;  // Added to an arrow.
constexpr int kConfluent = 25;
constexpr int kPending = 1;  // Added to a confluent.
constexpr int kFiring = 2;
constexpr int kFirstCrossing = 29;  // It fires east and west, 30 north and south, and 31 both.

constexpr bool IsArrow(int state) { return state >= kOrdinary && state < kConfluent; }
constexpr bool IsSpecial(int arrow) { return arrow >= kSpecial; }
constexpr bool IsExcited(int arrow) { return ((arrow - kOrdinary) & kExcited) != 0; }
constexpr int DirectionOf(int arrow) { return (arrow - kOrdinary) % 4; }
constexpr int Opposite(int direction) { return direction ^ 2; }

// What a cell's four neighbours do to it. The unsigned members are sets of sides.
struct Surroundings {
  void Add(int side, int state) {
    const unsigned bit = 1U << side;
    if (IsArrow(state) && DirectionOf(state) == Opposite(side)) {
      (IsSpecial(state) ? special_inputs : ordinary_inputs) |= bit;
      if (IsExcited(state)) (IsSpecial(state) ? special_hits : ordinary_hits) |= bit;
    } else if (IsArrow(state)) {
      outputs |= bit;
    } else if (state >= kConfluent + kFiring &&
               state != kFirstCrossing + int{(bit & kHorizontal) != 0}) {
      fired |= bit;
    }
    // Hutton32 tells these states apart when an arrow points at them.
    if (state <= 8) targets[side] = state >= 1 && state <= 3 ? 1 : state;
    if (state >= kSpecial && state < kSpecial + kExcited) targets[side] = kSpecial;
  }

  unsigned hits() const { return ordinary_hits | special_hits; }
  bool Feeds(int arrow) const {
    const unsigned own_kind = IsSpecial(arrow) ? special_hits : ordinary_hits;
    return ((own_kind | fired) & ~(1U << DirectionOf(arrow))) != 0;
  }

  friend bool operator==(const Surroundings&, const Surroundings&) = default;

  unsigned ordinary_inputs = 0;  // Arrows that point at the cell, excited or not.
  unsigned special_inputs = 0;
  unsigned ordinary_hits = 0;  // The excited ones.
  unsigned special_hits = 0;
  unsigned outputs = 0;  // Arrows that point elsewhere.
  unsigned fired = 0;
  std::array<int, 4> targets = {kConfluent, kConfluent, kConfluent, kConfluent};
};

int NextSensitised(int state, const Surroundings& around) {
  constexpr std::array kBuilt = {11, 12, 17, 18, 19, 20, 25, 9, 10};
  const int code = 2 * state + int{around.hits() != 0};
  return code <= 8 ? code : kBuilt[code - 9];
}

int NextArrow(int arrow, const Surroundings& around) {
  if ((IsSpecial(arrow) ? around.ordinary_hits : around.special_hits) != 0) return 0;
  return (IsSpecial(arrow) ? kSpecial : kOrdinary) + DirectionOf(arrow) +
         (around.Feeds(arrow) ? kExcited : 0);
}

int NextCrossing(const Surroundings& around) {
  const int axes =
      int{(around.hits() & kHorizontal) != 0} + 2 * int{(around.hits() & kVertical) != 0};
  return axes == 0 ? kConfluent : kFirstCrossing - 1 + axes;
}

int NextConfluent(int state, const Surroundings& around, Variant variant) {
  if (around.special_hits != 0) return 0;
  const auto on_both_axes = [](unsigned sides) {
    return (sides & kHorizontal) != 0 && (sides & kVertical) != 0;
  };
  if (variant == Variant::kNobili32 && on_both_axes(around.ordinary_inputs) &&
      on_both_axes(around.outputs)) {
    return NextCrossing(around);
  }
  if (variant == Variant::kHutton32) {
    const bool two_in_two_out =
        std::popcount(around.ordinary_inputs | around.special_inputs) == 2 &&
        std::popcount(around.outputs) == 2;
    if (state >= kFirstCrossing || (state == kConfluent && two_in_two_out)) {
      return NextCrossing(around);
    }
  }
  if (state >= kFirstCrossing) state = kConfluent;
  const bool pending = around.ordinary_hits != 0 && around.ordinary_hits == around.ordinary_inputs;
  if (variant == Variant::kNobili32 && !pending && around.outputs == 0) return state;
  return kConfluent + (pending ? kPending : 0) + ((state - kConfluent) & kPending) * kFiring;
}

// In Hutton32, what is built is turned to suit the arrow that builds it.
int NextHuttonSensitised(int state, const Surroundings& around) {
  if (around.hits() == 0) return std::array{0, 2, 4, 6, 8, 7, 17, 15, 8}[state];
  int ahead = kEast;
  while ((around.hits() >> Opposite(ahead) & 1) == 0) ++ahead;
  if (state == 0 && around.ordinary_hits == 0) return kOrdinary + ahead;
  const int code = 2 * state + int{around.ordinary_hits != 0};
  if (code <= 8) return code;
  if (code == 11 && (around.special_hits >> Opposite(ahead) & 1) != 0) return kConfluent + ahead;
  if (code == 15) return kConfluent;
  // The codes from 9 on go round the directions in turn, starting with backward.
  const int left_turns = code < 15 ? code - 7 : code - 16;
  return (code >= 11 && code <= 14 ? kSpecial : kOrdinary) + (ahead + left_turns) % 4;
}

int NextHuttonOrdinary(int arrow, const Surroundings& around) {
  const int direction = DirectionOf(arrow);
  const int target = around.targets[direction];
  if (around.special_hits != 0) return 0;
  if (IsExcited(arrow) && target == 7) return around.Feeds(arrow) ? 1 : 0;
  if (around.Feeds(arrow)) {
    const bool retracts = target == 8 || target == kSpecial || target == (IsExcited(arrow) ? 4 : 5);
    return retracts ? 0 : kOrdinary + kExcited + direction;
  }
  return (IsExcited(arrow) && target <= 3 ? kSpecial + kExcited : kOrdinary) + direction;
}

int NextHuttonSpecial(int arrow, const Surroundings& around) {
  const int direction = DirectionOf(arrow);
  const int target = around.targets[direction];
  if (!IsExcited(arrow)) return NextArrow(arrow, around);
  if (target >= 1 && target <= 8 && around.ordinary_inputs != 0) {
    const bool struck = around.ordinary_hits != 0;
    if (target <= 4) return struck ? kOrdinary + kExcited + direction : arrow;
    return struck ? 0 : kOrdinary + direction;
  }
  if (target == 0) return around.special_hits != 0 ? arrow : kSpecial + direction;
  return NextArrow(arrow, around);
}

int NextState(int state, const Surroundings& around, Variant variant) {
  if (state >= kConfluent) return NextConfluent(state, around, variant);
  if (variant != Variant::kHutton32) {
    return IsArrow(state) ? NextArrow(state, around) : NextSensitised(state, around);
  }
  if (!IsArrow(state)) return NextHuttonSensitised(state, around);
  return IsSpecial(state) ? NextHuttonSpecial(state, around) : NextHuttonOrdinary(state, around);
}

// The node of `level`, once the neighbours above that level have been added to `around`.
RuleTreeBuilder::Node BuildNode(Variant variant, int states, int level, const Surroundings& around,
                                RuleTreeBuilder& builder) {
  std::array<uint32_t, 32> entries{};
  if (level == 1) {
    for (int state = 0; state < states; ++state) entries[state] = NextState(state, around, variant);
    return builder.Add(level, std::span(entries).first(states));
  }
  // Most states of a neighbour have the same effect as an earlier one.
  std::vector<Surroundings> effects(states, around);
  for (int state = 0; state < states; ++state) {
    effects[state].Add(std::array{kSouth, kEast, kWest, kNorth}[level - 2], state);
    if (variant != Variant::kHutton32) effects[state].targets = {};
    const auto first = std::ranges::find(effects, effects[state]) - effects.begin();
    entries[state] = first < state ? entries[first]
                                   : BuildNode(variant, states, level - 1, effects[state], builder);
  }
  return builder.Add(level, std::span(entries).first(states));
}

StateStyles VonNeumannStyles() {
  StateStyles styles{{0}, {"Ground"}};
  const auto add = [&](uint32_t colour, const std::string& name) {
    styles.colours.push_back(0xFF000000 | colour);
    styles.names.push_back(name);
  };
  // Each is named by the signals that it has had so far.
  int state = 0;
  for (const char* signals : {"", "0", "1", "00", "01", "10", "11", "000"}) {
    add(Gradient(0xFF3030, 0xFFE850, ++state, 9), absl::StrCat("Sensitised S", signals));
  }
  constexpr std::array<std::pair<uint32_t, const char*>, 4> kArrows = {{
      {0x5A6CFF, "Ordinary arrow"},
      {0x28D840, "Excited ordinary arrow"},
      {0xF04040, "Special arrow"},
      {0xC060FF, "Excited special arrow"},
  }};
  for (const auto& [colour, name] : kArrows) {
    // Each direction is a shade lighter than the last.
    state = 0;
    for (const char* direction : {"east", "north", "west", "south"}) {
      add(Gradient(colour, 0xFFFFFF, ++state, 14), absl::StrCat(name, ", ", direction));
    }
  }
  constexpr std::array<Lattice::Step, 4> kHeadings = {{{1, 0}, {0, -1}, {-1, 0}, {0, 1}}};
  styles.aims.resize(kFirstCrossing + 2);
  for (int arrow = kOrdinary; arrow < kConfluent; ++arrow)
    styles.aims[arrow] = {arrow - DirectionOf(arrow), kHeadings[DirectionOf(arrow)]};
  for (const int axis : {kEast, kNorth})
    styles.aims[kFirstCrossing + axis] = {kFirstCrossing, kHeadings[axis], /*both_ways=*/true};
  styles.usual_state = kOrdinary;
  using enum Glyph::Shape;
  styles.glyphs.resize(kOrdinary, {kRing, 0.85});
  for (int arrow = kOrdinary; arrow < kConfluent; ++arrow)
    styles.glyphs.push_back(
        {IsExcited(arrow) ? kBoldArrow : kArrow, 1, styles.aims[arrow].heading});
  styles.glyphs.resize(kFirstCrossing, {kDiamond, 1.15});
  styles.glyphs.insert(styles.glyphs.end(), {{kBar}, {kBar, 1, kHeadings[kNorth]}, {kPlus}});
  add(0x00E090, "Confluent");
  add(0xFF8C20, "Confluent, pending");
  add(0xFFF080, "Confluent, firing");
  add(0x30D8E0, "Confluent, pending and firing");
  add(0x20A8A0, "Crossing, firing east and west");
  add(0x90B030, "Crossing, firing north and south");
  add(0xFFFFFF, "Crossing, firing all ways");
  return styles;
}

RuleDefinition DefineVariant(Variant variant, const std::string& name) {
  const int states = variant == Variant::kJvN29 ? 29 : 32;
  RuleTreeBuilder builder(states);
  const RuleTreeBuilder::Node root = BuildNode(variant, states, 5, {}, builder);
  return {.family = Rule::Family::kTable,
          .states = states,
          .name = name,
          .table_rule = std::make_shared<TableRule>(TableRule{*builder.Finish(root)}),
          .styles = VonNeumannStyles()};
}

}  // namespace

std::optional<RuleDefinition> VonNeumannRule(std::string_view name) {
  if (name == "jvn29" || name == "jvn-29") return DefineVariant(Variant::kJvN29, "JvN29");
  if (name == "nobili32" || name == "jvn-32") return DefineVariant(Variant::kNobili32, "Nobili32");
  if (name == "hutton32" || name == "modjvn-32") {
    return DefineVariant(Variant::kHutton32, "Hutton32");
  }
  return std::nullopt;
}

}  // namespace lifescope
