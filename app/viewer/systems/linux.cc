#include <QCoreApplication>
#include <QDBusConnection>
#include <QDBusPendingCallWatcher>
#include <QDBusPendingReply>
#include <QDBusVariant>
#include <QDir>

#include "viewer/systems/system.h"

namespace lifescope::viewer {

// Qt 6.4 does not report the desktop's preference, so it is read from the settings portal.
class PortalWatch : public QObject {
  Q_OBJECT

 public:
  PortalWatch(QObject& owner, std::function<void(bool)> changed)
      : QObject(&owner), changed_(std::move(changed)) {
    const QString service = "org.freedesktop.portal.Desktop";
    const QString path = "/org/freedesktop/portal/desktop";
    const QString interface = "org.freedesktop.portal.Settings";
    QDBusConnection bus = QDBusConnection::sessionBus();
    bus.connect(service, path, interface, "SettingChanged", this,
                SLOT(OnSetting(QString, QString, QDBusVariant)));
    QDBusMessage read = QDBusMessage::createMethodCall(service, path, interface, "Read");
    read << kAppearance << kColourScheme;
    auto* watcher = new QDBusPendingCallWatcher(bus.asyncCall(read), this);
    connect(watcher, &QDBusPendingCallWatcher::finished, this, [this, watcher] {
      // Read wraps its answer in two variants.
      const QDBusPendingReply<QDBusVariant> reply = *watcher;
      if (reply.isValid())
        OnSetting(kAppearance, kColourScheme, reply.value().variant().value<QDBusVariant>());
    });
  }

 private Q_SLOTS:
  void OnSetting(const QString& group, const QString& key, const QDBusVariant& value) {
    if (group == kAppearance && key == kColourScheme) changed_(value.variant().toUInt() == 1);
  }

 private:  // NOLINT(readability-redundant-access-specifiers): this ends the slots.
  static constexpr const char* kAppearance = "org.freedesktop.appearance";
  static constexpr const char* kColourScheme = "color-scheme";

  std::function<void(bool)> changed_;
};

QString PathOfExamples() { return "../share/lifescope/scripts"; }

// As it is in the build folder, or else as it is installed.
QString PathOfPythonModule() {
  return QDir(QCoreApplication::applicationDirPath()).exists("../python/lifescope")
             ? "../python"
             : "../lib/python3/dist-packages";
}

QString UsualPython() { return "python3"; }

QString KeysForThisSystem(QString keys) { return keys; }

void WatchDarkMode(QObject& owner, const std::function<void(bool)>& changed) {
  if (!qEnvironmentVariableIsEmpty("DBUS_SESSION_BUS_ADDRESS")) new PortalWatch(owner, changed);
}

}  // namespace lifescope::viewer

#include "linux.moc"
