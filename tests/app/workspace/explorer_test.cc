#include "documents/explorer.h"

#include "base/geometry.h"
#include "documents/runner.h"
#include "editing/editing.h"
#include "support/helpers.h"
#include "support/resident_memory.h"

namespace lifescope::testing {
namespace {

// An Explorer made of plain cells: it keeps each edit, and recomputes everything from those.
class ModelExplorer {
 public:
  const Model& present() const { return state_.present; }

  void Edit(const Model& edited) {
    if (edited.cells == state_.present.cells &&
        edited.rule.ToString() == state_.present.rule.ToString())
      return;
    Remember();
    state_.edits[edited.generation] = state_.present = edited;
  }
  void GoTo(int64_t generation) {
    if (generation == state_.present.generation) return;
    Remember();
    state_.edits.erase(state_.edits.upper_bound(generation), state_.edits.end());
    state_.present = state_.edits.rbegin()->second;
    state_.present.Step(generation - state_.present.generation);
  }
  bool Undo() { return Move(undos_, redos_); }
  bool Redo() { return Move(redos_, undos_); }

 private:
  struct State {
    Model present;
    std::map<int64_t, Model> edits = {{0, Model()}};
  };

  void Remember() {
    undos_.push_back(state_);
    redos_.clear();
  }
  bool Move(std::vector<State>& from, std::vector<State>& to) {
    if (from.empty()) return false;
    to.push_back(std::exchange(state_, from.back()));
    from.pop_back();
    return true;
  }

