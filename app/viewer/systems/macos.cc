#include <QGuiApplication>
#include <QSettings>

#include "viewer/systems/system.h"

namespace lifescope::viewer {

QString PathOfExamples() { return "../Resources/scripts"; }
QString PathOfPythonModule() { return "../Resources/python"; }

QString UsualPython() { return "python3"; }

// To Qt, Ctrl is the Command key and Meta is Control. Command+Space and Command+Tab are the
// system's.
QString KeysForThisSystem(QString keys) {
  return keys.replace("Ctrl+Space", "Alt+Space")
      .replace("Ctrl+Tab", "Meta+Tab")
      .replace("Ctrl+Shift+Tab", "Meta+Shift+Tab");
}

// A program's settings fall back on the system's, where this one is.
void WatchDarkMode(QObject& owner, const std::function<void(bool)>& changed) {
  const auto look = [changed] { changed(QSettings().value("AppleInterfaceStyle") == "Dark"); };
  QObject::connect(qGuiApp, &QGuiApplication::applicationStateChanged, &owner, look);
  look();
}

}  // namespace lifescope::viewer
