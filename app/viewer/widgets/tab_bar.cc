#include <QScopedValueRollback>
#include <QTabBar>
#include <QToolButton>

#include "viewer/commands/file_commands.h"
#include "viewer/widgets/bars.h"

namespace lifescope::viewer {
namespace {

// Shows the document's tabs, once there are two.
class TabBar : public QTabBar {
 public:
  explicit TabBar(WindowParts& parts) : parts_(parts) {
    setObjectName("tabs");
    setAccessibleName("Open patterns");
    setFocusPolicy(Qt::NoFocus);
    setAutoHide(true);
    setDrawBase(false);
    setExpanding(false);
    setMovable(true);
    setElideMode(Qt::ElideMiddle);
    setAttribute(Qt::WA_StyledBackground);
    connect(this, &QTabBar::currentChanged, this, &TabBar::ShowTab);
    connect(this, &QTabBar::tabMoved, this, [this](int /*from*/, int to) {
      parts_.document.ChangeTabs(
          [id = tabData(to).toULongLong(), to](Tabs& tabs) { tabs.Move(id, to); });
    });
    On(parts.document.frame_changed, this, &TabBar::Refresh);
    Refresh();
  }

 private:
  void Refresh() {
    const QScopedValueRollback<bool> guard(refreshing_, true);
    const std::vector<const Frame*> frames = parts_.document.tabs();
    while (count() > std::ssize(frames)) removeTab(count() - 1);
    while (count() < std::ssize(frames)) setTabButton(addTab({}), RightSide, NewCloseButton());
    for (int index = 0; index < count(); ++index) {
      const Frame& frame = *frames[index];
      const QString title =
          TitleOf(frame.Present()).left(40).replace('&', "&&") + (frame.HasWorkToLose() ? "*" : "");
      if (tabText(index) != title) setTabText(index, title);
      setTabData(index, QVariant::fromValue(frame.tab));
      if (frame.tab == parts_.document.frame().tab) setCurrentIndex(index);
    }
  }

  void ShowTab(int index) {
    if (refreshing_ || index < 0) return;
    parts_.document.ChangeTabs([id = tabData(index).toULongLong()](Tabs& tabs) { tabs.Show(id); });
  }

  QWidget* NewCloseButton() {
    auto* button = new QToolButton;
    button->setAccessibleName("Close tab");
    button->setToolTip("Close (Ctrl+W)");
    button->setFocusPolicy(Qt::NoFocus);
    button->setIconSize({12, 12});
    const auto set_icon = [this, button] { button->setIcon(parts_.theme.Icon("close", "quiet")); };
    set_icon();
    connect(&parts_.theme, &Theme::Changed, button, set_icon);
    connect(button, &QToolButton::clicked, this, [this, button] {
      const int index = tabAt(button->geometry().center());
      if (index < 0) return;
      Document& document = parts_.document;
      const Frame& frame = *document.tabs()[index];
      if (index != currentIndex() && !document.changing_tabs() && !frame.HasWorkToLose())
        return document.CloseTab(frame.tab);
      ShowTab(index);
      parts_.actions["tab.close"]->trigger();
    });
    return button;
  }

  WindowParts& parts_;
  bool refreshing_ = false;
};

}  // namespace

QWidget* NewTabBar(WindowParts& parts) { return new TabBar(parts); }

}  // namespace lifescope::viewer
