#include "engine/tiles/tile_schedule.h"

#include <algorithm>
#include <bit>

#include "base/spin_wait.h"
#include "base/status.h"

namespace lifescope {

using TileId = BitTiles::Id;

// Looking at a tile counts as one strip.
size_t TileSchedule::WorkOf(TileId id, int present) const {
  return 1 + std::popcount(tiles_.record(id, present).wakes.own_strips());
}

absl::Status TileSchedule::Plan(int present, const Interrupt& interrupt) {
  constexpr int kStripsInReach = (kGenerations + kStripHeight - 1) / kStripHeight;
  // Older Wakes are of no more use, and a tile that falls asleep would keep them for ever.
  std::vector<TileId> changed;
  for (const TileId id : awake_) {
    tiles_.record(id, 1 - present).wakes = {};
    if (tiles_.record(id, present).wakes != Wakes()) changed.push_back(id);
  }
  std::vector<TileId> in_reach;
  for (const TileId id : changed) {
    const unsigned strips = tiles_.record(id, present).wakes.own_strips();
    const bool near_top = std::countr_zero(strips) < kStripsInReach;
    const bool near_bottom = strips >> (kStripsInTile - kStripsInReach) != 0;
    for (int i = near_top ? 0 : 3; i < (near_bottom ? 9 : 6); ++i) {
      ASSIGN_OR_RETURN(const TileId neighbour, tiles_.FindOrAddNeighbour(id, i, interrupt));
      in_reach.push_back(neighbour);
    }
  }

  band_of_.resize(tiles_.end(), kAsleep);
  for (const TileId id : awake_) band_of_[id] = kAsleep;
  awake_.clear();
  work_ = 0;
  for (const TileId id : in_reach) {
    if (std::exchange(band_of_[id], 0) != kAsleep) continue;
    awake_.push_back(id);
    work_ += WorkOf(id, present);
  }
  std::ranges::sort(awake_, {}, [&](TileId id) { return tiles_.place(id); });
  bands_.clear();
  return absl::OkStatus();
}

void TileSchedule::Divide(int threads, int present) {
  size_t total = 0;
  for (const TileId id : awake_) total += WorkOf(id, present);
  size_t before = 0;
  for (const TileId id : awake_) {
    band_of_[id] = static_cast<int16_t>(before * threads / total);
    before += WorkOf(id, present);
  }
  bands_.assign(threads, {});
  for (const TileId id : awake_) {
    const bool on_edge = std::ranges::any_of(tiles_.neighbourhood(id), [&](TileId other) {
      return Holds(other) && band_of_[other] != band_of_[id];
    });
    Band& band = bands_[band_of_[id]];
    (on_edge ? band.edge : band.inside).push_back(id);
  }
}

void TileSchedule::Compute(std::span<const TileId> ids, const Circuit& circuit, int present) const {
  std::array<TileJob, 64> jobs;
  size_t count = 0;
  constexpr size_t kAhead = 6;
  for (size_t place = 0; place < ids.size(); ++place) {
    tiles_.Prefetch(ids[std::min(place + kAhead, ids.size() - 1)], present);
    const TileId id = ids[place];
    const std::array<TileId, 9>& around = tiles_.neighbourhood(id);
    const unsigned strips =
        Wakes::StripsWoken([&](int i) { return tiles_.record(around[i], present).wakes; });
    BitTiles::Record& record = tiles_.record(id, 1 - present);
    record = {.uncounted = record.uncounted | strips};
    jobs[count] = {&tiles_.bits_around(id, present), &tiles_.bits(id, 1 - present), &record.wakes,
                   strips};
    count += size_t{strips != 0};
    if (count == jobs.size()) kernel_.step_tiles(circuit, {jobs.data(), std::exchange(count, 0)});
  }
  kernel_.step_tiles(circuit, {jobs.data(), count});
}

void TileSchedule::Run(const CircuitPair& circuits, int present, int generations,
                       ThreadPool::Team& team, int threads) {
  if (threads == 1) {
    for (int done = 0; done < generations; ++done)
      Compute(awake_, *circuits[done % 2], (present + done) % 2);
    return;
  }
  if (std::ssize(bands_) != threads) Divide(threads, present);
  std::vector<Progress> progress(threads);
  team.Together(threads, [&](int thread) {
    for (int done = 0; done < generations; ++done) {
      // Other threads have then written the edges that this one reads, and read those that it
      // writes.
      for (const Progress& other : progress) {
        SpinUntil([&] { return other.edges_done.load(std::memory_order_acquire) >= done; });
      }
      Compute(bands_[thread].edge, *circuits[done % 2], (present + done) % 2);
      progress[thread].edges_done.store(done + 1, std::memory_order_release);
      Compute(bands_[thread].inside, *circuits[done % 2], (present + done) % 2);
    }
  });
}

}  // namespace lifescope
