#include <QHideEvent>
#include <QLabel>
#include <QLineEdit>
#include <QRandomGenerator>

#include "viewer/panels/docks.h"
#include "viewer/panels/thumbnail_list.h"
#include "viewer/widgets/symmetry_box.h"

namespace lifescope::viewer {
namespace {

// Starts and stops the SoupSearcher, and shows its tally.
class SoupPanel : public Panel {
 public:
  SoupPanel(WindowParts& parts, FileCommands& files)
      : parts_(parts),
        files_(files),
        searcher_(parts.soups),
        symmetry_(new SymmetryBox(parts.settings.Get("soups/symmetry").toString())),
        toggle_(NewButton("", "Search soups under the present rule, or stop",
                          [this] { searcher_.busy() ? searcher_.Stop() : Start(); })),
        list_(new ThumbnailList(parts.theme)) {
    seed_->setObjectName("soup_seed");
    seed_->setAccessibleName("Seed");
    seed_->setPlaceholderText("Any seed");
    seed_->setToolTip("The same seed gives the same soups");
    seed_->setMaxLength(200);
    list_->setObjectName("soup_objects");
    list_->setAccessibleName("Objects found, rarest first");
    list_->setFocusPolicy(Qt::TabFocus);
    symmetry_->setFocusPolicy(Qt::TabFocus);
    AddRow({symmetry_, seed_, toggle_});
    column().addWidget(list_, 1);
    column().addWidget(status_);
    setFocusProxy(list_);
    list_->WhenChosen(
        [this](const QListWidgetItem& row) { Open(searcher_.table().rows[list_->row(&row)]); });
    connect(seed_, &QLineEdit::returnPressed, this, &SoupPanel::Start);
    On(searcher_.changed, this, &SoupPanel::Refresh);
    Refresh();
  }

  QSize sizeHint() const override { return {290, 320}; }
  QWidget* FirstField() const override { return seed_; }
  // Searches under the rule of the open pattern.
  void Start() {
    parts_.settings.Set("soups/symmetry", symmetry_->currentText());
    const QString seed = seed_->text().isEmpty()
                             ? QString::number(QRandomGenerator::global()->generate())
                             : seed_->text();
    // The seed's field is about to be disabled, and Qt would pass its focus to any other widget.
    parts_.canvas.setFocus();
    searcher_.Start({seed.toStdString(), symmetry_->currentText().toStdString(),
                     parts_.document.snapshot().rule().WithoutMarks()},
                    parts_.settings.engine_options().threads);
  }

 protected:
  // Nothing else would show that every core is still at work.
  void hideEvent(QHideEvent* event) override {
    if (!event->spontaneous() && searcher_.busy()) searcher_.Stop();
  }

 private:
  void Open(const SoupTable::Row& row) {
    files_.AfterConfirming([this, soup = searcher_.SoupLoader(row.first_soup), code = row.code] {
      parts_.document.Load("Opening", soup, {}, false,
                           [this, code] { parts_.census.TakeAndFind(code); });
    });
  }

  QString Status() const {
    const SoupTable& table = searcher_.table();
    if (table.soups == 0) {
      if (!searcher_.failure().isEmpty()) return searcher_.failure();
      return searcher_.busy()
                 ? "Searching…"
                 : "Runs random soups and lists what they leave, rarest first. A click "
                   "on an object opens the soup that made it.";
    }
    const SoupRecipe& recipe = searcher_.recipe();
    return QString("%1 soups, %2 a second\n%3 kinds of object, %4 undecided\n%5, seed %6%7")
        .arg(Short(table.soups), Short(BigInt::FromDouble(table.soups_a_second)),
             Short(table.kinds), Short(table.undecided), Displayable(recipe.rule.ToString(), 40),
             Displayable(recipe.seed, 40),
             searcher_.failure().isEmpty() ? "" : "\n" + searcher_.failure());
  }

  void Refresh() {
    const std::vector<SoupTable::Row>& rows = searcher_.table().rows;
    list_->Refill(rows.size(), [&](int index) {
      const SoupTable::Row& row = rows[index];
      list_->SetRow(index, Short(row.count) + " × " + row.name, row.code, row.thumbnail, row.code);
    });
    toggle_->setText(searcher_.busy() ? "Stop" : "Search");
    symmetry_->setEnabled(!searcher_.busy());
    seed_->setEnabled(!searcher_.busy());
    status_->setText(Status());
  }

  WindowParts& parts_;
  FileCommands& files_;
  SoupSearcher& searcher_;
  SymmetryBox* symmetry_;
  QLineEdit* seed_ = new QLineEdit;
  QPushButton* toggle_;
  ThumbnailList* list_;
  QLabel* status_ = Paragraph("quiet");
};

}  // namespace

void AddSoupPanel(WindowParts& parts, FileCommands& files) {
  auto* soups = new SoupPanel(parts, files);
  const auto show = Dock(
      parts,
      {"panel.soups", "S&oup Search", "Show the search of random soups for rare objects", "Alt+7"},
      soups);
  parts.actions.Add(
      {"analyse.search_soups", "Sea&rch Soups", "Run random soups, and list what they leave"}, [=] {
        show();
        soups->Start();
      });
}

}  // namespace lifescope::viewer
