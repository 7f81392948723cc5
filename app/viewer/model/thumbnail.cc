#include "viewer/model/thumbnail.h"

#include <QPainter>
#include <algorithm>

#include "viewer/pixels.h"

namespace lifescope::viewer {
namespace {

constexpr int kThumbnailPixels = 2 * kThumbnailSide;
constexpr qsizetype kThumbnailArea = qsizetype{kThumbnailPixels} * kThumbnailPixels;
constexpr qsizetype kColourThumbnailBytes = kThumbnailArea * sizeof(Colour);

// It is null if there was no memory.
QImage Drawn(int side, const Snapshot& pattern, const Rect& area, const Colours& colours) {
  Viewport view(side, side);
  view.SetLattice(pattern.rule().lattice());
  view.Fit(area, 4 * Viewport::kOctave);
  QImage image(side, side, QImage::Format_ARGB32_Premultiplied);
  const Look look{.edge_thickness = 0, .adapts_brightness = true};
  return !image.isNull() && Rasterizer().Draw(pattern, view, look, colours, PixelsOf(image)).ok()
             ? image
             : QImage();
}

QByteArray DrawnAs(QImage::Format format, const Snapshot& pattern, const Rect& area,
                   Colours colours) {
  constexpr int kCoarseSide = kThumbnailPixels / 3;
  QImage image = Drawn(kThumbnailPixels, pattern, area, colours);
  // Scattered cells would be specks, so they get fewer and larger pixels, in full colour.
  if (std::max(area.width, area.height) > kCoarseSide &&
      std::ranges::count(PixelsOf(image), 0) > kThumbnailArea * 39 / 40) {
    colours.sparsest = colours.cell;
    image = Drawn(kCoarseSide, pattern, area, colours).scaled(image.size());
  }
  if (image.isNull()) return {};
  image.convertTo(format);
  return {reinterpret_cast<const char*>(image.constBits()), image.sizeInBytes()};
}

}  // namespace

// Two states are kept as an opacity for each pixel, and more as a picture for each theme.
Thumbnail MakeThumbnail(const Snapshot& pattern, const std::optional<Rect>& part) {
  const Rect area = part.value_or(pattern.Bounds().value_or(Rect()));
  constexpr auto kInColour = QImage::Format_ARGB32_Premultiplied;
  const QByteArray pixels =
      pattern.rule().states() == 2
          ? DrawnAs(QImage::Format_Alpha8, pattern, area,
                    {.sparsest = 0x61616161, .cell = 0xFFFFFFFF})
          : DrawnAs(kInColour, pattern, area, {.backdrop = Colours::Light().backdrop}) +
                DrawnAs(kInColour, pattern, area, {.backdrop = Colours::Dark().backdrop});
  Thumbnail thumbnail = pixels.isEmpty() ? Thumbnail() : qCompress(pixels);
  thumbnail.squeeze();
  return thumbnail;
}

QImage ImageOf(const Thumbnail& thumbnail, const Colours& colours, bool dark) {
  const QByteArray pixels = thumbnail.isEmpty() ? QByteArray() : qUncompress(thumbnail);
  const auto* bytes = reinterpret_cast<const uchar*>(pixels.data());
  if (pixels.size() == 2 * kColourThumbnailBytes) {
    return QImage(bytes + (dark ? kColourThumbnailBytes : 0), kThumbnailPixels, kThumbnailPixels,
                  QImage::Format_ARGB32_Premultiplied)
        .copy();
  }
  if (pixels.size() != kThumbnailArea) return {};
  QImage image(kThumbnailPixels, kThumbnailPixels, QImage::Format_ARGB32_Premultiplied);
  image.fill(colours.cell);
  QPainter painter(&image);
  painter.setCompositionMode(QPainter::CompositionMode_DestinationIn);
  painter.drawImage(0, 0, QImage(bytes, kThumbnailPixels, kThumbnailPixels, QImage::Format_Alpha8));
  painter.end();
  return image;
}

}  // namespace lifescope::viewer
