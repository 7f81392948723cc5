#include "viewer/panels/soup_panel.h"

#include <QHideEvent>
#include <QRandomGenerator>

namespace lifescope::viewer {

SoupPanel::SoupPanel(WindowParts& parts, FileCommands& files)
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
  connect(&searcher_, &SoupSearcher::Changed, this, &SoupPanel::Refresh);
  Refresh();
}

void SoupPanel::Start() {
  parts_.settings.Set("soups/symmetry", symmetry_->currentText());
  const QString seed = seed_->text().isEmpty()
                           ? QString::number(QRandomGenerator::global()->generate())
                           : seed_->text();
  // The seed's field is about to be disabled, and Qt would pass its focus to any other widget.
  parts_.canvas.setFocus();
  searcher_.Start({seed.toStdString(), std::string(symmetry_->symmetry().name),
                   parts_.document.snapshot().rule().WithoutMarks()},
                  parts_.settings.engine_options().threads);
}

// Nothing else would show that every core is still at work.
void SoupPanel::hideEvent(QHideEvent* event) {
  if (!event->spontaneous() && searcher_.busy()) searcher_.Stop();
}

void SoupPanel::Open(const SoupTable::Row& row) {
  files_.AfterConfirming([this, soup = searcher_.SoupLoader(row.first_soup), code = row.code] {
    parts_.document.Load("Opening", soup, {}, false,
                         [this, code] { parts_.census.TakeAndFind(code); });
  });
}

QString SoupPanel::Status() const {
  const SoupTable& table = searcher_.table();
  if (table.soups == 0) {
    if (!searcher_.failure().isEmpty()) return searcher_.failure();
    return searcher_.busy() ? "Searching…"
                            : "Runs random soups and lists what they leave, rarest first. A click "
                              "on an object opens the soup that made it.";
  }
  const SoupRecipe& recipe = searcher_.recipe();
  return QString("%1 soups, %2 a second\n%3 kinds of object, %4 undecided\n%5, seed %6%7")
      .arg(Short(table.soups), Short(BigInt::FromDouble(table.soups_a_second)), Short(table.kinds),
           Short(table.undecided), Displayable(recipe.rule.ToString(), 40),
           Displayable(recipe.seed, 40),
           searcher_.failure().isEmpty() ? "" : "\n" + searcher_.failure());
}

void SoupPanel::Refresh() {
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

}  // namespace lifescope::viewer
