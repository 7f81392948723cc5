#pragma once

#include <QTimer>
#include <functional>
#include <mutex>

#include "lifescope/foresight.h"
#include "viewer/model/background_model.h"

namespace lifescope::viewer {

// Works out in the background what an edit would lead to. The newest request wins, and the last
// answer stands until there is a newer one.
class Foresight final : public BackgroundModel, private Evictable {
 public:
  // Makes the edit to some or all of the present. It is called on another thread.
  using Composer =
      std::function<absl::StatusOr<Scene>(Universe&, const Snapshot&, const std::stop_token&)>;

  explicit Foresight(Document& document);
  ~Foresight() override { document_.evictor().Remove(*this); }

  // `around` is where the edit is. The answer is kept up to date as the pattern changes.
  void Ask(const Rect& around, Composer compose);
  void Clear();
  void SetEnabled(bool enabled);

  // Each is in Life, and empty if there is none.
  Snapshot path() const { return path_.First(); }
  Snapshot ash() const { return ash_.First(); }
  // How it ends. It is empty while nothing is asked.
  const QString& verdict() const { return verdict_; }

 private:
  // The composer may hold a ghost.
  bool GiveUp(Expendable kind) override;
  Composer Exchange(Composer compose);
  Composer composer();
  void Begin();
  void Conclude(const QString& verdict, std::vector<Snapshot> ash);

  bool enabled_ = true;
  Rect around_;
  std::mutex compose_mutex_;
  Composer compose_;
  bool stale_ = false;  // The pattern has run on since the work in progress began.
  QTimer slow_;
  QString verdict_;
  EvictableSnapshots path_{document_.evictor(), Expendable::kCaches};
  EvictableSnapshots ash_{document_.evictor(), Expendable::kCaches};
};

}  // namespace lifescope::viewer
