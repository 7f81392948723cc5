#pragma once

#include <filesystem>
#include <memory>

#include "base/clock.h"
#include "lifescope/soup_search.h"
#include "viewer/model/background_model.h"

namespace lifescope::viewer {

// Searches soups in the background until it is stopped, whatever happens to the open pattern. Once
// it has been saved or opened, it keeps its file up to date.
class SoupSearcher : public BackgroundModel {
 public:
  explicit SoupSearcher(Document& document) : BackgroundModel(document) {}

  // These two replace the tally. Opening does so only if it succeeds.
  void Start(const SoupRecipe& recipe, int threads);
  void Open(const std::filesystem::path& file);
  // Goes on after the last soup of the tally, which must not be null.
  void Resume(int threads);
  void Stop() { Finish({}); }
  // Returns whether it could.
  bool SaveAs(const std::filesystem::path& file);

  // It is null until there are soups.
  const std::shared_ptr<const SoupTally>& tally() const { return tally_; }
  double soups_a_second() const { return soups_a_second_; }
  const std::filesystem::path& file() const { return file_; }
  const QString& failure() const { return failure_; }
  // Whether the soups that are not in a file took longer than the user would care to repeat.
  bool HasWorkToLose() const { return unsaved_time_ > Seconds(30); }

 private:
  void Search(const SoupRecipe& recipe, uint64_t first, int threads);
  void Finish(const QString& failure);
  void Forget();
  bool NoteSave(const std::filesystem::path& file, const absl::Status& status);

  std::shared_ptr<const SoupTally> tally_;
  double soups_a_second_ = 0;
  std::filesystem::path file_;
  Seconds unsaved_time_{0};
  Stopwatch since_save_;
  QString failure_;
};

}  // namespace lifescope::viewer
