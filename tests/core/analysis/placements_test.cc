#include "lifescope/placements.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/numbers.h"
#include "lifescope/words.h"
#include "support/helpers.h"

namespace lifescope::testing {
namespace {

constexpr Effort kAmpleEffort = Effort::OfSeconds(100);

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

PlacementTally TallyOf(const Universe& universe, const PlacementSearch& search) {
  PlacementTally tally;
  Must(TryPlacements(universe, search, tally, {}));
  EXPECT_EQ(tally.done, tally.total);
  return tally;
}

std::vector<std::string> LinesOf(const PlacementTally& tally) {
  std::vector<std::string> lines;
  for (const auto& [outcome, ways] : tally.reactions) {
    for (const auto& [placement, generation] : ways)
      lines.push_back(Summary(outcome) + WhenText(outcome, generation) +
                      placement.cell.x.ToString() + placement.cell.y.ToString());
  }
  return lines;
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
  const PlacementSearch search{cells, cells, {.cell = {9, 4}}, 3,
                               true,  true,  PasteMode::kOr,   kAmpleEffort};
  for (const auto& [outcome, ways] : TallyOf(universe, search).reactions) {
    const std::string summary = Summary(outcome);
    SCOPED_TRACE(summary);
    ASSERT_EQ(outcome.kind, Outcome::Kind::kSettles);
    for (const auto& [placement, generation] : ways) {
      const int64_t age = Narrow(generation.value_or(0));
      if (age > 100) continue;  // The model is slow.
      Model model{glider};
      model.cells.merge(ModelPlaced(glider, placement));
      ASSERT_EQ(model.cells.size(), 10U);
      model.Step(age);
      ASSERT_EQ(outcome.LeavesNothing(), model.cells.empty());
      ASSERT_EQ(outcome.reacts, age > 0);
      if (!shapes.contains(summary)) continue;
      ASSERT_TRUE(outcome.LeavesNothing() ||
                  HaveOneShape(model, Picture(FromPicture(shapes.at(summary)))));
      seen.insert(summary);
    }
  }
  for (const auto& [summary, shape] : shapes) EXPECT_TRUE(seen.contains(summary)) << summary;
}

TEST(Placements, OfAnEaterCloseAGunJustWhereTheModelSays) {
  Universe universe = NewUniverse();
  const Snapshot gun = LibraryPattern(universe, "guns/gosper-glider-gun");
  const Snapshot eater = LibraryPattern(universe, "still-lifes/eater-1");
  int closed = 0;
  for (const auto& [outcome, ways] :
       TallyOf(universe, {gun, eater, {.cell = {33, 19}}, 1}).reactions) {
    for (const auto& way : ways) {
      Model model{ToCells(gun)};
      model.cells.merge(ModelPlaced(ToCells(eater), way.placement));
      model.Step(150);
      const Cells before = model.cells;
      model.Step(30);
      EXPECT_EQ(Summary(outcome) == "Oscillator, period 30", model.cells == before);
      EXPECT_EQ(outcome.ghost_survives, model.cells == before);
      closed += int{model.cells == before};
    }
  }
  EXPECT_EQ(closed, 2);
}

TEST(Placements, FindTheSameOnAnyThreadsAndGoOnAfterAStop) {
  Universe universe = NewUniverse();
  PlacementSearch search{ToSnapshot(universe, FromPicture("OO/OO")),
                         ToSnapshot(universe, FromPicture(".O./..O/OOO")),
                         {.cell = {-12, -12}},
                         6,
                         true};
  search.effort = Effort::OfSeconds(0.000003);  // Too little for some.
  search.resources.threads = 1;
  const std::vector<std::string> alone = LinesOf(TallyOf(universe, search));
  EXPECT_EQ(alone.size(), 13U * 13 * 4);
  EXPECT_THAT(alone, ::testing::Contains(::testing::StartsWith("Not settled")));

  search.resources.threads = 4;
  const size_t used = universe.memory_used();
  std::stop_source stop;
  search.discovered = [&](const auto&, const auto&) { stop.request_stop(); };
  PlacementTally tally;
  EXPECT_TRUE(absl::IsCancelled(TryPlacements(universe, search, tally, stop.get_token())));
  EXPECT_LT(tally.done, tally.total);
  EXPECT_EQ(universe.memory_used(), used);
  Must(TryPlacements(universe, search, tally, {}));
  EXPECT_EQ(LinesOf(tally), alone);
}

TEST(Placements, ThatDestroyDifferentObjectsAreDifferentReactions) {
  Universe universe = NewUniverse();
  const Snapshot boat_and_loaf = Parsed(
      universe, "40b2o4b2o4b2o4b2o4b2o$40b2o4b2o4b2o4b2o4b2o19$2o13b2o$obo11bo2bo$bo13bobo$16bo!");
  const Snapshot glider = Parsed(universe, "bo$2bo$3o!");
  std::set<std::string> seen;
  for (const BigInt x : {-16, -10, -4, 2}) {
    for (const auto& reaction :
         TallyOf(universe, {boat_and_loaf, glider, {.cell = {x, 4}}, 2}).reactions)
      seen.insert(Summary(reaction.outcome));
  }
  EXPECT_THAT(seen, ::testing::IsSupersetOf({"Destroys a boat", "Destroys a loaf"}));
}

TEST(Placements, UseThePasteMode) {
  Universe universe = NewUniverse();
  const Snapshot block = Parsed(universe, "2o$2o!");
  PlacementSearch search{block, block, {.cell = {1, 1}}, 0};
  EXPECT_THAT(TallyOf(universe, search).reactions, ::testing::IsEmpty());
  search.mode = PasteMode::kXor;
  EXPECT_EQ(Summary(TallyOf(universe, search).reactions.at(0).outcome), "Nothing is left");
}

TEST(Placements, TryEachTurnOfAHexagonalGhost) {
  Universe universe = NewUniverse();
  const Snapshot pair = Parsed(universe, "x = 0, y = 0, rule = B2/S34H\n2o!");
  const PlacementTally tally = TallyOf(universe, {pair, pair, {.cell = {40, 40}}, 0, false, true});
  ASSERT_EQ(tally.reactions.size(), 1U);
  EXPECT_EQ(tally.reactions[0].ways.size(), 3U);
  EXPECT_EQ(tally.reactions[0].outcome.made, tally.reactions[0].outcome.survived);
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
  return Must(Forecaster(universe, kAmpleEffort, {}).Foresee(scene)).outcome;
}

TEST(Foresight, SpeaksOnlyOfWhatIsNewAmongManyBystanders) {
  const std::string blocks = "2o8b2o8b2o8b2o8b2o8b2o$2o8b2o8b2o8b2o8b2o8b2o";
  const Outcome outcome = OutcomeOf("Life", blocks, "4o", {0, 30});
  EXPECT_EQ(Summary(outcome), "Adds a beehive");
  EXPECT_EQ(Survivors(outcome), "no reaction");
  EXPECT_TRUE(OutcomeOf("Life", blocks, "2o", {0, 30}).LeavesNothing());
}

TEST(Foresight, WaitsForAGliderThatIsStillOnItsWay) {
  const Outcome loop = OutcomeOf(
      "Life",
      "6b2o3b2o$6b2o2bob3o$10bo4bo$6b4ob2o2bo$6bo2bobobob2o$9bobobobo$10b2obobo$14bo2$2o$bo7b2o$"
      "bobo5b2o$2b2o7$12b2o$3b2o7bo$2bobo8b3o$4bo10bo76$115bo$113b3o$112bo$112b2o3$120b2ob2o$"
      "121bob2o$121bo$113b2o4b3o$113b2o3bo3b2o$118b4o2bo$104b2o15bob2o$103bobo12b3o2bo$"
      "103bo13bo5bo$102b2o14b5o$120bo86$11bo$11b3o$14bo$13b2o7$23b2o$16b2o5bobo$16b2o7bo$25b2o2$"
      "12bo$11bobob2o$11bobobobo$10b2obobobo2bo$11bo2b2ob4o$11bo4bo$12b3obo2b2o$14b2o3b2o",
      "4bo$2b5o14b2o$bo5bo13bo$bo2b3o12bobo$2obo15b2o$o2b4o$b2o3bo3b2o$3b3o4b2o$3bo$2obo$2ob2o3$"
      "11b2o$12bo$9b3o$9bo",
      {-98, 108});
  EXPECT_TRUE(loop.reacts);
  EXPECT_THAT(Summary(loop), ::testing::StartsWith("Oscillator, period"));
}

TEST(Foresight, WorksInOtherRulesAndOnGrids) {
  EXPECT_EQ(Summary(OutcomeOf("LifeHistory", "2A$2A5B", "3A", {20, 0})), "A blinker and a block");
  EXPECT_EQ(Summary(OutcomeOf("Life:P20,20", "", "bo$2bo$3o", {0, 0})), "A block");
  EXPECT_EQ(Summary(OutcomeOf("WireWorld", "9C", "BA", {0, 0})), "A 9-cell still life");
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
    const Snapshot path = Must(PathAhead(
        other, pattern, {0, 0, 6, 6}, [](const Snapshot& near) { return near; }, kAmpleEffort, {}));
    Cells ever;
    for (int age = 0; age <= kPathGenerations; ++age, model.Step())
      ever.insert(model.cells.begin(), model.cells.end());
    ASSERT_EQ(ToCells(path), ever) << seed;
  }
}

TEST(Foresight, APathReachesADistantGhost) {
  Universe universe = NewUniverse();
  const auto as_it_is = [](const Snapshot& near) { return near; };
  const Snapshot glider = Parsed(universe, "bo$2bo$3o!");
  EXPECT_TRUE(
      Must(PathAhead(universe, glider, {400, 400, 4, 4}, as_it_is, Effort::OfSeconds(0.25), {}))
          .IsAlive({401, 401}));
}

TEST(Foresight, TellsWhatBefallsEachObject) {
  Universe universe = NewUniverse();
  const auto events = [&](const std::string& part, const std::string& words) {
    PlacementSearch search{
        Parsed(universe, "bo$2bo$3o!"), LibraryPattern(universe, part), {.cell = {20, 20}}, 4};
    search.orientations = true;
    std::set<std::string> found;
    for (const auto& reaction : TallyOf(universe, search).reactions) {
      if (const std::string text = EventsText(reaction.outcome);
          text.find(words) != std::string::npos)
        found.insert(text);
    }
    return found;
  };
  EXPECT_THAT(events("still-lifes/boat", "glider turns"),
              ::testing::IsSupersetOf({"Deletes the boat; the glider turns northeast",
                                       "Deletes the boat; the glider turns southwest"}));
  EXPECT_THAT(events("still-lifes/block", "the glider"),
              ::testing::IsSupersetOf(
                  {"Deletes the glider; the block moves", "Deletes the glider and the block"}));
}

TEST(Foresight, APathHasTheCellsThatWereLastSeenDying) {
  Universe universe = NewUniverse();
  const Snapshot doomed = Parsed(universe, "x = 2, y = 1, rule = /3/4\n2A!");
  const auto as_it_is = [](const Snapshot& near) { return near; };
  EXPECT_EQ(
      Must(PathAhead(universe, doomed, {0, 0, 2, 1}, as_it_is, kAmpleEffort, {})).Population(), 2);
}

TEST(Wording, CountsObjectsInEnglish) {
  EXPECT_EQ(Listed({SoMany(2, "loaf"), SoMany(3, "tub with tail"), SoMany(2, "half-bakery"),
                    SoMany(1, "18-cell still life")}),
            "2 loaves, 3 tubs with tail, 2 half-bakeries and an 18-cell still life");
}

}  // namespace
}  // namespace lifescope::testing
