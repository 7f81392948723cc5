#include <QComboBox>
#include <QRandomGenerator>
#include <algorithm>

#include "editing/editing.h"
#include "editing/random_fill.h"
#include "viewer/commands/commands.h"
#include "viewer/dialogs/form.h"
#include "viewer/qt_text.h"
#include "viewer/widgets/symmetry_box.h"

namespace lifescope::viewer {
namespace {

// The selection, or else the whole of a finite grid.
std::optional<Rect> AreaToFill(const Document& document) {
  const Grid& grid = document.snapshot().rule().grid();
  if (document.selection() || !grid.IsFinite()) return document.selection();
  return Rect{grid.left(), grid.top(), grid.width, grid.height};
}

void FillWithBrush(Workspace& workspace, bool invert) {
  const std::optional<Rect> area = AreaToFill(workspace.document);
  if (!area) return workspace.Advise("Select some cells first (F4).");
  workspace.document.Edit(
      {invert ? "Invert" : "Fill"},
      [invert, area, brush = workspace.brush.state()](Universe& universe, const Snapshot& present,
                                                      const std::stop_token& stop) {
        const Rect box = present.rule().grid().Clip(*area);
        const int state = StateUnder(present.rule(), brush);
        return invert ? Invert(universe, present, box, state, stop)
                      : universe.PaintRect(present, box, state, stop);
      });
}

// Random Fill, which remembers its last soup so that it can be followed by the next.
class SoupCommands : public QObject {
 public:
  explicit SoupCommands(Workspace& workspace)
      : QObject(&workspace.canvas), workspace_(workspace), document_(workspace.document) {}

  void AskAndFill() {
    const Rule rule = document_.snapshot().rule();
    const std::optional<Rect> area = AreaOfSoup();
    Soup soup = RememberedSoup();
    Form form(workspace_.window, "Random Fill", "Fill");
    const QSpinBox* side =
        area ? nullptr
             : form.AddNumber("Si&ze", 1, kLongestSide, RememberedSide(), " cells across");
    const QSpinBox* density = form.AddNumber("&Density", 0, 100, soup.percent, " %");
    QComboBox* states = rule.states() > 2 ? form.Add("S&tates", new QComboBox) : nullptr;
    if (states != nullptr) {
      states->addItems({TitleOfState(rule, soup.state), "Every state"});
      states->setCurrentIndex(soup.mixed ? 1 : 0);
    }
    const QSpinBox* seed = form.AddNumber("&Seed", 0, INT_MAX, static_cast<int>(soup.seed));
    const SymmetryBox* symmetry = form.Add("S&ymmetry", new SymmetryBox(ToQt(soup.symmetry.name)));
    const QString what = document_.selection() ? "the selection" : "the grid";
    form.SetNote("Fills " + (area ? what : "a square in the middle of the view") +
                 ". The same seed gives the same cells. N then gives the next soup.");
    if (!form.Ask()) return;

    Settings& settings = workspace_.settings;
    if (side != nullptr) settings.Set("fill/size", side->value());
    if (states != nullptr) settings.Set("fill/every_state", states->currentIndex() == 1);
    settings.Set("fill/density", density->value());
    settings.Set("fill/symmetry", symmetry->currentText());
    soup = RememberedSoup();
    soup.seed = seed->value();
    Begin(soup);
  }

  // Goes back to where the last soup was made, and replaces it.
  void FillWithNext() {
    const Frame& frame = document_.frame();
    const bool is_unedited = fills_under_way_ > 0 || frame.version == version_of_last_;
    if (!last_ || !is_unedited || last_->generation < frame.first_generation) {
      if (frame.snapshot.IsEmpty()) return Begin(RememberedSoup());
      return workspace_.Advise("N replaces a random fill with the next. Ctrl+5 makes the first.");
    }
    ++last_->seed;
    const bool was_running = document_.running();
    const uint64_t gesture = document_.NewGesture();
    document_.Travel({"Next Soup", gesture}, {last_->generation});
    Fill({"Next Soup", gesture}, *last_);
    if (was_running) document_.Start();
  }

