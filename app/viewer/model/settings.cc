#include "viewer/model/settings.h"

#include <QDir>
#include <QFileInfo>
#include <algorithm>

namespace lifescope::viewer {

Settings::Settings(const QString& file) : store_(file, QSettings::IniFormat) {
  if (store_.value("version").toInt() < kVersion) store_.setValue("version", kVersion);
}

UniverseOptions Settings::engine_options() const {
  return {static_cast<size_t>(std::max(store_.value("engine/memory_mib").toInt(), 0)) << 20,
          std::max(store_.value("engine/threads").toInt(), 0)};
}

void Settings::SetEngineOptions(const UniverseOptions& options) {
  store_.setValue("engine/memory_mib", static_cast<int>(options.memory_bytes >> 20));
  store_.setValue("engine/threads", options.threads);
}

void Settings::AddRecentFile(const QString& path) {
  store_.sync();  // Another window may have added its own.
  QStringList files = recent_files();
  files.removeAll(path);
  files.prepend(path);
  store_.setValue("files/recent", files.mid(0, 12));
}

QString Settings::LastFolder() const {
  const QStringList files = recent_files();
  return files.isEmpty() ? QDir::currentPath() : QFileInfo(files.first()).path();
}

}  // namespace lifescope::viewer
