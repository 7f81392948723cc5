#include <QGuiApplication>
#include <QSettings>
#include <QStandardPaths>

#include "viewer/systems/system.h"

namespace lifescope::viewer {

QString PathOfExamples() { return "scripts"; }
QString PathOfPythonModule() { return "python"; }

// Python's installer puts only its launcher on the PATH, and "python3" opens the Store.
QString UsualPython() { return QStandardPaths::findExecutable("py").isEmpty() ? "python" : "py"; }

QString KeysForThisSystem(QString keys) { return keys; }

// Qt 6.4 does not report it. The user changes it in another window, and then comes back.
void WatchDarkMode(QObject& owner, const std::function<void(bool)>& changed) {
  const auto look = [changed] {
    const QSettings colours(
        R"(HKEY_CURRENT_USER\Software\Microsoft\Windows\CurrentVersion\Themes\Personalize)",
        QSettings::NativeFormat);
    changed(colours.value("AppsUseLightTheme", 1).toInt() == 0);
  };
  QObject::connect(qGuiApp, &QGuiApplication::applicationStateChanged, &owner, look);
  look();
}

}  // namespace lifescope::viewer
