// Catalysts and syntheses, and the searches that keep them.

#include <algorithm>

#include "absl/strings/str_replace.h"
#include "base/geometry.h"
#include "lifescope/questions.h"
#include "lifescope/words.h"
#include "support/helpers.h"

namespace lifescope::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using enum Answer::Outcome;

std::vector<std::string> Headlines(const Answer& answer) {
  std::vector<std::string> headlines;
  headlines.reserve(answer.solutions.size());
  for (const Solution& solution : answer.solutions) headlines.push_back(Headline(solution));
  return headlines;
}

Cells After(Model model, int64_t generations) {
  model.Step(generations);
  return model.cells;
}

Cells Joined(Cells cells, const Cells& more) {
  cells.insert(more.begin(), more.end());
  return cells;
}

class Asking : public ::testing::Test {
 protected:
  Answer Find(const Question& question, const AskOptions& options = {}) {
    Answer answer = Must(Ask(universe, question, options));
    Must(answer.failure);
    return answer;
  }
  Snapshot Named(const std::string& name) { return LibraryPattern(universe, name); }

  Universe universe = NewUniverse();
  const Snapshot block = Named("still-lifes/block");
  const Snapshot eater = Named("still-lifes/eater-1");
  const Snapshot glider = Named("spaceships/glider");
  const Snapshot pi = Parsed(universe, "3o$obo$obo!");
};

TEST_F(Asking, TwoBlocksMakeTheQueenBeeShuttle) {
  const Snapshot bee = Parsed(universe, "o$obo$bobo$bo2bo$bobo$obo$o!");
  const Answer answer = Find(CatalystSearch{bee, {block}, 2});
  EXPECT_EQ(answer.outcome, kFound);
  EXPECT_THAT(Headlines(answer).at(0), HasSubstr("scillator, period 30"));
}

TEST_F(Asking, SixEatersMakeAPiOscillateWithPeriod88) {
  const Answer answer = Find(CatalystSearch{pi, {eater}, 6, false, 40, /*most_cells=*/31});
  ASSERT_EQ(Headlines(answer).at(0), "Oscillator, period 88");
  const Cells cells = ToCells(answer.solutions[0].pattern);
  EXPECT_EQ(cells.size(), 7U * 7);
  EXPECT_EQ(After({cells}, 89), After({cells}, 1));
}

TEST_F(Asking, TheSameEaterAtEveryDistanceIsOneResult) {
  const Answer answer = Find(CatalystSearch{glider});
  EXPECT_EQ(std::ranges::count(Headlines(answer), "Dies"), 1);
  EXPECT_EQ(answer.solutions.at(0).pattern.Population(), 5 + 7);
}

// The model tries the part in every place and orientation.
TEST_F(Asking, OnePartKillsWhatBruteForceSaysItCan) {
  std::set<bool> outcomes;
  for (const auto& [rule_text, picture] : {std::pair("B3/S23", ".O./..O/OOO"),
                                           {"B3/S23", "OOO"},
                                           {"B36/S23", "OOOO"},
                                           {"B3/S2-i34q", "OOO/.O."}}) {
    for (const Snapshot& part : {block, eater}) {
      const ModelRule rule{std::string(rule_text)};
      const Cells pattern = FromPicture(picture);
      bool can_die = false;
      for (int place = 0; place < 15 * 15 * (part.Population() == 4 ? 1 : 8) && !can_die; ++place) {
        const Cells placed = Shifted(FromPicture(Picture(Turned(ToCells(part), place / 225))),
                                     place % 15 - 7, place / 15 % 15 - 7);
        const bool touches = std::ranges::any_of(placed, [&](const Cell& a) {
          return std::ranges::any_of(pattern, [&](const Cell& b) {
            return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)) <= 1;
          });
        });
        can_die = !touches && After({Joined(pattern, placed), rule}, 20) == placed;
      }
      const Answer answer =
          Find(CatalystSearch{ToSnapshot(universe, Model{pattern, rule}), {part}});
      const auto dies =
          std::ranges::find(answer.solutions, Effect{Effect::Kind::kDies}, &Solution::effect);
      if (can_die) {
        EXPECT_NE(dies, answer.solutions.end()) << rule << " " << picture;
      }
      if (dies != answer.solutions.end()) {
        EXPECT_EQ(After({ToCells(dies->pattern), rule}, dies->generation).size(),
                  part.Population());
      }
      outcomes.insert(can_die);
    }
  }
  EXPECT_EQ(outcomes.size(), 2U);
}

