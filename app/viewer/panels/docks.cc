#include "viewer/panels/docks.h"

#include <QDockWidget>
#include <QToolButton>
#include <algorithm>

#include "viewer/panels/census_panel.h"
#include "viewer/panels/details_panel.h"
#include "viewer/panels/graph_panel.h"
#include "viewer/panels/inspector_panel.h"
#include "viewer/panels/library_panel.h"
#include "viewer/panels/placements_panel.h"
#include "viewer/panels/soup_panel.h"
#include "viewer/qt_text.h"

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

class DockBuilder {
 public:
  explicit DockBuilder(WindowParts& parts) : parts_(parts) {}

  // Returns a function that shows the panel.
  std::function<void()> Add(const ActionSpec& spec, Panel* panel, Qt::DockWidgetArea area) {
    auto* dock = new QDockWidget(QString(spec.text).remove('&'));
    docks.emplace_back(dock);
    dock->setObjectName(spec.id);
    dock->setWidget(panel);
    dock->setTitleBarWidget(DockTitleBar(*dock, parts_.theme));
    dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
    parts_.window.addDockWidget(area, dock);
    dock->hide();
    const auto show = [&window = parts_.window, dock] { ShowBesideOthers(window, *dock); };
    QAction* action = parts_.actions.AddSwitch(spec, [=, &canvas = parts_.canvas](bool on) {
      on ? show() : dock->hide();
      QWidget* field = on ? panel->FirstField() : nullptr;
      field != nullptr && field->isEnabled() ? field->setFocus() : canvas.setFocus();
    });
    action->installEventFilter(new PanelKeyFilter(*panel));
    // Qt would pass the focus of a closed panel to a field of the next.
    QObject::connect(dock->toggleViewAction(), &QAction::toggled, dock, [dock, &parts = parts_] {
      if (dock->isHidden() && dock->isAncestorOf(parts.window.focusWidget()))
        parts.canvas.setFocus();
    });
    QObject::connect(dock->toggleViewAction(), &QAction::toggled, action, &QAction::setChecked);
    return show;
  }

  std::vector<std::unique_ptr<QWidget>> docks;

 private:
  WindowParts& parts_;
};

}  // namespace

std::vector<std::unique_ptr<QWidget>> BuildDocks(WindowParts& parts, FileCommands& files) {
  constexpr auto kRight = Qt::RightDockWidgetArea;
  DockBuilder builder(parts);
  auto* library = new LibraryPanel(parts, files);

  const auto show_library =
      builder.Add({"panel.library", "&Library", "Show the library of patterns", "Alt+1", "library"},
                  library, kRight);
  const auto show_inspector = builder.Add(
      {"panel.inspector", "&Inspector", "Show the period, speed and name", "Alt+2", "inspector"},
      new InspectorPanel(parts), kRight);
  const auto show_census = builder.Add(
      {"panel.census", "&Census", "Show what the pattern settles into", "Alt+3", "census"},
      new CensusPanel(parts), kRight);
  builder.Add({"panel.graph", "&Timeline", "Show the population graph", "Alt+4", "graph"},
              new GraphPanel(parts), Qt::BottomDockWidgetArea);
  builder.Add(
      {"panel.details", "&Details", "Show the name, author and comments", "Alt+5", "details"},
      new DetailsPanel(parts.document), kRight);
  auto* placements = new PlacementsPanel(parts);
  const auto show_placements = builder.Add(
      {"panel.placements", "&Placements", "Show the outcomes of Try Placements", "Alt+6"},
      placements, kRight);
  auto* soups = new SoupPanel(parts, files);
  const auto show_soups = builder.Add(
      {"panel.soups", "S&oup Search", "Show the search of random soups for rare objects", "Alt+7"},
      soups, kRight);
  parts.actions.Add(
      {"analyse.search_soups", "Sea&rch Soups", "Run random soups, and list what they leave"}, [=] {
        show_soups();
        soups->Start();
      });

  parts.actions.Add({"edit.try_placements", "Tr&y Placements",
                     "Try the ghost in every place near the pointer, and list the outcomes",
                     "Ctrl+Enter; Ctrl+Return"},
                    [=] {
                      if (placements->TryGhost()) show_placements();
                    });
  parts.actions.Add({"file.library", "Search the &Library", "Search the library", "Ctrl+L"}, [=] {
    show_library();
    library->BeginSearch();
  });
  parts.actions.Add(
      {"analyse.identify", "Identify &Now", "Identify the selection or the pattern", "F6"},
      [=, &parts] {
        show_inspector();
        parts.analyst.IdentifyPresent();
      });
  parts.actions.Add(
      {"analyse.census", "Take a Cen&sus", "Count what the pattern settles into", "F7"},
      [=, &parts] {
        show_census();
        parts.census.Take();
      });
  parts.actions.Add({"analyse.focus", "&Go to Panel",
                     "Move the keyboard to the next open panel; Esc returns", "F8"},
                    [&parts] {
                      for (const QDockWidget* dock : parts.window.findChildren<QDockWidget*>()) {
                        if (dock->isVisible() && !dock->isAncestorOf(parts.window.focusWidget()))
                          return dock->widget()->setFocus();
                      }
                    });
  return std::move(builder.docks);
}

}  // namespace lifescope::viewer
