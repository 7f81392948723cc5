// Highway compiles this file once for each instruction set.

#include "engine/kernel.h"

#include <algorithm>
#include <utility>

#include "tree/leaf_ops.h"

// The kernels keep vectors in arrays, which scalable vector types do not allow.
#define HWY_DISABLED_TARGETS (HWY_SSE4 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/kernel.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Each lane of a vector is one row of 64 cells.
using Tag = hn::CappedTag<uint64_t, 8>;
using Rows = hn::Vec<Tag>;
constexpr Tag kTag;
constexpr int kLanes = static_cast<int>(hn::MaxLanes(kTag));
constexpr int kVectors = kTileSide / kLanes;

// A two-bit number for each cell.
struct Sum {
  Rows ones;
  Rows twos;
};

HWY_INLINE Sum Add(Rows a, Rows b) { return {hn::Xor(a, b), hn::And(a, b)}; }
// `pair` must be the sum of two bits.
HWY_INLINE Sum Add(const Sum& pair, Rows c) {
  return {hn::Xor(pair.ones, c), hn::OrAnd(pair.twos, pair.ones, c)};
}

// Life, given the sums of the three cells above, the two beside and the three below.
HWY_INLINE Rows NextInLife(const Sum& above, const Sum& beside, const Sum& below, Rows cell) {
  const Sum low = Add(Add(above.ones, below.ones), beside.ones);
  // Two or three neighbours means that exactly one of the four twos is set: an odd number of
  // them, and all from the same pair.
  const Rows odd = hn::Xor3(hn::Xor(above.twos, below.twos), beside.twos, low.twos);
  const Rows one_pair = hn::Xor(hn::Or(above.twos, below.twos), hn::Or(beside.twos, low.twos));
  return hn::And(hn::And(odd, one_pair), hn::Or(low.ones, cell));
}

// One word for each row of a tile, with room for the rows above and below it.
struct Plane {
  uint64_t* row0() { return &words[8]; }
  const uint64_t* row0() const { return &words[8]; }
  Rows Load(int y) const { return hn::LoadU(kTag, row0() + y); }
  void Store(int y, Rows rows) { hn::Store(rows, kTag, row0() + y); }

  alignas(64) std::array<uint64_t, kTileSide + 16> words;
};

// Each cell's western neighbour, the cell, and its eastern neighbour.
using Planes = std::array<Plane, 3>;

// Evaluates a circuit of gates on a strip of rows at a time, so its values stay in the first cache.
class GateEvaluator {
 public:
  GateEvaluator() {
    values_[0].fill(0);
    values_[1].fill(~uint64_t{0});
  }

  void Run(const Circuit& circuit, const Planes& planes, uint64_t* next) {
    for (int top = 0; top < kTileSide; top += kStrip) {
      std::array<const uint64_t*, 9> inputs;
      if (circuit.kind == Circuit::Kind::kCounting) {
        CountNeighbours(planes, top);
        inputs = {count_[0].data(), count_[1].data(), count_[2].data(), count_[3].data(),
                  planes[1].row0() + top};
      } else {
        for (int bit = 0; bit < 9; ++bit)
          inputs[bit] = planes[2 - bit % 3].row0() + top + 1 - bit / 3;
      }
      Strip* output = &values_[Circuit::kConstants];
      for (const Circuit::Gate gate : circuit.gates) {
        Select(inputs[gate.input], values_[gate.if_set], values_[gate.if_clear], *output++);
      }
      std::ranges::copy(values_[circuit.output], next + top);
    }
  }

 private:
  static constexpr int kStrip = 32;
  using Strip = std::array<uint64_t, kStrip>;

  static HWY_INLINE void Select(const uint64_t* input, const Strip& if_set, const Strip& if_clear,
                                Strip& output) {
#pragma GCC unroll 16
    for (int y = 0; y < kStrip; y += kLanes) {
      const Rows clear = hn::Load(kTag, &if_clear[y]);
      const Rows differs = hn::Xor(clear, hn::Load(kTag, &if_set[y]));
      hn::Store(hn::Xor(clear, hn::And(differs, hn::LoadU(kTag, input + y))), kTag, &output[y]);
    }
  }

