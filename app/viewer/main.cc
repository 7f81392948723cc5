#include <QCommandLineParser>
#include <QStandardPaths>
#include <cstdlib>
#include <iostream>
#include <span>

#include "base/path_text.h"
#include "base/platform.h"
#include "base/text.h"
#include "viewer/application.h"
#include "viewer/main_window.h"
#include "viewer/paths.h"
#include "viewer/rescue.h"

namespace {

void Complain(const std::string& message) {
  std::cerr << "lifescope: " << lifescope::Printable(message) << "\n";
}

[[noreturn]] void Fail(const std::string& message) {
  Complain(message);
  lifescope::platform::ShowLastWords(message);
  std::_Exit(1);
}

// Qt aborts, with advice to reinstall, when it cannot reach a display.
void ExplainMissingDisplay(QtMsgType type, const QMessageLogContext& /*context*/,
                           const QString& /*message*/) {
  if (type != QtFatalMsg) return;
  // On Windows the cause is a missing plugin, and Qt has shown a box that says so.
  Complain("cannot open a display. lifescope-cli works without one.");
  std::_Exit(1);
}

// Qt's copy of an argument has lost any bytes that are not UTF-8, so this finds the original.
std::filesystem::path OriginalArgument(const QString& argument, std::span<char*> arguments) {
  for (const char* original : arguments) {
    if (QString::fromLocal8Bit(original) == argument) return lifescope::PathFromUtf8(original);
  }
  return lifescope::viewer::PathFromQt(argument);
}

int RunViewer(int argc, char** argv) {
  using lifescope::Universe;
  QCoreApplication::setApplicationName("lifescope");
  QCoreApplication::setApplicationVersion(LIFESCOPE_VERSION);
  QGuiApplication::setDesktopFileName("lifescope");
  QCommandLineParser parser;
  parser.setApplicationDescription("Explore Conway's Game of Life on an unbounded grid.");
  parser.addPositionalArgument("file", "Patterns to open, each in a tab.", "[file...]");
  const std::array options = {parser.addHelpOption(), parser.addVersionOption()};
  // --help and --version must work with no display, so they are handled before one is opened.
  if (argc == 2 && argv[1][0] == '-') {
    const QCoreApplication console(argc, argv);
    if (parser.parse(QCoreApplication::arguments()) &&
        (parser.isSet(options[0]) || parser.isSet(options[1])))
      parser.process(console);
  }

  qInstallMessageHandler(ExplainMissingDisplay);
  const lifescope::viewer::Application application(argc, argv);
  qInstallMessageHandler(nullptr);
  parser.process(application);

  lifescope::viewer::Settings settings(
      QStandardPaths::writableLocation(QStandardPaths::AppConfigLocation) + "/settings.ini");
  absl::StatusOr<Universe> universe = Universe::Create(settings.engine_options());
  // A budget that this machine refuses must not lock the user out of Preferences.
  if (!universe.ok()) universe = Universe::Create();
  if (!universe.ok()) Fail(std::string(universe.status().message()));
  lifescope::viewer::MainWindow window(
      settings, *std::move(universe),
      QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/recovery");
  const auto store = [&] {
    if (const absl::Status status = window.StoreUnsavedWork(); !status.ok())
      Complain("unsaved work could not be stored: " + std::string(status.message()));
  };
  const lifescope::viewer::Rescue rescue(store);
  // When the user signs out of Windows, the process is ended with its window still open.
  QObject::connect(&application, &QApplication::aboutToQuit, &window, [&] {
    if (window.isVisible()) store();
  });
  QObject::connect(
      &application, &lifescope::viewer::Application::FileChosen, &window,
      [&](const QUrl& url) { window.files().OpenFile(lifescope::viewer::PathFromUrl(url)); });
  window.show();
  std::vector<std::filesystem::path> files;
  for (const QString& argument : parser.positionalArguments())
    files.push_back(OriginalArgument(argument, std::span(argv + 1, argv + argc)));
  window.files().OpenFiles(files);
  return QApplication::exec();
}

}  // namespace

int main(int argc, char** argv) {
  // An exception that nothing catches ends the process here. No destructor runs, so the recovery
  // copy is not deleted.
  std::set_terminate(
      [] { Fail("out of memory or threads. Unsaved work will be offered at the next start."); });
  // Drawing a very deep pattern recurses deeply, and `ulimit -s` may leave this thread too little.
  constexpr size_t kWindowStackBytes = size_t{4} << 20;
  int exit_status = 1;
  absl::Status status = lifescope::viewer::Rescue::WatchSignals();
  if (status.ok()) {
    status = lifescope::platform::WithStack(kWindowStackBytes, [&] {
      exit_status = RunViewer(argc, argv);
      return absl::OkStatus();
    });
  }
  if (!status.ok()) Fail(std::string(status.message()));
  return exit_status;
}
