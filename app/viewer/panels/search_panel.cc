#include <QHideEvent>
#include <QLabel>
#include <QProgressBar>
#include <QScrollArea>

#include "base/geometry.h"
#include "viewer/panels/docks.h"
#include "viewer/panels/question_form.h"
#include "viewer/panels/thumbnail_list.h"

namespace lifescope::viewer {
namespace {

// Is as tall as what it holds, but on a low screen it scrolls.
class ShrinkableArea : public QScrollArea {
 public:
  explicit ShrinkableArea(QWidget* content) {
    setWidget(content);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  }

  QSize sizeHint() const override { return widget()->sizeHint(); }
  QSize minimumSizeHint() const override { return {widget()->minimumSizeHint().width(), 60}; }

 protected:
  bool event(QEvent* event) override {
    if (event->type() == QEvent::LayoutRequest) updateGeometry();
    return QScrollArea::event(event);
  }
};

// Asks about the selection, and lists the Asker's solutions. A click puts one in place.
class SearchPanel : public Panel {
 public:
  explicit SearchPanel(WindowParts& parts)
      : parts_(parts),
        asker_(parts.asker),
        form_(new QuestionForm(parts)),
        list_(new ThumbnailList(parts.theme)) {
    list_->setObjectName("solutions");
    list_->setAccessibleName("Solutions, the best first");
    list_->setFocusPolicy(Qt::TabFocus);
    toggle_->setObjectName("ask");
    go_on_->setObjectName("go_on");
    status_->setObjectName("search_status");
    progress_->setTextVisible(false);
    column().addWidget(new ShrinkableArea(form_));
    AddRow({toggle_, go_on_});
    column().addWidget(progress_);
    column().addWidget(failure_);
    column().addWidget(status_);
    column().addWidget(list_, 1);
    setFocusProxy(list_);

    list_->WhenChosen([this](const QListWidgetItem& row) { Use(row); });
    On(asker_.changed, this, &SearchPanel::ShowSolutions);
    On(form_->changed, this, &SearchPanel::ShowStatus);
    On(form_->entered, this, &SearchPanel::Start);
    ShowStatus();
  }

  QSize sizeHint() const override { return {320, 560}; }

 protected:
  // Nothing else would show that every core is still at work.
  void hideEvent(QHideEvent* event) override {
    if (!event->spontaneous()) asker_.Stop();
  }

 private:
  int Threads() const { return parts_.settings.engine_options().threads; }
  static QString KeyOf(const Solution& solution) {
    return QString::number(solution.pattern.HashOfCells());
  }

  void Start() {
    if (!form_->IsReady()) return;
    parts_.canvas.setFocus();
    purpose_of_search_ = form_->Purpose();
    // The pattern is asked about as it is once the run has stopped.
    parts_.document.Stop();
    parts_.document.AfterJobs([this] { asker_.Start(form_->Pose(), Threads()); });
  }

  void Use(const QListWidgetItem& row) {
    const std::vector<Solution>& solutions = asker_.answer()->solutions;
    const auto chosen =
        std::ranges::find(solutions, row.data(ThumbnailList::kKeyRole).toString(), KeyOf);
    if (chosen == solutions.end()) return;
    asker_.Use(chosen - solutions.begin(), [this, bounds = chosen->pattern.Bounds()] {
      if (bounds) parts_.camera.Reveal(Grown(*bounds, 2));
    });
  }

  void ShowSolutions() {
    const std::optional<Answer>& answer = asker_.answer();
    list_->Refill(answer ? answer->solutions.size() : 0, [&](int row) {
      const Solution& solution = answer->solutions[row];
      list_->SetRow(row, ToQt(Headline(solution)), ToQt(DetailsText(solution)),
                    asker_.pictures()[row], KeyOf(solution));
    });
    ShowStatus();
  }

  QString Status() const {
    const std::optional<Answer>& answer = asker_.answer();
    if (asker_.busy()) return "Searching… Esc stops.";
    if (!answer) return form_->Purpose();
    if (form_->Purpose() != purpose_of_search_)
      return form_->Purpose() + (answer->solutions.empty() ? "" : " Below is the last search.");
    return ToQt(Headline(*answer)) +
           (answer->solutions.empty() ? "." : ". A click puts one in place.");
  }

  void ShowStatus() {
    const std::optional<Answer>& answer = asker_.answer();
    toggle_->setText(asker_.busy() ? "Stop" : "Search");
    toggle_->setEnabled(asker_.busy() || form_->IsReady());
    go_on_->setVisible(asker_.CanGoOn() && form_->Purpose() == purpose_of_search_);
    go_on_->setText(answer && answer->outcome == Answer::Outcome::kStopped ? "Resume" : "Another");
    // With no range it only shows that work is going on.
    const bool has_tasks = answer && answer->tasks > 0;
    progress_->setRange(0, has_tasks ? 1000 : 0);
    if (has_tasks)
      progress_->setValue(static_cast<int>(1000 * answer->tasks_done() / answer->tasks));
    progress_->setVisible(asker_.busy());
    failure_->setText(asker_.failure());
    failure_->setVisible(!asker_.failure().isEmpty());
    status_->setText(Status());
  }

  WindowParts& parts_;
  Asker& asker_;
  QuestionForm* form_;
  ThumbnailList* list_;
  QString purpose_of_search_;  // It tells whether the form has gone on to another.
  QPushButton* toggle_ = NewButton("", "Begin a search from the selection, or stop",
                                   [this] { asker_.busy() ? asker_.Stop() : Start(); });
  QPushButton* go_on_ = NewButton("", "Go on with the last search, as it was asked",
                                  [this] { asker_.GoOn(Threads()); });
  QProgressBar* progress_ = new QProgressBar;
  QLabel* failure_ = Paragraph("error");
  QLabel* status_ = Paragraph("quiet");
};

}  // namespace

void AddSearchPanel(WindowParts& parts) {
  const auto show =
      Dock(parts,
           {"panel.search", "&Search",
            "Show the search for parents, still lifes, catalysts and syntheses", "Alt+0"},
           new SearchPanel(parts));
  parts.actions.Add({"analyse.ask", "Searc&h from Selection…",
                     "Ask for a parent, a still life, an oscillator, catalysts or a synthesis"},
                    show);
  QObject::connect(parts.actions["run.stop"], &QAction::triggered, &parts.asker, &Asker::Stop);
}

}  // namespace lifescope::viewer
