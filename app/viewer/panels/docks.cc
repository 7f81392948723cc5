#include "viewer/panels/docks.h"

#include <QDockWidget>
#include <QToolButton>
#include <algorithm>
#include <numeric>

namespace lifescope::viewer {
namespace {

QWidget* DockTitleBar(QDockWidget& dock, const Theme& theme) {
  auto* bar = new QWidget;
  auto* close = new QToolButton;
  close->setToolTip("Close");
  close->setAccessibleName("Close " + dock.windowTitle());
  close->setFocusPolicy(Qt::NoFocus);
  QObject::connect(close, &QToolButton::clicked, &dock, &QDockWidget::close);
  QObject::connect(&theme, &Theme::Changed, close,
                   [close, &theme] { close->setIcon(theme.Icon("close", "quiet")); });
  auto* layout = new QHBoxLayout(bar);
  layout->setContentsMargins(10, 4, 4, 0);
  layout->addWidget(PlainLabel(dock.windowTitle().toUpper(), "quiet"), 1);
  layout->addWidget(close);
  return bar;
}

// The height that a compact panel needs with its title, and otherwise 0.
int CompactHeight(const QDockWidget& dock) {
  const auto* panel = static_cast<const Panel*>(dock.widget());
  if (!panel->IsCompact()) return 0;
  const int content = std::max(
      panel->layout()->totalHeightForWidth(std::max(panel->width(), panel->sizeHint().width())),
      panel->layout()->totalMinimumSize().height());
  return content + dock.titleBarWidget()->sizeHint().height();
}

QList<QDockWidget*> ShownBeside(const QMainWindow& window, QDockWidget& dock) {
  QList<QDockWidget*> column = window.findChildren<QDockWidget*>();
  column.removeIf([&](QDockWidget* other) {
    return other != &dock &&
           (!other->isVisible() || window.dockWidgetArea(other) != window.dockWidgetArea(&dock));
  });
  return column;
}

void ShareHeight(QMainWindow& window, QDockWidget& dock) {
  if (!dock.isVisible() || window.dockWidgetArea(&dock) == Qt::BottomDockWidgetArea) return;
  const QList<QDockWidget*> column = ShownBeside(window, dock);
  QList<int> heights;
  for (const QDockWidget* one : column) heights << CompactHeight(*one);
  const int spare = window.centralWidget()->height() - std::reduce(heights.begin(), heights.end());
  std::ranges::replace(heights, 0,
                       std::max(spare, 1) / std::max<int>(1, static_cast<int>(heights.count(0))));
  window.resizeDocks(column, heights, Qt::Vertical);
}

// Panels on one side share its height. Where that is too little, those shown longest ago make way.
void ShowBesideOthers(QMainWindow& window, QDockWidget& dock) {
  constexpr int kLeastHeight = 280;
  const auto shown_at = [](const QDockWidget* one) { return one->property("shown_at").toInt(); };
  const QList<QDockWidget*> all = window.findChildren<QDockWidget*>();
  dock.setProperty("shown_at", shown_at(*std::ranges::max_element(all, {}, shown_at)) + 1);
  if (dock.isVisible()) return;
  QList<QDockWidget*> column = ShownBeside(window, dock);
  std::ranges::sort(column, std::greater(), shown_at);
  int room = window.centralWidget()->height();
  for (QDockWidget* other : column) {
    const int compact = CompactHeight(*other);
    room -= std::max(compact > 0 ? compact : kLeastHeight, other->minimumSizeHint().height());
    if (room < 0 && other != &dock) other->hide();
  }
  dock.show();
  if (window.dockWidgetArea(&dock) == Qt::BottomDockWidgetArea)
    window.resizeDocks({&dock}, {dock.sizeHint().height()}, Qt::Vertical);
  // One at the bottom takes height from those at the sides.
  window.layout()->activate();
  for (QDockWidget* one : all) ShareHeight(window, *one);
}

// The key of a panel that is open goes to its field, and closes it only from there. Its menu item
// just closes it.
class PanelKeyFilter : public QObject {
 public:
  explicit PanelKeyFilter(Panel& panel) : QObject(&panel), panel_(panel) {}

  bool eventFilter(QObject* /*watched*/, QEvent* event) override {
    if (event->type() != QEvent::Shortcut) return false;
    QWidget* field = panel_.FirstField();
    if (field == nullptr || !field->isVisible() || !field->isEnabled() ||
        panel_.isAncestorOf(panel_.window()->focusWidget()))
      return false;
    field->setFocus();
    return true;
  }

 private:
  Panel& panel_;
};

}  // namespace

std::function<void()> Dock(WindowParts& parts, const ActionSpec& spec, Panel* panel,
                           Qt::DockWidgetArea area) {
  auto* dock = new QDockWidget(QString(spec.text).remove('&'));
  parts.docks.emplace_back(dock);
  dock->setObjectName(spec.id);
  dock->setWidget(panel);
  dock->setTitleBarWidget(DockTitleBar(*dock, parts.theme));
  dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
  parts.window.addDockWidget(area, dock);
  dock->hide();
  On(panel->resized, dock, [&window = parts.window, dock] {
    QTimer::singleShot(0, dock, [&window, dock] { ShareHeight(window, *dock); });
  });
  const auto show = [&window = parts.window, dock] { ShowBesideOthers(window, *dock); };
  QAction* action = parts.actions.AddSwitch(spec, [=, &canvas = parts.canvas](bool on) {
    on ? show() : dock->hide();
    QWidget* field = on ? panel->FirstField() : nullptr;
    field != nullptr && field->isEnabled() ? field->setFocus() : canvas.setFocus();
  });
  action->installEventFilter(new PanelKeyFilter(*panel));
  // Qt would pass the focus of a closed panel to a field of the next.
  QObject::connect(dock->toggleViewAction(), &QAction::toggled, dock, [dock, &parts] {
    if (dock->isHidden() && dock->isAncestorOf(parts.window.focusWidget())) parts.canvas.setFocus();
  });
  QObject::connect(dock->toggleViewAction(), &QAction::toggled, action, &QAction::setChecked);
  return show;
}

void AddPanels(WindowParts& parts, FileCommands& files) {
  AddLibraryPanel(parts, files);
  AddInspectorPanel(parts);
  AddCensusPanel(parts);
  AddGraphPanel(parts);
  AddDetailsPanel(parts);
  AddPlacementsPanel(parts);
  AddSoupPanel(parts, files);
  AddSearchPanel(parts);
  AddTransitionsPanel(parts);
  AddConsolePanel(parts);
  parts.actions.Add({"analyse.focus", "&Go to Panel",
                     "Move the keyboard to the next open panel; Esc returns", "F8"},
                    [&parts] {
                      for (const QDockWidget* dock : parts.window.findChildren<QDockWidget*>()) {
                        if (dock->isVisible() && !dock->isAncestorOf(parts.window.focusWidget()))
                          return dock->widget()->setFocus();
                      }
                    });
}

}  // namespace lifescope::viewer
