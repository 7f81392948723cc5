#include <QHeaderView>
#include <QKeySequenceEdit>
#include <QMenuBar>
#include <QPushButton>
#include <QTreeWidget>

#include "viewer/dialogs/dialogs.h"
#include "viewer/dialogs/form.h"
#include "viewer/qt_text.h"
#include "viewer/scripts/scripts.h"

namespace lifescope::viewer {
namespace {

// Lists every action with its keys, and changes them.
class KeysDialog : public QDialog {
 public:
  explicit KeysDialog(WindowParts& parts) : QDialog(&parts.window), parts_(parts) {
    setWindowTitle("Keys and Mouse");
    resize(QSize(780, 600).boundedTo(parts.window.size()));
    filter_->setPlaceholderText("Find an action, or a key");
    filter_->setAccessibleName("Action to find");
    tree_->setAccessibleName("Keys and mouse");
    tree_->setColumnCount(3);
    tree_->setHeaderHidden(true);
    tree_->setRootIsDecorated(false);
    tree_->setIndentation(12);
    tree_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    tree_->header()->setSectionResizeMode(2, QHeaderView::Stretch);
    key_->setAccessibleName("New key");
    note_->setObjectName("conflict");
    AddRows();
    auto* row = new QHBoxLayout;
    row->addWidget(PlainLabel("New key"));
    row->addWidget(key_, 1);
    const auto add_button = [&](const QString& text, const std::function<void()>& run) {
      auto* button = new QPushButton(text);
      button->setAutoDefault(false);
      connect(button, &QPushButton::clicked, this, [this, run] {
        run();
        key_->clear();
        Refresh();
      });
      row->addWidget(button);
      return button;
    };
    assign_ = add_button("Assign", [this] { Bind({key_->keySequence()}); });
    add_ = add_button("Add", [this] { Bind(Chosen()->shortcuts() << key_->keySequence()); });
    remove_ = add_button("No Key", [this] { Bind({}); });
    row->addSpacing(24);
    add_button("Reset All…", [this] {
      if (Confirms(parts_, "Reset All Keys?",
                   "Every action gets its usual keys again, and scripts lose theirs.",
                   "&Reset All"))
        parts_.workspace.Run("keys.reset");
    });
    add_button("Close", [this] { accept(); });
    auto* layout = new QVBoxLayout(this);
    for (QWidget* part : std::initializer_list<QWidget*>{filter_, tree_, note_})
      layout->addWidget(part);
    layout->addLayout(row);
    connect(filter_, &QLineEdit::textChanged, this, &KeysDialog::Filter);
    connect(tree_, &QTreeWidget::currentItemChanged, this, &KeysDialog::Refresh);
    connect(tree_, &QTreeWidget::itemActivated, key_, qOverload<>(&QWidget::setFocus));
    connect(key_, &QKeySequenceEdit::keySequenceChanged, this, [this](const QKeySequence& keys) {
      keys.count() > 1 ? key_->setKeySequence(keys[keys.count() - 1]) : Refresh();
    });
    Refresh();
  }

 private:
  QTreeWidgetItem* AddSection(const QString& title) {
    auto* section = new QTreeWidgetItem(tree_, {title});
    QFont bold = tree_->font();
    bold.setBold(true);
    section->setFont(0, bold);
    return section;
  }

  void AddRow(QTreeWidgetItem& section, QAction* action) {
    auto* row = new QTreeWidgetItem(
        &section,
        {QString(action->text()).replace("&&", "\1").remove('&').replace("\1", "&").left(40), "",
         action->statusTip()});
    row->setForeground(2, palette().placeholderText());
    row->setToolTip(2, PlainToolTip(action->statusTip()));
    actions_[row] = action;
  }

  void AddMenu(QTreeWidgetItem& section, const QMenu& menu) {
    for (QAction* action : menu.actions()) {
      if (action->menu() != nullptr) AddMenu(section, *action->menu());
      if (parts_.actions.all().contains(action)) AddRow(section, action);
    }
  }

  void AddRows() {
    QTreeWidgetItem* mouse = AddSection("Mouse");
    for (const QStringList& use :
         {QStringList{"Zoom", "Wheel or pinch", "At the pointer"},
          {"Pan", "Right or middle drag", "In any tool"},
          {"Menu", "Right click", "For what is under the pointer"},
          {"Identify", "Double-click", "Name an object, and follow it"},
          {"Drop a Copy", "Shift+click", "Drop a paste, and keep carrying it"}})
      (new QTreeWidgetItem(mouse, use))->setForeground(2, palette().placeholderText());
    for (const QAction* menu : parts_.window.menuBar()->actions())
      AddMenu(*AddSection(menu->iconText()), *menu->menu());
    for (const std::filesystem::path& script : KnownScripts(parts_))
      parts_.keys.ActionOfScript(script);
    QTreeWidgetItem* scripts = AddSection("Script files");
    for (QAction* action : parts_.actions.all()) {
      if (actions_.key(action) == nullptr) AddRow(*scripts, action);
    }
    tree_->expandAll();
  }

  QAction* Chosen() const { return actions_.value(tree_->currentItem()); }

  void Bind(const KeyMap::Keys& keys) {
    parts_.workspace.Run("keys.bind", {{"action", Chosen()->objectName().toStdString()},
                                       {"keys", QKeySequence::listToString(keys).toStdString()},
                                       {"take", true}});
  }

  void Filter(const QString& words) {
    QTreeWidgetItem* first = nullptr;
    for (int i = 0; i < tree_->topLevelItemCount(); ++i) {
      QTreeWidgetItem* section = tree_->topLevelItem(i);
      section->setHidden(true);
      for (int j = 0; j < section->childCount(); ++j) {
        QTreeWidgetItem* row = section->child(j);
        row->setHidden(!(row->text(0) + "\n" + row->text(1) + "\n" + row->text(2))
                            .contains(words.trimmed(), Qt::CaseInsensitive));
        if (row->isHidden()) continue;
        section->setHidden(false);
        if (first == nullptr) first = row;
      }
    }
    tree_->setCurrentItem(first);
  }

  void Refresh() {
    for (auto row = actions_.begin(); row != actions_.end(); ++row)
      row.key()->setText(1, KeysOf(*row.value()));
    const QAction* action = Chosen();
    const bool has_key = action != nullptr && !key_->keySequence().isEmpty();
    const absl::Status is_free =
        has_key ? parts_.keys.CheckIsFree(key_->keySequence(), *action) : absl::OkStatus();
    const bool can_take = !NeededArgument(is_free).empty();
    note_->setText(
        is_free.ok() ? "To change a key, choose an action, click the field below and press the key."
                     : MessageOf(is_free) + (can_take ? ", which would lose it." : "."));
    SetStyleProperty(*note_, "role", is_free.ok() ? "quiet" : "error");
    for (QPushButton* button : {assign_, add_})
      button->setEnabled(has_key && (is_free.ok() || can_take));
    remove_->setEnabled(action != nullptr && !action->shortcuts().isEmpty());
  }

  WindowParts& parts_;
  QLineEdit* filter_ = new QLineEdit;
  QTreeWidget* tree_ = new QTreeWidget;
  QLabel* note_ = PlainLabel();
  QKeySequenceEdit* key_ = new QKeySequenceEdit;
  QPushButton* assign_ = nullptr;
  QPushButton* add_ = nullptr;
  QPushButton* remove_ = nullptr;
  QHash<QTreeWidgetItem*, QAction*> actions_;
};

}  // namespace

void ShowKeys(WindowParts& parts) { KeysDialog(parts).exec(); }

}  // namespace lifescope::viewer
