#include "viewer/panels/thumbnail_list.h"

#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QTextLayout>
#include <map>

#include "viewer/qt_text.h"

namespace lifescope::viewer {
namespace {

constexpr int kRowPadding = 5;

// The last of at most `most` lines is cut short if need be.
QStringList Wrapped(const QString& text, const QFont& font, int width, qsizetype most) {
  QTextLayout layout(text, font);
  QTextOption option;
  option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
  layout.setTextOption(option);
  layout.beginLayout();
  QStringList lines;
  for (QTextLine line = layout.createLine(); line.isValid() && lines.size() < most;
       line = layout.createLine()) {
    line.setLineWidth(width);
    const QString rest = text.mid(line.textStart());
    lines << (lines.size() + 1 < most ? rest.left(line.textLength())
                                      : QFontMetrics(font).elidedText(rest, Qt::ElideRight, width));
  }
  layout.endLayout();
  return lines;
}

class RowPainter : public QStyledItemDelegate {
 public:
  RowPainter(const Theme& theme, QObject* parent) : QStyledItemDelegate(parent), theme_(theme) {}

  QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
    return {kThumbnailSide,
            std::max(kThumbnailSide, 3 * option.fontMetrics.height()) + 2 * kRowPadding};
  }

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    painter->save();
    painter->setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter->setPen(Qt::NoPen);
    if (option.state.testAnyFlags(QStyle::State_Selected | QStyle::State_MouseOver)) {
      painter->setBrush(
          theme_.Colour(option.state.testFlag(QStyle::State_Selected) ? "chosen" : "hover"));
      painter->drawRoundedRect(option.rect, 6, 6);
    }
    const QRect picture(
        option.rect.topLeft() + QPoint(kRowPadding, (option.rect.height() - kThumbnailSide) / 2),
        QSize(kThumbnailSide, kThumbnailSide));
    painter->setBrush(QColor(theme_.cells().background));
    painter->drawRoundedRect(picture, 5, 5);
    painter->drawImage(picture, ImageOf(index.data(ThumbnailList::kThumbnailRole).toByteArray(),
                                        theme_.cells(), theme_.dark()));
    // There are three lines. The title takes two if it needs them.
    const QRect area = option.rect.adjusted(kThumbnailSide + 3 * kRowPadding, 0, -kRowPadding, 0);
    QFont bold = option.font;
    bold.setWeight(QFont::DemiBold);
    const QStringList title =
        Wrapped(index.data(Qt::DisplayRole).toString(), bold, area.width(), 2);
    const QStringList subtitle = Wrapped(index.data(ThumbnailList::kSubtitleRole).toString(),
                                         option.font, area.width(), 3 - title.size());
    const int pitch = option.fontMetrics.height();
    QRect line(area.left(),
               area.center().y() + 1 - static_cast<int>(title.size() + subtitle.size()) * pitch / 2,
               area.width(), pitch);
    const auto write = [&](const QStringList& lines, const QFont& font, const char* colour) {
      painter->setFont(font);
      painter->setPen(theme_.Colour(colour));
      for (const QString& text : lines)
        painter->drawText(std::exchange(line, line.translated(0, pitch)), 0, text);
    };
    write(title, bold, "text");
    write(subtitle, option.font, "quiet");
    painter->restore();
  }

 private:
  const Theme& theme_;
};

}  // namespace

ThumbnailList::ThumbnailList(const Theme& theme) {
  setItemDelegate(new RowPainter(theme, this));
  setUniformItemSizes(true);
  connect(&theme, &Theme::Changed, this, [this] { viewport()->update(); });
  setMouseTracking(true);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setVerticalScrollMode(ScrollPerPixel);
}

void ThumbnailList::SetRow(int row, const QString& title, const QString& subtitle,
                           const Thumbnail& thumbnail, const QVariant& key) {
  QListWidgetItem* entry = row < count() ? item(row) : new QListWidgetItem(this);
  entry->setText(title);
  entry->setToolTip(PlainToolTip(title + "\n" + subtitle));
  entry->setData(kSubtitleRole, subtitle);
  entry->setData(Qt::AccessibleDescriptionRole, subtitle);
  entry->setData(kThumbnailRole, thumbnail);
  entry->setData(kKeyRole, key);
}

void ThumbnailList::WhenChosen(std::function<void(const QListWidgetItem&)> chosen) {
  chosen_ = std::move(chosen);
  connect(this, &QListWidget::itemClicked, this,
          [this](const QListWidgetItem* row) { chosen_(*row); });
}

void ThumbnailList::keyPressEvent(QKeyEvent* event) {
  const bool is_enter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
  if (is_enter && chosen_ && currentItem() != nullptr) return chosen_(*currentItem());
  QListWidget::keyPressEvent(event);
}

void ThumbnailList::Refill(size_t rows, const std::function<void(int)>& set_row) {
  const QSignalBlocker blocker(this);
  const QVariant current = currentItem() == nullptr ? QVariant() : currentItem()->data(kKeyRole);
  QHash<QString, int> places;
  for (int row = 0; underMouse() && row < count(); ++row)
    places[item(row)->data(kKeyRole).toString()] = row;
  setAutoScroll(false);
  while (static_cast<size_t>(count()) > rows) delete item(count() - 1);
  setCurrentRow(-1);
  for (int row = 0; static_cast<size_t>(row) < rows; ++row) {
    set_row(row);
    item(row)->setData(kRankRole, row);
    if (item(row)->data(kKeyRole) == current) setCurrentRow(row);
  }
  setAutoScroll(true);
  if (underMouse())
    SortBy([&](const QListWidgetItem& row) {
      return places.value(row.data(kKeyRole).toString(), INT_MAX);
    });
}

void ThumbnailList::SortBy(const std::function<int(const QListWidgetItem&)>& rank) {
  const QSignalBlocker blocker(this);
  const QVariant current = currentItem() == nullptr ? QVariant() : currentItem()->data(kKeyRole);
  std::multimap<int, QListWidgetItem> sorted;
  for (int row = 0; row < count(); ++row) sorted.emplace(rank(*item(row)), *item(row));
  setAutoScroll(false);
  int row = 0;
  for (const auto& [place, content] : sorted) {
    *item(row) = content;
    if (current.isValid() && content.data(kKeyRole) == current) setCurrentRow(row);
    ++row;
  }
  setAutoScroll(true);
  viewport()->update();
}

void ThumbnailList::leaveEvent(QEvent* event) {
  if (count() > 0 && item(0)->data(kRankRole).isValid())
    SortBy([](const QListWidgetItem& row) { return row.data(kRankRole).toInt(); });
  QListWidget::leaveEvent(event);
}

}  // namespace lifescope::viewer