TEST_F(Asking, EveryCatalystRecoversInTheModelAndChangesTheReaction) {
  const Answer answer = Find(CatalystSearch{pi, {block, eater}, 2, /*symmetric=*/true});
  ASSERT_GT(answer.solutions.size(), 5U);
  EXPECT_TRUE(std::ranges::is_sorted(answer.solutions, {},
                                     [](const Solution& one) { return one.effect.kind; }));
  for (const Solution& solution : answer.solutions) {
    const Cells whole = ToCells(solution.pattern);
    const Cells parts = ToCells(Must(universe.Difference(solution.pattern, pi)));
    EXPECT_EQ(Shifted(Turned(whole, 1), 2, 0), whole);
    const Cells later = After({whole}, solution.generation);
    EXPECT_TRUE(std::ranges::includes(later, parts, std::less<>())) << Headline(solution);
    if (solution.generation > 0) {
      EXPECT_NE(later, Joined(After({ToCells(pi)}, solution.generation), parts));
    }
  }
}

TEST_F(Asking, AshesWithAsManyCellsAreToldApart) {
  EXPECT_THAT(Headlines(Find(CatalystSearch{pi, {eater}, 3, false, 40, 60})),
              Contains("Leaves a boat and a loaf"));
}

TEST_F(Asking, NoCatalystChangesALoneCell) {
  const Answer answer = Find(CatalystSearch{Parsed(universe, "o!"), {block}, 2});
  EXPECT_EQ(answer.outcome, kNone);
  EXPECT_THAT(Headline(answer), HasSubstr("touched by generation 40"));
}

TEST_F(Asking, TheAnswerIsTheSameOnAnyThreadsAndKernel) {
  const CatalystSearch search{pi, {eater}, 3, false, 20, 31};
  const std::string usual = Must(FormatAnswer(Find(search, {.threads = 1})));
  Must(universe.UseKernel("portable"));
  EXPECT_EQ(Must(FormatAnswer(Find(search, {.threads = 3}))), usual);
}

TEST_F(Asking, SharesAddUpToTheWholeAndAStoppedSearchGoesOn) {
  for (const Question& search : {Question(CatalystSearch{pi, {eater}, 3, false, 20, 31}),
                                 Question(SynthesisSearch{block, {}, 3})}) {
    const auto stored = [&](const Answer& answer) {
      return Must(ParseAnswer(universe, Must(FormatAnswer(answer))));
    };
    const Answer whole = Find(search);
    const Answer first = stored(Find(search, {.share = {{0, 2}}}));
    EXPECT_EQ(first.outcome, kStopped);
    EXPECT_TRUE(first.IsDone(0) && !first.IsDone(1));
    const Answer second = Find(search, {.share = {{1, 2}}});
    for (const Answer& sum : {Must(MergeAnswers(first, second)), Find(search, {.so_far = first})}) {
      EXPECT_EQ(sum.outcome, kFound);
      ASSERT_EQ(Headlines(sum), Headlines(whole));
      for (size_t i = 0; i < sum.solutions.size(); ++i)
        EXPECT_TRUE(sum.solutions[i].pattern.HasSameCells(whole.solutions[i].pattern)) << i;
    }
    EXPECT_THAT(ErrorOf(MergeAnswers(first, whole)), HasSubstr("shares"));
    EXPECT_THAT(ErrorOf(Ask(universe, CatalystSearch{glider, {eater}}, {.so_far = first})),
                ::testing::AnyOf(HasSubstr("differs"), HasSubstr("another kind")));
  }
}

