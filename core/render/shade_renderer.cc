#include "render/shade_renderer.h"

#include <algorithm>
#include <array>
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

// How a row or a column of pixels crosses square blocks.
struct PixelAxis {
  // `block_of(pixel)` counts from the block whose coordinate is `origin`.
  template <typename BlockOf>
  PixelAxis(int first_pixel, int pixels, BlockOf block_of, const BigInt& origin, Look::Grid grid)
      : block_of_pixel(pixels) {
    const int skipped = block_of(first_pixel);
    for (int i = 0; i < pixels; ++i) block_of_pixel[i] = block_of(first_pixel + i) - skipped;
    if (grid == Look::Grid::kNone) return;
    const auto first_digit = Narrow<int>(origin % 10);
    for (int i = 0; i < pixels; ++i) {
      const int pixel = first_pixel + i;
      if (pixel == 0 || block_of(pixel) == block_of(pixel - 1)) continue;
      const bool tenth =
          grid == Look::Grid::kWithTenths && (first_digit + block_of(pixel)) % 10 == 0;
      lines.emplace_back(i, tenth ? shade::kTenthGridLine : shade::kGridLine);
    }
  }

  std::vector<int> block_of_pixel;
  std::vector<std::pair<int, Shade>> lines;  // By pixel.
};

// From close by, a chevron shows which way a cell points. The place counts from the cell's middle.
constexpr double kLeastChevronScale = 7;
bool ChevronCovers(Lattice::Step heading, double right, double down) {
  const double aside = std::abs(right * heading.y - down * heading.x);
  const double ahead = right * heading.x + down * heading.y + aside;
  return aside < 0.3 && ahead > 0.01 && ahead < 0.29;
}

}  // namespace

ShadeRenderer::Band::Band(const BlockView& whole, int first_row, int row_count)
    : view(whole), top(first_row), rows(row_count) {
  // A hexagon reaches into the rows and columns beside its own.
  const int margin = view.slant == 0 ? 0 : 2;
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
void ShadeRenderer::SpreadSquares(const Band& band, Look::Grid lines, Output* pixels,
                                  Convert convert) {
  const BlockView& view = band.view;
  const Point origin = view.origin + TreeCentre();
  const PixelAxis across(
      0, view.width, [&](int x) { return static_cast<int>(view.ColumnAt(x, 0)); }, origin.x, lines);
  const PixelAxis down(
      band.top, band.rows, [&](int y) { return static_cast<int>(view.RowAt(y)); }, origin.y, lines);
  const ptrdiff_t width = view.width;
  const int* block_of_pixel = across.block_of_pixel.data();

  const uint8_t* previous_shades = nullptr;
  const Output* previous = nullptr;
  auto line = down.lines.begin();
  for (int y = 0; y < band.rows; ++y) {
    Output* out = pixels + y * width;
    const uint8_t* shades = blocks_.row(down.block_of_pixel[y]);
    if (line != down.lines.end() && line->first == y) {
      std::fill_n(out, width, convert(line++->second));
      for (const auto& [x, shade] : across.lines) {
        if (shade == shade::kTenthGridLine) out[x] = convert(shade);
      }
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

void ShadeRenderer::AddPointers(const Band& band, const Rule& rule, SpanPainter paint) {
  const BlockView& view = band.view;
  std::array<Lattice::Step, 256> headings{};
  for (int state = 0; state < rule.states(); ++state) headings[state] = rule.HeadingOf(state);
  for (int y = band.top; y < band.top + band.rows; ++y) {
    const auto row = static_cast<int>(view.RowAt(y));
    const double down = view.RowAt(y) - row - 0.5;
    // From this close, a block is a cell and its shade is its state.
    const uint8_t* states = blocks_.row(row - band.first_block_row);
    for (int i = 0; i < band.block_columns; ++i) {
      const Lattice::Step heading = headings[states[i]];
      if (heading.x == 0 && heading.y == 0) continue;
      const double left = (band.first_block_column + i - view.first_column) * view.column_pixels;
      const int end = std::min(static_cast<int>(left + view.column_pixels), view.width);
      for (int x = std::max(static_cast<int>(left), 0); x < end; ++x) {
        if (ChevronCovers(heading, (x + 0.5 - left) / view.column_pixels - 0.5, down))
          paint(y, x, x + 1, shade::kBackground);
      }
    }
  }
}

void ShadeRenderer::ShadeBlocks(const Snapshot& snapshot, const Band& band, const Look& look) {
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
  const Look::Grid lines = view.row_pixels < look.least_grid_scale ? Look::Grid::kNone : look.grid;
  if (view.slant != 0) {
    SpreadHexagons(band, lines != Look::Grid::kNone && view.shows_hexagons, edge, pixels, convert);
  } else {
    SpreadSquares(band, lines, pixels, convert);
    if (rule.states() > 2 && view.row_pixels >= kLeastChevronScale) AddPointers(band, rule, paint);
  }
  if (grid.IsBounded()) edge.Paint(band.top, band.rows, paint);
}

void ShadeRenderer::DrawColours(const Snapshot& snapshot, const Viewport& viewport,
                                const Look& look, const Colours& colours, Colour* pixels) {
  const BlockView view(viewport);
  const Band band(view, 0, viewport.height());
  ShadeBlocks(snapshot, band, look);
  const Palette palette = PaletteOf(colours, snapshot.rule(), BrightestShade(snapshot, band, look));
  Spread(snapshot, band, look, pixels, [&palette](Shade shade) { return palette[shade]; });
}

Palette ShadeRenderer::PaletteFor(const Snapshot& snapshot, const Viewport& viewport,
                                  const Look& look, const Colours& colours) {
  if (!look.adapts_brightness) return PaletteOf(colours, snapshot.rule());
  const BlockView view(viewport);
  const int rows = std::min(viewport.height(), (8 << 20) / viewport.width());
  const Band band(view, (viewport.height() - rows) / 2, rows);
  ShadeBlocks(snapshot, band, look);
  return PaletteOf(colours, snapshot.rule(), BrightestShade(snapshot, band, look));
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
