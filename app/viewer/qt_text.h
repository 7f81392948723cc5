#pragma once

#include <QString>
#include <string_view>

#include "absl/status/status.h"
#include "base/numbers.h"
#include "base/text.h"
#include "documents/pattern_state.h"
#include "lifescope/words.h"

class QLabel;
class QWidget;

namespace lifescope::viewer {

inline QString ToQt(std::string_view text) {
  return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}
// For one line of text that came from a file.
inline QString Displayable(std::string_view text) { return ToQt(Printable(text)); }
// The first `length` characters of such a line, which may be megabytes long.
inline QString Displayable(std::string_view text, size_t length) {
  return Displayable(text.substr(0, 4 * length)).left(static_cast<qsizetype>(length));
}
inline QString Short(const BigInt& number) { return ToQt(ShortForm(number)); }
inline QString CellsText(const BigInt& count) { return ToQt(Counted(count, "cell")); }

// As in "3 Wire", or "State 3" if it has no name. It is plain text.
inline QString TitleOfState(const Rule& rule, int state) {
  const QString name = Displayable(rule.StateName(state), 40);
  return name.isEmpty() ? "State " + QString::number(state) : QString::number(state) + " " + name;
}

// What the title bar and dialogs call the pattern.
QString TitleOf(const PatternVersion& pattern);

// A message of the library's, as a sentence. It gets a capital unless it starts with a file's name.
QString MessageOf(const std::string& text);
inline QString MessageOf(const absl::Status& status) {
  return MessageOf(std::string(status.message()));
}

// Qt guesses whether a tooltip is markup; this one is always shown as it stands.
QString PlainToolTip(const QString& text);

// A label that never takes its text for markup. `role` selects a style of resources/style.qss.
QLabel* PlainLabel(const QString& text = {}, const char* role = "");
// The same, wrapping and selectable.
QLabel* Paragraph(const char* role = "");

// Sets a property that the style sheet tests.
void SetStyleProperty(QWidget& widget, const char* name, const QString& value);

}  // namespace lifescope::viewer
