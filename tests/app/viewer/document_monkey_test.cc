// Random sessions in a whole window, compared with a model after every action.

#include "app/viewer/document_model.h"
#include "app/viewer/viewer_fixture.h"

namespace lifescope::testing {
namespace {

class DocumentMonkey : public Viewer, public ::testing::WithParamInterface<int> {
 protected:
  // Unlike Settle, it does not wait for the camera to finish gliding.
  void Finish() {
    WaitUntil([&] { return !document().runner().HasJobs(); });
  }
  void Trigger(const char* id) {
    parts().actions[id]->trigger();
    Finish();
  }
  std::string NewPath() { return folder / (std::to_string(files.size()) + ".rle"); }

  // Says what to answer if the model expects a question. Returns whether the pattern will be
  // closed.
  bool AgreeToClose() {
    if (model.questions_before_closing() == 0) return true;
    for (size_t i = 1; i < model.questions_before_closing(); ++i) Expect(Choosing("Don't Save"));
    const bool agree = random.Between(0, 2) != 0;
    Expect(Choosing(agree ? "Don't Save" : "Cancel"));
    return agree;
  }

  // A rule that would grow fast is on a grid, so that the model keeps up.
  StateModel EmptyInAnyRule() {
    constexpr std::array kRules = {
        "B3/S23",         "B36/S23",       "B3/S2-i34q",         "LifeHistory",
        "23/3/4",         "B3/S23:T12,10", "LifeHistory:K10*,8", "345/2/4:P14,14",
        "B2/S34H:T16,16", "JvN29:C9,9"};
    return StateModel({kRules[random.Between(0, kRules.size() - 1)]});
  }

  void Draw() {
    StateModel edited = model.present();
    const int state =
        edited.states() == 2 ? 1 : random.Between(0, std::min(edited.states() - 1, 9));
    Trigger(("state." + std::to_string(state)).c_str());
    const QPoint place =
        canvas().rect().center() + QPoint(random.Between(-40, 40), random.Between(-40, 40));
    const Point point = view().CellAt({place.x() + 0.5, place.y() + 0.5});
    const Cell cell{Must(point.x.ToInt64()), Must(point.y.ToInt64())};
    if (edited.cells[cell] == state || state == 0) {
      edited.cells.erase(cell);
    } else {
      edited.cells[cell] = state;
    }
    edited.Fit();
    model.Edit(edited, /*may_wipe=*/false);
    QTest::mouseClick(&canvas(), Qt::LeftButton, {}, place);
  }
  void CutEverything() {
    StateModel edited = model.present();
    edited.cells.clear();
    model.Edit(edited, /*may_wipe=*/true);
    Trigger("edit.cut");
  }
  void ChangeRule() {
    const StateModel& before = model.present();
    StateModel edited = EmptyInAnyRule();
    edited.generation = before.generation;
    // What the library makes of each state, and where it moves a pattern, has tests of its own.
    const Rule rule = Must(Rule::Parse(edited.text().name));
    Snapshot cells = ToSnapshot(universe, before);
    const Rect bounds = cells.Bounds().value_or(Rect());
    bool agree = true;
    if (!rule.ShiftOntoGrid(bounds).ok()) {
      agree = random.Between(0, 1) == 0;
      Expect(Choosing(agree ? "Crop" : "Cancel"));
      cells = Must(universe.Crop(cells, rule.grid().Clip(bounds)));
    }
    edited.cells = ToStates(Must(universe.ChangeRule(cells, rule)));
    if (agree) model.Edit(edited, /*may_wipe=*/false);
    SetRule(edited.text().name);
  }
  void Step() {
    const bool back = random.Between(0, 1) == 0;
    model.GoTo(std::max(model.present().generation + (back ? -1 : 1), model.first_generation()));
    Trigger(back ? "run.back" : "run.generation");
  }
  void GoToOrCancel() {
    const int64_t goal = model.first_generation() + random.Between(0, 40);
    const bool cancel = random.Between(0, 3) == 0;
    Expect(cancel ? Choosing("Cancel") : Typing(QString::number(goal)));
    if (!cancel) model.GoTo(goal);
    Trigger("run.go_to");
  }
  // How far these get depends on timing, but the cells must be right wherever they stop.
  void RunOrJumpAndStop() {
    const BigInt before = shown().generation();
    if (random.Between(0, 1) == 0) {
      Trigger("run.start");
      WaitUntil([&] { return shown().generation() > before; });
    } else {
      document().Travel({"Go to Generation"}, {100, true});
      if (random.Between(0, 1) == 0)
        WaitUntil([&] { return document().runner().progress() || shown().generation() > before; });
    }
    parts().actions["run.stop"]->trigger();
    document().AfterJobs({});
    Finish();
    EXPECT_GE(shown().generation(), before);
    model.GoTo(Must(shown().generation().ToInt64()));
  }
  // The file may be one that the window saved earlier.
  void OpenFile() {
    if (files.empty() || random.Between(0, 1) == 0) {
      StateModel soup = EmptyInAnyRule();
      for (const Cell& cell : random.Soup(8, 8))
        soup.cells[cell] = random.Between(1, soup.states() - 1);
      soup.Fit();
      soup.generation = random.Between(0, 5);
      Must(WritePatternFile(NewPath(), ToSnapshot(universe, soup)));
      files.emplace(NewPath(), soup);
    }
    const auto& [path, pattern] =
        *std::next(files.begin(), random.Between(0, static_cast<int>(files.size()) - 1));
    if (AgreeToClose()) model.Open(pattern, path);
    window->files().OpenFile(path);
  }
  void OpenMissingFile() {
    AgreeToClose();
    window->files().OpenFile(folder / "missing.rle");
  }
  void New() {
    if (AgreeToClose()) model.Open(DocumentModel::EmptyLife(), "");
    Trigger("file.new");
  }
  void Reset() {
    model.Reset();
    Trigger("run.reset");
  }
  void Save() {
    const std::string path = model.path().empty() ? NewPath() : model.path();
    if (model.path().empty()) Expect(Typing(QString::fromStdString(path)));
    model.Save(path);
    files.insert_or_assign(path, model.present());
    Trigger("file.save");
  }
  void Undo() {
    model.Undo();
    Trigger("edit.undo");
  }
  void Redo() {
    model.Redo();
    Trigger("edit.redo");
  }

