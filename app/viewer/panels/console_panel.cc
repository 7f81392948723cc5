#include <QFontDatabase>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>

#include "viewer/panels/docks.h"

namespace lifescope::viewer {
namespace {

// Shows what scripts print, and takes lines of Python.
class ConsolePanel : public Panel {
 public:
  explicit ConsolePanel(WindowParts& parts) : parts_(parts) {
    const QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    for (QWidget* part : std::initializer_list<QWidget*>{log_, prompt_, field_})
      part->setFont(fixed);
    log_->setObjectName("console_log");
    log_->setAccessibleName("What scripts have printed");
    log_->setReadOnly(true);
    log_->setUndoRedoEnabled(false);
    log_->setMaximumBlockCount(kMostLines);
    log_->setFocusPolicy(Qt::ClickFocus);
    log_->setPlaceholderText(
        "Python, with g for golly, ls for lifescope, and tab for this tab. Try:\n"
        "tab.pattern = ls.library(\"Gosper glider gun\").advance(100); tab.fit()");
    field_->setObjectName("console_line");
    field_->setAccessibleName("Line of Python");
    field_->setMaxLength(INT_MAX);
    field_->installEventFilter(this);
    column().addWidget(log_, 1);
    AddRow({prompt_, field_});
    setFocusProxy(field_);
    connect(field_, &QLineEdit::returnPressed, this, &ConsolePanel::Enter);
    flusher_.setSingleShot(true);
    connect(&flusher_, &QTimer::timeout, this, &ConsolePanel::Flush);
    On(parts.scripts.printed, this, [this](const QString& text) {
      // A script can print far faster than that can be laid out.
      waiting_ = (waiting_ + text).right(kMostWaiting);
      if (!flusher_.isActive()) flusher_.start(40);
    });
    On(parts.scripts.traced, this, [this](const QString& text) { AddLines(text, "error"); });
    On(parts.scripts.changed, this, [this] {
      Flush();
      prompt_->setText(parts_.scripts.console_wants_more() ? "..." : ">>>");
      EnterWhatWasTypedAhead();
    });
  }

  QSize sizeHint() const override { return {290, 190}; }
  QWidget* FirstField() const override { return field_; }

 protected:
  bool eventFilter(QObject* /*watched*/, QEvent* event) override {
    if (event->type() != QEvent::KeyPress) return false;
    const int key = static_cast<QKeyEvent*>(event)->key();
    if (key == Qt::Key_Tab) field_->insert("    ");
    if (key == Qt::Key_Up || key == Qt::Key_Down) Recall(key == Qt::Key_Up ? 1 : -1);
    return key == Qt::Key_Tab || key == Qt::Key_Up || key == Qt::Key_Down;
  }

 private:
  static constexpr int kMostLines = 5000;
  static constexpr int kMostWaiting = 100'000;
  static constexpr int kLongestLine = 20'000;
  static constexpr int kMostRemembered = 200;
  static constexpr const char* kHistory = "scripts/history";

  void Enter() {
    const QString line = field_->text();
    field_->clear();
    steps_back_ = 0;
    if (!line.trimmed().isEmpty() && line.size() < kLongestLine) {
      QStringList history = parts_.settings.Get(kHistory).toStringList();
      history.removeAll(line);
      history.prepend(line);
      parts_.settings.Set(kHistory, history.mid(0, kMostRemembered));
    }
    typed_ahead_ << line;
    EnterWhatWasTypedAhead();
  }

  void EnterWhatWasTypedAhead() {
    if (typed_ahead_.isEmpty() || parts_.scripts.running()) return;
    const QString line = typed_ahead_.takeFirst();
    AddLines(prompt_->text() + " " + line + "\n", "quiet");
    parts_.scripts.EnterInConsole(line);
  }

  void Recall(int steps) {
    if (steps_back_ == 0) unsent_ = field_->text();
    const QStringList lines = QStringList{unsent_} + parts_.settings.Get(kHistory).toStringList();
    steps_back_ = std::clamp<qsizetype>(steps_back_ + steps, 0, lines.size() - 1);
    field_->setText(lines[steps_back_]);
  }

  void Flush() {
    if (!waiting_.isEmpty()) Append(std::exchange(waiting_, {}), {});
  }

  void AddLines(const QString& text, const QString& colour) {
    Flush();
    QTextCharFormat format;
    format.setForeground(parts_.theme.Colour(colour));
    Append((log_->document()->lastBlock().length() > 1 ? "\n" : "") + text, format);
  }

  void Append(QString text, const QTextCharFormat& format) {
    static const QRegularExpression control(R"([\x00-\x08\x0b-\x1f\x7f])");
    text.replace("\r\n", "\n").replace('\r', '\n').remove(control);
    // An endless line would be laid out again for each addition.
    if (log_->document()->lastBlock().length() > kLongestLine) text.prepend('\n');
    QScrollBar* bar = log_->verticalScrollBar();
    const bool follows = bar->value() == bar->maximum();
    QTextCursor end(log_->document());
    end.movePosition(QTextCursor::End);
    end.insertText(text, format);
    if (follows) bar->setValue(bar->maximum());
  }

  WindowParts& parts_;
  QPlainTextEdit* log_ = new QPlainTextEdit;
  QLabel* prompt_ = PlainLabel(">>>", "quiet");
  QLineEdit* field_ = new QLineEdit;
  QString waiting_;
  QTimer flusher_;
  QStringList typed_ahead_;
  QString unsent_;
  qsizetype steps_back_ = 0;
};

}  // namespace

void AddConsolePanel(WindowParts& parts) {
  auto* panel = new ConsolePanel(parts);
  const auto show =
      Dock(parts, {"panel.console", "C&onsole", "Type Python, and see what scripts print", "Alt+8"},
           panel, Qt::BottomDockWidgetArea);
  // It opens once for each script that prints, so that it can be closed again meanwhile.
  auto has_opened = std::make_shared<bool>();
  On(parts.scripts.changed, panel, [has_opened] { *has_opened = false; });
  On(parts.scripts.printed, panel, [has_opened, show] {
    if (!std::exchange(*has_opened, true)) show();
  });
  auto has_traceback = std::make_shared<bool>();
  On(parts.scripts.traced, panel, [has_traceback] { *has_traceback = true; });
  auto last_failure = std::make_shared<QString>();
  On(parts.scripts.changed, panel, [&parts, last_failure] {
    if (parts.scripts.running()) parts.banner.Withdraw(*last_failure);
  });
  On(parts.scripts.failed, panel, [=, &parts](const QString& failure) {
    *last_failure = failure;
    if (!std::exchange(*has_traceback, false)) {
      parts.banner.Show(Banner::Kind::kFailure, failure);
    } else if (!panel->isVisible()) {
      parts.banner.Show(Banner::Kind::kFailure, failure, {{"Show &Traceback", show}});
    }
  });
}

}  // namespace lifescope::viewer
