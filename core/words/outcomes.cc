#include <algorithm>

#include "absl/strings/str_join.h"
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

// Ships of a kind that is both made and destroyed are a stream that has gone another way.
std::string GrowthSummary(Outcome outcome) {
  std::string diversions;
  for (const auto& [kind, count] : Outcome::Counts(outcome.made)) {
    if (kind.motion.displacement == Point() || outcome.destroyed.erase(kind) == 0) continue;
    outcome.made.erase(kind);
    diversions += ", and diverts the " + NounFor(kind) + " stream";
  }
  return "Growing " + GrowthText(outcome.growth, outcome.period) + diversions +
         ClauseAbout(outcome.made, "leaves") + ClauseAbout(outcome.destroyed, "destroys");
}

std::string ClauseOfChange(const Event& event) {
  const std::string subject = "the " + NounFor(event.object);
  if (event.kind == Event::Kind::kMoved)
    return subject +
           (event.object.motion.displacement == Point() ? " moves" : " changes its lane or timing");
  return subject + (event.kind == Event::Kind::kTurned ? " turns " : " turns back ") +
         HeadingText(event.heading, event.object.lattice);
}

}  // namespace

std::string Summary(const Outcome& outcome) {
  if (outcome.kind == Outcome::Kind::kUnknown) return "Not settled";
  const std::string losses = ClauseAbout(outcome.destroyed, "destroys");
  if (outcome.kind == Outcome::Kind::kGrows) return GrowthSummary(outcome);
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

std::string EventsText(const Outcome& outcome) {
  constexpr size_t kMostNamed = 3;
  std::vector<CountedPhrase> deleted;
  std::vector<CountedPhrase> made;
  std::vector<std::string> clauses;
  for (const Event& event : outcome.events) {
    const std::string noun = NounFor(event.object);
    if (event.kind == Event::Kind::kDeleted) {
      const bool is_only_one = event.count == 1 && !outcome.survived.contains(event.object);
      deleted.emplace_back(is_only_one ? "the " + noun : SoMany(event.count, noun), event.count);
    } else if (event.kind == Event::Kind::kMade) {
      const std::string heading = HeadingText(event.heading, event.object.lattice);
      made.emplace_back(SoMany(event.count, noun) + (heading.empty() ? "" : " heading " + heading),
                        event.count);
    } else {
      clauses.push_back(ClauseOfChange(event));
    }
  }
  std::ranges::stable_sort(made, std::greater(), &CountedPhrase::second);
  if (!deleted.empty())
    clauses.insert(clauses.begin(), "deletes " + ListedUpTo(kMostNamed, deleted));
  if (!made.empty()) clauses.push_back("makes " + ListedUpTo(kMostNamed, made));
  return clauses.empty() ? Summary(outcome) : Capitalised(absl::StrJoin(clauses, "; "));
}

std::string Headline(const PartFit& fit) {
  const auto noun = [](const Passage& passage) {
    return passage.ship ? NounFor(*passage.ship) : "signal";
  };
  const Passage& input = fit.input;
  const std::string taking =
      " the " + noun(input) + " at generation " + ShortForm(input.generation);
  std::vector<std::string> outputs;
  for (const Passage& output : fit.outputs) {
    if (!output.ship)
      return "Takes" + taking + ", and passes it on " +
             Counted(output.generation - input.generation, "generation") + " later";
    outputs.push_back(
        (fit.outputs.size() == 1 && output.ship == input.ship ? "it" : SoMany(1, noun(output))) +
        " " + HeadingText(output.ship->motion.displacement, output.ship->lattice));
  }
  if (outputs.empty()) return "Eats" + taking;
  return "Takes" + taking + ", and sends " + Listed(outputs) +
         (fit.joins_lane ? " onto a lane that is in use" : "");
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
