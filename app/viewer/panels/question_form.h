#pragma once

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>
#include <QVBoxLayout>

#include "viewer/qt_text.h"
#include "viewer/widgets/sketch_pad.h"
#include "viewer/window_parts.h"

namespace lifescope::viewer {

// The fields of the Search panel, which make a question about the selection.
class QuestionForm : public QWidget {
 public:
  explicit QuestionForm(WindowParts& parts);

  // The question as the fields have it now.
  Asker::Poser Pose() const;
  // What the chosen search does, or what it still needs.
  QString Purpose() const;
  bool IsReady() const;

  Signal<> changed;
  Signal<> entered;  // By Enter in a field.

 protected:
  void showEvent(QShowEvent* /*event*/) override { Refresh(); }

 private:
  enum Kind { kParent, kStable, kPeriodic, kCatalysts, kMake, kChange };

  // Adds a row that is shown for those kinds.
  void AddRow(std::initializer_list<Kind> kinds,
              std::initializer_list<std::pair<const char*, QWidget*>> fields);
  QSpinBox* NewNumber(const char* name, const QString& help, int least, int most, int value);
  void AddBrushes();
  void Refresh();
  Kind kind() const { return static_cast<Kind>(kind_->currentIndex()); }
  Rect Region() const;
  Rect BoxOfPuzzle() const;
  Asker::Poser PosePuzzle() const;

  WindowParts& parts_;
  QVBoxLayout* column_ = new QVBoxLayout(this);
  std::vector<std::pair<QWidget*, std::vector<Kind>>> rows_;
  QComboBox* kind_ = new QComboBox;
  QWidget* brushes_ = new QWidget;
  QLabel* too_large_ = Paragraph("quiet");
  SketchPad* sketch_;
  QSpinBox* generations_;
  QSpinBox* parent_margin_;
  QSpinBox* stable_margin_;
  QSpinBox* period_;
  QSpinBox* move_x_;
  QSpinBox* move_y_;
  QComboBox* symmetry_;
  QCheckBox* fewest_ = new QCheckBox("Fewest cells");
  QLineEdit* catalysts_ = new QLineEdit;
  QSpinBox* count_;
  QCheckBox* symmetric_ = new QCheckBox("Symmetric");
  QLineEdit* target_ = new QLineEdit;
  QSpinBox* gliders_;
};

}  // namespace lifescope::viewer
