#include "lifescope/isotropic.h"

#include <algorithm>
#include <bit>
#include <map>

#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "base/text.h"
#include "rules/notation/rule_notation.h"
#include "rules/rule_definition.h"

namespace lifescope {
namespace {

// The transitions of one neighbourhood.
struct TransitionBook {
  explicit TransitionBook(unsigned neighbours) {
    std::map<std::string, std::vector<unsigned>> by_name;
    for (unsigned cells = 0; cells < place_of.size(); ++cells) {
      const std::string name = absl::StrCat((cells & neighbour::kCentre) != 0 ? "S" : "B",
                                            std::popcount(cells & neighbours),
                                            std::string(1, LetterOf(cells, neighbours)));
      by_name[std::string(TrimEnd(name))].push_back(cells);
    }
    for (const auto& [name, members] : by_name) {
      for (const unsigned cells : members) place_of[cells] = all.size();
      all.push_back({name, name[0] == 'S', name[1] - '0', members.front()});
    }
  }

  static const TransitionBook& Of(const Rule& rule) {
    static const TransitionBook square(neighbour::kAll);
    static const TransitionBook hexagonal(neighbour::kHexagonal);
    return rule.lattice().is_hexagonal() ? hexagonal : square;
  }

  std::vector<IsotropicTransition> all;
  std::array<size_t, Rule::Table().size()> place_of{};
};

}  // namespace

std::span<const IsotropicTransition> TransitionsOf(const Rule& rule) {
  const Rule base = rule.WithoutMarks();
  if (base.family() != Rule::Family::kTwoState || RuleAccess::DefinitionOf(base).second) return {};
  const TransitionBook& book = TransitionBook::Of(rule);
  for (size_t cells = 0; cells < book.place_of.size(); ++cells) {
    if (rule.table()[cells] != book.all[book.place_of[cells]].IsIn(rule)) return {};
  }
  return book.all;
}

absl::StatusOr<Rule> WithTransitions(
    const Rule& model, const std::function<bool(const IsotropicTransition&)>& chosen) {
  if (TransitionsOf(model).empty())
    return absl::InvalidArgumentError(Quoted(model.ToString()) +
                                      " is not an isotropic rule of two states");
  std::array<std::string, 2> lists;
  for (const IsotropicTransition& one : TransitionsOf(model)) {
    if (chosen(one)) lists[size_t{one.is_survival}] += one.name.substr(1);
  }
  const char* marks = model.family() == Rule::Family::kSuper ? "Super" : "History";
  return Rule::Parse(
      absl::StrCat("B", lists[0], "/S", lists[1], model.lattice().is_hexagonal() ? "H" : "",
                   model.HasMarks() ? marks : "", model.grid().Suffix()),
      {.folders = std::vector<std::filesystem::path>()});
}

int RuleRange::FreeTransitions() const {
  return static_cast<int>(std::ranges::count_if(
      TransitionsOf(least),
      [&](const IsotropicTransition& one) { return one.IsIn(least) != one.IsIn(greatest); }));
}

absl::StatusOr<RuleRange> RangeThatAgrees(const Rule& rule, const Rule::Table& met) {
  const TransitionBook& book = TransitionBook::Of(rule);
  std::vector<bool> is_met(book.all.size());
  for (size_t cells = 0; cells < met.size(); ++cells) {
    if (met[cells]) is_met[book.place_of[cells]] = true;
  }
  const auto extreme = [&](bool others) {
    return WithTransitions(rule, [&](const IsotropicTransition& one) {
      return is_met[book.place_of[one.cells]] ? one.IsIn(rule) : others;
    });
  };
  RuleRange range;
  ASSIGN_OR_RETURN(range.least, extreme(false));
  ASSIGN_OR_RETURN(range.greatest, extreme(true));
  return range;
}

}  // namespace lifescope
