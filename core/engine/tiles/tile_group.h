#pragma once

#include <vector>

#include "engine/tiles/bit_tiles.h"
#include "kernels/kernel.h"

namespace lifescope {

// Some tiles that one thread computes. Only Add allocates.
class alignas(64) TileGroup {
 public:
  TileGroup(BitTiles& tiles, const Kernel& kernel) : tiles_(tiles), kernel_(kernel) {}

  void Clear() {
    members_.clear();
    jobs_.clear();
  }
  void Add(BitTiles::Id id);

  // Advances the group from generation `turn` of a round, which is in buffer `turn % 2`. The first
  // turn reads the Wakes of the tiles and their neighbours, and the last replaces the tiles' own.
  void Step(const Circuit& circuit, int turn);
  // Brings the tiles' populations up to date.
  void Count(int buffer);

 private:
  struct Member {
    BitTiles::Id id;
    unsigned strips = 0;  // Those that this round computes.
  };

  void ListJobs();
  void StepLastTurn(const Circuit& circuit);

  BitTiles& tiles_;
  const Kernel& kernel_;
  std::vector<Member> members_;
  std::vector<StripJob> jobs_;
};

}  // namespace lifescope
