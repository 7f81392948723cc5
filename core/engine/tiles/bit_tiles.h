#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "base/box.h"
#include "base/compiler.h"
#include "base/hash_map.h"
#include "base/interrupt.h"
#include "base/mapping.h"
#include "engine/kernels/kernel.h"
#include "store/node_store.h"

namespace lifescope {

// The tiles of a TileStepper, within the budget. Each has two buffers of cells, which start empty.
class BitTiles {
 public:
  // Tile 0 stands for every tile that does not exist. It stays empty, and wakes nothing.
  using Id = uint32_t;
  // A row and a column of tiles, in that order so that places sort into rows.
  using Place = std::pair<int64_t, int64_t>;

  // What the stepper keeps beside each buffer.
  struct Record {
    Wakes wakes;             // From the last time that the buffer was overwritten.
    unsigned uncounted = 0;  // The strips that may have changed since they were counted.
  };

  static size_t MaxTiles(const NodeStore& store);
  static size_t BytesToReserve(const NodeStore& store) {
    return MaxTiles(store) * 2 * sizeof(TileBits);
  }

  BitTiles(std::shared_ptr<NodeStore> store, const Kernel& kernel, Mapping bits);
  BitTiles(const BitTiles&) = delete;
  BitTiles& operator=(const BitTiles&) = delete;
  ~BitTiles();

  // Every id is below this. One that is free acts like tile 0.
  Id end() const { return static_cast<Id>(tiles_.size()); }
  size_t size() const { return at_.size(); }

  // Each fails with ResourceExhausted if there is no room for another tile.
  absl::StatusOr<Id> FindOrAdd(Place place, const Interrupt& interrupt);
  // `i` is a place in a tile's neighbourhood.
  absl::StatusOr<Id> FindOrAddNeighbour(Id id, int i, const Interrupt& interrupt);
  void RemoveIfEmpty(Id id);

  Place place(Id id) const { return tiles_[id].place; }
  // In reading order, with the tile itself in the middle.
  const std::array<Id, 9>& neighbourhood(Id id) const { return tiles_[id].neighbourhood; }
  TileBits& bits(Id id, int buffer) const { return bits_.As<TileBits>()[size_t{id} * 2 + buffer]; }
  const TileNeighbourhood& bits_around(Id id, int buffer) const { return tiles_[id].bits[buffer]; }
  Record& record(Id id, int buffer) { return records_[id].buffers[buffer]; }
  // Row `y` of a tile.
  uint64_t& row(Id id, int buffer, int y) const {
    return bits(id, buffer).strips[y / kStripHeight][kernel_.WordOfRow(y % kStripHeight)];
  }

  void Prefetch(Id id, int buffer) const {
    LIFESCOPE_PREFETCH(&tiles_[id].neighbourhood);
    LIFESCOPE_PREFETCH(&tiles_[id].bits[buffer][4]);
    LIFESCOPE_PREFETCH(&records_[id]);
  }

  int PopulationOf(Id id, int buffer);
  // Within the tile, which must not be empty.
  Box BoundsOf(Id id, int buffer);

 private:
  struct Tile {
    std::array<Id, 9> neighbourhood{};
    std::array<TileNeighbourhood, 2> bits{};
    Place place;
  };
  // Threads write these, so no two tiles share a cache line.
  struct alignas(64) Records {
    std::array<Record, 2> buffers;
  };
  struct Count {
    StripCounts strips{};
    int total = 0;
  };

  void Link(Id id, int i, Id neighbour);
  absl::Status MakeRoomForOne(const Interrupt& interrupt);

  std::shared_ptr<NodeStore> store_;
  const Kernel kernel_;
  Mapping bits_;
  size_t charged_tiles_ = 0;
  std::vector<Tile> tiles_ = std::vector<Tile>(1);
  std::vector<Records> records_ = std::vector<Records>(1);
  std::vector<std::array<Count, 2>> counts_ = std::vector<std::array<Count, 2>>(1);
  std::vector<Id> free_;
  HashMap<Place, Id> at_;
};

}  // namespace lifescope
