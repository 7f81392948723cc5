#include <algorithm>
#include <set>

#include "analysis/periods/cycle.h"
#include "base/geometry.h"
#include "base/numbers.h"
#include "base/status.h"
#include "lifescope/soup.h"
#include "search/puzzles/space_time.h"
#include "search/questions/cell_lists.h"
#include "search/questions/inquiry.h"

namespace lifescope {
namespace {

constexpr int kWidestPuzzle = 10'000;
constexpr int kLongestPuzzle = 1000;

absl::Status CheckNumbers(const Puzzle& puzzle) {
  RETURN_IF_ERROR(
      CheckWithin(puzzle.kind == Puzzle::Kind::kParent ? "the generations" : "the period",
                  puzzle.generations, 1, kLongestPuzzle));
  RETURN_IF_ERROR(CheckWithin("the margin", puzzle.margin.value_or(0), 0, kWidestPuzzle));
  RETURN_IF_ERROR(CheckWithin("the most cells", puzzle.most_cells.value_or(0), 0, INT32_MAX - 1));
  RETURN_IF_ERROR(CheckWithin("the answers", puzzle.answers, 1, Answer::kMostSolutions));
  if (puzzle.kind != Puzzle::Kind::kPeriodic) {
    return puzzle.move == Point() && puzzle.symmetry == "C1"
               ? absl::OkStatus()
               : absl::InvalidArgumentError("only a periodic answer has a move or a symmetry");
  }
  const Rule& rule = puzzle.pattern.rule();
  if (std::max(puzzle.move.x.Abs(), puzzle.move.y.Abs()) > puzzle.generations)
    return absl::InvalidArgumentError("nothing can move more than one cell in each generation");
  if (puzzle.generations % rule.phases() != 0)
    return absl::InvalidArgumentError("the rule has two phases, so a period must be even");
  if (!CanReturn(rule, puzzle.generations, puzzle.move))
    return absl::InvalidArgumentError("nothing can move so on this rule's lattice and grid");
  return absl::OkStatus();
}

absl::Status FillInBox(const Operations& ops, Puzzle& puzzle) {
  const bool is_parent = puzzle.kind == Puzzle::Kind::kParent;
  const std::optional<Rect> bounds = puzzle.pattern.Bounds();
  if (!puzzle.box && !bounds) return absl::InvalidArgumentError("the pattern has no live cells");
  if (!puzzle.box) puzzle.box = Grown(*bounds, puzzle.margin.value_or(is_parent ? 2 : 4));
  const Rect& box = *puzzle.box;
  if (std::min(box.width, box.height) < 1) return absl::InvalidArgumentError("the box is empty");
  if (std::max(box.width, box.height) > kWidestPuzzle) {
    return absl::OutOfRangeError("the box is too large: it is " + ShortForm(box.width) + " by " +
                                 ShortForm(box.height) + " cells");
  }
  const Rect reach = Grown(box, is_parent ? puzzle.generations : 0);
  if (bounds && Hull(reach, *bounds) != reach)
    return absl::InvalidArgumentError("the pattern has cells that are beyond the box");
  if (const Rect room = Grown(reach, 1); puzzle.pattern.rule().grid().Clip(room) != room)
    return absl::InvalidArgumentError("the search would reach the edge of the grid");
  ASSIGN_OR_RETURN(puzzle.off, ops.Crop(puzzle.off, reach));
  ASSIGN_OR_RETURN(puzzle.free, ops.Crop(puzzle.free, reach));
  return absl::OkStatus();
}

// The symmetry, lying one way or another so that it keeps the move, and the most of the box that
// has a centre of its kind.
absl::Status ImposeSymmetry(const LocalLaw& law, Puzzle& puzzle, std::vector<Symmetry>& turns) {
  ASSIGN_OR_RETURN(SoupSymmetry symmetry, SoupSymmetry::Named(puzzle.symmetry));
  puzzle.symmetry = symmetry.name;
  if (symmetry.width != SoupSymmetry().width)
    return absl::InvalidArgumentError(puzzle.symmetry + " is a shape of soup, and no symmetry");
  if (symmetry.members == 1) return absl::OkStatus();
  const std::vector<Symmetry> allowed = law.Turns();
  const auto keeps_move = [&](Symmetry turn) { return Apply(turn, puzzle.move) == puzzle.move; };
  std::ranges::copy_if(kSquareSymmetries, std::back_inserter(turns),
                       [&](Symmetry turn) { return symmetry.Has(turn); });
  if (turns.size() == 2 && !keeps_move(turns[1])) {
    if (turns[1] == Symmetry::kFlipTopBottom) turns[1] = Symmetry::kFlipLeftRight;
    if (turns[1] == Symmetry::kTranspose) turns[1] = Symmetry::kAntiTranspose;
    std::swap(symmetry.centre_is_in_column, symmetry.centre_is_in_row);
  }
  if (!std::ranges::all_of(turns, keeps_move))
    return absl::InvalidArgumentError("nothing with the symmetry " + puzzle.symmetry +
                                      " can move so");
  if (!std::ranges::includes(allowed, turns))
    return absl::InvalidArgumentError("the rule lacks the symmetry " + puzzle.symmetry);
  Rect& box = *puzzle.box;
  const bool is_square = std::ranges::any_of(turns, SwapsAxes);
  if (is_square) box.width = box.height = std::min(box.width, box.height);
  // A lone diagonal may cross cells or corners.
  if (is_square && turns.size() == 2) return absl::OkStatus();
  if (std::ranges::any_of(turns, NegatesX) && box.width.Bit(0) != symmetry.centre_is_in_column)
    box.width -= 1;
  if (std::ranges::any_of(turns, NegatesY) && box.height.Bit(0) != symmetry.centre_is_in_row)
    box.height -= 1;
  return std::min(box.width, box.height) > 0
             ? absl::OkStatus()
             : absl::InvalidArgumentError("the box is too small for that symmetry");
}

// Of clauses that say whether more than `most` of so many cells are alive.
size_t BytesToCount(size_t cells, size_t most) {
  return most < cells ? Formula::BytesFor(4 * cells * (most + 1)) : 0;
}

// With no cells, at the generation of an answer.
Snapshot BlankAnswerTo(const Puzzle& puzzle) {
  const Rule& rule = puzzle.pattern.rule();
  BigInt generation = puzzle.pattern.generation();
  if (puzzle.kind == Puzzle::Kind::kParent) generation -= puzzle.generations;
  return Snapshot().WithRule(rule).WithGeneration(generation < 0 ? rule.PhaseAt(-generation)
                                                                 : generation);
}

PuzzleLayout LayOut(const Puzzle& puzzle, std::span<const Symmetry> turns) {
  const Rule& rule = puzzle.pattern.rule();
  const Rect& box = *puzzle.box;
  const Point origin = rule.lattice().Aligned(box.Corner());
  PuzzleLayout layout{puzzle.kind,
                      origin,
                      rule.WithGrid({}).value_or(rule).lattice(),
                      rule.phases(),
                      rule.PhaseAt(BlankAnswerTo(puzzle).generation()),
                      Box{0, 0, Narrow(box.width), Narrow(box.height)}.MovedBy(
                          Narrow(box.x - origin.x), Narrow(box.y - origin.y)),
                      puzzle.kind == Puzzle::Kind::kStable ? rule.phases() : puzzle.generations,
                      BoardCell(Narrow(puzzle.move.x), Narrow(puzzle.move.y))};
  for (const Symmetry turn : turns) {
    layout.copies.push_back({turn, BoardCell(NegatesX(turn) ? layout.box.right - 1 : 0,
                                             NegatesY(turn) ? layout.box.bottom - 1 : 0)});
  }
  return layout;
}

// Finds one answer after another.
class PuzzleSolver {
 public:
  PuzzleSolver(Inquiry& inquiry, const Puzzle& puzzle, PuzzleLayout layout, const LocalLaw& law)
      : inquiry_(inquiry),
        ops_(inquiry.ops()),
        puzzle_(puzzle),
        layout_(std::move(layout)),
        law_(law),
        formula_(inquiry.universe(), ops_.interrupt()) {}

