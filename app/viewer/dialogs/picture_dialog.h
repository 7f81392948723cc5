#pragma once

#include <optional>

#include "lifescope/export.h"
#include "viewer/window_parts.h"

namespace lifescope::viewer {

struct PictureOrder {
  // Empty cells round the pattern.
  static constexpr int kMargin = 2;

  // For the last two, the viewport must yet be aimed at all that the frames will show.
  enum class Framing { kView, kSelection, kPattern, kFitted };

  PictureRequest request;
  Framing framing = Framing::kView;
  int cell_pixels = 0;
};

// Asks what a picture or an animation of the present should show. Empty if the user cancels.
std::optional<PictureOrder> AskForPicture(WindowParts& parts, PictureKind kind);

}  // namespace lifescope::viewer
