#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>
#include <QSpinBox>
#include <algorithm>
#include <array>
#include <numeric>

#include "absl/strings/str_join.h"
#include "lifescope/words.h"
#include "viewer/panels/docks.h"
#include "viewer/panels/thumbnail_list.h"

namespace lifescope::viewer {
namespace {

struct Filter {
  const char* name;
  bool (*passes)(const Outcome&);
};

constexpr std::array<Filter, 6> kFilters = {{
    {"Any outcome", [](const Outcome&) { return true; }},
    {"The ghost survives", [](const Outcome& one) { return one.reacts && one.ghost_survives; }},
    {"The pattern survives", [](const Outcome& one) { return one.reacts && one.pattern_survives; }},
    {"Nothing is left", [](const Outcome& one) { return one.LeavesNothing(); }},
    {"It settles",
     [](const Outcome& one) { return one.reacts && one.kind == Outcome::Kind::kSettles; }},
    {"It grows",
     [](const Outcome& one) { return one.reacts && one.kind == Outcome::Kind::kGrows; }},
}};

// What a builder is most likely after comes first: a catalyst, or else the simplest result.
auto RankOf(const Outcome& outcome) {
  uint64_t changes = 0;
  for (const Outcome::Counts* counts : {&outcome.made, &outcome.destroyed}) {
    for (const auto& [kind, count] : *counts) changes += count;
  }
  return std::tuple(!outcome.reacts, outcome.kind == Outcome::Kind::kUnknown,
                    !outcome.ghost_survives, outcome.kind == Outcome::Kind::kGrows,
                    !outcome.LeavesNothing(), changes);
}

QString DetailsOf(const PlacementFinder::Group& group) {
  const Outcome& outcome = group.outcome;
  const std::string when = WhenText(outcome, group.ways.front().generation);
  std::vector<std::string> facts = {Counted(group.ways.size(), "way"),
                                    outcome.events.empty() ? Survivors(outcome) : "", when};
  std::erase(facts, "");
  return ToQt(absl::StrJoin(facts, " · "));
}

// Lists the PlacementFinder's outcomes. Pointing at one shows the ghost there, and a click uses it.
class PlacementsPanel : public Panel {
 public:
  explicit PlacementsPanel(WindowParts& parts)
      : parts_(parts),
        finder_(parts.placements),
        list_(new ThumbnailList(parts.theme)),
        status_(Paragraph("quiet")),
        cancel_(NewButton("Cancel", "Stop trying", [this] { finder_.Cancel(); })) {
    const Settings& settings = parts.settings;
    radius_->setObjectName("radius");
    radius_->setRange(0, 64);
    radius_->setPrefix("± ");
    radius_->setKeyboardTracking(false);
    radius_->setValue(settings.Get("placements/radius", PlacementFinder::Options().radius).toInt());
    phases_->setChecked(settings.Get("placements/phases").toBool());
    orientations_->setChecked(settings.Get("placements/orientations").toBool());
    for (const auto& [field, tip] : std::initializer_list<std::pair<QWidget*, const char*>>{
             {radius_, "How many cells each way to try"},
             {phases_, "Try every phase of the ghost"},
             {orientations_, "Try the ghost rotated and flipped too"},
             {selection_only_,
              "Leave out the cells that are not selected, which is faster for a large pattern"},
             {filter_, "Which outcomes to list"},
             {words_, "List only outcomes with these words"}}) {
      field->setToolTip(tip);
      field->setAccessibleName(tip);
    }
    for (const Filter& filter : kFilters) filter_->addItem(filter.name);
    filter_->setObjectName("filter");
    words_->setObjectName("outcome_words");
    words_->setPlaceholderText("block, period…");
    words_->setClearButtonEnabled(true);
    list_->setObjectName("outcomes");
    list_->setAccessibleName("Outcomes");
    progress_->setRange(0, 1000);
    progress_->setTextVisible(false);
    // Keys stay commands after a click on any of these.
    for (QWidget* part :
         std::initializer_list<QWidget*>{phases_, orientations_, selection_only_, filter_, list_})
      part->setFocusPolicy(Qt::TabFocus);
    AddRow({radius_, phases_, orientations_});
    column().addWidget(selection_only_);
    AddRow({filter_, words_});
    column().addWidget(list_, 1);
    column().addWidget(status_);
    AddRow({progress_, cancel_});
    setFocusProxy(list_);

    const auto search_again = [this] {
      TakeOptions();
      finder_.Repeat();
    };
    connect(radius_, &QSpinBox::valueChanged, this, search_again);
    for (const QCheckBox* box : {phases_, orientations_, selection_only_})
      connect(box, &QCheckBox::toggled, this, search_again);
    connect(filter_, &QComboBox::currentIndexChanged, this, &PlacementsPanel::Refresh);
    connect(words_, &QLineEdit::textChanged, this, &PlacementsPanel::Refresh);
    On(finder_.changed, this, &PlacementsPanel::Refresh);
    connect(list_, &QListWidget::itemEntered, this, &PlacementsPanel::Preview);
    connect(list_, &QListWidget::currentItemChanged, this, &PlacementsPanel::Preview);
    list_->WhenChosen([this](const QListWidgetItem& row) { Use(&row); });
    Refresh();
  }

  QWidget* FirstField() const override { return words_; }
  // Returns false if no ghost is being carried.
  bool TryGhost() {
    Ghost& ghost = parts_.ghost;
    if (!ghost.carried()) {
      parts_.Advise("First paste some cells, or stamp them from the library (Ctrl+L).");
      return false;
    }
    ghost.Pin(ghost.placement());
    TakeOptions();
    // The pattern is searched as it is once the run has stopped.
    parts_.document.Stop();
    parts_.document.AfterJobs([this, cells = ghost.cells(), start = ghost.placement(),
                               mode = ghost.mode()] { finder_.Start(cells, start, mode); });
    return true;
  }

