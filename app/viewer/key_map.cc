#include "viewer/key_map.h"

#include <QMenuBar>
#include <QUrl>

#include "viewer/qt_text.h"

namespace lifescope::viewer {
namespace {

constexpr const char* kKeysGroup = "keys";
constexpr const char* kNoKeys = "none";
constexpr const char* kScriptPrefix = "script.at:";

QString IdOfScript(const std::filesystem::path& path) { return kScriptPrefix + EncodePath(path); }

}  // namespace

QAction* KeyMap::Find(const QString& id) {
  const auto found = std::ranges::find(actions_.all(), id, &QAction::objectName);
  if (found != actions_.all().end()) return *found;
  if (!id.startsWith(kScriptPrefix)) return nullptr;
  const std::filesystem::path path = DecodePath(id.section(':', 1));
  return actions_.Add({id, Displayable(PathToQt(path.filename()).toStdString()).replace('&', "&&"),
                       "Run " + Displayable(PathToQt(path).toStdString())},
                      [this, path] { script_chosen(path); });
}

QAction* KeyMap::ActionOfScript(const std::filesystem::path& path) {
  return Find(IdOfScript(path));
}

QString KeyMap::KeysOfScript(const std::filesystem::path& path) const {
  const auto found = std::ranges::find(actions_.all(), IdOfScript(path), &QAction::objectName);
  return found == actions_.all().end() ? QString() : KeysOf(**found);
}

absl::Status KeyMap::CheckIsFree(const QKeySequence& key, const QAction& action) const {
  if (key.count() != 1 || key[0].key() == Qt::Key_unknown || key[0].key() == 0)
    return absl::InvalidArgumentError("a key looks like Ctrl+Shift+K");
  for (const QAction* menu : window_.menuBar()->actions()) {
    if (QKeySequence::mnemonic(menu->text()) == key)
      return absl::InvalidArgumentError(
          (NameOfKey(key) + " opens the " + menu->iconText() + " menu").toStdString());
  }
  for (const QAction* other : actions_.all()) {
    if (other != &action && other->shortcuts().contains(key))
      return Needs("take", (NameOfKey(key) + " is the key of “" +
                            QString(other->text()).remove('&').trimmed() + "”")
                               .toStdString());
  }
  return absl::OkStatus();
}

void KeyMap::Give(QAction& action, const Keys& keys) {
  for (QAction* other : actions_.all()) {
    Keys rest = other->shortcuts();
    if (rest.removeIf([&](const QKeySequence& key) { return keys.contains(key); }) > 0)
      SetKeys(*other, rest);
  }
  SetKeys(action, keys);
}

absl::Status KeyMap::Bind(QAction& action, const Keys& keys, bool take) {
  Keys distinct;
  for (const QKeySequence& key : keys) {
    const absl::Status is_free = CheckIsFree(key, action);
    if (!take || NeededArgument(is_free).empty()) RETURN_IF_ERROR(is_free);
    if (!distinct.contains(key)) distinct << key;
  }
  Give(action, distinct);
  Store();
  return absl::OkStatus();
}

void KeyMap::Reset() {
  for (QAction* action : actions_.all()) SetKeys(*action, UsualKeysOf(action));
  Store();
}

void KeyMap::Store() {
  // The user may yet want to mend it by hand.
  if (!std::exchange(is_loaded_, true))
    settings_.SetGroup("damaged_keys", settings_.Group(kKeysGroup));
  QVariantMap stored = {{"version", kVersion}};
  for (const QAction* action : actions_.all()) {
    if (action->shortcuts() == UsualKeysOf(action)) continue;
    stored[QUrl::toPercentEncoding(action->objectName())] =
        action->shortcuts().isEmpty() ? kNoKeys : QKeySequence::listToString(action->shortcuts());
  }
  settings_.SetGroup(kKeysGroup, stored);
}

absl::Status KeyMap::Load() {
  for (const QAction* action : actions_.all()) usual_[action] = action->shortcuts();
  QVariantMap stored = settings_.Group(kKeysGroup);
  if (!stored.isEmpty() && stored.take("version").toInt() != kVersion)
    return absl::InvalidArgumentError("your own are not stored in a form that this version knows");
  QMap<QAction*, Keys> chosen;
  Keys taken;
  for (const QString& name : stored.keys()) {
    QAction* action = Find(QUrl::fromPercentEncoding(name.toUtf8()));
    if (action == nullptr) continue;
    const QString text = stored[name].toString();
    chosen[action] = text == kNoKeys ? Keys() : QKeySequence::listFromString(text);
    for (const QKeySequence& key : chosen[action]) {
      if (absl::IsInvalidArgument(CheckIsFree(key, *action)) || taken.contains(key))
        return absl::InvalidArgumentError(
            ("your own are damaged at “" + action->objectName() + "”").toStdString());
      taken << key;
    }
  }
  for (QAction* action : chosen.keys()) Give(*action, chosen[action]);
  is_loaded_ = true;
  return absl::OkStatus();
}

}  // namespace lifescope::viewer
