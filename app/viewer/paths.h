#pragma once

// A file's name is any bytes, but Qt holds text, and turns bytes that are not UTF-8 into U+FFFD.
// So the viewer keeps names as std::filesystem::path, and converts only where it meets Qt.

#include <QMimeData>
#include <QString>
#include <QUrl>
#include <filesystem>

namespace lifescope::viewer {

// For showing, or for starting a dialog. Bytes that are not UTF-8 are lost.
QString PathToQt(const std::filesystem::path& path);

// For a name that came from Qt, such as a dialog's answer. Where Qt has lost some bytes, they are
// taken from the one existing file that Qt would have spelt that way.
std::filesystem::path PathFromQt(const QString& name);

// Empty if `url` is not a local file.
std::filesystem::path PathFromUrl(const QUrl& url);

// An absolute path as text from which DecodePath gets every byte back: the path itself if that is
// UTF-8, and otherwise a file: URL.
QString EncodePath(const std::filesystem::path& path);
std::filesystem::path DecodePath(const QString& text);

// Empty if `data` names no local file.
inline std::filesystem::path FirstFileIn(const QMimeData& data) {
  return PathFromUrl(data.urls().value(0));
}

}  // namespace lifescope::viewer
