#pragma once

#include <QDateTime>
#include <QDir>
#include <QLockFile>
#include <QObject>
#include <QTimer>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "documents/background_task.h"
#include "viewer/model/window_thread.h"
#include "workspace/document.h"

namespace lifescope::viewer {

// Keeps copies of unsaved work, and finds the copies of windows that died.
//
// A copy is a macrocell file named v1-ID.mc. Its window holds v1-ID.lock for as long as it needs
// the copy, so windows never take each other's. Another format would use another prefix.
class Recovery final : public QObject, private Evictable {
 public:
  // A copy that no window owns. It stays locked for as long as this lives.
  struct Orphan {
    QString path;
    QDateTime saved;
    std::shared_ptr<QLockFile> lock;
  };

  // Every `interval`, it brings its copies up to date in the background.
  Recovery(Document& document, const QString& folder, std::chrono::milliseconds interval);
  // Deletes this window's copies: the window is closing with the user's consent.
  ~Recovery() override;

  // Brings the copies up to date before it returns, for when the process is about to end.
  absl::Status WriteNow();

  // Newest first.
  std::vector<Orphan> FindOrphans() const;
  // Opens each copy in a tab, oldest first, and takes it over. One that cannot be read stays where
  // it is.
  void Restore(std::vector<Orphan> orphans);
  static void Discard(const Orphan& orphan);

 private:
  struct Attempt {
    uint64_t version;
    BigInt generation;
    bool succeeded;
    Seconds duration;
    Stopwatch since;
  };
  struct Copy {
    QString path;
    std::shared_ptr<QLockFile> lock;
    std::optional<Attempt> last_attempt;
  };

  static bool IsDue(const Copy& copy, const PatternVersion& work);

  // A write in progress keeps its version of the pattern in memory, which may by now be an old one.
  bool GiveUp(Expendable kind) override {
    return kind == Expendable::kBackgroundWork && task_.Preempt();
  }

  void RemoveLitter() const;
  std::vector<PatternVersion> WorkWorthKeeping() const;
  // Nobody can be asked about wiped work whose memory has been taken, so its copy is left as an
  // orphan.
  void LeaveEvictedCopies(const Frame& frame);
  void KeepOnlyCopiesOf(const std::vector<PatternVersion>& works);
  void RemoveCopy(uint64_t draft);
  // Names and locks the copy, if that has not been done yet.
  Copy& CopyFor(const PatternVersion& work);
  void StopWriting();
  void Update();
  void WriteFirstDue(const std::vector<PatternVersion>& works, std::optional<uint64_t> except);

  Document& document_;
  QDir folder_;
  QTimer timer_;
  Stopwatch document_age_;
  // By draft. A tab has one more for each time that unsaved work has been wiped.
  std::map<uint64_t, Copy> copies_;
  std::optional<uint64_t> writing_;  // The draft whose copy is being written.
  bool warned_ = false;
  BackgroundTask task_{CallOnWindowThread};
};

}  // namespace lifescope::viewer
