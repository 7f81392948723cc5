#include "viewer/commands/file_commands.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMessageBox>
#include <QPushButton>
#include <QRegularExpression>
#include <algorithm>

#include "absl/strings/str_join.h"
#include "base/path_text.h"
#include "documents/forum_post.h"
#include "documents/saving.h"
#include "editing/editing.h"
#include "lifescope/formats.h"
#include "viewer/dialogs/pattern_choice.h"
#include "viewer/dialogs/save_dialog.h"
#include "viewer/dialogs/zip_choice.h"
#include "viewer/model/thumbnail.h"
#include "viewer/paths.h"
#include "viewer/qt_text.h"

namespace lifescope::viewer {
namespace {

QMessageBox::StandardButton AskUser(
    QWidget& parent, const QString& text, const QString& detail,
    QMessageBox::StandardButtons buttons,
    const std::vector<std::pair<QMessageBox::StandardButton, QString>>& words,
    const QPixmap& picture = {}) {
  QMessageBox box(QMessageBox::NoIcon, "Lifescope", text + "\n\n" + detail, buttons, &parent);
  box.setTextFormat(Qt::PlainText);
  for (const auto& [button, word] : words) box.button(button)->setText(word);
  if (!picture.isNull()) box.setIconPixmap(picture);
  box.setDefaultButton(QMessageBox::Save);
  return static_cast<QMessageBox::StandardButton>(box.exec());
}

// Wiped work is out of sight, and several pieces may all be "Untitled", so each gets a picture.
QMessageBox::StandardButton AskToSave(Workspace& workspace, const PatternVersion& work, bool wiped,
                                      size_t others) {
  QMessageBox::StandardButtons buttons =
      QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel;
  std::vector<std::pair<QMessageBox::StandardButton, QString>> words = {
      {QMessageBox::Discard, "&Don't Save"}};
  QString detail = "They have not been saved.";
  QPixmap picture;
  if (wiped) {
    detail = "They were cleared from the grid before they had been saved. The pattern had " +
             CellsText(work.snapshot.PopulationWithoutMarks()) + ".";
    picture = QPixmap::fromImage(
        ImageOf(MakeThumbnail(work.snapshot), workspace.theme.cells(), workspace.theme.dark()));
  } else if (work.snapshot.generation() != workspace.document.snapshot().generation() ||
             workspace.document.running()) {
    detail += " Save goes back to your last edit, at generation " +
              Short(work.snapshot.generation()) + ", since the run can be repeated from there.";
  }
  if (others > 0) {
    detail += QString("\n\nThis tab also has %1 cleared from the grid unsaved.")
                  .arg(others == 1 ? "1 pattern that was" : Short(others) + " patterns that were");
    buttons |= QMessageBox::NoToAll;
    words.emplace_back(QMessageBox::NoToAll, "Save &None");
  }
  return AskUser(workspace.window, "Save the changes to " + TitleOf(work) + "?", detail, buttons,
                 words, picture);
}

}  // namespace

QString TitleOf(const PatternVersion& pattern) {
  if (!pattern.file.path.empty()) return Displayable(PathToUtf8(pattern.file.path.filename()));
  return pattern.info->name.empty() ? "Untitled" : Displayable(pattern.info->name, 80);
}

QString FileStemOf(const Frame& frame) {
  if (!frame.file.path.empty()) return ToQt(StemOf(frame.file.path));
  return TitleOf(frame.Present()).toLower().replace(QRegularExpression("\\W+"), "-");
}

FileCommands::FileCommands(Workspace& workspace) : workspace_(workspace) {
  Actions& actions = workspace.actions;
  actions.Add(
      {"file.new", "&New", "Start with an empty grid in Conway's Life", {QKeySequence::New}},
      [this] { AfterConfirming([this] { workspace_.document.New(); }); });
  actions.Add({"file.open", "&Open…", "Open a pattern file", {QKeySequence::Open}},
              [this] { Open(); });
  actions.Add({"file.open_clipboard",
               "Open &Clipboard",
               "Open the pattern on the clipboard",
               {{"Ctrl+Shift+O"}}},
              [this] {
                if (const QMimeData* data = QGuiApplication::clipboard()->mimeData())
                  OpenData(*data);
              });
  actions.Add({"file.save", "&Save", "Save the pattern", {QKeySequence::Save}},
              [this] { Save({}); });
  actions.Add({"file.save_as",
               "Save &As…",
               "Save under another name or in another format",
               {{"Ctrl+Shift+S"}}},
              [this] { SaveAs({}); });
  actions.AddOption({"file.record_view", "Save the Vie&w Too",
                     "Record the view and the speed in saved files, as a LifeViewer script"},
                    false, [](bool) {});
  actions.Add(
      {"edit.copy_post",
       "Copy as a Forum Post",
       "Copy the selection, or else everything, in a [code] tag with the view and the speed",
       {{"Ctrl+Shift+C"}}},
      [this] { CopyAsPost(); });
  actions.Add({"file.quit", "&Quit", "Close the window", {{"Ctrl+Q"}}},
              [this] { workspace_.window.close(); });
  QObject::connect(&recent_menu_, &QMenu::aboutToShow, [this] { FillRecentMenu(); });
}

void FileCommands::FillRecentMenu() {
  recent_menu_.clear();
  const std::vector<std::filesystem::path> files = workspace_.settings.recent_files();
  for (const std::filesystem::path& path : files) {
    QAction* action = recent_menu_.addAction(PathToQt(path.filename()).replace('&', "&&"),
                                             [this, path] { OpenFile(path); });
    action->setStatusTip(PathToQt(path));
  }
  recent_menu_.addSeparator();
  recent_menu_.addAction("&Clear This List", [this] { workspace_.settings.ClearRecentFiles(); })
      ->setEnabled(!files.empty());
}

void FileCommands::AfterConfirming(const std::function<void()>& proceed) {
  Document& document = workspace_.document;
  // A change of tab that is still on its way decides which is meant.
  if (document.changing_tabs())
    return document.AfterJobs([this, proceed] { AfterConfirming(proceed); });
  AfterConfirmingTab(document.frame().tab, proceed);
}

void FileCommands::AfterConfirmingTab(uint64_t tab, const std::function<void()>& proceed) {
  AskAboutTab(tab, {}, proceed);
}

void FileCommands::AskAboutTab(uint64_t tab, Declined declined,
                               const std::function<void()>& proceed) {
  Document& document = workspace_.document;
  const Frame& frame = document.frame();
  const auto ask_again = [=, this] { AskAboutTab(tab, declined, proceed); };
  if (document.changing_tabs()) return document.AfterJobs(ask_again);
  if (frame.tab != tab) {
    if (std::ranges::count(document.tabs(), tab, &Frame::tab) > 0)
      document.ChangeTabs([tab](Tabs& tabs) { tabs.Show(tab); }, ask_again);
    return;
  }
  // An edit or a save that the worker has yet to finish may change whether there is anything to
  // ask.
  if (document.runner().HasJobs() && (saving() || !frame.HasWorkToLose())) {
    document.Stop();
    return document.AfterJobs(ask_again);
  }
  std::vector<PatternVersion> works = frame.Wiped();
  if (frame.has_unsaved_edits) works.push_back(frame.AsLastEdited());
  std::erase_if(works, [&](const PatternVersion& work) {
    return declined.contains({work.draft, work.version});
  });
  // Nothing is discarded until every question has been answered, so Cancel keeps it all.
  for (const uint64_t on_grid = frame.draft; !works.empty(); works.pop_back()) {
    const PatternVersion& work = works.back();
    const auto answer = AskToSave(workspace_, work, work.draft != on_grid, works.size() - 1);
    if (answer == QMessageBox::NoToAll) break;
    if (answer == QMessageBox::Save) {
      // A save can take long enough for the user to edit again.
      const auto save = [=, this] { Save([=, this] { AskAboutTab(tab, declined, proceed); }); };
      if (work.draft != on_grid) return document.RestoreWiped(work.draft, save);
      return document.Travel({"Back to the Last Edit"}, {work.snapshot.generation()}, save);
    }
    if (answer != QMessageBox::Discard) return;
    declined.emplace(work.draft, work.version);
  }
  works.clear();  // What comes next may need their memory.
  proceed();
}

void FileCommands::AfterConfirmingAll(const std::function<void()>& proceed, size_t first_tab) {
  const std::vector<const Frame*> tabs = workspace_.document.tabs();
  while (first_tab < tabs.size() && !tabs[first_tab]->HasWorkToLose()) ++first_tab;
  if (first_tab >= tabs.size()) return proceed();
  AfterConfirmingTab(tabs[first_tab]->tab,
                     [=, this] { AfterConfirmingAll(proceed, first_tab + 1); });
}

void FileCommands::CopyAsPost() {
  const auto work = [view = workspace_.camera.Record(), box = workspace_.document.selection()](
                        const Runner::JobContext& job) -> absl::StatusOr<std::string> {
    Snapshot cells = job.explorer.present();
    const PatternInfo info = box ? PatternInfo() : job.explorer.info();
    if (box) {
      ASSIGN_OR_RETURN(cells, job.explorer.universe().Crop(cells, *box, job.stop));
    }
    if (cells.IsEmpty()) return std::string();
    return FormatPost(job.explorer.universe(), cells, info,
                      job.explorer.file().anchor.value_or(ScriptAnchor()), view, job.stop);
  };
  workspace_.document.Compute("Copying", work, [this](const std::string& post) {
    if (post.empty()) return workspace_.Advise("There are no cells to copy.");
    QGuiApplication::clipboard()->setText(ToQt(post));
    workspace_.Advise(HasOddPhase(workspace_.document.snapshot())
                          ? "Copied the next generation, since LifeViewer starts a strobing rule "
                            "from an even one."
                          : "Copied, ready to paste into a post.");
  });
}

void FileCommands::Open() {
  const QString path = QFileDialog::getOpenFileName(
      &workspace_.window, "Open Pattern", PathToQt(workspace_.settings.LastFolder()),
      "Patterns (*.rle *.mc *.cells *.lif *.life *.mcl *.gz *.zip *.txt);;All files (*)");
  if (!path.isEmpty()) OpenFile(PathFromQt(path));
}

void FileCommands::OpenFile(const std::filesystem::path& path) {
  std::optional<std::string> entry = "";
  // A zip that cannot be listed fails again when it is loaded, which is where errors are shown.
  if (const auto patterns = PatternsInZip(path); patterns.ok() && patterns->size() > 1) {
    entry = AskForZipEntry(workspace_.window, *patterns);
  }
  if (!entry) return;
  std::error_code ignored;
  AfterConfirming([this, entry, absolute = std::filesystem::absolute(path, ignored)] {
    workspace_.document.Load("Opening", FileLoader(absolute, *entry), {absolute}, false,
                             [this, absolute] { workspace_.settings.AddRecentFile(absolute); });
  });
}

void FileCommands::OpenFrom(const Loader& loader) {
  AfterConfirming([this, loader] { workspace_.document.Load("Opening", loader, {}); });
}

void FileCommands::OpenText(const QString& name, const std::string& text) {
  OpenFrom(TextLoader(name.toStdString(), text));
}

void FileCommands::OpenData(const QMimeData& data) {
  const std::filesystem::path file = FirstFileIn(data);
  if (!file.empty()) return OpenFile(file);
  ChooseFromData(workspace_, data, "Open", [this](const Loader& loader) { OpenFrom(loader); });
}

void FileCommands::Save(const std::function<void()>& saved) {
  const FileLink file = workspace_.document.frame().file;
  const SaveAction action = SaveActionFor(file);
  if (action == SaveAction::kAskForName) return SaveAs(saved);
  if (action == SaveAction::kAskBeforeOverwriting &&
      !MayOverwrite(file.path, " holds more than Lifescope saves.",
                    "Overwriting it would lose its other patterns, files or cells, its timeline or "
                    "its format.",
                    saved))
    return;
  SaveTo(file.path, file.identity, IfChanged::kAsk, saved);
}

bool FileCommands::MayOverwrite(const std::filesystem::path& path, const QString& fact,
                                const QString& cost, const std::function<void()>& saved) {
  const auto answer =
      AskUser(workspace_.window, Displayable(PathToUtf8(path.filename())) + fact, cost,
              QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel,
              {{QMessageBox::Save, "Save &As…"}, {QMessageBox::Discard, "&Overwrite"}});
  if (answer == QMessageBox::Save) SaveAs(saved);
  return answer == QMessageBox::Discard;
}

void FileCommands::SaveAs(const std::function<void()>& saved) {
  const Frame& frame = workspace_.document.frame();
  const uint64_t identity = frame.file.identity;

  std::vector<FileType> types;
  for (const FormatTraits& format : AllFormats()) {
    const QString extension = ToQt(format.extension);
    if (!extension.isEmpty()) types.push_back({ToQt(format.title), {extension, extension + ".gz"}});
  }
  const QString suggestion =
      FileStemOf(frame) + ToQt(TraitsOf(SuggestedFormat(frame.file, frame.snapshot)).extension);
  const std::filesystem::path path = AskForSavePath(workspace_, "Save Pattern", suggestion, types);
  // The dialog has asked before choosing a file that exists.
  if (!path.empty()) SaveTo(path, identity, IfChanged::kOverwrite, saved);
}

void FileCommands::SaveTo(const std::filesystem::path& path, uint64_t identity,
                          IfChanged if_changed, const std::function<void()>& saved) {
  std::optional<ViewScript> view;
  if (workspace_.actions["file.record_view"]->isChecked()) view = workspace_.camera.Record();
  // The warnings of the save, or nothing if it was held back.
  using Written = std::optional<std::vector<std::string>>;
  const auto work = [=, token =
                            save_token_](const Runner::JobContext& job) -> absl::StatusOr<Written> {
    // Only now are all earlier saves over, and no time is left for the file to change unseen.
    if (const FileLink& file = job.explorer.file();
        if_changed == IfChanged::kAsk && file.identity == identity) {
      // A Save As that was still on its way may have given the pattern another file.
      ASSIGN_OR_RETURN(const bool changed, HasChangedOnDisk(file, job.stop));
      if (changed || file.path != path) return std::nullopt;
    }
    return lifescope::Save(job.explorer, identity, path, {job.stop, job.report}, view);
  };
  workspace_.document.Compute("Saving", work, [=, this](const Written& warnings) {
    if (!warnings) {
      const FileLink& file = workspace_.document.frame().file;
      if (file.identity == identity && file.path != path) return Save(saved);
      if (MayOverwrite(path, " has been changed by another program or tab.",
                       "Overwriting it would lose those changes.", saved))
        SaveTo(path, identity, IfChanged::kOverwrite, saved);
      return;
    }
    workspace_.settings.AddRecentFile(path);
    workspace_.Advise("Saved " + PathToQt(path));
    if (!warnings->empty())
      workspace_.banner.Show(Banner::Kind::kWarning,
                             "Saved, but " + ToQt(absl::StrJoin(*warnings, "; ")) + ".");
    // After a warning the pattern stays open, so that it can be saved in a fuller format.
    if (saved && warnings->empty()) saved();
  });
}

}  // namespace lifescope::viewer
