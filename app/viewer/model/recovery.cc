#include "viewer/model/recovery.h"

#include <QUuid>
#include <algorithm>
#include <iterator>

#include "viewer/model/window_thread.h"
#include "viewer/paths.h"
#include "viewer/qt_text.h"

namespace lifescope::viewer {
namespace {

// A run alone can be repeated, so it is copied less eagerly than an edit.
constexpr Seconds kRunWorthKeeping{120};
// Sets a run's copy apart from that of the draft which it began from.
constexpr uint64_t kCopyOfRun = uint64_t{1} << 63;

std::shared_ptr<QLockFile> LockAt(const QString& path) {
  auto lock = std::make_shared<QLockFile>(path);
  lock->setStaleLockTime(0);  // Stale only if its process is gone, however old it is.
  return lock;
}

std::shared_ptr<QLockFile> LockOfCopy(const QString& copy) {
  return LockAt(copy.chopped(3) + ".lock");
}

// The copies are of files that may be private, and earlier releases left them readable.
void MakePrivate(const QDir& folder) {
  const QFile::Permissions own = QFile::ReadOwner | QFile::WriteOwner;
  QFile::setPermissions(folder.path(), own | QFile::ExeOwner);
  for (const QFileInfo& copy : folder.entryInfoList({"v1-*.mc"}, QDir::Files | QDir::NoSymLinks))
    QFile::setPermissions(copy.filePath(), own);
}

absl::Status WriteCopy(const QString& path, const PatternVersion& work,
                       const std::stop_token& stop) {
  const PatternInfo info =
      InfoToWrite(*work.info, work.file.anchor.value_or(ScriptAnchor()), work.snapshot);
  return WritePatternFile(PathFromQt(path), work.snapshot, info, {.stop = stop, .owner_only = true})
      .status();
}

}  // namespace

Recovery::Recovery(Document& document, const QString& folder, std::chrono::milliseconds interval)
    : document_(document), folder_(folder) {
  MakePrivate(folder_);
  RemoveLitter();
  connect(&timer_, &QTimer::timeout, this, &Recovery::Update);
  On(document.replaced, this, [this] {
    document_age_ = {};
    // At once, since a write in progress would keep the closed pattern in memory.
    KeepOnlyCopiesOf(WorkWorthKeeping());
  });
  On(document.frame_changed, this, [this](const Frame& before) {
    const Frame& now = document_.frame();
    if (before.tab == now.tab && before.history_evictions < now.history_evictions)
      LeaveEvictedCopies(before);
  });
  timer_.start(interval);
  document_.evictor().Add(*this);
}

Recovery::~Recovery() {
  document_.evictor().Remove(*this);
  KeepOnlyCopiesOf({});
}

// A window that was killed in mid-write may have left a temporary file, and one that is alive may
// be writing one now. The name does not say whose it is, so while any other window holds a lock,
// only files that have lain untouched for long are removed.
void Recovery::RemoveLitter() const {
  constexpr int kAbandonedSeconds = 600;
  const QFileInfoList litter =
      folder_.entryInfoList({".lifescope-*.tmp"}, QDir::Files | QDir::Hidden);
  bool others_alive = false;
  // Taking a dead window's lock and letting it go also removes its file.
  for (const QFileInfo& lock : folder_.entryInfoList({"v1-*.lock"}, QDir::Files))
    others_alive |= !LockAt(lock.filePath())->tryLock();
  for (const QFileInfo& file : litter) {
    if (!others_alive ||
        file.lastModified().secsTo(QDateTime::currentDateTime()) > kAbandonedSeconds)
      QFile::remove(file.filePath());
  }
}

std::vector<PatternVersion> Recovery::WorkWorthKeeping() const {
  std::vector<PatternVersion> works;
  for (const Frame* frame : document_.tabs()) {
    if (frame->has_unsaved_edits) works.push_back(frame->AsLastEdited());
    PatternVersion run = frame->Present();
    run.draft |= kCopyOfRun;
    const BigInt& kept =
        frame->has_unsaved_edits ? frame->last_edit.generation() : frame->file.saved_generation;
    if ((document_age_.Elapsed() > kRunWorthKeeping || copies_.contains(run.draft)) &&
        !run.snapshot.IsEmpty() && run.snapshot.generation() != kept)
      works.push_back(std::move(run));
    std::ranges::move(frame->Wiped(), std::back_inserter(works));
  }
  return works;
}

void Recovery::LeaveEvictedCopies(const Frame& frame) {
  for (const auto& [draft, work] : frame.wiped) {
    if (!work.expired()) continue;
    if (writing_ == draft) StopWriting();
    if (const auto copy = copies_.extract(draft); copy && QFile::exists(copy.mapped().path)) {
      document_.warned(
          "Unsaved work that was cleared from the grid no longer fits in memory. The next start "
          "will offer its recovery copy.");
    }
  }
}

void Recovery::KeepOnlyCopiesOf(const std::vector<PatternVersion>& works) {
  for (const Frame* frame : document_.tabs()) LeaveEvictedCopies(*frame);
  for (auto copy = copies_.begin(); copy != copies_.end();) {
    const uint64_t draft = (copy++)->first;
    if (std::ranges::none_of(works,
                             [&](const PatternVersion& work) { return work.draft == draft; }))
      RemoveCopy(draft);
  }
}

void Recovery::RemoveCopy(uint64_t draft) {
  // A write in progress could bring the file back.
  if (writing_ == draft) StopWriting();
  if (const auto copy = copies_.extract(draft)) QFile::remove(copy.mapped().path);
}

void Recovery::StopWriting() {
  task_.Cancel();
  task_.Preempt();
  writing_.reset();
}

Recovery::Copy& Recovery::CopyFor(const PatternVersion& work) {
  Copy& copy = copies_[work.draft];
  if (!copy.lock) {
    copy.path = folder_.filePath("v1-" + QUuid::createUuid().toString(QUuid::Id128) + ".mc");
    copy.lock = LockOfCopy(copy.path);
  }
  if (!copy.lock->isLocked() && folder_.mkpath(".")) {
    MakePrivate(folder_);
    copy.lock->tryLock();
  }
  return copy;
}

bool Recovery::IsDue(const Copy& copy, const PatternVersion& work) {
  if (!copy.last_attempt) return true;
  const Attempt& last = *copy.last_attempt;
  // What has failed would most likely fail again, perhaps after writing a gigabyte. So the next try
  // needs another edit, and a pause that keeps failures to a small share of the time.
  if (!last.succeeded)
    return work.version != last.version && last.since.Elapsed() > 10 * last.duration;
  return work.version != last.version ||
         (work.snapshot.generation() != last.generation && last.since.Elapsed() > kRunWorthKeeping);
}

void Recovery::Update() {
  const std::vector<PatternVersion> works = WorkWorthKeeping();
  KeepOnlyCopiesOf(works);
  if (!writing_) WriteFirstDue(works, std::nullopt);
}

void Recovery::WriteFirstDue(const std::vector<PatternVersion>& works,
                             std::optional<uint64_t> except) {
  // The current tab goes first, or it might never get a turn.
  const auto is_due = [&](const PatternVersion& one) {
    return one.draft != except && IsDue(CopyFor(one), one);
  };
  auto work = std::ranges::find_if(works, [&](const PatternVersion& one) {
    return one.draft == document_.frame().draft && is_due(one);
  });
  if (work == works.end()) work = std::ranges::find_if(works, is_due);
  if (work == works.end()) return;
  const auto done = [this, draft = work->draft, version = work->version,
                     generation = work->snapshot.generation(),
                     clock = Stopwatch()](const absl::Status& status) {
    writing_.reset();
    if (absl::IsCancelled(status)) return;  // It gave way to the pattern, and is still due.
    copies_[draft].last_attempt = {version, generation, status.ok(), clock.Elapsed()};
    if (!std::exchange(warned_, !status.ok()) && !status.ok())
      document_.warned("No recovery copy is being kept. " + MessageOf(status).toStdString());
    // Another tab may be waiting. One that is being edited must wait for the timer.
    WriteFirstDue(WorkWorthKeeping(), /*except=*/document_.frame().draft);
  };
  task_.Start(
      [path = CopyFor(*work).path, written = *work](const BackgroundTask::Context& context) {
        return WriteCopy(path, written, context.stop);
      },
      done);
  writing_ = work->draft;
}

absl::Status Recovery::WriteNow() {
  StopWriting();
  const std::vector<PatternVersion> works = WorkWorthKeeping();
  absl::Status status;
  for (const PatternVersion& work : works) {
    const Copy& copy = CopyFor(work);
    const std::optional<Attempt>& last = copy.last_attempt;
    const bool up_to_date = last && last->succeeded && last->version == work.version &&
                            last->generation == work.snapshot.generation();
    if (!up_to_date) status.Update(WriteCopy(copy.path, work, {}));
  }
  KeepOnlyCopiesOf(works);
  return status;
}

std::vector<Recovery::Orphan> Recovery::FindOrphans() const {
  std::vector<Orphan> orphans;
  for (const QFileInfo& file : folder_.entryInfoList({"v1-*.mc"}, QDir::Files, QDir::Time)) {
    std::shared_ptr<QLockFile> lock = LockOfCopy(file.filePath());
    if (lock->tryLock()) orphans.push_back({file.filePath(), file.lastModified(), std::move(lock)});
  }
  return orphans;
}

void Recovery::Restore(std::vector<Orphan> orphans) {
  if (orphans.empty()) return;
  const Orphan orphan = orphans.back();
  orphans.pop_back();
  document_.ChangeTabs(&Tabs::AddUnlessBlank);
  document_.Load("Restoring", FileLoader(PathFromQt(orphan.path)), {}, /*unsaved=*/true,
                 [this, orphan] {
                   // The file becomes this window's copy, so that there is no moment without one.
                   const uint64_t draft = document_.frame().draft;
                   RemoveCopy(draft);
                   copies_[draft] = {orphan.path, orphan.lock};
                 });
  document_.AfterJobs([this, orphans] { Restore(orphans); });
}

void Recovery::Discard(const Orphan& orphan) { QFile::remove(orphan.path); }

}  // namespace lifescope::viewer
