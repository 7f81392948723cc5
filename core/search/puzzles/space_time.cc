#include "search/puzzles/space_time.h"

#include <algorithm>

#include "base/numbers.h"
#include "base/status.h"
#include "search/puzzles/cell_clauses.h"
#include "search/questions/cell_lists.h"

namespace lifescope {
namespace {

template <typename Visit>
void ForEachPlace(const Box& box, Visit visit) {
  for (int64_t y = box.top; y < box.bottom; ++y) {
    for (int64_t x = box.left; x < box.right; ++x) visit(BoardCell(x, y));
  }
}

// A literal for each cell of each generation.
class SpaceTime {
 public:
  SpaceTime(const PuzzleLayout& layout, Formula& formula) : layout_(layout), formula_(formula) {
    for (int generation = 0; generation <= layout.last; ++generation) {
      reaches_.push_back(layout.ReachAt(generation));
      std::vector<Literal>& cells = generations_.emplace_back();
      ForEachPlace(reaches_.back(),
                   [&](BoardCell place) { cells.push_back(NewCell(generation, place)); });
    }
  }

  const std::vector<Literal>& first() const { return generations_.front(); }

  absl::Status AddTransitions(std::vector<CellClauses>& by_phase_and_parity) {
    for (int generation = 0; generation < layout_.last; ++generation) {
      const int phase = (layout_.first_phase + generation) % layout_.phases;
      const Box reach = reaches_[generation].GrownBy(1);
      for (int64_t y = reach.top; y < reach.bottom; ++y) {
        RETURN_IF_ERROR(formula_.CheckMayGoOn());
        for (int64_t x = reach.left; x < reach.right; ++x) {
          CellClauses::Neighbourhood around;
          for (int i = 0; i < 9; ++i) around[i] = At(generation, {x + i % 3 - 1, y + i / 3 - 1});
          by_phase_and_parity[phase * layout_.lattice.parities() + layout_.lattice.ParityAt(x, y)]
              .Add(around, At(generation + 1, {x, y}), formula_);
        }
      }
    }
    return absl::OkStatus();
  }

  void AddGivenCells() {
    const int generation = layout_.kind == Puzzle::Kind::kParent ? layout_.last : 0;
    for (const BoardCell place : layout_.on) formula_.Add({At(generation, place)});
    for (const BoardCell place : layout_.off) formula_.Add({-At(generation, place)});
    if (layout_.kind == Puzzle::Kind::kParent) return;
    formula_.Add(first());
    // The last generation must be in the box too.
    ForEachPlace(layout_.box, [&](BoardCell place) {
      if (!IsIn(layout_.box, place + layout_.move)) formula_.Add({-At(0, place)});
    });
  }

  void RuleOutShorterPeriods() {
    for (int parts = 2; parts <= layout_.last; ++parts) {
      const int period = layout_.last / parts;
      const BoardCell move(layout_.move.x() / parts, layout_.move.y() / parts);
      if (layout_.last % parts != 0 || period % layout_.phases != 0 ||
          BoardCell(move.x() * parts, move.y() * parts) != layout_.move ||
          layout_.lattice.ParityAt(move.x(), move.y()) != 0)
        continue;
      // If it had only lost cells each time, it could not come back.
      std::vector<Literal> gains;
      ForEachPlace(layout_.box, [&](BoardCell place) {
        gains.push_back(formula_.NewVariable());
        formula_.Add({-gains.back(), At(period, place)});
        formula_.Add({-gains.back(), -At(0, place - move)});
      });
      formula_.Add(gains);
    }
  }

  // Any answer can be slid until it touches two sides, and an oscillator can start when it does.
  Literal IsInCorner() {
    const Literal is_in_corner = formula_.NewVariable();
    const Box& box = layout_.box;
    const bool may_start_then = layout_.move == BoardCell() && layout_.phases == 1;
    AddAnyAlive(is_in_corner, {box.left, box.top, box.right, box.top + 1},
                may_start_then ? 0 : layout_.last);
    AddAnyAlive(is_in_corner, {box.left, box.top, box.left + 1, box.bottom}, layout_.last);
    return is_in_corner;
  }

