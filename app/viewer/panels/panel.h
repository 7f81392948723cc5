#pragma once

#include <QPushButton>
#include <QVBoxLayout>
#include <QWidget>
#include <functional>

#include "workspace/signal.h"

namespace lifescope::viewer {

// The common shape of what goes in a dock.
class Panel : public QWidget {
 public:
  QSize sizeHint() const override { return {290, 130}; }

  // The text field that gets the keyboard when the panel is opened. With none, keys stay commands.
  virtual QWidget* FirstField() const { return nullptr; }
  // Whether it has no use for more height than its content takes.
  virtual bool IsCompact() const { return false; }

  Signal<> resized;  // Its content.

 protected:
  Panel() : column_(new QVBoxLayout(this)) { column_->setContentsMargins(10, 6, 10, 10); }

  // Tab stays in the panel, since on the canvas the next letters typed would be commands.
  bool focusNextPrevChild(bool next) override {
    QWidget* const first = focusWidget();
    for (QWidget* widget = first; widget != nullptr;) {
      widget = next ? widget->nextInFocusChain() : widget->previousInFocusChain();
      if (widget == first) break;
      if (isAncestorOf(widget) && widget->isVisible() && widget->isEnabled() &&
          widget->focusProxy() == nullptr && (widget->focusPolicy() & Qt::TabFocus) != 0) {
        widget->setFocus(next ? Qt::TabFocusReason : Qt::BacktabFocusReason);
        break;
      }
    }
    return true;
  }

  QVBoxLayout& column() { return *column_; }

  // The button does not take the keyboard when it is clicked, so keys go on being commands.
  QPushButton* NewButton(const QString& text, const QString& tip,
                         const std::function<void()>& run) {
    auto* button = new QPushButton(text);
    button->setToolTip(tip);
    button->setFocusPolicy(Qt::TabFocus);
    connect(button, &QPushButton::clicked, this, run);
    return button;
  }

  void AddRow(std::initializer_list<QWidget*> widgets) {
    auto* row = new QHBoxLayout;
    for (QWidget* widget : widgets) row->addWidget(widget);
    column_->addLayout(row);
  }

 private:
  QVBoxLayout* column_;
};

}  // namespace lifescope::viewer
