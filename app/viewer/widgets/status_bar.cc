#include <QHBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QStatusBar>
#include <QTimer>
#include <QToolButton>
#include <cmath>

#include "lifescope/words.h"
#include "viewer/qt_text.h"
#include "viewer/widgets/bars.h"

namespace lifescope::viewer {
namespace {

QString ScaleText(const Camera& camera) {
  const double octaves = static_cast<double>(camera.view().zoom()) / Viewport::kOctave -
                         std::log2(camera.pixel_ratio());
  if (octaves >= 0) return QString::number(std::round(std::exp2(octaves) * 10) / 10) + ":1";
  return "1:" + (octaves > -6 ? QString::number(std::exp2(-octaves), 'g', 2)
                              : ToQt(ShortForm(Exp2(-octaves), 7)));
}

QString PositionText(const WindowParts& parts) {
  QStringList facts;
  if (const std::optional<Rect>& box = parts.document.selection()) {
    facts << Short(box->width) + " × " + Short(box->height) + " at " + Short(box->x) + ", " +
                 Short(box->y);
    if (const std::optional<BigInt>& count = parts.selection_counter.population())
      facts.last() += ": " + CellsText(*count);
  }
  if (const std::optional<Pointer> pointer = parts.canvas.pointer()) {
    const Snapshot& pattern = parts.document.snapshot();
    if (const Rule& rule = pattern.rule(); !rule.grid().Contains(pointer->cell)) {
      facts << "Outside the grid";
    } else if (rule.states() > 2) {
      facts << TitleOfState(rule, pattern.StateAt(pointer->cell));
    }
    facts << "x " + Short(pointer->cell.x) + "   y " + Short(pointer->cell.y);
  }
  return facts.join("     ");
}

// Shows the job in progress, once it has lasted long enough to be noticed.
class JobProgress : public QWidget {
 public:
  explicit JobProgress(Document& document) : document_(document) {
    setObjectName("progress");
    bar_->setRange(0, 1000);
    bar_->setTextVisible(false);
    bar_->setFixedWidth(110);
    auto* cancel = new QToolButton;
    cancel->setText("Cancel");
    cancel->setToolTip("Cancel (Esc)");
    cancel->setStyleSheet("padding: 0 5px");
    connect(cancel, &QToolButton::clicked, this, [&document] { document.CancelJob(); });
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    for (QWidget* part : std::initializer_list<QWidget*>{title_, bar_, cancel})
      layout->addWidget(part);
  }

  void Poll() {
    const std::optional<Runner::Progress> progress = document_.runner().progress();
    polls_ = progress ? polls_ + 1 : 0;
    setVisible(polls_ > 1);
    if (!progress) return;
    title_->setText(Displayable(progress->remark.empty() ? progress->title : progress->remark));
    bar_->setValue(static_cast<int>(progress->share * 1000));
  }

 private:
  Document& document_;
  QLabel* title_ = PlainLabel();
  QProgressBar* bar_ = new QProgressBar;
  int polls_ = 0;
};

QWidget* NewScriptSign(ScriptRunner& scripts) {
  auto* sign = new QToolButton;
  sign->setObjectName("running_script");
  sign->setFocusPolicy(Qt::NoFocus);
  sign->setToolTip("Stop the script (Esc)");
  QObject::connect(sign, &QToolButton::clicked, sign, [&scripts] { scripts.Stop(); });
  On(scripts.changed, sign, [sign, &scripts] {
    sign->setText("Running " + scripts.title().left(40).replace('&', "&&") + ": Esc stops it");
    sign->setVisible(scripts.running());
  });
  sign->hide();
  return sign;
}

}  // namespace

void BuildStatusBar(WindowParts& parts) {
  QStatusBar* bar = parts.window.statusBar();
  bar->setSizeGripEnabled(false);
  // Long figures must not widen the window.
  bar->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  QLabel* identity = PlainLabel();
  identity->setObjectName("identity");
  identity->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  bar->addWidget(identity, 1);
  On(parts.analyst.changed, bar, [identity, &analyst = parts.analyst] {
    const std::optional<Finding>& finding = analyst.latest();
    identity->setText(finding && finding->bounds ? HeadlineOf(*finding) : "");
    identity->setToolTip(finding ? finding->subject : "");
  });

  auto* progress = new JobProgress(parts.document);
  QLabel* position = PlainLabel({}, "quiet");
  position->setObjectName("position");
  QLabel* scale = PlainLabel({}, "quiet");
  scale->setObjectName("scale");
  scale->setToolTip("Pixels to cells");
  QLabel* memory = PlainLabel({}, "quiet");
  memory->setObjectName("memory");
  for (QWidget* part : std::initializer_list<QWidget*>{NewScriptSign(parts.scripts), progress,
                                                       position, scale, memory})
    bar->addPermanentWidget(part);

  const auto show_view = [=, &parts] {
    position->setText(PositionText(parts));
    scale->setText(ScaleText(parts.camera));
  };
  On(parts.camera.moved, bar, show_view);
  QObject::connect(&parts.canvas, &Canvas::PointerMoved, bar, show_view);
  On(parts.document.selection_changed, bar, show_view);
  On(parts.selection_counter.changed, bar, show_view);

  // Progress and memory change during a long step, when no frame arrives, so they are polled.
  const auto poll = [=, &universe = parts.document.universe()] {
    progress->Poll();
    const bool starved = universe.short_of_memory();
    memory->setText(ToQt(FormatBytes(universe.memory_used())) +
                    (starved ? ": more would be faster" : ""));
    memory->setToolTip("Memory in use, of a budget of " +
                       ToQt(FormatBytes(universe.memory_budget())) +
                       ". Edit > Preferences sets it.");
  };
  poll();
  auto* timer = new QTimer(bar);
  QObject::connect(timer, &QTimer::timeout, bar, poll);
  timer->start(150);
}

}  // namespace lifescope::viewer
