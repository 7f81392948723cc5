#pragma once

#include <QMenu>
#include <QMimeData>
#include <filesystem>
#include <functional>
#include <set>
#include <utility>

#include "viewer/qt_text.h"
#include "viewer/window_parts.h"

namespace lifescope::viewer {

// Opening and saving. Whatever replaces the pattern asks first if there are unsaved edits.
class FileCommands {
 public:
  explicit FileCommands(WindowParts& parts);

  void OpenFile(const std::filesystem::path& path);
  // The first as above, and each of the rest in a new tab. Opening one clears the banner, so what
  // has been `said` is shown again at the end.
  void OpenFiles(std::vector<std::filesystem::path> paths, const QStringList& said = {});
  // `name` stands for the file in messages.
  void OpenText(const QString& name, const std::string& text);
  // A dropped or pasted file, or text.
  void OpenData(const QMimeData& data);

  // Calls `proceed` once there is no work to lose: at once if there is none, and otherwise after
  // the user has saved or discarded it. If the user cancels, it is never called.
  void AfterConfirming(const std::function<void()>& proceed);
  // The same for every tab, each of which is shown as it is asked about.
  void AfterConfirmingAll(const std::function<void()>& proceed, size_t first_tab = 0);
  bool saving() const { return saves_ > 0; }
  QMenu& recent_menu() { return recent_menu_; }

 private:
  // The draft and version of each piece of work that the user has chosen not to save.
  using Declined = std::set<std::pair<uint64_t, uint64_t>>;

  void AskAboutTab(uint64_t tab, Declined declined, const std::function<void()>& proceed);
  // Runs a command that discards the pattern, once that has been confirmed.
  void Replace(const std::string& command, Values arguments = {}, const Reply& done = {});
  void Open();
  void Save(const std::function<void()>& saved, Values arguments = {});
  void SaveAs(const std::function<void()>& saved);
  void OfferAnotherName(const absl::Status& failure);
  // Asks for the argument that a save needed, and saves again.
  void AskToSaveAnyway(const std::string& needed, Values arguments,
                       const std::function<void()>& saved);
  // An opening may arrive while a dialog is up.
  bool IsStillOpen(uint64_t identity);
  void FillRecentMenu();

  WindowParts& parts_;
  int saves_ = 0;               // That are queued or in progress.
  std::set<QString> failures_;  // Since the last good save, as the banner has them.
  QMenu recent_menu_{"Open &Recent"};
};

// A name for a file made from the pattern, with no extension.
QString FileStemOf(const Frame& frame);

}  // namespace lifescope::viewer
