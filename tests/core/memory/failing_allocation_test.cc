// Makes the Nth allocation of each public operation fail. The operation must then give either
// ResourceExhausted or the right answer, and leave its pattern and its Universe fit for more work.

#include "support/failing_allocation.h"

#include "base/status.h"
#include "engine/choice/adaptive_stepper.h"
#include "engine/engine.h"
#include "lifescope/analysis.h"
#include "lifescope/formats.h"
#include "lifescope/pattern_builder.h"
#include "lifescope/rasterizer.h"
#include "lifescope/simulation.h"
#include "lifescope/words.h"
#include "support/helpers.h"
#include "support/random_rules.h"

namespace lifescope::testing {
namespace {

Snapshot SoupOfStates(Universe& universe, const RuleText& rule, int states) {
  Random random(states);
  return ToSnapshot(universe, Shifted(RandomStates(random, 30, 30, states), -15, -15))
      .WithRule(rule.product());
}

// What the operations work on. It is all made beforehand, so that only their own allocations count.
struct Stage {
  Stage() { Engine::Of(universe).pool().ShareEagerly(); }

  Universe universe = NewUniverse(16, 2);
  Universe other = NewUniverse(4);
  const Cells cells = Random(1).Soup(90, 90);
  const Snapshot soup = ToSnapshot(universe, cells);
  const Snapshot foreign = ToSnapshot(other, Random(2).Soup(70, 70));
  // Far enough out for big integers to need the heap.
  const Point far{TenTo(45), -TenTo(40)};
  const Rect box{10, 10, far.x, 50};
  const std::vector<Point> points = {{1, 2}, far};
  const Snapshot far_pi = Must(universe.Shift(Parsed(universe, "3o$obo$obo!"), far));
  const Snapshot far_glider = Must(universe.Shift(Parsed(universe, "bo$2bo$3o!"), far));
  const Snapshot in_seeds = soup.WithRule(Must(Rule::Parse("B2/S")));
  const PatternInfo info{"A name that is too long for a small string", "Jo", {"One", "Two"}};
  const TemporaryFolder folder;
  const std::filesystem::path file = folder / "a-pattern-with-a-long-name.mc.gz";
  const std::string rle = Must(FormatPattern(Format::kRle, soup, info));
  const std::string list = Must(FormatPattern(Format::kLife106, far_pi, info));
  const std::vector<std::string> warnings = Must(WritePatternFile(file, soup, info));
  std::vector<Colour> pixels = std::vector<Colour>(size_t{64} * 64);
};

// The same for the other families, which are kept apart because they take longer to set up.
struct FamilyStage : Stage {
  const Snapshot generations = SoupOfStates(universe, {"345/2/5"}, 5);
  const Snapshot marked = SoupOfStates(other, {"LifeSuper"}, 26);
  const Snapshot wires = SoupOfStates(universe, {"WireWorld:T40,31"}, 4);
  const Snapshot bugs = SoupOfStates(universe, {"R5,C3,M1,S14..58,B24..45,NM"}, 3);
  const Snapshot klein = soup.WithRule(RuleText{"B3/S23:K70*,50"}.product());
  const Snapshot brain_ship =
      ToSnapshot(universe, StatesFromPicture("AA/BB")).WithRule(RuleText{"/2/3"}.product());
  const Snapshot passing_gliders = Parsed(universe, "bo$2bo$3o60$90b3o$90bo$91bo!");
  const Snapshot torus_glider =
      Parsed(universe, "bo$2bo$3o!").WithRule(RuleText{"B3/S23:T9,8"}.product());
};

std::string Describe(const absl::Status& /*ok*/) { return "done"; }
std::string Describe(const std::string& text) { return text; }
std::string Describe(const Rule& rule) { return rule.ToString(); }
std::string Describe(const FileKind& kind) { return std::string(TraitsOf(kind.format).key); }
std::string Describe(const Universe& universe) { return std::to_string(universe.memory_budget()); }
std::string Describe(const std::vector<std::string>& texts) { return std::to_string(texts.size()); }
std::string Describe(const Snapshot& cells) {
  return Must(FormatPattern(Format::kMacrocell, cells));
}
std::string Describe(const LoadedPattern& read) { return Describe(read.snapshot) + read.info.name; }
std::string Describe(const Identity& identity) { return identity.apgcode + SpeedText(identity); }
template <typename Result>
  requires requires(Result result) { result.entries; }
std::string Describe(const Result& census) {
  std::string text = Must(census.settles_at).ToString();
  for (const auto& entry : census.entries) text += entry.apgcode;
  return text;
}
template <typename T>
std::string Describe(const absl::StatusOr<T>& result) {
  return Describe(*result);
}

const absl::Status& StatusOf(const absl::Status& status) { return status; }
template <typename T>
const absl::Status& StatusOf(const absl::StatusOr<T>& result) {
  return result.status();
}

template <typename Setting, typename Operation>
void ExpectToSurvive(Operation operation) {
  std::string expected;
  int64_t allocations = 0;
  // The first time also sets up the tables that are made once in a process.
  for (int time = 0; time < 2; ++time) {
    Setting stage;
    std::optional<FailingAllocation> never(INT64_MAX);
    const auto result = operation(stage);
    allocations = never->attempts();
    never.reset();
    Must(StatusOf(result));
    expected = Describe(result);
  }
  ASSERT_GT(allocations, 0);

  const int tries = static_cast<int>(std::min<int64_t>(allocations, SeedCount(24)));
  int refusals = 0;
  Random random(tries);
  for (int i = 0; i < 2 * tries; ++i) {
    const int64_t nth =
        tries == allocations ? i / 2 : random.Between(0, static_cast<int>(allocations));
    SCOPED_TRACE("allocation " + std::to_string(nth) + (i % 2 == 0 ? " alone" : " and all after"));
    Setting stage;
    std::optional<FailingAllocation> failing(std::in_place, nth,
                                             static_cast<FailingAllocation::Lasting>(i % 2));
    const auto result = operation(stage);
    failing.reset();
    refusals += int{!StatusOf(result).ok()};
    ASSERT_TRUE(StatusOf(result).ok() ? Describe(result) == expected
                                      : absl::IsResourceExhausted(StatusOf(result)))
        << StatusOf(result);
    // A collection makes a debug build check the whole store.
    Must(stage.universe.ReleaseMemory());
    ASSERT_EQ(ToCells(stage.soup), stage.cells);
    ASSERT_TRUE(Must(ReadPatternFile(stage.other, stage.file)).snapshot.HasSameCells(stage.soup));
    ASSERT_EQ(std::ranges::distance(std::filesystem::directory_iterator(stage.folder.path())), 1);
    const auto again = operation(stage);
    Must(StatusOf(again));
    ASSERT_EQ(Describe(again), expected);
  }
  EXPECT_GT(refusals, 0);
}

// In `expression`, `s` is the Stage.
#define TEST_ON(Setting, name, ...)                                                 \
  TEST(FailingAllocation, name) {                                                   \
    ExpectToSurvive<Setting>([]([[maybe_unused]] auto& s) { return __VA_ARGS__; }); \
  }
#define TEST_OPERATION(...) TEST_ON(Stage, __VA_ARGS__)
#define TEST_FAMILY_OPERATION(...) TEST_ON(FamilyStage, __VA_ARGS__)

// Runs with each stepper in turn.
absl::StatusOr<Snapshot> RunOnEach(Stage& stage, const Snapshot& from, int generations = 12) {
  return CatchingBadAlloc([&]() -> absl::StatusOr<Snapshot> {
    AdaptiveStepper stepper(Engine::Of(stage.universe), from);
    for (const StepperKind kind :
         {StepperKind::kTiles, StepperKind::kStreams, StepperKind::kHashlife}) {
      stepper.Force(kind);
      const BigInt target = stepper.generation() + generations;
      const auto run = [&] { return stepper.RunTo(target, {}); };
      // It must be possible to go on after a failure.
      if (!CatchingBadAlloc(run).ok()) RETURN_IF_ERROR(run());
    }
    return stepper.Capture({});
  });
}

absl::StatusOr<Snapshot> Simulate(Stage& stage) {
  ASSIGN_OR_RETURN(Simulation simulation, Simulation::Start(stage.universe, stage.in_seeds));
  RETURN_IF_ERROR(simulation.Step(1, Seconds(1)));
  // It must be possible to go on after a failure.
  if (!simulation.RunTo(150).ok()) RETURN_IF_ERROR(simulation.RunTo(150));
  RETURN_IF_ERROR(simulation.Population().status());
  RETURN_IF_ERROR(simulation.Bounds().status());
  return simulation.Capture();
}

absl::StatusOr<Snapshot> Build(Stage& stage) {
  PatternBuilder builder(stage.universe, stage.far);
  for (int i = 0; i < 200; ++i) builder.Add(i * 77, -i, i * 101);
  return builder.Finish();
}

absl::StatusOr<LoadedPattern> ReadStream(Stage& stage) {
  std::string_view rest = stage.rle;
  const auto source = [&rest](std::span<char> buffer) {
    const size_t count = rest.copy(buffer.data(), buffer.size());
    rest.remove_prefix(count);
    return count;
  };
  return ReadPatternStream(stage.universe, source, "stream");
}

TEST_OPERATION(Create, Universe::Create({size_t{8} << 20, 2}))
TEST_OPERATION(CreateSibling, s.universe.CreateSibling({0, 1}))
TEST_OPERATION(ReleaseMemory, s.universe.ReleaseMemory())
TEST_OPERATION(ParseRule, Rule::Parse("B2-ak3/S23-q4itHistory"))
TEST_OPERATION(AdvanceOnThreads, s.universe.Advance(s.soup, 1100))
TEST_OPERATION(AdvanceOnABoard, s.universe.Advance(s.soup, 30))
TEST_OPERATION(AdvanceFarOut, s.universe.Advance(s.far_pi, 1100))
TEST_OPERATION(Simulation, Simulate(s))
TEST_OPERATION(FillCells, s.universe.PaintCells(s.soup, s.points, 1))
TEST_OPERATION(FillRect, s.universe.PaintRect(s.soup, s.box, 1))
TEST_OPERATION(Crop, s.universe.Crop(s.soup, s.box))
TEST_OPERATION(Shift, s.universe.Shift(s.soup, s.far))
TEST_OPERATION(Turn, s.universe.Turn(s.far_pi, Symmetry::kRotateClockwise))
TEST_OPERATION(Union, s.universe.Union(s.soup, s.far_pi))
TEST_OPERATION(Intersection, s.universe.Intersection(s.soup, s.foreign))
TEST_OPERATION(Difference, s.universe.Difference(s.foreign, s.soup))
TEST_OPERATION(PatternBuilder, Build(s))
TEST_OPERATION(ParseRle, ParsePattern(s.universe, s.rle))
TEST_OPERATION(ParseLife106, ParsePattern(s.universe, s.list))
TEST_OPERATION(ParsePlaintext,
               ParsePattern(s.universe, "!Name: A glider, in plain text\n.O\n..O\nOOO"))
TEST_OPERATION(ParseApgcode, ParsePattern(s.universe, "xq4_27deee6"))
TEST_OPERATION(ParseSoup, ParsePattern(s.universe, "D2_%2B1/k_abcdefghijkm123/b3s23"))
TEST_OPERATION(ReadPatternFile, ReadPatternFile(s.universe, s.file))
TEST_OPERATION(ReadPatternStream, ReadStream(s))
TEST_OPERATION(KindOfFileName, KindOfFileName(s.file))
TEST_OPERATION(WritePatternFile, WritePatternFile(s.file, s.soup, s.info))
TEST_OPERATION(FormatRle, FormatPattern(Format::kRle, s.far_pi, s.info))
TEST_OPERATION(FormatPlaintext, FormatPattern(Format::kPlaintext, s.in_seeds.WithRule({}), s.info))
TEST_OPERATION(FormatLife106, FormatPattern(Format::kLife106, s.far_pi, s.info))
TEST_OPERATION(Identify, Identify(s.universe, s.far_glider))
TEST_OPERATION(TakeCensus, TakeCensus(s.universe, s.far_pi))
TEST_OPERATION(CountObjects, CountObjects(s.universe, s.far_glider))
TEST_OPERATION(ObjectAt, ObjectAt(s.universe, s.far_glider, s.far))
TEST_OPERATION(Draw, Rasterizer().Draw(s.soup, Viewport(64, 64), {}, Colours::Dark(), s.pixels))

TEST_OPERATION(ParseRangeRule, Rule::Parse("R3,C4,S6-9,12,B7-8,NC:T100,80"))
TEST_OPERATION(ParseRuleFile, Rule::Parse("WireWorld"))
TEST_FAMILY_OPERATION(PaintCells, s.universe.PaintCells(s.generations, s.points, 200))
TEST_FAMILY_OPERATION(PaintRect, s.universe.PaintRect(s.generations, s.box, 3))
TEST_FAMILY_OPERATION(CellsInState, s.universe.CellsInState(s.marked, 1))
TEST_FAMILY_OPERATION(ChangeRule, s.universe.ChangeRule(s.marked, s.wires.rule()))
TEST_FAMILY_OPERATION(UnionOfStates, s.universe.Union(s.generations, s.marked))
TEST_FAMILY_OPERATION(RunPassingGliders, RunOnEach(s, s.passing_gliders, 128))
TEST_FAMILY_OPERATION(RunGenerations, RunOnEach(s, s.generations))
TEST_FAMILY_OPERATION(RunSuper, RunOnEach(s, s.marked))
TEST_FAMILY_OPERATION(RunATableOnATorus, RunOnEach(s, s.wires))
TEST_FAMILY_OPERATION(RunLargerThanLife, RunOnEach(s, s.bugs))
TEST_FAMILY_OPERATION(RunOnAKleinBottle, RunOnEach(s, s.klein))
TEST_FAMILY_OPERATION(AdvanceRoundATorus, s.universe.Advance(s.torus_glider, s.far.x))
TEST_FAMILY_OPERATION(IdentifyOnATorus, Identify(s.universe, s.torus_glider))
TEST_FAMILY_OPERATION(CountObjectsOfManyStates, CountObjects(s.universe, s.brain_ship))
TEST_FAMILY_OPERATION(ObjectOfManyStatesAt, ObjectAt(s.universe, s.brain_ship, s.points[0]))

}  // namespace
}  // namespace lifescope::testing
