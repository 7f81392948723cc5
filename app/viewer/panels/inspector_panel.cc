#include "viewer/panels/inspector_panel.h"

#include <QClipboard>
#include <QGuiApplication>

#include "lifescope/words.h"
#include "viewer/dialogs/form.h"
#include "viewer/qt_text.h"

namespace lifescope::viewer {

InspectorPanel::InspectorPanel(WindowParts& parts)
    : analyst_(parts.analyst),
      subject_(Paragraph("quiet")),
      headline_(Paragraph("heading")),
      copy_(NewButton("Copy", "Copy the apgcode",
                      [this] { QGuiApplication::clipboard()->setText(apgcode_->text()); })),
      cancel_(NewButton("Cancel", "Stop looking", [this] { analyst_.Cancel(); })),
      further_(NewButton("Search Further…", "Search with no limit, or try a period that you know",
                         [this] { SearchFurther(); })) {
  headline_->setObjectName("headline");
  apgcode_->setReadOnly(true);
  apgcode_->setMaxLength(INT_MAX);
  apgcode_->setAccessibleName("Apgcode");
  apgcode_->setToolTip("The apgcode: the object's standard name, which also holds its cells");
  figures_->setHorizontalSpacing(16);
  column().addWidget(headline_);
  column().addWidget(subject_);
  column().addLayout(figures_);
  column().addWidget(note_);
  AddRow({apgcode_, copy_});
  column().addStretch();
  QPushButton* identify =
      NewButton("Identify Now", "Identify the selection, or else the pattern as it is now (F6)",
                [this] { analyst_.IdentifyPresent(); });
  AddRow({identify, further_, cancel_});
  setFocusProxy(identify);
  connect(&analyst_, &Analyst::Changed, this, &InspectorPanel::Refresh);
  Refresh();
}

void InspectorPanel::SearchFurther() {
  Form form(*this, "Search Further", "Search");
  auto* field = form.Add("&Period, if you know it", new QLineEdit);
  std::optional<int64_t> period;
  const auto check = [&] {
    const absl::StatusOr<BigInt> count = ParseCount(field->text().toStdString());
    const bool is_valid = count.ok() && *count >= 1 && *count <= kLongestGivenPeriod;
    period = is_valid ? count->ToInt64() : std::nullopt;
    is_valid || field->text().isEmpty()
        ? form.SetNote("The search goes on until it has an answer, or you cancel it.")
        : form.SetNote("A period is a whole number from 1 to 10^14.", true);
  };
  connect(field, &QLineEdit::textChanged, &form, check);
  check();
  if (form.Ask()) analyst_.IdentifyPresent({}, INT64_MAX, period);
}

void InspectorPanel::Refresh() {
  const std::optional<Finding>& finding = analyst_.latest();
  const Identity identity = finding ? finding->identity : Identity();
  headline_->setText(finding ? ToQt(Headline(identity)) : "");
  headline_->setVisible(finding.has_value());
  subject_->setText(finding ? finding->subject : analyst_.state());
  while (figures_->rowCount() > 0) figures_->removeRow(0);
  for (const auto& [label, value] : Figures(identity)) {
    QLabel* text = PlainLabel(ToQt(value));
    text->setWordWrap(true);
    figures_->addRow(PlainLabel(ToQt(label), "quiet"), text);
  }
  note_->setText(finding && analyst_.busy() ? analyst_.state() : ToQt(LimitText(identity)));
  note_->setVisible(!note_->text().isEmpty());
  further_->setVisible(identity.limit_met != SearchLimit::kNone);
  apgcode_->setText(ToQt(identity.apgcode));
  apgcode_->setCursorPosition(0);
  apgcode_->setVisible(!identity.apgcode.empty());
  copy_->setVisible(!identity.apgcode.empty());
  cancel_->setVisible(analyst_.busy());
}

}  // namespace lifescope::viewer
