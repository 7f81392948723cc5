#include "rules/notation/forum_notation.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "base/text.h"
#include "rules/files/rule_file.h"
#include "rules/notation/family_notation.h"
#include "rules/notation/rule_notation.h"
#include "rules/notation/scanner.h"

namespace lifescope {
namespace {

constexpr auto kListsOfNames = std::to_array<OwnRuleFile>({
#include "rule_names.inc"
});

// The neighbours of a triangle that points down, as the bits of HROT's @ at range 2:
//   corner beside  edge  beside corner
//   beside  edge    \/    edge  beside
//          beside corner beside
constexpr uint32_t kAcrossEdges = 0b00100'0110'00000 << 5;
constexpr uint32_t kBesideCorners = 0b01010'1001'01010 << 5;
constexpr uint32_t kAcrossCorners = 0b10001'0000'00100 << 5;

struct TriangularNeighbourhood {
  std::string_view suffix;
  uint32_t cells;
};

constexpr std::array<TriangularNeighbourhood, 7> kTriangularNeighbourhoods = {{
    {"l", kAcrossEdges | kBesideCorners | kAcrossCorners},
    {"le", kAcrossEdges},
    {"lv", kBesideCorners | kAcrossCorners},
    {"li", kAcrossEdges | kAcrossCorners},
    {"lo", kBesideCorners},
    {"lb", kAcrossEdges | kBesideCorners},
    {"lr", kAcrossCorners},
}};

absl::StatusOr<std::string> CountsWithCommas(std::string_view digits) {
  std::string counts;
  for (const char digit : digits) {
    const size_t count = std::string_view("0123456789xyz").find(digit);
    if (count == std::string_view::npos) {
      return absl::InvalidArgumentError(Quoted({&digit, 1}) +
                                        " is not a count; 10, 11 and 12 are x, y and z");
    }
    absl::StrAppend(&counts, counts.empty() ? "" : ",", count);
  }
  return counts;
}

// "b456/s34l" or "34/456/3l" is an HROT rule, and is then spelt as one.
absl::StatusOr<RuleDefinition> ParseTriangular(std::string_view text,
                                               const TriangularNeighbourhood& neighbourhood) {
  text.remove_suffix(neighbourhood.suffix.size());
  std::string states = "2";
  if (std::ranges::count(text, '/') == 2) {
    states = text.substr(text.rfind('/') + 1);
    if (states.starts_with('c') || states.starts_with('g')) states.erase(0, 1);
    text = text.substr(0, text.rfind('/'));
  }
  ASSIGN_OR_RETURN(const CountLists lists, SplitCountLists(text));
  ASSIGN_OR_RETURN(const std::string births, CountsWithCommas(lists.birth));
  ASSIGN_OR_RETURN(const std::string survivals, CountsWithCommas(lists.survival));
  const bool is_whole = neighbourhood.suffix == "l";
  return ParseRangeRule(
      absl::StrCat(is_whole ? "r1" : "r2", ",c", states, ",s", survivals, ",b", births, ",n",
                   is_whole ? "" : absl::StrFormat("@%06x", neighbourhood.cells), "l"));
}

// `list` has commas, or semicolons as in MCell.
absl::StatusOr<RuleDefinition> ParseMargolus(const std::string& list) {
  const std::vector<std::string> numbers = absl::StrSplit(list, absl::ByAnyChar(",;"));
  BlockRule blocks{};
  for (size_t i = 0; i < blocks.size(); ++i) {
    const int64_t block =
        numbers.size() == blocks.size() ? WholeNumber(numbers[i]).value_or(-1) : -1;
    if (block < 0 || block > kFullBlock)
      return absl::InvalidArgumentError("a Margolus rule has 16 numbers, each from 0 to 15");
    blocks[i] = block;
  }
  if (blocks.front() != 0 && (blocks.front() != kFullBlock || blocks.back() != 0)) {
    return absl::InvalidArgumentError(
        "a Margolus rule must start with 0, or else start with 15 and end with 0");
  }
  return RuleDefinition{
      .family = Rule::Family::kMargolus,
      .name = "M" + absl::StrJoin(std::vector<int>(blocks.begin(), blocks.end()), ","),
      .lattice = Lattice::Kind::kBlocks,
      .blocks = blocks};
}

std::optional<absl::StatusOr<RuleDefinition>> ParseForumNotation(const std::string& lower) {
  if (lower.starts_with("2pca4,"))
    return absl::InvalidArgumentError("Lifescope does not run partitioned (2PCA4) rules");
  if (lower.starts_with("ms,d")) return ParseMargolus(lower.substr(4));
  if (lower.size() > 1 && lower[0] == 'm' && IsDigit(lower[1]) &&
      lower.find_first_of(",;") != std::string::npos)
    return ParseMargolus(lower.substr(1));
  for (const TriangularNeighbourhood& neighbourhood : kTriangularNeighbourhoods) {
    if (lower.ends_with(neighbourhood.suffix) && LooksLikeNotation(lower) &&
        lower.find_first_not_of("0123456789bscgxyz/_") ==
            lower.size() - neighbourhood.suffix.size())
      return ParseTriangular(lower, neighbourhood);
  }
  return std::nullopt;
}

// A few names differ only in case or blanks, so those must be given exactly.
absl::StatusOr<std::optional<Rule::Named>> ForumRuleNamed(std::string_view name) {
  const std::string packed = WithoutJoints(name);
  std::vector<Rule::Named> alike;
  for (const Rule::Named& rule : Rule::ForumNames()) {
    if (rule.name == name) return rule;
    if (WithoutJoints(rule.name) == packed) alike.push_back(rule);
  }
  if (alike.empty()) return std::nullopt;
  if (alike.front().notation == alike.back().notation) return alike.front();
  return absl::InvalidArgumentError("it could be " + Quoted(alike.front().name) + " or " +
                                    Quoted(alike.back().name) + ", which are different rules");
}

absl::StatusOr<RuleDefinition> ParseHalf(std::string_view text) {
  if (text.empty()) return absl::InvalidArgumentError("the bar needs a rule on both sides");
  absl::StatusOr<RuleDefinition> half = ParseNotation(text);
  if (!half.ok()) half = ParseForumRule(text).value_or(half);
  if (!half.ok())
    return absl::InvalidArgumentError(
        absl::StrCat("in ", Quoted(text), ", ", half.status().message()));
  const Rule rule = RuleAccess::Make(*half);
  if (half->second || half->table_rule || rule.HasMarks() ||
      half->family == Rule::Family::kInvestigator)
    return absl::InvalidArgumentError(Quoted(text) + " is not of a family that can alternate");
  if (rule.Strobes() || half->table[0] ||
      (half->range_rule && half->range_rule->BornInEmptySpace()))
    return absl::InvalidArgumentError("a rule that alternates cannot bring empty space to life");
  return half;
}

absl::StatusOr<RuleDefinition> ParseAlternating(std::string_view text) {
  if (std::ranges::count(text, '|') > 1)
    return absl::InvalidArgumentError("only two rules can alternate");
  ASSIGN_OR_RETURN(RuleDefinition first, ParseHalf(text.substr(0, text.find('|'))));
  ASSIGN_OR_RETURN(RuleDefinition second, ParseHalf(text.substr(text.find('|') + 1)));
  if (first.family != second.family || first.states != second.states ||
      first.lattice != second.lattice ||
      (first.range_rule && first.range_rule->reach != second.range_rule->reach)) {
    return absl::InvalidArgumentError(
        "rules that alternate must have the same family, states, range and shape of cell");
  }
  if (first.StepsLike(second)) return first;
  first.name += "|" + second.name;
  first.neighbours |= second.neighbours;
  first.second = std::make_shared<RuleDefinition>(std::move(second));
  return first;
}

size_t EditDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      const size_t best =
          std::min({row[i] + 1, row[i - 1] + 1, diagonal + size_t{letter != b[i - 1]}});
      diagonal = std::exchange(row[i], best);
    }
  }
  return row.back();
}

}  // namespace

