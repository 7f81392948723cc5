#pragma once

// The part of LifeViewer's script language that says how to show a pattern. A script stands between
// [[ and ]] in the pattern's comments.
//
// LifeViewer moves the cells by the file's position, but neither its camera nor its labels. So a
// label's place is in the pattern's own coordinates, and X and Y count from CameraOrigin.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "documents/pace.h"
#include "lifescope/pattern_file.h"
#include "lifescope/viewport.h"

namespace lifescope {

// Its cells are in the pattern's coordinates, and its zooms in a Viewport's units.
struct ViewScript {
  struct Label {
    Point cell;
    int zoom;          // That at which it is meant to be read.
    std::string text;  // In it, a backslash and an n break the line.
  };

  std::optional<Point> centre;
  std::optional<int> zoom;
  std::optional<Pace> pace;
  std::optional<Motion> track;
  std::vector<Label> labels;
};

// The cell that X 0 Y 0 looks at: the middle of a bounded grid, or else the middle that the cells
// would have if their corner were at (0, 0).
Point CameraOrigin(const Snapshot& pattern);

// What a script's X and Y were written for.
struct ScriptAnchor {
  Point camera_origin;
  BigInt generation;
};
ScriptAnchor AnchorOf(const Snapshot& pattern, const PatternInfo& info);

// Reads X, Y, ZOOM, STEP, GPS, TRACK and LABEL, and passes over all else, including any of those
// whose values make no sense. Only labels count after the first waypoint.
ViewScript ReadViewScript(const PatternInfo& info, const Snapshot& pattern);

// Makes the comments give that view and speed, and keeps the rest of any script. It ignores labels.
void RecordView(const ViewScript& view, const Snapshot& pattern, PatternInfo& info);

inline constexpr size_t kMostLabels = 500;
// Adds a label after the others.
void AddLabel(const ViewScript::Label& label, PatternInfo& info);
// These take its place among ViewScript::labels, and do nothing if there is none. No text removes
// it.
void MoveLabel(size_t number, const Point& cell, PatternInfo& info);
void RewordLabel(size_t number, const std::string& text, PatternInfo& info);
std::vector<size_t> LabelsIn(const Rect& box, const PatternInfo& info);
void ShiftLabels(const std::vector<size_t>& numbers, const Point& offset, PatternInfo& info);

// Moves the script's labels, arrows and polygons by `drawings`, and its every X and Y by `camera`.
void MoveScript(const Point& drawings, const Point& camera, PatternInfo& info);

// The details to write beside `written`, whose cells are `shift` away from where the pattern has
// them. Their script points at the same places as that of `info`, or gives `view` if there is one.
PatternInfo InfoToWrite(PatternInfo info, const ScriptAnchor& anchor, const Snapshot& written,
                        const Point& shift = {}, std::optional<ViewScript> view = {});

// Reads a velocity such as "(2,-1)c/6", which is 2 cells east and 1 north in 6 generations.
absl::StatusOr<Motion> ParseVelocity(std::string_view text);

}  // namespace lifescope
