#include <QClipboard>
#include <QDesktopServices>
#include <QDir>
#include <QFileDialog>
#include <QGuiApplication>

#include "base/path_text.h"
#include "base/platform.h"
#include "viewer/dialogs/dialogs.h"
#include "viewer/qt_text.h"
#include "viewer/scripts/scripts.h"
#include "viewer/systems/system.h"

namespace lifescope::viewer {
namespace {

namespace fs = std::filesystem;

constexpr const char* kRecent = "scripts/recent";

fs::path UsersFolder() { return platform::UserDataFolder() / "scripts"; }

fs::path ExamplesFolder() {
  return PathFromQt(
      QDir::cleanPath(QCoreApplication::applicationDirPath() + "/" + PathOfExamples()));
}

std::vector<fs::path> ScriptsIn(const fs::path& folder) {
  std::vector<fs::path> scripts;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    if (entry->path().extension() == ".py") scripts.push_back(entry->path());
  }
  std::ranges::sort(scripts);
  return scripts;
}

void RunScript(WindowParts& parts, const fs::path& path) {
  parts.settings.AddRecentFile(path, kRecent);
  parts.canvas.setFocus();
  parts.scripts.RunFile(path);
}

void ChooseScript(WindowParts& parts) {
  const std::vector<fs::path> recent = parts.settings.recent_files(kRecent);
  const QString path = QFileDialog::getOpenFileName(
      &parts.window, "Run Script",
      PathToQt(recent.empty() ? parts.settings.LastFolder() : recent.front().parent_path()),
      "Python scripts (*.py);;All files (*)");
  if (!path.isEmpty()) RunScript(parts, PathFromQt(path));
}

// It is filled each time that it is shown.
void AddList(WindowParts& parts, QMenu& parent, const QString& title,
             const std::function<std::vector<fs::path>()>& list) {
  QMenu* menu = parent.addMenu(title);
  QObject::connect(menu, &QMenu::aboutToShow, menu, [&parts, menu, list] {
    menu->clear();
    for (const fs::path& path : list()) {
      const QString keys = parts.keys.KeysOfScript(path);
      QAction* action =
          menu->addAction(Displayable(PathToUtf8(path.filename())).replace('&', "&&") +
                              (keys.isEmpty() ? "" : "\t" + keys),
                          [&parts, path] { RunScript(parts, path); });
      action->setObjectName("script.file");
      action->setStatusTip("Run " + Displayable(PathToUtf8(path)));
    }
    if (menu->isEmpty()) menu->addAction("None yet")->setEnabled(false);
  });
}

}  // namespace

void BuildScriptMenu(WindowParts& parts, QMenu& menu) {
  Actions& actions = parts.actions;
  actions.Add({"script.run", "&Run Script…", "Run a Python script for Golly or Lifescope", "F12"},
              [&] { ChooseScript(parts); });
  actions.Add({"script.again", "Run &Again", "Run the last script again", "Shift+F12"}, [&] {
    const std::vector<fs::path> recent = parts.settings.recent_files(kRecent);
    recent.empty() ? ChooseScript(parts) : RunScript(parts, recent.front());
  });
  actions.Add({"script.clipboard", "Run C&lipboard", "Run the Python script on the clipboard"},
              [&] {
                const QString text = QGuiApplication::clipboard()->text();
                if (text.trimmed().isEmpty())
                  return parts.Advise("There is no text on the clipboard.");
                parts.canvas.setFocus();
                parts.scripts.RunText(text);
              });
  actions.Add(
      {"script.folder", "Open My &Folder", "Show the folder whose scripts are in this menu"}, [] {
        const QString folder = PathToQt(UsersFolder());
        QDir().mkpath(folder);
        QDesktopServices::openUrl(QUrl::fromLocalFile(folder));
      });
  actions.Fill(menu, "script.run script.again script.clipboard |");
  AddList(parts, menu, "Re&cent", [&] { return parts.settings.recent_files(kRecent); });
  AddList(parts, menu, "&My Scripts", [] { return ScriptsIn(UsersFolder()); });
  AddList(parts, menu, "&Examples", [] { return ScriptsIn(ExamplesFolder()); });
  On(parts.keys.script_chosen, &menu, [&](const fs::path& path) { RunScript(parts, path); });
  actions.Fill(menu, "script.folder | panel.console");
}

std::vector<fs::path> KnownScripts(WindowParts& parts) {
  std::vector<fs::path> scripts = parts.settings.recent_files(kRecent);
  for (const fs::path& folder : {UsersFolder(), ExamplesFolder()})
    std::ranges::copy(ScriptsIn(folder), std::back_inserter(scripts));
  return scripts;
}

bool MayStopScript(WindowParts& parts) {
  return Confirms(parts, "Lifescope", "A script is still running.", "&Stop It and Quit");
}

void OfferToRunScript(WindowParts& parts, const fs::path& path) {
  if (Confirms(parts, "Run This Script?",
               Displayable(PathToUtf8(path)) +
                   " is a program, not a pattern.\n\nIt can do all that you can do on this "
                   "computer, so run it only if you trust where it came from.",
               "&Run"))
    RunScript(parts, path);
}

}  // namespace lifescope::viewer