  void CountNeighbours(const Planes& planes, int top) {
    for (int y = 0; y < kStrip; y += kLanes) {
      const auto beside_of = [&](int row)
                                 HWY_ATTR { return Add(planes[0].Load(row), planes[2].Load(row)); };
      const int row = top + y;
      const Sum above = Add(beside_of(row - 1), planes[1].Load(row - 1));
      const Sum below = Add(beside_of(row + 1), planes[1].Load(row + 1));
      const Sum beside = beside_of(row);
      const Sum ones = Add(Add(above.ones, below.ones), beside.ones);
      const Sum twos = Add(Add(above.twos, below.twos), beside.twos);
      const Sum carried = Add(ones.twos, twos.ones);
      const Sum fours = Add(carried.twos, twos.twos);
      hn::Store(ones.ones, kTag, &count_[0][y]);
      hn::Store(carried.ones, kTag, &count_[1][y]);
      hn::Store(fours.ones, kTag, &count_[2][y]);
      hn::Store(fours.twos, kTag, &count_[3][y]);
    }
  }

  alignas(64) std::array<Strip, 4> count_;
  alignas(64) std::array<Strip, Circuit::kConstants + Circuit::kMaxGates> values_;
};

// Advances `kCount` vectors of interleaved rows: lane j of vector i is row j * kCount + i. A row's
// neighbours are then the adjacent vectors, and only the two ends need their lanes moved. Each
// generation spoils one more cell at every edge.
template <int kCount>
HWY_INLINE void EvolveInterleaved(uint64_t* words, int generations) {
  alignas(64) std::array<uint64_t, kLanes> lanes_up;
  alignas(64) std::array<uint64_t, kLanes> lanes_down;
  for (int lane = 0; lane < kLanes; ++lane) {
    lanes_up[lane] = (lane + kLanes - 1) % kLanes;
    lanes_down[lane] = (lane + 1) % kLanes;
  }
  const auto from_above = hn::SetTableIndices(kTag, lanes_up.data());
  const auto from_below = hn::SetTableIndices(kTag, lanes_down.data());
  const auto moved = [](const Sum& sum, auto from) HWY_ATTR {
    return Sum{hn::TableLookupLanes(sum.ones, from), hn::TableLookupLanes(sum.twos, from)};
  };
  const auto beside_of = [](Rows cells) HWY_ATTR {
    return Add(hn::Add(cells, cells), hn::ShiftRight<1>(cells));
  };
  std::array<Rows, kCount> cells;
  for (int i = 0; i < kCount; ++i) cells[i] = hn::Load(kTag, words + ptrdiff_t{i} * kLanes);
  for (int generation = 0; generation < generations; ++generation) {
    Sum above = moved(Add(beside_of(cells[kCount - 1]), cells[kCount - 1]), from_above);
    Sum beside = beside_of(cells[0]);
    Sum here = Add(beside, cells[0]);
    const Sum below_last = moved(here, from_below);
#pragma GCC unroll 16
    for (int i = 0; i < kCount - 1; ++i) {
      const Sum next_beside = beside_of(cells[i + 1]);
      const Sum below = Add(next_beside, cells[i + 1]);
      cells[i] = NextInLife(above, beside, below, cells[i]);
      above = here;
      here = below;
      beside = next_beside;
    }
    cells[kCount - 1] = NextInLife(above, beside, below_last, cells[kCount - 1]);
  }
  for (int i = 0; i < kCount; ++i) hn::Store(cells[i], kTag, words + ptrdiff_t{i} * kLanes);
}

// Where row `y` of `kRows` lies among interleaved words.
template <int kRows>
constexpr int Interleaved(int y) {
  return y % (kRows / kLanes) * kLanes + y / (kRows / kLanes);
}

constexpr int kMargin = kLeafSide / 2;

