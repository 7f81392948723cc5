// Joins the workspace's clipboard to the system's.

#include <QActionGroup>
#include <QClipboard>
#include <QGuiApplication>

#include "viewer/commands/commands.h"
#include "viewer/dialogs/dialogs.h"
#include "viewer/model/copied_cells.h"
#include "viewer/qt_text.h"

namespace lifescope::viewer {
namespace {

// Says how the rule of the ghost bears on the pattern.
void ExplainRuleOfGhost(WindowParts& parts) {
  const Snapshot cells = parts.ghost.cells();
  const Snapshot& pattern = parts.document.snapshot();
  const Rule& theirs = cells.rule();
  const Rule ours = RuleAfterPaste(pattern, cells);
  if (ours != pattern.rule()) {
    parts.Advise("Dropping these cells changes the rule to " + ToQt(ours.ToString()) +
                 ", which keeps their states.");
  }
  if (!pattern.IsEmpty() && AreOutOfPhase(cells, pattern))
    parts.Advise(
        "These cells are from the rule's other phase, so they will be advanced one generation.");
  const bool has_own_grid = theirs.grid().IsBounded() && theirs.grid() != ours.grid();
  if (HaveSameBase(theirs, ours) && !has_own_grid) return;
  const Rule offer = has_own_grid ? theirs : theirs.WithGrid(ours.grid()).value_or(theirs);
  const auto take_offer = [&parts, offer] {
    parts.document.ChangeRule([offer](const Runner::JobContext&) { return offer; });
  };
  parts.banner.Show(
      Banner::Kind::kWarning,
      "The pasted pattern was made for another rule, " + ToQt(theirs.ToString()) + ".",
      {{"&Switch Rule", take_offer}});
}

}  // namespace

void AddClipboardActions(WindowParts& parts) {
  Workspace& workspace = parts.workspace;
  QClipboard* system = QGuiApplication::clipboard();
  On(workspace.copied, &parts.canvas,
     [&, system] { system->setMimeData(new CopiedCells(workspace.clipboard)); });
  QObject::connect(system, &QClipboard::dataChanged, &parts.canvas, [&, system] {
    if (dynamic_cast<const CopiedCells*>(system->mimeData()) == nullptr)
      workspace.clipboard.reset();
  });
  parts.actions.Bind({"edit.copy", "&Copy", "Ctrl+C"}, [&, system] {
    if (parts.finds.apgcode().isEmpty()) return workspace.Run("edit.copy");
    system->setText(parts.finds.apgcode());
    parts.Advise("Copied " + parts.finds.apgcode());
  });
  parts.actions.Bind({"edit.paste", "&Paste", "Ctrl+V"}, [&, system] {
    workspace.AfterClipboard([&, system] {
      if (const QMimeData* data = system->mimeData())
        ChooseFromData(parts, *data, "Paste",
                       [&](const Values& source) { workspace.Run("edit.paste", source); });
    });
  });
  On(parts.ghost.picked_up, &parts.canvas, [&] {
    ExplainRuleOfGhost(parts);
    parts.canvas.setFocus();
  });
  auto* modes = new QActionGroup(&parts.window);
  for (const char* id : {"paste.or", "paste.xor", "paste.copy", "paste.and"})
    modes->addAction(parts.actions[id])->setCheckable(true);
  const auto tick = [&, modes] {
    modes->actions()[static_cast<int>(parts.ghost.mode())]->setChecked(true);
  };
  tick();
  On(parts.ghost.changed, modes, tick);
}

}  // namespace lifescope::viewer
