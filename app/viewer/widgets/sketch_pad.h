#pragma once

#include <QWidget>
#include <map>

#include "lifescope/snapshot.h"
#include "viewer/theme.h"

namespace lifescope::viewer {

// The box of a puzzle, in which cells are painted on, off or free.
class SketchPad : public QWidget {
 public:
  enum class Paint { kOn, kOff, kFree };
  static constexpr int kWidest = 64;

  explicit SketchPad(const Theme& theme);

  // The live cells of `pattern` in `region` are on, and the rest of `box` is as `blank` says. What
  // has been painted shows only over the same cells and `blank`, so Undo brings it back.
  void Show(const Snapshot& pattern, const Rect& region, const Rect& box, Paint blank);
  void SetBrush(Paint brush) { brush_ = brush; }
  // Of the cells that have been painted so.
  std::vector<Point> Painted(Paint paint) const;
  // Whether the box is small enough to be shown.
  bool IsUsable() const { return !size_.isEmpty(); }
  QSize sizeHint() const override { return {kHeight, kHeight}; }
  QRect AreaOf(const Point& cell) const;

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
  void mouseMoveEvent(QMouseEvent* event) override;

 private:
  static constexpr int kHeight = 181;
  using Layer = std::map<std::pair<BigInt, BigInt>, Paint>;

  int Pitch() const;
  bool ShowsPaint() const { return IsUsable() && painted_over_ == std::pair(given_, blank_); }

  const Theme& theme_;
  Rect box_;
  QSize size_;  // In cells.
  Paint blank_ = Paint::kFree;
  Paint brush_ = Paint::kOn;
  Point last_cell_;  // Under the pointer.
  Layer given_;
  Layer painted_;
  std::pair<Layer, Paint> painted_over_;
};

}  // namespace lifescope::viewer
