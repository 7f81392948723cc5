// Hunts for crashes with every action, in any order and at any moment. document_monkey_test.cc
// checks the results of the main ones.

#include <QAbstractButton>
#include <QDialog>
#include <QFileDialog>
#include <QLineEdit>
#include <QWheelEvent>

#include "app/viewer/viewer_fixture.h"

namespace lifescope::testing {
namespace {

class Monkey : public Viewer, public ::testing::WithParamInterface<int> {
 protected:
  void AnswerAtRandom(QWidget& widget) {
    auto& dialog = dynamic_cast<QDialog&>(widget);
    if (dialog.inherits("QFileDialog")) {
      const bool saves = dynamic_cast<QFileDialog&>(dialog).acceptMode() == QFileDialog::AcceptSave;
      const char* extension = std::array{".mc", ".rle", ".png"}[random.Between(0, 2)];
      if (saves) Typing(PathOf(std::to_string(++files) + extension))(dialog);
    } else if (dialog.inherits("QMessageBox")) {
      if (dialog.windowTitle() == "Lifescope" &&
          dialog.findChildren<QAbstractButton*>().size() == 3) {
        dialog.findChildren<QAbstractButton*>()[random.Between(0, 2)]->click();
      }
    } else if (dialog.findChild<QLineEdit*>() != nullptr) {
      Typing(std::array{"3", "40", "+7", "-2", "1e30", "x"}[random.Between(0, 5)])(dialog);
    }
    if (dialog.isVisible()) dialog.reject();
  }

  void ChangeRule() {
    constexpr std::array kRules = {"Life",   "LifeHistory",     "WireWorld",   "23/3/256",
                                   "2/2/5H", "R2,C4,S6-9,B7-8", "Langtons-Ant"};
    constexpr std::array kGrids = {"",         "",     ":T40,30",       ":P0,9",
                                   ":K21*,30", ":S25", ":T2000000000,3"};
    if (random.Between(0, 3) == 0) return SetRule(random.AnyRule().ToString());
    const std::string rule = kRules[random.Between(0, kRules.size() - 1)];
    SetRule(rule + kGrids[random.Between(0, kGrids.size() - 1)]);
  }

  void ExpectCellsToFitTheRule() {
    constexpr int kMostChecked = 200;
    const Rule& rule = shown().rule();
    const Rect bounds = shown().Bounds().value_or(Rect());
    EXPECT_EQ(rule.grid().Clip(bounds), bounds) << rule.ToString();
    EXPECT_LT(parts().brush.state(), rule.states());
    int checked = 0;
    shown().ForEachState([&](const Point& /*cell*/, int state) {
      EXPECT_LT(state, rule.states()) << rule.ToString();
      return ++checked < kMostChecked;
    });
  }

  void Act() {
    const QPoint place(random.Between(1, canvas().width() - 1),
                       random.Between(1, canvas().height() - 1));
    const QList<QAction*>& actions = parts().actions.all();
    const int choice = random.Between(0, 20);
    if (choice < 11) {
      QAction* action = actions[random.Between(0, static_cast<int>(actions.size()) - 1)];
      // A theme takes long to apply, so it gets fewer turns.
      const bool skipped = action->objectName() == "file.quit" ||
                           action->objectName().startsWith("script.") ||
                           (action->objectName().startsWith("theme") && choice != 0);
      if (!skipped) action->trigger();
    } else if (choice < 14) {
      const Qt::MouseButton button = choice == 11 ? Qt::RightButton : Qt::LeftButton;
      held.testFlag(button) ? QTest::mouseRelease(&canvas(), button, {}, place)
                            : QTest::mousePress(&canvas(), button, {}, place);
      held ^= button;
    } else if (choice < 16) {
      QTest::mouseMove(&canvas(), place);
    } else if (choice == 16) {
      QTest::mouseDClick(&canvas(), Qt::LeftButton, {}, place);
    } else if (choice == 17) {
      QWheelEvent wheel(place, place, {}, {0, random.Between(-900, 900)}, {}, {}, Qt::NoScrollPhase,
                        false);
      QApplication::sendEvent(&canvas(), &wheel);
    } else if (choice < 20) {
      ChangeRule();
    } else {
      const char* name = std::array{"sir-robin", "methuselahs/acorn",
                                    "guns/gosper-glider-gun"}[random.Between(0, 2)];
      window->files().OpenText("text",
                               ReadFile(SourcePath(std::string("patterns/") + name + ".rle")));
    }
  }

  Random random{GetParam()};
  Qt::MouseButtons held;
  int files = 0;
};

TEST_P(Monkey, RandomActionsLeaveTheWindowWorking) {
  Launch(32);
  unexpected = [this](QWidget& dialog) { AnswerAtRandom(dialog); };
  for (int action = 0; action < 300; ++action) {
    Act();
    QApplication::processEvents();
    if (auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget())) {
      QAction* entry =
          menu->actions()[random.Between(0, static_cast<int>(menu->actions().size()) - 1)];
      menu->hide();
      entry->trigger();
    }
    // Now and then the worker gets to catch up; work that would never end is cancelled.
    const Stopwatch waited;
    WaitUntil([&] {
      if (waited.Elapsed() > Seconds(0.05)) document().CancelJob();
      return action % 5 != 0 || !document().runner().HasJobs();
    });
    ExpectCellsToFitTheRule();
  }
  // An Open may still be waiting for earlier jobs, and would replace the pattern that follows.
  WaitUntil([&] {
    document().CancelJob();
    return !document().runner().HasJobs();
  });
  parts().actions["run.stop"]->trigger();
  document().Hold(false);
  document().Load("Opening", TextLoader("text", "3o!"), {});
  document().Travel({"Step"}, {1, true});
  WaitUntil([&] { return !document().runner().HasJobs(); });
  EXPECT_EQ(lifescope::testing::Picture(ToCells(shown())), "O/O/O");
}

INSTANTIATE_TEST_SUITE_P(Seeds, Monkey, ::testing::Range(0, SeedCount(3)));

}  // namespace
}  // namespace lifescope::testing
