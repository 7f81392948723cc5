#pragma once

#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

#include "viewer/commands/file_commands.h"
#include "viewer/model/catalogue.h"
#include "viewer/panels/panel.h"
#include "viewer/panels/thumbnail_list.h"
#include "viewer/window_parts.h"

namespace lifescope::viewer {

// Browse or search the catalogue; open a pattern, or stamp it into the present one.
class LibraryPanel : public Panel {
 public:
  LibraryPanel(WindowParts& parts, FileCommands& files);

  QWidget* FirstField() const override { return search_; }
  void BeginSearch();

 protected:
  QSize sizeHint() const override { return {290, 340}; }
  void showEvent(QShowEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  const Catalogue::Entry* Chosen() const;
  QStringList Folders() const;
  void SetFolders(const QStringList& folders);
  void FillFolderMenu(QMenu& menu);
  void Refill(bool keep_place);
  void Enter(const QStringList& folder);
  // Returns false if the current row is not a folder.
  bool EnterChosenFolder();
  void Open();
  void Stamp();

  WindowParts& parts_;
  FileCommands& files_;
  Catalogue& catalogue_;
  QLineEdit* search_ = new QLineEdit;
  QStringList folder_;
  QToolButton* up_ = new QToolButton;
  ThumbnailList* list_;
  QLabel* description_;
};

}  // namespace lifescope::viewer
