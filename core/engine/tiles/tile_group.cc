#include "engine/tiles/tile_group.h"

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "base/compiler.h"

namespace lifescope {
namespace {

// ThreadSanitizer would make the kernels fifty times as slow, so it does not see into them. This
// shows it which strips a step reads and writes.
void ShowToSanitizer([[maybe_unused]] std::span<const StripJob> jobs,
                     [[maybe_unused]] const volatile StripWord* from,
                     [[maybe_unused]] volatile StripWord* to) {
#ifdef LIFESCOPE_SANITIZE_THREAD
  for (const StripJob& job : jobs) {
    for (const uint32_t word : job) [[maybe_unused]]
      const StripWord read = from[word];
    to[job[kMiddleOfNine]] = StripWord{to[job[kMiddleOfNine]]};
  }
#endif
}

}  // namespace

void TileGroup::Add(BitTiles::Id id) {
  members_.push_back({id});
  jobs_.reserve(members_.capacity() * kStripsInTile);
}

void TileGroup::ListJobs() {
  jobs_.clear();
  for (auto& [id, strips] : members_) {
    const std::array<BitTiles::Id, 9>& around = tiles_.neighbourhood(id);
    strips = Wakes::StripsWoken([&](int i) { return tiles_.wakes(around[i]); });
    for (unsigned left = strips; left != 0; left &= left - 1) {
      StripJob job;
      LIFESCOPE_UNROLL(3)
      for (unsigned y = 0; y < 3; ++y) {
        // Counted from the top of the tile above.
        const unsigned strip = std::countr_zero(left) + kStripsInTile - 1 + y;
        LIFESCOPE_UNROLL(3)
        for (unsigned x = 0; x < 3; ++x) {
          job[3 * y + x] =
              BitTiles::FirstWordOf(around[strip / kStripsInTile * 3 + x], strip % kStripsInTile);
        }
      }
      jobs_.push_back(job);
    }
  }
}

void TileGroup::StepLastTurn(const Circuit& circuit) {
  for (const Member& member : members_) tiles_.wakes(member.id) = {};
  std::array<StripReach, 256> reaches;
  for (std::span<const StripJob> left = jobs_; !left.empty();) {
    const std::span<const StripJob> jobs = left.first(std::min(left.size(), reaches.size()));
    kernel_.step_strips(circuit, jobs, tiles_.words(1), tiles_.words(0), reaches.data());
    for (size_t i = 0; i < jobs.size(); ++i) {
      const auto [id, strip] = BitTiles::StripAt(jobs[i][kMiddleOfNine]);
      tiles_.wakes(id) |= Wakes::Of(strip, reaches[i]);
    }
    left = left.subspan(jobs.size());
  }
}

void TileGroup::Step(const Circuit& circuit, int turn) {
  static_assert(kRound % 2 == 0);
  const int next = 1 - turn % 2;
  if (turn == 0) ListJobs();
  for (const auto [id, strips] : members_) tiles_.NoteWritten(id, next, strips);
  ShowToSanitizer(jobs_, tiles_.words(1 - next), tiles_.words(next));
  if (turn == kRound - 1) return StepLastTurn(circuit);
  kernel_.step_strips(circuit, jobs_, tiles_.words(1 - next), tiles_.words(next), nullptr);
}

void TileGroup::Count(int buffer) {
  for (const Member& member : members_) tiles_.PopulationOf(member.id, buffer);
}

}  // namespace lifescope
