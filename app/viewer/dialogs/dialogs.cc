#include "viewer/dialogs/dialogs.h"

#include <QComboBox>
#include <QMessageBox>
#include <QPushButton>

#include "viewer/dialogs/form.h"
#include "viewer/qt_text.h"
#include "viewer/systems/system.h"

namespace lifescope::viewer {
namespace {

// A box for the actions whose ids start with `prefix`, of which one is ticked.
QComboBox* NewChoiceBox(const Actions& actions, const QString& prefix) {
  auto* box = new QComboBox;
  box->setObjectName(prefix);
  for (const QAction* action : actions.all()) {
    if (!action->objectName().startsWith(prefix + ".")) continue;
    box->addItem(action->iconText(), action->objectName());
    if (action->isChecked()) box->setCurrentIndex(box->count() - 1);
  }
  return box;
}

}  // namespace

void EditPreferences(WindowParts& parts) {
  const UniverseOptions options = parts.settings.engine_options();
  Form form(parts.window, "Preferences", "Save");
  const std::array looks = {
      form.Add("T&heme", NewChoiceBox(parts.actions, "theme")),
      form.Add("&Colour of cells", NewChoiceBox(parts.actions, "colour")),
      form.Add("Co&ntrast from afar", NewChoiceBox(parts.actions, "contrast"))};
  // These show at once, and Cancel takes them back.
  QStringList looks_before;
  for (const QComboBox* box : looks) {
    looks_before << box->currentData().toString();
    QObject::connect(box, &QComboBox::currentIndexChanged,
                     [&parts, box] { parts.actions[box->currentData().toString()]->trigger(); });
  }
  auto* keys = form.Add("&Keys", new QPushButton("Change…"));
  keys->setAutoDefault(false);
  QObject::connect(keys, &QPushButton::clicked, [&parts] { ShowKeys(parts); });
  QSpinBox* memory = form.AddNumber("&Memory budget", 0, 65536,
                                    static_cast<int>(options.memory_bytes >> 20), " MiB");
  memory->setSingleStep(256);
  memory->setSpecialValueText("Automatic (" +
                              ToQt(FormatBytes(Universe::DefaultOptions().memory_bytes)) + ")");
  QSpinBox* threads = form.AddNumber("&Threads", 0, 256, options.threads);
  threads->setSpecialValueText(QString("Automatic (%1)").arg(Universe::DefaultOptions().threads));
  const QString old_python = parts.settings.Get("scripts/python").toString();
  auto* python = form.Add("&Python for scripts", new QLineEdit(old_python));
  python->setPlaceholderText(UsualPython());
  form.SetNote("The budget is shared by all tabs. A script has one of its own.");
  if (!form.Ask()) {
    for (QComboBox* box : looks) box->setCurrentIndex(box->findData(looks_before.takeFirst()));
    return;
  }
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

bool Confirms(WindowParts& parts, const QString& title, const QString& text, const QString& verb,
              bool is_harmless) {
  QMessageBox box(QMessageBox::NoIcon, title, text, QMessageBox::Cancel, &parts.window);
  box.setTextFormat(Qt::PlainText);
  QPushButton* proceed = box.addButton(verb, QMessageBox::AcceptRole);
  is_harmless ? box.setDefaultButton(proceed) : box.setDefaultButton(QMessageBox::Cancel);
  box.exec();
  return box.clickedButton() == proceed;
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
