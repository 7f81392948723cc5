#include "viewer/commands/commands.h"
#include "viewer/dialogs/rule_picker.h"
#include "viewer/qt_text.h"

namespace lifescope::viewer {
namespace {

void ChooseState(Workspace& workspace, int state) {
  const int states = workspace.document.snapshot().rule().states();
  if (states == 2) {
    workspace.Advise("This rule has only live and dead cells. Alt+J turns on History, with marks.");
  } else if (!workspace.brush.Choose(state)) {
    workspace.Advise(QString("This rule's states go from 0 to %1.").arg(states - 1));
  }
}

void AddStateActions(Workspace& workspace) {
  Actions& actions = workspace.actions;
  for (int state = 0; state <= 9; ++state) {
    const QString digit = QString::number(state);
    actions.Add({"state." + digit, "State &" + digit, "Draw in state " + digit, {digit}},
                [&workspace, state] { ChooseState(workspace, state); });
  }
  const auto step = [&workspace](int by) {
    const int states = workspace.document.snapshot().rule().states();
    ChooseState(workspace, (workspace.brush.state() + by + states) % states);
  };
  actions.Add({"state.next", "&Next State", "Draw in the next state", {Qt::Key_Period}},
              [step] { step(1); });
  actions.Add({"state.previous", "&Previous State", "Draw in the previous state", {Qt::Key_Comma}},
              [step] { step(-1); });
  actions.Add({"state.pick",
               "Pic&k State",
               "Draw in the state of the cell under the pointer",
               {Qt::Key_F3, Qt::Key_I}},
              [&workspace] {
                const std::optional<Pointer> pointer = workspace.canvas.pointer();
                if (!pointer) return workspace.Advise("Point at a cell, and press F3.");
                ChooseState(workspace, workspace.document.snapshot().StateAt(pointer->cell));
              });
}

void AddHistorySwitch(Workspace& workspace) {
  Document& document = workspace.document;
  QAction* history = workspace.actions.AddSwitch(
      {"run.history",
       "&History",
       "Show where cells have lived, and allow marks; again for the plain rule",
       {{"Alt+J"}}},
      [&document](bool) {
        document.ChangeRule([](const Runner::JobContext& job) {
          const Rule& rule = job.explorer.present().rule();
          return rule.HasMarks() ? rule.WithoutMarks() : rule.WithHistory();
        });
      });
  // A frame follows every job, so the tick also goes again if the rule has no History.
  QObject::connect(&document, &Document::FrameChanged, history, [history, &document] {
    history->setChecked(document.snapshot().rule().HasMarks());
  });
}

}  // namespace

void AddRuleCommands(Workspace& workspace) {
  workspace.actions.Add({"run.choose_rule",
                         "&Choose Rule and Grid…",
                         "Choose from every family of rules, and set a bounded grid",
                         {{"Ctrl+Shift+U"}},
                         "rules"},
                        [&workspace] {
                          if (const std::optional<std::string> text = AskForRule(workspace))
                            workspace.document.SetTypedRule(*text);
                        });
  AddHistorySwitch(workspace);
  AddStateActions(workspace);
}

}  // namespace lifescope::viewer
