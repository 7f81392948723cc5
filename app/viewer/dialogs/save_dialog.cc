#include <QFileDialog>
#include <QGuiApplication>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>

#include "base/path_text.h"
#include "viewer/dialogs/dialogs.h"
#include "viewer/paths.h"
#include "viewer/qt_text.h"

namespace lifescope::viewer {
namespace {

QString FilterOf(const FileType& type) {
  return type.title + " (*" + type.extensions.join(" *") + ")";
}

QString WithoutLastDot(const QString& name) { return name.endsWith('.') ? name.chopped(1) : name; }

// The type whose extension `name` ends in, or null.
const FileType* TypeOfName(const QString& name, const std::vector<FileType>& types) {
  for (const FileType& type : types) {
    for (const QString& extension : type.extensions) {
      if (name.endsWith(extension, Qt::CaseInsensitive)) return &type;
    }
  }
  return nullptr;
}

// Shows the dialog once, and returns the name as it was left there and as it should be. Both are
// empty if the user cancels.
std::pair<QString, QString> ShowSaveDialog(QWidget& parent, const QString& title,
                                           const QFileInfo& suggestion,
                                           const std::vector<FileType>& types) {
  const FileType* suggested = TypeOfName(suggestion.fileName(), types);
  if (suggested == nullptr) suggested = &types.front();
  QStringList filters;
  for (const FileType& type : types) filters << FilterOf(type);

  // It gets no default suffix. With the desktop's own dialog, Qt would add that after the dialog
  // had closed, and so after the dialog had checked whether the file exists.
  QFileDialog dialog(&parent, title);
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setNameFilters(filters);
  dialog.selectNameFilter(FilterOf(*suggested));
  dialog.setDirectory(suggestion.path());
  dialog.selectFile(suggestion.fileName());
  if (dialog.exec() != QDialog::Accepted || dialog.selectedFiles().isEmpty()) return {};

  const QString typed = dialog.selectedFiles().first();
  const qsizetype filter = filters.indexOf(dialog.selectedNameFilter());
  const FileType* chosen = filter < 0 ? suggested : &types[filter];
  const FileType* named = TypeOfName(typed, types);
  if (named == nullptr) {
    const QString name = WithoutLastDot(typed);
    return {typed, TypeOfName(name, types) != nullptr ? name : name + chosen->extensions.first()};
  }

  // The dialog of Windows adds the chosen format's extension to any other that was typed.
  const QString stem = typed.left(typed.lastIndexOf('.'));
  if (QGuiApplication::platformName() == "windows" && typed == stem + chosen->extensions.first() &&
      TypeOfName(WithoutLastDot(stem), types) != nullptr)
    return {typed, WithoutLastDot(stem)};

  // Qt's own dialog changes the extension when another format is chosen. GTK's leaves ours
  // standing, so there the suggested extension says nothing about what the user wants.
  const bool native = dialog.findChild<QLineEdit*>() == nullptr;
  const QString& ours = suggested->extensions.first();
  if (native && chosen != suggested && typed.endsWith(ours))
    return {typed, typed.chopped(ours.size()) + chosen->extensions.first()};
  return {typed, typed};
}

bool MayReplace(QWidget& parent, const std::filesystem::path& path) {
  QMessageBox box(QMessageBox::NoIcon, "Replace the File?",
                  Displayable(PathToUtf8(path.filename())) + " already exists. Replace it?",
                  QMessageBox::Yes | QMessageBox::Cancel, &parent);
  box.setTextFormat(Qt::PlainText);
  box.button(QMessageBox::Yes)->setText("&Replace");
  box.setDefaultButton(QMessageBox::Cancel);
  return box.exec() == QMessageBox::Yes;
}

}  // namespace

std::filesystem::path AskForSavePath(WindowParts& parts, const QString& title,
                                     const QString& suggestion,
                                     const std::vector<FileType>& types) {
  if (parts.document.IsHeldByScript()) return {};
  QFileInfo start(QDir(PathToQt(parts.settings.LastFolder())), suggestion);
  while (true) {
    const auto [typed, name] = ShowSaveDialog(parts.window, title, start, types);
    if (name.isEmpty()) return {};
    std::filesystem::path path = PathFromQt(name);
    // The dialog has asked about the name as it was typed, and about no other.
    std::error_code error;
    if (path == PathFromUtf8(typed.toStdString()) || !exists(path, error) ||
        MayReplace(parts.window, path))
      return path;
    start.setFile(name);
  }
}

}  // namespace lifescope::viewer
