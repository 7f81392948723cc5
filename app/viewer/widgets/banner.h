#pragma once

#include <QVBoxLayout>
#include <QWidget>
#include <functional>
#include <vector>

#include "viewer/theme.h"

namespace lifescope::viewer {

// Messages over the top of the canvas. One never blocks the window, nor moves the cells. It stays
// until the user dismisses it, newer ones push it out, or another pattern is opened.
class Banner : public QWidget {
 public:
  enum class Kind { kNotice, kWarning, kFailure };
  struct Choice {
    QString text;
    std::function<void()> run;
  };

  // `resized` is told how much of the canvas is covered.
  Banner(const Theme& theme, std::function<void(int)> resized);

  // Making a choice also dismisses the message. A `lasting` one survives DismissAll.
  void Show(Kind kind, const QString& text, const std::vector<Choice>& choices = {},
            bool lasting = false);
  void DismissAll();
  // Dismisses the message with this text, if it is shown.
  void Withdraw(const QString& text);
  QStringList Messages() const;

 protected:
  void resizeEvent(QResizeEvent* /*event*/) override { resized_(height()); }
  void hideEvent(QHideEvent* /*event*/) override { resized_(0); }
  void showEvent(QShowEvent* /*event*/) override { resized_(height()); }

 private:
  void Dismiss(QWidget* row);

  const Theme& theme_;
  std::function<void(int)> resized_;
  QVBoxLayout* layout_;
  QList<QWidget*> rows_;
};

}  // namespace lifescope::viewer