 protected:
  QSize sizeHint() const override { return {320, 380}; }

  void hideEvent(QHideEvent* event) override {
    if (!event->spontaneous()) finder_.Cancel();
  }

 private:
  void TakeOptions() {
    Settings& settings = parts_.settings;
    settings.Set("placements/radius", radius_->value());
    settings.Set("placements/phases", phases_->isChecked());
    settings.Set("placements/orientations", orientations_->isChecked());
    finder_.SetOptions({radius_->value(), phases_->isChecked(), orientations_->isChecked(),
                        selection_only_->isChecked(), settings.engine_options().threads});
    used_group_.reset();
  }

  bool Passes(const Outcome& outcome) const {
    return kFilters[filter_->currentIndex()].passes(outcome) &&
           std::ranges::all_of(
               words_->text().split(' ', Qt::SkipEmptyParts), [&](const QString& word) {
                 return ToQt(EventsText(outcome)).contains(word, Qt::CaseInsensitive);
               });
  }

  void Refresh() {
    const auto& groups = finder_.groups();
    if (used_group_ >= groups.size()) used_group_.reset();
    std::vector<uint> order(groups.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](uint i) { return !Passes(groups[i].outcome); });
    std::ranges::stable_sort(order, {}, [&](uint i) { return RankOf(groups[i].outcome); });
    list_->Refill(order.size(), [&](int row) {
      const PlacementFinder::Group& group = groups[order[row]];
      list_->SetRow(row, ToQt(EventsText(group.outcome)), DetailsOf(group), group.picture,
                    order[row]);
    });
    status_->setText(Status(order.size()));
    selection_only_->setVisible(parts_.document.selection().has_value());
    progress_->setValue(static_cast<int>(finder_.share_done() * 1000));
    progress_->setVisible(finder_.busy());
    cancel_->setVisible(finder_.busy());
  }

  QString Status(size_t shown) const {
    const auto& groups = finder_.groups();
    if (!finder_.has_searched())
      return "Paste or stamp some cells, hold them near the pattern, and press Ctrl+Enter.";
    if (used_group_ && placed_) {
      const size_t ways = groups[*used_group_].ways.size();
      return ways == 1 ? "Placed. Another click replaces it."
                       : QString("Placed: way %1 of %2. Click again for the next.")
                             .arg(used_placement_ + 1)
                             .arg(ways);
    }
    size_t tried = 0;
    for (const PlacementFinder::Group& group : groups) tried += group.ways.size();
    QString status = finder_.failure() + (finder_.failure().isEmpty() ? "" : " ") +
                     (shown < groups.size() ? Short(shown) + " of " : "") + Short(groups.size()) +
                     (groups.size() == 1 ? " outcome" : " outcomes") + " from " + Short(tried) +
                     " placements.";
    if (finder_.busy() || !finder_.failure().isEmpty()) return status;
    if (tried == 0) return "Every placement here touches the pattern, or is off the grid.";
    const bool any_reaction =
        std::ranges::any_of(groups, [](const auto& group) { return group.outcome.reacts; });
    return any_reaction ? status : status + " None reacts: try orientations, or another place.";
  }

  const PlacementFinder::Group* GroupOf(const QListWidgetItem* row) const {
    const size_t index = row == nullptr ? SIZE_MAX : row->data(ThumbnailList::kKeyRole).toUInt();
    return index < finder_.groups().size() ? &finder_.groups()[index] : nullptr;
  }

  void Preview(const QListWidgetItem* row) {
    const PlacementFinder::Group* group = GroupOf(row);
    if (group != nullptr && parts_.ghost.carried() && parts_.ghost.pinned())
      parts_.ghost.Pin(group->ways.front().placement);
  }

  void Use(const QListWidgetItem* row) {
    const PlacementFinder::Group* group = GroupOf(row);
    if (group == nullptr) return;
    const size_t index = group - finder_.groups().data();
    used_placement_ =
        std::exchange(used_group_, index) == index ? (used_placement_ + 1) % group->ways.size() : 0;
    parts_.ghost.Abandon();
    placed_ = false;
    finder_.Use(group->ways[used_placement_].placement, [this] {
      placed_ = true;
      Refresh();
    });
    Refresh();
  }

  WindowParts& parts_;
  PlacementFinder& finder_;
  QSpinBox* radius_ = new QSpinBox;
  QCheckBox* phases_ = new QCheckBox("Phases");
  QCheckBox* orientations_ = new QCheckBox("Orientations");
  QCheckBox* selection_only_ = new QCheckBox("Against the selection only");
  QComboBox* filter_ = new QComboBox;
  QLineEdit* words_ = new QLineEdit;
  ThumbnailList* list_;
  QLabel* status_;
  QProgressBar* progress_ = new QProgressBar;
  QPushButton* cancel_;
  // Another click on the outcome that is in use goes on to its next placement.
  std::optional<size_t> used_group_;
  size_t used_placement_ = 0;
  bool placed_ = false;
};

}  // namespace

void AddPlacementsPanel(WindowParts& parts) {
  auto* placements = new PlacementsPanel(parts);
  const auto show = Dock(
      parts, {"panel.placements", "&Placements", "Show the outcomes of Try Placements", "Alt+6"},
      placements);
  parts.actions.Add({"edit.try_placements", "Tr&y Placements",
                     "Try the ghost in every place near the pointer, and list the outcomes",
                     "Ctrl+Enter; Ctrl+Return"},
                    [=] {
                      if (placements->TryGhost()) show();
                    });
}

}  // namespace lifescope::viewer
