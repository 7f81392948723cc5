#pragma once

#include <QLabel>
#include <QLineEdit>

#include "viewer/commands/file_commands.h"
#include "viewer/panels/panel.h"
#include "viewer/panels/thumbnail_list.h"
#include "viewer/widgets/symmetry_box.h"
#include "viewer/window_parts.h"

namespace lifescope::viewer {

// Starts and stops the SoupSearcher, and shows its tally.
class SoupPanel : public Panel {
 public:
  SoupPanel(WindowParts& parts, FileCommands& files);

  QSize sizeHint() const override { return {290, 320}; }
  QWidget* FirstField() const override { return seed_; }
  // Searches under the rule of the open pattern.
  void Start();

 protected:
  void hideEvent(QHideEvent* event) override;

 private:
  void Open(const SoupTable::Row& row);
  QString Status() const;
  void Refresh();

  WindowParts& parts_;
  FileCommands& files_;
  SoupSearcher& searcher_;
  SymmetryBox* symmetry_;
  QLineEdit* seed_ = new QLineEdit;
  QPushButton* toggle_;
  ThumbnailList* list_;
  QLabel* status_ = Paragraph("quiet");
};

}  // namespace lifescope::viewer
