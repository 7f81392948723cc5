// Rules of many states, hexagons and grids, against a model that looks at one pixel at a time.

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include "render/encoders.h"
#include "render/shade_renderer.h"
#include "render/state_ranking.h"
#include "support/helpers.h"
#include "support/state_model.h"

namespace lifescope::testing {
namespace {

constexpr std::array kColourfulRules = {"WireWorld", "LifeHistory",      "LifeSuper",
                                        "JvN29",     "Nobili32",         "Langtons-Ant",
                                        "345/2/4",   "LifeInvestigator", "23/3/256"};

Rule RuleNamed(const std::string& name) {
  return Must(Rule::Parse(name, {.folders = std::vector<std::filesystem::path>()}));
}

States StateSoup(Random& random, int side, int percent, int states) {
  States soup;
  for (const Cell& cell : random.Soup(side, side, percent))
    soup[cell] = random.Between(1, states - 1);
  return soup;
}

// The shades of a whole picture, with the cell under each pixel.
struct Drawing {
  Drawing(const Snapshot& snapshot, Viewport viewport, const Look& look = {})
      : view(std::move(viewport)),
        shades(ShadeRenderer().DrawShades(snapshot, view, look, 0, view.height())) {}

  Pixel MiddleOf(int index) const {
    const auto [y, x] = std::div(index, view.width());
    return {x + 0.5, y + 0.5};
  }
  Point CellOf(int index) const { return view.CellAt(MiddleOf(index)); }
  // The states that show anywhere, however faintly.
  std::set<int> StatesShown(int states) const {
    std::set<int> shown;
    for (const Shade shade : shades) {
      if (shade != shade::kBackground && shade < 256) shown.insert((shade - 1) % (states - 1) + 1);
    }
    return shown;
  }

