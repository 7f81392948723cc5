#include "rules/state_styles.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include "absl/strings/str_cat.h"

namespace lifescope {
namespace {

constexpr uint32_t kOpaque = 0xFF000000;
constexpr uint32_t kCharcoal = 0x303030;
constexpr uint32_t kRed = 0xFF0000;
constexpr uint32_t kYellow = 0xFFFF00;

// The colours are the ones that people know these states by.
struct Style {
  uint32_t colour;
  std::string_view name;
};

constexpr std::array<Style, 7> kHistoryStyles = {{
    {kCharcoal, "Dead"},
    {0x00FF00, "Alive"},
    {0x000080, "Once alive"},
    {0xD8FFD8, "Marked, alive"},
    {0xFF0000, "Marked, dead"},
    {0xFFFF00, "Starting cell"},
    {0x606060, "Boundary"},
}};

constexpr std::array<Style, 26> kSuperStyles = {{
    {kCharcoal, "Dead"},
    {0x00FF00, "Alive"},
    {0x0000A0, "Once alive"},
    {0xFFD8FF, "Marked, alive"},
    {0xFF0000, "Marked, dead"},
    {0xFFFF00, "Starting cell"},
    {0x606060, "Boundary"},
    {0xFF69B4, "Second mark, alive"},
    {0x800080, "Second mark, dead"},
    {0x00BFFF, "Blue trail, alive"},
    {0x004080, "Blue trail, dead"},
    {0x40E0D0, "Green trail, alive"},
    {0x008040, "Green trail, dead"},
    {0xFFFFFF, "No trail, white"},
    {0xFF6347, "Label, vanishing"},
    {0xFA8072, "No trail, salmon"},
    {0xDB7093, "Label that vanishes when touched"},
    {0xFFA500, "No trail, orange"},
    {0xF5DEB3, "Label, first phase"},
    {0x00FFFF, "No trail, cyan"},
    {0xC0C0C0, "Label, third phase"},
    {0xC0FF80, "No trail, lime"},
    {0xFFB6C1, "Label, second phase"},
    {0x00FF7F, "No trail, green"},
    {0x010101, "Hidden label"},
    {0xFF007F, "No trail, rose"},
}};

constexpr std::array<Style, 21> kInvestigatorStyles = {{
    {0x000000, "Dead"},
    {0x00EC5B, "Alive"},
    {0x00C0FE, "Kills, counts as alive"},
    {0xFE0000, "Kills, counts as dead"},
    {0xFEFEFE, "Always alive"},
    {0x4B4B4B, "Always dead"},
    {0xEF29FE, "Kills, blinking on"},
    {0x400080, "Kills, blinking off"},
    {0xFEE600, "Gives birth, counts as alive"},
    {0x968000, "Gives birth, counts as dead"},
    {0x82C800, "Blinking on"},
    {0x007828, "Blinking off"},
    {0xFE8C00, "Gives birth, blinking on"},
    {0x8C4600, "Gives birth, blinking off"},
    {0x0000FE, "Kills and gives birth"},
    {0xC0C0C0, "Alive, but starts no birth"},
    {0x808080, "Kills, and starts no birth"},
    {0xFE708C, "Alive to dead cells"},
    {0xAE00A8, "Alive to live cells"},
    {0x00987F, "Alive to dead cells, blinking"},
    {0x00493B, "Alive to live cells, blinking"},
}};

const Style* FixedStyle(Rule::Family family, int state) {
  if (family == Rule::Family::kHistory) return &kHistoryStyles[state];
  if (family == Rule::Family::kSuper) return &kSuperStyles[state];
  return family == Rule::Family::kInvestigator ? &kInvestigatorStyles[state] : nullptr;
}

// Of History and Super. What is alive is solid, and the marks that people place are not.
Glyph GlyphOfMark(int state) {
  if (state == 6) return {Glyph::Shape::kSaltire};
  if (state == 4 || state == 8) return {Glyph::Shape::kFrame};
  return state >= 14 && state % 2 == 0 ? Glyph{Glyph::Shape::kCircle, 0.6} : Glyph();
}

// These serve our own rule files, and any others that name their states as they do.
Glyph GlyphOfName(std::string_view name) {
  if (name == "Electron tail" || name == "Recovering") return {Glyph::Shape::kCircle, 0.9};
  return name == "Wire" ? Glyph{Glyph::Shape::kSquare, 0.72} : Glyph();
}

}  // namespace

uint32_t Gradient(uint32_t first, uint32_t last, int state, int states) {
  const double share = (state - 1.0) / std::max(states - 2, 1);
  uint32_t colour = kOpaque;
  for (int shift = 0; shift < 24; shift += 8) {
    const double channel = std::lerp(first >> shift & 0xFF, last >> shift & 0xFF, share);
    colour |= static_cast<uint32_t>(std::lround(channel)) << shift;
  }
  return colour;
}

uint32_t ColourOfState(const RuleDefinition& rule, int state) {
  if (state < 0 || state >= rule.states) state = 1;
  const std::vector<uint32_t>& own = rule.styles.colours;
  if (state < std::ssize(own) && own[state] != 0) return own[state];
  if (const Style* style = FixedStyle(rule.family, state)) return kOpaque | style->colour;
  if (state == 0) return kOpaque | kCharcoal;
  if (rule.family == Rule::Family::kTwoState || rule.blocks) return 0xFFFFFFFF;
  return rule.family == Rule::Family::kLargerThanLife ? Gradient(kYellow, kRed, state, rule.states)
                                                      : Gradient(kRed, kYellow, state, rule.states);
}

Glyph GlyphOfState(const RuleDefinition& rule, int state) {
  const StateStyles& styles = rule.styles;
  if (state < std::ssize(styles.glyphs)) return styles.glyphs[state];
  if (state < std::ssize(styles.aims) && styles.aims[state].group != 0)
    return {Glyph::Shape::kChevron, 1, styles.aims[state].heading};
  if (rule.family == Rule::Family::kTable) return GlyphOfName(NameOfState(rule, state));
  if (state < 2) return {};
  if (rule.family == Rule::Family::kInvestigator) {
    const bool kills = kInvestigatorStyles[state].name.starts_with("Kills");
    return {kills ? Glyph::Shape::kSaltire : Glyph::Shape::kFrame};
  }
  if (FixedStyle(rule.family, state) != nullptr) return GlyphOfMark(state);
  return {Glyph::Shape::kSquare, 0.85 - 0.35 * (state - 1) / (rule.states - 1)};
}

std::string NameOfState(const RuleDefinition& rule, int state) {
  if (state < 0 || state >= rule.states) return "";
  if (rule.family == Rule::Family::kTable) {
    return state < std::ssize(rule.styles.names) ? rule.styles.names[state] : "";
  }
  if (const Style* style = FixedStyle(rule.family, state)) return std::string(style->name);
  if (state < 2) return state == 0 ? "Dead" : "Alive";
  return rule.states == 3 ? "Dying" : absl::StrCat("Dying ", state - 1, " of ", rule.states - 2);
}

}  // namespace lifescope
