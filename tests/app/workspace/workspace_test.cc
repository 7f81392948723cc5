#include "workspace/workspace.h"

#include <condition_variable>
#include <deque>

#include "support/helpers.h"
#include "support/state_model.h"

namespace lifescope::testing {
namespace {

// A workspace with no window, driven as a script would drive it.
class Commands : public ::testing::Test {
 protected:
  absl::StatusOr<Values> Try(const std::string& name, const Values& arguments = {}) {
    std::optional<absl::StatusOr<Values>> answer;
    workspace.Run(name, arguments, [&](const absl::StatusOr<Values>& given) {
      EXPECT_FALSE(answer) << name << " answered twice";
      answer = given;
    });
    while (!answer) {
      std::unique_lock lock(mutex_);
      arrived_.wait(lock, [this] { return !calls_.empty(); });
      const std::function<void()> call = std::move(calls_.front());
      calls_.pop_front();
      lock.unlock();
      call();
    }
    return *answer;
  }
  Values Do(const std::string& name, const Values& arguments = {}) {
    return Must(Try(name, arguments));
  }
  void Open(const std::string& rule, const std::string& cells) {
    Do("file.open", {{"text", "x = 0, y = 0, rule = " + rule + "\n" + cells}, {"discard", true}});
  }
  const Snapshot& pattern() const { return workspace.document.snapshot(); }
  BigInt PopulationAfter(int generations) {
    Do("run.go_to", {{"generation", generations}, {"relative", true}});
    BigInt population = pattern().Population();
    Do("edit.undo");
    return population;
  }

 private:
  std::mutex mutex_;
  std::condition_variable arrived_;
  std::deque<std::function<void()>> calls_;

