#include <QCoreApplication>
#include <QFileDialog>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QScrollBar>
#include <QToolButton>

#include "base/path_text.h"
#include "viewer/model/catalogue.h"
#include "viewer/panels/docks.h"
#include "viewer/panels/thumbnail_list.h"
#include "viewer/word_search.h"

namespace lifescope::viewer {
namespace {

// Browse or search the catalogue; open a pattern, or stamp it into the present one.
class LibraryPanel : public Panel {
 public:
  LibraryPanel(WindowParts& parts, FileCommands& files)
      : parts_(parts),
        files_(files),
        catalogue_(parts.catalogue),
        list_(new ThumbnailList(parts.theme)),
        description_(Paragraph("quiet")) {
    search_->setObjectName("search");
    search_->setPlaceholderText("Search: robin, gun, c/7…");
    search_->setAccessibleName("Search the library");
    search_->setClearButtonEnabled(true);
    search_->installEventFilter(this);
    list_->setAccessibleName("Patterns");
    list_->installEventFilter(this);
    up_->setObjectName("up");
    up_->setToolTip("Leave this folder (Backspace)");
    up_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    up_->setFocusPolicy(Qt::NoFocus);
    up_->hide();
    description_->setAlignment(Qt::AlignTop);
    description_->setFixedHeight(4 * fontMetrics().lineSpacing() + 4);
    QPushButton* folders = NewButton("Folders", "Add your own folders of patterns", [] {});
    auto* menu = new QMenu(folders);
    folders->setMenu(menu);
    column().addWidget(search_);
    column().addWidget(up_);
    column().addWidget(list_);
    column().addWidget(description_);
    AddRow({NewButton("Open", "Open this pattern (Enter)", [this] { Open(); }),
            NewButton("Stamp", "Add this pattern to the present one (Shift+Enter)",
                      [this] { Stamp(); }),
            folders});
    setFocusProxy(search_);

    connect(menu, &QMenu::aboutToShow, this, [this, menu] { FillFolderMenu(*menu); });
    connect(search_, &QLineEdit::textChanged, this, [this] { Refill(false); });
    On(catalogue_.changed, this, [this] { Refill(true); });
    connect(&parts.theme, &Theme::Changed, this, [this] { up_->setIcon(parts_.theme.Icon("up")); });
    connect(up_, &QToolButton::clicked, this,
            [this] { Enter(folder_.mid(0, std::max<qsizetype>(folder_.size() - 1, 0))); });
    connect(list_, &QListWidget::itemClicked, this, &LibraryPanel::EnterChosenFolder);
    connect(list_, &QListWidget::itemDoubleClicked, this, &LibraryPanel::Open);
    connect(list_, &QListWidget::currentRowChanged, this, [this] {
      const Catalogue::Entry* entry = Chosen();
      description_->setText(entry == nullptr ? "" : entry->description);
    });
  }

  QWidget* FirstField() const override { return search_; }

  void BeginSearch() {
    search_->setFocus();
    search_->selectAll();
  }

 protected:
  QSize sizeHint() const override { return {290, 340}; }

  void showEvent(QShowEvent* /*event*/) override {
    if (catalogue_.entries().empty()) catalogue_.Load(Folders());
  }

  bool eventFilter(QObject* watched, QEvent* event) override {
    if (event->type() != QEvent::KeyPress) return false;
    const auto& key = static_cast<QKeyEvent&>(*event);
    if (key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter) {
      key.modifiers().testFlag(Qt::ShiftModifier) ? Stamp() : Open();
      return true;
    }
    if (key.key() == Qt::Key_Backspace && search_->text().isEmpty() && !key.isAutoRepeat())
      up_->click();
    // The list can be walked without leaving the search field.
    return watched == search_ && WalksList(*event) && QCoreApplication::sendEvent(list_, event);
  }

 private:
  const Catalogue::Entry* Chosen() const {
    const QListWidgetItem* row = list_->currentItem();
    const QVariant key = row == nullptr ? QVariant() : row->data(ThumbnailList::kKeyRole);
    const size_t index = key.typeId() == QMetaType::Int ? key.toUInt() : SIZE_MAX;
    return index < catalogue_.entries().size() ? &catalogue_.entries()[index] : nullptr;
  }

  QStringList Folders() const { return parts_.settings.Get("library/folders").toStringList(); }

