#include <QLabel>

#include "viewer/panels/docks.h"
#include "viewer/panels/thumbnail_list.h"

namespace lifescope::viewer {
namespace {

// Shows the CensusTaker's table.
class CensusPanel : public Panel {
 public:
  explicit CensusPanel(WindowParts& parts)
      : census_(parts.census),
        headline_(Paragraph("heading")),
        list_(new ThumbnailList(parts.theme)),
        go_(NewButton("Go There", "Go to the generation that was counted",
                      [&parts] {
                        parts.document.Travel({"Go to Generation"},
                                              {parts.census.table().generation.value_or(0)},
                                              [&parts] { parts.camera.RevealIfLost(); });
                      })),
        cancel_(NewButton("Cancel", "Stop counting", [this] { census_.Cancel(); })),
        further_(NewButton("Search Further", "Count with no limit, until cancelled",
                           [this] { census_.Take(INT64_MAX); })) {
    list_->setObjectName("census");
    list_->setAccessibleName("Census");
    list_->setFocusPolicy(Qt::TabFocus);
    column().addWidget(headline_);
    column().addWidget(remark_);
    column().addWidget(list_);
    AddRow({go_, further_, cancel_});
    setFocusProxy(list_);
    list_->WhenChosen([this](const QListWidgetItem& row) { census_.Find(list_->row(&row)); });
    On(census_.changed, this, &CensusPanel::Refresh);
  }

 protected:
  void showEvent(QShowEvent* /*event*/) override { census_.SetWatched(true); }
  void hideEvent(QHideEvent* /*event*/) override { census_.SetWatched(false); }

 private:
  void Refresh() {
    const CensusTable& table = census_.table();
    headline_->setText(table.headline);
    list_->clear();
    for (const CensusTable::Row& row : table.rows)
      list_->AddRow(Short(row.matches.count) + " × " + row.name, row.code, row.thumbnail, {});
    remark_->setText(table.remark);
    remark_->setVisible(!table.remark.isEmpty());
    further_->setVisible(table.met_limit);
    go_->setVisible(table.generation.has_value());
    cancel_->setVisible(census_.busy());
  }

  CensusTaker& census_;
  QLabel* headline_;
  ThumbnailList* list_;
  QPushButton* go_;
  QPushButton* cancel_;
  QPushButton* further_;
  QLabel* remark_ = Paragraph();
};

}  // namespace

void AddCensusPanel(WindowParts& parts) {
  const auto show = Dock(
      parts, {"panel.census", "&Census", "Show what the pattern settles into", "Alt+3", "census"},
      new CensusPanel(parts));
  parts.actions.Add(
      {"analyse.census", "Take a Cen&sus", "Count what the pattern settles into", "F7"},
      [show, &parts] {
        show();
        parts.census.Take();
      });
}

}  // namespace lifescope::viewer
