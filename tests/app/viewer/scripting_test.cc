#include <QClipboard>
#include <QLineEdit>
#include <QPlainTextEdit>

#include "app/viewer/viewer_fixture.h"

namespace lifescope::testing {
namespace {

using ::testing::HasSubstr;

class Scripts : public Viewer {
 protected:
  void SetUp() override {
    Viewer::SetUp();
    qputenv("XDG_DATA_HOME", folder.path().c_str());
    if (std::string_view(LIFESCOPE_PYTHON_COMMAND).empty())
      GTEST_SKIP() << "this build has no Python module";
    WriteFile(folder / "python", "#!/bin/sh\nexec " LIFESCOPE_PYTHON_COMMAND " \"$@\"\n");
    permissions(folder / "python", std::filesystem::perms::owner_all);
    settings->Set("scripts/python", PathOf("python"));
  }

  viewer::ScriptRunner& scripts() { return parts().scripts; }
  void Start(const std::string& code) {
    WriteFile(folder / "script.py", "import golly as g, lifescope as ls, os, time\n" + code);
    scripts().RunFile(folder / "script.py");
  }
  void WaitForEnd() {
    WaitUntil([&] { return !scripts().running(); });
    Settle();
  }
  void Run(const std::string& code) {
    Start(code);
    WaitForEnd();
  }
  std::string Printed() { return Find<QPlainTextEdit>("console_log").toPlainText().toStdString(); }
  void Type(const QString& line) {
    auto& field = Find<QLineEdit>("console_line");
    field.insert(line);
    QTest::keyClick(&field, Qt::Key_Return);
    WaitForEnd();
  }
  // An unsaved block.
  Snapshot Draw() {
    for (const int y : {0, 1})
      parts().workspace.Run("edit.paint", {{"x", 0}, {"y", y}, {"right", 1}});
    Settle();
    return shown();
  }
};

TEST_F(Scripts, PrintWhatTheyDoInGolly) {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(SourcePath("tests/data/scripts"))) {
    std::filesystem::path file = entry.path();
    if (file.extension() != ".py") continue;
    ++count;
    while (document().tabs().size() > 1) {
      parts().workspace.Run("tab.close", {{"discard", true}});
      Settle();
    }
    Find<QPlainTextEdit>("console_log").clear();
    if (file.stem() == "07-prompts-exit") {
      replies = {Typing("12"), Typing("bo$2bo$3o!"), [](QWidget& dialog) { dialog.close(); },
                 Choosing("OK"), Choosing("OK")};
    }
    scripts().RunFile(file);
    WaitForEnd();
    EXPECT_EQ(Printed(), ReadFile(file.replace_extension(".out"))) << file;
    EXPECT_EQ(Messages(), "");
  }
  EXPECT_EQ(count, 8);
}

TEST_F(Scripts, SeeTheTabAndAreOneStepOfUndo) {
  Open("sir-robin");
  GoTo("1e30");
  const Snapshot before = shown();
  document().Select(Rect{1, 2, 3, 4});
  Run(R"(
tab = ls.current_tab()
print(tab.pattern == ls.library("Sir Robin").advance(10**30), tab.pattern.name, *tab.selection)
tab.pattern = tab.pattern.with_rule("LifeHistory")
tab.update()
tab.command("edit.fill")
g.run(6)
tab.selection = 5, 6, 7, 8
tab.view = 10**40, -7, 2
g.show("<b>done"))");
  EXPECT_EQ(Printed(), "True Sir Robin 1 2 3 4\n");
  EXPECT_EQ(shown().generation(), TenTo(30) + 6);
  EXPECT_EQ(shown().rule().ToString(), "LifeHistory");
  EXPECT_EQ(document().selection(), (Rect{5, 6, 7, 8}));
  EXPECT_EQ(view().CellAt(view().middle()), (Point{TenTo(40), -7}));
  WaitUntil([&] { return Advice() == "<b>done"; });
  EXPECT_EQ(document().frame().undo_label, "Script");
  Press({"Ctrl+Z"});
  EXPECT_TRUE(shown().HasSameCells(before));
  EXPECT_EQ(shown().rule(), Rule());
}

TEST_F(Scripts, ThatOnlyRunMakeNoEditAndCanGoBackToTheStart) {
  Open("sir-robin");
  Run("g.run(600)");
  EXPECT_EQ(shown().generation(), 600);
  EXPECT_FALSE(document().frame().HasWorkToLose());
  Run("g.reset(); print(g.getgen(), g.getpop()); g.new('R'); g.putcells(g.parse('b2o$2o$bo'))\n"
      "g.run(1103)");
  EXPECT_EQ(Printed(), "0 282\n");
  EXPECT_EQ(shown().Population(), 116);
  Press({"Ctrl+R"});
  EXPECT_EQ(shown().Population(), 5);
}

TEST_F(Scripts, NeverCostAFileOrUnsavedWork) {
  WriteFile(folder / "mine.rle", "3o!");
  window->files().OpenFile(folder / "mine.rle");
  Settle();
  const Snapshot drawn = Draw();
  Run("for i in range(3): g.new('other'); g.setcell(i, 9, 1); g.update()");
  EXPECT_EQ(document().frame().file.path, "");
  ASSERT_EQ(document().frame().Wiped().size(), 1);
  EXPECT_TRUE(document().frame().Wiped()[0].snapshot.HasSameCells(drawn));
  Press({"Ctrl+Z"});
  Run("g.save('part.rle', 'rle')");
  EXPECT_EQ(document().frame().file.path, "");
  Press({"Ctrl+Z"});
  EXPECT_EQ(document().frame().file.path, folder / "mine.rle");

  Run("g.addlayer(); g.setname('b'); g.update(); g.addlayer(); g.setname('a'); g.movelayer(2, 1)\n"
      "g.setlayer(0); g.dellayer()");
  const std::vector<const Frame*> tabs = document().tabs();
  ASSERT_EQ(tabs.size(), 3);
  EXPECT_EQ(tabs[0]->info->name + tabs[1]->info->name, "ab");
  EXPECT_EQ(tabs[0], &document().frame());
  EXPECT_TRUE(tabs[2]->snapshot.HasSameCells(drawn));
  EXPECT_THAT(Printed(), HasSubstr("mine.rle stays open"));
}

TEST_F(Scripts, StopOnEscOrDieAndUndoRestoresThePattern) {
  const Snapshot drawn = Draw();
  // Each with the population that it leaves: a script that can be interrupted shows all its work.
  for (const auto& [ending, population] : {
           std::pair("while True: pass", 6),
           {"time.sleep(1000)", 6},
           {"ls.soup('s', rule='B34/S23').advance(10**9)", 6},
           {"sum(range(10**15))", 5},
           {"while True:\n  try: time.sleep(9)\n  except BaseException: pass", 5},
           {"os.kill(os.getpid(), 9)", 5},
           {"1 / 0", 6},
       }) {
    SCOPED_TRACE(ending);
    Start(std::string("g.setcell(9, 9, 1); g.update(); g.setcell(8, 8, 1); g.show('now')\n") +
          ending);
    const bool is_endless = ending[0] != 'o' && ending[0] != '1';
    if (is_endless) {
      WaitUntil([&] { return Advice() == "now"; });
      // The view is the user's meanwhile, and the pattern is not.
      const Viewport before = view();
      Drag({300, 300}, {350, 300});
      EXPECT_NE(view(), before);
      Press({"Space, Ctrl+Z, Ctrl+T, Return"});
      EXPECT_EQ(shown().Population(), 5);
      EXPECT_FALSE(document().running());
      Press({"Esc"});
    }
    WaitForEnd();
    EXPECT_EQ(shown().Population(), population);
    EXPECT_EQ(Messages().empty(), is_endless);
    Press({"Ctrl+Z"});
    EXPECT_TRUE(shown().HasSameCells(drawn));
  }
  EXPECT_THAT(Messages(), HasSubstr("script.py, line 3: ZeroDivisionError"));
}

TEST_F(Scripts, EndWhenAQuestionIsCancelled) {
  Expect([](QWidget& dialog) { QTest::keyClick(&dialog, Qt::Key_Return); });
  Expect(Choosing("Cancel"));
  Run("print(g.query('Which?', '', 'R&D'))\ntry: g.getstring('Size?')\nfinally: print('tidied')\n"
      "print('went on')");
  EXPECT_EQ(Printed(), "R&D\ntidied\n");
  replies = {Choosing("Cancel"), Choosing("Stop Script")};
  Run("while True:\n  try: g.getstring('Size?')\n  except: g.warn('A number, please', False)");
  EXPECT_TRUE(replies.empty());
  EXPECT_EQ(Messages(), "");
}

TEST_F(Scripts, GetKeysAndClicksOnceTheyAsk) {
  OpenText("2o6b3o$2o!");
  scripts().RunFile(SourcePath("scripts/erase-by-click.py"));
  WaitUntil([&] { return scripts().wants_events(); });
  QTest::mouseClick(&canvas(), Qt::LeftButton, {}, PlaceOf({9, 0}));
  const int zoom = view().zoom();
  Press({"["});
  Press({"Return"});
  WaitForEnd();
  EXPECT_EQ(shown().Population(), 4);
  EXPECT_EQ(view().zoom(), zoom - Viewport::kOctave);
  EXPECT_FALSE(document().running());
}

TEST_F(Scripts, InTheConsoleShareTheirNamesAndHaveAHistory) {
  Press({"Alt+8"});
  Type("n = 3");
  Type("for x in range(n):");
  Type("    g.setcell(x, 0, 1)");
  Type("");
  EXPECT_EQ(shown().Population(), 3);
  Draw();
  Type("tab.pattern.population + n");
  EXPECT_THAT(Printed(), ::testing::EndsWith("... \n>>> tab.pattern.population + n\n8\n"));
  auto& field = Find<QLineEdit>("console_line");
  for (const Qt::Key key : {Qt::Key_Up, Qt::Key_Up, Qt::Key_Down}) QTest::keyClick(&field, key);
  EXPECT_EQ(field.text(), "tab.pattern.population + n");
  field.clear();
  Type("g.setalgo('HashLife'); g.clone()");
  Type("g.setcell(9, 9, 1)");
  Type("g.setlayer(0); g.getalgo(), g.getpop()");
  EXPECT_THAT(Printed(), ::testing::EndsWith("('HashLife', '6')\n"));
  EXPECT_EQ(shown().Population(), 6);
}

TEST_F(Scripts, RunOnlyWhenTheyAreAskedFor) {
  const std::filesystem::path script = folder / "lifescope/scripts/dot.py";
  create_directories(script.parent_path());
  WriteFile(script, "import golly\ngolly.setcell(int(golly.getpop()), 0, 1)");
  OpenText(ReadFile(script));
  EXPECT_FALSE(scripts().running());
  for (const char* answer : {"Cancel", "Run"}) {
    Expect(Choosing(answer));
    window->files().OpenFile(script);
    WaitForEnd();
  }
  EXPECT_EQ(shown().Population(), 1);
  Expect(Typing("dot.py"));
  parts().actions["help.find"]->trigger();
  WaitForEnd();
  QGuiApplication::clipboard()->setText(QString::fromStdString(ReadFile(script)));
  parts().actions["script.clipboard"]->trigger();
  WaitForEnd();
  EXPECT_EQ(shown().Population(), 3);
}

TEST_F(Viewer, SaysWhatIsMissingIfThereIsNoPython) {
  settings->Set("scripts/python", PathOf("no-python"));
  parts().scripts.RunText("pass");
  WaitUntil([&] { return !parts().scripts.running(); });
  EXPECT_THAT(Messages(), HasSubstr("Scripts need Python"));
  Open("sir-robin");
  EXPECT_EQ(shown().Population(), 282);
}

}  // namespace
}  // namespace lifescope::testing
