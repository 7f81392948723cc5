#include "viewer/panels/census_panel.h"

#include "viewer/qt_text.h"

namespace lifescope::viewer {

CensusPanel::CensusPanel(Workspace& workspace)
    : census_(workspace.census),
      headline_(Paragraph("heading")),
      list_(new ThumbnailList(workspace.theme)),
      go_(NewButton("Go There", "Go to the generation at which the pattern settles",
                    [&workspace] {
                      workspace.document.Travel({"Go to Generation"},
                                                {workspace.census.table().settles_at.value_or(0)},
                                                [&workspace] { workspace.camera.RevealIfLost(); });
                    })),
      cancel_(NewButton("Cancel", "Stop counting", [this] { census_.Cancel(); })) {
  list_->setAccessibleName("Census");
  list_->setFocusPolicy(Qt::TabFocus);
  column().addWidget(headline_);
  column().addWidget(list_);
  AddRow({go_, cancel_});
  setFocusProxy(list_);
  connect(&census_, &CensusTaker::Changed, this, &CensusPanel::Refresh);
}

void CensusPanel::Refresh() {
  const CensusTable& table = census_.table();
  headline_->setText(table.headline);
  list_->clear();
  for (const CensusTable::Row& row : table.rows)
    list_->AddRow(row.title, row.apgcode, row.thumbnail, {});
  go_->setVisible(table.settles_at.has_value());
  cancel_->setVisible(census_.busy());
}

}  // namespace lifescope::viewer
