#include "formats/codecs/mcell_rule.h"

#include <algorithm>
#include <array>
#include <set>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "base/text.h"
#include "rules/files/rule_sections.h"
#include "rules/notation/rule_notation.h"
#include "rules/notation/scanner.h"

namespace lifescope {
namespace {

absl::Status BadMCellRule(std::string_view notation, const std::string& reason) {
  return absl::InvalidArgumentError("cannot run rule " + Quoted(notation) + ": " + reason);
}

// The digits are the counts, of all nine cells, that give a live cell.
absl::StatusOr<std::string> SpellVote(const std::string& notation) {
  if (!std::ranges::all_of(notation, IsDigit))
    return BadMCellRule(notation, "a vote rule is only digits");
  std::string birth;
  std::string survival;
  for (const char count : notation) {
    if (count != '9') birth += count;
    if (count != '0') survival += static_cast<char>(count - 1);
  }
  return "B" + birth + "/S" + survival;
}

// A weight for each of the nine cells, the sums for survival (RS) and birth (RB), and in HI a
// number of states as for Generations.
absl::StatusOr<std::string> SpellWeighted(const std::string& notation) {
  // In the order of the bits of an index of Rule::Table.
  constexpr std::array<std::string_view, 9> kCells = {"se", "ss", "sw", "ee", "me",
                                                      "ww", "ne", "nn", "nw"};
  std::array<int64_t, kCells.size()> weights{};
  std::set<int64_t> survival;
  std::set<int64_t> birth;
  int64_t states = 0;
  const std::string lower = Lowercase(notation);
  for (const std::string_view item : SplitAt(lower, ", ")) {
    const std::string_view key = item.substr(0, 2);
    const bool negative = item.substr(key.size()).starts_with('-');
    const std::optional<int64_t> size = WholeNumber(item.substr(key.size() + size_t{negative}));
    const int64_t value = size.value_or(0) * (negative ? -1 : 1);
    const auto cell = static_cast<size_t>(std::ranges::find(kCells, key) - kCells.begin());
    if (size && cell < kCells.size()) {
      weights[cell] = value;
    } else if (size && (key == "rs" || key == "rb")) {
      (key == "rs" ? survival : birth).insert(value);
    } else if (size && key == "hi") {
      states = value;
    } else {
      return BadMCellRule(notation, Quoted(item) + " is no part of a weighted rule");
    }
  }
  Rule::Table table;
  for (unsigned cells = 0; cells < table.size(); ++cells) {
    int64_t sum = 0;
    for (size_t i = 0; i < weights.size(); ++i) sum += weights[i] * (cells >> i & 1);
    table[cells] = ((cells & neighbour::kCentre) != 0 ? survival : birth).contains(sum);
  }
  const std::string map = SpellMap(table, neighbour::kAll, HexMapOrder::kReading);
  return states > 2 ? absl::StrCat(map, "/", states) : map;
}

absl::StatusOr<std::string> SpellWithoutBoard(const MCellRule& rule) {
  const std::string game = Lowercase(rule.game);
  const bool shares_notation = game == "life" || game == "generations" ||
                               game == "larger than life" ||
                               (game == "margolus" && rule.golly_name.empty());
  if (!rule.golly_name.empty() && (rule.golly_name_is_first || !shares_notation)) {
    return rule.golly_name;
  }
  const std::string family = "cannot run a rule of the family " + Quoted(rule.game);
  const bool vote = game == "vote for life" || game == "vote";
  if (!shares_notation && !vote && game != "weighted life") {
    return absl::InvalidArgumentError(family + " unless a #GOLLY line names its rule file");
  }
  if (rule.notation.empty()) {
    if (game == "life") return Rule().ToString();
    return absl::InvalidArgumentError(family + ": there is no #RULE line");
  }
  if (shares_notation) return rule.notation;
  return vote ? SpellVote(rule.notation) : SpellWeighted(rule.notation);
}

}  // namespace

bool MCellRule::HasLongNotation() const { return Lowercase(game) == "weighted life"; }

absl::StatusOr<std::string> MCellRule::Spelling() const {
  ASSIGN_OR_RETURN(const std::string rule, SpellWithoutBoard(*this));
  if (board.empty() || rule.find(':') != std::string::npos) return rule;
  const std::vector<std::string_view> sides = SplitAt(board, "xX \t");
  if (sides.size() != 2 ||
      !std::ranges::all_of(sides, [](auto side) { return WholeNumber(side).has_value(); })) {
    return absl::InvalidArgumentError(Quoted(board) +
                                      " is not the size of a bounded grid, such as 300x200");
  }
  return absl::StrCat(rule, wraps ? ":T" : ":P", ToAbsl(sides[0]), ",", ToAbsl(sides[1]));
}

}  // namespace lifescope
