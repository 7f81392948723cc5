#pragma once

// Where the viewer's habits differ from one system to another. The build takes one file of this
// folder.

#include <QObject>
#include <QString>
#include <functional>

namespace lifescope::viewer {

// These two are from the folder of the program.
QString PathOfExamples();
QString PathOfPythonModule();

// The program that runs scripts, unless the user has chosen another.
QString UsualPython();

// Some keys as the commands name them, with others for any that the system keeps for itself.
QString KeysForThisSystem(QString keys);

// Tells `changed` whether the desktop is dark, soon and whenever that changes, while `owner` lives.
void WatchDarkMode(QObject& owner, const std::function<void(bool)>& changed);

}  // namespace lifescope::viewer
