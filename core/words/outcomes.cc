#include <algorithm>

#include "base/numbers.h"
#include "words/phrases.h"

namespace lifescope {
namespace {

std::string ListOfObjects(const Outcome::Counts& objects) {
  constexpr size_t kMostNamed = 4;
  // Objects with no name may have the same noun.
  std::map<std::string, uint64_t> by_noun;
  for (const auto& [kind, count] : objects) by_noun[NounFor(kind)] += count;
  std::vector<CountedPhrase> items;
  items.reserve(by_noun.size());
  for (const auto& [noun, count] : by_noun) items.emplace_back(SoMany(count, noun), count);
  std::ranges::stable_sort(items, std::greater(), &CountedPhrase::second);
  return ListedUpTo(kMostNamed, items);
}

// As in ", and leaves a block", or nothing if there are no objects.
std::string ClauseAbout(const Outcome::Counts& objects, const std::string& verb) {
  return objects.empty() ? "" : ", and " + verb + " " + ListOfObjects(objects);
}

}  // namespace

std::string Summary(const Outcome& outcome) {
  if (outcome.kind == Outcome::Kind::kUnknown) return "Not settled";
  const std::string losses = ClauseAbout(outcome.destroyed, "destroys");
  if (outcome.kind == Outcome::Kind::kGrows)
    return "Growing " + GrowthText(outcome.growth, outcome.period) +
           ClauseAbout(outcome.made, "leaves") + losses;
  if (outcome.period != 0) return Capitalised(RepeatsText(outcome.period));
  if (outcome.HasManySurvivors()) {
    if (!outcome.made.empty()) return "Adds " + ListOfObjects(outcome.made) + losses;
    return losses.empty() ? "Nothing new is left" : "Destroys " + ListOfObjects(outcome.destroyed);
  }
  Outcome::Counts left = outcome.made;
  for (const auto& [kind, count] : outcome.survived) left[kind] += count;
  if (left.empty()) return "Nothing is left";
  const auto& [first, count] = *left.begin();
  const bool is_oscillator = first.motion.displacement == Point{} && first.motion.period > 1;
  if (left.size() == 1 && count == 1 && first.name.empty() && is_oscillator)
    return "Oscillator, period " + ShortForm(first.motion.period);
  return Capitalised(ListOfObjects(left));
}

std::string WhenText(const Outcome& outcome, const std::optional<BigInt>& generation) {
  if (!generation) return "";
  return (outcome.kind == Outcome::Kind::kUnknown ? "by generation " : "at generation ") +
         ShortForm(*generation);
}

std::string Survivors(const Outcome& outcome) {
  if (!outcome.reacts)
    return outcome.kind == Outcome::Kind::kUnknown ? "no reaction so far" : "no reaction";
  if (outcome.pattern_survives)
    return outcome.ghost_survives ? "both survive" : "the pattern survives";
  std::vector<std::string> facts;
  if (outcome.ghost_survives) facts.emplace_back("the ghost survives");
  // The summary does not tell these from objects that have been made anew.
  if (!outcome.survived.empty() && !outcome.HasManySurvivors())
    facts.push_back("it spares " + ListOfObjects(outcome.survived));
  return Listed(facts);
}

}  // namespace lifescope