  absl::Status Run() {
    ASSIGN_OR_RETURN(const Encoding encoding, Encode(layout_, law_, formula_));
    cells_ = encoding.cells;
    is_in_corner_ = encoding.is_in_corner;
    if (puzzle_.most_cells && std::cmp_less(*puzzle_.most_cells, cells_.size())) {
      ASSIGN_OR_RETURN(const Literal within, HasAtMost(*puzzle_.most_cells));
      formula_.Add({within});
    }
    is_fresh_ = formula_.NewVariable();
    RETURN_IF_ERROR(KeepEarlierAnswers());
    Answer& answer = inquiry_.answer();
    while (std::cmp_less(answer.solutions.size(), puzzle_.answers)) {
      ASSIGN_OR_RETURN(const bool found, FindAnother());
      if (!found) break;
    }
    answer.outcome = answer.solutions.empty() ? Answer::Outcome::kNone : Answer::Outcome::kFound;
    return absl::OkStatus();
  }

 private:
  // The literals of the box that hold, in reading order.
  using Model = std::vector<Literal>;

  BoardCell PlaceAt(size_t index) const {
    const auto [y, x] = std::div(static_cast<int64_t>(index), layout_.box.width());
    return {layout_.box.left + x, layout_.box.top + y};
  }

  BoardCells PlacesIn(const Model& model) const {
    BoardCells places;
    for (size_t i = 0; i < cells_.size(); ++i) {
      if (model[i] == cells_[i]) places.push_back(PlaceAt(i));
    }
    return places;
  }

