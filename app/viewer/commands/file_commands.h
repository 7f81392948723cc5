#pragma once

#include <QMenu>
#include <QMimeData>
#include <filesystem>
#include <functional>
#include <set>
#include <utility>

#include "viewer/workspace.h"

namespace lifescope::viewer {

// Opening and saving. Whatever replaces the pattern asks first if there are unsaved edits.
class FileCommands {
 public:
  explicit FileCommands(Workspace& workspace);

  void OpenFile(const std::filesystem::path& path);
  // `name` stands for the file in messages.
  void OpenText(const QString& name, const std::string& text);
  // A dropped or pasted file, or text.
  void OpenData(const QMimeData& data);

  // Calls `proceed` once there is no work to lose: at once if there is none, and otherwise after
  // the user has saved or discarded it. If the user cancels, it is never called.
  void AfterConfirming(const std::function<void()>& proceed);
  // The same for the tab of that id, which is shown first.
  void AfterConfirmingTab(uint64_t tab, const std::function<void()>& proceed);
  // The same for every tab, each of which is shown as it is asked about.
  void AfterConfirmingAll(const std::function<void()>& proceed, size_t first_tab = 0);
  bool saving() const { return save_token_.use_count() > 1; }
  QMenu& recent_menu() { return recent_menu_; }

 private:
  enum class IfChanged { kAsk, kOverwrite };
  // The draft and version of each piece of work that the user has chosen not to save.
  using Declined = std::set<std::pair<uint64_t, uint64_t>>;

  void AskAboutTab(uint64_t tab, Declined declined, const std::function<void()>& proceed);
  void Open();
  // For a pattern that has no file of its own.
  void OpenFrom(const Loader& loader);
  void Save(const std::function<void()>& saved);
  void SaveAs(const std::function<void()>& saved);
  // Offers Overwrite, Save As and Cancel. It carries out Save As itself.
  bool MayOverwrite(const std::filesystem::path& path, const QString& fact, const QString& cost,
                    const std::function<void()>& saved);
  // Saves only if the pattern of that identity is still the open one when its turn comes.
  void SaveTo(const std::filesystem::path& path, uint64_t identity, IfChanged if_changed,
              const std::function<void()>& saved);
  void CopyAsPost();
  void FillRecentMenu();

  Workspace& workspace_;
  // Each save that is queued or in progress holds a copy, so the count of copies says if there is
  // one.
  std::shared_ptr<bool> save_token_ = std::make_shared<bool>();
  QMenu recent_menu_{"Open &Recent"};
};

// What the title bar and dialogs call the pattern.
QString TitleOf(const PatternVersion& pattern);
// A name for a file made from the pattern, with no extension.
QString FileStemOf(const Frame& frame);

}  // namespace lifescope::viewer
