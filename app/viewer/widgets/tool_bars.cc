#include <QEvent>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QToolBar>
#include <QToolButton>

#include "viewer/qt_text.h"
#include "viewer/widgets/bars.h"
#include "viewer/widgets/readout.h"

namespace lifescope::viewer {
namespace {

QToolBar* AddToolBar(WindowParts& parts, Qt::ToolBarArea area, const QString& name,
                     const QString& ids) {
  auto* bar = new QToolBar(name);
  bar->setObjectName(name);
  bar->setMovable(false);
  bar->setIconSize({20, 20});
  bar->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
  parts.window.addToolBar(area, bar);
  if (!ids.isEmpty()) parts.actions.Fill(*bar, ids);
  QFont small = bar->font();
  small.setPointSizeF(small.pointSizeF() * 0.85);
  for (QAction* action : bar->actions()) {
    QWidget* button = bar->widgetForAction(action);
    button->setFocusPolicy(Qt::NoFocus);
    button->setAccessibleName(action->iconText());
    button->setObjectName(action->objectName().section('.', 1));
    button->setFont(small);
    if (action->isSeparator()) continue;
    button->setMinimumWidth(QFontMetrics(small).horizontalAdvance(
        area == Qt::TopToolBarArea ? "__START__" : "__Inspector__"));
    if (action->iconText().isUpper()) button->setProperty("role", "heading");
  }
  return bar;
}

QString PaceText(const Pace& pace) {
  if (pace.log2_speed < 0 && pace.step == 1)
    return QString("1 in %1 s").arg((1 << -pace.log2_speed) / pace.tempo, 0, 'g', 2);
  return ToQt(ShortForm(pace.Speed(), 7)) + " /s";
}

// Keeps every control in sight in a small window. The figures get a row of their own if they do not
// fit beside the buttons, and the tools lose their icons if they do not fit down the side.
class BarFitter : public QObject {
 public:
  BarFitter(QMainWindow& window, QToolBar& buttons, QToolBar& figures, QToolBar& tools)
      : QObject(&figures), window_(window), buttons_(buttons), figures_(figures), tools_(tools) {
    window.installEventFilter(this);
    figures.installEventFilter(this);
  }

 protected:
  bool eventFilter(QObject* /*watched*/, QEvent* event) override {
    if (event->type() != QEvent::Resize && event->type() != QEvent::LayoutRequest) return false;
    const bool narrow =
        buttons_.sizeHint().width() + figures_.sizeHint().width() + 4 > window_.width();
    if (narrow != window_.toolBarBreak(&figures_))
      narrow ? window_.insertToolBarBreak(&figures_) : window_.removeToolBarBreak(&figures_);
    tools_.setToolButtonStyle(window_.height() < (narrow ? 640 : 590)
                                  ? Qt::ToolButtonTextOnly
                                  : Qt::ToolButtonTextUnderIcon);
    return false;
  }

