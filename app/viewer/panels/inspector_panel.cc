#include "viewer/panels/inspector_panel.h"

#include <QClipboard>
#include <QGuiApplication>

#include "analysis/wording.h"
#include "viewer/qt_text.h"

namespace lifescope::viewer {

InspectorPanel::InspectorPanel(Workspace& workspace)
    : analyst_(workspace.analyst),
      subject_(Paragraph("quiet")),
      headline_(Paragraph("heading")),
      copy_(NewButton("Copy", "Copy the apgcode",
                      [this] { QGuiApplication::clipboard()->setText(apgcode_->text()); })),
      cancel_(NewButton("Cancel", "Stop looking", [this] { analyst_.Cancel(); })) {
  headline_->setObjectName("headline");
  apgcode_->setReadOnly(true);
  apgcode_->setMaxLength(INT_MAX);
  apgcode_->setAccessibleName("Apgcode");
  apgcode_->setToolTip("The apgcode: the object's standard name, which also holds its cells");
  figures_->setHorizontalSpacing(16);
  column().addWidget(headline_);
  column().addWidget(subject_);
  column().addLayout(figures_);
  AddRow({apgcode_, copy_});
  column().addStretch();
  QPushButton* identify =
      NewButton("Identify Now", "Identify the selection, or else the pattern as it is now (F6)",
                [this] { analyst_.IdentifyPresent(); });
  AddRow({identify, cancel_});
  setFocusProxy(identify);
  connect(&analyst_, &Analyst::Changed, this, &InspectorPanel::Refresh);
  Refresh();
}

void InspectorPanel::Refresh() {
  const std::optional<Finding>& finding = analyst_.latest();
  const Identity identity = finding ? finding->identity : Identity();
  headline_->setText(finding ? ToQt(Headline(identity)) : "");
  headline_->setVisible(finding.has_value());
  subject_->setText(finding ? finding->subject : analyst_.state());
  while (figures_->rowCount() > 0) figures_->removeRow(0);
  for (const auto& [label, value] : Figures(identity))
    figures_->addRow(PlainLabel(ToQt(label), "quiet"), PlainLabel(ToQt(value)));
  apgcode_->setText(ToQt(identity.apgcode));
  apgcode_->setCursorPosition(0);
  apgcode_->setVisible(!identity.apgcode.empty());
  copy_->setVisible(!identity.apgcode.empty());
  cancel_->setVisible(analyst_.busy());
}

}  // namespace lifescope::viewer
