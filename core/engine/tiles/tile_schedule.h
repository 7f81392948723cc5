#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/hashlife/thread_pool.h"
#include "engine/tiles/bit_tiles.h"

namespace lifescope {

// The tiles that a change could reach in the next few generations, and which thread computes each.
// No other tile is looked at, so one that sleeps costs nothing.
//
// Each thread keeps to one band of tiles, which then stays in its cache. In each generation it
// computes the tiles at the edge of its band first. The other threads wait only for those, so they
// seldom wait at all.
class TileSchedule {
 public:
  // A change cannot cross a tile in this time.
  static constexpr int kGenerations = kTileWidth - 4;

  TileSchedule(BitTiles& tiles, const Kernel& kernel) : tiles_(tiles), kernel_(kernel) {}

  // Notes that a tile has Wakes which did not come from Run.
  void Add(BitTiles::Id id) { awake_.push_back(id); }
  // Plans the next kGenerations, from the Wakes of the buffer `present`. It adds the tiles that
  // they may need. If that fails, it can be called again.
  absl::Status Plan(int present, const Interrupt& interrupt);

  std::span<const BitTiles::Id> tiles() const { return awake_; }
  bool Holds(BitTiles::Id id) const { return id < band_of_.size() && band_of_[id] != kAsleep; }
  // About how many strips a generation computes.
  size_t work() const { return work_; }

  // Runs some of the planned generations on `threads` of the team.
  void Run(const CircuitPair& circuits, int present, int generations, ThreadPool::Team& team,
           int threads);

 private:
  static constexpr int16_t kAsleep = -1;

  struct Band {
    std::vector<BitTiles::Id> edge;
    std::vector<BitTiles::Id> inside;
  };
  struct alignas(64) Progress {
    std::atomic<int> edges_done = 0;  // In generations.
  };

  size_t WorkOf(BitTiles::Id id, int present) const;
  void Divide(int threads, int present);
  void Compute(std::span<const BitTiles::Id> ids, const Circuit& circuit, int present) const;

  BitTiles& tiles_;
  const Kernel kernel_;
  std::vector<BitTiles::Id> awake_;
  std::vector<int16_t> band_of_;  // For each tile.
  std::vector<Band> bands_;
  size_t work_ = 0;
};

}  // namespace lifescope