  absl::StatusOr<Literal> HasAtMost(size_t cells) {
    if (population_.size() <= cells) {
      // This refuses a count that is too large before it is built.
      RETURN_IF_ERROR(
          inquiry_.universe().ReserveMemory(BytesToCount(cells_.size(), cells)).status());
      population_ = formula_.Count(cells_, cells + 1);
    }
    return -population_[cells];
  }

  absl::StatusOr<std::optional<Model>> Solve(const std::vector<Literal>& assumptions,
                                             std::optional<int> most_conflicts = {}) {
    ASSIGN_OR_RETURN(const bool solved, formula_.Solve(assumptions, most_conflicts));
    if (!solved) return std::nullopt;
    Model model = cells_;
    for (Literal& cell : model) cell = formula_.Holds(cell) ? cell : -cell;
    return model;
  }

  // A solver leaves stray cells wherever they do no harm.
  absl::StatusOr<Model> WithoutNeedlessCells(Model model) {
    constexpr int kMostTries = 24;
    constexpr int kMostConflicts = 1000;
    for (int tries = 0; tries < kMostTries; ++tries) {
      std::vector<Literal> assumptions = {formula_.NewVariable()};
      std::vector<Literal> one_dies = {-assumptions[0]};
      for (size_t i = 0; i < cells_.size(); ++i)
        (model[i] == cells_[i] ? one_dies : assumptions).push_back(-cells_[i]);
      formula_.Add(one_dies);
      ASSIGN_OR_RETURN(std::optional<Model> smaller, Solve(assumptions, kMostConflicts));
      formula_.Add({-assumptions[0]});
      if (!smaller) break;
      model = *std::move(smaller);
    }
    return model;
  }

  // Rules it out, and puts off all that have its cells and more.
  void RuleOut(const Model& model) {
    std::vector<Literal> differs;
    std::vector<Literal> lacks_a_cell = {-is_fresh_};
    for (size_t i = 0; i < cells_.size(); ++i) {
      differs.push_back(-model[i]);
      if (model[i] == cells_[i]) lacks_a_cell.push_back(-cells_[i]);
    }
    formula_.Add(differs);
    formula_.Add(lacks_a_cell);
  }

  // It is the same for an oscillator or a ship in any place, phase and orientation.
  absl::StatusOr<BoardCells> KeyOf(Snapshot pattern) const {
    BoardCells key = PlacesOf(pattern, layout_.origin);
    if (puzzle_.kind != Puzzle::Kind::kPeriodic || layout_.lattice.parities() > 1) return key;
    const std::vector<Symmetry> turns = law_.Turns();
    key = CanonicalPlaces(key, turns);
    for (int generation = 0; generation < puzzle_.generations; generation += layout_.phases) {
      ASSIGN_OR_RETURN(pattern, ops_.Advance(pattern, layout_.phases));
      key = std::min(key, CanonicalPlaces(PlacesOf(pattern, layout_.origin), turns));
    }
    return key;
  }