void EvolveLifeLeaves(const LeafQuad& leaves, int generations, Leaf& centre) {
  // The last 8 generations depend on the middle 48 rows alone.
  constexpr int kLate = 8;
  constexpr int kLateRows = kLeafSide + 2 * kLate;
  alignas(64) std::array<uint64_t, kLateRows> late;
  if (generations > kLate) {
    alignas(64) std::array<uint64_t, kTileSide> early;
#pragma GCC unroll 64
    for (int y = 0; y < kTileSide; ++y) early[Interleaved<kTileSide>(y)] = WideRow(leaves, y);
    EvolveInterleaved<kVectors>(early.data(), generations - kLate);
#pragma GCC unroll 64
    for (int y = 0; y < kLateRows; ++y) {
      late[Interleaved<kLateRows>(y)] = early[Interleaved<kTileSide>(y + kLate)];
    }
  } else {
#pragma GCC unroll 64
    for (int y = 0; y < kLateRows; ++y)
      late[Interleaved<kLateRows>(y)] = WideRow(leaves, y + kLate);
  }
  EvolveInterleaved<kLateRows / kLanes>(late.data(), std::min(generations, kLate));
#pragma GCC unroll 32
  for (int y = 0; y < kLeafSide; ++y) {
    centre.rows[y] = static_cast<uint32_t>(late[Interleaved<kLateRows>(y + kLate)] >> kMargin);
  }
}

void EvolveLeaves(const CircuitPair& circuits, const LeafQuad& leaves, int generations,
                  Leaf& centre) {
  if (circuits[0]->kind == Circuit::Kind::kLife) {
    return EvolveLifeLeaves(leaves, generations, centre);
  }
  TileBits square;
  for (int y = 0; y < kTileSide; ++y) square.rows[y] = WideRow(leaves, y);
  Planes planes;
  for (Plane& plane : planes) plane.row0()[-1] = plane.row0()[kTileSide] = 0;
  GateEvaluator evaluator;
  for (int generation = 0; generation < generations; ++generation) {
    for (int y = 0; y < kTileSide; y += kLanes) {
      const Rows cells = hn::Load(kTag, &square.rows[y]);
      planes[0].Store(y, hn::ShiftLeft<1>(cells));
      planes[1].Store(y, cells);
      planes[2].Store(y, hn::ShiftRight<1>(cells));
    }
    evaluator.Run(*circuits[generation % 2], planes, square.rows.data());
  }
  for (int y = 0; y < kLeafSide; ++y) {
    centre.rows[y] = static_cast<uint32_t>(square.rows[y + kMargin] >> kMargin);
  }
}

// The western neighbours, cells and eastern neighbours of row `y` of the tile at `middle`.
HWY_INLINE std::array<uint64_t, 3> RowWithSides(const TileNeighbourhood& tiles, int middle, int y) {
  const uint64_t cells = tiles[middle]->rows[y];
  return {cells << 1 | tiles[middle - 1]->rows[y] >> 63, cells,
          cells >> 1 | tiles[middle + 1]->rows[y] << 63};
}

struct RowsWithSides {
  HWY_INLINE RowsWithSides(const TileNeighbourhood& tiles, int y)
      : cells(hn::Load(kTag, &tiles[4]->rows[y])),
        west(hn::Or(hn::Add(cells, cells), hn::ShiftRight<63>(hn::Load(kTag, &tiles[3]->rows[y])))),
        east(hn::Or(hn::ShiftRight<1>(cells),
                    hn::ShiftLeft<63>(hn::Load(kTag, &tiles[5]->rows[y])))) {}

  Rows cells;
  Rows west;
  Rows east;
};

// Overwrites `next` with `rows_at(y)` for each vector of rows, and notes what changed.
template <typename RowsAt>
HWY_INLINE TileChange Overwrite(TileBits& next, RowsAt rows_at) {
  alignas(64) std::array<uint64_t, kLanes> first;
  alignas(64) std::array<uint64_t, kLanes> last;
  alignas(64) std::array<uint64_t, kLanes> any;
  Rows changed = hn::Zero(kTag);
#pragma GCC unroll 16
  for (int y = 0; y < kTileSide; y += kLanes) {
    const Rows rows = rows_at(y);
    const Rows difference = hn::Xor(rows, hn::Load(kTag, &next.rows[y]));
    hn::Store(rows, kTag, &next.rows[y]);
    changed = hn::Or(changed, difference);
    if (y == 0) hn::Store(difference, kTag, first.data());
    if (y == kTileSide - kLanes) hn::Store(difference, kTag, last.data());
  }
  hn::Store(changed, kTag, any.data());
  TileChange change{0, first.front(), last.back()};
  for (const uint64_t lane : any) change.any_row |= lane;
  return change;
}

