#include "engine/tiles/tile_schedule.h"

#include <algorithm>
#include <bit>

#include "base/spin_wait.h"
#include "base/status.h"

namespace lifescope {

using TileId = BitTiles::Id;

// Looking at a tile counts as one strip.
size_t TileSchedule::WorkOf(TileId id) const {
  return 1 + std::popcount(tiles_.wakes(id).own_strips());
}

absl::Status TileSchedule::Plan(const Interrupt& interrupt) {
  constexpr int kStripsInReach = (kGenerations + kStripHeight - 1) / kStripHeight;
  std::vector<TileId> in_reach;
  for (const TileId id : awake_) {
    const unsigned strips = tiles_.wakes(id).own_strips();
    if (strips == 0) continue;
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
    work_ += WorkOf(id);
  }
  std::ranges::sort(awake_, {}, [&](TileId id) { return tiles_.place(id); });
  return absl::OkStatus();
}

void TileSchedule::AssignBands(int bands) {
  shares_.Resize(bands);
  if (std::ssize(busy_) == bands && std::ranges::min(busy_) > Seconds(0)) shares_.Rebalance(busy_);
  busy_.assign(bands, {});
  int16_t band = 0;
  double room = shares_[0];
  for (const TileId id : awake_) {
    while (room <= 0 && band + 1 < bands) room += shares_[++band];
    band_of_[id] = band;
    room -= static_cast<double>(WorkOf(id)) / static_cast<double>(work_);
  }
}

void TileSchedule::Divide(int bands) {
  AssignBands(bands);
  while (std::ssize(bands_) > bands) bands_.pop_back();
  while (std::ssize(bands_) < bands) bands_.push_back({{tiles_, kernel_}, {tiles_, kernel_}});
  for (Band& band : bands_) {
    band.edge.Clear();
    band.inside.Clear();
  }
  for (const TileId id : awake_) {
    const bool on_edge =
        bands > 1 && std::ranges::any_of(tiles_.neighbourhood(id), [&](TileId other) {
          return Holds(other) && band_of_[other] != band_of_[id];
        });
    Band& band = bands_[band_of_[id]];
    (on_edge ? band.edge : band.inside).Add(id);
  }
  generations_done_ = 0;
}

void TileSchedule::Run(const CircuitPair& circuits, int generations, bool count,
                       ThreadPool::Team& team, int threads) {
  std::vector<Progress> progress(threads);
  team.Together(threads, [&](int thread) {
    const auto for_own_bands = [&](auto work) {
      for (size_t band = thread; band < bands_.size(); band += threads) work(bands_[band]);
    };
    const Stopwatch working;
    Seconds waited{};
    for (int done = 0; done < generations; ++done) {
      // Other threads have then written the edges that this one reads, and read those that it
      // writes.
      for (const Progress& other : progress) {
        const auto caught_up = [&] {
          return other.edges_done.load(std::memory_order_acquire) >= done;
        };
        if (caught_up()) continue;
        const Stopwatch waiting;
        SpinUntil(caught_up);
        waited += waiting.Elapsed();
      }
      const Circuit& circuit = *circuits[done % 2];
      const int turn = (generations_done_ + done) % kRound;
      for_own_bands([&](Band& band) { band.edge.Step(circuit, turn); });
      progress[thread].edges_done.store(done + 1, std::memory_order_release);
      for_own_bands([&](Band& band) { band.inside.Step(circuit, turn); });
    }
    if (count) {
      for_own_bands([&](Band& band) {
        band.inside.Count((generations_done_ + generations) % 2);
        band.edge.Count((generations_done_ + generations) % 2);
      });
    }
    if (threads == bands()) busy_[thread] += working.Elapsed() - waited;
  });
  generations_done_ += generations;
}

}  // namespace lifescope
