#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

#include "viewer/dialogs/dialogs.h"
#include "viewer/qt_text.h"
#include "viewer/widgets/bars.h"

namespace lifescope::viewer {
namespace {

void SelectObject(WindowParts& parts, const Point& cell) {
  parts.analyst.IdentifyObject(
      parts.document.snapshot(), cell, 3, [&parts](const Finding& finding) {
        if (!finding.bounds)
          return parts.Advise("There is no still life, oscillator or spaceship there.");
        parts.document.Select(finding.bounds);
        parts.actions["tool.select"]->trigger();
      });
}

bool HasCellsNear(const Snapshot& pattern, const Point& cell) {
  for (int i = 0; i < 25; ++i) {
    if (pattern.IsAlive(cell + Point{i % 5 - 2, i / 5 - 2})) return true;
  }
  return false;
}

void FillMenu(QMenu& menu, WindowParts& parts, const Point& cell) {
  const Actions& actions = parts.actions;
  const Document& document = parts.document;
  const QString turns = "edit.rotate_right edit.rotate_left edit.flip_x edit.flip_y";
  const auto add = [&](const QString& text, const char* command, const Values& arguments = {}) {
    menu.addAction(text, [=, &parts] { parts.workspace.Run(command, arguments); });
  };
  if (parts.ghost.carried()) {
    add("&Drop Here", "paste.drop");
    actions.Fill(menu, "edit.try_placements | " + turns + " |");
    add("Advance the &Ghost\tSpace", "run.generation");
    add("&Rewind the Ghost\tBackspace", "run.back");
    actions.Fill(*menu.addMenu("Paste &Mode"), "paste.or paste.xor paste.copy paste.and");
    menu.addSeparator();
    add("Ca&ncel\tEsc", "run.stop");
    return;
  }
  if (document.selection() && document.selection()->Contains(cell)) {
    return actions.Fill(
        menu, "edit.cut edit.copy edit.copy_post edit.clear edit.clear_outside | " + turns +
                  " | edit.move edit.advance_inside edit.advance_outside edit.rewind edit.retime | "
                  "edit.tile edit.shrink "
                  "edit.select_none | analyse.identify analyse.ask find.all file.export_picture");
  }
  if (HasCellsNear(document.snapshot(), cell)) {
    menu.addAction("Select This &Object", [&parts, cell] {
      parts.document.Stop();
      parts.document.AfterJobs([&parts, cell] { SelectObject(parts, cell); });
    });
    menu.addAction("&Identify and Follow It", [&parts, cell, pattern = document.snapshot()] {
      Q_EMIT parts.canvas.ObjectPicked(pattern, cell);
    });
    menu.addSeparator();
  }
  actions.Fill(menu,
               "edit.paste edit.paste_recent file.library | tool.draw tool.line tool.rectangle "
               "tool.select | view.fit");
  const std::optional<int> label =
      parts.canvas.overlays().LabelAt(parts.camera.view().MiddleOf(cell));
  menu.addAction(label ? "&Edit This Label…" : "&Add a Label Here…",
                 [&parts, label, cell] { EditLabel(parts, label, cell); });
  add("Centre &Here", "view.centre", {{"x", cell.x}, {"y", cell.y}});
  menu.addAction("&Copy Coordinates", [cell] {
    QGuiApplication::clipboard()->setText(ToQt(cell.x.ToString() + ", " + cell.y.ToString()));
  });
}

}  // namespace

void BuildContextMenu(WindowParts& parts) {
  QObject::connect(&parts.canvas, &Canvas::MenuRequested, &parts.canvas,
                   [&](QPoint on_screen, const Point& cell) {
                     if (parts.scripts.running()) return;
                     auto* menu = new QMenu(&parts.canvas);
                     menu->setAttribute(Qt::WA_DeleteOnClose);
                     FillMenu(*menu, parts, cell);
                     menu->popup(on_screen);
                   });
}

}  // namespace lifescope::viewer
