#pragma once

#include <QDir>
#include <QSettings>
#include <QStringList>
#include <algorithm>
#include <filesystem>
#include <vector>

#include "lifescope/universe.h"
#include "viewer/paths.h"

namespace lifescope::viewer {

// What is remembered between runs. A missing or damaged value gives its default.
class Settings {
 public:
  static constexpr int kVersion = 1;

  explicit Settings(const QString& file) : store_(file, QSettings::IniFormat) {
    if (store_.value("version").toInt() < kVersion) store_.setValue("version", kVersion);
  }

  UniverseOptions engine_options() const {
    return {static_cast<size_t>(std::max(store_.value("engine/memory_mib").toInt(), 0)) << 20,
            std::max(store_.value("engine/threads").toInt(), 0)};
  }

  void SetEngineOptions(const UniverseOptions& options) {
    store_.setValue("engine/memory_mib", static_cast<int>(options.memory_bytes >> 20));
    store_.setValue("engine/threads", options.threads);
  }

  // Newest first. There is a list for each key.
  std::vector<std::filesystem::path> recent_files(const char* key = "files/recent") const {
    std::vector<std::filesystem::path> files;
    for (const QString& file : store_.value(key).toStringList()) files.push_back(DecodePath(file));
    return files;
  }

  void AddRecentFile(const std::filesystem::path& path, const char* key = "files/recent") {
    store_.sync();  // Another window may have added its own.
    QStringList files = store_.value(key).toStringList();
    files.removeAll(EncodePath(path));
    files.prepend(EncodePath(path));
    store_.setValue(key, files.mid(0, 12));
  }

  void ClearRecentFiles() { store_.remove("files/recent"); }
  // Where a file dialog should start.
  std::filesystem::path LastFolder() const {
    const std::vector<std::filesystem::path> files = recent_files();
    return files.empty() ? PathFromQt(QDir::currentPath()) : files.front().parent_path();
  }

  QVariant Get(const QString& key, const QVariant& fallback = {}) const {
    return store_.value(key, fallback);
  }
  void Set(const QString& key, const QVariant& value) { store_.setValue(key, value); }
  QVariantMap Group(const QString& name) {
    QVariantMap values;
    store_.beginGroup(name);
    for (const QString& key : store_.allKeys()) values[key] = store_.value(key);
    store_.endGroup();
    return values;
  }
  void SetGroup(const QString& name, const QVariantMap& values) {
    store_.remove(name);
    for (const QString& key : values.keys()) Set(name + "/" + key, values[key]);
  }

 private:
  QSettings store_;
};

}  // namespace lifescope::viewer
