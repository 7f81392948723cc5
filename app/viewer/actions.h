#pragma once

#include <QAction>
#include <QList>
#include <QMenu>
#include <functional>

#include "viewer/model/settings.h"
#include "viewer/theme.h"
#include "workspace/workspace.h"

namespace lifescope::viewer {

struct ActionSpec {
  QString id;  // Stable, as in "run.step". Menus, settings and tests use it.
  QString text;
  QString tip;
  QString keys = {};  // As in "Ctrl+Y; F2".
  QString icon = {};
};

// How the window offers a command of the workspace, which has the id and the tip.
struct Binding {
  const char* command;
  QString text;
  QString keys = {};
  QString icon = {};
};

// Every action of the window, registered once.
class Actions {
 public:
  Actions(QWidget& window, Workspace& workspace, Theme& theme, Settings& settings)
      : window_(window), workspace_(workspace), theme_(theme), settings_(settings) {}

  void Bind(std::initializer_list<Binding> bindings);
  // `ask` collects the arguments, and runs the command if it gets them.
  QAction* Bind(const Binding& binding, const std::function<void()>& ask);
  // For what is the window's own affair.
  QAction* Add(const ActionSpec& spec, const std::function<void()>& run);
  // A checkable action. `run` is called when the user flips it.
  QAction* AddSwitch(const ActionSpec& spec, const std::function<void(bool)>& run);
  // A switch that is remembered between runs. `apply` is also called at once.
  QAction* AddOption(const ActionSpec& spec, bool by_default,
                     const std::function<void(bool)>& apply);

  QAction* operator[](const QString& id) const;
  const QList<QAction*>& all() const { return all_; }

  // Adds the actions of blank-separated ids; "|" is a separator.
  void Fill(QWidget& menu_or_bar, const QString& ids) const;

 private:
  QAction* Create(const ActionSpec& spec);

  QWidget& window_;
  Workspace& workspace_;
  Theme& theme_;
  Settings& settings_;
  QList<QAction*> all_;
};

// Also puts them in its tooltip.
void SetKeys(QAction& action, const QList<QKeySequence>& keys);
QString NameOfKey(const QKeySequence& key);
// An action's keys as people read them.
QString KeysOf(const QAction& action);

}  // namespace lifescope::viewer
