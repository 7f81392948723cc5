#pragma once

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>
#include <QSpinBox>

#include "viewer/panels/panel.h"
#include "viewer/panels/thumbnail_list.h"
#include "viewer/window_parts.h"

namespace lifescope::viewer {

// Lists the PlacementFinder's outcomes. Pointing at one shows the ghost there, and a click uses it.
class PlacementsPanel : public Panel {
 public:
  PlacementsPanel(WindowParts& parts);

  QWidget* FirstField() const override { return words_; }
  // Returns false if no ghost is being carried.
  bool TryGhost();

 protected:
  QSize sizeHint() const override { return {320, 380}; }
  void hideEvent(QHideEvent* event) override;

 private:
  void TakeOptions();
  bool Passes(const Outcome& outcome) const;
  void Refresh();
  QString Status(size_t shown) const;
  const PlacementFinder::Group* GroupOf(const QListWidgetItem* row) const;
  void Preview(const QListWidgetItem* row);
  void Use(const QListWidgetItem* row);

  WindowParts& parts_;
  PlacementFinder& finder_;
  QSpinBox* radius_ = new QSpinBox;
  QCheckBox* phases_ = new QCheckBox("Phases");
  QCheckBox* orientations_ = new QCheckBox("Orientations");
  QCheckBox* selection_only_ = new QCheckBox("Against the selection only");
  QComboBox* filter_ = new QComboBox;
  QLineEdit* words_ = new QLineEdit;
  ThumbnailList* list_;
  QLabel* status_;
  QProgressBar* progress_ = new QProgressBar;
  QPushButton* cancel_;
  // Another click on the outcome that is in use goes on to its next placement.
  std::optional<size_t> used_group_;
  size_t used_placement_ = 0;
  bool placed_ = false;
};

}  // namespace lifescope::viewer
