#include <algorithm>

#include "base/geometry.h"
#include "python/bindings/bindings.h"
#include "render/export.h"

namespace lifescope::python {
namespace {

using PictureSize = std::optional<std::pair<int, int>>;

constexpr int kUsualWidth = 640;
constexpr int kUsualHeight = 400;

// A view of just the pattern, with whole pixels to a cell, if that fits the usual size.
absl::StatusOr<std::optional<Viewport>> SnugView(const Job::Context& context, const Snapshot& start,
                                                 const Shot& shot) {
  constexpr double kLargestCell = 16;
  if (start.rule().grid().IsBounded()) return std::nullopt;
  ASSIGN_OR_RETURN(const std::optional<Rect> bounds,
                   BoundsOfShot(context.universe, start, shot, context.stop));
  const Rect area = Grown(bounds.value_or(Rect()), 2);
  const bool hexagonal = start.rule().IsHexagonal();
  const double rows = area.height.ToDouble();
  const double columns = hexagonal ? (area.width.ToDouble() + rows / 2) * Viewport::kHexagonWidth
                                   : area.width.ToDouble();
  const double cell = std::min({kUsualWidth / columns, kUsualHeight / rows, kLargestCell});
  if (cell < 2) return std::nullopt;
  return ViewAtCellSize(area, static_cast<int>(cell), hexagonal);
}

absl::StatusOr<std::string> Draw(const Job::Context& context, const Snapshot& start,
                                 PictureKind kind, const Shot& shot, PictureSize size, bool light) {
  const auto [width, height] = size.value_or(std::pair(kUsualWidth, kUsualHeight));
  PictureRequest request{.viewport = {width, height},
                         .shot = shot,
                         .colours = light ? Colours::Light() : Colours::Dark(),
                         .adapts_brightness = kind == PictureKind::kPng,
                         .progress = context.ShareReporter()};
  std::optional<Viewport> snug;
  if (!size) {
    ASSIGN_OR_RETURN(snug, SnugView(context, start, shot));
  }
  if (snug) {
    request.viewport = *snug;
  } else {
    RETURN_IF_ERROR(FrameWholePattern(context.universe, start, request, context.stop));
  }
  std::string bytes;
  const auto append = [&](std::string_view more) {
    bytes += more;
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(EncodePicture(context.universe, start, request, kind, append, context.stop));
  return bytes;
}

absl::StatusOr<Shot> ChooseShot(const Job::Context& context, const Snapshot& start,
                                std::optional<int> frames, const std::optional<BigInt>& step,
                                bool follow) {
  Identity identity;
  if (follow || !(frames || step)) {
    ASSIGN_OR_RETURN(identity,
                     Identify(context.universe, start, {.stop = context.stop, .brief = true}));
  }
  Shot shot = Shot::LoopOf(identity);
  if (!follow) shot.camera = {};
  if (!frames && !step) return shot;
  return Shot{frames.value_or(Shot::LoopOf({}).frames), step.value_or(1), shot.camera};
}

py::bytes ToBytes(const std::string& bytes) { return bytes; }

}  // namespace

void BindPictures(py::module_& module) {
  module.attr("MAX_PICTURE_SIDE") = kMaxPictureSide;
  module.attr("MAX_FRAMES") = kMaxFrames;
  module.def("png", [](const Snapshot& pattern, PictureSize size, bool light) {
    const auto draw = [=](const Job::Context& context) {
      return Draw(context, pattern, PictureKind::kPng, {}, size, light);
    };
    return StartJob(Length::kUnknown, draw, &ToBytes);
  });
  module.def("gif", [](const Snapshot& pattern, PictureSize size, bool light,
                       std::optional<int> frames, const std::optional<BigInt>& step, bool follow) {
    const auto draw = [=](const Job::Context& context) -> absl::StatusOr<std::string> {
      ASSIGN_OR_RETURN(const Shot shot, ChooseShot(context, pattern, frames, step, follow));
      return Draw(context, pattern, PictureKind::kGif, shot, size, light);
    };
    return StartJob(Length::kUnknown, draw, &ToBytes);
  });
}

}  // namespace lifescope::python