  absl::StatusOr<bool> BecomesChild(const Snapshot& parent) const {
    ASSIGN_OR_RETURN(Snapshot child, ops_.Advance(parent, puzzle_.generations));
    ASSIGN_OR_RETURN(const Snapshot free, ops_.Difference(puzzle_.free, puzzle_.pattern));
    ASSIGN_OR_RETURN(child, ops_.Difference(child, free));
    return child.HasSameCells(puzzle_.pattern);
  }

  absl::StatusOr<bool> HasPeriod(const Snapshot& first) const {
    const bool is_still = puzzle_.kind == Puzzle::Kind::kStable;
    Snapshot later = first;
    for (int generation = 1; generation <= layout_.last; ++generation) {
      ASSIGN_OR_RETURN(later, ops_.Advance(later, 1));
      if (later.IsEmpty() || Hull(*later.Bounds(), *puzzle_.box) != *puzzle_.box) return false;
      if (is_still && !later.HasSameCells(first)) return false;
      ASSIGN_OR_RETURN(const std::optional<Cycle> cycle, CycleBetween(ops_, first, later));
      if (cycle) return generation == layout_.last && cycle->displacement == puzzle_.move;
    }
    return false;
  }

  // By the main engine, which shares nothing with the clauses.
  absl::StatusOr<bool> IsSolution(const Snapshot& pattern) const {
    if (Hull(pattern.Bounds().value_or(*puzzle_.box), *puzzle_.box) != *puzzle_.box ||
        pattern.Population() > puzzle_.most_cells.value_or(INT32_MAX))
      return false;
    if (puzzle_.kind == Puzzle::Kind::kParent) return BecomesChild(pattern);
    ASSIGN_OR_RETURN(const Snapshot lacking, ops_.Difference(puzzle_.pattern, pattern));
    ASSIGN_OR_RETURN(const Snapshot unwanted, ops_.Intersection(puzzle_.off, pattern));
    if (!lacking.IsEmpty() || !unwanted.IsEmpty()) return false;
    return HasPeriod(pattern);
  }

  absl::Status KeepEarlierAnswers() {
    const std::optional<Answer>& so_far = inquiry_.options().so_far;
    // One that was stopped may not have got its answers down to the fewest cells.
    if (!so_far || (puzzle_.fewest_cells && so_far->outcome == Answer::Outcome::kStopped))
      return absl::OkStatus();
    for (const Solution& solution : so_far->solutions) {
      const Snapshot blank = BlankAnswerTo(puzzle_);
      const Snapshot pattern =
          solution.pattern.WithRule(blank.rule()).WithGeneration(blank.generation());
      ASSIGN_OR_RETURN(const bool solves, IsSolution(pattern));
      if (!solves) continue;
      const BoardCells places = PlacesOf(pattern, layout_.origin);
      Model model = cells_;
      for (size_t i = 0; i < model.size(); ++i)
        model[i] *= std::ranges::binary_search(places, PlaceAt(i)) ? 1 : -1;
      RuleOut(model);
      ASSIGN_OR_RETURN(const BoardCells key, KeyOf(pattern));
      if (known_.insert(key).second) Offer({pattern}, inquiry_.answer());
    }
    return absl::OkStatus();
  }

  // Shows it after the earlier answers, unless it is one of those. Returns its key.
  absl::StatusOr<std::optional<BoardCells>> Show(const Model& model,
                                                 const std::vector<Solution>& earlier) {
    ASSIGN_OR_RETURN(const Snapshot pattern,
                     PatternAt(ops_, PlacesIn(model), layout_.origin, BlankAnswerTo(puzzle_)));
    ASSIGN_OR_RETURN(const bool solves, IsSolution(pattern));
    if (!solves) return absl::InternalError("the solver's answer failed on the main engine");
    ASSIGN_OR_RETURN(const BoardCells key, KeyOf(pattern));
    if (known_.contains(key)) return std::nullopt;
    inquiry_.answer().solutions = earlier;
    Offer({pattern}, inquiry_.answer());
    inquiry_.Report();
    return key;
  }

