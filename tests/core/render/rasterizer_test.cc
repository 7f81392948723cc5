#include <algorithm>
#include <cmath>

#include "base/numbers.h"
#include "render/shade_renderer.h"
#include "support/helpers.h"

namespace lifescope::testing {
namespace {

std::vector<Shade> Shades(const Snapshot& snapshot, const Viewport& view, const Look& look) {
  return ShadeRenderer().DrawShades(snapshot, view, look, 0, view.height());
}

TEST(Rasterizer, BandsAddUpToTheWholePicture) {
  Universe universe = NewUniverse();
  for (int seed = 0; seed < SeedCount(30); ++seed) {
    Random random(seed);
    const Snapshot soup = ToSnapshot(universe, random.Soup(200, 200));
    Viewport view(60, 90);
    view.ZoomTo(random.Between(-2 * Viewport::kOctave, 4 * Viewport::kOctave), {11.3, 7.7});
    const Look look{.grid = Look::Grid::kWithTenths};
    std::vector<Shade> joined;
    for (int top = 0, rows = 0; top < view.height(); top += rows) {
      rows = random.Between(1, std::min(view.height() - top, 9));
      std::ranges::copy(ShadeRenderer().DrawShades(soup, view, look, top, rows),
                        std::back_inserter(joined));
    }
    ASSERT_EQ(joined, Shades(soup, view, look)) << "seed " << seed;
  }
}

TEST(Rasterizer, DrawsInTheColoursGivenAndChecksTheSize) {
  Universe universe = NewUniverse();
  const Snapshot cell = Parsed(universe, "o!");
  const Colours colours{.background = 1, .cell = 2};
  std::vector<Colour> pixels(size_t{40} * 40);
  Must(Rasterizer().Draw(cell, Viewport(40, 40), {}, colours, pixels));
  EXPECT_EQ(std::ranges::count(pixels, 2), 16 * 16);
  EXPECT_EQ(std::ranges::count(pixels, 1), 40 * 40 - 16 * 16);
  EXPECT_TRUE(
      absl::IsInvalidArgument(Rasterizer().Draw(cell, Viewport(40, 41), {}, colours, pixels)));
}

TEST(Rasterizer, EachClosePixelShowsTheCellUnderIt) {
  Universe universe = NewUniverse();
  for (int seed = 0; seed < SeedCount(12); ++seed) {
    Random random(seed);
    const Point far{TenTo(seed * 5), -TenTo(seed * 3)};
    const Snapshot soup = Must(universe.Shift(ToSnapshot(universe, random.Soup(70, 70)), far));
    Viewport view(90, 50);
    view.CentreOn(Must(soup.Bounds()));
    view.ZoomTo(random.Between(0, 3 * Viewport::kOctave), {11.3, 7.7});
    const std::vector<Shade> shades = Shades(soup, view, {});
    for (int i = 0; i < std::ssize(shades); ++i) {
      const auto [y, x] = std::div(i, view.width());
      ASSERT_EQ(shades[i],
                soup.IsAlive(view.CellAt({x + 0.5, y + 0.5})) ? shade::kSolid : shade::kBackground)
          << "seed " << seed;
    }
  }
}

TEST(Rasterizer, EachFarPixelShowsHowManyCellsItsBlockHas) {
  Universe universe = NewUniverse();
  const auto shade_of = [](double density) {
    return std::lround(std::lerp(shade::kSparsest, shade::kSolid, std::cbrt(density)));
  };
  for (int seed = 0; seed < SeedCount(28); ++seed) {
    Random random(seed);
    const int level = 1 + seed % 7;
    const Cells cells = Shifted(random.Soup(150, 100, random.Between(1, 100)), -70, -40);
    std::map<Cell, int> counts;
    for (const auto [x, y] : cells) ++counts[{x >> level, (y - 1) >> level}];
    Viewport view(90, 60);
    view.ZoomTo(-level * Viewport::kOctave, view.middle());
    view.Pan({1.37, -2.21});
    const std::vector<Shade> shades = Shades(ToSnapshot(universe, cells), view, {});
    for (int i = 0; i < std::ssize(shades); ++i) {
      const auto [y, x] = std::div(i, view.width());
      const Point cell = view.CellAt({x + 0.5, y + 0.5});
      const int count = counts[{Narrow(cell.x) >> level, (Narrow(cell.y) - 1) >> level}];
      ASSERT_EQ(shades[i] == shade::kBackground, count == 0) << "seed " << seed;
      if (count == 0) continue;
      // From a leaf up, only the first five bits of the density count.
      const double density = std::ldexp(count, -2 * level);
      ASSERT_GE(shades[i], shade_of(level < 5 ? density : density * 15 / 16)) << "seed " << seed;
      ASSERT_LE(shades[i], shade_of(density)) << "seed " << seed;
    }
  }
}

TEST(Rasterizer, ALoneGliderNeverVanishes) {
  Universe universe = NewUniverse();
  const Snapshot glider = Must(universe.Shift(Parsed(universe, "xq4_153"), {TenTo(9), -77}));
  Viewport view(41, 31);
  view.CentreOn(Must(glider.Bounds()));
  for (int zoom = 0; zoom > Viewport::kLeastZoom; zoom += zoom / 16 - 37) {
    view.ZoomTo(zoom, view.middle());
    ASSERT_GE(std::ranges::max(Shades(glider, view, {})), shade::kSparsest) << zoom;
  }
}

TEST(Rasterizer, BrightnessFollowsDensityAtEveryScale) {
  Universe universe = NewUniverse();
  std::vector<Snapshot> fields;  // Of rising density, and 2^40 cells across.
  for (const char* tile : {"o!", "2o!", "2o$2o!"}) {
    Snapshot field = Parsed(universe, tile);
    for (int level = 1; level < 40; ++level) {
      field = Must(universe.Union(field, Must(universe.Shift(field, {BigInt(1) << level, 0}))));
      field = Must(universe.Union(field, Must(universe.Shift(field, {0, BigInt(1) << level}))));
    }
    fields.push_back(field);
  }
  for (int level = 1; level < 33; ++level) {
    Viewport view(80, 80);
    view.CentreOn(Must(fields[0].Bounds()));
    view.ZoomTo(-level * Viewport::kOctave, view.middle());
    Shade sparser = shade::kSparsest;
    for (const Snapshot& field : fields) {
      const auto [least, most] = std::ranges::minmax(Shades(field, view, {}));
      ASSERT_EQ(least, most) << level;
      ASSERT_GT(least, std::exchange(sparser, least)) << level;
    }
    EXPECT_EQ(sparser, shade::kSolid);
  }
}

TEST(Rasterizer, ColoursBirthsAndTrails) {
  Universe universe = NewUniverse();
  const std::vector<Snapshot> earlier = {Parsed(universe, "3o!")};
  const std::vector<Shade> shades =
      Shades(Must(universe.Advance(earlier[0], 1)), Viewport(160, 160), {.earlier = earlier});
  EXPECT_EQ(std::ranges::count(shades, shade::kSolid), 256);
  EXPECT_EQ(std::ranges::count(shades, shade::kNewborn), 512);
  EXPECT_EQ(std::ranges::count(shades, shade::kFreshTrail), 512);
}

}  // namespace
}  // namespace lifescope::testing
