#include <QCoreApplication>
#include <QDialog>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMenuBar>
#include <QTreeWidget>
#include <QVBoxLayout>
#include <algorithm>

#include "viewer/dialogs/dialogs.h"
#include "viewer/qt_text.h"
#include "viewer/word_search.h"

namespace lifescope::viewer {
namespace {

class ActionSearch : public QDialog {
 public:
  explicit ActionSearch(QMainWindow& window) : QDialog(&window) {
    setWindowTitle("Find an Action");
    resize(std::min(620, window.width()), 400);
    for (const QAction* menu : window.menuBar()->actions()) Gather(*menu->menu(), menu->iconText());
    field_->setPlaceholderText("Type a few letters: flip, paste mode, step…");
    field_->setAccessibleName("Action to find");
    field_->installEventFilter(this);
    list_->setAccessibleName("Actions");
    list_->setColumnCount(3);
    list_->setHeaderHidden(true);
    list_->setRootIsDecorated(false);
    list_->setFocusPolicy(Qt::NoFocus);
    list_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    auto* layout = new QVBoxLayout(this);
    for (QWidget* part : std::initializer_list<QWidget*>{field_, list_, tip_})
      layout->addWidget(part);
    connect(field_, &QLineEdit::textChanged, this, &ActionSearch::Refill);
    connect(field_, &QLineEdit::returnPressed, this, &QDialog::accept);
    connect(list_, &QTreeWidget::itemClicked, this, &QDialog::accept);
    connect(list_, &QTreeWidget::currentItemChanged, this, [this] {
      tip_->setText(Chosen() != nullptr ? Chosen()->statusTip() : "No action matches.");
    });
    Refill({});
  }

  QAction* Chosen() const {
    const QTreeWidgetItem* row = list_->currentItem();
    return row == nullptr ? nullptr : entries_[row->type() - QTreeWidgetItem::UserType].action;
  }

 protected:
  bool eventFilter(QObject* /*watched*/, QEvent* event) override {
    return WalksList(*event) && QCoreApplication::sendEvent(list_, event);
  }

 private:
  struct Entry {
    QAction* action;
    QString menu;
  };

  void Gather(QMenu& menu, const QString& path) {
    Q_EMIT menu.aboutToShow();  // The lists of scripts are filled only then.
    for (QAction* action : menu.actions()) {
      if (action->menu() != nullptr) {
        Gather(*action->menu(), path + " › " + action->iconText());
      } else if (!action->objectName().isEmpty() && action->isEnabled()) {
        entries_.push_back({action, path});
      }
    }
  }

  void Refill(const QString& query) {
    const auto name_of = [](const Entry& entry) {
      return entry.action->text().remove('&').trimmed();
    };
    list_->clear();
    const std::vector<int> found =
        RankedMatches(query, static_cast<int>(entries_.size()), [&](int i) {
          return Searchable{name_of(entries_[i]), entries_[i].menu,
                            entries_[i].action->statusTip()};
        });
    for (const int i : found) {
      auto* row = new QTreeWidgetItem(
          list_, {name_of(entries_[i]), entries_[i].menu, KeysOf(*entries_[i].action)},
          QTreeWidgetItem::UserType + i);
      row->setForeground(1, palette().placeholderText());
    }
    list_->setCurrentItem(list_->topLevelItem(0));
  }

  std::vector<Entry> entries_;
  QLineEdit* field_ = new QLineEdit;
  QTreeWidget* list_ = new QTreeWidget;
  QLabel* tip_ = PlainLabel({}, "quiet");
};

}  // namespace

void FindAction(WindowParts& parts) {
  QAction* chosen = nullptr;
  if (ActionSearch search(parts.window); search.exec() == QDialog::Accepted)
    chosen = search.Chosen();
  if (chosen != nullptr) chosen->trigger();
}

}  // namespace lifescope::viewer
