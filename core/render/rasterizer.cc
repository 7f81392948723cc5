#include "lifescope/rasterizer.h"

#include "base/status.h"
#include "render/shade_renderer.h"

namespace lifescope {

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
