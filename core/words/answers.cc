#include "absl/strings/str_cat.h"
#include "base/numbers.h"
#include "lifescope/words.h"

namespace lifescope {
namespace {

std::string CountsText(const Outcome::Counts& counts) {
  std::vector<std::string> phrases;
  for (const auto& [kind, count] : counts) phrases.push_back(SoMany(count, NounFor(kind)));
  return Listed(phrases);
}

std::string AshText(const Effect& effect) {
  return effect.leaves_debris ? "debris" : CountsText(effect.ash);
}

std::string GlidersText(const Effect& effect) {
  std::vector<std::string> ways;
  ways.reserve(effect.headings.size());
  for (const Point& heading : effect.headings) ways.push_back(HeadingText(-heading, {}));
  return Counted(ways.size(), "glider") + ", from the " + Listed(ways);
}

std::string SpaceOf(const Puzzle& puzzle) {
  const Rect box = puzzle.box.value_or(Rect());
  std::string text;
  switch (puzzle.kind) {
    case Puzzle::Kind::kParent:
      text = "parent from " + Counted(puzzle.generations, "generation") + " earlier";
      break;
    case Puzzle::Kind::kStable:
      text = "still life with these cells";
      break;
    case Puzzle::Kind::kPeriodic:
      text = absl::StrCat(puzzle.move == Point() ? "oscillator" : "spaceship", " of period ",
                          puzzle.generations);
      if (puzzle.move != Point())
        absl::StrAppend(&text, " that moves by (", puzzle.move.x.ToString(), ",",
                        puzzle.move.y.ToString(), ")");
      if (puzzle.symmetry != "C1") text += " with the symmetry " + puzzle.symmetry;
      if (!puzzle.pattern.IsEmpty() || !puzzle.off.IsEmpty())
        text += " that starts with these cells";
      break;
  }
  if (puzzle.most_cells) text += ", of at most " + Counted(*puzzle.most_cells, "cell") + ",";
  return absl::StrCat(text, " in the box of ", ShortForm(box.width), " by ", ShortForm(box.height),
                      " cells at (", ShortForm(box.x), ",", ShortForm(box.y), ")");
}

std::string SpaceOf(const CatalystSearch& search) {
  const std::string text =
      absl::StrCat(search.symmetric ? "symmetric " : "", "catalyst among the ",
                   Counted(search.parts.size(), "part"),
                   ". Each was tried alone, wherever it is touched by generation ", search.wait);
  if (search.count == 1) return text;
  return absl::StrCat(
      text, ". Up to ", search.count,
      " were tried together, in their usual approaches and one rare one, touched at most ",
      Counted(search.wait, "generation"), " apart, in reactions of up to ",
      Counted(search.most_cells.value_or(0), "cell"));
}

std::string SpaceOf(const SynthesisSearch& search) {
  std::string text = "collision of up to " + Counted(search.gliders, "glider");
  if (!search.from.IsEmpty()) text += " with the pattern";
  return text + " that does it, if each arrives within " +
         Counted(search.wait.value_or(0), "generation") + " of the last";
}

}  // namespace

std::string_view OutcomeText(Answer::Outcome outcome) {
  return std::array{"found", "none", "stopped"}[static_cast<size_t>(outcome)];
}

std::string_view KindText(Effect::Kind kind) {
  return std::array{"solves", "synthesises", "oscillates", "grows",
                    "emits",  "dies",        "leaves",     "goes on"}[static_cast<size_t>(kind)];
}

std::string Headline(const Answer& answer) {
  const bool is_grouped = !std::holds_alternative<Puzzle>(answer.question);
  const std::string found =
      Counted(answer.solutions.size(), is_grouped ? "different result" : "answer");
  if (answer.outcome == Answer::Outcome::kNone)
    return "There is no " +
           std::visit([](const auto& one) { return SpaceOf(one); }, answer.question);
  if (answer.outcome == Answer::Outcome::kStopped) {
    const std::string tasks = absl::StrCat(" after ", WithCommas(answer.tasks_done()), " of ",
                                           Counted(answer.tasks, "task"));
    size_t shares = 0;
    for (size_t share = 0; share < answer.done.size(); ++share)
      shares += size_t{answer.IsDone(share)};
    return (shares > 0 ? absl::StrCat("Finished ", shares, " of ", answer.done.size(), " shares")
                       : "Stopped" + (answer.tasks > 0 ? tasks : "")) +
           ", with " + (answer.solutions.empty() ? "nothing found" : found);
  }
  const auto* puzzle = std::get_if<Puzzle>(&answer.question);
  if (puzzle != nullptr && std::cmp_less(answer.solutions.size(), puzzle->answers))
    return "Found " + found + ", and there is no other";
  if (puzzle != nullptr && puzzle->fewest_cells) return "Found " + found + "; none has fewer cells";
  return "Found " + found;
}

std::string Headline(const Solution& solution) {
  const Effect& effect = solution.effect;
  const std::string period = "period " + WithCommas(effect.period);
  switch (effect.kind) {
    case Effect::Kind::kSolves:
      break;
    case Effect::Kind::kSynthesises:
      return GlidersText(effect);
    case Effect::Kind::kGrows:
      return effect.ships.empty() ? "Grows, " + period
                                  : "Keeps making " + CountsText(effect.ships) + ", " + period;
    case Effect::Kind::kOscillates:
      return "Oscillator, " + period +
             (effect.ships.empty() ? "" : ", after " + CountsText(effect.ships));
    case Effect::Kind::kEmits:
      return "Emits " + CountsText(effect.ships) +
             (AshText(effect).empty() ? "" : ", and leaves " + AshText(effect));
    case Effect::Kind::kDies:
      return "Dies";
    case Effect::Kind::kLeaves:
      return "Leaves " + AshText(effect);
    case Effect::Kind::kGoesOn:
      return "Recovers, and the reaction goes on";
  }
  return Counted(solution.pattern.Population(), "cell");
}

std::string DetailsText(const Solution& solution) {
  const std::string generation = " generation " + WithCommas(solution.generation);
  const std::string parts = Counted(solution.parts, "catalyst");
  switch (solution.effect.kind) {
    case Effect::Kind::kSolves: {
      const Rect bounds = solution.pattern.Bounds().value_or(Rect());
      return ShortForm(bounds.width) + " by " + ShortForm(bounds.height);
    }
    case Effect::Kind::kSynthesises:
      return "done at" + generation;
    case Effect::Kind::kGrows:
      return parts;
    case Effect::Kind::kGoesOn:
      return parts + ", whole at" + generation;
    default:
      return parts + ", settled at" + generation;
  }
}

}  // namespace lifescope