TEST_F(Asking, AFileThatIsNotThisSearchIsLeftAlone) {
  const TemporaryFolder folder;
  const Answer answer = Find(CatalystSearch{glider, {eater}});
  const std::string text = Must(FormatAnswer(answer));
  for (const auto& [content, cause] : std::map<std::string, std::string>{
           {"notes", "not a search"},
           {text.substr(0, 90), "cut short"},
           {absl::StrReplaceAll(text, {{"\"count\":1", "\"count\":2"}}), "checksum"},
           {absl::StrReplaceAll(text, {{"\"version\":1", "\"version\":2"}}), "later release"},
           {Must(FormatAnswer(Find(CatalystSearch{glider, {block}}))), "differs in 'parts'"}}) {
    WriteFile(folder / "kept", content);
    EXPECT_THAT(UpdateAnswerFile(universe, folder / "kept", answer).ToString(), HasSubstr(cause));
    EXPECT_EQ(ReadFile(folder / "kept"), content);
  }
}

TEST_F(Asking, StoredSearchesOpenWhole) {
  const auto read = [&](const std::string& name) {
    return Must(ReadAnswerFile(universe, SourcePath("tests/data/stored/search-v1/" + name)));
  };
  EXPECT_THAT(Headlines(read("catalysts.json")), Contains("Dies"));
  EXPECT_EQ(read("synthesis.json").solutions.at(0).parts, 2);
}

TEST_F(Asking, TheEaterAndTheTubAreSynthesisedInPlace) {
  const Snapshot tub = Named("still-lifes/tub");
  EXPECT_EQ(Find(SynthesisSearch{tub, {}, 2}).outcome, kNone);
  for (const auto& [shape, gliders] : {std::pair(eater, 2), {tub, 3}, {pi, 2}}) {
    const Snapshot target =
        Must(universe.Shift(Must(universe.Turn(shape, Symmetry::kRotateClockwise)), {70, -9}));
    const Answer answer = Find(SynthesisSearch{target, {}, 3, /*wait=*/6});
    ASSERT_EQ(answer.outcome, kFound);
    for (const Solution& solution : answer.solutions) {
      EXPECT_EQ(solution.parts, gliders);
      EXPECT_EQ(solution.pattern.Population(), 5 * gliders);
      EXPECT_EQ(After({ToCells(solution.pattern)}, solution.generation), ToCells(target));
    }
  }
}

TEST_F(Asking, GlidersDestroyOrChangeWhatIsThere) {
  const Snapshot blinker = Must(universe.Shift(Named("oscillators/blinker"), {-40, 7}));
  const Snapshot ship = Named("spaceships/lwss");
  for (const auto& [from, target] :
       {std::pair(block, Snapshot()), {blinker, Snapshot()}, {ship, Snapshot()}, {block, block}}) {
    const Solution solution = Find(SynthesisSearch{target, from, 1}).solutions.at(0);
    EXPECT_EQ(Must(universe.Difference(solution.pattern, from)).Population(), 5);
    EXPECT_EQ(solution.pattern.Population(), from.Population() + 5);
    const Cells made = After({ToCells(solution.pattern)}, solution.generation);
    EXPECT_EQ(Picture(made), Picture(ToCells(target)));
    EXPECT_NE(made, ToCells(from));
  }
}

TEST_F(Asking, ASearchThatCannotBeServedIsRefusedWithTheCause) {
  const auto in = [&](const char* rule) { return block.WithRule(Must(Rule::Parse(rule))); };
  for (const auto& [question, cause] : std::vector<std::pair<Question, std::string>>{
           {CatalystSearch{in("B03/S23")}, "odd and even"},
           {CatalystSearch{in("B3/S23:T90,90")}, "bounded grid"},
           {CatalystSearch{in("B2/S")}, "no common catalyst"},
           {CatalystSearch{pi, {glider}}, "still life"},
           {CatalystSearch{Named("sir-robin")}, "the limit is 48"},
           {CatalystSearch{pi, {}, 13}, "from 1 to 12"},
           {SynthesisSearch{in("B2/S")}, "needs the glider"},
           {SynthesisSearch{block, pi}, "still life, or have a period"},
           {SynthesisSearch{block, {}, 4}, "from 1 to 3"},
           {SynthesisSearch{}, "nothing to make"}})
    EXPECT_THAT(ErrorOf(Ask(universe, question)), HasSubstr(cause));
}

}  // namespace
}  // namespace lifescope::testing
