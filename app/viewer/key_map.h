#pragma once

#include <QMainWindow>
#include <QMap>

#include "viewer/actions.h"

namespace lifescope::viewer {

// The keys that the user has chosen in place of the usual ones. No two actions ever share a key.
class KeyMap {
 public:
  using Keys = QList<QKeySequence>;
  static constexpr int kVersion = 1;

  KeyMap(QMainWindow& window, Actions& actions, Settings& settings)
      : window_(window), actions_(actions), settings_(settings) {}

  // Call it once every action is there. If the stored map is damaged, none of it is used.
  absl::Status Load();
  // The action that runs a script, which is made when it is first wanted.
  QAction* ActionOfScript(const std::filesystem::path& path);
  // Empty if it has none.
  QString KeysOfScript(const std::filesystem::path& path) const;
  // Null if there is none.
  QAction* Find(const QString& id);

  // Fails if `key` is no key or opens a menu, and Needs "take" if another action has it.
  absl::Status CheckIsFree(const QKeySequence& key, const QAction& action) const;
  absl::Status Bind(QAction& action, const Keys& keys, bool take);
  void Reset();

  Signal<const std::filesystem::path&> script_chosen;

 private:
  Keys UsualKeysOf(const QAction* action) const { return usual_.value(action); }
  void Give(QAction& action, const Keys& keys);
  void Store();

  QMainWindow& window_;
  Actions& actions_;
  Settings& settings_;
  QMap<const QAction*, Keys> usual_;
  bool is_loaded_ = false;
};

}  // namespace lifescope::viewer
