#include <algorithm>

#include "base/numbers.h"
#include "base/status.h"
#include "base/text.h"
#include "editing/editing.h"
#include "lifescope/formats.h"

namespace lifescope {
namespace {

// Text up to this size is part of the program's fixed allowance, whatever the budget.
constexpr size_t kUnreservedBytes = size_t{16} << 20;
constexpr int64_t kMostCellsAsRle = 20'000'000;
constexpr int kWidestRleBits = 59;

// Writes the text twice if it is long: first only to learn its size, so that memory is taken once,
// and not at all for text that will not fit.
absl::StatusOr<ClipboardText> TextOf(Universe& universe, const Snapshot& cells, Format format,
                                     const WriteOptions& options) {
  const size_t limit = std::max(kUnreservedBytes, universe.memory_budget() / 8);
  ClipboardText result;
  size_t size = 0;
  const ByteSink measure = [&](std::string_view bytes) {
    size += bytes.size();
    if (size <= kUnreservedBytes / 2) result.text += bytes;
    if (size <= limit) return absl::OkStatus();
    return absl::OutOfRangeError("that is more than the " + FormatBytes(limit) +
                                 " of text that the clipboard may take. Nothing was copied or cut. "
                                 "Select less, or save the pattern as a macrocell (.mc) file");
  };
  RETURN_IF_ERROR(WritePatternStream(measure, {format, false}, cells, {}, options).status());
  if (size == result.text.size()) return result;

  std::string().swap(result.text);
  // Handing the text to another program takes a second copy of it.
  if (size > kUnreservedBytes) {
    ASSIGN_OR_RETURN(result.reservation, universe.ReserveMemory(2 * size, options.stop));
  }
  result.text.reserve(size);
  RETURN_IF_ERROR(
      WritePatternStream(AppendingTo(result.text), {format, false}, cells, {}, options).status());
  return result;
}

}  // namespace

absl::StatusOr<std::shared_ptr<const ClipboardText>> CopyCells(Universe& universe,
                                                               const Snapshot& pattern,
                                                               const Rect& box,
                                                               const WriteOptions& options) {
  ASSIGN_OR_RETURN(
      Snapshot cells,
      universe.Crop(pattern.WithGeneration(HasOddPhase(pattern) ? 1 : 0), box, options.stop));
  const std::optional<Rect> bounds = cells.Bounds();
  if (!bounds) return std::make_shared<ClipboardText>();
  // Moving the cells to the origin can take as much memory again. It only makes the text tidier.
  // The origin is the middle of a bounded grid, so there it must be the middle of the cells.
  const Point corner =
      cells.rule().grid().IsBounded() ? -Point{bounds->width / 2, bounds->height / 2} : Point();
  absl::StatusOr<Snapshot> at_origin = universe.Shift(
      cells, cells.rule().lattice().AllowedShift(corner - bounds->Corner()), options.stop);
  if (!absl::IsResourceExhausted(at_origin.status())) {
    ASSIGN_OR_RETURN(cells, std::move(at_origin));
  }
  const bool suits_rle = cells.Population() <= kMostCellsAsRle &&
                         std::max(bounds->width, bounds->height).BitWidth() <= kWidestRleBits;
  absl::StatusOr<ClipboardText> text =
      TextOf(universe, cells, suits_rle ? Format::kRle : Format::kMacrocell, options);
  if (suits_rle && absl::IsOutOfRange(text.status()))
    text = TextOf(universe, cells, Format::kMacrocell, options);
  RETURN_IF_ERROR(text.status());
  return std::make_shared<ClipboardText>(*std::move(text));
}

}  // namespace lifescope
