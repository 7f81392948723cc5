#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <variant>
#include <vector>

#include "documents/analysis_task.h"
#include "lifescope/analysis.h"

namespace lifescope {

// What to identify: a whole pattern, the cells in a rectangle, or the object near a cell.
struct InspectionRequest {
  struct Whole {};
  struct Near {
    Point cell;
    int radius;
  };

  Snapshot pattern;
  std::variant<Whole, Rect, Near> part;
  std::optional<int64_t> max_generations = {};
  // As in AnalysisOptions.
  std::optional<int64_t> period = {};
  std::vector<int64_t> suggested_periods = {};
  // Nobody has asked for it, so it gives up within a second or two.
  bool is_glance = false;
};

struct Inspection {
  // When and where the subject was. It has no bounds if there was nothing there.
  BigInt generation;
  std::optional<Rect> bounds;
  Identity identity;
};

// Identifies on `task`. The functions are called on its owner's thread: `progress` a few times a
// second with the number of generations searched, and `verdict` as in AnalysisOptions.
void StartInspection(AnalysisTask& task, const InspectionRequest& request,
                     const std::function<void(int64_t)>& progress,
                     const std::function<void(const absl::StatusOr<Inspection>&)>& done,
                     const std::function<void(const Inspection&)>& verdict = {});

}  // namespace lifescope
