#include "rules/notation/family_notation.h"

#include <algorithm>
#include <array>
#include <bit>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "base/status.h"
#include "base/text.h"
#include "rules/files/rule_file.h"
#include "rules/notation/rule_notation.h"
#include "rules/notation/scanner.h"

namespace lifescope {
namespace {

// Names that are read, but not offered.
constexpr std::array<Rule::Named, 7> kOtherNames = {{
    {"Conway", "B3/S23"},
    {"Conway's Life", "B3/S23"},
    {"Conway's Game of Life", "B3/S23"},
    {"Game of Life", "B3/S23"},
    {"Day and Night", "B3678/S34678"},
    {"DayNight", "B3678/S34678"},
    {"LeapLife", "B2n3/S23-q"},
}};

// A family whose rules are a two-state base and a word.
struct Overlay {
  Rule::Family family;
  std::string_view word;
  int states;
};

constexpr std::array<Overlay, 3> kOverlays = {{
    {Rule::Family::kHistory, "History", 7},
    {Rule::Family::kSuper, "Super", 26},
    {Rule::Family::kInvestigator, "Investigator", 21},
}};

std::optional<Rule::Named> NamedRule(std::string_view name) {
  const std::string packed = WithoutJoints(name);
  for (const std::span<const Rule::Named> names : {Rule::Names(), {kOtherNames}}) {
    for (const Rule::Named& rule : names) {
      if (packed == WithoutJoints(rule.name)) return rule;
    }
  }
  return std::nullopt;
}

RuleDefinition TwoStateRule(const SpeltRule& spelt) {
  return {.name = spelt.canonical,
          .lattice = spelt.neighbours == neighbour::kHexagonal ? Lattice::Kind::kHexagonal
                                                               : Lattice::Kind::kSquare,
          .table = spelt.table,
          .base_name = spelt.canonical,
          .neighbours = spelt.neighbours};
}

absl::StatusOr<RuleDefinition> ParseTwoStates(std::string_view text, HexMapOrder order) {
  if (const std::optional<Rule::Named> named = NamedRule(text)) text = named->notation;
  ASSIGN_OR_RETURN(const SpeltRule spelt, StartsWithIgnoringCase(text, "map")
                                              ? ParseMapDigits(text.substr(3), order)
                                              : ParseBirthSurvival(Lowercase(text)));
  return TwoStateRule(spelt);
}

absl::StatusOr<RuleDefinition> ParseWolfram(int64_t number) {
  if (number > 254 || number % 2 != 0) {
    return absl::InvalidArgumentError("a Wolfram rule's number must be even, and from 0 to 254");
  }
  Rule::Table table;
  for (unsigned cells = 0; cells < table.size(); ++cells) {
    const unsigned row_above = cells / neighbour::kNE;
    table[cells] = (cells & neighbour::kCentre) != 0 || (number >> row_above & 1) != 0;
  }
  return TwoStateRule({table, absl::StrCat("W", number)});
}

// `base` is the two-state part, and `count` the number of states. Either may end in V or H.
absl::StatusOr<RuleDefinition> ParseGenerations(std::string base, std::string_view count) {
  if (count.ends_with('v') || count.ends_with('h')) {
    base += count.back();
    count.remove_suffix(1);
  }
  if (count.starts_with('c') || count.starts_with('g')) count.remove_prefix(1);
  const int64_t states = WholeNumber(count).value_or(0);
  if (states < 2 || states > 256) {
    return absl::InvalidArgumentError("a Generations rule has from 2 to 256 states");
  }
  ASSIGN_OR_RETURN(RuleDefinition rule, ParseTwoStates(base, HexMapOrder::kReading));
  if (rule.table[0]) return absl::InvalidArgumentError("a Generations rule cannot have B0");
  rule.family = Rule::Family::kGenerations;
  rule.states = static_cast<int>(states);
  if (rule.name.starts_with("MAP")) {
    rule.name =
        absl::StrCat(SpellMap(rule.table, rule.neighbours, HexMapOrder::kReading), "/", states);
    return rule;
  }
  // From "B34/S12V" to "12/34/3V".
  const size_t slash = rule.name.find('/');
  const size_t suffix = std::min(rule.name.find_first_of("VH"), rule.name.size());
  rule.name = absl::StrCat(rule.name.substr(slash + 2, suffix - slash - 2), "/",
                           rule.name.substr(1, slash - 1), "/", states, rule.name.substr(suffix));
  return rule;
}

bool IsNumbered(std::string_view lower, char letter) {
  return lower.size() > 1 && lower[0] == letter && IsDigit(lower[1]);
}

}  // namespace

std::string WithoutJoints(std::string_view name) {
  const std::string lower =
      absl::StrReplaceAll(Lowercase(name), {{"’", "'"}, {" ", ""}, {"\t", ""}});
  std::string packed;
  for (size_t i = 0; i < lower.size(); ++i) {
    const bool is_inside = i > 0 && i + 1 < lower.size();
    if (!is_inside || std::string_view("-_'").find(lower[i]) == std::string_view::npos)
      packed += lower[i];
  }
  return packed;
}

std::optional<std::string_view> UsualName(std::string_view name) {
  if (const std::optional<Rule::Named> named = NamedRule(name)) return named->name;
  for (const OwnRuleFile& file : kOwnRuleFiles) {
    if (WithoutJoints(name) == WithoutJoints(file.name())) return file.name();
  }
  return std::nullopt;
}

RuleDefinition LifeDefinition() {
  RuleDefinition life{.name = "B3/S23",
                      .canonical = "B3/S23",
                      .base_name = "B3/S23",
                      .neighbours = neighbour::kAll};
  for (unsigned cells = 0; cells < life.table.size(); ++cells) {
    const int count = std::popcount(cells & neighbour::kAll);
    life.table[cells] = count == 3 || (count == 2 && (cells & neighbour::kCentre) != 0);
  }
  return life;
}

absl::StatusOr<RuleDefinition> OverBase(Rule::Family family, const RuleDefinition& base) {
  const Overlay& overlay = *std::ranges::find(kOverlays, family, &Overlay::family);
  if (base.table[0] && !base.table[511]) {
    return absl::InvalidArgumentError("with B0, a " + std::string(overlay.word) +
                                      " rule needs a full neighbourhood to survive");
  }
  std::string name = base.base_name == "B3/S23" ? "Life" : base.base_name;
  if (name.starts_with("MAP") || name.starts_with('W')) {
    name = SpellMap(base.table, base.neighbours, HexMapOrder::kReading);
  }
  return RuleDefinition{.family = family,
                        .states = overlay.states,
                        .name = name.append(overlay.word),
                        .grid = base.grid,
                        .lattice = base.lattice,
                        .table = base.SteppingTable(false),
                        .base_name = base.base_name,
                        .neighbours = base.neighbours};
}

absl::StatusOr<RuleDefinition> ParseNotation(std::string_view text) {
  const std::string lower = Lowercase(text);
  if (std::optional<RuleDefinition> rule = VonNeumannRule(lower)) return *std::move(rule);
  for (const Overlay& overlay : kOverlays) {
    if (!lower.ends_with(Lowercase(overlay.word))) continue;
    text.remove_suffix(overlay.word.size());
    ASSIGN_OR_RETURN(const RuleDefinition base, ParseTwoStates(text, HexMapOrder::kReading));
    return OverBase(overlay.family, base);
  }
  if (lower.starts_with("map")) {
    // Base64 has slashes too, so only the length can tell whether a number of states follows.
    absl::StatusOr<RuleDefinition> rule = ParseTwoStates(text, HexMapOrder::kTwoState);
    if (rule.ok() || lower.find('/') == std::string::npos) return rule;
  }
  if (lower.starts_with("map") || std::ranges::count(lower, '/') == 2) {
    const size_t slash = lower.rfind('/');
    return ParseGenerations(std::string(text.substr(0, slash)), lower.substr(slash + 1));
  }
  if (IsCatagolueRangeRule(lower)) return ParseRangeRule(lower);
  if (IsNumbered(lower, 'g')) {
    const size_t end = std::min(lower.find_first_not_of("0123456789", 1), lower.size());
    return ParseGenerations(lower.substr(end), lower.substr(0, end));
  }
  if (lower.find(',') != std::string::npos) return ParseRangeRule(lower);
  if (IsNumbered(lower, 'w')) return ParseWolfram(WholeNumber(lower.substr(1)).value_or(1));
  return ParseTwoStates(text, HexMapOrder::kTwoState);
}

bool LooksLikeNotation(std::string_view text) {
  const std::string lower = Lowercase(text);
  std::string_view rest = lower;
  if (rest.starts_with("map") || IsNumbered(rest, 'g') || IsNumbered(rest, 'w') ||
      IsCatagolueRangeRule(rest) || rest.find_first_of(",/") != std::string_view::npos) {
    return true;
  }
  if (rest.starts_with('b') || rest.starts_with('s')) rest.remove_prefix(1);
  return rest.size() <= 1 || IsDigit(rest[0]) || rest[0] == '_' || IsNumbered(rest, 's');
}

}  // namespace lifescope
