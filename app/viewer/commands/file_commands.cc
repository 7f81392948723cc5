#include "viewer/commands/file_commands.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMessageBox>
#include <QPushButton>
#include <QRegularExpression>
#include <algorithm>

#include "base/path_text.h"
#include "documents/saving.h"
#include "lifescope/formats.h"
#include "viewer/dialogs/dialogs.h"
#include "viewer/model/thumbnail.h"
#include "viewer/paths.h"
#include "viewer/qt_text.h"
#include "viewer/scripts/scripts.h"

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
QMessageBox::StandardButton AskToSave(WindowParts& parts, const PatternVersion& work, bool wiped,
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
        ImageOf(MakeThumbnail(work.snapshot), parts.theme.cells(), parts.theme.dark()));
  } else if (work.snapshot.generation() != parts.document.snapshot().generation() ||
             parts.document.running()) {
    detail += " Save goes back to your last edit, at generation " +
              Short(work.snapshot.generation()) + ", since the run can be repeated from there.";
  }
  if (others > 0) {
    detail += QString("\n\nThis tab also has %1 cleared from the grid unsaved.")
                  .arg(others == 1 ? "1 pattern that was" : Short(others) + " patterns that were");
    buttons |= QMessageBox::NoToAll;
    words.emplace_back(QMessageBox::NoToAll, "Save &None");
  }
  return AskUser(parts.window, "Save the changes to " + TitleOf(work) + "?", detail, buttons, words,
                 picture);
}

void ShowAgain(Banner& banner, const QStringList& messages) {
  for (const QString& message : messages) {
    if (!banner.Messages().contains(message)) banner.Show(Banner::Kind::kWarning, message);
  }
}

}  // namespace

QString FileStemOf(const Frame& frame) {
  if (!frame.file.path.empty()) return ToQt(StemOf(frame.file.path));
  return TitleOf(frame.Present()).toLower().replace(QRegularExpression("\\W+"), "-");
}

FileCommands::FileCommands(WindowParts& parts) : parts_(parts) {
  Actions& actions = parts.actions;
  actions.Bind({"file.new", "&New", "Ctrl+N"}, [this] { Replace("file.new"); });
  actions.Bind({"tab.close", "Close Ta&b", "Ctrl+W"}, [this] { Replace("tab.close"); });
  actions.Bind({"file.open", "&Open…", "Ctrl+O"}, [this] { Open(); });
  actions.Add({"file.open_clipboard", "Open &Clipboard", "Open the pattern on the clipboard",
               "Ctrl+Shift+O"},
              [this] {
                if (const QMimeData* data = QGuiApplication::clipboard()->mimeData())
                  OpenData(*data);
              });
  actions.Bind({"file.save", "&Save", "Ctrl+S"}, [this] { Save({}); });
  actions.Add(
      {"file.save_as", "Save &As…", "Save under another name or in another format", "Ctrl+Shift+S"},
      [this] { SaveAs({}); });
  actions.AddOption({"file.record_view", "Save the Vie&w Too",
                     "Record the view and the speed in saved files, as a LifeViewer script"},
                    false, [](bool) {});
  actions.Add({"file.quit", "&Quit", "Close the window", "Ctrl+Q"},
              [this] { parts_.window.close(); });
  QObject::connect(&recent_menu_, &QMenu::aboutToShow, [this] { FillRecentMenu(); });
}

void FileCommands::FillRecentMenu() {
  recent_menu_.clear();
  const std::vector<std::filesystem::path> files = parts_.settings.recent_files();
  for (const std::filesystem::path& path : files) {
    QAction* action = recent_menu_.addAction(PathToQt(path.filename()).replace('&', "&&"),
                                             [this, path] { OpenFile(path); });
    action->setStatusTip(PathToQt(path));
  }
  recent_menu_.addSeparator();
  recent_menu_.addAction("&Clear This List", [this] { parts_.settings.ClearRecentFiles(); })
      ->setEnabled(!files.empty());
}

void FileCommands::AfterConfirming(const std::function<void()>& proceed) {
  Document& document = parts_.document;
  if (document.IsHeldByScript()) return;
  // A change of tab that is still on its way decides which is meant.
  if (document.changing_tabs())
    return document.AfterJobs([this, proceed] { AfterConfirming(proceed); });
  AskAboutTab(document.frame().tab, {}, proceed);
}

void FileCommands::Replace(const std::string& command, Values arguments, const Reply& done) {
  arguments["discard"] = true;
  AfterConfirming([=, this] { parts_.workspace.Run(command, arguments, done); });
}

void FileCommands::AskAboutTab(uint64_t tab, Declined declined,
                               const std::function<void()>& proceed) {
  Document& document = parts_.document;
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
    const auto answer = AskToSave(parts_, work, work.draft != on_grid, works.size() - 1);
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
  const std::vector<const Frame*> tabs = parts_.document.tabs();
  while (first_tab < tabs.size() && !tabs[first_tab]->HasWorkToLose()) ++first_tab;
  if (first_tab >= tabs.size()) return proceed();
  AskAboutTab(tabs[first_tab]->tab, {}, [=, this] { AfterConfirmingAll(proceed, first_tab + 1); });
}

void FileCommands::Open() {
  const QString path = QFileDialog::getOpenFileName(
      &parts_.window, "Open Pattern", PathToQt(parts_.settings.LastFolder()),
      "Patterns (*.rle *.mc *.cells *.lif *.life *.mcl *.gz *.zip *.txt);;Rules (*.rule *.table "
      "*.tree);;All files (*)");
  if (!path.isEmpty()) OpenFile(PathFromQt(path));
}

