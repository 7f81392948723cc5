#include <QClipboard>
#include <QGuiApplication>
#include <QHideEvent>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpressionValidator>
#include <map>

#include "base/path_text.h"
#include "lifescope/words.h"
#include "viewer/dialogs/dialogs.h"
#include "viewer/model/soup_finds.h"
#include "viewer/panels/docks.h"
#include "viewer/panels/thumbnail_list.h"
#include "viewer/paths.h"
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
        symmetry_(new SymmetryBox(parts.settings.Get("soups/symmetry").toString(), {},
                                  /*with_strips=*/true)),
        list_(new ThumbnailList(parts.theme)) {
    Name(*seed_, "soup_seed", "Seed: the same one gives the same soups as on Catagolue");
    Name(*kind_, "soup_kind", "Show only finds of this kind");
    Name(*period_, "soup_period", "Show only finds of this period");
    Name(*cells_, "soup_cells", "Show only objects with at least so many cells");
    Name(*samples_, "soup_samples", "Soups that make it");
    seed_->setPlaceholderText("Any seed");
    seed_->setMaxLength(200);
    kind_->addItems(
        {"All kinds", "Still lifes", "Oscillators", "Spaceships", "Growth", "Long-lived"});
    period_->setPlaceholderText("Period");
    cells_->setPlaceholderText("Least cells");
    for (QLineEdit* field : {period_, cells_}) {
      field->setValidator(new QRegularExpressionValidator(QRegularExpression("[0-9]{0,6}"), this));
      connect(field, &QLineEdit::textChanged, this, &SoupPanel::Refresh);
    }
    list_->setObjectName("soup_objects");
    list_->setAccessibleName("Finds, the notable first");
    for (QWidget* widget : std::initializer_list<QWidget*>{list_, symmetry_, kind_, samples_})
      widget->setFocusPolicy(Qt::TabFocus);
    samples_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    AddRow({symmetry_, seed_, toggle_});
    AddRow({kind_, period_, cells_});
    column().addWidget(failure_);
    column().addWidget(notice_);
    column().addWidget(list_, 1);
    AddRow({samples_, copy_});
    column().addWidget(status_);
    AddRow({resume_, open_, save_});
    setFocusProxy(list_);

    list_->WhenChosen([this](const QListWidgetItem& row) { Choose(rows_[list_->row(&row)]); });
    connect(samples_, &QComboBox::activated, this, &SoupPanel::OpenSample);
    connect(kind_, &QComboBox::currentIndexChanged, this, &SoupPanel::Refresh);
    connect(seed_, &QLineEdit::returnPressed, this, &SoupPanel::Start);
    On(searcher_.changed, this, &SoupPanel::Refresh);
    Refresh();
  }

  QSize sizeHint() const override { return {290, 420}; }
  QWidget* FirstField() const override { return seed_; }

  // Searches under the rule of the open pattern.
  void Start() {
    if (!MayForgetSearch(parts_)) return;
    parts_.settings.Set("soups/symmetry", symmetry_->currentText());
    // The seed's field is about to be disabled, and Qt would pass its focus to any other widget.
    parts_.canvas.setFocus();
    searcher_.Start(
        {seed_->text().isEmpty() ? NewSoupSeed() : seed_->text().toStdString(),
         symmetry_->currentText().toStdString(), parts_.document.snapshot().rule().WithoutMarks()},
        Threads());
  }

 protected:
  // Nothing else would show that every core is still at work.
  void hideEvent(QHideEvent* event) override {
    if (!event->spontaneous() && searcher_.busy()) searcher_.Stop();
  }

 private:
  static constexpr size_t kMostRows = 500;

  struct Row {
    std::string key;
    QString title;
    QString code;  // As in CensusTable.
    std::vector<SoupId> samples;
    Snapshot example = {};
    int age_of_growth = 0;  // At which it shows, if it is growth.
  };

  static void Name(QWidget& widget, const char* name, const QString& help) {
    widget.setObjectName(name);
    widget.setAccessibleName(help);
    widget.setToolTip(help);
  }

  int Threads() const { return parts_.settings.engine_options().threads; }
  SoupRecipe RecipeOfSample() const { return searcher_.tally()->RecipeOf(Sample().seed); }
  const SoupId& Sample() const { return chosen_.samples[samples_->currentIndex()]; }

  void Choose(const Row& row) {
    chosen_ = row;
    samples_->clear();
    const bool has_one_seed = row.samples.front().seed == row.samples.back().seed;
    for (const SoupId& soup : row.samples)
      samples_->addItem("Soup " + QString::number(soup.number) +
                        (has_one_seed ? "" : " of " + Displayable(soup.seed, 40)));
    Refresh();
    OpenSample();
  }

  void OpenSample() {
    const auto load = [recipe = RecipeOfSample(), number = Sample().number](
                          Universe& universe, const ReadOptions&) -> absl::StatusOr<LoadedPattern> {
      ASSIGN_OR_RETURN(const Snapshot soup, MakeSoup(universe, recipe, number));
      return LoadedPattern{
          soup,
          {.name = "Soup " + std::to_string(number), .comments = {SoupAddress(recipe, number)}}};
    };
    const auto show_find = [this, code = chosen_.code, age = chosen_.age_of_growth] {
      if (age == 0) return parts_.census.TakeAndFind(code);
      parts_.workspace.Run(
          "run.go_to", {{"generation", age}},
          [this](const absl::StatusOr<Values>&) { parts_.workspace.Run("view.fit"); });
    };
    files_.AfterConfirming(
        [this, load, show_find] { parts_.document.Load("Opening", load, {}, false, show_find); });
  }

  void CopyAddress() {
    QGuiApplication::clipboard()->setText(ToQt(SoupAddress(RecipeOfSample(), Sample().number)));
    parts_.document.advised("Copied the soup's address. Pasting it gives the soup.");
  }

  std::vector<Row> RowsOf(const SoupTally& tally) const {
    const FindFilter filter{FindFilter::Kind{kind_->currentIndex()}, period_->text().toInt(),
                            cells_->text().toInt()};
    std::vector<Row> rows;
    if (tally.undecided > 0 &&
        (filter == FindFilter() || filter == FindFilter{FindFilter::Kind::kLongLived})) {
      Row& row = rows.emplace_back(
          Row{"undecided", Short(tally.undecided) + " × Undecided", "Passed a limit"});
      for (const SoupTally::Batch& batch : tally.batches) {
        for (size_t i = 0; i < batch.undecided.size() && row.samples.size() < kMostRows; ++i)
          row.samples.push_back({batch.seed, batch.undecided[i]});
      }
    }
    for (const SoupTally::Entry* find : NotableFinds(tally, filter)) {
      if (rows.size() == kMostRows) break;
      rows.push_back({find->key, Short(find->count) + " × " + ToQt(TitleOf(*find)),
                      ToQt(CodeOrDescription(*find)), find->samples, find->example});
      if (find->category == SoupTally::Category::kLinearGrowth) rows.back().age_of_growth = 5000;
      if (find->category == SoupTally::Category::kIrregularGrowth) rows.back().age_of_growth = 500;
    }
    return rows;
  }

  QString Notice() const {
    if (!rows_.empty()) return {};
    if (searcher_.tally())
      return searcher_.tally()->entries.empty() ? "No soup has left anything."
                                                : "No find matches the filters.";
    return searcher_.busy() ? "Searching…"
                            : "Runs random soups and lists what they leave, the notable first. A "
                              "click on a find opens a soup that made it.";
  }

  QString Status() const {
    if (!searcher_.tally()) return {};
    const SoupTally& tally = *searcher_.tally();
    const QString rate = Short(BigInt::FromDouble(searcher_.soups_a_second())) + " a second";
    QStringList lines = {
        ToQt(Counted(tally.soups, "soup")) + ", " +
            (searcher_.busy() ? rate : ToQt(Counted(tally.entries.size(), "kind") + " of find")),
        ToQt(tally.symmetry) + " in " + Displayable(tally.rule.ToString(), 40) + ", seed " +
            Displayable(tally.batches.back().seed, 40)};
    if (!searcher_.file().empty())
      lines << "Kept in " + Displayable(PathToUtf8(searcher_.file().filename()), 60);
    return lines.join('\n');
  }

  void Refresh() {
    const std::shared_ptr<const SoupTally>& tally = searcher_.tally();
    rows_ = tally ? RowsOf(*tally) : std::vector<Row>();
    if (!tally || tally->rule != drawn_rule_ || tally->symmetry != drawn_symmetry_) {
      drawn_.clear();
      samples_->clear();
    }
    if (tally) std::tie(drawn_rule_, drawn_symmetry_) = std::tie(tally->rule, tally->symmetry);
    auto drawn_before = std::exchange(drawn_, {});
    list_->Refill(rows_.size(), [&](int index) {
      const Row& row = rows_[index];
      Thumbnail& picture = drawn_[row.key] = drawn_before[row.key];
      if (picture.isEmpty() && !row.example.IsEmpty()) picture = MakeThumbnail(row.example);
      list_->SetRow(index, row.title, row.code, picture, ToQt(row.key));
    });
    const bool busy = searcher_.busy();
    toggle_->setText(busy ? "Stop" : "Search");
    symmetry_->setEnabled(!busy);
    seed_->setEnabled(!busy);
    for (QWidget* widget : std::initializer_list<QWidget*>{kind_, period_, cells_, resume_, save_})
      widget->setVisible(tally != nullptr);
    for (QWidget* widget : std::initializer_list<QWidget*>{samples_, copy_})
      widget->setVisible(samples_->count() > 0);
    resume_->setEnabled(!busy);
    for (const auto& [label, text] :
         {std::pair(failure_, searcher_.failure()), {notice_, Notice()}, {status_, Status()}}) {
      label->setText(text);
      label->setVisible(!text.isEmpty());
    }
    // The fields follow a search that has been opened.
    if (std::exchange(shown_file_, searcher_.file()) != searcher_.file() && tally) {
      symmetry_->setCurrentText(ToQt(tally->symmetry));
      seed_->setText(Displayable(tally->batches.back().seed));
    }
  }

  WindowParts& parts_;
  FileCommands& files_;
  SoupSearcher& searcher_;
  SymmetryBox* symmetry_;
  QLineEdit* seed_ = new QLineEdit;
  QPushButton* toggle_ = NewButton("", "Begin a search under the present rule, or stop",
                                   [this] { searcher_.busy() ? searcher_.Stop() : Start(); });
  QComboBox* kind_ = new QComboBox;
  QLineEdit* period_ = new QLineEdit;
  QLineEdit* cells_ = new QLineEdit;
  ThumbnailList* list_;
  QComboBox* samples_ = new QComboBox;
  QPushButton* copy_ = NewButton("Copy Address", "Copy the soup's address, as Catagolue has it",
                                 [this] { CopyAddress(); });
  QLabel* failure_ = Paragraph("error");
  QLabel* notice_ = Paragraph("quiet");  // In place of any rows.
  QLabel* status_ = Paragraph("quiet");
  QPushButton* resume_ =
      NewButton("Resume", "Go on with this search", [this] { searcher_.Resume(Threads()); });
  QPushButton* open_ = NewButton("Open…", "Open a saved search", [this] { OpenSearch(parts_); });
  QPushButton* save_ = NewButton("Save…", "Keep this search in a file, as it goes on",
                                 [this] { SaveSearch(parts_); });

  std::vector<Row> rows_;
  Row chosen_;
  std::filesystem::path shown_file_;
  // The pictures are of the rows, by their keys.
  std::map<std::string, Thumbnail> drawn_;
  Rule drawn_rule_;
  std::string drawn_symmetry_;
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
