#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "lifescope/formats.h"
#include "render/palette.h"

namespace lifescope {

// A film in shades. It comes a few rows at a time, because a whole frame can be 512 MiB.
struct Film {
  // Takes some whole rows.
  using RowSink = absl::FunctionRef<absl::Status(std::span<const Shade>)>;

  int width;
  int height;
  Palette palette;
  int frames;
  int centiseconds_per_frame;
  std::function<absl::Status(RowSink)> next_frame;
};

// The first frame, in exact colours.
absl::Status EncodePng(const Film& film, const ByteSink& sink);
// All frames, in an endless loop. Past 256 colours, the most alike become one.
absl::Status EncodeGif(const Film& film, const ByteSink& sink);

// A Palette in at most 256 colours, for a file that has a byte for each pixel.
struct IndexedPalette {
  explicit IndexedPalette(const Palette& palette);

  std::vector<Colour> colours;
  std::array<uint8_t, shade::kCount> index_of_shade{};
  // False if there were too many colours, so that the most alike were made one.
  bool exact = true;
};

}  // namespace lifescope
