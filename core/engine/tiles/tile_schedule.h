#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/hashlife/thread_pool.h"
#include "engine/tiles/band_shares.h"
#include "engine/tiles/bit_tiles.h"
#include "engine/tiles/tile_group.h"

namespace lifescope {

// The tiles that a change could reach in the next few generations, and which thread computes each.
// No other tile is looked at, so one that sleeps costs nothing.
//
// Each thread keeps to one band of tiles, which then stays in its cache. In each generation it
// computes the tiles at the edge of its band first. The other threads wait only for those, so they
// seldom wait at all.
class TileSchedule {
 public:
  TileSchedule(BitTiles& tiles, const Kernel& kernel) : tiles_(tiles), kernel_(kernel) {}
  TileSchedule(const TileSchedule&) = delete;
  TileSchedule& operator=(const TileSchedule&) = delete;

  // Notes that a tile has Wakes which did not come from Run.
  void Add(BitTiles::Id id) { awake_.push_back(id); }
  // Plans some rounds, once the last plan has run out. It adds the tiles that they may need. If
  // that fails, it can be called again. Divide must follow.
  absl::Status Plan(const Interrupt& interrupt);
  void Divide(int bands);

  std::span<const BitTiles::Id> tiles() const { return awake_; }
  bool Holds(BitTiles::Id id) const { return id < band_of_.size() && band_of_[id] != kAsleep; }
  // About how many strips a generation computes.
  size_t work() const { return work_; }
  int bands() const { return static_cast<int>(bands_.size()); }
  int generations_left() const { return kGenerations - generations_done_; }

  // Runs some of the planned generations on `threads` of the team. If `count`, they also count the
  // cells of the last one, which are in their caches.
  void Run(const CircuitPair& circuits, int generations, bool count, ThreadPool::Team& team,
           int threads);

 private:
  // A change cannot cross a tile in this time.
  static constexpr int kGenerations = kTileWidth - kRound;
  static_assert(kGenerations % kRound == 0);
  static constexpr int16_t kAsleep = -1;

  struct Band {
    TileGroup edge;
    TileGroup inside;
  };
  struct alignas(64) Progress {
    std::atomic<int> edges_done = 0;  // In generations.
  };

  size_t WorkOf(BitTiles::Id id) const;
  void AssignBands(int bands);

  BitTiles& tiles_;
  const Kernel kernel_;
  std::vector<BitTiles::Id> awake_;
  std::vector<int16_t> band_of_;  // For each tile.
  std::vector<Band> bands_;
  BandShares shares_;
  std::vector<Seconds> busy_;  // For each band, while it has had a thread to itself in this plan.
  size_t work_ = 0;
  int generations_done_ = kGenerations;
};

}  // namespace lifescope
