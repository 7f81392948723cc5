#include "lifescope/export.h"

#include <algorithm>
#include <cmath>

#include "base/geometry.h"
#include "base/numbers.h"
#include "base/path_text.h"
#include "base/platform.h"
#include "base/status.h"
#include "base/text.h"
#include "engine/choice/adaptive_stepper.h"
#include "render/encoders.h"
#include "render/shade_renderer.h"

namespace lifescope {
namespace {

constexpr int kPixelsInBand = 1 << 20;
// Each row of hexagons starts further along, so a tall band would span very many columns.
constexpr int kMostRowsInBand = 1024;

}  // namespace

Shot Shot::LoopOf(const Identity& identity) {
  constexpr int kLongestLoop = 600;
  if (!identity.displacement || !identity.period) return {.frames = 100};
  // A long period is shown in fewer, equal steps.
  int frames = kLongestLoop;
  while (*identity.period % frames != 0) --frames;
  return {frames, *identity.period / frames, {*identity.displacement, *identity.period}};
}

absl::StatusOr<Shot> ChooseShot(Universe& universe, const Snapshot& start,
                                const ShotOptions& options) {
  Identity identity;
  if (options.follow || !options.frames) {
    ASSIGN_OR_RETURN(
        identity, Identify(universe, start,
                           {.stop = options.stop, .brief = true, .effort = Effort::OfSeconds(5)}));
  }
  Shot shot = Shot::LoopOf(identity);
  if (options.step && identity.displacement) {
    // The fewest such steps that make whole periods.
    const BigInt frames = shot.camera.period / BigInt::Gcd(shot.camera.period, *options.step);
    shot.frames = Narrow<int>(std::min(frames, BigInt(kMaxFrames)));
  }
  if (options.frames || options.step)
    shot = {options.frames.value_or(shot.frames), options.step.value_or(1), shot.camera};
  if (!options.follow) shot.camera = {};
  return shot;
}

absl::StatusOr<PictureKind> KindOfPictureName(const std::filesystem::path& path) {
  const std::string extension = Lowercase(PathToUtf8(path.extension()));
  if (extension == ".png") return PictureKind::kPng;
  if (extension == ".gif") return PictureKind::kGif;
  return absl::InvalidArgumentError("the name must end in .png or .gif");
}

absl::StatusOr<std::optional<Rect>> BoundsOfShot(Universe& universe, const Snapshot& start,
                                                 const Shot& shot, const std::stop_token& stop) {
  AdaptiveStepper stepper(Engine::Of(universe), start);
  std::optional<Rect> all;
  for (int frame = 0; frame < shot.frames; ++frame) {
    const BigInt age = shot.step * frame;
    RETURN_IF_ERROR(stepper.RunTo(start.generation() + age, stop));
    std::optional<Rect> bounds = stepper.Bounds();
    if (!bounds) continue;
    bounds->x -= shot.camera.displacement.x * age / shot.camera.period;
    bounds->y -= shot.camera.displacement.y * age / shot.camera.period;
    all = Hull(all.value_or(*bounds), *bounds);
  }
  return all;
}

absl::StatusOr<Viewport> ViewAtCellSize(const Rect& area, int cell_pixels, const Lattice& lattice) {
  const double width = std::ceil(lattice.WidthOf(area) * cell_pixels);
  const double height = area.height.ToDouble() * cell_pixels;
  if (std::max(width, height) > kMaxPictureSide) {
    return absl::OutOfRangeError("at that cell size the picture would be more than " +
                                 WithCommas(kMaxPictureSide) + " pixels across");
  }
  Viewport view(static_cast<int>(width), static_cast<int>(height));
  view.SetLattice(lattice);
  view.ZoomTo(static_cast<int>(std::lround(std::log2(cell_pixels) * Viewport::kOctave)),
              view.middle());
  view.CentreOn(area);
  return view;
}

absl::Status FrameWholePattern(Universe& universe, const Snapshot& start, PictureRequest& request,
                               const std::stop_token& stop) {
  ASSIGN_OR_RETURN(const std::optional<Rect> all,
                   BoundsOfShot(universe, start, request.shot, stop));
  request.viewport.SetLattice(start.rule().lattice());
  request.viewport.FitOnGrid(all, start.rule().grid(), kGreatestPictureZoom);
  return absl::OkStatus();
}

absl::Status EncodePicture(Universe& universe, const Snapshot& start, const PictureRequest& request,
                           PictureKind kind, const ByteSink& sink, const std::stop_token& stop) {
  const Shot& shot = request.shot;
  AdaptiveStepper stepper(Engine::Of(universe), start);
  ShadeRenderer renderer;
  // Heavier tenth lines would jump when a loop that follows a ship starts again.
  const Look look{.grid = request.grid ? Look::Grid::kPlain : Look::Grid::kNone,
                  .adapts_brightness = request.adapts_brightness,
                  .least_icon_scale = request.icons ? Look().least_icon_scale : INFINITY};
  int frame = 0;
  const auto next_frame = [&](Film::RowSink take_rows) {
    if (request.progress) request.progress(static_cast<double>(frame) / shot.frames);
    const BigInt age = shot.step * frame++;
    RETURN_IF_ERROR(stepper.RunTo(start.generation() + age, stop));
    ASSIGN_OR_RETURN(const Snapshot snapshot, stepper.Capture(stop));
    Viewport viewport = request.viewport;
    viewport.SetLattice(start.rule().lattice());
    viewport.Follow(shot.camera, 0, age);
    const int band = std::clamp(kPixelsInBand / viewport.width(), 1, kMostRowsInBand);
    for (int top = 0; top < viewport.height(); top += band) {
      RETURN_IF_ERROR(Interrupt(stop).Check());
      const std::vector<Shade> rows = renderer.DrawShades(snapshot, viewport, look, top,
                                                          std::min(band, viewport.height() - top));
      RETURN_IF_ERROR(take_rows(rows));
    }
    return absl::OkStatus();
  };
  const Film film{request.viewport.width(),
                  request.viewport.height(),
                  renderer.PaletteFor(start, request.viewport, look, request.colours),
                  shot.frames,
                  shot.Delay(),
                  next_frame};
  return kind == PictureKind::kPng ? EncodePng(film, sink) : EncodeGif(film, sink);
}

absl::Status ExportPicture(Universe& universe, const Snapshot& start, const PictureRequest& request,
                           const std::filesystem::path& path, const std::stop_token& stop) {
  ASSIGN_OR_RETURN(const PictureKind kind, KindOfPictureName(path));
  return platform::WriteWholeFile(path, stop, [&](const ByteSink& sink) {
    return EncodePicture(universe, start, request, kind, sink, stop);
  });
}

}  // namespace lifescope
