#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/geometry.h"
#include "base/numbers.h"
#include "base/status.h"
#include "base/text.h"
#include "documents/saving.h"
#include "editing/editing.h"
#include "lifescope/formats.h"

namespace lifescope {
namespace {

constexpr size_t kMostPieces = 200;
constexpr size_t kNowhere = std::string_view::npos;

std::vector<std::string_view> CodeBlocksIn(std::string_view text) {
  const std::string lower = Lowercase(text);
  std::vector<std::string_view> blocks;
  // Each is looked for again only once it has been passed, so that one which is absent costs
  // little.
  constexpr std::array<std::string_view, 4> kOpeners = {"[code]", "[code=", "```", "~~~"};
  std::array<size_t, kOpeners.size()> places{};
  for (size_t at = 0; blocks.size() < kMostPieces;) {
    for (size_t i = 0; i < places.size(); ++i) {
      if (places[i] <= at) places[i] = lower.find(kOpeners[i], at);
    }
    const auto first = std::ranges::min_element(places) - places.begin();
    if (places[first] == kNowhere) break;
    const std::string_view opener = kOpeners[first];
    const bool is_tag = opener.starts_with('[');
    // The rest of a fence's line names a language.
    const size_t opener_end = lower.find(is_tag ? ']' : '\n', places[first]);
    if (opener_end == kNowhere) break;
    const std::string_view closer = is_tag ? "[/code]" : opener;
    const size_t end = std::min(lower.find(closer, opener_end), lower.size());
    // Tildes with no partner are most likely the line above a signature.
    if (end == lower.size() && opener == "~~~") {
      places[first] = kNowhere;
      continue;
    }
    blocks.push_back(text.substr(opener_end + 1, end - opener_end - 1));
    at = end + closer.size();
  }
  return blocks;
}

bool IsRleHeader(std::string_view line) {
  return line.starts_with('x') && TrimStart(line.substr(1)).starts_with('=') &&
         line.find(',') != kNowhere;
}

// The comments just above a header belong to it, except for a script that follows the last body.
void SplitAtHeaders(std::string_view text, std::vector<std::string_view>& pieces) {
  size_t piece_start = 0;
  size_t comments_start = 0;
  bool has_header = false;
  bool follows_body = false;
  for (size_t start = 0; start < text.size() && pieces.size() + 1 < kMostPieces;) {
    const size_t end = std::min(text.find('\n', start), text.size() - 1) + 1;
    std::string_view line = text.substr(start, end - start);
    line.remove_prefix(std::min(line.find_first_not_of("> \t"), line.size()));
    if (IsRleHeader(line) && std::exchange(has_header, true)) {
      pieces.push_back(text.substr(piece_start, comments_start - piece_start));
      piece_start = comments_start;
    }
    const bool is_comment = line.starts_with('#');
    if (!is_comment || (follows_body && line.find("]]") != kNowhere)) comments_start = end;
    if (!is_comment || line.starts_with("#N"))
      follows_body = !is_comment && line.find('!') != kNowhere;
    start = end;
  }
  pieces.push_back(text.substr(piece_start));
}

// LifeViewer answers a value outside its ranges with a list of errors. With no centre or zoom, it
// fits the pattern.
ViewScript WithinLifeViewer(ViewScript view, const Rect& bounds) {
  constexpr int kFurthest = -5 * Viewport::kOctave;
  constexpr int kClosestZoom = 6 * Viewport::kOctave;
  constexpr int kLongestStep = 64;
  constexpr double kPixelsFromMiddle = 240;
  constexpr int kLargestOffset = 4096;
  const int zoom = std::clamp(view.zoom.value_or(0), kFurthest, kClosestZoom);
  const Point centre = view.centre.value_or(MiddleCell(bounds));
  const Point offset = centre - MiddleCell(bounds);
  const BigInt reach =
      BigInt::FromDouble(kPixelsFromMiddle * std::exp2(-1.0 * zoom / Viewport::kOctave));
  if (view.zoom) view.zoom = zoom;
  if (!Overlap(Grown(CellRect(centre), reach), bounds) ||
      std::max(offset.x.Abs(), offset.y.Abs()) > kLargestOffset) {
    view.centre.reset();
    view.zoom.reset();
  }
  if (view.pace) {
    const double rate = 1 / view.pace->FrameInterval().count();
    const BigInt step = view.pace->FrameLength();
    if (step > kLongestStep) {
      view.pace =
          Pace::OfSteps(kLongestStep, std::clamp(rate * Ratio(step, kLongestStep), 1.0, 60.0));
    } else if (rate < 1) {
      view.pace = Pace::OfSteps(step, 1);
    }
  }
  return view;
}

// A forum would end the post's block at any closing tag.
void KeepInsideTag(std::string& text) {
  for (size_t at = 0; (at = FindIgnoringCase(text, "[/code")) != std::string::npos;)
    text.insert(at + 1, " ");
}

Point ShiftToOrigin(const Snapshot& pattern) {
  if (pattern.rule().grid().IsBounded()) return {};
  return pattern.rule().lattice().AllowedShift(-pattern.Bounds().value_or(Rect()).Corner());
}

}  // namespace

std::vector<std::string_view> SplitPost(std::string_view text) {
  if (text.size() > kLongestPost) return {text};
  std::vector<std::string_view> blocks = CodeBlocksIn(text);
  if (blocks.empty()) blocks = {text};
  std::vector<std::string_view> pieces;
  for (const std::string_view block : blocks) {
    if (pieces.size() < kMostPieces) SplitAtHeaders(block, pieces);
  }
  return pieces;
}

absl::StatusOr<std::string> FormatPost(Universe& universe, Snapshot pattern,
                                       const PatternInfo& info, const ScriptAnchor& anchor,
                                       const ViewScript& view, const std::stop_token& stop) {
  if (HasOddPhase(pattern)) {
    ASSIGN_OR_RETURN(pattern, universe.Advance(pattern, 1, stop));
  }
  const ViewScript shown = WithinLifeViewer(view, pattern.Bounds().value_or(Rect()));
  const Point shift = ShiftToOrigin(pattern);
  ASSIGN_OR_RETURN(pattern, universe.Shift(pattern, shift, stop));
  std::string post = "[code]\n";
  const ByteSink append = [&](std::string_view bytes) {
    post += bytes;
    if (post.size() <= size_t{1} << 20) return absl::OkStatus();
    return absl::OutOfRangeError("that is too much for a post; save it, and attach the file");
  };
  PatternInfo details = InfoToWrite(info, anchor, pattern, shift, shown);
  KeepInsideTag(details.name);
  KeepInsideTag(details.author);
  std::ranges::for_each(details.comments, KeepInsideTag);
  RETURN_IF_ERROR(
      WritePatternStream(append, {Format::kRle, false}, pattern, details, {stop}).status());
  return post + "[/code]\n";
}

}  // namespace lifescope
