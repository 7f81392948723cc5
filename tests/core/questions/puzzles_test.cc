#include <algorithm>

#include "base/geometry.h"
#include "base/numbers.h"
#include "lifescope/questions.h"
#include "lifescope/words.h"
#include "support/helpers.h"
#include "support/random_rules.h"

namespace lifescope::testing {
namespace {

using ::testing::HasSubstr;
using enum Answer::Outcome;
using enum Puzzle::Kind;

// Every pattern in a box at (0, 0).
std::vector<Cells> AllIn(int width, int height) {
  std::vector<Cells> all(size_t{1} << (width * height));
  for (size_t bits = 0; bits < all.size(); ++bits) {
    for (int i = 0; i < width * height; ++i) {
      if ((bits >> i & 1) != 0) all[bits].insert({i % width, i / width});
    }
  }
  return all;
}

Cells Without(Cells cells, const Cells& others) {
  for (const Cell& cell : others) cells.erase(cell);
  return cells;
}

bool HasPeriodInBox(Model model, int period, Cell move, int width, int height) {
  const Cells first = model.cells;
  const int phases = model.rule.product().phases();
  for (int generation = 1; generation <= period && !model.cells.empty(); ++generation) {
    model.Step();
    if (!std::ranges::all_of(model.cells, [&](const Cell& cell) {
          return cell.x >= 0 && cell.y >= 0 && cell.x < width && cell.y < height;
        }))
      return false;
    if (generation % phases == 0 && !model.cells.empty() && Picture(model.cells) == Picture(first))
      return generation == period && model.cells == Shifted(first, move.x, move.y);
  }
  return false;
}

class Puzzles : public ::testing::Test {
 protected:
  Answer Solve(const Puzzle& puzzle) {
    Answer answer = Must(Ask(universe, puzzle));
    Must(answer.failure);
    return answer;
  }
  static std::set<Cells> CellsOf(const Answer& answer) {
    std::set<Cells> found;
    for (const Solution& solution : answer.solutions) found.insert(ToCells(solution.pattern));
    EXPECT_EQ(found.size(), answer.solutions.size());
    EXPECT_EQ(answer.outcome, found.empty() ? kNone : kFound);
    return found;
  }
  Identity IdentityOf(const Puzzle& puzzle) {
    return Must(Identify(universe, Solve(puzzle).solutions.at(0).pattern));
  }

