#pragma once

#include <QJsonObject>
#include <QProcess>
#include <QStringDecoder>
#include <functional>

#include "workspace/command.h"

namespace lifescope::viewer {

// A Python in a process of its own, and the pipes to it. lifescope/_scripting/channel.py is their
// other end. Its owner must dispose of it with deleteLater, since it may be in one of its calls.
class Interpreter : public QObject {
 public:
  struct Listener {
    std::function<void(const std::string& command, const Values&, const Reply&)> asked;
    std::function<void(const QString&)> printed;
    // Is told what went wrong, unless the process ended by itself and with success.
    std::function<void(const QString& mishap)> ended;
  };

  // An empty `python` stands for the first on the PATH.
  Interpreter(QObject& owner, const QString& python, Listener listener);
  ~Interpreter() override;

  void Send(const QJsonObject& message);
  void Kill() { process_.kill(); }

 private:
  void ReadOutput();
  void ReadRequests();
  void End(const QString& mishap);

  Listener listener_;
  QStringDecoder decoder_{QStringDecoder::Utf8};
  QString last_line_;
  bool has_spoken_ = false;
  QProcess process_;
};

}  // namespace lifescope::viewer