std::span<const Rule::Named> Rule::ForumNames() {
  static const std::vector<Named> names = [] {
    std::vector<Named> list;
    for (std::string_view rest = kListsOfNames[0].text; !rest.empty();) {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      rest.remove_prefix(std::min(line.size() + 1, rest.size()));
      if (const size_t tab = line.find('\t'); tab != std::string_view::npos)
        list.push_back({line.substr(0, tab), line.substr(tab + 1)});
    }
    return list;
  }();
  return names;
}

std::optional<absl::StatusOr<RuleDefinition>> ParseForumRule(std::string_view name) {
  const absl::StatusOr<std::optional<Rule::Named>> named = ForumRuleNamed(name);
  if (!named.ok()) return named.status();
  std::string notation(*named ? (*named)->notation : name);
  std::erase_if(notation, IsBlank);
  if (notation.find('|') != std::string::npos) return ParseAlternating(notation);
  if (auto rule = ParseForumNotation(Lowercase(notation))) return rule;
  if (*named) return ParseNotation(notation);
  for (const std::string_view word : {"history", "super", "investigator"}) {
    if (!Lowercase(name).ends_with(word)) continue;
    const auto base = ForumRuleNamed(Trim(name.substr(0, name.size() - word.size())));
    if (base.ok() && *base) return ParseNotation(std::string((*base)->notation).append(word));
  }
  return std::nullopt;
}

std::string_view NearestRuleName(std::string_view name) {
  const std::string packed = WithoutJoints(name);
  std::string_view nearest;
  size_t least = std::min<size_t>(packed.size() / 3, 2) + 1;
  const auto consider = [&](std::string_view known) {
    if (const size_t distance = EditDistance(packed, WithoutJoints(known)); distance < least) {
      nearest = known;
      least = distance;
    }
  };
  for (const Rule::Named& rule : Rule::Names()) consider(rule.name);
  for (const OwnRuleFile& file : kOwnRuleFiles) consider(file.name());
  consider("LifeHistory");
  for (const Rule::Named& rule : Rule::ForumNames()) consider(rule.name);
  return nearest;
}

}  // namespace lifescope
