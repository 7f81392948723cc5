#include "viewer/theme.h"

#include <QApplication>
#include <QFile>
#include <QPainter>
#include <QPalette>
#include <QStyleHints>
#include <array>

#include "viewer/systems/system.h"

namespace lifescope::viewer {
namespace {

struct NamedColour {
  const char* name;
  QRgb light;
  QRgb dark;
};

constexpr std::array<NamedColour, 15> kColours = {{
    {"window", 0xF3F5F9, 0x181F2A},
    {"base", 0xFFFFFF, 0x0E131B},
    {"text", 0x1B2433, 0xE2E8F2},
    {"quiet", 0x5B6678, 0x93A0B5},
    {"faint", 0xA5AEBC, 0x566175},
    {"line", 0xD9DFE8, 0x2B3545},
    {"edge", 0xC3CBD8, 0x3D495D},
    {"hover", 0xE4E9F1, 0x263040},
    {"chosen", 0xD5E4FC, 0x1F3A61},
    {"accent", 0x1663E0, 0x2874E0},
    {"inverse", 0xFFFFFF, 0xFFFFFF},
    {"error", 0xC0262D, 0xFF8A8A},
    {"caution", 0xFFF2CC, 0x4A3C12},
    {"alarm", 0xFDE0E0, 0x55222A},
    {"future", 0xD9480F, 0xFFA94D},
}};

constexpr std::array<NamedColour, 5> kCellColours = {{
    {"blue", 0x1259D6, 0x58A9FF},
    {"ink", 0x10151D, 0xFFFFFF},
    {"green", 0x14742F, 0x6FE06A},
    {"yellow", 0x806200, 0xFFEB5C},
    {"purple", 0x8A22B8, 0xE59BFF},
}};

QRgb Blend(QRgb from, QRgb to, int percent) {
  const auto mix = [&](int (*channel)(QRgb)) {
    return channel(from) + (channel(to) - channel(from)) * percent / 100;
  };
  return qRgb(mix(qRed), mix(qGreen), mix(qBlue));
}

QByteArray Resource(const QString& name) {
  QFile file(":/" + name);
  return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

}  // namespace

Theme::Theme() : system_dark_(QApplication::palette().window().color().lightness() < 128) {
  QApplication::setStyle("Fusion");
  // Wine names its font by this alias, for which Qt would take the first font that it finds.
  QFont::insertSubstitutions("MS Shell Dlg", {"Tahoma", "DejaVu Sans"});
  WatchDarkMode(*this, [this](bool dark) {
    if (std::exchange(system_dark_, dark) != dark) Apply();
  });
}

void Theme::Choose(const QString& choice) {
  choice_ = choice;
  Apply();
}

QStringList Theme::CellColourNames() {
  QStringList names;
  for (const NamedColour& colour : kCellColours) names << colour.name;
  return names;
}

void Theme::ChooseCellColour(const QString& name) {
  cell_colour_ = name;
  ChooseCellColours();
  Q_EMIT Changed();
}

void Theme::ChooseContrast(const QString& choice) {
  contrast_ = choice;
  ChooseCellColours();
  Q_EMIT Changed();
}

void Theme::ChooseCellColours() {
  cells_ = dark_ ? Colours::Dark() : Colours::Light();
  for (const NamedColour& colour : kCellColours) {
    if (cell_colour_ == colour.name) cells_.cell = QColor(dark_ ? colour.dark : colour.light).rgb();
  }
  const int adapting = contrast_ == "high" ? 85 : 45;
  cells_.sparsest = Blend(cells_.background, cells_.cell, adapts_brightness() ? adapting : 38);
}

QColor Theme::Colour(const QString& name) const {
  for (const NamedColour& colour : kColours) {
    if (name == colour.name) return dark_ ? colour.dark : colour.light;
  }
  return {};
}

QIcon Theme::Icon(const QString& name, const QString& colour) const {
  QImage shape =
      QImage(":/icons/" + name + ".png").convertToFormat(QImage::Format_ARGB32_Premultiplied);
  QIcon icon;
  for (const auto& [mode, ink] :
       {std::pair(QIcon::Normal, Colour(colour)), std::pair(QIcon::Disabled, Colour("faint"))}) {
    QPainter painter(&shape);
    painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
    painter.fillRect(shape.rect(), ink);
    painter.end();
    for (const int size : {16, 20, 32, 40, 60})
      icon.addPixmap(QPixmap::fromImage(shape.scaledToWidth(size, Qt::SmoothTransformation)), mode);
  }
  return icon;
}

void Theme::Apply() {
  dark_ = choice_ == "dark" || (choice_ != "light" && system_dark_);
  ChooseCellColours();
  QPalette palette(Colour(dark_ ? "hover" : "base"), Colour("window"));
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
    palette.setColor(role, Colour("text"));
    palette.setColor(QPalette::Disabled, role, Colour("faint"));
  }
  palette.setColor(QPalette::Base, Colour("base"));
  palette.setColor(QPalette::AlternateBase, Colour("window"));
  palette.setColor(QPalette::PlaceholderText, Colour("quiet"));
  palette.setColor(QPalette::Highlight, Colour("accent"));
  palette.setColor(QPalette::HighlightedText, Colour("inverse"));
  palette.setColor(QPalette::Link, cells_.cell);
  QApplication::setPalette(palette);
  QString sheet = QString::fromUtf8(Resource("style.qss"));
  for (const NamedColour& colour : kColours)
    sheet.replace(QString("@") + colour.name, Colour(colour.name).name());
  qApp->setStyleSheet(sheet);
  Q_EMIT Changed();
}

}  // namespace lifescope::viewer
