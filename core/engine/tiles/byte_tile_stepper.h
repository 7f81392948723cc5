#pragma once

#include <array>
#include <memory>
#include <vector>

#include "engine/engine.h"
#include "engine/stepper.h"
#include "engine/tiles/byte_tiles.h"
#include "rules/seams.h"
#include "store/working_memory.h"

namespace lifescope {

// The direct stepper for every rule and grid that TileStepper cannot take. A cell is a byte.
//
// Two buffers of each tile hold the present generation and the one before, and a step overwrites
// the older. A cell whose neighbourhood is as it was two generations ago would get the state that
// it has there already. So only the cells within reach of a change are computed: in each tile, the
// least rectangle that holds them.
//
// Coordinates count from a corner of the tree's leaves.
class ByteTileStepper : public Stepper {
 public:
  // A tile is 2^this cells across.
  static int TileLevel(const Rule& rule);
  static size_t MaxTiles(const Engine& engine, const Rule& rule);
  // The time for one tile and one generation, until it has been measured.
  static Seconds GuessCost(Engine& engine, const Snapshot& pattern);

  // `from` must fit its rule. Fails with ResourceExhausted if it is too large or too widely spread.
  static absl::StatusOr<std::unique_ptr<ByteTileStepper>> Create(Engine& engine,
                                                                 const Snapshot& from,
                                                                 const Interrupt& interrupt);
  ByteTileStepper(Engine& engine, const Snapshot& from, Mapping memory);

  absl::Status Step(const BigInt& most, Seconds pace, const Interrupt& interrupt) override;
  const BigInt& generation() const override { return generation_; }
  BigInt Population() override;
  std::optional<Rect> Bounds() override;
  absl::StatusOr<Snapshot> Capture(const Interrupt& interrupt) override;

 private:
  using TileId = ByteTiles::TileId;

  // The part of a tile to compute, and then the part that changed.
  struct Job {
    TileId tile;
    Box area;
  };
  // One thread's working memory.
  struct Scratch {
    std::vector<uint8_t> before;
    std::vector<uint8_t> after;
    std::vector<uint32_t> for_kernel;
  };

  absl::Status Load(const Snapshot& from, const Interrupt& interrupt);
  absl::Status MakeScratch(const Interrupt& interrupt);

  // Turns `changes_` into `jobs_`.
  absl::Status PlanGeneration(const Interrupt& interrupt);
  absl::Status ScheduleAround(const Box& changed, const Interrupt& interrupt);
  void TrimToSpread(Job& job);
  void RemoveEmptyTiles();

  // Computes the next few of `jobs_`, and returns a rough figure for the time that took. One
  // generation of a large range can take a minute, so it must be possible to stop in the middle.
  Seconds ComputeSome(bool odd_generation, ThreadPool::Team& team);
  void FinishGeneration();
  void Compute(Job& job, bool odd_generation, Scratch& scratch);
  void ReadAcrossSeams(const Box& area, ByteRows out) const;

  void WatchForRecurrence();
  bool MatchesLandmark(TileId id) const;

  Engine& engine_;
  const ByteKernel kernel_;
  const Rule rule_;
  const std::shared_ptr<const ByteRule> byte_rule_;
  const Seconds cost_of_cell_;
  BigInt generation_;
  Point anchor_;                   // Of cell (0, 0), from the tree's centre.
  std::array<int, 4> parities_{};  // Of the 2 by 2 cells at each tile's corner.
  Box grid_;
  std::vector<Seam> seams_;

  ByteTiles tiles_;
  int current_ = 0;  // The buffer that holds the present generation.
  size_t next_cleanup_ = 0;

  // Where the present generation differs from the one two before it.
  std::vector<Box> changes_;
  // Until the first generation is done, nothing has been computed from the other buffer.
  bool older_buffer_valid_ = false;
  std::vector<Job> jobs_;
  size_t jobs_done_ = 0;
  std::vector<uint32_t> job_of_tile_;  // Counted from 1, or 0 for none.

  // Every pattern on a finite grid comes back in the end. By Brent's method, a third buffer holds
  // an earlier generation, the landmark, which is moved up after ever more steps.
  int64_t steps_ = 0;
  int64_t landmark_step_ = 0;
  TileId last_mismatch_ = 0;
  int64_t period_ = 0;  // 0 until it is known.

  WorkingMemory scratch_memory_;
  std::vector<Scratch> scratch_;
};

}  // namespace lifescope