  State state_;
  std::vector<State> undos_;
  std::vector<State> redos_;
};

void DoSomething(Explorer& explorer, ModelExplorer& model, Random& random) {
  Model edited = model.present();
  const int choice = random.Between(0, 7);
  if (choice <= 1) {
    if (choice == 0) edited.cells.merge(Shifted(random.Soup(7, 7), random.Between(-20, 20), 0));
    if (choice == 1)
      edited.rule =
          Must(Rule::Parse(std::array{"Life", "HighLife", "tlife"}[random.Between(0, 2)]));
    model.Edit(edited);
    Must(explorer.Edit({"Edit"}, [&](Universe& universe, const Snapshot&) {
      return ToSnapshot(universe, edited);
    }));
  } else if (choice == 2) {
    explorer.BeginRun();
    for (int frames = random.Between(1, 50); frames > 0; --frames, ++edited.generation) {
      Must(explorer.Run(1, Seconds(1), {}));
      Must(explorer.CaptureRun());
    }
    model.GoTo(edited.generation);
  } else if (choice <= 5) {
    const int64_t goal =
        choice == 3 ? std::max<int64_t>(edited.generation - 1, 0) : random.Between(0, 120);
    model.GoTo(goal);
    Must(explorer.GoTo({"Go"}, goal, {}));
  } else {
    EXPECT_EQ(choice == 6 ? explorer.Undo() : explorer.Redo(),
              choice == 6 ? model.Undo() : model.Redo());
  }
}

TEST(Explorer, RandomSessionsAgreeWithTheModel) {
  for (int seed = 0; seed < SeedCount(15); ++seed) {
    Random random(seed);
    Universe universe = NewUniverse(32);
    Evictor evictor;
    Explorer explorer(universe, evictor);
    ModelExplorer model;
    for (int action = 0; action < 50; ++action) {
      DoSomething(explorer, model, random);
      ASSERT_EQ(ToCells(explorer.present()), model.present().cells)
          << "seed " << seed << ", action " << action;
      ASSERT_EQ(explorer.present().generation(), model.present().generation);
      ASSERT_EQ(explorer.present().rule(), model.present().rule);
    }
  }
}

TEST(Explorer, GivesUpOldUndosBeforeFailing) {
  Universe universe = NewUniverse(2);
  Evictor evictor;
  Explorer explorer(universe, evictor);
  for (int seed = 0; seed < 60; ++seed) {
    Must(explorer.Edit({"Fill"}, [&](Universe&, const Snapshot& present) {
      return RandomFill(universe, present, {0, 0, 600, 600}, 50, seed, {});
    }));
  }
  int undos = 0;
  while (explorer.Undo()) ++undos;
  EXPECT_GT(undos, 0);
  EXPECT_LT(undos, 60);
}

TEST(Explorer, KeepsSmallUndosWhenWorkCannotFit) {
  Universe universe = NewUniverse(2);
  Evictor evictor;
  Explorer explorer(universe, evictor);
  const auto fill = [&](int side) {
    return explorer.Edit({"Fill"}, [&](Universe&, const Snapshot& present) {
      return RandomFill(universe, present, {0, 0, side, side}, 50, 1, {});
    });
  };
  for (int side = 5; side < 10; ++side) Must(fill(side));
  EXPECT_TRUE(absl::IsResourceExhausted(fill(5000)));
  for (int side = 5; side < 10; ++side) EXPECT_TRUE(explorer.Undo());
}

TEST(Editing, FourQuarterTurnsComeHome) {
  Universe universe = NewUniverse();
  const Snapshot start = ToSnapshot(universe, Random(1).Soup(7, 4));
  Snapshot cells = start;
  Rect box{0, 0, 7, 4};
  for (int turn = 0; turn < 4; ++turn) {
    const BoxTurn quarter(Lattice(), box, Symmetry::kRotateClockwise);
    cells = Must(MovePart(universe, cells, box, Symmetry::kRotateClockwise, quarter.shift, {}));
    box = quarter.box;
    EXPECT_TRUE(Must(universe.Crop(cells, box)).HasSameCells(cells));
    EXPECT_EQ(cells.HasSameCells(start), turn == 3);
  }
}

TEST(Worker, EveryFrameOfARunIsRight) {
  Runner runner(NewUniverse(16, 2), [] {});
  Model model{Random(2).Soup(20, 20)};
  runner.Post({"Edit", [&](const Runner::JobContext& job) {
                 return job.explorer.Edit({"Edit"}, [&](Universe& universe, const Snapshot&) {
                   return ToSnapshot(universe, model);
                 });
               }});
  runner.SetPace({.log2_speed = 9, .stride = 3});
  runner.Start();
  while (model.generation < 150) {
    const std::optional<Frame> frame = runner.TakeNews().frame;
    if (!frame) continue;
    model.Step(Must(frame->snapshot.generation().ToInt64()) - model.generation);
    ASSERT_EQ(ToCells(frame->snapshot), model.cells);
    ASSERT_EQ(model.generation % 3, 0);
  }
}

TEST(Explorer, TwoThatShareABudgetMakeRoomForEachOther) {
  Universe universe = NewUniverse(4);
  Evictor evictor;
  Explorer first(universe, evictor);
  Explorer second(universe, evictor);
  const auto fill = [&](Explorer& explorer, int side, int seed) {
    return explorer.Edit({"Fill"}, [&](Universe&, const Snapshot& present) {
      return RandomFill(universe, present, {0, 0, side, side}, 50, seed, {});
    });
  };
  for (int seed = 0; seed < 12; ++seed) Must(fill(first, 1200, seed));
  const Snapshot kept = first.present();
  const int evictions = first.MakeFrame().history_evictions;
  Must(fill(second, 3500, 99));
  EXPECT_GT(first.MakeFrame().history_evictions, evictions);
  EXPECT_TRUE(first.present().HasSameCells(kept));
  EXPECT_TRUE(first.Undo());
}

TEST(Explorer, AJumpThatHadToMakeRoomStillReportsProgress) {
  Universe universe = NewUniverse(4);
  Evictor evictor;
  Explorer explorer(universe, evictor);
  Must(explorer.Edit({"Fill"}, [&](Universe&, const Snapshot& present) {
    return RandomFill(universe, present, {0, 0, 1200, 1200}, 50, 1, {});
  }));
  EvictableSnapshots ballast(evictor, Expendable::kCaches);
  std::vector<Snapshot> soups;
  while (true) {
    const auto soup = RandomFill(universe, {}, {0, 0, 600, 600}, 50, soups.size() + 2, {});
    if (!soup.ok()) break;
    soups.push_back(*soup);
  }
  ballast.Set(std::move(soups));
  BigInt reported;
  Must(explorer.GoTo({"Go"}, 5, {}, [&](const Simulation& run) { reported = run.generation(); }));
  EXPECT_TRUE(ballast.Get().empty());
  EXPECT_EQ(reported, 5);
}

TEST(Explorer, GoesBackOneGenerationInAVeryDeepTree) {
  Universe universe = NewUniverse();
  Evictor evictor;
  Explorer explorer(universe, evictor);
  explorer.Replace({"Open"}, {.snapshot = LibraryPattern(universe, "guns/gosper-glider-gun")}, {});
  const BigInt goal = TenTo(kThreadSanitized ? 100 : 1263);
  Must(explorer.GoTo({"Go"}, goal, {}));
  const Snapshot far = explorer.present();
  Must(explorer.GoTo({"Back"}, goal - 1, {}));
  EXPECT_EQ(explorer.present().generation(), goal - 1);
  EXPECT_TRUE(Must(universe.Advance(explorer.present(), 1)).HasSameCells(far));
}

TEST(Explorer, ClosingAPatternLeavesOneUndoToItAndFreesTheRest) {
  Universe universe = NewUniverse(16);
  Evictor evictor;
  Explorer explorer(universe, evictor);
  for (int seed = 0; seed < 8; ++seed) {
    Must(explorer.Edit({"Fill"}, [&](Universe&, const Snapshot& present) {
      return RandomFill(universe, present, {0, 0, 2000, 2000}, 50, seed, {});
    }));
  }
  const BigInt population = explorer.present().Population();
  explorer.Replace({"New"}, {}, {});
  Must(universe.ReleaseMemory());
  EXPECT_LT(universe.memory_used(), size_t{2} << 20);
  ASSERT_TRUE(explorer.Undo());
  EXPECT_EQ(explorer.present().Population(), population);
}

TEST(Explorer, WipedWorkIsKeptUntilLaterWorkNeedsItsMemory) {
  Universe universe = NewUniverse(4);
  Evictor evictor;
  Explorer explorer(universe, evictor);
  const auto fill = [&](int side, int seed) {
    return explorer.Edit({"Fill"}, [&](Universe&, const Snapshot& present) {
      return RandomFill(universe, present, {0, 0, side, side}, 50, seed, {});
    });
  };
  Must(fill(3800, 1));
  explorer.Reset({"Reset"});
  EXPECT_TRUE(absl::IsResourceExhausted(fill(3800, 2)));
  Must(fill(8, 3));
  const Frame before = explorer.MakeFrame();
  EXPECT_EQ(before.Wiped().size(), 1U);
  Must(fill(3800, 2));
  EXPECT_TRUE(before.Wiped().empty());
}

}  // namespace
}  // namespace lifescope::testing
