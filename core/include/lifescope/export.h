#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>

#include "absl/status/statusor.h"
#include "lifescope/analysis.h"
#include "lifescope/formats.h"
#include "lifescope/rasterizer.h"
#include "lifescope/viewport.h"

namespace lifescope {

inline constexpr int kMaxPictureSide = 16384;
inline constexpr int kMaxFrames = 10000;
// The closest that a picture comes when it is fitted to its pattern.
inline constexpr int kGreatestPictureZoom = 5 * Viewport::kOctave;

// The frames of an animation.
struct Shot {
  // One seamless period of a ship or an oscillator, and otherwise the next few seconds.
  static Shot LoopOf(const Identity& identity);

  // In centiseconds.
  int Delay() const {
    if (centiseconds_per_frame != 0) return centiseconds_per_frame;
    return frames <= 12 ? 12 : 6;
  }

  int frames = 1;
  BigInt step = 1;
  Motion camera;
  // 0 chooses one that suits the number of frames.
  int centiseconds_per_frame = 0;
};

struct ShotOptions {
  // Without it, a ship or an oscillator gets a seamless loop.
  std::optional<int> frames;
  std::optional<BigInt> step;
  bool follow = true;
  std::stop_token stop = {};
};

// The camera has no motion unless a period is found in a search that suits an animation.
absl::StatusOr<Shot> ChooseShot(Universe& universe, const Snapshot& start,
                                const ShotOptions& options);

struct PictureRequest {
  Viewport viewport;
  Shot shot;
  Colours colours = Colours::Dark();
  bool adapts_brightness = false;
  bool grid = true;
  // Called with the share done.
  std::function<void(double)> progress;
  bool icons = true;
};

enum class PictureKind { kPng, kGif };
absl::StatusOr<PictureKind> KindOfPictureName(const std::filesystem::path& path);

// Aims the request's viewport so that it holds the whole pattern in every frame.
absl::Status FrameWholePattern(Universe& universe, const Snapshot& start, PictureRequest& request,
                               const std::stop_token& stop);

// The cells that any frame of `shot` has, as they lie in its first.
absl::StatusOr<std::optional<Rect>> BoundsOfShot(Universe& universe, const Snapshot& start,
                                                 const Shot& shot, const std::stop_token& stop);
// A view of just `area`, with cells of so many pixels. OutOfRange if that is too large a picture.
absl::StatusOr<Viewport> ViewAtCellSize(const Rect& area, int cell_pixels, const Lattice& lattice);

// Makes a PNG of `start`, or a GIF that begins with it.
absl::Status EncodePicture(Universe& universe, const Snapshot& start, const PictureRequest& request,
                           PictureKind kind, const ByteSink& sink, const std::stop_token& stop);
// Saves one, atomically.
absl::Status ExportPicture(Universe& universe, const Snapshot& start, const PictureRequest& request,
                           const std::filesystem::path& path, const std::stop_token& stop);

}  // namespace lifescope
