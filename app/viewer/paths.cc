#include "viewer/paths.h"

#include <vector>

#include "base/path_text.h"

namespace lifescope::viewer {
namespace {

namespace fs = std::filesystem;

// On Windows they are text, of which Qt loses nothing.
constexpr bool kPathsAreBytes = std::is_same_v<fs::path::value_type, char>;

fs::path NameInFolder(const fs::path& folder, const fs::path& name) {
  const QString spelling = PathToQt(name);
  if (!spelling.contains(QChar::ReplacementCharacter)) return name;
  std::vector<fs::path> matches;
  std::error_code error;
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, error), end; entry != end;
       entry.increment(error)) {
    if (PathToQt(entry->path().filename()) == spelling) matches.push_back(entry->path().filename());
  }
  return matches.size() == 1 ? matches.front() : name;
}

}  // namespace

QString PathToQt(const fs::path& path) { return QString::fromStdString(PathToUtf8(path)); }

fs::path PathFromQt(const QString& name) {
  if (!kPathsAreBytes) return PathFromUtf8(name.toStdString()).make_preferred();
  fs::path path;
  for (const fs::path& part : PathFromUtf8(name.toStdString())) path /= NameInFolder(path, part);
  return path;
}

fs::path PathFromUrl(const QUrl& url) {
  if (!url.isLocalFile()) return {};
  if (!kPathsAreBytes) return PathFromQt(url.toLocalFile());
  return PathFromUtf8(
      QByteArray::fromPercentEncoding(url.path(QUrl::FullyEncoded).toLatin1()).toStdString());
}

QString EncodePath(const fs::path& path) {
  const QString text = PathToQt(path);
  if (text.toStdString() == PathToUtf8(path)) return text;
  return "file://" + QByteArray::fromStdString(PathToUtf8(path)).toPercentEncoding("/");
}

fs::path DecodePath(const QString& text) {
  return text.startsWith("file://") ? PathFromUrl(QUrl(text)) : PathFromUtf8(text.toStdString());
}

}  // namespace lifescope::viewer
