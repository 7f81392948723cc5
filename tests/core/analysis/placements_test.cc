#include "lifescope/placements.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/numbers.h"
#include "lifescope/words.h"
#include "support/helpers.h"

namespace lifescope::testing {
namespace {

// So long that no machine is too slow to see these reactions to their ends.
constexpr Seconds kAmplePatience{100};

Cells ModelPlaced(const Cells& ghost, const Placement& placement) {
  Model model{Turned(ghost, static_cast<int>(placement.symmetry))};
  const auto [west, east] = std::ranges::minmax(model.cells, {}, &Cell::x);
  const int64_t north = model.cells.begin()->y;
  const Cell middle{west.x + (east.x - west.x + 1) / 2,
                    north + (model.cells.rbegin()->y - north + 1) / 2};
  model.Step(placement.phase);
  return Shifted(model.cells, Narrow(placement.cell.x) - middle.x,
                 Narrow(placement.cell.y) - middle.y);
}

bool HaveOneShape(Model model, const std::string& picture) {
  for (int phase = 0; phase < 2; ++phase, model.Step()) {
    for (int symmetry = 0; symmetry < 8; ++symmetry) {
      if (Picture(Turned(model.cells, symmetry)) == picture) return true;
    }
  }
  return false;
}

struct Found {
  Placement placement;
  Outcome outcome;
  Cells picture;
};

std::vector<Found> AllFound(const Universe& universe, const PlacementSearch& search) {
  std::vector<Found> found;
  std::pair<size_t, size_t> last;
  Must(TryPlacements(universe, search,
                     {[&](const Placement& placement, const Forecast& forecast) {
                        found.push_back({placement, forecast.outcome, ToCells(forecast.picture)});
                      },
                      [&](size_t done, size_t total) {
                        last = {done, total};
                      }},
                     {}));
  EXPECT_EQ(last.first, last.second);
  return found;
}

TEST(Placements, OfTwoGlidersMakeTheKnownObjectsAsTheModelDoes) {
  const std::map<std::string, std::string> shapes = {
      {"Nothing is left", ""},
      {"A block", "OO/OO"},
      {"A blinker", "OOO"},
      {"A beehive", ".OO./O..O/.OO."},
      {"A loaf", ".OO./O..O/.O.O/..O."},
      {"A boat", "OO./O.O/.O."},
      {"A pond", ".OO./O..O/O..O/.OO."},
      {"An eater 1", "OO../O.O./..O./..OO"},
      {"A traffic light", "..OOO../......./O.....O/O.....O/O.....O/......./..OOO.."},
      {"A honey farm",
       "......O....../.....O.O...../.....O.O...../......O....../............./.OO.......OO./"
       "O..O.....O..O/"
       ".OO.......OO./............./......O....../.....O.O...../.....O.O...../......O......"}};
  Universe universe = NewUniverse();
  const Cells glider = FromPicture(".O./..O/OOO");
  const Snapshot cells = ToSnapshot(universe, glider);
  std::set<std::string> seen;
  for (const Found& found : AllFound(
           universe, {cells, cells, {.cell = {9, 4}}, 5, true, true, kAmplePatience, {0, 2}})) {
    const Outcome& outcome = found.outcome;
    SCOPED_TRACE(outcome.Headline());
    ASSERT_EQ(outcome.kind, Outcome::Kind::kSettles);
    const int64_t age = Narrow(outcome.generation.value_or(0));
    if (age > 300) continue;  // The model is slow.
    Model model{glider};
    model.cells.merge(ModelPlaced(glider, found.placement));
    ASSERT_EQ(model.cells.size(), 10U);
    model.Step(age);
    ASSERT_EQ(found.picture, model.cells);
    ASSERT_EQ(outcome.leaves_nothing, model.cells.empty());
    ASSERT_EQ(outcome.reacts, age > 0);
    if (!shapes.contains(outcome.summary)) continue;
    ASSERT_TRUE(outcome.leaves_nothing ||
                HaveOneShape(model, Picture(FromPicture(shapes.at(outcome.summary)))));
    seen.insert(outcome.summary);
  }
  for (const auto& [summary, shape] : shapes) EXPECT_TRUE(seen.contains(summary)) << summary;
}

TEST(Placements, OfAnEaterCloseAGunJustWhereTheModelSays) {
  Universe universe = NewUniverse();
  const Snapshot gun = LibraryPattern(universe, "guns/gosper-glider-gun");
  const Snapshot eater = LibraryPattern(universe, "still-lifes/eater-1");
  int closed = 0;
  for (const Found& found :
       AllFound(universe, {gun, eater, {.cell = {33, 19}}, 1, false, false, kAmplePatience})) {
    const Cells placed = ModelPlaced(ToCells(eater), found.placement);
    Model model{ToCells(gun)};
    model.cells.insert(placed.begin(), placed.end());
    model.Step(150);
    const Cells before = model.cells;
    model.Step(30);
    EXPECT_EQ(found.outcome.Headline() == "Oscillator, period 30", model.cells == before);
    EXPECT_EQ(found.outcome.ghost_survives, model.cells == before);
    closed += int{model.cells == before};
  }
  EXPECT_EQ(closed, 2);
}

TEST(ThreadedPlacements, FindTheSameOnAnyNumberOfThreadsAndCanBeStopped) {
  Universe universe = NewUniverse();
  const Snapshot block = ToSnapshot(universe, FromPicture("OO/OO"));
  PlacementSearch search{block,
                         ToSnapshot(universe, FromPicture(".O./..O/OOO")),
                         {.cell = {-6, -6}},
                         1,
                         true,
                         false,
                         kAmplePatience};
  std::vector<std::multiset<std::string>> results;
  for (const int threads : {1, 4}) {
    search.resources.threads = threads;
    auto& lines = results.emplace_back();
    for (const Found& found : AllFound(universe, search))
      lines.insert(found.outcome.Headline() + found.placement.cell.x.ToString() +
                   found.placement.cell.y.ToString());
  }
  EXPECT_EQ(results[0].size(), 9U * 4);
  EXPECT_EQ(results[0], results[1]);

  const size_t used = universe.memory_used();
  std::stop_source stop;
  search.radius = 60;
  EXPECT_TRUE(absl::IsCancelled(
      TryPlacements(universe, search, {[&](const auto&, const auto&) { stop.request_stop(); }},
                    stop.get_token())));
  EXPECT_EQ(universe.memory_used(), used);
}

TEST(Placements, RewindOnlyWhatIsPeriodic) {
  Universe universe = NewUniverse();
  const Snapshot glider = ToSnapshot(universe, FromPicture(".O./..O/OOO"));
  const Snapshot home = Must(Placed(universe, glider, {}, {}));
  for (const int phase : {1, 4, 7}) {
    const Snapshot earlier = Must(Placed(universe, glider, {.phase = -phase}, {}));
    EXPECT_TRUE(Must(universe.Advance(earlier, phase)).HasSameCells(home)) << phase;
  }
  EXPECT_TRUE(absl::IsFailedPrecondition(
      Placed(universe, ToSnapshot(universe, FromPicture(".OO/OO./.O.")), {.phase = -1}, {})
          .status()));
}

Outcome OutcomeOf(const std::string& rule, const std::string& pattern, const std::string& ghost,
                  const Point& offset) {
  Universe universe = NewUniverse();
  const auto read = [&](const std::string& body) {
    return Must(ParsePattern(universe, "x = 0, y = 0, rule = " + rule + "\n" + body + "!", "text"))
        .snapshot;
  };
  Scene scene{read(pattern), Must(universe.Shift(read(ghost), offset))};
  scene.together = Must(universe.Union(scene.pattern, scene.ghost));
  return Must(Forecaster(universe, {}).Foresee(scene, kAmplePatience)).outcome;
}

TEST(Foresight, SpeaksOnlyOfWhatIsNewAmongManyBystanders) {
  const std::string blocks = "2o8b2o8b2o8b2o8b2o8b2o$2o8b2o8b2o8b2o8b2o8b2o";
  const Outcome outcome = OutcomeOf("Life", blocks, "4o", {0, 30});
  EXPECT_EQ(outcome.Headline(), "Adds a beehive, at generation 2");
  EXPECT_EQ(outcome.Survivors(), "no reaction");
  EXPECT_TRUE(OutcomeOf("Life", blocks, "2o", {0, 30}).leaves_nothing);
}

TEST(Foresight, WorksInOtherRulesAndOnGrids) {
  EXPECT_EQ(OutcomeOf("LifeHistory", "2A$2A5B", "3A", {20, 0}).Headline(), "A blinker and a block");
  EXPECT_EQ(OutcomeOf("Life:P20,20", "", "bo$2bo$3o", {0, 0}).summary, "A block");
  EXPECT_EQ(OutcomeOf("WireWorld", "9C", "BA", {0, 0}).summary, "A 9-cell still life");
  EXPECT_EQ(OutcomeOf("B0/S8:T8,8", "", "o", {0, 0}).kind, Outcome::Kind::kSettles);
}

TEST(Foresight, TracesThePathThatTheModelTakes) {
  for (int seed = 0; seed < SeedCount(4); ++seed) {
    Universe universe = NewUniverse();
    Model model{Random(seed).Soup(6, 6)};
    // What is beyond the reach of light must make no difference.
    const Snapshot pattern =
        Must(universe.PaintRect(ToSnapshot(universe, model), {5000, 0, 300, 300}, 1));
    Universe other = NewUniverse();
    const Snapshot path =
        Must(PathAhead(other, pattern, {0, 0, 6, 6}, [](const Snapshot& near) { return near; },
                       kAmplePatience, {}));
    Cells ever;
    for (int age = 0; age <= kPathGenerations; ++age, model.Step())
      ever.insert(model.cells.begin(), model.cells.end());
    ASSERT_EQ(ToCells(path), ever) << seed;
  }
}

TEST(Foresight, APathHasTheCellsThatWereLastSeenDying) {
  Universe universe = NewUniverse();
  const Snapshot doomed = Parsed(universe, "x = 2, y = 1, rule = /3/4\n2A!");
  const auto as_it_is = [](const Snapshot& near) { return near; };
  EXPECT_EQ(
      Must(PathAhead(universe, doomed, {0, 0, 2, 1}, as_it_is, kAmplePatience, {})).Population(),
      2);
}

TEST(Wording, CountsObjectsInEnglish) {
  EXPECT_EQ(Listed({SoMany(2, "loaf"), SoMany(3, "tub with tail"), SoMany(2, "half-bakery"),
                    SoMany(1, "18-cell still life")}),
            "2 loaves, 3 tubs with tail, 2 half-bakeries and an 18-cell still life");
}

}  // namespace
}  // namespace lifescope::testing
