#include "lifescope/rasterizer.h"

#include <algorithm>

#include "base/status.h"
#include "render/shade_renderer.h"

namespace lifescope {

std::vector<Colour> PictureOfState(const Rule& rule, int state, int side, const Colours& colours) {
  std::vector<Colour> pixels(static_cast<size_t>(side) * side, colours.background);
  if (state < 1 || state >= rule.states()) return pixels;
  IconStamps stamps(rule, side);
  const Palette palette = PaletteOfIcons(colours, rule, stamps.sheet());
  std::ranges::transform(stamps.Of(state), pixels.begin(),
                         [&](Shade shade) { return palette[shade]; });
  return pixels;
}

Rasterizer::Rasterizer() = default;
Rasterizer::Rasterizer(Rasterizer&& other) noexcept = default;
Rasterizer& Rasterizer::operator=(Rasterizer&& other) noexcept = default;
Rasterizer::~Rasterizer() = default;

absl::Status Rasterizer::Draw(const Snapshot& snapshot, const Viewport& viewport, const Look& look,
                              const Colours& colours, std::span<Colour> pixels) {
  return CatchingBadAlloc([&] {
    if (pixels.size() != static_cast<size_t>(viewport.width()) * viewport.height()) {
      return absl::InvalidArgumentError("the pixels are not of the viewport's size");
    }
    if (!renderer_) renderer_ = std::make_unique<ShadeRenderer>();
    renderer_->DrawColours(snapshot, viewport, look, colours, pixels.data());
    return absl::OkStatus();
  });
}

}  // namespace lifescope
