#include "viewer/widgets/banner.h"

#include <QFrame>
#include <QLabel>
#include <QPushButton>
#include <QRegularExpression>
#include <QToolButton>
#include <array>

#include "viewer/qt_text.h"

namespace lifescope::viewer {

Banner::Banner(const Theme& theme, std::function<void(int)> resized)
    : theme_(theme), resized_(std::move(resized)), layout_(new QVBoxLayout(this)) {
  layout_->setContentsMargins({});
  layout_->setSpacing(0);
  hide();
}

void Banner::Show(Kind kind, const QString& text, const std::vector<Choice>& choices,
                  bool lasting) {
  constexpr int kMostRows = 3;
  int passing_rows = 0;
  for (QWidget* old : QList(rows_.rbegin(), rows_.rend())) {
    if (!old->property("lasting").toBool() &&
        (old->accessibleName() == text || ++passing_rows >= kMostRows))
      Dismiss(old);
  }
  auto* row = new QFrame;
  row->setProperty("role", std::array{"notice", "warning", "failure"}[static_cast<size_t>(kind)]);
  row->setProperty("lasting", lasting);
  row->setAccessibleName(text);
  auto* layout = new QHBoxLayout(row);
  layout->setContentsMargins(12, 4, 6, 4);
  QLabel* label = Paragraph();
  // A label cannot wrap a word such as a long path of Windows, and would cut off its end.
  static const QRegularExpression kLongWord(R"(([^\s/]{20})[^\s/]{20,}([^\s/]{50}))");
  label->setText(QString(text).replace(kLongWord, "\\1…\\2"));
  layout->addWidget(label, 1);
  for (const Choice& choice : choices) {
    auto* button = new QPushButton(choice.text);
    button->setFocusPolicy(Qt::TabFocus);
    connect(button, &QPushButton::clicked, this, [this, row, run = choice.run] {
      Dismiss(row);
      run();
    });
    layout->addWidget(button);
  }
  auto* close = new QToolButton;
  close->setIcon(theme_.Icon("close"));
  connect(&theme_, &Theme::Changed, close, [this, close] { close->setIcon(theme_.Icon("close")); });
  close->setToolTip("Dismiss (Esc)");
  close->setAccessibleName("Dismiss");
  connect(close, &QToolButton::clicked, this, [this, row] { Dismiss(row); });
  layout->addWidget(close);
  layout_->addWidget(row);
  rows_ << row;
  show();
}

void Banner::Dismiss(QWidget* row) {
  rows_.removeOne(row);
  row->hide();
  row->deleteLater();
  setVisible(!rows_.isEmpty());
}

void Banner::DismissAll() {
  for (QWidget* row : QList(rows_)) {
    if (!row->property("lasting").toBool()) Dismiss(row);
  }
}

void Banner::Withdraw(const QString& text) {
  for (QWidget* row : QList(rows_)) {
    if (row->accessibleName() == text) Dismiss(row);
  }
}

QStringList Banner::Messages() const {
  QStringList messages;
  for (const QWidget* row : rows_) messages << row->accessibleName();
  return messages;
}

}  // namespace lifescope::viewer