TileChange StepLifeTile(const TileNeighbourhood& neighbourhood, TileBits& next) {
  const TileNeighbourhood tiles = neighbourhood;  // A copy that no store can alias.
  Plane ones;
  Plane twos;
  std::array<Sum, kVectors> beside;
  for (const auto& [y, row] : {std::pair{-1, RowWithSides(tiles, 1, kTileSide - 1)},
                               std::pair{kTileSide, RowWithSides(tiles, 7, 0)}}) {
    ones.row0()[y] = row[0] ^ row[1] ^ row[2];
    twos.row0()[y] = (row[0] & row[2]) | ((row[0] ^ row[2]) & row[1]);
  }
#pragma GCC unroll 16
  for (int y = 0; y < kTileSide; y += kLanes) {
    const RowsWithSides rows(tiles, y);
    beside[y / kLanes] = Add(rows.west, rows.east);
    const Sum sum = Add(beside[y / kLanes], rows.cells);
    ones.Store(y, sum.ones);
    twos.Store(y, sum.twos);
  }
  return Overwrite(next, [&](int y) HWY_ATTR {
    return NextInLife({ones.Load(y - 1), twos.Load(y - 1)}, beside[y / kLanes],
                      {ones.Load(y + 1), twos.Load(y + 1)}, hn::Load(kTag, &tiles[4]->rows[y]));
  });
}

TileChange StepGatedTile(const Circuit& circuit, const TileNeighbourhood& tiles, TileBits& next) {
  Planes planes;
  const auto above = RowWithSides(tiles, 1, kTileSide - 1);
  const auto below = RowWithSides(tiles, 7, 0);
  for (size_t i = 0; i < planes.size(); ++i) {
    planes[i].row0()[-1] = above[i];
    planes[i].row0()[kTileSide] = below[i];
  }
  for (int y = 0; y < kTileSide; y += kLanes) {
    const RowsWithSides rows(tiles, y);
    planes[0].Store(y, rows.west);
    planes[1].Store(y, rows.cells);
    planes[2].Store(y, rows.east);
  }
  TileBits result;
  GateEvaluator evaluator;
  evaluator.Run(circuit, planes, result.rows.data());
  return Overwrite(next, [&](int y) HWY_ATTR { return hn::Load(kTag, &result.rows[y]); });
}

TileChange StepTile(const Circuit& circuit, const TileNeighbourhood& tiles, TileBits& next) {
  return circuit.kind == Circuit::Kind::kLife ? StepLifeTile(tiles, next)
                                              : StepGatedTile(circuit, tiles, next);
}

int CountTile(const TileBits& tile) {
  int count = 0;
#pragma GCC unroll 16
  for (const uint64_t row : tile.rows) count += __builtin_popcountll(row);
  return count;
}

}  // namespace

Kernel MakeKernel(std::string_view name) { return {name, EvolveLeaves, StepTile, CountTile}; }

}  // namespace lifescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lifescope {

std::vector<Kernel> AvailableKernels() {
  std::vector<Kernel> kernels;
  const auto add = [&](int64_t target, std::string_view name, Kernel (*make)(std::string_view)) {
    if (make != nullptr && (hwy::SupportedTargets() & target) != 0) kernels.push_back(make(name));
  };
  add(HWY_AVX3, "avx512", HWY_CHOOSE_AVX3(MakeKernel));
  add(HWY_AVX2, "avx2", HWY_CHOOSE_AVX2(MakeKernel));
  add(HWY_SSSE3, "ssse3", HWY_CHOOSE_SSSE3(MakeKernel));
  kernels.push_back(HWY_STATIC_DISPATCH(MakeKernel)("portable"));
  return kernels;
}

}  // namespace lifescope
#endif
