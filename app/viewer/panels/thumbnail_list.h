#pragma once

#include <QListWidget>
#include <functional>

#include "viewer/model/thumbnail.h"
#include "viewer/theme.h"

namespace lifescope::viewer {

// Rows of a thumbnail, a title and a quieter subtitle, all as plain text.
class ThumbnailList : public QListWidget {
 public:
  static constexpr int kSubtitleRole = Qt::UserRole;
  static constexpr int kThumbnailRole = Qt::UserRole + 1;
  // For the owner's use.
  static constexpr int kKeyRole = Qt::UserRole + 2;

  explicit ThumbnailList(const Theme& theme);

  void AddRow(const QString& title, const QString& subtitle, const Thumbnail& thumbnail,
              const QVariant& key) {
    SetRow(count(), title, subtitle, thumbnail, key);
  }
  // `row` may be one past the last.
  void SetRow(int row, const QString& title, const QString& subtitle, const Thumbnail& thumbnail,
              const QVariant& key);
  // Makes the list `rows` long, with `set_row` calling SetRow for each. The current row stays with
  // its key, the view does not scroll, and a click that spans the change is not lost. While the
  // pointer is over the list, its rows keep their order and new ones go last.
  void Refill(size_t rows, const std::function<void(int)>& set_row);
  // Has `chosen` called for a click on a row, and for Enter.
  void WhenChosen(std::function<void(const QListWidgetItem&)> chosen);

 protected:
  void keyPressEvent(QKeyEvent* event) override;
  void leaveEvent(QEvent* event) override;

 private:
  static constexpr int kRankRole = Qt::UserRole + 3;

  // The current row stays with its key.
  void SortBy(const std::function<int(const QListWidgetItem&)>& rank);

  std::function<void(const QListWidgetItem&)> chosen_;
};

}  // namespace lifescope::viewer
