#include "viewer/panels/docks.h"

#include <QDockWidget>
#include <QToolButton>
#include <algorithm>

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

// Panels on one side share its height. Where that is too little, those shown longest ago make way.
void ShowBesideOthers(QMainWindow& window, QDockWidget& dock) {
  constexpr int kLeastHeight = 200;
  const auto shown_at = [](const QDockWidget* one) { return one->property("shown_at").toInt(); };
  QList<QDockWidget*> column = window.findChildren<QDockWidget*>();
  dock.setProperty("shown_at", shown_at(*std::ranges::max_element(column, {}, shown_at)) + 1);
  if (dock.isVisible()) return;
  const Qt::DockWidgetArea area = window.dockWidgetArea(&dock);
  column.removeIf([&](QDockWidget* other) {
    return other != &dock && (!other->isVisible() || window.dockWidgetArea(other) != area);
  });
  std::ranges::sort(column, std::greater(), shown_at);
  int room = window.centralWidget()->height();
  for (QDockWidget* other : column) {
    room -= std::max(other->sizeHint().height(), kLeastHeight);
    if (room < 0 && other != &dock) other->hide();
  }
  dock.show();
  if (area == Qt::BottomDockWidgetArea)
    return window.resizeDocks({&dock}, {dock.sizeHint().height()}, Qt::Vertical);
  window.resizeDocks(column, QList<int>(column.size(), window.height()), Qt::Vertical);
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
