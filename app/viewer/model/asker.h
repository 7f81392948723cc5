#pragma once

#include <set>

#include "lifescope/questions.h"
#include "viewer/model/background_model.h"
#include "viewer/model/thumbnail.h"

namespace lifescope::viewer {

// Asks a question about some of the pattern in the background, and keeps the answer as it grows,
// whatever then happens to the pattern.
class Asker : public BackgroundModel {
 public:
  // It is called in the background, with the cells that are asked about.
  using Poser = std::function<absl::StatusOr<Question>(Universe&, const Snapshot&)>;

  explicit Asker(Document& document) : BackgroundModel(document, Urgency::kAwaited) {}

  // About the selection of the present pattern, or else all of it.
  void Start(const Poser& poser, int threads);
  // Goes on with a search that was stopped, or else asks a puzzle for another answer.
  void GoOn(int threads);
  bool CanGoOn() const;
  // It keeps what has been found.
  void Stop();
  // Puts a solution where those cells were, in place of the last that was used, or else in an empty
  // tab. It refuses a pattern that has changed other than by running. `placed` is called otherwise.
  void Use(size_t index, const std::function<void()>& placed);

  const std::optional<Answer>& answer() const { return answer_; }
  // One for each solution.
  const std::vector<Thumbnail>& pictures() const { return pictures_; }
  const QString& failure() const { return failure_; }

 private:
  void Search(const Poser& poser, int threads);
  void Finish(const QString& failure);

  std::optional<Answer> answer_;
  std::vector<Thumbnail> pictures_;
  QString failure_;
  Rect region_;
  uint64_t gesture_ = 0;
  // Hashes of the pattern as it was last edited before the search, and with each solution that was
  // used.
  std::set<uint64_t> own_edits_;
  EvictableSnapshots pattern_{document_.evictor(), Expendable::kCarriedPaste};
};

}  // namespace lifescope::viewer
