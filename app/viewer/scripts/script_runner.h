#pragma once

#include <QTemporaryDir>
#include <QTimer>
#include <filesystem>
#include <optional>

#include "viewer/model/settings.h"
#include "viewer/scripts/interpreter.h"
#include "workspace/workspace.h"

namespace lifescope::viewer {

// Runs one script, or one entry of the console, at a time. Each script has a process of its own,
// and the console keeps one.
class ScriptRunner : public QObject {
 public:
  ScriptRunner(Workspace& workspace, const Settings& settings);

  void RunFile(const std::filesystem::path& path);
  void RunText(const QString& text);
  void EnterInConsole(const QString& line);
  // Interrupts it, and kills it if that is not soon enough.
  void Stop();
  // A script that is being stopped may still ask a question, and is not killed meanwhile.
  void WaitForUser(const std::function<void()>& ask);
  // The user has cancelled a question. A script that goes on after that is killed the next time.
  void NoteCancel();
  // The console's next entry gets a new Python.
  void ForgetConsole();

  bool running() const { return active_ != nullptr; }
  const QString& title() const { return title_; }
  bool console_wants_more() const { return console_wants_more_; }
  // Whether keys and clicks are to go to Tell, in Golly's words.
  bool wants_events() const { return wants_events_; }
  void Tell(const QString& event);

  Signal<> changed;
  Signal<const QString&> printed;
  Signal<const QString&> traced;
  Signal<const QString&> failed;

 private:
  void Begin(const QString& title, QJsonObject order, Interpreter*& interpreter);
  void Bury(Interpreter*& interpreter, const QString& mishap);
  void End();

  Workspace& workspace_;
  const Settings& settings_;
  std::optional<QTemporaryDir> temporary_;
  Interpreter* script_ = nullptr;
  Interpreter* console_ = nullptr;
  Interpreter* active_ = nullptr;
  QString title_;
  QTimer patience_;
  bool is_stopping_ = false;
  bool has_reported_ = false;
  bool wants_events_ = false;
  bool console_wants_more_ = false;
};

}  // namespace lifescope::viewer
