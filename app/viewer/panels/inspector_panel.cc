#include <QClipboard>
#include <QFormLayout>
#include <QGuiApplication>
#include <QLabel>
#include <QLineEdit>

#include "lifescope/words.h"
#include "viewer/dialogs/form.h"
#include "viewer/panels/docks.h"

namespace lifescope::viewer {
namespace {

QWidget* NewFigure(const QString& text) {
  QLabel* label = PlainLabel(text);
  label->setWordWrap(true);
  return label;
}

// A long rule has no blank at which to wrap, and people will want to copy it.
QWidget* NewRuleField(const QString& rule) {
  auto* field = new QLineEdit(rule);
  field->setReadOnly(true);
  field->setCursorPosition(0);
  field->setToolTip(PlainToolTip(rule));
  field->setFocusPolicy(Qt::ClickFocus);
  return field;
}

// Shows the Analyst's newest finding.
class InspectorPanel : public Panel {
 public:
  explicit InspectorPanel(WindowParts& parts)
      : analyst_(parts.analyst),
        subject_(Paragraph("quiet")),
        headline_(Paragraph("heading")),
        copy_(NewButton("Copy", "Copy the apgcode",
                        [this] { QGuiApplication::clipboard()->setText(apgcode_->text()); })),
        cancel_(NewButton("Cancel", "Stop looking", [this] { analyst_.Cancel(); })),
        further_(NewButton("Search Further…", "Search with no limit, or try a period that you know",
                           [this] { SearchFurther(); })),
        go_on_(NewButton("Go On", "Look for longer", [this] { analyst_.GoOn(); })) {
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
    AddRow({identify, go_on_, further_, cancel_});
    setFocusProxy(identify);
    On(analyst_.changed, this, &InspectorPanel::Refresh);
    Refresh();
  }

  bool IsCompact() const override { return true; }

 private:
  void SearchFurther() {
    Form form(*this, "Search Further", "Search");
    std::optional<int64_t> period;
    const auto check = [&](const std::string& text) -> absl::StatusOr<QString> {
      const BigInt count = ParseCount(text).value_or(0);
      period = count >= 1 && count <= kLongestGivenPeriod ? count.ToInt64() : std::nullopt;
      if (period || text.empty())
        return "The search goes on until it has an answer, or you cancel it.";
      return absl::OutOfRangeError("A period is a whole number from 1 to 10^14.");
    };
    if (form.Ask(form.Add("&Period, if you know it", new QLineEdit), check))
      analyst_.IdentifyPresent({}, INT64_MAX, period);
  }

  void Refresh() {
    const std::optional<Finding>& finding = analyst_.latest();
    const Identity identity = finding ? finding->identity : Identity();
    headline_->setText(finding ? HeadlineOf(*finding) : "");
    headline_->setVisible(finding.has_value());
    subject_->setText(finding ? finding->subject : analyst_.state());
    while (figures_->rowCount() > 0) figures_->removeRow(0);
    for (const auto& [label, value] : Figures(identity)) {
      const bool is_rule = identity.rules && (value == identity.rules->least.ToString() ||
                                              value == identity.rules->greatest.ToString());
      QWidget* text = is_rule ? NewRuleField(ToQt(value)) : NewFigure(ToQt(value));
      figures_->addRow(PlainLabel(ToQt(label), "quiet"), text);
    }
    note_->setText(finding && analyst_.busy() ? analyst_.state() : ToQt(LimitText(identity)));
    note_->setVisible(!note_->text().isEmpty());
    const bool is_cut_short = finding && finding->is_cut_short;
    go_on_->setVisible(is_cut_short);
    further_->setVisible(identity.limit_met != SearchLimit::kNone && !is_cut_short);
    apgcode_->setText(ToQt(identity.apgcode));
    apgcode_->setCursorPosition(0);
    apgcode_->setVisible(!identity.apgcode.empty());
    copy_->setVisible(!identity.apgcode.empty());
    cancel_->setVisible(analyst_.busy());
    // Its height should not jump while it is looking.
    if (finding) resized();
  }

  Analyst& analyst_;
  QLabel* subject_;
  QLabel* headline_;
  QFormLayout* figures_ = new QFormLayout;
  QLineEdit* apgcode_ = new QLineEdit;
  QPushButton* copy_;
  QPushButton* cancel_;
  QPushButton* further_;
  QPushButton* go_on_;
  QLabel* note_ = Paragraph("quiet");
};

}  // namespace

void AddInspectorPanel(WindowParts& parts) {
  const auto show = Dock(
      parts,
      {"panel.inspector", "&Inspector", "Show the period, speed and name", "Alt+2", "inspector"},
      new InspectorPanel(parts));
  parts.actions.Add(
      {"analyse.identify", "Identify &Now", "Identify the selection or the pattern", "F6"},
      [show, &parts] {
        show();
        parts.analyst.IdentifyPresent();
      });
}

}  // namespace lifescope::viewer