 protected:
  TemporaryFolder folder;
  ScopedVariable data_folder{"XDG_DATA_HOME", folder / "data"};
  Workspace workspace{NewUniverse(), [this](std::function<void()> call) {
                        const std::lock_guard lock(mutex_);
                        calls_.push_back(std::move(call));
                        arrived_.notify_one();
                      }};
};

TEST_F(Commands, BuildRunSaveAndReopenAPattern) {
  Do("edit.paint", {{"x", TenTo(30)}, {"y", 0}, {"right", 2}});
  Do("edit.copy");
  Do("edit.paste");
  Do("edit.rotate_right");
  Do("paste.move", {{"x", TenTo(30)}, {"y", 10}});
  Do("paste.drop");
  Do("run.go_to", {{"generation", TenTo(20) + 1}});
  const std::string path = folder / "two.mc";
  EXPECT_EQ(Do("file.save", {{"path", path}}).Text("warnings"), "");
  Do("file.new");
  Do("file.open", {{"path", path}});
  EXPECT_EQ(Do("pattern.describe"), (Values{{"rule", "B3/S23"},
                                            {"generation", TenTo(20) + 1},
                                            {"population", 6},
                                            {"x", TenTo(30) - 1},
                                            {"y", -1},
                                            {"width", 3},
                                            {"height", 12},
                                            {"path", path},
                                            {"unsaved", false}}));
}

TEST_F(Commands, LoseNothingUnlessTheyAreToldTo) {
  const std::string path = folder / "work.rle";
  Do("edit.paint", {{"x", 0}, {"y", 0}});
  for (const char* name : {"file.new", "file.open", "tab.close"})
    EXPECT_EQ(NeededArgument(Try(name).status()), "discard");
  EXPECT_EQ(NeededArgument(Try("file.save").status()), "path");
  WriteFile(path, "3o!");
  EXPECT_EQ(NeededArgument(Try("file.save", {{"path", path}}).status()), "overwrite");
  EXPECT_EQ(ReadFile(path), "3o!");
  Do("file.save", {{"path", path}, {"overwrite", true}});
  WriteFile(path, "4o!");
  EXPECT_EQ(NeededArgument(Try("file.save").status()), "overwrite");
  Do("edit.paint", {{"x", 50}, {"y", 0}});
  EXPECT_TRUE(IsOverhang(Try("run.choose_rule", {{"rule", "Life:P4,4"}}).status()));
  EXPECT_EQ(pattern().Population(), 2);
}

TEST_F(Commands, NameWhatIsWrongWithAnOrder) {
  EXPECT_THAT(ErrorOf(Try("run.fly")), ::testing::HasSubstr("no command"));
  EXPECT_EQ(ErrorOf(Try("run.go_to")), "run.go_to: generation is missing");
  EXPECT_EQ(ErrorOf(Try("run.go_to", {{"generation", "5"}})),
            "run.go_to: generation must be a number");
  EXPECT_THAT(ErrorOf(Try("view.fit", {{"x", 1}})), ::testing::HasSubstr("no argument"));
  EXPECT_EQ(ErrorOf(Try("edit.random_fill", {{"density", TenTo(40)}})),
            "edit.random_fill: density must be from 0 to 100");
  EXPECT_EQ(ErrorOf(Try("edit.clear")), kSelectFirst);
  EXPECT_TRUE(absl::IsInvalidArgument(Try("run.choose_rule", {{"rule", "B9"}}).status()));
}

TEST_F(Commands, EachAnswersWhateverCameBefore) {
  std::vector<const Command*> all;
  for (const auto& [name, command] : workspace.commands()) all.push_back(&command);
  Random random(1);
  std::set<std::string> succeeded;
  for (int i = 0; i < 1500; ++i) {
    const Command& command = *all[random.Between(0, static_cast<int>(all.size()) - 1)];
    if (command.name == "run.start" || command.name == "run.toggle") continue;
    Values arguments;
    for (const Parameter& one : command.parameters) {
      if (one.name == "discard") arguments[one.name] = true;
      if (one.required && one.usual.index() == 1) arguments[one.name] = random.Between(1, 9);
    }
    if (Try(command.name, arguments).ok()) succeeded.insert(command.name);
  }
  EXPECT_GT(succeeded.size(), all.size() * 3 / 4);
}

TEST_F(Commands, TurnHexagonsBySixtyDegreesAndLeaveOtherCellsAlone) {
  Open("B2/S34H", "4o$o2$3bo!");
  const States start = ToStates(pattern());
  Do("edit.select", {{"x", 0}, {"y", 0}, {"width", 4}, {"height", 2}});
  for (int turn = 1; turn <= 6; ++turn) {
    Do("edit.rotate_right");
    EXPECT_EQ(ToStates(pattern()) == start, turn == 6) << turn;
    EXPECT_TRUE(pattern().IsAlive({3, 3}));
  }
}

TEST_F(Commands, BringAWholePatternBackWhereItWasByTurningItRightRound) {
  for (const char* rule : {"B2/S34H", "R1,C0,S3-4,B4-6,NL"}) {
    Open(rule, "7o$o2$3bo!");
    const States start = ToStates(pattern());
    for (int turn = 0; turn < 6; ++turn) Do("edit.rotate_right");
    EXPECT_EQ(ToStates(pattern()), start) << rule;
    for (int flip = 0; flip < 2; ++flip) Do("edit.flip_x");
    EXPECT_EQ(ToStates(pattern()), start) << rule;
    EXPECT_FALSE(workspace.document.selection());
  }
}

TEST_F(Commands, KeepTrianglesTheWayUpThatTheyWere) {
  Open("R1,C0,S3-4,B4-6,NL", "ob2o$ob2o!");
  for (const char* edit :
       {"edit.flip_x", "edit.flip_y", "edit.rotate_left", "edit.select_all", "edit.nudge_right",
        "edit.nudge_up", "edit.flip_y", "edit.rotate_right"}) {
    Do(edit);
    EXPECT_EQ(pattern().Population(), 6) << edit;
    EXPECT_EQ(PopulationAfter(2), 0) << edit;
  }
  Do("edit.select_all");
  Do("edit.cut");
  Do("edit.paste");
  Do("edit.flip_x");
  for (const int x : {0, 21, 40, 61}) {
    Do("paste.move", {{"x", x}, {"y", 0}});
    Do("paste.drop", {{"copy", true}});
  }
  Do("run.stop");
  EXPECT_EQ(pattern().Population(), 24);
  EXPECT_EQ(PopulationAfter(2), 0);
}

TEST_F(Commands, GoBackPastTheStartOfAReversibleRule) {
  Open("Critters", "ob2o$b2o$2obo!");
  const States start = ToStates(pattern());
  Do("run.back");
  Do("run.go_to", {{"generation", -100}});
  EXPECT_NE(ToStates(pattern()), start);
  Do("run.restart");
  EXPECT_EQ(ToStates(pattern()), start);
  Open("Sand", "o!");
  EXPECT_FALSE(Try("run.go_to", {{"generation", -1}}).ok());
}

TEST_F(Commands, RewindWhatIsPeriodicAndLeaveTheRest) {
  Open("Life", "bo20b3o18b2o$2bo39b2o$3o39bo!");
  const Cells rest = ToCells(Must(NewUniverse().Crop(pattern(), {40, 0, 9, 9})));
  Model moving{ToCells(pattern())};
  std::erase_if(moving.cells, [&](const Cell& cell) { return rest.contains(cell); });
  Do("edit.select_all");
  Do("edit.rewind", {{"generations", 7}});
  Model rewound{ToCells(pattern())};
  for (const Cell& cell : rest) ASSERT_EQ(rewound.cells.erase(cell), 1U);
  rewound.Step(7);
  EXPECT_EQ(rewound.cells, moving.cells);
  EXPECT_EQ(pattern().generation(), 0);

  Open("Life", "2o$2o9$11bo$12bo$10b3o!");
  Do("edit.select_all");
  EXPECT_THAT(ErrorOf(Try("edit.rewind", {{"generations", 80}})),
              ::testing::HasSubstr("in the way"));
}

TEST_F(Commands, MoveTileAndRenumber) {
  Open("Life", "2o$2o!");
  Do("edit.select_all");
  Do("edit.move", {{"x", TenTo(30)}, {"y", 5}});
  Do("edit.select", {{"x", TenTo(30) - 6}, {"y", 0}, {"width", TenTo(12)}, {"height", 14}});
  Do("edit.tile", {{"columns", 3}, {"rows", 2}});
  EXPECT_EQ(pattern().Bounds(), (Rect{TenTo(30) - 5, 1, TenTo(12) - 3, 10}));
  EXPECT_EQ(pattern().Population(), TenTo(12) / 5 * 3 * 4);
  Do("run.set_generation", {{"generation", 77}});
  Do("run.generation");
  Do("run.restart");
  EXPECT_EQ(pattern().generation(), 77);
  Open("BBM", "o!");
  Do("edit.select_all");
  EXPECT_FALSE(Try("edit.move", {{"x", 1}}).ok());
  EXPECT_THAT(ErrorOf(Try("run.set_generation", {{"generation", 3}})),
              ::testing::HasSubstr("stay even"));
}

TEST_F(Commands, StampTextThatStaysStill) {
  Do("edit.paste_text", {{"text", "Hi, ~!"}});
  Do("paste.drop");
  Model model{ToCells(pattern())};
  model.Step();
  EXPECT_EQ(model.cells, ToCells(pattern()));
  Do("file.new", {{"discard", true}});
  Do("edit.paste_text", {{"text", "T"}, {"blocks", false}});
  Do("paste.drop");
  EXPECT_EQ(Picture(ToCells(pattern())), Picture(FromPicture("OOOOO/..O/..O/..O/..O/..O/..O")));
  EXPECT_THAT(ErrorOf(Try("edit.paste_text", {{"text", "é"}})), ::testing::HasSubstr("ASCII"));
}

TEST_F(Commands, KeepALabelsTextAsText) {
  Do("file.open", {{"text", "#C [[ GPS 8 LABEL 1 2 4 \"old\" ZOOM 3 ]]\n3o!"}});
  Do("label.add", {{"x", -5}, {"y", 9}, {"text", "#1 \"in\" ]] [/code] STEP 9"}});
  Do("label.move", {{"number", 1}, {"x", 7}, {"y", 8}});
  Do("label.edit", {{"number", 0}});
  Do("edit.copy_post");
  Do("file.open", {{"discard", true}});
  EXPECT_THAT(Do("label.list").Text("0"),
              ::testing::MatchesRegex("7 8 #1 “in” \\] \\] .*code\\] STEP 9"));
  EXPECT_FALSE(Try("label.edit", {{"number", 1}}).ok());
  EXPECT_EQ(pattern().Population(), 3);
}

TEST_F(Commands, CarryJustTheLabelsThatAreSelected) {
  Do("file.open", {{"text", "#C [[ LABEL 1 0 4 \"in\" LABEL 6 0 4 \"out\" ]]\n3o!"}});
  Do("edit.select_all");
  for (int move = 0; move < 2; ++move) Do("edit.move", {{"x", 5}});
  EXPECT_EQ(Do("label.list"), (Values{{"0", "11 0 in"}, {"1", "6 0 out"}}));
  Do("edit.undo");
  EXPECT_EQ(Do("label.list").Text("0"), "1 0 in");
}

TEST_F(Commands, InstallARuleAndReadItAgain) {
  const auto rule_text = [](const std::string& name, const std::string& change) {
    return "Try this:\n[code]\n@RULE " + name +
           "\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n" + change +
           "\n[/code]";
  };
  const std::string path =
      Do("rule.install", {{"text", rule_text("Fade", "1,0,0,2")}}).Text("path");
  Do("rule.install", {{"text", rule_text("Fade", "1,0,0,2")}});
  for (const char* name : {"Fade", "WireWorld"})
    EXPECT_EQ(NeededArgument(Try("rule.install", {{"text", rule_text(name, "1,0,0,0")}}).status()),
              "overwrite");
  EXPECT_THAT(ErrorOf(Try("rule.install", {{"text", rule_text("Bad", "1,0,7,0")}})),
              ::testing::HasSubstr("Bad.rule:"));
  Open("Fade", "A!");
  Do("run.generation");
  EXPECT_EQ(pattern().StateAt({}), 2);
  Do("rule.install", {{"text", rule_text("Fade", "1,0,0,0")}, {"overwrite", true}});
  Do("rule.reload");
  EXPECT_EQ(pattern().generation(), 0);
  EXPECT_EQ(PopulationAfter(1), 0);
  Do("edit.undo");
  EXPECT_EQ(pattern().StateAt({}), 2);
  WriteFile(path, "@RULE Fade\n@TABLE\nn_states:x\n");
  EXPECT_THAT(ErrorOf(Try("rule.reload")), ::testing::HasSubstr("Fade.rule:3"));
}

TEST_F(Commands, ExploreTheRulesNearby) {
  Open("LifeHistory:T20,20", "2A$2A!");
  for (const char* transition : {"B6", "s2i", "S3"})
    Do("rule.toggle", {{"transition", transition}});
  EXPECT_EQ(pattern().rule().ToString(), "B36/S2-iHistory:T20,20");
  EXPECT_FALSE(Try("rule.toggle", {{"transition", "B1k"}}).ok());
  std::set<std::string> rules;
  for (int seed = 0; seed < 40; ++seed) {
    Do("rule.random", {{"least", "B3/S23"}, {"greatest", "B38/S238"}, {"seed", seed}});
    rules.insert(NameWithoutGrid(pattern().rule().WithoutMarks()));
  }
  EXPECT_THAT(rules, ::testing::UnorderedElementsAre("B3/S23", "B38/S23", "B3/S238", "B38/S238"));
}

TEST_F(Commands, SnapAPartOntoAStream) {
  Open("LifeHistory", ".A$2.A$3A!");
  Do("edit.paste", {{"text", "2o$o$b3o$3bo!"}});
  EXPECT_FALSE(Try("paste.snap", {{"x", 60}, {"y", 0}}).ok());
  EXPECT_THAT(Do("paste.snap", {{"x", 30}, {"y", 33}}).Text("summary"),
              ::testing::StartsWith("Eats the glider"));
  Do("paste.drop");
  Do("run.go_to", {{"generation", 200}});
  EXPECT_EQ(pattern().PopulationWithoutMarks(), 7);
}

TEST_F(Commands, SayWhenAPatternMayNotSurviveATurn) {
  std::string advice;
  workspace.document.advised.Connect([&](const std::string& text) { advice = text; });
  Open("Langtons-Ant", "B!");
  Do("edit.rotate_right");
  EXPECT_EQ(advice, "");
  Do("edit.flip_x");
  EXPECT_THAT(advice, ::testing::HasSubstr("may not survive"));
}

}  // namespace
}  // namespace lifescope::testing
