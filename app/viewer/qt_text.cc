#include "viewer/qt_text.h"

#include <QLabel>
#include <QStyle>

#include "base/path_text.h"

namespace lifescope::viewer {

QString TitleOf(const PatternVersion& pattern) {
  if (!pattern.file.path.empty()) return Displayable(PathToUtf8(pattern.file.path.filename()));
  return pattern.info->name.empty() ? "Untitled" : Displayable(pattern.info->name, 80);
}

QString MessageOf(const std::string& text) {
  QString message = Displayable(text);
  const QString first_word = message.section(' ', 0, 0);
  if (!message.isEmpty() && !first_word.contains(':') && !first_word.contains('/'))
    message[0] = message[0].toUpper();
  return message;
}

QString PlainToolTip(const QString& text) {
  return "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

QLabel* PlainLabel(const QString& text, const char* role) {
  auto* label = new QLabel(text);
  label->setTextFormat(Qt::PlainText);
  label->setProperty("role", role);
  return label;
}

QLabel* Paragraph(const char* role) {
  QLabel* label = PlainLabel({}, role);
  label->setWordWrap(true);
  label->setTextInteractionFlags(Qt::TextSelectableByMouse);
  label->setFocusPolicy(Qt::NoFocus);
  // One long word must not widen the window.
  label->setMinimumWidth(60);
  return label;
}

void SetStyleProperty(QWidget& widget, const char* name, const QString& value) {
  widget.setProperty(name, value);
  widget.style()->unpolish(&widget);
  widget.style()->polish(&widget);
}

}  // namespace lifescope::viewer