 private:
  static constexpr int kLongestSide = 30000;

  struct Soup {
    int percent;
    int state;
    bool mixed;
    SoupSymmetry symmetry;
    uint64_t seed;
    Rect box;
    BigInt generation;
  };

  int RememberedSide() const {
    return std::clamp(workspace_.settings.Get("fill/size", 64).toInt(), 1, kLongestSide);
  }

  // It has a new seed, and no place yet.
  Soup RememberedSoup() const {
    const Settings& settings = workspace_.settings;
    return {std::clamp(settings.Get("fill/density", 50).toInt(), 0, 100),
            std::max(workspace_.brush.state(), 1), settings.Get("fill/every_state").toBool(),
            SoupSymmetry::Named(settings.Get("fill/symmetry").toString().toStdString())
                .value_or(SoupSymmetry::All().front()),
            QRandomGenerator::global()->bounded(100000U)};
  }

  std::optional<Rect> AreaOfSoup() const {
    std::optional<Rect> area = AreaToFill(document_);
    // The whole grid is filled only if that covers no work, and is not absurdly large.
    if (area && !document_.selection() &&
        (!document_.snapshot().IsEmpty() ||
         area->width * area->height > kLongestSide * kLongestSide))
      area.reset();
    return area;
  }

  void Begin(Soup soup) {
    const Viewport& view = workspace_.camera.view();
    const Point middle = view.CellAt(view.middle());
    const int side = RememberedSide();
    soup.box = document_.snapshot().rule().grid().Clip(
        AreaOfSoup().value_or(Rect{middle.x - side / 2, middle.y - side / 2, side, side}));
    if (soup.box.width == 0) return workspace_.Advise("That is outside the grid.");
    soup.generation = document_.snapshot().generation();
    last_ = soup;
    Fill({"Random Fill"}, soup);
  }

  void Fill(const Explorer::Change& change, const Soup& soup) {
    document_.Edit(
        change, [soup](Universe& universe, const Snapshot& present, const std::stop_token& stop) {
          const int only = StateUnder(present.rule(), soup.state);
          const StateRange states =
              soup.mixed ? StateRange{1, present.rule().states() - 1} : StateRange{only, only};
          return RandomFill(universe, present, soup.box, soup.percent, soup.seed, stop, states,
                            soup.symmetry);
        });
    ++fills_under_way_;
    document_.AfterJobs([this] {
      --fills_under_way_;
      version_of_last_ = document_.frame().version;
    });
    workspace_.Advise("The soup's seed is " + QString::number(soup.seed) + ".");
    if (!document_.selection()) workspace_.camera.Reveal(soup.box);
  }

  Workspace& workspace_;
  Document& document_;
  std::optional<Soup> last_;
  // Any other version of the pattern may have the user's own work where the soup was.
  uint64_t version_of_last_ = 0;
  int fills_under_way_ = 0;
};

}  // namespace

void AddFillCommands(Workspace& workspace) {
  Actions& actions = workspace.actions;
  actions.Add(
      {"edit.fill", "Fill &With State", "Fill the selection with the drawing state", {{"Ctrl+F"}}},
      [&] { FillWithBrush(workspace, false); });
  actions.Add({"edit.invert",
               "In&vert",
               "In the selection, swap empty cells with those in the drawing state",
               {{"Ctrl+I"}}},
              [&] { FillWithBrush(workspace, true); });
  auto* soups = new SoupCommands(workspace);
  actions.Add({"edit.random_fill",
               "Random Fi&ll…",
               "Fill the selection, or a square, with a random soup",
               {{"Ctrl+5"}}},
              [soups] { soups->AskAndFill(); });
  actions.Add(
      {"edit.next_soup", "Ne&xt Soup", "Replace the last random fill with another", {Qt::Key_N}},
      [soups] { soups->FillWithNext(); });
}

}  // namespace lifescope::viewer
