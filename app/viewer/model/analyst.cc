#include "viewer/model/analyst.h"

#include "base/path_text.h"

namespace lifescope::viewer {
namespace {

constexpr const char* kNothing = "There are no cells to identify.";

}  // namespace

QString HeadlineOf(const Finding& finding) {
  const bool is_open = finding.is_cut_short && finding.identity.kind == Identity::Kind::kUnknown;
  return is_open ? "Not known at a glance. F6 looks for longer." : ToQt(Headline(finding.identity));
}

Analyst::Analyst(Document& document) : BackgroundModel(document), state_(kNothing) {
  // The delay waits out a stroke, rather than starting again for each cell of it.
  delay_.setSingleShot(true);
  delay_.setInterval(120);
  connect(&delay_, &QTimer::timeout, this, [this] { IdentifyLastEdit(/*is_glance=*/!answer_); });
  On(document.frame_changed, this, [this](const Frame& before) {
    if (!PatternChanged(before, document_.frame())) return;
    const bool empty = document_.frame().last_edit.IsEmpty();
    Reset(empty ? kNothing : "Looking…", !empty);
    is_of_whole_ = true;
    if (!empty) delay_.start();
  });
}

void Analyst::IdentifyLastEdit(bool is_glance) {
  Begin("The pattern",
        {.pattern = document_.frame().last_edit,
         // A period that the comments mention may take long to try.
         .suggested_periods = is_glance ? std::vector<int64_t>() : SuggestedPeriods(),
         .is_glance = is_glance},
        Answer(answer_));
}

void Analyst::GoOn() { IdentifyLastEdit(/*is_glance=*/false); }

void Analyst::Reset(const QString& state, bool busy) {
  task_.Cancel();
  delay_.stop();
  latest_.reset();
  answer_ = {};
  state_ = state;
  busy_ = busy;
  changed();
}

void Analyst::Cancel() {
  if (!latest_) return Reset("Cancelled.", false);
  task_.Cancel();
  busy_ = false;
  changed();
}

std::vector<int64_t> Analyst::SuggestedPeriods() const {
  return PeriodsSuggestedBy(*document_.frame().info,
                            PathToUtf8(document_.frame().file.path.filename()));
}

bool Analyst::AwaitPattern(const Answer& answer) {
  if (!busy_ || !is_of_whole_ || latest_) return false;
  answer_ = answer;
  return true;
}

void Analyst::IdentifyPresent(const Answer& answer, std::optional<int64_t> max_generations,
                              std::optional<int64_t> period) {
  InspectionRequest request{document_.snapshot(), {}, max_generations, period, SuggestedPeriods()};
  const std::optional<Rect>& selection = document_.selection();
  if (selection) request.part = *selection;
  Begin(selection ? "The selection" : "The pattern", request, answer);
}

void Analyst::IdentifyObject(const Snapshot& pattern, const Point& cell, int radius,
                             const Answer& answer) {
  Begin("The object at " + Short(cell.x) + ", " + Short(cell.y),
        {pattern, InspectionRequest::Near{cell, radius}}, answer);
}

void Analyst::Begin(const QString& subject, const InspectionRequest& request,
                    const Answer& answer) {
  Reset("Looking…", true);
  answer_ = answer;
  is_of_whole_ = std::holds_alternative<InspectionRequest::Whole>(request.part);
  const auto progress = [this](int64_t searched) {
    state_ = latest_ ? "Measuring… " + Short(searched) + " of " +
                           Short(latest_->identity.period.value_or(0)) + " phases"
                     : "Looking… " + Short(searched) + " generations so far";
    changed();
  };
  const auto announce = [this, subject, is_glance = request.is_glance](const Inspection& found) {
    const bool is_cut_short = is_glance && found.identity.limit_met != SearchLimit::kNone;
    if (is_cut_short && answer_) return GoOn();
    state_ = "Measuring…";
    Announce(
        {found, subject + " at generation " + Short(found.generation), is_of_whole_, is_cut_short});
  };
  const auto done = [this, announce](const absl::StatusOr<Inspection>& found) {
    busy_ = false;
    if (found.ok()) return announce(*found);
    state_ = MessageOf(found.status());
    changed();
    if (const Answer waiting = std::exchange(answer_, {})) waiting(Finding());
  };
  StartInspection(task_, request, progress, done, announce);
}

void Analyst::Announce(const Finding& finding) {
  latest_ = finding;
  const Answer waiting = std::exchange(answer_, {});
  changed();
  if (waiting) waiting(finding);
}

}  // namespace lifescope::viewer
