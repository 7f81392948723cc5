// Icons, triangles and the lines round blocks.

#include "render/shade_renderer.h"
#include "support/helpers.h"
#include "support/random_rules.h"
#include "support/state_model.h"

namespace lifescope::testing {
namespace {

using ::testing::HasSubstr;

Rule RuleWithIcons(const std::string& icons) {
  const std::string table = "@RULE I\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n";
  return Must(Rule::Parse("I", {.files = {{"I.rule", table + "@ICONS\n" + icons}}}));
}

std::string InkOf(const Rule& rule, int state, int side) {
  const Colours colours = Colours::Dark();
  std::string ink;
  for (const Colour pixel : PictureOfState(rule, state, side, colours)) {
    ink += pixel == colours.background ? '.' : 'O';
    if (std::ssize(ink) % (side + 1) == side) ink += '/';
  }
  return ink;
}

Viewport CloseView(const Rule& rule, const Point& middle, int zoom) {
  Viewport view(90, 70);
  view.SetLattice(rule.lattice());
  view.CentreOn({middle.x, middle.y, 1, 1});
  view.ZoomTo(zoom, view.middle());
  return view;
}

constexpr const char* kCornerIcon = R"(XPM
/* a comment */
"7 7 2 1"
". c #000000"
"# c #FFFFFF"
"###...."
"#......"
"#......"
"......."
"......."
"......."
"......#"
)";

TEST(Icons, AFilesPictureIsDrawnPixelForPixelAndServesTheLaterStates) {
  const Rule rule = RuleWithIcons(kCornerIcon);
  for (const int state : {1, 2})
    EXPECT_EQ(InkOf(rule, state, 7), "OOO..../O....../O....../......./......./......./......O/");
  EXPECT_EQ(PictureOfState(rule, 2, 7, Colours::Dark())[0], Colours::Dark().OfStates(rule)[2]);
}

TEST(Icons, ABrokenSectionCostsOnlyTheIcons) {
  for (const auto& [icons, cause] : std::map<std::string, std::string>{
           {"XPM\n\"7 7 1 1\"\n\". c #000000\"\n\"...\"",
            "I.rule:10: the icons were left out, because a row"},
           {"XPM\n\"7 7 1 1\"\n\". c black\"", "a colour"},
           {"XPM\n\"7 7 1 1\"\n\". c #000000\"\n\"...x...\"", "no colour"},
           {"XPM\n\"7 9 1 1\"", "starts with its width"},
           {"XPM\n", "too soon"}}) {
    const Rule rule = RuleWithIcons(icons);
    EXPECT_THAT(rule.warnings(), ::testing::ElementsAre(HasSubstr(cause)));
    EXPECT_EQ(InkOf(rule, 1, 2), "OO/OO/");
  }
}

TEST(Icons, AnArrowPointsItsWay) {
  const Rule rule = Must(Rule::Parse("Nobili32"));
  // Its tip is narrower than its shaft.
  const auto head_of = [&](int state) {
    const std::string ink = InkOf(rule, state, 20);
    const auto is_thin = [&](int x, int y) {
      return ink[y * 21 + x] == '.' && ink[(19 - y) * 21 + 19 - x] == 'O';
    };
    return std::string(is_thin(19, 8) ? "E" : "") + (is_thin(8, 0) ? "N" : "") +
           (is_thin(0, 8) ? "W" : "") + (is_thin(8, 19) ? "S" : "");
  };
  EXPECT_EQ(head_of(9) + head_of(10) + head_of(19) + head_of(20), "ENWS");
}

TEST(Icons, EachCellHasItsOwnStampWhereverTheViewIs) {
  Universe universe = NewUniverse();
  const Rule rule = Must(Rule::Parse("JvN29"));
  for (int seed = 0; seed < SeedCount(12); ++seed) {
    Random random(seed);
    const Snapshot cells = ToSnapshot(universe, RandomStates(random, 20, 20, 29)).WithRule(rule);
    const int octaves = 3 + seed % 3;
    const int side = 1 << octaves;
    Viewport view = CloseView(rule, {10, 10}, octaves * Viewport::kOctave);
    view.Pan({1.0 * random.Between(-20, 20), 1.0 * random.Between(-20, 20)});
    const std::vector<Shade> shades = ShadeRenderer().DrawShades(cells, view, {}, 0, view.height());
    IconStamps stamps(rule, side);
    for (int i = 0; i < std::ssize(shades); ++i) {
      const auto [y, x] = std::div(i, view.width());
      const Point cell = view.CellAt({x + 0.5, y + 0.5});
      const Pixel corner = view.PixelOf(cell);
      const int state = cells.StateAt(cell);
      const auto place = static_cast<size_t>((y - corner.y) * side + x - corner.x);
      ASSERT_EQ(shades[i], state == 0 ? shade::kBackground : stamps.Of(state)[place]) << seed;
    }
  }
}

TEST(Triangles, AreEquilateralAndEachPixelShowsTheOneUnderIt) {
  Universe universe = NewUniverse();
  const Rule rule = Must(Rule::Parse("B456/S34L"));
  for (int seed = 0; seed < SeedCount(12); ++seed) {
    Random random(seed);
    const Point far{TenTo(3 * seed) + seed, -TenTo(seed)};
    const Snapshot cells =
        Must(universe.Shift(ToSnapshot(universe, random.Soup(50, 30)), far)).WithRule(rule);
    Viewport view = CloseView(rule, far + Point{25, 15},
                              random.Between(2 * Viewport::kOctave, 5 * Viewport::kOctave));
    view.Pan({1.37, -2.21});
    const std::vector<Shade> shades = ShadeRenderer().DrawShades(cells, view, {}, 0, view.height());
    for (int i = 0; i < std::ssize(shades); ++i) {
      const auto [y, x] = std::div(i, view.width());
      const auto is_alive_at = [&, row = y](double column) {
        return cells.IsAlive(view.CellAt({column, row + 0.5}));
      };
      if (is_alive_at(x + 0.49) == is_alive_at(x + 0.51)) {
        ASSERT_EQ(shades[i] != shade::kBackground, is_alive_at(x + 0.5)) << seed;
      }
    }
    const Point cell = view.CellAt(view.middle());
    const std::vector<Pixel> corners = view.OutlineOf({cell.x, cell.y, 1, 1});
    ASSERT_EQ(corners.size(), 4U);
    const double top = corners[0].x - corners[3].x;
    const double bottom = corners[1].x - corners[2].x;
    EXPECT_NEAR(rule.lattice().PointsUp(cell) ? top : bottom, 0, 1e-6);
    EXPECT_NEAR(top + bottom, std::hypot(corners[0].x - corners[1].x, corners[0].y - corners[1].y),
                1e-6);
  }
}

TEST(Blocks, TheHeavyLinesAreRoundThoseThatStepNext) {
  const Rule rule = Must(Rule::Parse("BBM"));
  const Viewport view = CloseView(rule, {}, 4 * Viewport::kOctave);
  for (const int generation : {0, 1}) {
    const std::vector<Shade> row =
        ShadeRenderer().DrawShades(Snapshot().WithRule(rule).WithGeneration(generation), view,
                                   {.grid = Look::Grid::kPlain}, view.height() / 2, 1);
    for (const int x : {-1, 0, 1, 2})
      EXPECT_EQ(row[static_cast<size_t>(view.PixelOf({x, 0}).x)],
                (x + generation) % 2 == 0 ? shade::kTenthGridLine : shade::kGridLine);
  }
}

}  // namespace
}  // namespace lifescope::testing
