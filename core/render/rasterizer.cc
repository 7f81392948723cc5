#include "render/rasterizer.h"

#include <algorithm>

#include "tree/tree.h"

namespace lifescope {
namespace {

constexpr double kLeastHistoryScale = 3;

}  // namespace

Rasterizer::Axis Rasterizer::MapAxis(const BigInt& fine_start, int centre, int pixels, int level,
                                     double scale, const Look& look) {
  const int shift = Viewport::kFractionBits + level;
  const BigInt from_centre = fine_start - (BigInt(centre) << Viewport::kFractionBits);
  Axis axis{.first_block = from_centre >> shift, .block_of_pixel = std::vector<int>(pixels)};
  const double fraction = (from_centre - (axis.first_block << shift)).ToDouble(-shift);
  for (int i = 0; i < pixels; ++i)
    axis.block_of_pixel[i] = static_cast<int>(fraction + (i + 0.5) / scale);

  if (look.grid == Look::Grid::kNone || scale < look.least_grid_scale) return axis;
  const auto first_digit = static_cast<int>(((axis.first_block + centre) % 10).ToDouble());
  for (int i = 1; i < pixels; ++i) {
    if (axis.block_of_pixel[i] == axis.block_of_pixel[i - 1]) continue;
    const bool tenth =
        look.grid == Look::Grid::kWithTenths && (first_digit + axis.block_of_pixel[i]) % 10 == 0;
    axis.lines.emplace_back(i, tenth ? shade::kTenthGridLine : shade::kGridLine);
  }
  return axis;
}

void Rasterizer::Prepare(const Snapshot& snapshot, const Viewport& viewport, const Look& look) {
  // The smallest blocks that are at least a pixel across, so that none falls between pixels.
  const int level = std::max(0, (Viewport::kOctave - 1 - viewport.zoom()) / Viewport::kOctave);
  const double scale = viewport.Scale(level);
  const Point corner = viewport.FinePointAt({0, 0});
  across_ = MapAxis(corner.x, static_cast<int>(TreeCentre().x.ToDouble()), viewport.width(), level,
                    scale, look);
  down_ = MapAxis(corner.y, static_cast<int>(TreeCentre().y.ToDouble()), viewport.height(), level,
                  scale, look);
  blocks_.Fill(snapshot, level, {across_.first_block, down_.first_block}, across_.blocks(),
               down_.blocks());
  if (scale >= kLeastHistoryScale) AddHistory(look.earlier);
}

void Rasterizer::AddHistory(std::span<const Snapshot> earlier) {
  for (int age = 0; age < std::min<int>(static_cast<int>(earlier.size()), shade::kTrailLength);
       ++age) {
    earlier_blocks_.Fill(earlier[age], 0, {across_.first_block, down_.first_block},
                         across_.blocks(), down_.blocks());
    for (int y = 0, columns = across_.blocks(); y < down_.blocks(); ++y) {
      uint8_t* now = blocks_.row(y);
      const uint8_t* then = earlier_blocks_.row(y);
      const auto trail = static_cast<uint8_t>(shade::kFreshTrail + age);
      const uint8_t if_new = age == 0 ? shade::kNewborn : shade::kSolid;
      for (int x = 0; x < columns; ++x) {
        const uint8_t if_was_alive = now[x] == shade::kBackground ? trail : now[x];
        const uint8_t if_was_dead = now[x] == shade::kSolid ? if_new : now[x];
        now[x] = then[x] != shade::kBackground ? if_was_alive : if_was_dead;
      }
    }
  }
}

template <typename Output, typename Convert>
void Rasterizer::Expand(Output* pixels, Convert convert) {
  const auto width = std::ssize(across_.block_of_pixel);
  const int* block_of_pixel = across_.block_of_pixel.data();

  const uint8_t* previous_shades = nullptr;
  const Output* previous = nullptr;
  auto line = down_.lines.begin();
  for (int y = 0; y < std::ssize(down_.block_of_pixel); ++y) {
    Output* out = pixels + y * width;
    const uint8_t* shades = blocks_.row(down_.block_of_pixel[y]);
    if (line != down_.lines.end() && line->first == y) {
      std::fill_n(out, width, convert(line++->second));
      for (const auto& [x, shade] : across_.lines) {
        if (shade == shade::kTenthGridLine) out[x] = convert(shade);
      }
    } else if (previous != nullptr &&
               (shades == previous_shades ||
                std::equal(shades, shades + across_.blocks(), previous_shades))) {
      std::copy_n(previous, width, out);
    } else {
#pragma GCC unroll 4
      for (int x = 0; x < width; ++x) out[x] = convert(shades[block_of_pixel[x]]);
      for (const auto& [x, shade] : across_.lines) out[x] = convert(shade);
      previous_shades = shades;
      previous = out;
    }
  }
}

void Rasterizer::Draw(const Snapshot& snapshot, const Viewport& viewport, const Look& look,
                      const Palette& palette, Colour* pixels) {
  Prepare(snapshot, viewport, look);
  Expand(pixels, [&palette](uint8_t shade) { return palette[shade]; });
}

std::vector<uint8_t> Rasterizer::DrawShades(const Snapshot& snapshot, const Viewport& viewport,
                                            const Look& look) {
  Prepare(snapshot, viewport, look);
  std::vector<uint8_t> shades(static_cast<size_t>(viewport.width()) * viewport.height());
  Expand(shades.data(), [](uint8_t shade) { return shade; });
  return shades;
}

}  // namespace lifescope
