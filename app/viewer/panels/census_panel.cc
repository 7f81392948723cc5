#include "viewer/panels/census_panel.h"

#include "viewer/qt_text.h"

namespace lifescope::viewer {

CensusPanel::CensusPanel(WindowParts& parts)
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
  connect(&census_, &CensusTaker::Changed, this, &CensusPanel::Refresh);
}

void CensusPanel::Refresh() {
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

}  // namespace lifescope::viewer
