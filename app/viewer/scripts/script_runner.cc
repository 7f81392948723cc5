#include "viewer/scripts/script_runner.h"

#include "base/path_text.h"
#include "viewer/qt_text.h"

namespace lifescope::viewer {
namespace {

// A path is bytes, and JSON holds only text.
QString Escaped(const std::filesystem::path& path) {
  return QByteArray::fromStdString(PathToUtf8(path)).toPercentEncoding("/");
}

}  // namespace

ScriptRunner::ScriptRunner(Workspace& workspace, const Settings& settings)
    : workspace_(workspace), settings_(settings) {
  patience_.setSingleShot(true);
  patience_.setInterval(500);
  connect(&patience_, &QTimer::timeout, this, [this] { active_->Kill(); });
  const auto ending = [this](const Values& given) {
    // It has stopped, and may now take long to send a large pattern.
    patience_.stop();
    if (!given.Text("traceback").empty()) traced(ToQt(given.Text("traceback")));
  };
  workspace.Add("script.ending", "Say that the script's own code is over", ending,
                {{"traceback", ""}});
  const auto end = [this](const Values& given) {
    has_reported_ = true;
    if (!given.Text("failure").empty()) failed(Displayable(given.Text("failure"), 600));
    if (active_ == console_) {
      console_wants_more_ = given.Flag("unfinished");
      End();
    }
  };
  workspace.Add("script.end", "Say how the script ended", end,
                {{"failure", ""}, {"unfinished", false}});
  workspace.Add("script.divert", "Send keys and clicks to the script",
                [this](const Values& given) { wants_events_ = given.Flag("on"); }, {{"on", true}});
}

void ScriptRunner::RunFile(const std::filesystem::path& path) {
  Begin(Displayable(PathToUtf8(path.filename())), {{"path", Escaped(path)}}, script_);
}

void ScriptRunner::RunText(const QString& text) { Begin("Clipboard", {{"text", text}}, script_); }

void ScriptRunner::EnterInConsole(const QString& line) {
  Begin("Console", {{"line", line}}, console_);
}

void ScriptRunner::Begin(const QString& title, QJsonObject order, Interpreter*& interpreter) {
  if (running()) return workspace_.document.advised("A script is running already. Esc stops it.");
  if (!temporary_) temporary_.emplace();
  if (interpreter == nullptr) {
    const auto serve = [this, &interpreter](const std::string& command, const Values& arguments,
                                            const Reply& reply) {
      if (running() && interpreter == active_) {
        workspace_.document.ForScript([&] { workspace_.Run(command, arguments, reply); });
      } else if (reply) {
        reply(absl::FailedPreconditionError("the window listens only while an entry is running"));
      }
    };
    interpreter =
        new Interpreter(*this, settings_.Get("scripts/python").toString(),
                        {serve, [this](const QString& text) { printed(text); },
                         [this, &interpreter](const QString& why) { Bury(interpreter, why); }});
  }
  active_ = interpreter;
  title_ = title;
  is_stopping_ = has_reported_ = false;
  workspace_.ghost.Abandon();
  workspace_.document.BeginScript();
  order["temporary"] = Escaped(PathFromQt(temporary_->path()));
  active_->Send({{"run", order}});
  changed();
}

void ScriptRunner::Stop() {
  if (!running()) return;
  workspace_.document.Stop();
  if (std::exchange(is_stopping_, true)) return active_->Kill();
  active_->Send({{"stop", true}});
  patience_.start();
}

void ScriptRunner::WaitForUser(const std::function<void()>& ask) {
  const bool was_waiting = patience_.isActive();
  patience_.stop();
  ask();
  if (was_waiting && running()) patience_.start();
}

void ScriptRunner::NoteCancel() {
  if (running() && std::exchange(is_stopping_, true)) active_->Kill();
}

void ScriptRunner::ForgetConsole() {
  if (console_ != nullptr && console_ != active_) console_->Kill();
}

void ScriptRunner::Tell(const QString& event) {
  if (running()) active_->Send({{"event", event}});
}

void ScriptRunner::Bury(Interpreter*& interpreter, const QString& mishap) {
  if (interpreter == console_) console_wants_more_ = false;
  const bool was_active = interpreter == active_;
  std::exchange(interpreter, nullptr)->deleteLater();
  if (!was_active) return;
  if (is_stopping_) {
    if (!has_reported_) workspace_.Run("script.show", {{"text", "The script was stopped."}});
  } else if (!has_reported_) {
    failed(mishap.isEmpty() ? "Python ended before the script's work could be shown." : mishap);
  }
  End();
}

void ScriptRunner::End() {
  patience_.stop();
  active_ = nullptr;
  wants_events_ = false;
  workspace_.document.EndScript();
  changed();
}

}  // namespace lifescope::viewer
