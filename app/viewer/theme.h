#pragma once

#include <QColor>
#include <QIcon>
#include <QObject>

#include "lifescope/rasterizer.h"

namespace lifescope::viewer {

// The application's colours and icons, light or dark.
class Theme : public QObject {
  Q_OBJECT

 public:
  Theme();

  // "light", "dark", or anything else to follow the system.
  void Choose(const QString& choice);

  // One of CellColourNames, or anything else for the first.
  void ChooseCellColour(const QString& name);
  static QStringList CellColourNames();
  // How much sparse parts stand out from far away. "plain" goes by density alone. "high" shows even
  // the sparsest in nearly full colour. Anything else adapts to what is in view.
  void ChooseContrast(const QString& choice);
  bool adapts_brightness() const { return contrast_ != "plain"; }

  bool dark() const { return dark_; }
  const Colours& cells() const { return cells_; }
  // One of the names in resources/style.qss.
  QColor Colour(const QString& name) const;
  // One of resources/icons, drawn in the colour of that name.
  QIcon Icon(const QString& name, const QString& colour = "text") const;

 Q_SIGNALS:
  void Changed();

 private:
  void Apply();
  void ChooseCellColours();

  QString choice_;
  QString cell_colour_;
  QString contrast_;
  bool system_dark_;
  bool dark_ = false;
  Colours cells_ = Colours::Light();
};

}  // namespace lifescope::viewer