  void Act() {
    using Self = DocumentMonkey;
    static constexpr std::array kActions = {&Self::Draw,
                                            &Self::Draw,
                                            &Self::Draw,
                                            &Self::CutEverything,
                                            &Self::ChangeRule,
                                            &Self::Step,
                                            &Self::GoToOrCancel,
                                            &Self::RunOrJumpAndStop,
                                            &Self::OpenFile,
                                            &Self::OpenFile,
                                            &Self::OpenMissingFile,
                                            &Self::New,
                                            &Self::Reset,
                                            &Self::Save,
                                            &Self::Undo,
                                            &Self::Undo,
                                            &Self::Undo,
                                            &Self::Undo,
                                            &Self::Redo,
                                            &Self::Redo};
    (this->*kActions[random.Between(0, kActions.size() - 1)])();
    Finish();
  }

  Random random{GetParam()};
  DocumentModel model;
  Universe universe = NewUniverse(16);
  std::map<std::string, StateModel> files;
};

TEST_P(DocumentMonkey, AgreesWithTheModel) {
  for (int action = 0; action < 120; ++action) {
    Act();
    SCOPED_TRACE("after action " + std::to_string(action));
    ASSERT_TRUE(replies.empty()) << "a question was not asked";
    ASSERT_EQ(ToStates(shown()), model.present().cells);
    ASSERT_EQ(shown().rule().ToString(), model.present().text().name);
    ASSERT_EQ(shown().generation(), model.present().generation);
    ASSERT_EQ(document().frame().file.path, model.path());
    ASSERT_EQ(parts().actions["edit.undo"]->isEnabled(), model.can_undo());
    ASSERT_EQ(parts().actions["edit.redo"]->isEnabled(), model.can_redo());
    ASSERT_EQ(window->isWindowModified(), model.questions_before_closing() > 0);
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, DocumentMonkey, ::testing::Range(0, SeedCount(6)));

}  // namespace
}  // namespace lifescope::testing
