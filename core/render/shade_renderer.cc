#include "render/shade_renderer.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <optional>
#include <utility>

#include "base/compiler.h"
#include "base/numbers.h"
#include "lattice/hexagon.h"
#include "tree/tree.h"

namespace lifescope {
namespace {

constexpr double kLeastHistoryScale = 3;

// Past this, the stamps of one picture could take more memory than its pixels.
constexpr double kGreatestIconScale = 512;

template <typename Output, typename Convert>
void DrawLineAlongRow(Shade shade, const PixelAxis& across, Output* row, Convert convert) {
  std::fill_n(row, across.block_of_pixel.size(), convert(shade));
  for (const auto& [x, crossing] : across.lines) {
    if (crossing == shade::kTenthGridLine) row[x] = convert(crossing);
  }
}

// Rows are written in runs of this many pixels, each cell over what the last one overran.
constexpr int kPixelsInRun = 8;

// The arguments of these two are copies, which a compiler can keep in registers across the stores.
template <typename Output>
void CopyStamps(std::span<const Output* const> stamps, const int* lefts, int offset, int length,
                Output* row) {
  for (size_t i = 0; i < stamps.size(); ++i) {
    const Output* from = stamps[i] + offset;
    Output* to = row + lefts[i];
    std::memcpy(to, from, kPixelsInRun * sizeof(Output));
    for (int run = kPixelsInRun; run < length; run += kPixelsInRun)
      std::memcpy(to + run, from + run, kPixelsInRun * sizeof(Output));
  }
}

// Places along a row of triangles are in pixels, with this many bits of fraction.
constexpr int kPlaceBits = 16;

// The even ones start at `even` and every `pitch` from there, and the odd ones at `odd`.
template <typename Output>
void FillTriangles(std::span<const Output> colours, int64_t even, int64_t odd, int64_t pitch,
                   Output* row) {
  constexpr int kShortRun = kPixelsInRun / 2;
  const auto length_of = [](int64_t width) { return static_cast<int>(width >> kPlaceBits) + 1; };
  const int even_length = length_of(odd - even);
  const int odd_length = length_of(even + pitch - odd);
  const auto fill = [row](int64_t start, int length, Output colour) {
    const std::array<Output, kShortRun> run = {colour, colour, colour, colour};
    Output* to = row + (start >> kPlaceBits);
    std::memcpy(to, run.data(), sizeof(run));
    std::memcpy(to + kShortRun, run.data(), sizeof(run));
    for (int x = kPixelsInRun; x < length; x += kShortRun)
      std::memcpy(to + x, run.data(), sizeof(run));
  };
  for (size_t i = 0; i + 1 < colours.size(); i += 2, even += pitch, odd += pitch) {
    fill(even, even_length, colours[i]);
    fill(odd, odd_length, colours[i + 1]);
  }
}

Look::Grid LinesIn(const BlockView& view, const Look& look) {
  return view.row_pixels < look.least_grid_scale ? Look::Grid::kNone : look.grid;
}

// The first pixel whose middle is at or past `edge`, which is in blocks from the picture's side.
int FirstPixelPast(double edge, double block_pixels) {
  return static_cast<int>(std::ceil(edge * block_pixels - 0.5));
}

}  // namespace

ShadeRenderer::Band::Band(const BlockView& whole, int first_row, int row_count)
    : view(whole), top(first_row), rows(row_count) {
  // A hexagon or a triangle reaches into the rows and columns beside its own.
  const int margin = view.slant != 0 || view.shows_triangles ? 2 : 0;
  const int bottom = top + rows - 1;
  first_block_column = static_cast<int>(view.ColumnAt(0, top)) - margin;
  first_block_row = static_cast<int>(view.RowAt(top)) - margin;
  block_columns =
      static_cast<int>(view.ColumnAt(view.width - 1, bottom)) + margin + 1 - first_block_column;
  block_rows = static_cast<int>(view.RowAt(bottom)) + margin + 1 - first_block_row;
}

template <typename Shader>
void ShadeRenderer::FillBlocks(BlockGrid& blocks, Shader& shader, const Snapshot& snapshot,
                               const Band& band) {
  shader.Begin(snapshot);
  blocks.Fill(shader, band.view.level,
              band.view.origin + Point{band.first_block_column, band.first_block_row},
              band.block_columns, band.block_rows);
}

void ShadeRenderer::AddHistory(const Band& band, std::span<const Snapshot> earlier) {
  for (int age = 0; age < std::min<int>(static_cast<int>(earlier.size()), Look::kTrailLength);
       ++age) {
    FillBlocks(earlier_blocks_, densities_, earlier[age], band);
    for (int y = 0, columns = band.block_columns; y < band.block_rows; ++y) {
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
void ShadeRenderer::SpreadSquares(const Band& band, const Ruling& lines, Output* pixels,
                                  Convert convert) {
  const BlockView& view = band.view;
  const PixelAxis across = lines.Across(view);
  const PixelAxis down = lines.Down(view, band.top, band.rows);
  const ptrdiff_t width = view.width;
  const int* block_of_pixel = across.block_of_pixel.data();

  const uint8_t* previous_shades = nullptr;
  const Output* previous = nullptr;
  auto line = down.lines.begin();
  for (int y = 0; y < band.rows; ++y) {
    Output* out = pixels + y * width;
    const uint8_t* shades = blocks_.row(down.block_of_pixel[y]);
    if (line != down.lines.end() && line->first == y) {
      DrawLineAlongRow(line++->second, across, out, convert);
    } else if (previous != nullptr &&
               (shades == previous_shades ||
                std::equal(shades, shades + band.block_columns, previous_shades))) {
      std::copy_n(previous, width, out);
    } else {
      LIFESCOPE_UNROLL(4)
      for (int x = 0; x < width; ++x) out[x] = convert(shades[block_of_pixel[x]]);
      for (const auto& [x, shade] : across.lines) out[x] = convert(shade);
      previous_shades = shades;
      previous = out;
    }
  }
}

template <typename Output, typename Convert>
void ShadeRenderer::SpreadHexagons(const Band& band, bool lines, const GridEdge& edge,
                                   Output* pixels, Convert convert) {
  using hexagon::Scanline;
  const BlockView& view = band.view;
  const Scanline::Position step = Scanline::Fixed(1 / view.column_pixels);
  // Each row of blocks is converted once, with the grid's edge taken into account.
  std::array<std::vector<Output>, 2> converted;
  std::array<std::optional<int>, 2> converted_rows;
  const auto outputs_of = [&](int row) {
    std::vector<Output>& outputs = converted[row & 1];
    if (std::exchange(converted_rows[row & 1], row) != row) {
      outputs.resize(band.block_columns);
      const uint8_t* shades = blocks_.row(row - band.first_block_row);
      const auto [first, end] =
          edge.ColumnsOnGrid(row, band.first_block_column, band.block_columns);
      std::ranges::fill(outputs, convert(shade::kOutside));
      std::transform(shades + first, shades + end, outputs.begin() + first, convert);
    }
    return outputs.data();
  };
  const Output outside = convert(shade::kOutside);
  const Output grid_line = convert(shade::kGridLine);
  const int width = view.width;
  for (int y = band.top; y < band.top + band.rows; ++y, pixels += width) {
    const Scanline line(view.RowAt(y), !view.shows_hexagons);
    const Scanline::Position start = line.PositionOf(view.ColumnAt(0, y) - band.first_block_column);
    const Output* own = outputs_of(line.row());
    for (int x = 0; x < width; ++x) pixels[x] = own[Scanline::ColumnInRow(start + x * step)];
    if (!view.shows_hexagons) continue;
    const Output* next = outputs_of(line.next_row());
    for (int x = 0; x < width; ++x) {
      const Scanline::Position position = start + x * step;
      if (line.IsInNextRow(position)) pixels[x] = next[line.ColumnInNextRow(position)];
      if (lines && line.IsOnSide(position, step / 2) && pixels[x] != outside) pixels[x] = grid_line;
    }
  }
}

template <typename Output, typename Convert>
void ShadeRenderer::SpreadIcons(const Band& band, const Ruling& lines, int states, Output* pixels,
                                Convert convert) {
  const BlockView& view = band.view;
  const PixelAxis across = lines.Across(view);
  const PixelAxis down = lines.Down(view, band.top, band.rows);
  const int side = icons_->side();
  const int inset = int{lines.has_lines};
  // A cell may be a pixel larger than its stamp, whose last pixel is then repeated.
  const int stride = (side + kPixelsInRun) / kPixelsInRun * kPixelsInRun;
  std::array<std::vector<Output>, 256> stamps;
  const auto stamp_of = [&](uint8_t shade) -> const Output* {
    std::vector<Output>& stamp = stamps[shade];
    if (!stamp.empty()) return stamp.data();
    stamp.assign(static_cast<size_t>(stride) * side, convert(shade));
    const bool is_alive = shade == shade::kSolid || shade == shade::kNewborn;
    const int state = states > 2 ? shade : int{is_alive};
    const Shade* shades = state == 0 ? nullptr : icons_->Of(state).data();
    for (int y = 0; shades != nullptr && y < side; ++y, shades += side) {
      Output* const end = std::transform(shades, shades + side, &stamp[y * stride], convert);
      std::fill_n(end, stride - side, end[-1]);
    }
    return stamp.data();
  };

  std::vector<int> lefts(band.block_columns);
  for (int i = 0; i < band.block_columns; ++i)
    lefts[i] =
        FirstPixelPast(band.first_block_column + i - view.first_column, view.column_pixels) + inset;
  std::vector<const Output*> in_row(band.block_columns);
  // The cells at the sides overrun the row. The next row is yet to come, and the end of the last is
  // put back. Where there are no such rows, it is made elsewhere.
  const int margin = stride + kPixelsInRun;
  std::vector<Output> spacious(view.width + 3 * static_cast<size_t>(margin));
  auto line = down.lines.begin();
  for (int y = 0, top = 0; y < band.rows; ++y, pixels += view.width) {
    if (const int block = down.block_of_pixel[y]; y == 0 || block != down.block_of_pixel[y - 1]) {
      std::transform(blocks_.row(block), blocks_.row(block) + band.block_columns, in_row.begin(),
                     stamp_of);
      top = FirstPixelPast(band.first_block_row + block - view.first_row, view.row_pixels) + inset -
            band.top;
    }
    if (line != down.lines.end() && line->first == y) {
      DrawLineAlongRow(line++->second, across, pixels, convert);
      continue;
    }
    const int offset = std::clamp(y - top, 0, side - 1) * stride;
    const bool is_in_place = y > 0 && y + 1 < band.rows && 2 * margin <= view.width;
    Output* const row = is_in_place ? pixels : spacious.data() + margin;
    if (is_in_place) std::copy_n(row - margin, margin, spacious.data());
    row[0] = convert(shade::kGridLine);
    CopyStamps<Output>(in_row, lefts.data(), offset, stride, row);
    for (const auto& [x, shade] : across.lines) row[x] = convert(shade);
    is_in_place ? std::copy_n(spacious.data(), margin, row - margin)
                : std::copy_n(row, view.width, pixels);
  }
}

template <typename Output, typename Convert>
void ShadeRenderer::SpreadTriangles(const Band& band, bool lines, const GridEdge& edge,
                                    Output* pixels, Convert convert) {
  const BlockView& view = band.view;
  const auto fixed = [&](double columns) {
    return std::llround(std::ldexp(columns * view.column_pixels, kPlaceBits));
  };
  const int64_t pitch = fixed(2);
  const int64_t first_middle =
      fixed(band.first_block_column + 0.5 - view.first_column) + (1 << (kPlaceBits - 1));
  const int margin = static_cast<int>(6 * view.column_pixels) + 2 * kPixelsInRun;
  std::vector<Output> spacious(view.width + 2 * static_cast<size_t>(margin));
  Output* const out = spacious.data() + margin;
  std::vector<Output> colours(band.block_columns);
  const Output grid_line = convert(shade::kGridLine);
  std::pair<int, int> on_grid;
  for (int y = band.top; y < band.top + band.rows; ++y, pixels += view.width) {
    const auto row = static_cast<int>(view.RowAt(y));
    const bool is_first = y > 0 && row != static_cast<int>(view.RowAt(y - 1));
    if (is_first || y == band.top) {
      const uint8_t* shades = blocks_.row(row - band.first_block_row);
      on_grid = edge.ColumnsOnGrid(row, band.first_block_column, band.block_columns);
      std::ranges::fill(colours, convert(shade::kOutside));
      std::transform(shades + on_grid.first, shades + on_grid.second,
                     colours.begin() + on_grid.first, convert);
    }
    // How far the first triangle reaches on each side of its middle.
    const double depth = view.RowAt(y) - row;
    const int64_t half =
        fixed(view.ParityAt(band.first_block_column, row) == 0 ? 1 - depth : depth);
    const auto start_of = [=](int i) {
      return out + ((first_middle + (i % 2 == 0 ? -half : half) + i / 2 * pitch) >> kPlaceBits);
    };
    FillTriangles<Output>(colours, first_middle - half, first_middle + half, pitch, out);
    if (lines && is_first) std::fill(start_of(on_grid.first), start_of(on_grid.second), grid_line);
    for (int i = on_grid.first, end = lines ? on_grid.second : 0; i < end; ++i)
      *start_of(i) = grid_line;
    std::copy_n(out, view.width, pixels);
  }
}

void ShadeRenderer::ChooseIcons(const Rule& rule, const BlockView& view, const Look& look) {
  if (view.row_pixels < std::max(look.least_icon_scale, 3.0) ||
      view.row_pixels > kGreatestIconScale || !IconStamps::Exist(rule))
    return icons_.reset();
  const int side =
      static_cast<int>(view.row_pixels) - int{LinesIn(view, look) != Look::Grid::kNone};
  if (!icons_ || !icons_->AreFor(rule, side)) icons_.emplace(rule, side);
}

void ShadeRenderer::ShadeBlocks(const Snapshot& snapshot, const Band& band, const Look& look) {
  ChooseIcons(snapshot.rule(), band.view, look);
  if (snapshot.rule().states() > 2) return FillBlocks(blocks_, states_, snapshot, band);
  FillBlocks(blocks_, densities_, snapshot, band);
  if (band.view.row_pixels >= kLeastHistoryScale) AddHistory(band, look.earlier);
}

uint8_t ShadeRenderer::BrightestShade(const Snapshot& snapshot, const Band& band,
                                      const Look& look) {
  if (!look.adapts_brightness || snapshot.rule().states() > 2 || band.view.level == 0)
    return shade::kSolid;
  // A busy picture is judged by some of its rows, and an empty one is quickly skipped.
  std::array<int, 256> counts{};
  int lit = 0;
  for (int y = 0; y < band.block_rows;) {
    const uint8_t* row = blocks_.row(y);
    const int lit_before = lit;
    for (int x = 0; x < band.block_columns; x += 8) {
      uint64_t eight = 0;
      std::memcpy(&eight, row + x, sizeof(eight));  // The grid has a margin.
      for (; eight != 0; eight >>= 8) {
        const int weight = (eight & 0xFF) != 0 ? 1 : 0;
        counts[eight & 0xFF] += weight;
        lit += weight;
      }
    }
    y += 1 + (lit - lit_before) / 64;
  }
  // The densest quarter of what is lit gets the full colour.
  int brightest = shade::kSolid;
  for (int denser = counts[brightest]; brightest > shade::kSparsest && 4 * denser < lit;)
    denser += counts[--brightest];
  return static_cast<uint8_t>(brightest);
}

template <typename Output, typename Convert>
void ShadeRenderer::Spread(const Snapshot& snapshot, const Band& band, const Look& look,
                           Output* pixels, Convert convert) {
  const BlockView& view = band.view;
  const Rule& rule = snapshot.rule();
  const auto paint = [&](int y, int from, int to, Shade shade) {
    Output* row = pixels + ptrdiff_t{y - band.top} * view.width;
    std::fill(row + from, row + to, convert(shade));
  };
  const Grid grid = look.edge_thickness > 0 ? rule.grid() : Grid();
  const GridEdge edge(grid, view, std::max(look.edge_thickness, 1.0));
  const Look::Grid lines = LinesIn(view, look);
  if (view.slant != 0) {
    SpreadHexagons(band, lines != Look::Grid::kNone && view.shows_hexagons, edge, pixels, convert);
  } else if (view.shows_triangles) {
    SpreadTriangles(band,
                    lines != Look::Grid::kNone && view.row_pixels >= 2 * look.least_grid_scale,
                    edge, pixels, convert);
  } else if (icons_) {
    SpreadIcons(band, {snapshot, lines}, rule.states(), pixels, convert);
  } else {
    SpreadSquares(band, {snapshot, lines}, pixels, convert);
  }
  if (grid.IsBounded()) edge.Paint(band.top, band.rows, paint);
}

Palette ShadeRenderer::PaletteOfBand(const Snapshot& snapshot, const Band& band, const Look& look,
                                     const Colours& colours) {
  if (icons_) return PaletteOfIcons(colours, snapshot.rule(), icons_->sheet());
  return PaletteOf(colours, snapshot.rule(), BrightestShade(snapshot, band, look));
}

void ShadeRenderer::DrawColours(const Snapshot& snapshot, const Viewport& viewport,
                                const Look& look, const Colours& colours, Colour* pixels) {
  const BlockView view(viewport);
  const Band band(view, 0, viewport.height());
  ShadeBlocks(snapshot, band, look);
  const Palette palette = PaletteOfBand(snapshot, band, look, colours);
  Spread(snapshot, band, look, pixels, [&palette](Shade shade) { return palette[shade]; });
}

Palette ShadeRenderer::PaletteFor(const Snapshot& snapshot, const Viewport& viewport,
                                  const Look& look, const Colours& colours) {
  const BlockView view(viewport);
  const int rows =
      look.adapts_brightness ? std::min(viewport.height(), (8 << 20) / viewport.width()) : 1;
  const Band band(view, (viewport.height() - rows) / 2, rows);
  ShadeBlocks(snapshot, band, look);
  return PaletteOfBand(snapshot, band, look, colours);
}

std::vector<Shade> ShadeRenderer::DrawShades(const Snapshot& snapshot, const Viewport& viewport,
                                             const Look& look, int top, int rows) {
  const BlockView view(viewport);
  std::vector<Shade> shades(static_cast<size_t>(viewport.width()) * rows);
  const Band band(view, top, rows);
  ShadeBlocks(snapshot, band, look);
  Spread(snapshot, band, look, shades.data(), [](Shade shade) { return shade; });
  return shades;
}

}  // namespace lifescope
