#pragma once

#include <QByteArray>
#include <QImage>

#include "lifescope/rasterizer.h"
#include "lifescope/snapshot.h"

namespace lifescope::viewer {

// A small picture of a pattern, for either theme. It is kept compressed, since a list may have
// thousands.
using Thumbnail = QByteArray;

// In logical pixels. The picture has twice as many, for sharp screens.
inline constexpr int kThumbnailSide = 48;
// The most memory for the thumbnails of one list. Rows past it go without.
inline constexpr qsizetype kMostThumbnailBytes = qsizetype{8} << 20;

// Any thread may call it. The result is empty if there was no memory to draw.
Thumbnail MakeThumbnail(const Snapshot& pattern, const std::optional<Rect>& part = {});
// The cells as that theme shows them, on a transparent ground. Null for an empty thumbnail.
QImage ImageOf(const Thumbnail& thumbnail, const Colours& colours, bool dark);

}  // namespace lifescope::viewer