  // Shows the next answer, and then each smaller one in its place.
  absl::StatusOr<bool> FindAnother() {
    const std::vector<Solution> earlier = inquiry_.answer().solutions;
    std::optional<std::pair<Model, BoardCells>> best;
    Literal is_smaller = kTrue;
    while (true) {
      // The fewest cells may be those of an earlier answer and more.
      const bool must_be_fresh = has_fresh_ && !earlier.empty() && !puzzle_.fewest_cells;
      ASSIGN_OR_RETURN(std::optional<Model> model,
                       Solve({must_be_fresh ? is_fresh_ : kTrue, is_smaller, is_in_corner_}));
      if (!model && !must_be_fresh) break;
      has_fresh_ &= model.has_value();
      if (!model) continue;
      if (earlier.empty()) RETURN_IF_ERROR(Show(*model, earlier).status());
      ASSIGN_OR_RETURN(model, WithoutNeedlessCells(*model));
      ASSIGN_OR_RETURN(const std::optional<BoardCells> key, Show(*model, earlier));
      if (!key) {
        RuleOut(*model);
        continue;
      }
      best = {*model, *key};
      const size_t cells = PlacesIn(*model).size();
      if (!puzzle_.fewest_cells || cells == 0) break;
      ASSIGN_OR_RETURN(is_smaller, HasAtMost(cells - 1));
    }
    if (!best) return false;
    RuleOut(best->first);
    known_.insert(best->second);
    return true;
  }

  Inquiry& inquiry_;
  const Operations& ops_;
  const Puzzle& puzzle_;
  const PuzzleLayout layout_;
  const LocalLaw& law_;
  Formula formula_;
  std::vector<Literal> cells_;
  Literal is_in_corner_ = kTrue;
  Unary population_;
  // It holds only for an answer that is not an earlier one with cells added.
  Literal is_fresh_ = kTrue;
  bool has_fresh_ = true;
  std::set<BoardCells> known_;
};

}  // namespace

absl::Status Seek(Inquiry& inquiry, Puzzle puzzle) {
  const Operations& ops = inquiry.ops();
  if (inquiry.options().share)
    return absl::InvalidArgumentError("the solver's work cannot be dealt out in shares");
  ASSIGN_OR_RETURN(puzzle.pattern, PlainCellsOf(ops, puzzle.pattern));
  ASSIGN_OR_RETURN(const LocalLaw law, LocalLaw::Of(ops, puzzle.pattern.rule()));
  RETURN_IF_ERROR(CheckNumbers(puzzle));
  RETURN_IF_ERROR(FillInBox(ops, puzzle));
  std::vector<Symmetry> turns;
  RETURN_IF_ERROR(ImposeSymmetry(law, puzzle, turns));
  PuzzleLayout layout = LayOut(puzzle, turns);
  ASSIGN_OR_RETURN(size_t bytes, BytesToEncode(layout, law));
  bytes +=
      BytesToCount(layout.box.width() * layout.box.height(), puzzle.most_cells.value_or(INT32_MAX));
  if (const size_t budget = inquiry.universe().memory_budget(); bytes > budget) {
    return absl::ResourceExhaustedError(std::string("the box is too large") +
                                        (puzzle.most_cells ? " for counting so many cells" : "") +
                                        ": the solver needs " + FormatBytes(bytes) +
                                        " for it, and may have " + FormatBytes(budget));
  }
  layout.on = PlacesOf(puzzle.pattern, layout.origin);
  layout.off = PlacesOf(puzzle.off, layout.origin);
  layout.free = PlacesOf(puzzle.free, layout.origin);
  RETURN_IF_ERROR(inquiry.Accept(puzzle));
  return PuzzleSolver(inquiry, puzzle, std::move(layout), law).Run();
}

}  // namespace lifescope
