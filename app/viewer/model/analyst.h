#pragma once

#include <QTimer>
#include <functional>
#include <optional>

#include "documents/inspection.h"
#include "viewer/model/background_model.h"

namespace lifescope::viewer {

struct Finding : Inspection {
  QString subject;            // As in "The selection at generation 5".
  bool whole = false;         // The subject was the whole pattern.
  bool is_cut_short = false;  // It was not asked for, and a longer look may tell more.
};

QString HeadlineOf(const Finding& finding);

// Glances at the pattern whenever it is opened or edited, and identifies it or its parts on
// request. It works in the background, and forgets a finding as soon as the pattern is changed.
class Analyst : public BackgroundModel {
 public:
  using Answer = std::function<void(const Finding&)>;

  explicit Analyst(Document& document);

  // The newest finding of any subject.
  const std::optional<Finding>& latest() const { return latest_; }
  // What is being done, or else why there is no finding. While it is busy, a finding may yet gain
  // its heat and other such figures.
  const QString& state() const { return state_; }

  // Identifies the selection or else the whole pattern, as it is now.
  void IdentifyPresent(const Answer& answer = {}, std::optional<int64_t> max_generations = {},
                       std::optional<int64_t> period = {});
  // Has `answer` called with the verdict of the search of the whole pattern that is under way, in
  // place of any other. Returns false if there is no such search.
  bool AwaitPattern(const Answer& answer);
  // The search goes on, but nobody waits for it.
  void DropAnswer() { answer_ = {}; }
  // The finding has no bounds if there is no object within `radius` cells.
  void IdentifyObject(const Snapshot& pattern, const Point& cell, int radius, const Answer& answer);
  // Takes the full time over what it has glanced at.
  void GoOn();
  void Cancel();

 private:
  void Begin(const QString& subject, const InspectionRequest& request, const Answer& answer);
  void IdentifyLastEdit(bool is_glance);
  void Announce(const Finding& finding);
  std::vector<int64_t> SuggestedPeriods() const;
  void Reset(const QString& state, bool busy);

  std::optional<Finding> latest_;
  QString state_;
  bool is_of_whole_ = false;
  Answer answer_;
  QTimer delay_;
};

}  // namespace lifescope::viewer
