#include "search/soups/soup_runner.h"

#include "absl/strings/str_cat.h"
#include "base/numbers.h"
#include "base/status.h"
#include "board/board_trees.h"
#include "search/soups/envelopes.h"

namespace lifescope {
namespace {

// The limits count work and not time, so that the result is the same on any machine. The
// longest-lived known soups of Life settle within 53,000 generations.
constexpr SmallRun::Limits kLimitsOfSoup{.generations = 65'536, .work = 8'000'000, .cells = 30'000};
constexpr Effort kEffortOfFullCensus = Effort::OfSeconds(10);
// The results of a longer one would not fit a worker's memory.
constexpr Effort kEffortOfJump = Effort::OfSeconds(1);
// A soup that has that many cells so soon could not be followed much further.
constexpr int64_t kAgeOfExplosion = 4096;
// By then a machine is clear of the ash that it came from, and is unlikely to be stopped by it.
constexpr int64_t kCellsOfSteadyGrowth = 1000;
// Nearly any rhythm has shown by then, and chaos has seldom spread so far.
constexpr int64_t kAgeOfIrregularGrowth = 16'384;
constexpr int64_t kDistanceOfIrregularGrowth = 1024;

// Catagolue's thresholds.
constexpr int64_t kAgeOfMethuselah = 25'000;
constexpr int64_t kAgeOfDiehard = 500;
constexpr int64_t kCellsOfMegasized = 3000;

SoupTally::Entry EntryOfObject(const ObjectKind& kind, Snapshot example) {
  using enum SoupTally::Category;
  SoupTally::Entry entry{kind, std::move(example)};
  entry.category = kind.motion.displacement != Point{} ? kSpaceship
                   : kind.motion.period > 1            ? kOscillator
                                                       : kStillLife;
  return entry;
}

}  // namespace

SoupRunner::SoupRunner(Universe& universe, Interrupt interrupt, SoupMaker maker, Subject subject)
    : ops_(WithJumpsOf({universe, std::move(interrupt)}, kEffortOfJump)),
      maker_(std::move(maker)),
      subject_(std::move(subject)) {
  const Rule& rule = subject_.cells().rule();
  if (const std::shared_ptr<const PaneLaw> law = ops_.engine().BoardLawFor(rule)) {
    run_.emplace(ops_.engine().kernel(), law, rule);
    envelope_.emplace(ops_.engine().kernel(), law);
  }
}

absl::StatusOr<bool> SoupRunner::Run(uint64_t number) {
  number_ = std::to_string(number);
  finds_.clear();
  const absl::StatusOr<bool> is_decided = run_ ? RunOnBoard() : RunInEngine();
  const absl::Status& status = is_decided.status();
  if (!absl::IsResourceExhausted(status) && !absl::IsOutOfRange(status) && !absl::IsAborted(status))
    RETURN_IF_ERROR(status);
  return is_decided.value_or(false);
}

absl::StatusOr<Snapshot> SoupRunner::Soup() {
  return maker_.PatternOf(number_, ops_.engine().store(), ops_.interrupt());
}

absl::StatusOr<bool> SoupRunner::RunOnBoard() {
  run_->board().Clear();
  for (const auto& [x, y, cells] : maker_.RowsOf(number_)) run_->board().AddRow(x, y, cells, 0);
  run_->Start();
  tries_of_steady_growth_ = 0;
  const std::vector<int64_t>& populations = run_->populations();
  for (const int64_t cells : {kLimitsOfSoup.cells / 3, kLimitsOfSoup.cells}) {
    ASSIGN_OR_RETURN(const std::optional<bool> is_decided,
                     RunWithin({kAgeOfIrregularGrowth, kLimitsOfSoup.work, cells}));
    if (is_decided) return *is_decided;
    if (populations.back() <= cells) break;
    const std::string code = ExplosionCode(populations);
    if (run_->age() <= kAgeOfExplosion && !code.empty()) return CountCode(code);
  }
  // It is too young to be called irregular.
  if (run_->age() <= kAgeOfExplosion) return false;
  if (run_->age() == kAgeOfIrregularGrowth) {
    ASSIGN_OR_RETURN(const bool grows, ExplosionCode(populations).empty()
                                           ? CountIrregularGrowth(kDistanceOfIrregularGrowth)
                                           : false);
    if (grows) return true;
    ASSIGN_OR_RETURN(const std::optional<bool> is_decided, RunWithin(kLimitsOfSoup));
    if (is_decided) return *is_decided;
  }
  const std::string code = ExplosionCode(populations);
  return code.empty() ? CountIrregularGrowth(0) : CountCode(code);
}

absl::StatusOr<std::optional<bool>> SoupRunner::RunWithin(const SmallRun::Limits& limits) {
  while (true) {
    finds_.clear();
    ASSIGN_OR_RETURN(const SmallRun::News news, run_->RunOn(limits, ops_.interrupt()));
    if (news == SmallRun::News::kAtLimit) return std::nullopt;
    if (news == SmallRun::News::kSettled) {
      RETURN_IF_ERROR(CountSettled());
      return true;
    }
    if (news == SmallRun::News::kBeyondBoard || run_->gain() == 0) {
      ASSIGN_OR_RETURN(const bool is_decided, RunInEngine());
      return is_decided;
    }
    if (run_->gain() > 0 && (run_->populations().back() >= kCellsOfSteadyGrowth ||
                             run_->age() >= kAgeOfIrregularGrowth)) {
      ASSIGN_OR_RETURN(const bool is_steady, CountSteadyGrowth());
      if (is_steady) return true;
    }
  }
}

absl::Status SoupRunner::CountSettled() {
  RETURN_IF_ERROR(AddPieces(run_->pieces()));
  const int64_t population = run_->populations().back();
  // It is worth finding just when it settled only if that may earn a tag.
  const bool may_be_old = run_->age() >= (population == 0 ? kAgeOfDiehard : kAgeOfMethuselah);
  ASSIGN_OR_RETURN(const int64_t lifespan, may_be_old ? run_->SettledSince(ops_.interrupt()) : 0);
  return AddTags(lifespan, population);
}

absl::StatusOr<std::vector<BoardCells>> SoupRunner::CountQuietAsh(int64_t generations) {
  constexpr size_t kMostCellsOfSmallAsh = 200;
  constexpr int kLongestPeriodOfSmallAsh = 32;
  BoardCells cells;
  run_->ListCells(cells);
  const int64_t now = run_->generation();
  auto groups = SplitByEnvelope(cells, now, generations, run_->spare_board(), *envelope_);
  if (!groups) return TooMuchWork();
  std::vector<BoardCells> others;
  std::vector<Piece> pieces;
  for (BoardCells& group : *groups) {
    RETURN_IF_ERROR(ops_.interrupt().Check());
    if (group.size() <= kMostCellsOfSmallAsh &&
        run_->book().SplitIntoOrbits(group, now, kLongestPeriodOfSmallAsh, pieces)) {
      RETURN_IF_ERROR(AddPieces(pieces));
    } else {
      others.push_back(std::move(group));
    }
  }
  return others;
}

absl::StatusOr<Snapshot> SoupRunner::PatternOfGroup(const BoardCells& cells) const {
  return PatternOfCells(ops_.engine().store(), cells, {},
                        subject_.cells().WithGeneration(run_->generation()), ops_.interrupt());
}

absl::StatusOr<bool> SoupRunner::CountSteadyGrowth() {
  // A machine must show its own period three times, and that may be longer than the beat.
  const int64_t generations =
      std::min((3 * run_->beat() + 64) << std::min(tries_of_steady_growth_++, 3),
               3 * kLongestPeriodOfGrowth);
  ASSIGN_OR_RETURN(const std::vector<BoardCells> machines, CountQuietAsh(generations));
  for (const BoardCells& machine : machines) {
    ASSIGN_OR_RETURN(const bool is_counted, CountMachine(machine, generations));
    if (!is_counted) return false;
  }
  return HasCode();
}

bool SoupRunner::HasCode() const {
  return std::ranges::any_of(finds_,
                             [](const SoupCatch* find) { return !find->found.is_object(); });
}

absl::StatusOr<bool> SoupRunner::CountMachine(const BoardCells& cells, int64_t generations) {
  RETURN_IF_ERROR(ops_.interrupt().Check());
  Board& board = run_->spare_board();
  board.Clear(run_->generation());
  board.Add(cells);
  std::vector<int64_t> populations;
  for (; std::ssize(populations) < generations; board.Step(1))
    populations.push_back(board.population());
  return CountByPopulations(populations, [&] { return PatternOfGroup(cells); });
}

absl::StatusOr<bool> SoupRunner::CountSteadyGrowthInEngine(const Snapshot& pattern,
                                                           int64_t generations) {
  ASSIGN_OR_RETURN(const std::vector<Snapshot> groups, SplitByEnvelope(ops_, pattern, generations));
  for (const Snapshot& group : groups) {
    std::vector<int64_t> populations;
    for (AdaptiveStepper stepper(ops_.engine(), group); std::ssize(populations) < generations;) {
      populations.push_back(Narrow(stepper.Population()));
      RETURN_IF_ERROR(stepper.Step(1, Seconds(1), ops_.interrupt()));
    }
    ASSIGN_OR_RETURN(const bool is_counted, CountByPopulations(populations, [&] { return group; }));
    if (!is_counted) return false;
  }
  return HasCode();
}

absl::StatusOr<bool> SoupRunner::CountByPopulations(
    std::span<const int64_t> populations, absl::FunctionRef<absl::StatusOr<Snapshot>()> group) {
  std::optional<LinearGrowth> growth = LinearGrowthOf(populations);
  // A group may begin with the last of a stream that others have the rest of.
  if (!growth) growth = LinearGrowthOf(populations.subspan(populations.size() / 2));
  if (!growth) return false;
  if (!growth->code.empty()) {
    RETURN_IF_ERROR(AddCode(Category::kLinearGrowth, growth->code, growth->period));
    return true;
  }
  ASSIGN_OR_RETURN(const Snapshot ash, group());
  ASSIGN_OR_RETURN(const Fate fate, FateOf(ash));
  return CountSettlement(ash, fate);
}

absl::StatusOr<bool> SoupRunner::CountIrregularGrowth(int64_t least_distance) {
  constexpr int64_t kQuietGenerations = 256;
  constexpr size_t kMostGroupsTried = 4;
  constexpr size_t kMostGroupsRemembered = 64;
  const Box near = Box().GrownBy(least_distance);
  if (near.Holds(run_->board().Bounds())) return false;
  ASSIGN_OR_RETURN(std::vector<BoardCells> groups, CountQuietAsh(kQuietGenerations));
  std::erase_if(groups, [&](const BoardCells& group) { return near.Holds(BoxOf(group)); });
  // A replicator is in many groups, and one code does for them all. Whatever makes the growth is
  // likely to be furthest out.
  std::ranges::stable_sort(groups, std::greater(), [](const BoardCells& group) {
    const Box bounds = BoxOf(group);
    return std::max({-bounds.left, -bounds.top, bounds.right, bounds.bottom});
  });
  for (const BoardCells& group :
       std::span(groups).first(std::min(groups.size(), kMostGroupsTried))) {
    const Box bounds = BoxOf(group);
    BoardCells shape;
    AppendMoved(group, {-bounds.left, -bounds.top}, shape);
    if (!growth_codes_.contains(shape)) {
      if (growth_codes_.size() == kMostGroupsRemembered) growth_codes_.clear();
      ASSIGN_OR_RETURN(const Snapshot pattern, PatternOfGroup(shape));
      ASSIGN_OR_RETURN(const std::string code, IrregularGrowthCode(ops_, pattern));
      growth_codes_[shape] = code;
    }
    if (!growth_codes_[shape].empty()) return CountCode(growth_codes_[shape]);
  }
  return false;
}

absl::StatusOr<bool> SoupRunner::CountCode(const absl::StatusOr<std::string>& irregular_growth) {
  RETURN_IF_ERROR(irregular_growth.status());
  if (!irregular_growth->empty())
    RETURN_IF_ERROR(AddCode(Category::kIrregularGrowth, *irregular_growth, 0));
  return !irregular_growth->empty();
}

absl::StatusOr<Fate> SoupRunner::FateOf(const Snapshot& pattern) const {
  ASSIGN_OR_RETURN(const Subject subject, Subject::Of(ops_, pattern));
  return FindFate(ops_, subject, {.max_generations = kLimitsOfSoup.generations},
                  {.effort = kEffortOfFullCensus,
                   .most_cells = kLimitsOfSoup.cells,
                   .proves_growth = false,
                   .tries_board = false});
}

absl::StatusOr<bool> SoupRunner::CountSettlement(const Snapshot& pattern, const Fate& fate) {
  const std::optional<Settlement> settlement = fate.AsSettlement();
  if (!settlement) return false;
  std::vector<const SortedKind*> kinds;
  RETURN_IF_ERROR(sorter_.AddSettlement(subject_, *settlement,
                                        [&](const SortedKind& kind) { kinds.push_back(&kind); }));
  for (const SortedKind* kind : kinds)
    RETURN_IF_ERROR(AddFind(*kind, [&] { return EntryOfObject(*kind, kind->objects.front()); }));
  if (pattern.generation() != 0) return true;
  ASSIGN_OR_RETURN(const Snapshot ash, settlement->At(ops_, settlement->generation));
  RETURN_IF_ERROR(AddTags(Narrow(settlement->generation), Narrow(ash.Population())));
  return true;
}

absl::StatusOr<bool> SoupRunner::RunInEngine() {
  finds_.clear();
  ASSIGN_OR_RETURN(const Snapshot soup, Soup());
  ASSIGN_OR_RETURN(const Fate fate, FateOf(soup));
  if (fate.AsSettlement() || soup.rule().grid().IsFinite()) return CountSettlement(soup, fate);
  const int64_t age = fate.generations_searched;
  constexpr int kLooks = 8;
  Snapshot last = soup;
  std::vector<int64_t> populations = {Narrow(soup.Population())};
  for (int look = 1; look <= kLooks; ++look) {
    ASSIGN_OR_RETURN(last, ops_.Advance(last, age * look / kLooks - last.generation()));
    populations.push_back(Narrow(last.Population()));
  }
  if (fate.seen && fate.seen->kind == Sighting::Kind::kSteadyGrowth) {
    ASSIGN_OR_RETURN(
        const bool is_steady,
        CountSteadyGrowthInEngine(last, std::min(2 * age, 3 * kLongestPeriodOfGrowth)));
    if (is_steady) return true;
    finds_.clear();
  }
  if (const std::string code = ExplosionCode(populations);
      populations.back() > kLimitsOfSoup.cells && (!code.empty() || age <= kAgeOfExplosion))
    return CountCode(code);
  return CountCode(IrregularGrowthCode(ops_, soup));
}

absl::Status SoupRunner::AddPieces(std::span<const Piece> pieces) {
  for (const Piece& piece : pieces) {
    ASSIGN_OR_RETURN(const auto objects, run_->book().ObjectsOf(ops_, piece));
    for (const SmallShape::Object& object : objects) {
      RETURN_IF_ERROR(AddFind(*object.kind, [&]() -> absl::StatusOr<SoupTally::Entry> {
        const Snapshot like =
            subject_.cells().WithGeneration(int{piece.shape->is_at_odd_generation});
        ASSIGN_OR_RETURN(Snapshot example, PatternOfCells(ops_.engine().store(), object.cells, {},
                                                          like, ops_.interrupt()));
        return EntryOfObject(*object.kind, std::move(example));
      }));
    }
  }
  return absl::OkStatus();
}

absl::Status SoupRunner::AddTags(int64_t lifespan, int64_t population) {
  const auto tag = [&](Category category, const char* word, int64_t figure, int64_t unit) {
    return AddCode(category, absl::StrCat(word, figure / unit, unit == 100 ? "h" : "k"),
                   figure / unit * unit);
  };
  if (lifespan >= kAgeOfMethuselah)
    RETURN_IF_ERROR(tag(Category::kMethuselah, "methuselah_", lifespan, 1000));
  if (population == 0 && lifespan >= kAgeOfDiehard)
    RETURN_IF_ERROR(tag(Category::kDiehard, "messless_", lifespan, 100));
  if (population >= kCellsOfMegasized)
    RETURN_IF_ERROR(tag(Category::kMegasized, "megasized_", population, 100));
  return absl::OkStatus();
}

absl::Status SoupRunner::AddCode(Category category, const std::string& code, int64_t figure) {
  const ObjectKind kind{.key = code, .apgcode = code, .lattice = subject_.cells().rule().lattice()};
  return AddFind(kind, [&]() -> absl::StatusOr<SoupTally::Entry> {
    ASSIGN_OR_RETURN(Snapshot soup, Soup());
    SoupTally::Entry entry{kind, std::move(soup)};
    entry.category = category;
    entry.figure = figure;
    if (entry.example.rule() == Rule()) entry.name = NameOfGrowthInLife(code);
    return entry;
  });
}

absl::Status SoupRunner::AddFind(const ObjectKind& kind,
                                 absl::FunctionRef<absl::StatusOr<SoupTally::Entry>()> describe) {
  SoupCatch* const* known = by_key_.Find(kind.key);
  if (known == nullptr) {
    ASSIGN_OR_RETURN(SoupTally::Entry entry, describe());
    known = &by_key_.Insert(kind.key, &catches_->emplace_back(SoupCatch{std::move(entry)})).first;
  }
  finds_.push_back(*known);
  return absl::OkStatus();
}

}  // namespace lifescope
