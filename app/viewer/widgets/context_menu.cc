#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

#include "viewer/qt_text.h"
#include "viewer/widgets/bars.h"

namespace lifescope::viewer {
namespace {

void SelectObject(Workspace& workspace, const Point& cell) {
  workspace.analyst.IdentifyObject(
      workspace.document.snapshot(), cell, 3, [&workspace](const Finding& finding) {
        if (!finding.bounds)
          return workspace.Advise("There is no still life, oscillator or spaceship there.");
        workspace.document.Select(finding.bounds);
        workspace.actions["tool.select"]->trigger();
      });
}

bool HasCellsNear(const Snapshot& pattern, const Point& cell) {
  for (int i = 0; i < 25; ++i) {
    if (pattern.IsAlive(cell + Point{i % 5 - 2, i / 5 - 2})) return true;
  }
  return false;
}

void FillMenu(QMenu& menu, Workspace& workspace, EditCommands& editing, const Point& cell) {
  const Actions& actions = workspace.actions;
  const Document& document = workspace.document;
  const QString turns = "edit.rotate_right edit.rotate_left edit.flip_x edit.flip_y";
  if (PasteTool* paste = editing.paste()) {
    menu.addAction("&Drop Here", paste, &PasteTool::Drop);
    actions.Fill(menu, "edit.try_placements | " + turns + " |");
    menu.addAction("Advance the &Ghost\tSpace", paste, [paste] { paste->Advance(1); });
    menu.addAction("&Rewind the Ghost\tBackspace", paste, [paste] { paste->Advance(-1); });
    actions.Fill(*menu.addMenu("Paste &Mode"), "paste.or paste.xor paste.copy paste.and");
    menu.addSeparator();
    menu.addAction("Ca&ncel\tEsc", paste, &PasteTool::Abandon);
    return;
  }
  if (document.selection() && document.selection()->Contains(cell)) {
    return actions.Fill(
        menu, "edit.cut edit.copy edit.copy_post edit.clear edit.clear_outside | " + turns +
                  " | edit.advance_inside edit.advance_outside | edit.shrink "
                  "edit.select_none | analyse.identify find.all file.export_picture");
  }
  if (HasCellsNear(document.snapshot(), cell)) {
    menu.addAction("Select This &Object", [&workspace, cell] {
      workspace.document.Stop();
      workspace.document.AfterJobs([&workspace, cell] { SelectObject(workspace, cell); });
    });
    menu.addAction("&Identify and Follow It", [&workspace, cell, pattern = document.snapshot()] {
      Q_EMIT workspace.canvas.ObjectPicked(pattern, cell);
    });
    menu.addSeparator();
  }
  actions.Fill(menu,
               "edit.paste edit.paste_recent file.library | tool.draw tool.line tool.rectangle "
               "tool.select | view.fit");
  menu.addAction("Centre &Here", [&workspace, cell] { workspace.camera.CentreOn(cell); });
  menu.addAction("&Copy Coordinates", [cell] {
    QGuiApplication::clipboard()->setText(ToQt(cell.x.ToString() + ", " + cell.y.ToString()));
  });
}

}  // namespace

void BuildContextMenu(Workspace& workspace, EditCommands& editing) {
  QObject::connect(&workspace.canvas, &Canvas::MenuRequested, &workspace.canvas,
                   [&](QPoint on_screen, const Point& cell) {
                     auto* menu = new QMenu(&workspace.canvas);
                     menu->setAttribute(Qt::WA_DeleteOnClose);
                     FillMenu(*menu, workspace, editing, cell);
                     menu->popup(on_screen);
                   });
}

}  // namespace lifescope::viewer
