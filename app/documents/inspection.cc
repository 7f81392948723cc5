#include "documents/inspection.h"

#include "base/clock.h"

namespace lifescope {
namespace {

absl::StatusOr<Snapshot> SubjectOf(const InspectionRequest& request, Universe& universe,
                                   const std::stop_token& stop) {
  if (const auto* box = std::get_if<Rect>(&request.part))
    return universe.Crop(request.pattern, *box, stop);
  if (const auto* near = std::get_if<InspectionRequest::Near>(&request.part))
    return ObjectAt(universe, request.pattern, near->cell, near->radius, stop);
  return request.pattern;
}

}  // namespace

void StartInspection(AnalysisTask& task, const InspectionRequest& request,
                     const std::function<void(int64_t)>& progress,
                     const std::function<void(const absl::StatusOr<Inspection>&)>& done,
                     const std::function<void(const Inspection&)>& verdict) {
  const auto work = [request, progress, verdict](
                        Universe& universe,
                        const BackgroundTask::Context& context) -> absl::StatusOr<Inspection> {
    Stopwatch since_report;
    const auto report = [&](int64_t searched) {
      if (since_report.Elapsed() < Seconds(0.25)) return;
      since_report = {};
      context.deliver([progress, searched] { progress(searched); });
    };
    ASSIGN_OR_RETURN(const Snapshot cells, SubjectOf(request, universe, context.stop));
    AnalysisOptions options{request.max_generations, context.stop, report, request.period,
                            request.suggested_periods};
    if (request.is_glance) options.effort = options.effort_for_figures = Effort::OfSeconds(1);
    options.verdict = [&](const Identity& brief) {
      if (!verdict) return;
      context.deliver([verdict, found = Inspection{cells.generation(), cells.Bounds(), brief}] {
        verdict(found);
      });
    };
    ASSIGN_OR_RETURN(Identity identity, Identify(universe, cells, options));
    return Inspection{cells.generation(), cells.Bounds(), std::move(identity)};
  };
  task.Start(work, done);
}

}  // namespace lifescope
