// Advances the strips of a tile by one generation.
//
// kernel.cc includes this once for each instruction set, which is why the guard toggles.

#if defined(LIFESCOPE_TILE_KERNEL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LIFESCOPE_TILE_KERNEL_INL_H
#undef LIFESCOPE_TILE_KERNEL_INL_H
#else
#define LIFESCOPE_TILE_KERNEL_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <span>
#include <utility>

#include "base/compiler.h"
#include "engine/kernels/gate_evaluator-inl.h"
#include "engine/kernels/kernel.h"

HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE::bits {

inline constexpr int kStripVectors = kStripHeight / kLanes;
static_assert(kStripHeight == GateInput::kRows);

// The vectors of one strip, which are interleaved as those of a square are.
class StripRows {
 public:
  HWY_INLINE StripRows(const TileNeighbourhood& tiles, unsigned strip) {
    // This divides to choose the tile, because a branch would often be mispredicted.
    const unsigned above = strip + kStripsInTile - 1;
    const unsigned below = strip + kStripsInTile + 1;
    for (unsigned x = 0; x < 3; ++x) {
      words_[x] = tiles[3 + x]->strips[strip].data();
      above_[x] = &tiles[above / kStripsInTile * 3 + x]->strips[above % kStripsInTile].back();
      below_[x] = &tiles[below / kStripsInTile * 3 + x]->strips[below % kStripsInTile].front();
    }
  }

  // `i` is from -1 to kStripVectors. The two ends are the last and the first vector, moved along by
  // one lane to make room for a row of the next strip.
  HWY_INLINE Sided At(int i) const {
    const Rows cells = Column(1, i);
    return {hn::Or(hn::Add(cells, cells), hn::ShiftRight<63>(Column(0, i))), cells,
            hn::Or(hn::ShiftRight<1>(cells), hn::ShiftLeft<63>(Column(2, i)))};
  }

 private:
  HWY_INLINE Rows Column(int x, int i) const {
    if (i < 0) {
      return hn::IfThenElse(hn::FirstN(kTag, 1), hn::Set(kTag, *above_[x]),
                            hn::LoadU(kTag, words_[x] + kStripHeight - kLanes - 1));
    }
    if (i == kStripVectors) {
      return hn::IfThenElse(hn::FirstN(kTag, kLanes - 1), hn::LoadU(kTag, words_[x] + 1),
                            hn::Set(kTag, *below_[x]));
    }
    return hn::Load(kTag, words_[x] + ptrdiff_t{i} * kLanes);
  }

  // For the tile to the west, this one and the one to the east.
  std::array<const uint64_t*, 3> words_;
  std::array<const uint64_t*, 3> above_;
  std::array<const uint64_t*, 3> below_;
};

// Goes through the strips of all the jobs in one loop. The processor could not predict the end of a
// loop for each tile.
class StripCursor {
 public:
  // `jobs` must not be empty.
  explicit StripCursor(std::span<const TileJob> jobs)
      : job_(jobs.data()), last_(&jobs.back()), strips_(job_->strips) {}

  bool done() const { return strips_ == 0; }
  const TileJob& job() const { return *job_; }
  int strip() const { return std::countr_zero(strips_); }
  HWY_INLINE void Prefetch() const {
    const unsigned next = static_cast<unsigned>(strip()) % kStripsInTile;
    const TileNeighbourhood& cells = *job_->cells;
    LIFESCOPE_UNROLL(4)
    for (const TileBits* tile : {cells[4], cells[5], static_cast<const TileBits*>(job_->next)}) {
      LIFESCOPE_UNROLL(4)
      for (int word = 0; word < kStripHeight; word += 8)
        LIFESCOPE_PREFETCH(&tile->strips[next][word]);
    }
  }
  HWY_INLINE void Advance() {
    strips_ &= strips_ - 1;
    const unsigned moves_on = unsigned{strips_ == 0} & unsigned{job_ != last_};
    job_ += moves_on;
    strips_ |= job_->strips & -moves_on;
  }

 private:
  const TileJob* job_;
  const TileJob* last_;
  unsigned strips_;
};

// Overwrites strips, and notes which others see a change.
class StripWriter {
 public:
  // Writes `vector_at(i)` for each i in turn.
  template <typename VectorAt>
  HWY_INLINE void Overwrite(const StripCursor& at, VectorAt vector_at) {
    Change& change = changes_[count_++];
    change.wakes = at.job().wakes;
    change.strip = at.strip();
    Strip& rows = at.job().next->strips[at.strip()];
    Rows changed = hn::Zero(kTag);
    LIFESCOPE_UNROLL(16)
    for (int i = 0; i < kStripVectors; ++i) {
      const Rows next = vector_at(i);
      const Rows differing = hn::Xor(next, hn::Load(kTag, &rows[i * kLanes]));
      hn::Store(next, kTag, &rows[i * kLanes]);
      changed = hn::Or(changed, differing);
      if (i == 0) change.first.Store(differing);
      if (i == kStripVectors - 1) change.last.Store(differing);
    }
    change.any.Store(changed);
    if (count_ == changes_.size()) Flush();
  }

  // Doing this for many strips at once keeps the processor from waiting for each.
  HWY_INLINE void Flush() {
    for (const Change& change : std::span(changes_).first(std::exchange(count_, 0))) {
      uint64_t any_row = 0;
      for (const uint64_t word : change.any.words) any_row |= word;
      *change.wakes |=
          Wakes::Of(change.strip, any_row, change.first.words.front(), change.last.words.back());
    }
  }

 private:
  struct Change {
    Lanes any;
    Lanes first;
    Lanes last;
    Wakes* wakes;
    int strip;
  };

  std::array<Change, 16> changes_;
  size_t count_ = 0;
};

HWY_INLINE void StepStripInLife(const StripCursor& at, StripWriter& writer) {
  const StripRows rows(*at.job().cells, at.strip());
  Sweep sweep(SumAcross(rows.At(-1)), SumAcross(rows.At(0)));
  writer.Overwrite(at, [&](int i) HWY_ATTR {
    return sweep.Next(i, rows.At(i).cells, SumAcross(rows.At(i + 1)));
  });
}

HWY_NOINLINE inline void StepStripsByGates(const Circuit& circuit, StripCursor at) {
  GateEvaluator evaluator;
  StripWriter writer;
  for (; !at.done(); at.Advance()) {
    const StripRows rows(*at.job().cells, at.strip());
    GateInput input;
    LIFESCOPE_UNROLL(10)
    for (int i = -1; i <= kStripVectors; ++i) input.Set(i, rows.At(i));
    const GateEvaluator::Values& result = evaluator.Run(circuit, input);
    writer.Overwrite(at, [&](int i) HWY_ATTR { return result[i].Load(); });
  }
  writer.Flush();
}

inline void StepTiles(const Circuit& circuit, std::span<const TileJob> jobs) {
  if (jobs.empty()) return;
  if (circuit.kind != Circuit::Kind::kLife) return StepStripsByGates(circuit, StripCursor(jobs));
  StripWriter writer;
  for (StripCursor ahead(jobs); !ahead.done();) {
    const StripCursor at = ahead;
    ahead.Advance();
    ahead.Prefetch();
    StepStripInLife(at, writer);
  }
  writer.Flush();
}

inline void CountStrips(const TileBits& tile, unsigned strips, StripCounts& counts) {
  for (; strips != 0; strips &= strips - 1) {
    const int strip = std::countr_zero(strips);
    int count = 0;
    LIFESCOPE_UNROLL(16)
    for (const uint64_t row : tile.strips[strip]) count += static_cast<int>(hwy::PopCount(row));
    counts[strip] = static_cast<uint16_t>(count);
  }
}

}  // namespace lifescope::HWY_NAMESPACE::bits
HWY_AFTER_NAMESPACE();

#endif
