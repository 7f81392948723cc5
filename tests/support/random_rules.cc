#include "support/random_rules.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "support/helpers.h"
#include "support/resident_memory.h"

namespace lifescope::testing {
namespace {

// On both sides of each power of two, since cells are stored by the bits of their states.
int RandomStateCount(Random& random) {
  return OneOf(random, std::array{2, 3, 3, 4, 4, 5, 8, 9, 16, 17, 25, 33, 65, 129, 255, 256});
}

// A rule with B0 is a base only if `may_invert`, and then only if a full neighbourhood survives.
std::string RandomBase(Random& random, int variant, bool may_invert) {
  for (int family = variant % Random::kRuleFamilies;;) {
    const ModelRule rule = random.RuleOfFamily(family);
    if (!rule.NextState(0) || (may_invert && rule.NextState(511))) return rule.ToString();
    if (family == 2 && !may_invert) family = 1;
  }
}

std::string RandomGenerations(Random& random, int variant) {
  const std::string base = RandomBase(random, variant, /*may_invert=*/false);
  const int states = RandomStateCount(random);
  if (base.starts_with("MAP")) return absl::StrCat(base, "/", states);
  const size_t end = std::min(base.find_first_of("VH"), base.size());
  const std::pair<std::string, std::string> lists = absl::StrSplit(base.substr(1, end - 1), "/S");
  return absl::StrCat(lists.second, "/", lists.first, "/", states, base.substr(end));
}

std::string RandomHex(Random& random, int length, std::string_view digits) {
  std::string text;
  for (int i = 0; i < length; ++i) {
    text += digits[random.Between(0, static_cast<int>(digits.size()) - 1)];
  }
  return text;
}

std::string RandomNeighbourhood(Random& random, int range, int states, int variant) {
  const char shape = std::string_view("MNC2BD3+X*#HALG@WW")[variant % 18];
  const int area = (2 * range + 1) * (2 * range + 1);
  // The digits of a wide neighbourhood would pass the limit on a rule's length.
  if ((shape == 'G' && range > 50) || (shape == '@' && range > 40) || (shape == 'W' && range > 7)) {
    return "M";
  }
  const std::string ending = OneOf(random, std::array{"", "", "H", "L"});
  if (shape == '@') return "@" + RandomHex(random, area / 4, "0123456789ABCDEF") + ending;
  if (shape != 'W') return {shape};
  std::string text = "W";
  const bool two_digits = random.Between(0, 1) == 0;
  for (int i = 0; i < area; ++i) {
    text += two_digits ? RandomHex(random, 1, "0000178") + RandomHex(random, 1, "0123F")
                       : RandomHex(random, 1, "00111223579A");
  }
  if (variant % 18 == 16 || states > 17) return text + ending;
  return text + "," + RandomHex(random, 1, "0001") + RandomHex(random, states - 1, "01123F") +
         ending;
}

// Counts from `least` to `most`, but mostly low ones, which a small soup can reach.
std::string RandomRun(Random& random, int least, int most, const std::string& dash) {
  const int span = most - least;
  const int low = least + random.Between(0, std::min(span / 3, 60));
  const int high = std::min(most, low + random.Between(0, std::min(span / 3 + 1, 90)));
  return low == high && dash == "-" ? absl::StrCat(low) : absl::StrCat(low, dash, high);
}

std::string RandomRuns(Random& random, int least, int most) {
  std::vector<std::string> runs(OneOf(random, std::array{0, 1, 1, 1, 2, 2, 3, 6}));
  for (std::string& run : runs) run = RandomRun(random, least, most, "-");
  return absl::StrJoin(runs, ",");
}

// The states that a random table speaks of. Few, so that its lines often match.
std::vector<int> TableStates(int states) {
  std::vector<int> used = {0, 1, states / 2, states - 1};
  if (states > 8) used.push_back(states - 2);
  return used;
}

std::string RandomTableLine(Random& random, int ring, int states) {
  const std::vector<int> used = TableStates(states);
  const auto any_state = [&] {
    return absl::StrCat(used[random.Between(0, static_cast<int>(used.size()) - 1)]);
  };
  std::vector<std::string> entries;
  for (int i = 0; i <= ring; ++i) entries.push_back(absl::StrCat("any", i));
  std::string output = any_state();
  for (int changes = random.Between(1, 4); changes > 0; --changes) {
    std::string& entry = entries[random.Between(0, ring)];
    entry = random.Between(0, 1) == 0 ? any_state() : OneOf(random, std::array{"b", "a", "Z"});
  }
  const std::string& copied = entries[random.Between(0, ring)];
  if (!copied.starts_with("any") && random.Between(0, 1) == 0) output = copied;
  entries.push_back(output);
  return absl::StrJoin(entries, OneOf(random, std::array{",", ", ", " "})) + "\n";
}

std::string RandomTable(Random& random, int variant, bool restless) {
  constexpr std::array<const char*, 21> kForms = {"Moore none 8",
                                                  "vonNeumann rotate4 4",
                                                  "hexagonal rotate6 6",
                                                  "oneDimensional reflect 2",
                                                  "Moore permute 8",
                                                  "vonNeumann none 4",
                                                  "hexagonal permute 6",
                                                  "Moore rotate4 8",
                                                  "vonNeumann permute 4",
                                                  "hexagonal none 6",
                                                  "Moore rotate8reflect 8",
                                                  "vonNeumann rotate4reflect 4",
                                                  "hexagonal rotate2 6",
                                                  "oneDimensional none 2",
                                                  "Moore rotate8 8",
                                                  "vonNeumann reflect_horizontal 4",
                                                  "hexagonal rotate3 6",
                                                  "Moore rotate4reflect 8",
                                                  "oneDimensional permute 2",
                                                  "hexagonal rotate6reflect 6",
                                                  "Moore reflect_horizontal 8"};
  const std::vector<std::string> form = absl::StrSplit(kForms[variant % kForms.size()], ' ');
  const int ring = std::stoi(form[2]);
  const int states = RandomStateCount(random);
  std::string text = absl::StrCat("@TABLE\nn_states:", states, "\nneighborhood:", form[0],
                                  "\nsymmetries:", form[1], "\n");
  // The first line decides for empty space.
  const std::string comma = states <= 10 && random.Between(0, 1) == 0 ? "" : ",";
  for (int i = 0; i <= ring; ++i) text += "0" + comma;
  absl::StrAppend(&text, restless ? states - 1 : 0, " # A comment.\nvar any0={0");
  for (int state = 1; state < states; ++state) absl::StrAppend(&text, ",", state);
  text += "}\n";
  for (int i = 1; i <= ring; ++i) absl::StrAppend(&text, "var any", i, "={any0}\n");
  for (int line = 0, lines = random.Between(3, 9); line < lines; ++line) {
    for (const char* name : {"a", "b", "Z"}) {
      if (line != 0 && random.Between(0, 5) != 0) continue;
      std::vector<int> values = TableStates(states);
      std::ranges::rotate(values, values.begin() + random.Between(0, 3));
      values.resize(random.Between(1, 3));
      absl::StrAppend(&text, "var ", name, " = {", absl::StrJoin(values, ","), "}\n");
    }
    text += RandomTableLine(random, ring, states);
  }
  return text;
}

std::string RandomTree(Random& random, int variant, bool restless) {
  constexpr int kNodesInLevel = 4;
  const int states = RandomStateCount(random);
  const int neighbours = variant % 2 == 0 ? 4 : 8;
  std::string text = absl::StrCat("@TREE\nnum_states=", states, "\nnum_neighbors=", neighbours,
                                  "\nnum_nodes=", neighbours * kNodesInLevel + 1, "\n");
  for (int node = 0; node <= neighbours * kNodesInLevel; ++node) {
    const int level = node / kNodesInLevel + 1;
    absl::StrAppend(&text, level);
    for (int state = 0; state < states; ++state) {
      // Empty space leads through the first node of each level.
      const bool empty = state == 0 && node % kNodesInLevel == 0;
      int entry = (level - 2) * kNodesInLevel + (empty ? 0 : random.Between(0, kNodesInLevel - 1));
      if (level == 1) entry = random.Between(0, 1) * random.Between(1, states - 1);
      if (level == 1 && empty) entry = int{restless};
      absl::StrAppend(&text, " ", entry);
    }
    text += "\n";
  }
  return text;
}

RuleText RandomFileRule(Random& random, RuleKind kind, int variant, bool restless) {
  const auto section = kind == RuleKind::kTable ? RandomTable : RandomTree;
  return {"Random", "@RULE Random\n" + section(random, variant, restless)};
}

std::string RandomAlternating(Random& random, int variant) {
  const int range = random.Between(1, 5);
  const auto half = [&] {
    if (variant % 3 == 0) return RandomBase(random, random.Between(0, 6), /*may_invert=*/false);
    return variant % 3 == 1 ? RandomGenerations(random, random.Between(0, 6))
                            : RandomRangeRule(random, range, random.Between(0, 17));
  };
  while (true) {
    const std::string first = half();
    for (int tries = 0; tries < 40; ++tries) {
      std::string both = first + "|" + half();
      if (const auto rule = Rule::Parse(both); rule.ok() && rule->phases() == 2) return both;
    }
  }
}

// Some are reversible, some strobe, some alternate and some have a mirror.
std::string RandomMargolus(Random& random, int variant) {
  const auto mirrored = [](int block) { return (block & 5) << 1 | (block & 10) >> 1; };
  std::array<int, 16> blocks{};
  std::iota(blocks.begin(), blocks.end(), 0);
  for (int block = 1; block < 15; ++block) {
    if (variant % 2 == 0) {
      std::swap(blocks[block], blocks[random.Between(block, 14)]);
    } else if (block <= mirrored(block)) {
      blocks[block] =
          block == mirrored(block) ? 3 * (1 + 3 * random.Between(0, 1)) : random.Between(0, 15);
      blocks[mirrored(block)] = mirrored(blocks[block]);
    }
  }
  if (variant % 3 == 1) std::swap(blocks.front(), blocks.back());
  const std::string rule = "M" + absl::StrJoin(blocks, ",");
  return variant % 3 == 2 ? rule + "|" + RandomMargolus(random, variant % 2 * 3) : rule;
}

int RandomSide(Random& random, bool may_be_vast) {
  switch (random.Between(0, may_be_vast ? 7 : 6)) {
    case 0:
      return random.Between(1, 4);
    case 1:
    case 2:
      return random.Between(5, 20);
    case 3:
      return OneOf(random, std::array{16, 32, 64, 128}) + random.Between(-1, 1);
    case 4:
      return OneOf(random, std::array{32, 64, 128, 256});
    case 5:
      return random.Between(21, 70);
    case 6:
      return random.Between(71, 300);
    default:
      return OneOf(random, std::array{1000, 1 << 20, 2'000'000'000}) - random.Between(0, 1);
  }
}

// Where a patch starts along one axis.
int64_t RandomStart(Random& random, int64_t side, int length) {
  if (side == 0) return random.Between(-90, 70);
  const int64_t first = -(side / 2);
  const int64_t anywhere = first + random.Between(0, static_cast<int>(side - 1)) - length / 2;
  const int overhang = random.Between(-6, length / 2);
  if (side < 12) return first - 1;
  return OneOf(random, std::array{first - overhang, first + side - length + overhang, anywhere});
}

}  // namespace

std::string RandomRangeRule(Random& random, int range, int variant) {
  const int states = random.Between(0, 1) == 0 ? 2 : RandomStateCount(random);
  const std::string shape = RandomNeighbourhood(random, range, states, variant);
  const std::string start = absl::StrCat("R", range, ",C", states == 2 ? variant % 3 : states);
  const ModelRangeRule bare(start + ",S,B,N" + shape);
  int most = 0;
  for (const auto& [offset, weight] : bare.neighbours) most += std::max(weight, 0);
  const bool weightless = !bare.strengths.empty() && std::ranges::max(bare.strengths) == 0;
  if (most == 0 || weightless) return RandomRangeRule(random, range, variant);
  // Where state 0 has a weight, the empty plane has a count, and no birth may include that.
  const auto empty = static_cast<int>(bare.UniformCount(0));
  if (empty >= most) return RandomRangeRule(random, range, variant);
  const bool b0 = states == 2 && bare.strengths.empty() && random.Between(0, 4) == 0;
  const int least_birth = std::max(empty, 0) + 1;
  if (bare.strengths.empty() && random.Between(0, 2) == 0) {
    const int middle = random.Between(0, 1);
    const std::string survivals = RandomRun(random, middle, most, "..");
    const std::string births = b0 ? absl::StrCat("0..", random.Between(0, most / 2))
                                  : RandomRun(random, least_birth, most, "..");
    return absl::StrCat(start, ",M", middle, ",S", survivals, ",B", births, ",N", shape);
  }
  std::string survivals = RandomRuns(random, 0, most);
  if (b0 && random.Between(0, 1) == 0) {
    absl::StrAppend(&survivals, survivals.empty() ? "" : ",", most / 2, "-", most);
  }
  std::string births = absl::StrCat(b0 ? "0," : "", RandomRun(random, least_birth, most, "-"));
  if (const std::string more = RandomRuns(random, least_birth, most); !more.empty()) {
    births += "," + more;
  }
  return absl::StrCat(start, ",S", survivals, ",B", births, shape == "M" ? "" : ",N" + shape);
}

RuleText RandomRule(Random& random, RuleKind kind, int variant) {
  switch (kind) {
    case RuleKind::kTwoState:
      return {random.RuleOfFamily(variant % Random::kRuleFamilies).ToString()};
    case RuleKind::kWolfram:
      return {absl::StrCat("W", 2 * random.Between(1, 127))};
    case RuleKind::kGenerations:
      return {RandomGenerations(random, variant)};
    case RuleKind::kHistory:
      return {RandomBase(random, variant, true) + "History"};
    case RuleKind::kSuper:
      return {RandomBase(random, variant, true) + "Super"};
    case RuleKind::kInvestigator:
      return {RandomBase(random, variant, true) + "Investigator"};
    case RuleKind::kRange:
      return {RandomRangeRule(random, random.Between(1, 7), variant)};
    case RuleKind::kWideRange:
      return {RandomRangeRule(random, OneOf(random, std::array{8, 9, 16, 17, 20, 32, 33, 65, 70}),
                              variant)};
    case RuleKind::kVonNeumann:
      return {std::array{"JvN29", "Nobili32", "Hutton32"}[variant % 3]};
    case RuleKind::kAlternating:
      return {RandomAlternating(random, variant)};
    case RuleKind::kMargolus:
      return {RandomMargolus(random, variant)};
    default:
      return RandomFileRule(random, kind, variant, /*restless=*/false);
  }
}

RuleText RandomRestlessRule(Random& random, RuleKind kind, int variant) {
  return RandomFileRule(random, kind, variant, /*restless=*/true);
}

std::string RandomGrid(Random& random, GridShape shape, bool may_be_vast) {
  std::array<std::string, 2> sides = {absl::StrCat(RandomSide(random, may_be_vast)),
                                      absl::StrCat(RandomSide(random, may_be_vast))};
  std::string& special = sides[random.Between(0, 1)];
  const std::string shift = absl::StrCat(random.Between(0, 1) == 0 ? "+" : "-",
                                         OneOf(random, std::array{1, 1, 2, 5, 32, 77}));
  if (shape == GridShape::kUnbounded) return "";
  if (shape == GridShape::kSphere) return ":S" + sides[0];
  if (shape == GridShape::kShiftedTorus) special += shift;
  if (shape == GridShape::kKleinBottle) {
    special += OneOf(random, std::array<std::string, 4>{"", "*", "*" + shift, "*" + shift});
  }
  if (shape == GridShape::kCorridor || shape == GridShape::kTube) special = "0";
  return absl::StrCat(":", std::string(1, " PTTKCSPT"[static_cast<int>(shape)]), sides[0], ",",
                      sides[1]);
}

bool NeedsPlainGrid(const RuleText& rule) {
  return rule.file.empty() && rule.name.find(',') != std::string::npos;
}

RuleText OnGrid(RuleText rule, const std::string& grid) {
  const bool has_blocks = NeedsPlainGrid(rule) && rule.name.starts_with('M');
  for (size_t i = 0, digits = 1; i < grid.size(); i += digits, digits = 1) {
    if (std::isdigit(grid[i]) == 0) {
      rule.name += grid[i];
    } else {
      const int64_t number = std::stoll(grid.substr(i), &digits);
      absl::StrAppend(&rule.name, number + (has_blocks ? number % 2 : 0));
    }
  }
  return rule;
}

States RandomStates(Random& random, int width, int height, int states) {
  const std::array common = {1, 1, 1, states - 1, states / 2, random.Between(1, states - 1)};
  const int percent_rare = OneOf(random, std::array{0, 10, 40, 100});
  States cells;
  for (const Cell& cell : random.Soup(width, height, random.Between(30, 80))) {
    cells[cell] = random.Between(0, 99) < percent_rare ? random.Between(1, states - 1)
                                                       : OneOf(random, common);
  }
  return cells;
}

States RandomPatches(Random& random, const StateModel& model) {
  States cells;
  for (int patches = random.Between(1, 3); patches > 0; --patches) {
    const int side = random.Between(6, 20);
    const States patch = RandomStates(random, side, side, model.states());
    const int64_t x = RandomStart(random, model.grid().width(), side);
    cells.merge(Shifted(patch, x, RandomStart(random, model.grid().height(), side)));
  }
  return cells;
}

int CostlySeedCount(int usual) {
  return SeedCount(kSanitized && !kThreadSanitized ? (usual + 2) / 3 : usual);
}

}  // namespace lifescope::testing