  void SetFolders(const QStringList& folders) {
    parts_.settings.Set("library/folders", folders);
    catalogue_.Load(folders);
    Enter({});
  }

  void FillFolderMenu(QMenu& menu) {
    menu.clear();
    const QStringList folders = Folders();
    menu.addAction("&Add a Folder…", [=, this] {
      const QString folder = QFileDialog::getExistingDirectory(this, "Add a Folder of Patterns");
      if (!folder.isEmpty() && !folders.contains(folder)) SetFolders(folders + QStringList{folder});
    });
    menu.addSeparator();
    for (const QString& folder : folders) {
      menu.addAction("Remove " + QString(folder).replace('&', "&&"), [=, this] {
        QStringList rest = folders;
        rest.removeAll(folder);
        SetFolders(rest);
      });
    }
  }

  void Refill(bool keep_place) {
    const QString chosen =
        keep_place && list_->currentItem() != nullptr ? list_->currentItem()->text() : "";
    int row = keep_place ? list_->currentRow() : 0;
    const int scroll = keep_place ? list_->verticalScrollBar()->value() : 0;
    const bool browsing = search_->text().trimmed().isEmpty();
    const Catalogue::Listing listing =
        browsing ? catalogue_.List(folder_)
                 : Catalogue::Listing{.entries = catalogue_.Search(search_->text())};
    up_->setVisible(browsing && !folder_.isEmpty());
    if (!folder_.isEmpty()) up_->setText(QString(folder_.last()).left(32).replace('&', "&&"));
    list_->clear();
    for (const auto& [name, first_entry, entries] : listing.subfolders)
      list_->AddRow(name, Short(entries) + (entries == 1 ? " pattern  ›" : " patterns  ›"),
                    catalogue_.entries()[first_entry].thumbnail, {});
    for (const int index : listing.entries) {
      const Catalogue::Entry& entry = catalogue_.entries()[index];
      list_->AddRow(entry.title, entry.subtitle, entry.thumbnail, index);
    }
    // Rows above it may have gone, as files turn out to be unreadable.
    for (int above = std::min(row, list_->count() - 1); above >= 0; --above) {
      if (list_->item(above)->text() != chosen) continue;
      row = above;
      break;
    }
    list_->setCurrentRow(row >= 0 && row < list_->count() ? row : 0);
    list_->verticalScrollBar()->setValue(scroll);
    if (list_->count() == 0) description_->setText("No pattern matches.");
  }

  void Enter(const QStringList& folder) {
    const QStringList left = std::exchange(folder_, folder);
    Refill(false);
    if (left.size() <= folder.size()) return;
    for (QListWidgetItem* row : list_->findItems(left.last(), Qt::MatchExactly))
      list_->setCurrentItem(row);
  }

  // Returns false if the current row is not a folder.
  bool EnterChosenFolder() {
    if (list_->currentItem() == nullptr || Chosen() != nullptr) return false;
    Enter(folder_ + QStringList{list_->currentItem()->text()});
    return true;
  }

  void Open() {
    if (EnterChosenFolder()) return;
    const Catalogue::Entry* entry = Chosen();
    if (entry == nullptr) return;
    parts_.canvas.setFocus();
    entry->path.empty() ? files_.OpenText(entry->title, std::string(entry->text))
                        : files_.OpenFile(entry->path);
  }

  void Stamp() {
    const Catalogue::Entry* entry = Chosen();
    if (entry == nullptr) return;
    parts_.workspace.Run("edit.paste", {{"path", PathToUtf8(entry->path)},
                                        {"name", entry->title.toStdString()},
                                        {"text", std::string(entry->text)}});
  }

  WindowParts& parts_;
  FileCommands& files_;
  Catalogue& catalogue_;
  QLineEdit* search_ = new QLineEdit;
  QStringList folder_;
  QToolButton* up_ = new QToolButton;
  ThumbnailList* list_;
  QLabel* description_;
};

}  // namespace

void AddLibraryPanel(WindowParts& parts, FileCommands& files) {
  auto* library = new LibraryPanel(parts, files);
  const auto show =
      Dock(parts, {"panel.library", "&Library", "Show the library of patterns", "Alt+1", "library"},
           library);
  parts.actions.Add({"file.library", "Search the &Library", "Search the library", "Ctrl+L"}, [=] {
    show();
    library->BeginSearch();
  });
}

}  // namespace lifescope::viewer
