#include "viewer/dialogs/dialogs.h"

#include <QHeaderView>
#include <QMenuBar>
#include <QMessageBox>
#include <QPushButton>
#include <QTreeWidget>

#include "viewer/dialogs/form.h"
#include "viewer/qt_text.h"

namespace lifescope::viewer {
namespace {

void ListKeys(const QMenu& menu, QTreeWidgetItem& section) {
  for (const QAction* action : menu.actions()) {
    if (action->menu() != nullptr) {
      ListKeys(*action->menu(), section);
    } else if (!action->shortcuts().isEmpty()) {
      section.addChild(new QTreeWidgetItem({action->statusTip(), KeysOf(*action)}));
    }
  }
}

}  // namespace

void EditPreferences(WindowParts& parts) {
  const UniverseOptions options = parts.settings.engine_options();
  Form form(parts.window, "Preferences", "Save");
  QSpinBox* memory = form.AddNumber("&Memory budget", 0, 65536,
                                    static_cast<int>(options.memory_bytes >> 20), " MiB");
  memory->setSingleStep(256);
  memory->setSpecialValueText("Automatic (" +
                              ToQt(FormatBytes(Universe::DefaultOptions().memory_bytes)) + ")");
  QSpinBox* threads = form.AddNumber("&Threads", 0, 256, options.threads);
  threads->setSpecialValueText(QString("Automatic (%1)").arg(Universe::DefaultOptions().threads));
  const QString old_python = parts.settings.Get("scripts/python").toString();
  auto* python = form.Add("&Python for scripts", new QLineEdit(old_python));
  python->setPlaceholderText("python3");
  form.SetNote("The budget is shared by all tabs. A script has one of its own.");
  if (!form.Ask()) return;
  if (python->text().trimmed() != old_python) {
    parts.settings.Set("scripts/python", python->text().trimmed());
    parts.scripts.ForgetConsole();
  }
  const UniverseOptions chosen{static_cast<size_t>(memory->value()) << 20, threads->value()};
  parts.settings.SetEngineOptions(chosen);
  const auto apply = [chosen](const Runner::JobContext& job) -> absl::StatusOr<std::string> {
    job.explorer.EndRun();
    absl::Status status = job.explorer.universe().SetOptions(chosen, job.stop);
    if (absl::IsCancelled(status)) return status;
    return std::string(status.message());
  };
  parts.document.Compute("Changing the budget", apply, [&parts](const std::string& obstacle) {
    if (!obstacle.empty())
      parts.document.warned("The preferences apply from the next start, because " + obstacle + ".");
  });
}

Overhang AskAboutOverhang(WindowParts& parts, const QString& fact) {
  QMessageBox box(QMessageBox::NoIcon, "Lifescope",
                  fact +
                      ".\n\nCrop drops whatever is outside. Without the grid every cell is kept, "
                      "on the unbounded plane.",
                  QMessageBox::Cancel, &parts.window);
  box.setTextFormat(Qt::PlainText);
  const QPushButton* crop = box.addButton("C&rop", QMessageBox::DestructiveRole);
  const QPushButton* remove = box.addButton("Remove the &Grid", QMessageBox::AcceptRole);
  box.setDefaultButton(QMessageBox::Cancel);
  box.exec();
  if (box.clickedButton() == crop) return Overhang::kCrop;
  return box.clickedButton() == remove ? Overhang::kRemoveGrid : Overhang::kRefuse;
}

void ShowKeys(WindowParts& parts) {
  QDialog dialog(&parts.window);
  dialog.setWindowTitle("Keys and Mouse");
  dialog.resize(640, 560);
  auto* tree = new QTreeWidget;
  tree->setAccessibleName("Keys and mouse");
  tree->setColumnCount(2);
  tree->setHeaderHidden(true);
  tree->setRootIsDecorated(false);
  tree->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
  const auto add_section = [&](const QString& title) {
    auto* section = new QTreeWidgetItem(tree, {title});
    QFont bold = tree->font();
    bold.setBold(true);
    section->setFont(0, bold);
    return section;
  };
  QTreeWidgetItem* mouse = add_section("Mouse");
  mouse->addChild(new QTreeWidgetItem({"Zoom at the pointer", "Wheel or pinch"}));
  mouse->addChild(new QTreeWidgetItem({"Pan, in any tool", "Right or middle drag"}));
  mouse->addChild(new QTreeWidgetItem({"A menu for what is under the pointer", "Right click"}));
  mouse->addChild(new QTreeWidgetItem({"Name an object and follow it", "Double-click"}));
  mouse->addChild(new QTreeWidgetItem({"Drop a paste and keep carrying it", "Shift+click"}));
  for (const QAction* menu : parts.window.menuBar()->actions())
    ListKeys(*menu->menu(), *add_section(menu->iconText()));
  tree->expandAll();
  (new QVBoxLayout(&dialog))->addWidget(tree);
  dialog.exec();
}

void ShowAbout(WindowParts& parts) {
  QMessageBox::about(
      &parts.window, "About Lifescope",
      "<b>Lifescope " LIFESCOPE_VERSION
      "</b><p>An explorer for Conway's Game of Life on an unbounded grid.</p>"
      "<p>A dead cell with three live neighbours is born. A live cell with two or three survives. "
      "Everything else follows from that.</p>");
}

}  // namespace lifescope::viewer