  Viewport view;
  std::vector<Shade> shades;
};

Viewport ViewAround(const Rect& rect, int zoom, bool hexagonal, int side = 70) {
  Viewport view(side + 20, side);
  view.SetLattice(Lattice(hexagonal ? Lattice::Kind::kHexagonal : Lattice::Kind::kSquare));
  view.CentreOn(rect);
  view.ZoomTo(zoom, view.middle());
  view.Pan({1.37, -2.21});
  return view;
}

TEST(StatePicture, EachClosePixelShowsTheStateUnderIt) {
  Universe universe = NewUniverse();
  for (int seed = 0; seed < SeedCount(36); ++seed) {
    Random random(seed);
    const Rule rule = RuleNamed(kColourfulRules[seed % kColourfulRules.size()]);
    const Snapshot soup =
        Must(universe.Shift(ToSnapshot(universe, StateSoup(random, 70, 60, rule.states())),
                            {TenTo(seed), -TenTo(seed / 2)}))
            .WithRule(rule);
    const bool hexagonal = seed % 2 == 1;
    // Closer than this, squares also get icons.
    const int closest = hexagonal ? 5 * Viewport::kOctave : 5 * Viewport::kOctave / 2;
    const Drawing drawing(soup,
                          ViewAround(Must(soup.Bounds()), random.Between(0, closest), hexagonal));
    for (int i = 0; i < std::ssize(drawing.shades); ++i)
      ASSERT_EQ(drawing.shades[i], soup.StateAt(drawing.CellOf(i))) << "seed " << seed;
  }
}

TEST(StatePicture, AFarPixelShowsAStateOfItsBlockAndTheBestOfASmallOne) {
  Universe universe = NewUniverse();
  for (int seed = 0; seed < SeedCount(36); ++seed) {
    Random random(seed);
    const Rule rule = RuleNamed(kColourfulRules[seed % kColourfulRules.size()]);
    const int level = random.Between(1, 7);
    const States cells = StateSoup(random, 200, random.Between(1, 9), rule.states());
    std::map<Cell, std::set<int>> blocks;
    for (const auto& [cell, state] : cells)
      blocks[{cell.x >> level, (cell.y - 1) >> level}].insert(state);
    const Snapshot soup = ToSnapshot(universe, cells).WithRule(rule);
    const Drawing drawing(
        soup, ViewAround(Must(soup.Bounds()), -level * Viewport::kOctave + random.Between(0, 200),
                         false));
    const StateRanking ranking(rule);
    for (int i = 0; i < std::ssize(drawing.shades); ++i) {
      const Point cell = drawing.CellOf(i);
      const std::set<int>& present =
          blocks[{Narrow(cell.x) >> level, (Narrow(cell.y) - 1) >> level}];
      ASSERT_EQ(drawing.shades[i] == shade::kBackground, present.empty()) << "seed " << seed;
      if (present.empty()) continue;
      const int shown = (drawing.shades[i] - 1) % (rule.states() - 1) + 1;
      ASSERT_TRUE(present.contains(shown)) << "seed " << seed;
      const int best =
          std::ranges::max(present, {}, [&](int state) { return ranking.RankOf(state); });
      ASSERT_TRUE(level > kLeafLevel || shown == best) << "seed " << seed;
    }
  }
}

TEST(StatePicture, OneSignalShowsAmongAnyAmountOfScenery) {
  Universe universe = NewUniverse();
  struct Case {
    const char* rule;
    std::vector<int> scenery;
    int signal;
  };
  for (const auto& [name, scenery, signal] :
       {Case{"WireWorld", {3}, 1}, Case{"WireWorld", {3}, 2}, Case{"LifeHistory", {2, 4, 6}, 1},
        Case{"LifeSuper", {2, 8, 24}, 13}, Case{"JvN29", {9, 10, 11, 12, 17, 20, 25}, 14}}) {
    constexpr int kStripe = 1 << 20;
    Snapshot field = Snapshot().WithRule(RuleNamed(name));
    for (int i = 0; i < std::ssize(scenery); ++i)
      field = Must(universe.PaintRect(field, {-kStripe, 3 * i, 2 * kStripe, kStripe}, scenery[i]));
    field = Must(universe.PaintRect(field, {777, 1, 1, 1}, signal));
    for (int zoom = 0; zoom > -26 * Viewport::kOctave; zoom -= 170) {
      const Drawing drawing(field, ViewAround({777, 1, 1, 1}, zoom, false, 20));
      ASSERT_THAT(drawing.StatesShown(field.rule().states()), ::testing::Contains(signal))
          << name << " at " << zoom;
    }
  }
}

TEST(StatePicture, ALoneCellNeverVanishesEvenInTheCornerOfAGrid) {
  Universe universe = NewUniverse();
  for (const char* name : {"23/3/256", "23/3/256:T1001,999", "2/2/256H", "2/2/256H:P1001,999"}) {
    const Rule rule = RuleNamed(name);
    for (const Rect& cell : {Rect{-500, -499, 1, 1}, Rect{500, 499, 1, 1}, Rect{-500, 499, 1, 1}}) {
      const Snapshot lone = Must(universe.PaintRect(Snapshot().WithRule(rule), cell, 255));
      for (int zoom = 700; zoom > Viewport::kLeastZoom; zoom -= 23 + std::abs(zoom) / 20) {
        const Drawing drawing(lone, ViewAround(cell, zoom, rule.lattice().is_hexagonal(), 20));
        ASSERT_EQ(drawing.StatesShown(256), std::set{255}) << name << " at " << zoom;
      }
    }
  }
}

TEST(StatePicture, BandsAddUpOnHexagonsAndBoundedGrids) {
  Universe universe = NewUniverse();
  for (int seed = 0; seed < SeedCount(30); ++seed) {
    Random random(seed);
    const Rule rule =
        RuleNamed(std::array{"2/2/9H:K30*,20", "JvN29:T30+3,20", "B2/S34H"}[seed % 3]);
    const Snapshot square = ToSnapshot(universe, StateSoup(random, 30, 50, rule.states()));
    const Snapshot soup =
        Must(universe.Crop(square.WithRule(rule), rule.grid().Clip(*square.Bounds())));
    const Viewport view =
        ViewAround({}, random.Between(-2 * Viewport::kOctave, 4 * Viewport::kOctave),
                   rule.lattice().is_hexagonal());
    const Look look{.grid = Look::Grid::kWithTenths};
    std::vector<Shade> joined;
    for (int top = 0, rows = 0; top < view.height(); top += rows) {
      rows = random.Between(1, std::min(view.height() - top, 9));
      std::ranges::copy(ShadeRenderer().DrawShades(soup, view, look, top, rows),
                        std::back_inserter(joined));
    }
    ASSERT_EQ(joined, Drawing(soup, view, look).shades) << "seed " << seed;
  }
}

TEST(HexagonView, CellsAreRegularHexagonsAndEachPixelIsInTheNearest) {
  for (int seed = 0; seed < SeedCount(10); ++seed) {
    Random random(seed);
    const Viewport view = ViewAround({TenTo(7 * seed), -TenTo(seed), 1, 1},
                                     random.Between(2, 5) * Viewport::kOctave + seed, true);
    for (int i = 0; i < 300; ++i) {
      const Pixel pixel{random.Between(0, 89) + 0.5, random.Between(0, 69) + 0.5};
      const Point cell = view.CellAt(pixel);
      const Pixel middle = view.MiddleOf(cell);
      const auto distance = [](Pixel a, Pixel b) { return std::hypot(a.x - b.x, a.y - b.y); };
      for (const Point& step : {Point{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}}) {
        const Pixel neighbour = view.MiddleOf(cell + step);
        ASSERT_NEAR(distance(middle, neighbour), view.Scale() * 2 / std::numbers::sqrt3, 1e-6);
        ASSERT_LE(distance(pixel, middle), distance(pixel, neighbour) + 1e-6);
      }
      ASSERT_LT(view.MiddleOf(cell + Point{0, 1}).x, middle.x);
      ASSERT_TRUE(view.VisibleCells().Contains(cell));
    }
  }
}

TEST(HexagonView, AFittedRectangleIsAllInViewAndItsOutlineHoldsJustItsCells) {
  for (int seed = 0; seed < SeedCount(20); ++seed) {
    Random random(seed);
    const Rect box{random.Between(-99, 99), random.Between(-99, 99), random.Between(1, 12),
                   random.Between(1, 12)};
    Viewport view(150, 110);
    view.SetLattice(Lattice(Lattice::Kind::kHexagonal));
    view.Fit(box, 5 * Viewport::kOctave);
    ASSERT_TRUE(view.Shows(box));
    const std::vector<Pixel> outline = view.OutlineOf(box);
    for (int i = 0; i < 500; ++i) {
      const Pixel pixel{random.Between(0, 149) + 0.31, random.Between(0, 109) + 0.43};
      bool inside = false;
      for (size_t j = 0; j < outline.size(); ++j) {
        const Pixel a = outline[j];
        const Pixel b = outline[(j + 1) % outline.size()];
        inside ^= (a.y > pixel.y) != (b.y > pixel.y) &&
                  pixel.x < std::lerp(a.x, b.x, (pixel.y - a.y) / (b.y - a.y));
      }
      ASSERT_EQ(inside, box.Contains(view.CellAt(pixel))) << "seed " << seed;
    }
    view.Pan({150, 0});
    EXPECT_FALSE(view.ShowsPartOf(box));
  }
}

TEST(GridPicture, JustThePixelsOffTheGridAreSetApart) {
  for (int seed = 0; seed < SeedCount(40); ++seed) {
    Random random(seed);
    const Rule rule = RuleNamed(std::string(seed % 2 == 0 ? "B3/S23" : "B2/S34H") +
                                std::array{":P9,6", ":T8+3,7", ":K7*,8", ":S5", ":T0,5"}[seed % 5]);
    const Drawing drawing(
        Snapshot().WithRule(rule),
        ViewAround({}, random.Between(0, 3 * Viewport::kOctave), rule.lattice().is_hexagonal()));
    for (int i = 0; i < std::ssize(drawing.shades); ++i)
      ASSERT_EQ(drawing.shades[i] < shade::kOutside, rule.grid().Contains(drawing.CellOf(i)))
          << "seed " << seed;
  }
}

// For the top, bottom, left and right: 1 or 2 for the pair, or # for a wall; and then + or - for an
// arrowhead that points toward higher or lower coordinates.
std::string JoinsOf(const std::string& suffix) {
  Viewport view(140, 140);
  view.ZoomTo(2 * Viewport::kOctave, view.middle());
  const Drawing drawing(Snapshot().WithRule(RuleNamed("B3/S23" + suffix)), view);
  std::string joins;
  for (int side = 0; side < 4; ++side) {
    // The grid is 80 pixels across, so it goes from 30 to 110.
    const auto at = [&](int along, int away) {
      const int across = side % 2 == 0 ? 29 - away : 110 + away;
      return drawing.shades[side < 2 ? across * 140 + along : along * 140 + across];
    };
    joins += "#12"[at(70, 0) - shade::kWall];
    if (at(65, 12) == at(70, 0)) joins += '+';
    if (at(74, 12) == at(70, 0)) joins += '-';
  }
  return joins;
}

TEST(GridPicture, JoinedSidesMatchInColourAndArrowheadsShowTheTwist) {
  EXPECT_EQ(JoinsOf(":P20,20"), "####");
  EXPECT_EQ(JoinsOf(":T20,20"), "1+1+2+2+");
  EXPECT_EQ(JoinsOf(":T20+5,20"), "1+12+2+");
  EXPECT_EQ(JoinsOf(":K20*,20"), "1+1-2+2+");
  EXPECT_EQ(JoinsOf(":K20,20*"), "1+1+2+2-");
  EXPECT_EQ(JoinsOf(":C20,20"), "1+1-2+2-");
  EXPECT_EQ(JoinsOf(":S20"), "1+2+1+2+");
}

std::array<int, 3> RgbOfColour(Colour colour) {
  return {static_cast<int>(colour >> 16 & 0xFF), static_cast<int>(colour >> 8 & 0xFF),
          static_cast<int>(colour & 0xFF)};
}

int ChannelGap(Colour a, Colour b) {
  int gap = 0;
  for (int i = 0; i < 3; ++i) gap = std::max(gap, std::abs(RgbOfColour(a)[i] - RgbOfColour(b)[i]));
  return gap;
}

TEST(StateColours, ShowOnBothThemesStayApartAndKeepTheirHues) {
  const auto hue = [](Colour colour) {
    const auto [r, g, b] = RgbOfColour(colour);
    return std::atan2(std::numbers::sqrt3 * (g - b), 2 * r - g - b);
  };
  for (const Colours& theme : {Colours::Light(), Colours::Dark()}) {
    for (const char* name : kColourfulRules) {
      const Rule rule = RuleNamed(name);
      const std::vector<Colour> shown = theme.OfStates(rule);
      ASSERT_EQ(std::ssize(shown), rule.states());
      for (int state = 1; state < rule.states(); ++state) {
        SCOPED_TRACE(std::string(name) + " state " + std::to_string(state));
        const Colour own = rule.StateColour(state);
        ASSERT_GE(ChannelGap(shown[state], theme.background), 35);
        if (const auto [least, most] = std::ranges::minmax(RgbOfColour(own)); most - least > 100) {
          ASSERT_LT(std::abs(std::remainder(hue(own) - hue(shown[state]), 2 * std::numbers::pi)),
                    0.5);
        }
        for (int other = 1; other < state; ++other)
          ASSERT_TRUE(ChannelGap(own, rule.StateColour(other)) < 100 ||
                      ChannelGap(shown[state], shown[other]) >= 10)
              << other;
      }
    }
  }
}

TEST(StateColours, TooManyForAGifAreMergedWithTheirNearest) {
  Palette palette{};
  for (Colour shade = 0; shade < palette.size(); ++shade)
    palette[shade] =
        shade < 256 ? (shade % 16 * 16) << 8 | shade / 16 * 16 : palette[shade - 256] + 1;
  const IndexedPalette indexed(palette);
  EXPECT_FALSE(indexed.exact);
  EXPECT_EQ(indexed.colours.size(), 256U);
  for (size_t shade = 0; shade < palette.size(); ++shade)
    EXPECT_EQ(indexed.colours[indexed.index_of_shade[shade]], palette[shade % 256]);
  EXPECT_TRUE(IndexedPalette(PaletteOf(Colours::Dark(), Rule())).exact);
}

}  // namespace
}  // namespace lifescope::testing
