#include "viewer/scripts/interpreter.h"

#include <QCoreApplication>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QPointer>

#include "viewer/qt_text.h"
#include "viewer/systems/system.h"

namespace lifescope::viewer {
namespace {

Values ValuesFrom(const QJsonObject& object) {
  Values values;
  for (auto member = object.begin(); member != object.end(); ++member) {
    Values::mapped_type& value = values[member.key().toStdString()];
    if (member->isBool()) {
      value = member->toBool();
    } else if (member->isArray()) {
      value = BigInt::FromDecimal(member->toArray().at(0).toString().toStdString()).value_or(0);
    } else {
      value = member->toString().toStdString();
    }
  }
  return values;
}

QJsonObject ReplyOf(const absl::StatusOr<Values>& results) {
  if (!results.ok()) return {{"error", ToQt(std::string(results.status().message()))}};
  QJsonObject object;
  for (const auto& [name, value] : *results) {
    if (const auto* flag = std::get_if<bool>(&value)) {
      object[ToQt(name)] = *flag;
    } else if (const auto* number = std::get_if<BigInt>(&value)) {
      object[ToQt(name)] = QJsonArray{ToQt(number->ToString())};
    } else {
      object[ToQt(name)] = ToQt(std::get<std::string>(value));
    }
  }
  return {{"results", object}};
}

}  // namespace

Interpreter::Interpreter(QObject& owner, const QString& python, Listener listener)
    : QObject(&owner), listener_(std::move(listener)) {
  const QString program = python.isEmpty() ? UsualPython() : python;
  // These are queued, so that a request can open a dialog without holding up the pipes.
  const auto when = [this](auto signal, auto slot) {
    connect(&process_, signal, this, slot, Qt::QueuedConnection);
  };
  when(&QProcess::readyReadStandardError, &Interpreter::ReadOutput);
  when(&QProcess::readyReadStandardOutput, &Interpreter::ReadRequests);
  when(&QProcess::errorOccurred, [this, program](QProcess::ProcessError error) {
    if (error != QProcess::FailedToStart) return;
    End("Scripts need Python 3.10 or later with the lifescope module, and " + program +
        " could not be started. Install it, or say where it is in Edit > Preferences. "
        "See docs/python.md for the module.");
  });
  when(&QProcess::finished, [this](int status, QProcess::ExitStatus how) {
    ReadRequests();
    if (how == QProcess::CrashExit) return End("Python crashed, or was killed.");
    if (!has_spoken_) return End(last_line_.isEmpty() ? "Python did not start." : last_line_);
    End(status == 0 ? "" : QString("Python ended with the status %1.").arg(status));
  });
  QFile start(":/start_python.py");
  start.open(QIODevice::ReadOnly);
  process_.start(program,
                 {"-c", start.readAll(),
                  QDir(QCoreApplication::applicationDirPath()).filePath(PathOfPythonModule()),
                  LIFESCOPE_PYTHON_OF_MODULE});
}

Interpreter::~Interpreter() {
  process_.kill();
  process_.waitForFinished();
}

void Interpreter::Send(const QJsonObject& message) {
  if (process_.state() != QProcess::NotRunning)
    process_.write(QJsonDocument(message).toJson(QJsonDocument::Compact) + '\n');
}

void Interpreter::ReadOutput() {
  if (!process_.isOpen()) return;
  const QString text = decoder_(process_.readAllStandardError());
  if (text.isEmpty()) return;
  if (!has_spoken_) last_line_ = text.trimmed().section('\n', -1);
  listener_.printed(text);
}

void Interpreter::ReadRequests() {
  ReadOutput();
  const QPointer<Interpreter> alive(this);
  while (alive && process_.canReadLine()) {
    const QJsonObject request = QJsonDocument::fromJson(process_.readLine()).object();
    // Whatever Python loads before it runs our code may print.
    if (request.isEmpty()) continue;
    has_spoken_ = true;
    const Reply reply = [alive](const absl::StatusOr<Values>& results) {
      if (alive) alive->Send(ReplyOf(results));
    };
    listener_.asked(request["command"].toString().toStdString(),
                    ValuesFrom(request["arguments"].toObject()),
                    request["wants_reply"].toBool() ? reply : Reply());
  }
}

void Interpreter::End(const QString& mishap) {
  process_.disconnect(this);
  listener_.ended(mishap);
}

}  // namespace lifescope::viewer