 private:
  static bool IsIn(const Box& box, BoardCell place) {
    return box.Holds(Box{0, 0, 1, 1}.MovedBy(place.x(), place.y()));
  }

  Literal At(int generation, BoardCell place) const {
    const Box& reach = reaches_[generation];
    if (!IsIn(reach, place)) return kFalse;
    return generations_[generation]
                       [(place.y() - reach.top) * reach.width() + place.x() - reach.left];
  }

  Literal NewCell(int generation, BoardCell place) {
    if (layout_.kind == Puzzle::Kind::kParent && generation == layout_.last) {
      if (std::ranges::binary_search(layout_.on, place)) return kTrue;
      if (!std::ranges::binary_search(layout_.free, place)) return kFalse;
    } else if (generation == layout_.last) {
      return At(0, place - layout_.move);
    } else if (layout_.kind == Puzzle::Kind::kStable && generation > 0) {
      return At(0, place);
    }
    for (const auto& [turn, shift] : layout_.copies) {
      const BoardCell image = TurnedPlaces({&place, 1}, turn).front() + shift;
      if (image < place) return At(generation, image);
    }
    return formula_.NewVariable();
  }

  void AddAnyAlive(Literal condition, const Box& box, int last_generation) {
    std::vector<Literal> cells = {-condition};
    for (int generation = 0; generation <= last_generation; ++generation)
      ForEachPlace(box, [&](BoardCell place) { cells.push_back(At(generation, place)); });
    formula_.Add(cells);
  }

  const PuzzleLayout& layout_;
  Formula& formula_;
  std::vector<Box> reaches_;
  std::vector<std::vector<Literal>> generations_;
};

std::vector<CellClauses> ClausesOf(const PuzzleLayout& layout, const LocalLaw& law) {
  std::vector<CellClauses> clauses;
  for (int phase = 0; phase < layout.phases; ++phase) {
    for (int parity = 0; parity < layout.lattice.parities(); ++parity)
      clauses.emplace_back(law.table(phase, parity));
  }
  return clauses;
}

}  // namespace

Box PuzzleLayout::ReachAt(int generation) const {
  return kind == Puzzle::Kind::kParent ? box.GrownBy(generation) : box;
}

absl::StatusOr<size_t> BytesToEncode(const PuzzleLayout& layout, const LocalLaw& law) {
  // Far fewer are already too hard, and a solver with more would be slow to stop.
  constexpr int64_t kMostCellsInAll = 50'000;
  int64_t cells = 0;
  for (int generation = 0; generation < layout.last; ++generation) {
    const Box reach = layout.ReachAt(generation).GrownBy(1);
    cells += reach.width() * reach.height();
  }
  if (cells > kMostCellsInAll) {
    return absl::OutOfRangeError("the box is too large: its generations have " + WithCommas(cells) +
                                 " cells, and the limit is " + WithCommas(kMostCellsInAll));
  }
  return Formula::BytesFor(cells * CellClauses(law.table()).clauses());
}

absl::StatusOr<Encoding> Encode(const PuzzleLayout& layout, const LocalLaw& law, Formula& formula) {
  std::vector<CellClauses> clauses = ClausesOf(layout, law);
  SpaceTime space_time(layout, formula);
  RETURN_IF_ERROR(space_time.AddTransitions(clauses));
  space_time.AddGivenCells();
  if (layout.kind == Puzzle::Kind::kPeriodic) {
    space_time.RuleOutShorterPeriods();
    if (layout.on.empty() && layout.off.empty() && layout.copies.empty() &&
        layout.lattice.parities() == 1)
      return Encoding{space_time.first(), space_time.IsInCorner()};
  }
  return Encoding{space_time.first()};
}

}  // namespace lifescope
