#include "viewer/actions.h"

#include <QWidget>

#include "viewer/systems/system.h"

namespace lifescope::viewer {

void SetKeys(QAction& action, const QList<QKeySequence>& keys) {
  action.setShortcuts(keys);
  action.setToolTip(action.statusTip() + (keys.isEmpty() ? "" : " (" + KeysOf(action) + ")"));
}

QString NameOfKey(const QKeySequence& key) {
  return key.toString(QKeySequence::NativeText).replace("Return", "Enter");
}

QString KeysOf(const QAction& action) {
  QStringList names;
  for (const QKeySequence& key : action.shortcuts()) names << NameOfKey(key);
  names.removeDuplicates();
  return names.join(" or ");
}

QAction* Actions::Create(const ActionSpec& spec) {
  auto* action = new QAction(spec.text, &window_);
  action->setObjectName(spec.id);
  action->setStatusTip(spec.tip);
  SetKeys(*action, spec.keys.isEmpty()
                       ? QList<QKeySequence>()
                       : QKeySequence::listFromString(KeysForThisSystem(spec.keys)));
  action->setIconVisibleInMenu(false);
  if (!spec.icon.isEmpty()) {
    QObject::connect(&theme_, &Theme::Changed, action, [action, &theme = theme_, name = spec.icon] {
      action->setIcon(theme.Icon(name, name == "start" ? "inverse" : "text"));
    });
  }
  window_.addAction(action);
  all_ << action;
  return action;
}

void Actions::Bind(std::initializer_list<Binding> bindings) {
  for (const Binding& binding : bindings)
    Bind(binding, [this, name = std::string(binding.command)] { workspace_.Run(name); });
}

QAction* Actions::Bind(const Binding& binding, const std::function<void()>& ask) {
  const QString tip = QString::fromStdString(workspace_.commands().at(binding.command).help);
  return Add({binding.command, binding.text, tip, binding.keys, binding.icon}, ask);
}

QAction* Actions::Add(const ActionSpec& spec, const std::function<void()>& run) {
  QAction* action = Create(spec);
  QObject::connect(action, &QAction::triggered, run);
  return action;
}

QAction* Actions::AddSwitch(const ActionSpec& spec, const std::function<void(bool)>& run) {
  QAction* action = Create(spec);
  action->setCheckable(true);
  QObject::connect(action, &QAction::triggered, run);
  return action;
}

QAction* Actions::AddOption(const ActionSpec& spec, bool by_default,
                            const std::function<void(bool)>& apply) {
  const QString key = "options/" + spec.id;
  QAction* action = AddSwitch(spec, [this, key, apply](bool on) {
    settings_.Set(key, on);
    apply(on);
  });
  action->setChecked(settings_.Get(key, by_default).toBool());
  apply(action->isChecked());
  return action;
}

QAction* Actions::operator[](const QString& id) const {
  for (QAction* action : all_) {
    if (action->objectName() == id) return action;
  }
  qFatal("no action %s", qPrintable(id));
}

void Actions::Fill(QWidget& menu_or_bar, const QString& ids) const {
  for (const QString& id : ids.split(' ')) {
    QAction* action = id == "|" ? new QAction(&menu_or_bar) : (*this)[id];
    action->setSeparator(id == "|");
    menu_or_bar.addAction(action);
  }
}

}  // namespace lifescope::viewer
