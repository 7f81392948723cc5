// Keys and clicks as Golly words them for a script, such as "key q shift" and "click 3 -5 left
// none".

#include <QKeyEvent>
#include <QWheelEvent>

#include "viewer/qt_text.h"
#include "viewer/scripts/scripts.h"

namespace lifescope::viewer {
namespace {

QString WordFor(Qt::KeyboardModifiers held) {
  QString word;
  for (const auto& [modifier, name] : {std::pair(Qt::AltModifier, "alt"),
                                       {Qt::ControlModifier, "ctrl"},
                                       {Qt::MetaModifier, "meta"},
                                       {Qt::ShiftModifier, "shift"}}) {
    if (held.testFlag(modifier)) word += name;
  }
  return word.isEmpty() ? "none" : word;
}

QString WordFor(Qt::MouseButton button) {
  if (button == Qt::LeftButton) return "left";
  return button == Qt::RightButton ? "right" : "middle";
}

// Empty for a key that Golly does not report.
QString WordForKey(int key) {
  static const std::map<int, QString> names = {
      {Qt::Key_Space, "space"},   {Qt::Key_Home, "home"},         {Qt::Key_End, "end"},
      {Qt::Key_PageUp, "pageup"}, {Qt::Key_PageDown, "pagedown"}, {Qt::Key_Help, "help"},
      {Qt::Key_Insert, "insert"}, {Qt::Key_Delete, "delete"},     {Qt::Key_Backspace, "delete"},
      {Qt::Key_Tab, "tab"},       {Qt::Key_Backtab, "tab"},       {Qt::Key_Return, "return"},
      {Qt::Key_Enter, "return"},  {Qt::Key_Left, "left"},         {Qt::Key_Right, "right"},
      {Qt::Key_Up, "up"},         {Qt::Key_Down, "down"}};
  if (const auto named = names.find(key); named != names.end()) return named->second;
  if (key >= Qt::Key_F1 && key <= Qt::Key_F24) return "f" + QString::number(key - Qt::Key_F1 + 1);
  return key > ' ' && key <= '~' ? QString(QChar(key).toLower()) : "";
}

QString WordsFor(QKeyCombination keys) {
  const QString key = WordForKey(keys.key());
  // Shift is part of a symbol such as "?".
  const bool is_symbol = key.size() == 1 && !key[0].isLetter();
  return "key " + key + " " +
         WordFor(keys.keyboardModifiers() & ~(is_symbol ? Qt::ShiftModifier : Qt::NoModifier));
}

// Empty if the pointer is not on the grid.
QString WordsFor(const Canvas& canvas, const std::optional<Pointer>& pointer) {
  if (!pointer || !canvas.document().snapshot().rule().grid().Contains(pointer->cell)) return "";
  return ToQt(pointer->cell.x.ToString() + " " + pointer->cell.y.ToString());
}

class EventDiverter : public QObject {
 public:
  explicit EventDiverter(WindowParts& parts)
      : QObject(&parts.canvas), scripts_(parts.scripts), canvas_(parts.canvas) {
    canvas_.installEventFilter(this);
  }

 protected:
  bool eventFilter(QObject* /*watched*/, QEvent* event) override {
    if (!event->isInputEvent() || !scripts_.wants_events()) return false;
    switch (event->type()) {
      case QEvent::ShortcutOverride:
      case QEvent::KeyPress:
      case QEvent::KeyRelease:
        return TakeKey(static_cast<QKeyEvent&>(*event));
      case QEvent::MouseButtonPress:
      case QEvent::MouseButtonDblClick:
      case QEvent::MouseButtonRelease:
        return TakeClick(static_cast<QMouseEvent&>(*event));
      case QEvent::Wheel:
        return TakeWheel(static_cast<QWheelEvent&>(*event));
      default:
        return false;
    }
  }

 private:
  bool TakeKey(QKeyEvent& event) {
    const QString key = WordForKey(event.key());
    if (key.isEmpty()) return false;
    event.accept();
    if (event.type() == QEvent::KeyPress) scripts_.Tell(WordsFor(event.keyCombination()));
    if (event.type() == QEvent::KeyRelease && !event.isAutoRepeat()) scripts_.Tell("kup " + key);
    return true;
  }

  bool TakeClick(const QMouseEvent& event) {
    const QPointF place = event.position() * canvas_.devicePixelRatioF();
    const QString cell = WordsFor(canvas_, canvas_.PointerAt({place.x(), place.y()}));
    if (event.type() == QEvent::MouseButtonRelease) {
      scripts_.Tell("mup " + WordFor(event.button()));
    } else if (!cell.isEmpty()) {
      scripts_.Tell("click " + cell + " " + WordFor(event.button()) + " " +
                    WordFor(event.modifiers()));
    }
    // A drag with another button still pans.
    return event.button() == Qt::LeftButton && event.type() != QEvent::MouseButtonRelease;
  }

  // The window zooms by itself, so that it does even for a script that hands nothing back.
  bool TakeWheel(const QWheelEvent& event) {
    const QPoint place = event.position().toPoint();
    if (const int turn = event.angleDelta().y(); turn != 0)
      scripts_.Tell(
          QString("zoom%1 %2 %3").arg(turn > 0 ? "in" : "out").arg(place.x()).arg(place.y()));
    return false;
  }

  ScriptRunner& scripts_;
  Canvas& canvas_;
};

void PassEvent(WindowParts& parts, const QString& event) {
  for (QAction* action : parts.actions.all()) {
    if (!action->objectName().startsWith("view.") || action->text().endsWith("…")) continue;
    for (const QKeySequence& keys : action->shortcuts()) {
      if (WordsFor(keys[0]) == QString(event).replace("cmd", "ctrl")) return action->trigger();
    }
  }
}

}  // namespace

void AddScriptEvents(WindowParts& parts) {
  new EventDiverter(parts);
  parts.workspace.Add("script.pass_event", "Act on a key, if it would move the view",
                      [&](const Values& given) { PassEvent(parts, ToQt(given.Text("event"))); },
                      {{"event", ""}});
  parts.workspace.Add("script.pointer", "Give the cell under the pointer", [&] {
    parts.document.Answer(
        Values{{"cell", WordsFor(parts.canvas, parts.canvas.pointer()).toStdString()}});
  });
}

}  // namespace lifescope::viewer
