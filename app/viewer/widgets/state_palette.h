#pragma once

#include <QComboBox>
#include <QFrame>
#include <optional>
#include <vector>

#include "viewer/window_parts.h"

namespace lifescope::viewer {

// A row of every state's icon. A click chooses the one to draw in.
class Swatches : public QWidget {
 public:
  explicit Swatches(WindowParts& parts);

  void Show(const Rule& rule, std::vector<Colour> colours);
  QRectF AreaOf(int state) const;

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;

 private:
  double Pitch() const;
  std::optional<int> StateAt(QPointF position) const;

  Brush& brush_;
  const Theme& theme_;
  QStringList titles_;
  QList<QImage> icons_;
  int widest_title_ = 0;
  std::vector<Colour> colours_;
};

// The strip under the canvas that names the states. It hides itself under a rule of two states.
class StatePalette : public QFrame {
 public:
  explicit StatePalette(WindowParts& parts);

 private:
  void Refill();

  WindowParts& parts_;
  QComboBox* list_ = new QComboBox;
  Swatches* swatches_;
};

}  // namespace lifescope::viewer
