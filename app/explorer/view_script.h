#pragma once

// The part of LifeViewer's script language that says how to show a pattern. A script stands between
// [[ and ]] in the pattern's comments.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "explorer/pace.h"
#include "lifescope/pattern_file.h"
#include "lifescope/viewport.h"

namespace lifescope {

// Its cells are in the pattern's coordinates, and its zooms in a Viewport's units.
struct ViewScript {
  struct Label {
    Point cell;
    int zoom;  // That at which it is meant to be read.
    std::string text;
  };

  std::optional<Point> centre;
  std::optional<int> zoom;
  std::optional<Pace> pace;
  std::optional<Motion> track;
  std::vector<Label> labels;
};

// Reads X, Y, ZOOM, STEP, GPS, TRACK and LABEL, and passes over all else, including any of those
// whose values make no sense. Only labels count after the first waypoint.
ViewScript ReadViewScript(const PatternInfo& info, const Rect& bounds);

// Makes the comments give that view and speed, and keeps the rest of any script. It ignores labels.
void RecordView(const ViewScript& view, const Rect& bounds, PatternInfo& info);

// Reads a velocity such as "(2,-1)c/6", which is 2 cells east and 1 north in 6 generations.
absl::StatusOr<Motion> ParseVelocity(std::string_view text);

}  // namespace lifescope
