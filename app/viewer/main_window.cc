#include "viewer/main_window.h"

#include <QApplication>
#include <QCloseEvent>
#include <QLocale>
#include <QScreen>
#include <algorithm>

#include "viewer/application.h"
#include "viewer/commands/commands.h"
#include "viewer/dialogs/dialogs.h"
#include "viewer/panels/docks.h"
#include "viewer/qt_text.h"
#include "viewer/scripts/scripts.h"
#include "viewer/widgets/bars.h"
#include "viewer/widgets/state_palette.h"

namespace lifescope::viewer {

MainWindow::MainWindow(Settings& settings, Universe universe, const QString& recovery_folder,
                       std::chrono::milliseconds recovery_interval)
    : parts_(*this, settings, std::move(universe)),
      files_(parts_),
      recovery_(parts_.document, recovery_folder, recovery_interval) {
  setCentralWidget(new QWidget);
  auto* column = new QVBoxLayout(centralWidget());
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(NewTabBar(parts_));
  auto* stack = new QGridLayout;
  column->addLayout(stack, 1);
  stack->addWidget(&parts_.canvas, 0, 0);
  stack->addWidget(&parts_.banner, 0, 0, Qt::AlignTop);
  column->addWidget(&parts_.captions);
  column->addWidget(new StatePalette(parts_));

  BindCommands(parts_);
  AddTools(parts_);
  AddClipboardActions(parts_);
  AddPictureStamp(parts_);
  AddRuleActions(parts_);
  AddFindCommands(parts_);
  AddViewCommands(parts_);
  AddFollowCommands(parts_);
  AddStopCommands(parts_);
  AddExportCommands(parts_);
  AddScriptDialogs(parts_);
  AddScriptEvents(parts_);
  AddPanels(parts_, files_);
  BuildToolBars(parts_);
  BuildMenus(parts_, files_.recent_menu());
  BuildContextMenu(parts_);
  BuildStatusBar(parts_);
  BuildWelcome(parts_);
  RouteKeys(parts_);
  ConnectMessages();

  parts_.theme.ChooseCellColour(settings.Get("colour").toString());
  parts_.theme.ChooseContrast(settings.Get("contrast").toString());
  parts_.theme.Choose(settings.Get("theme").toString());
  setWindowIcon(QIcon(":/lifescope.png"));
  setContextMenuPolicy(Qt::NoContextMenu);
  setAcceptDrops(true);
  resize(QSize(1120, 720).boundedTo(screen()->availableSize()));
  restoreGeometry(settings.Get("window/geometry").toByteArray());
  restoreState(settings.Get("window/panels").toByteArray(), Settings::kVersion);
  parts_.canvas.setFocus();
  // Closing waits for quick jobs, such as the last stroke, and for saves. It cancels anything else.
  closing_patience_.setInterval(250);
  connect(&closing_patience_, &QTimer::timeout, this, [this] {
    if (closing_ != Closing::kWaiting) return closing_patience_.stop();
    if (!files_.saving()) parts_.document.CancelJob();
  });
  for (const std::string& warning : Universe::StartupWarnings())
    parts_.banner.Show(Banner::Kind::kWarning, MessageOf(warning), {}, /*lasting=*/true);
  if (const absl::Status read = parts_.keys.Load(); !read.ok())
    parts_.banner.Show(
        Banner::Kind::kWarning,
        "The usual keys are in use, because " + Displayable(std::string(read.message())) + ".", {},
        /*lasting=*/true);
  OfferRecovery();
}

// Qt destroys the toolbars after `parts_`, and the rule box reads the document when it loses
// the focus. Hiding the window makes it lose the focus now, while the document is still there.
MainWindow::~MainWindow() { hide(); }

void MainWindow::ConnectMessages() {
  Document& document = parts_.document;
  Banner& banner = parts_.banner;
  document.SetOverhangQuestion(
      [this](const std::string& fact) { return AskAboutOverhang(parts_, MessageOf(fact)); });
  On(document.replaced, &banner, &Banner::DismissAll);
  On(document.switched, &banner, &Banner::DismissAll);
  On(document.switched, this, [this] { parts_.Advise({}); });
  On(document.warned, &banner,
     [&](const std::string& text) { banner.Show(Banner::Kind::kWarning, MessageOf(text)); });
  On(document.failed, &banner, [&](const std::string& text) {
    banner.Show(Banner::Kind::kFailure, MessageOf(text));
    closing_ = Closing::kNo;
  });
  On(document.advised, this, [this](const std::string& text) { parts_.Advise(MessageOf(text)); });
  On(parts_.scripts.changed, this, [this] {
    if (closing_ != Closing::kStoppingScript) return;
    closing_ = Closing::kNo;
    QTimer::singleShot(0, this, &QWidget::close);
  });
  if (const auto* application = qobject_cast<Application*>(qApp)) {
    // Queued, because the failure may have come in the middle of painting.
    connect(
        application, &Application::RanOutOfMemory, this, [&] { document.Report(OutOfMemory()); },
        Qt::QueuedConnection);
  }
  const auto show_title = [this, &document] {
    // Qt shows "[*]" as the star of a modified document. One in the pattern's own name must be
    // doubled.
    setWindowTitle(TitleOf(document.frame().Present()).replace("[*]", "[*][*]") +
                   "[*] – Lifescope");
    setWindowModified(document.frame().HasWorkToLose());
  };
  show_title();
  On(document.frame_changed, this, show_title);
}

absl::Status MainWindow::StoreUnsavedWork() {
  parts_.document.FinishQuietly();
  return recovery_.WriteNow();
}

void MainWindow::OfferRecovery() {
  const std::vector<Recovery::Orphan> orphans = recovery_.FindOrphans();
  if (orphans.empty()) return;
  const QString copies =
      orphans.size() == 1 ? "is a copy" : QString("are %1 copies, the newest").arg(orphans.size());
  parts_.banner.Show(
      Banner::Kind::kNotice,
      "Lifescope ended with unsaved work. There " + copies + " from " +
          QLocale().toString(orphans.front().saved, QLocale::ShortFormat) + ".",
      {{"Rest&ore", [this, orphans] { recovery_.Restore(orphans); }},
       {"&Discard", [orphans] { std::ranges::for_each(orphans, Recovery::Discard); }}},
      /*lasting=*/true);
}

void MainWindow::closeEvent(QCloseEvent* event) {
  if (parts_.scripts.running()) {
    event->ignore();
    if (!MayStopScript(parts_)) return;
    if (parts_.scripts.running()) {
      closing_ = Closing::kStoppingScript;
      return parts_.scripts.Stop();
    }
    event->accept();
  }
  Document& document = parts_.document;
  document.Stop();
  if (closing_ != Closing::kConfirmed &&
      (std::ranges::any_of(document.tabs(), &Frame::HasWorkToLose) ||
       document.runner().HasJobs())) {
    // Edits and saves may still be on their way, so the question waits for them.
    event->ignore();
    closing_ = Closing::kWaiting;
    closing_patience_.start();
    document.AfterJobs([this] {
      if (std::exchange(closing_, Closing::kNo) != Closing::kWaiting) return;
      files_.AfterConfirmingAll([this] {
        closing_ = Closing::kConfirmed;
        close();
      });
    });
    return;
  }
  if (!MayForgetSearch(parts_)) {
    closing_ = Closing::kNo;
    return event->ignore();
  }
  parts_.settings.Set("window/geometry", saveGeometry());
  parts_.settings.Set("window/panels", saveState(Settings::kVersion));
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (event->mimeData()->hasUrls() || event->mimeData()->hasText()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
  event->setDropAction(Qt::CopyAction);
  event->accept();
  files_.OpenData(*event->mimeData());
}

}  // namespace lifescope::viewer