void FileCommands::OpenFile(const std::filesystem::path& path) {
  std::error_code ignored;
  const std::filesystem::path absolute = std::filesystem::absolute(path, ignored);
  if (parts_.scripts.wants_events()) return parts_.scripts.Tell("file " + PathToQt(absolute));
  if (Lowercase(PathToUtf8(path.extension())) == ".py") return OfferToRunScript(parts_, absolute);
  if (OfferToInstallRuleAt(parts_, absolute) || OfferToStampPicture(parts_, absolute)) return;
  std::optional<std::string> entry = "";
  // A zip that cannot be listed fails again when it is loaded, which is where errors are shown.
  if (const auto patterns = PatternsInZip(path); patterns.ok() && patterns->size() > 1) {
    entry = AskForZipEntry(parts_.window, *patterns);
  }
  if (!entry) return;
  Replace("file.open", {{"path", PathToUtf8(absolute)}, {"entry", *entry}},
          [this, absolute](const absl::StatusOr<Values>& opened) {
            if (opened.ok()) parts_.settings.AddRecentFile(absolute);
          });
}

void FileCommands::OpenFiles(std::vector<std::filesystem::path> paths, const QStringList& said) {
  if (paths.empty()) return;
  OpenFile(paths.front());
  paths.erase(paths.begin());
  parts_.document.AfterJobs([this, paths, said] {
    if (paths.empty()) return ShowAgain(parts_.banner, said);
    const auto go_on = [this, paths, all = said + parts_.banner.Messages()] {
      OpenFiles(paths, all);
    };
    // A file that did not open leaves its tab to the next.
    if (parts_.document.frame().file.path.empty()) return go_on();
    parts_.document.ChangeTabs(&Tabs::Add, go_on);
  });
}

void FileCommands::OpenText(const QString& name, const std::string& text) {
  Replace("file.open", {{"name", name.toStdString()}, {"text", text}});
}

void FileCommands::OpenData(const QMimeData& data) {
  const std::filesystem::path file = FirstFileIn(data);
  if (!file.empty()) return OpenFile(file);
  ChooseFromData(parts_, data, "Open", [this](const Values& text) { Replace("file.open", text); });
}

void FileCommands::Save(const std::function<void()>& saved, Values arguments) {
  arguments["record_view"] = parts_.actions["file.record_view"]->isChecked();
  ++saves_;
  parts_.workspace.Run("file.save", arguments, [=, this](const absl::StatusOr<Values>& result) {
    --saves_;
    if (const std::string needed = NeededArgument(result.status()); !needed.empty())
      return AskToSaveAnyway(needed, arguments, saved);
    if (!result.ok()) return OfferAnotherName(result.status());
    for (const QString& failure : std::exchange(failures_, {})) parts_.banner.Withdraw(failure);
    const std::filesystem::path path = PathFromUtf8(result->Text("path"));
    parts_.settings.AddRecentFile(path);
    parts_.Advise("Saved " + PathToQt(path.filename()) + " in " + PathToQt(path.parent_path()));
    // After a warning the pattern stays open, so that it can be saved in a fuller format.
    if (const std::string& warnings = result->Text("warnings"); !warnings.empty())
      return parts_.document.warned("Saved, but " + warnings + ".");
    if (saved) saved();
  });
}

// The failure is in the banner already, perhaps with advice after it.
void FileCommands::OfferAnotherName(const absl::Status& failure) {
  if (absl::IsCancelled(failure)) return;
  for (const QString& message : parts_.banner.Messages()) {
    if (!message.startsWith(MessageOf(failure))) continue;
    parts_.banner.Show(Banner::Kind::kFailure, message, {{"Save As…", [this] { SaveAs({}); }}});
    failures_.insert(message);
  }
}

void FileCommands::AskToSaveAnyway(const std::string& needed, Values arguments,
                                   const std::function<void()>& saved) {
  if (needed == "path") return SaveAs(saved);
  const FileLink file = parts_.document.frame().file;
  const bool changed = needed == "overwrite";
  const auto answer = AskUser(
      parts_.window,
      Displayable(PathToUtf8(file.path.filename())) +
          (changed ? " has been changed by another program or tab."
                   : " holds more than Lifescope saves."),
      changed ? "Overwriting it would lose those changes."
              : "Overwriting it would lose its other patterns, files or cells, its timeline or its "
                "format.",
      QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel,
      {{QMessageBox::Save, "Save &As…"}, {QMessageBox::Discard, "&Overwrite"}});
  if (answer == QMessageBox::Save) return SaveAs(saved);
  if (answer != QMessageBox::Discard || !IsStillOpen(file.identity)) return;
  arguments[needed] = true;
  Save(saved, arguments);
}

bool FileCommands::IsStillOpen(uint64_t identity) {
  if (parts_.document.frame().file.identity == identity) return true;
  parts_.document.Report(AnotherPatternWasOpened());
  return false;
}

void FileCommands::SaveAs(const std::function<void()>& saved) {
  const Frame& frame = parts_.document.frame();
  const uint64_t identity = frame.file.identity;

  std::vector<FileType> types;
  for (const FormatTraits& format : AllFormats()) {
    const QString extension = ToQt(format.extension);
    if (!extension.isEmpty()) types.push_back({ToQt(format.title), {extension, extension + ".gz"}});
  }
  const QString suggestion =
      FileStemOf(frame) + ToQt(TraitsOf(SuggestedFormat(frame.file, frame.snapshot)).extension);
  const std::filesystem::path path = AskForSavePath(parts_, "Save Pattern", suggestion, types);
  // The dialog has asked before choosing a file that exists.
  if (!path.empty() && IsStillOpen(identity))
    Save(saved, {{"path", PathToUtf8(path)}, {"overwrite", true}});
}

}  // namespace lifescope::viewer
