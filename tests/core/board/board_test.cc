#include "board/board.h"

#include "engine/engine.h"
#include "kernels/self_test.h"
#include "support/helpers.h"
#include "support/random_rules.h"

namespace lifescope::testing {
namespace {

States StatesOn(const Board& board) {
  BoardCells cells;
  board.ListCells(cells);
  EXPECT_TRUE(std::ranges::is_sorted(cells));
  EXPECT_EQ(board.population(), std::ssize(cells));
  if (!cells.empty()) {
    const Box bounds = BoxOf(cells);
    EXPECT_TRUE(bounds.Holds(board.Bounds()) && board.Bounds().Holds(bounds));
  }
  States states;
  for (const BoardCell cell : cells) states[{cell.x(), cell.y()}] = cell.state();
  return states;
}

// In turn, each way of writing a rule that a Board must serve.
RuleText RuleForBoard(Random& random, int seed) {
  switch (seed % 5) {
    case 0:
      return {"B3/S23"};
    case 1:
      return RandomRule(random, RuleKind::kTwoState, seed / 5);
    case 2:
      return RandomRule(random, RuleKind::kGenerations, seed / 5);
    case 3:
      return RandomRule(random, RuleKind::kWolfram, seed / 5);
    default:
      return {OneOf(random, std::array{"R1,C2,S2-3,B3,NM", "R1,C2,S1-2,B2,NN", "R1,C2,S2-3,B0,3,NM",
                                       "R1,C2,S3-7,B5,NW132401121", "12/34/256"})};
  }
}

TEST(Board, AgreesWithTheModelInEveryKernel) {
  for (int seed = 0; seed < SeedCount(40); ++seed) {
    Random random(seed);
    StateModel model(RuleForBoard(random, seed));
    SCOPED_TRACE(model.text().name + ", seed " + std::to_string(seed));
    model.generation = random.Between(0, 1);
    model.cells =
        Shifted(RandomStates(random, random.Between(1, 40), random.Between(1, 40), model.states()),
                random.Between(-60, 30), random.Between(-60, 30));
    std::deque<Board> boards;
    for (const Kernel& kernel : KernelsOfThisProcessor().sound) {
      const std::shared_ptr<const PaneLaw> law = BoardLawOf(model.text().product(), kernel);
      ASSERT_NE(law, nullptr);
      Board& board = boards.emplace_back(kernel, law);
      board.Clear(model.generation);
      for (const auto& [cell, state] : model.cells)
        board.Add(std::array{BoardCell(cell.x, cell.y, state)});
    }
    // Panes sleep only while the steps are of one length.
    for (int spell = 0; spell < 6 && model.cells.size() < 1500; ++spell) {
      const int length = random.Between(1, Board::kLongestStep);
      const int steps = random.Between(1, seed % 5 == 0 ? 16 : 3);
      model.Step(int64_t{length} * steps);
      for (Board& board : boards) {
        for (int step = 0; step < steps; ++step) board.Step(length);
        ASSERT_EQ(Differences(StatesOn(board), model.cells), "");
      }
    }
  }
}

TEST(Board, AdvancesAsTheMainEngineDoes) {
  Universe with = NewUniverse();
  Universe without = NewUniverseWithoutBoard();
  for (int seed = 0; seed < SeedCount(60); ++seed) {
    Random random(seed);
    StateModel model(RuleForBoard(random, seed));
    model.generation = random.Between(0, 1);
    model.cells = RandomStates(random, 20, 20, model.states());
    const Snapshot start =
        Must(with.Shift(ToSnapshot(with, model), {TenTo(seed % 30), random.Between(-99, 99)}));
    // Some rules explode, and outgrow the Board on the way.
    const int generations = random.Between(1, seed % 3 == 0 ? 400 : 40);
    const Snapshot later = Must(with.Advance(start, generations));
    EXPECT_TRUE(later.HasSameCells(Must(without.Advance(start, generations))))
        << model.text().name << ", seed " << seed;
    EXPECT_EQ(later.generation(), start.generation() + generations);
    EXPECT_EQ(later.rule(), start.rule());
  }
}

TEST(Board, ServesARuleFileOfTwoStatesButNoOtherGeometry) {
  Universe universe = NewUniverse();
  Engine& engine = Engine::Of(universe);
  const RuleText drift{"Drift",
                       "@RULE "
                       "Drift\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n0,0,0,"
                       "0,1,1\n1,0,0,0,0,0\n"};
  ASSERT_NE(engine.BoardLawFor(drift.product()), nullptr);
  EXPECT_EQ(ToCells(Must(universe.Advance(
                ToSnapshot(universe, Cells{{0, 0}}).WithRule(drift.product()), 50))),
            (Cells{{50, 0}}));
  for (const char* rule :
       {"B3/S23:T40,40", "R2,C2,S6-9,B7-8", "R1,C0,S3-4,B4-6,NL", "WireWorld", "LifeHistory"})
    EXPECT_EQ(engine.BoardLawFor(Must(Rule::Parse(rule))), nullptr) << rule;
}

}  // namespace
}  // namespace lifescope::testing
