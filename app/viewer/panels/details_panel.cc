#include "viewer/panels/details_panel.h"

#include <QLabel>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "viewer/qt_text.h"

namespace lifescope::viewer {

DetailsPanel::DetailsPanel(Document& document)
    : document_(document), gesture_(document.NewGesture()) {
  for (const auto& [label, field] : {std::pair<QString, QWidget*>("Name", name_),
                                     std::pair<QString, QWidget*>("Author", author_),
                                     std::pair<QString, QWidget*>("Comments", comments_)}) {
    field->setAccessibleName(label);
    field->setObjectName(label);
    column().addWidget(PlainLabel(label, "quiet"));
    column().addWidget(field);
  }
  comments_->setTabChangesFocus(true);
  setFocusProxy(name_);
  connect(name_, &QLineEdit::textEdited, this, &DetailsPanel::Commit);
  connect(author_, &QLineEdit::textEdited, this, &DetailsPanel::Commit);
  connect(comments_, &QPlainTextEdit::textChanged, this, &DetailsPanel::Commit);
  connect(&document, &Document::FrameChanged, this, &DetailsPanel::Refresh);
}

PatternInfo DetailsPanel::Typed() const {
  PatternInfo info{name_->text().toStdString(), author_->text().toStdString(), {}};
  if (const std::string text = comments_->toPlainText().toStdString(); !text.empty())
    info.comments = absl::StrSplit(text, '\n');
  return info;
}

void DetailsPanel::Commit() { document_.SetInfo(Typed(), gesture_); }

void DetailsPanel::Refresh() {
  // While keys are still on their way to the worker, its text is behind what has been typed.
  const auto& info = document_.frame().info;
  if (info == shown_ || document_.runner().HasJobs()) return;
  shown_ = info;
  if (*info == Typed()) return;
  const QSignalBlocker blocker(comments_);
  name_->setText(ToQt(info->name));
  author_->setText(ToQt(info->author));
  name_->setCursorPosition(0);
  author_->setCursorPosition(0);
  comments_->setPlainText(ToQt(absl::StrJoin(info->comments, "\n")));
}

}  // namespace lifescope::viewer