 private:
  QMainWindow& window_;
  QToolBar& buttons_;
  QToolBar& figures_;
  QToolBar& tools_;
};

// One button serves all the drawing tools, and shows the last that was chosen.
void ShareDrawButton(WindowParts& parts, QToolBar& bar) {
  auto* button = qobject_cast<QToolButton*>(bar.widgetForAction(parts.actions["tool.draw"]));
  auto* menu = new QMenu(button);
  parts.actions.Fill(*menu, "tool.draw tool.line tool.rectangle tool.label");
  button->setMenu(menu);
  for (QAction* tool : menu->actions()) {
    QObject::connect(tool, &QAction::triggered, button,
                     [button, tool] { button->setDefaultAction(tool); });
  }
}

void AddReadouts(WindowParts& parts, QToolBar& bar) {
  auto* speed = new Readout("Speed", "8,888,888 /s");
  auto* generation = new Readout("Generation", "8,888,888,888");
  auto* population = new Readout("Population", "8,888,888,888");
  speed->setToolTip("Generations a second. Click to type a step");
  speed->SetClickAction(parts.actions["run.set_step"]);
  const auto refresh = [=, &document = parts.document] {
    const std::optional<BigInt> reached = document.runner().lagging_speed();
    const Pace& pace = document.pace();
    const QString caption = pace.step == 1 ? "Speed" : "Step " + ToQt(ShortForm(pace.step, 7));
    speed->SetText(PaceText(pace), reached ? "Reaching " + ToQt(ShortForm(*reached, 6)) : caption);
    generation->SetNumber(document.snapshot().generation(), 15, /*counts=*/true);
    population->SetNumber(document.snapshot().PopulationWithoutMarks(), 10, /*counts=*/false);
  };
  refresh();
  On(parts.document.frame_changed, &bar, refresh);
  On(parts.document.run_changed, &bar, refresh);
  for (Readout* readout : {speed, generation, population}) bar.addWidget(readout);
  parts.actions.Add({"edit.copy_generation", "&Generation", "Copy every digit of the generation"},
                    [=] { generation->Copy(); });
  parts.actions.Add({"edit.copy_population", "&Population", "Copy every digit of the population"},
                    [=] { population->Copy(); });
}

void AddRuleBox(WindowParts& parts, QToolBar& bar) {
  // The box takes the spare room, up to what a long rule needs.
  QComboBox* box = NewRuleBox(parts);
  box->setMaximumWidth(300);
  auto* holder = new QWidget;
  holder->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  auto* row = new QHBoxLayout(holder);
  row->setContentsMargins({});
  row->addStretch();
  row->addWidget(PlainLabel("Rule", "quiet"));
  row->addWidget(box, 1);
  bar.addWidget(holder);
  QAction* choose = parts.actions["run.choose_rule"];
  bar.addAction(choose);
  auto* button = qobject_cast<QToolButton*>(bar.widgetForAction(choose));
  button->setToolButtonStyle(Qt::ToolButtonIconOnly);
  button->setFocusPolicy(Qt::NoFocus);
  button->setAccessibleName("Choose rule and grid");
  parts.actions.Add({"run.rule", "Change R&ule", "Type or choose a rule", "Ctrl+U"}, [box] {
    box->setFocus();
    box->lineEdit()->selectAll();
  });
}

// Esc has other uses, so its action is always enabled.
void DimStopWhenIdle(WindowParts& parts, QToolBar& bar) {
  QWidget* button = bar.widgetForAction(parts.actions["run.stop"]);
  const auto refresh = [button, &parts] {
    const std::optional<Runner::Progress> job = parts.document.runner().progress();
    button->setEnabled(parts.document.running() || parts.scripts.running() ||
                       (job.has_value() && !parts.ghost.carried()));
  };
  On(parts.document.run_changed, button, refresh);
  On(parts.scripts.changed, button, refresh);
  // A long job sends no news.
  auto* timer = new QTimer(button);
  QObject::connect(timer, &QTimer::timeout, button, refresh);
  timer->start(150);
  refresh();
}

}  // namespace

void BuildToolBars(WindowParts& parts) {
  for (const auto& [id, word] : std::map<QString, QString>{{"run.start", "START"},
                                                           {"run.stop", "STOP"},
                                                           {"run.reset", "RESET"},
                                                           {"run.slower", "SLOW"},
                                                           {"run.faster", "FAST"},
                                                           {"run.restart", "To Start"},
                                                           {"run.back", "Back"},
                                                           {"run.generation", "Step"},
                                                           {"run.go_to", "Go To"}})
    parts.actions[id]->setIconText(word);
  QToolBar* run = AddToolBar(parts, Qt::TopToolBarArea, "run",
                             "run.start run.stop run.reset run.slower run.faster | run.restart "
                             "run.back run.generation run.go_to");
  DimStopWhenIdle(parts, *run);
  QToolBar* figures = AddToolBar(parts, Qt::TopToolBarArea, "figures", {});
  AddReadouts(parts, *figures);
  AddRuleBox(parts, *figures);
  QToolBar* tools = AddToolBar(parts, Qt::LeftToolBarArea, "tools",
                               "tool.draw tool.select tool.pan | view.fit view.follow | "
                               "panel.library panel.inspector panel.census panel.graph");
  ShareDrawButton(parts, *tools);
  new BarFitter(parts.window, *run, *figures, *tools);
}

}  // namespace lifescope::viewer
