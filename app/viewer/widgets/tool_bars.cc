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
  parts.window.addToolBar(area, bar);
  if (!ids.isEmpty()) parts.actions.Fill(*bar, ids);
  for (QAction* action : bar->actions()) {
    QWidget* button = bar->widgetForAction(action);
    button->setFocusPolicy(Qt::NoFocus);
    button->setAccessibleName(action->iconText());
    button->setObjectName(action->objectName().section('.', 1));
  }
  return bar;
}

QString PaceText(const Pace& pace) {
  if (pace.log2_speed < 0 && pace.step == 1)
    return QString("1 in %1 s").arg((1 << -pace.log2_speed) / pace.tempo, 0, 'g', 2);
  return ToQt(ShortForm(pace.Speed(), 7)) + " /s";
}

// Keeps every control in sight in a small window. The figures get a row of their own if they do not
// fit beside the buttons, and the tools close up if they do not fit down the side.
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
    const QString style =
        window_.height() < (narrow ? 690 : 640) ? "QToolButton { padding: 1px 5px; }" : "";
    if (tools_.styleSheet() != style) tools_.setStyleSheet(style);
    return false;
  }

 private:
  QMainWindow& window_;
  QToolBar& buttons_;
  QToolBar& figures_;
  QToolBar& tools_;
};

// One button serves the three drawing tools, and shows the last that was chosen.
void ShareDrawButton(WindowParts& parts, QToolBar& bar) {
  auto* button = qobject_cast<QToolButton*>(bar.widgetForAction(parts.actions["tool.draw"]));
  auto* menu = new QMenu(button);
  parts.actions.Fill(*menu, "tool.draw tool.line tool.rectangle");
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

}  // namespace

void BuildToolBars(WindowParts& parts) {
  for (const auto& [id, word] : {std::pair("run.start", "START"), std::pair("run.stop", "STOP"),
                                 std::pair("run.reset", "RESET"), std::pair("run.slower", "SLOW"),
                                 std::pair("run.faster", "FAST")}) {
    parts.actions[id]->setIconText(word);
  }
  QToolBar* run = AddToolBar(parts, Qt::TopToolBarArea, "run",
                             "run.start run.stop run.reset | run.slower run.faster");
  run->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  QToolBar* figures = AddToolBar(parts, Qt::TopToolBarArea, "figures", {});
  AddReadouts(parts, *figures);
  AddRuleBox(parts, *figures);
  QToolBar* tools =
      AddToolBar(parts, Qt::LeftToolBarArea, "tools",
                 "tool.draw tool.select tool.pan | view.fit view.follow | run.restart run.back "
                 "run.generation run.go_to | "
                 "panel.library panel.inspector panel.census panel.graph panel.details");
  ShareDrawButton(parts, *tools);
  new BarFitter(parts.window, *run, *figures, *tools);
}

}  // namespace lifescope::viewer