  Universe universe = NewUniverse();
};

TEST_F(Puzzles, HaveTheParentsThatBruteForceFinds) {
  int orphans = 0;
  const int seeds = CostlySeedCount(42) + 14;
  for (int seed = 0; seed < seeds; ++seed) {
    Random random(seed);
    const ModelRule rule = random.RuleOfFamily(seed % Random::kRuleFamilies);
    const int generations = random.Between(1, 2);
    const int64_t start = random.Between(0, 1);
    Model child{random.Soup(4, 2, 60), rule, start};
    child.Step(generations);
    if (seed % 2 == 0) child.cells.insert({random.Between(0, 3), random.Between(0, 1)});
    const Cells free = seed % 3 == 0 ? Without(random.Soup(4, 2), child.cells) : Cells();
    const size_t most_cells = random.Between(3, 9);
    std::set<Cells> parents;
    for (const Cells& cells : AllIn(4, 2)) {
      Model model{cells, rule, start};
      model.Step(generations);
      if (Without(model.cells, free) == child.cells && cells.size() <= most_cells)
        parents.insert(cells);
    }
    orphans += int{parents.empty()};
    ASSERT_EQ(CellsOf(Solve({.pattern = ToSnapshot(universe, child),
                             .box = Rect{0, 0, 4, 2},
                             .generations = generations,
                             .free = ToSnapshot(universe, free),
                             .most_cells = most_cells,
                             .answers = 300})),
              parents)
        << "seed " << seed << ", " << rule;
  }
  EXPECT_THAT(orphans, ::testing::AllOf(::testing::Gt(0), ::testing::Lt(seeds)));
}

TEST_F(Puzzles, HaveTheStillLifesThatBruteForceFinds) {
  std::set<Answer::Outcome> outcomes;
  for (int seed = 0; seed < CostlySeedCount(42) + 14; ++seed) {
    Random random(seed);
    const ModelRule rule = random.RuleOfFamily(seed % Random::kRuleFamilies);
    const Cells on = random.Soup(3, 3, 15);
    const Cells off = Without(random.Soup(3, 3, 10), on);
    std::set<Cells> stills;
    for (const Cells& cells : AllIn(3, 3)) {
      if (cells.empty() || !Without(on, cells).empty() || Without(cells, off) != cells) continue;
      Model model{cells, rule};
      model.Step();
      if (model.cells != cells) continue;
      model.Step();
      if (model.cells == cells) stills.insert(cells);
    }
    const Answer answer = Solve({.kind = kStable,
                                 .pattern = ToSnapshot(universe, Model{on, rule}),
                                 .box = Rect{0, 0, 3, 3},
                                 .off = ToSnapshot(universe, off),
                                 .answers = 500});
    ASSERT_EQ(CellsOf(answer), stills) << "seed " << seed << ", " << rule;
    outcomes.insert(answer.outcome);
  }
  EXPECT_EQ(outcomes.size(), 2U);
}

TEST_F(Puzzles, HaveTheSmallestOscillatorOrShipThatBruteForceFinds) {
  std::set<std::pair<bool, bool>> seen;  // Whether it moves, and whether there is one.
  for (int seed = 0; seed < CostlySeedCount(90) + 28; ++seed) {
    Random random(seed);
    const bool moves = seed % 4 == 0;
    const ModelRule rule = seed % 8 == 0 ? ModelRule("B2/S") : random.AnyModelRule();
    const int period = random.Between(1, 3) * rule.product().phases();
    const Cell move{0, moves ? 1 : 0};
    std::optional<size_t> fewest;
    const int width = seed % 8 == 0 ? 4 : 3;
    for (const Cells& cells : AllIn(width, 3)) {
      if (cells.size() < fewest.value_or(99) &&
          HasPeriodInBox({cells, rule}, period, move, width, 3))
        fewest = cells.size();
    }
    const Answer answer = Solve({.kind = kPeriodic,
                                 .pattern = Snapshot().WithRule(rule.product()),
                                 .box = Rect{0, 0, width, 3},
                                 .generations = period,
                                 .move = {move.x, move.y},
                                 .fewest_cells = true});
    SCOPED_TRACE(::testing::Message() << "seed " << seed << ", " << rule << ", period " << period);
    ASSERT_EQ(answer.outcome, fewest ? kFound : kNone);
    seen.emplace(moves, fewest.has_value());
    if (!fewest) continue;
    const Cells found = ToCells(answer.solutions.at(0).pattern);
    EXPECT_EQ(found.size(), *fewest);
    EXPECT_TRUE(HasPeriodInBox({found, rule}, period, move, width, 3));
  }
  EXPECT_EQ(seen.size(), 4U);
}

TEST_F(Puzzles, ServeRulesWithPhasesBlocksAndOtherSpellings) {
  for (const char* text : {"B3/S23|B2/S1", "BBM", "Critters", "W110", "R1,C2,S2-3,B3", "B2/S34H",
                           "B3/S23:T20,20", "BBM:T22,22"}) {
    for (int seed = 0; seed < 2; ++seed) {
      const Rule rule = Must(Rule::Parse(text));
      const auto run = [&](const Cells& cells) {
        const Snapshot start = ToSnapshot(universe, Shifted(cells, seed, 1));
        return Must(universe.Advance(start.WithRule(rule).WithGeneration(seed), 1));
      };
      const Snapshot child = run(Random(seed).Soup(3, 2, 70));
      std::set<Cells> parents;
      for (const Cells& cells : AllIn(3, 2)) {
        if (run(cells).HasSameCells(child)) parents.insert(Shifted(cells, seed, 1));
      }
      EXPECT_EQ(CellsOf(Solve({.pattern = child, .box = Rect{seed, 1, 3, 2}, .answers = 99})),
                parents)
          << text;
    }
  }
}

TEST_F(Puzzles, FindKnownObjects) {
  EXPECT_EQ(IdentityOf({.kind = kPeriodic, .box = Rect{0, 0, 6, 6}, .generations = 4}).period, 4);
  EXPECT_EQ(
      IdentityOf({.kind = kPeriodic, .box = Rect{0, 0, 4, 4}, .generations = 4, .move = {1, 1}})
          .name,
      "Glider");
  const Snapshot far = Must(universe.Shift(Parsed(universe, "2o$o$b2o!"), {TenTo(30), -TenTo(20)}));
  const Answer eater = Solve({.kind = kStable, .pattern = far, .fewest_cells = true});
  EXPECT_TRUE(Must(universe.Difference(far, eater.solutions.at(0).pattern)).IsEmpty());
  EXPECT_EQ(eater.solutions.at(0).pattern.Population(), 6);
}

TEST_F(Puzzles, KeepEachSymmetryWithItsKindOfCentre) {
  for (const SoupSymmetry& symmetry : SoupSymmetry::All().first(16)) {
    const Answer answer = Solve({.kind = kPeriodic,
                                 .box = Rect{0, 0, 12, 13},
                                 .generations = 2,
                                 .symmetry = std::string(symmetry.name)});
    const Cells cells = ToCells(answer.solutions.at(0).pattern);
    const Rect bounds = *answer.solutions[0].pattern.Bounds();
    for (const Symmetry turn : kSquareSymmetries) {
      if (!symmetry.Has(turn)) continue;
      EXPECT_EQ(Picture(Turned(cells, static_cast<int>(turn))), Picture(cells)) << symmetry.name;
      if (NegatesX(turn)) {
        EXPECT_EQ(bounds.width.Bit(0), symmetry.centre_is_in_column);
      }
      if (NegatesY(turn)) {
        EXPECT_EQ(bounds.height.Bit(0), symmetry.centre_is_in_row);
      }
    }
  }
  // The mirror lies along the way that it moves.
  EXPECT_EQ(IdentityOf({.kind = kPeriodic,
                        .pattern = Snapshot().WithRule(Must(Rule::Parse("B2/S"))),
                        .box = Rect{0, 0, 5, 3},
                        .move = {0, 1},
                        .symmetry = "D2_+2"})
                .displacement,
            (Point{0, 1}));
}

TEST_F(Puzzles, GiveAnotherObjectAndNotTheSameOneMoved) {
  Puzzle puzzle{.kind = kPeriodic, .box = Rect{0, 0, 4, 4}, .generations = 2};
  std::optional<Answer> answer;
  for (; puzzle.answers <= 5; ++puzzle.answers)
    answer = Must(Ask(universe, puzzle, {.so_far = answer}));
  std::vector<std::string> names;
  for (const Solution& solution : answer->solutions)
    names.push_back(Must(Identify(universe, solution.pattern)).name);
  EXPECT_THAT(names, ::testing::UnorderedElementsAre("Blinker", "Toad", "Beacon", "Clock"));
  EXPECT_THAT(Headline(*answer), HasSubstr("there is no other"));
}

TEST_F(Puzzles, LeaveOutNeedlessObjectsAndSayWhatWasGiven) {
  Puzzle puzzle{.kind = kPeriodic, .box = Rect{0, 0, 7, 7}, .generations = 4, .move = {-1, -1}};
  EXPECT_EQ(IdentityOf(puzzle).name, "Glider");
  puzzle.pattern = Parsed(universe, "7o!");
  EXPECT_THAT(Headline(Solve(puzzle)), HasSubstr("that starts with these cells"));
}

TEST_F(Puzzles, KeepWhatTheyHaveWhenStopped) {
  std::stop_source stop;
  const Answer answer = Must(Ask(
      universe, Puzzle{.pattern = Parsed(universe, "9o$9o!"), .margin = 3, .fewest_cells = true},
      {.stop = stop.get_token(), .progress = [&](const Answer&) { stop.request_stop(); }}));
  EXPECT_EQ(answer.outcome, kStopped);
  EXPECT_EQ(answer.solutions.size(), 1U);
  EXPECT_TRUE(answer.failure.ok());
}

TEST_F(Puzzles, AreRefusedWithTheCause) {
  const Snapshot cell = Parsed(universe, "o!");
  const auto in = [&](const char* rule) { return cell.WithRule(Must(Rule::Parse(rule))); };
  const Rect box{0, 0, 5, 5};
  for (const auto& [puzzle, cause] : std::vector<std::pair<Puzzle, std::string>>{
           {{.pattern = in("345/2/4")}, "more than two states"},
           {{.pattern = in("R2,C2,S2-3,B3")}, "range"},
           {{.pattern = in("B3/S23:T6,6")}, "edge of the grid"},
           {{}, "no live cells"},
           {{.pattern = cell, .margin = 500}, "too large"},
           {{.pattern = cell, .margin = 100}, "may have 256"},
           {{.pattern = cell, .generations = 0}, "from 1 to"},
           {{.kind = kPeriodic, .box = box, .generations = 2, .move = {3, 0}}, "one cell in each"},
           {{.kind = kPeriodic, .box = box, .move = {1, 0}, .symmetry = "C2_1"}, "can move so"},
           {{.kind = kPeriodic, .pattern = in("B2/S34H"), .box = box, .symmetry = "C4_1"}, "lacks"},
           {{.kind = kPeriodic, .pattern = in("B03/S23"), .box = box}, "must be even"}})
    EXPECT_THAT(ErrorOf(Ask(universe, puzzle)), HasSubstr(cause));
}

TEST_F(Puzzles, TakeTheSolversMemoryFromTheBudget) {
  const Puzzle puzzle{.kind = kStable, .pattern = Parsed(universe, "o!"), .margin = 20};
  const size_t before = universe.memory_used();
  size_t meanwhile = 0;
  Must(Ask(universe, puzzle,
           {.progress = [&](const Answer&) { meanwhile = universe.memory_used(); }}));
  EXPECT_GT(meanwhile, before + (size_t{10} << 20));
  EXPECT_LT(universe.memory_used(), meanwhile - (size_t{8} << 20));
}

}  // namespace
}  // namespace lifescope::testing
