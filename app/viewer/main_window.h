#pragma once

#include <QMainWindow>
#include <QTimer>

#include "viewer/commands/file_commands.h"
#include "viewer/model/recovery.h"
#include "viewer/window_parts.h"

namespace lifescope::viewer {

// Puts the parts together. What they do is in commands/, panels/ and widgets/.
class MainWindow : public QMainWindow {
 public:
  MainWindow(Settings& settings, Universe universe, const QString& recovery_folder,
             std::chrono::milliseconds recovery_interval = std::chrono::seconds(5));
  ~MainWindow() override;

  WindowParts& parts() { return parts_; }
  FileCommands& files() { return files_; }
  // Brings the recovery copies up to date. The window cannot be used afterwards.
  absl::Status StoreUnsavedWork();

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  void ConnectMessages();
  void OfferRecovery();

  WindowParts parts_;
  FileCommands files_;
  Recovery recovery_;
  enum class Closing { kNo, kStoppingScript, kWaiting, kConfirmed } closing_ = Closing::kNo;
  QTimer closing_patience_;
};

}  // namespace lifescope::viewer
