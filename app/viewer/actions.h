#pragma once

#include <QAction>
#include <QList>
#include <QMenu>
#include <functional>

#include "viewer/model/settings.h"
#include "viewer/theme.h"

namespace lifescope::viewer {

struct ActionSpec {
  QString id;  // Stable, as in "run.step". Menus, settings and tests use it.
  QString text;
  QString tip;
  QList<QKeySequence> keys = {};
  QString icon = {};
};

// Every action of the window, registered once.
class Actions {
 public:
  Actions(QWidget& window, Theme& theme, Settings& settings)
      : window_(window), theme_(theme), settings_(settings) {}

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
  Theme& theme_;
  Settings& settings_;
  QList<QAction*> all_;
};

// An action's keys as people read them.
QString KeysOf(const QAction& action);

}  // namespace lifescope::viewer
