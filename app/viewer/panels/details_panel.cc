#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QPlainTextEdit>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "viewer/panels/docks.h"
#include "workspace/document.h"

namespace lifescope::viewer {
namespace {

// The most that a field will edit. The time to wrap a line grows with the square of its length.
constexpr size_t kLongestEditableLine = 8'000;
constexpr size_t kMostEditableLines = 5'000;
constexpr size_t kMostEditableBytes = 200'000;

bool IsEditable(const std::vector<std::string>& lines) {
  size_t bytes = 0;
  for (const std::string& line : lines) {
    if (line.size() > kLongestEditableLine) return false;
    bytes += line.size();
  }
  return lines.size() <= kMostEditableLines && bytes <= kMostEditableBytes;
}

std::vector<std::string> LinesOf(const QString& text) {
  if (text.isEmpty()) return {};
  return absl::StrSplit(text.toStdString(), '\n');
}

QString BeginningOf(const std::vector<std::string>& lines) {
  constexpr qsizetype kShown = 4'000;
  QString text;
  for (size_t i = 0; i < lines.size() && text.size() < kShown; ++i)
    text += (i == 0 ? "" : "\n") + ToQt(std::string_view(lines[i]).substr(0, 4 * kShown));
  return text.left(kShown) + "…";
}

void ShowLine(QLineEdit& field, const std::string& line) {
  field.setReadOnly(line.size() > kLongestEditableLine);
  const QString text = field.isReadOnly() ? BeginningOf({line}) : ToQt(line);
  if (text == field.text()) return;
  field.setText(text);
  field.setCursorPosition(0);
}

// Refuses a paste that would make it too long to edit, and says so in `note`.
class CommentBox : public QPlainTextEdit {
 public:
  explicit CommentBox(QLabel& note) : note_(note) {}

 protected:
  void insertFromMimeData(const QMimeData* source) override {
    // Qt 6.4 crashes if it is handed an X11 clipboard that has never held anything.
    const QString text = source == nullptr ? QString() : source->text();
    if (text.isEmpty()) return;
    const QTextCursor cursor = textCursor();
    const QString result = toPlainText().replace(
        cursor.selectionStart(), cursor.selectionEnd() - cursor.selectionStart(), text);
    if (IsEditable(LinesOf(result))) {
      insertPlainText(text);
      return ensureCursorVisible();
    }
    note_.setText("That is too much text to paste here.");
    note_.show();
  }

 private:
  QLabel& note_;
};

// The pattern's name, author and comments, editable as plain text.
//
// A file can hold far more text than Qt can lay out without freezing the window. Such a field shows
// only its beginning and cannot be edited, so that saving still writes all of it.
class DetailsPanel : public Panel {
 public:
  explicit DetailsPanel(Document& document)
      : document_(document),
        note_(Paragraph("quiet")),
        comments_(new CommentBox(*note_)),
        gesture_(document.NewGesture()) {
    for (const auto& [label, field] : {std::pair<QString, QWidget*>("Name", name_),
                                       std::pair<QString, QWidget*>("Author", author_),
                                       std::pair<QString, QWidget*>("Comments", comments_)}) {
      field->setAccessibleName(label);
      field->setObjectName(label);
      column().addWidget(PlainLabel(label, "quiet"));
      column().addWidget(field);
    }
    column().addWidget(note_);
    note_->hide();
    comments_->setTabChangesFocus(true);
    setFocusProxy(name_);

    // Each field changes only its own part, because Qt does not keep text exactly as it was given.
    for (const auto& [field, part] :
         {std::pair(name_, &PatternInfo::name), std::pair(author_, &PatternInfo::author)}) {
      field->setMaxLength(kLongestEditableLine);
      connect(field, &QLineEdit::textEdited, this, [this, member = part](const QString& text) {
        document_.EditInfo(
            {"Edit Details", gesture_},
            [member, line = text.toStdString()](PatternInfo& info) { info.*member = line; });
      });
    }
    connect(comments_, &QPlainTextEdit::textChanged, this, &DetailsPanel::CommitComments);
    On(document.frame_changed, this, &DetailsPanel::Refresh);
  }

  QWidget* FirstField() const override { return name_; }

 private:
  void CommitComments() {
    if (comments_->isReadOnly()) return;
    document_.EditInfo(
        {"Edit Details", gesture_},
        [lines = LinesOf(comments_->toPlainText())](PatternInfo& info) { info.comments = lines; });
  }

  void Refresh() {
    // While keys are still on their way to the worker, its text is behind what has been typed.
    const auto& info = document_.frame().info;
    if (info == shown_ || document_.runner().HasJobs()) return;
    shown_ = info;
    ShowLine(*name_, info->name);
    ShowLine(*author_, info->author);
    const QSignalBlocker blocker(comments_);
    comments_->setReadOnly(!IsEditable(info->comments));
    const QString comments = comments_->isReadOnly() ? BeginningOf(info->comments)
                                                     : ToQt(absl::StrJoin(info->comments, "\n"));
    if (comments != comments_->toPlainText()) comments_->setPlainText(comments);
    note_->setText("Text that ends in … is too long to edit here. Saving keeps all of it.");
    note_->setVisible(name_->isReadOnly() || author_->isReadOnly() || comments_->isReadOnly());
  }

  Document& document_;
  QLabel* note_;
  QLineEdit* name_ = new QLineEdit;
  QLineEdit* author_ = new QLineEdit;
  QPlainTextEdit* comments_;
  std::shared_ptr<const PatternInfo> shown_;
  uint64_t gesture_;
};

}  // namespace

void AddDetailsPanel(WindowParts& parts) {
  Dock(parts, {"panel.details", "&Details", "Show the name, author and comments", "Alt+5"},
       new DetailsPanel(parts.document));
}

}  // namespace lifescope::viewer
