#pragma once

#include "board/board_cell.h"
#include "lifescope/questions.h"
#include "search/puzzles/formula.h"
#include "search/questions/local_law.h"

namespace lifescope {

// A Puzzle in small numbers. Cells are counted from `origin`, whose parity is 0.
struct PuzzleLayout {
  // A turn and then a shift, which take the box to itself.
  struct Copy {
    Symmetry turn;
    BoardCell shift;
  };

  // The cells that can be alive in a generation.
  Box ReachAt(int generation) const;

  Puzzle::Kind kind;
  Point origin;
  Lattice lattice;
  int phases;
  int first_phase;
  Box box;
  // The last generation. Unless it is a parent's child, that is the first again, moved.
  int last;
  BoardCell move;
  std::vector<Copy> copies = {};
  BoardCells on = {};
  BoardCells off = {};
  BoardCells free = {};
};

// OutOfRange if no budget would do.
absl::StatusOr<size_t> BytesToEncode(const PuzzleLayout& layout, const LocalLaw& law);
struct Encoding {
  std::vector<Literal> cells;  // Of the answer's box, in reading order.
  // Assuming it rules out only answers that are others, moved.
  Literal is_in_corner = kTrue;
};

absl::StatusOr<Encoding> Encode(const PuzzleLayout& layout, const LocalLaw& law, Formula& formula);

}  // namespace lifescope
