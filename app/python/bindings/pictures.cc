#include <algorithm>

#include "base/geometry.h"
#include "base/text.h"
#include "lifescope/export.h"
#include "python/bindings/bindings.h"

namespace lifescope::python {
namespace {

using PictureSize = std::optional<std::pair<int, int>>;

constexpr int kUsualWidth = 640;
constexpr int kUsualHeight = 400;

// What to show, how large, and whether in the light theme.
using Framing = std::tuple<std::optional<Rect>, PictureSize, bool>;

// A view of just `area`, with whole pixels to a cell, if that fits the usual size.
std::optional<Viewport> SnugView(const Rect& area, const Lattice& lattice) {
  constexpr double kLargestCell = 16;
  const double cell = std::min(
      {kUsualWidth / lattice.WidthOf(area), kUsualHeight / area.height.ToDouble(), kLargestCell});
  if (cell < 2) return std::nullopt;
  return *ViewAtCellSize(area, static_cast<int>(cell), lattice);
}

absl::StatusOr<Viewport> ChooseView(const Job::Context& context, const Snapshot& start,
                                    const Shot& shot, const Framing& framing) {
  const auto& [area, size, light] = framing;
  const auto [width, height] = size.value_or(std::pair(kUsualWidth, kUsualHeight));
  const Rule& rule = start.rule();
  Viewport view(width, height);
  view.SetLattice(rule.lattice());
  if (area) {
    view.Fit(*area, kGreatestPictureZoom);
    return size ? view : SnugView(*area, rule.lattice()).value_or(view);
  }
  ASSIGN_OR_RETURN(const std::optional<Rect> bounds,
                   BoundsOfShot(context.universe, start, shot, context.stop));
  view.FitOnGrid(bounds, rule.grid(), kGreatestPictureZoom);
  if (size || rule.grid().IsBounded()) return view;
  return SnugView(Grown(bounds.value_or(Rect()), 2), rule.lattice()).value_or(view);
}

absl::StatusOr<std::string> Draw(const Job::Context& context, const Snapshot& start,
                                 PictureKind kind, const Shot& shot, const Framing& framing) {
  PictureRequest request{.shot = shot,
                         .colours = std::get<bool>(framing) ? Colours::Light() : Colours::Dark(),
                         .adapts_brightness = kind == PictureKind::kPng,
                         .progress = context.ShareReporter()};
  ASSIGN_OR_RETURN(request.viewport, ChooseView(context, start, shot, framing));
  std::string bytes;
  RETURN_IF_ERROR(
      EncodePicture(context.universe, start, request, kind, AppendingTo(bytes), context.stop));
  return bytes;
}

py::bytes ToBytes(const std::string& bytes) { return bytes; }

}  // namespace

void BindPictures(py::module_& module) {
  module.attr("MAX_PICTURE_SIDE") = kMaxPictureSide;
  module.attr("MAX_FRAMES") = kMaxFrames;
  module.def("png", [](const Snapshot& pattern, const Framing& framing) {
    const auto draw = [=](const Job::Context& context) {
      return Draw(context, pattern, PictureKind::kPng, {}, framing);
    };
    return StartJob(Length::kUnknown, draw, &ToBytes);
  });
  module.def("gif", [](const Snapshot& pattern, const Framing& framing, std::optional<int> frames,
                       const std::optional<BigInt>& step, bool follow) {
    const auto draw = [=](const Job::Context& context) -> absl::StatusOr<std::string> {
      ASSIGN_OR_RETURN(const Shot shot,
                       ChooseShot(context.universe, pattern, {frames, step, follow, context.stop}));
      return Draw(context, pattern, PictureKind::kGif, shot, framing);
    };
    return StartJob(Length::kUnknown, draw, &ToBytes);
  });
}

}  // namespace lifescope::python
