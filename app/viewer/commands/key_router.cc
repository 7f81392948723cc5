#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QApplication>
#include <QComboBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenuBar>
#include <QObject>
#include <QPlainTextEdit>
#include <QRegularExpression>

#include "viewer/commands/commands.h"

namespace lifescope::viewer {
namespace {

bool IsTextField(const QWidget* widget) {
  const auto* box = qobject_cast<const QComboBox*>(widget);
  return (box != nullptr && box->isEditable()) ||
         qobject_cast<const QLineEdit*>(widget) != nullptr ||
         qobject_cast<const QPlainTextEdit*>(widget) != nullptr;
}

bool IsCommandEverywhere(const QKeyEvent& key) {
  return key.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier) ||
         key.key() == Qt::Key_Escape || (key.key() >= Qt::Key_F1 && key.key() <= Qt::Key_F12);
}

bool BelongsTo(const QWidget* focus, const QKeyEvent& key) {
  const bool is_character = key.key() < Qt::Key_Escape;
  if (qobject_cast<const QAbstractSpinBox*>(focus) != nullptr)
    return !is_character || (key.key() >= Qt::Key_0 && key.key() <= Qt::Key_9);
  return !is_character || qobject_cast<const QAbstractItemView*>(focus) == nullptr;
}

// These leave the cells and the generation alone, or else ask first.
bool SuitsTyping(const QString& action) {
  static const QRegularExpression suitable(
      R"(^((file|tab|panel|script(?!\.at:)|help|analyse|view|tool)\..*|edit\.(preferences|copy_post)|)"
      R"(run\.(stop|rule|choose_rule|go_to|set_step))$)");
  return suitable.match(action).hasMatch();
}

// Shares the keyboard between the window's commands and the widget that has the focus.
//
// A text field gets every plain key, and no key changes the pattern until Esc or a click elsewhere
// leaves the field. A list or a number box gets only the keys that it has a use for.
class KeyRouter : public QObject {
 public:
  explicit KeyRouter(WindowParts& parts) : QObject(&parts.canvas), parts_(parts) {
    qApp->installEventFilter(this);
  }

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override {
    const QEvent::Type type = event->type();
    if (type != QEvent::Shortcut && type != QEvent::ShortcutOverride &&
        type != QEvent::MouseButtonPress)
      return false;
    // A drop-down list takes Enter without claiming it, so that it would be a command as well.
    if (type == QEvent::ShortcutOverride && QApplication::activePopupWidget() != nullptr &&
        watched->inherits("QAbstractItemView")) {
      event->accept();
      return false;
    }
    const QMainWindow& window = parts_.window;
    const QWidget* focus = window.focusWidget();
    if (focus == &parts_.canvas) return false;
    if (type == QEvent::Shortcut) {
      const bool held_back = IsTextField(focus) && watched->parent() == &window &&
                             watched->inherits("QAction") && !SuitsTyping(watched->objectName());
      if (held_back)
        parts_.Advise("That key acts on the pattern. Press Esc to leave the text first.");
      return held_back;
    }
    // A field may pass a key on to another widget, as the library's search does to its list.
    if (!window.isAncestorOf(qobject_cast<QWidget*>(watched))) return false;
    if (type == QEvent::ShortcutOverride) {
      const auto& key = static_cast<QKeyEvent&>(*event);
      if (IsCommandEverywhere(key)) return false;
      event->setAccepted(BelongsTo(focus, key));
      return true;
    }
    // Most buttons take no focus, so after a click on one the keys would still go into the field.
    const QPoint place = static_cast<QMouseEvent&>(*event).globalPosition().toPoint();
    if (IsTextField(focus) && !focus->rect().contains(focus->mapFromGlobal(place)) &&
        watched != window.menuBar())
      parts_.canvas.setFocus();
    return false;
  }

 private:
  WindowParts& parts_;
};

}  // namespace

void RouteKeys(WindowParts& parts) { new KeyRouter(parts); }

}  // namespace lifescope::viewer
