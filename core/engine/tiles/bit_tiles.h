#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "base/hash_map.h"
#include "base/interrupt.h"
#include "base/mapping.h"
#include "engine/tiles/wakes.h"
#include "kernels/kernel.h"
#include "store/node_store.h"

namespace lifescope {

// The tiles of a TileStepper, within the budget. Each has two buffers of cells, which start empty.
class BitTiles {
 public:
  // Tile 0 stands for every tile that does not exist. It stays empty, and wakes nothing.
  using Id = uint32_t;
  // A row and a column of tiles, in that order so that places sort into rows.
  using Place = std::pair<int64_t, int64_t>;

  // The two buffers of a tile lie side by side.
  static constexpr uint32_t kWordsInBuffer = kStripsInTile * kWordsInStrip;
  static constexpr uint32_t kWordsPerTile = 2 * kWordsInBuffer;
  static constexpr size_t kBytesOfCells = kWordsPerTile * sizeof(StripWord);
  // Where a strip is in the `words` of either buffer, and the reverse.
  static uint32_t FirstWordOf(Id id, unsigned strip) {
    return id * kWordsPerTile + strip * kWordsInStrip;
  }
  static std::pair<Id, int> StripAt(uint32_t word) {
    return {word / kWordsPerTile, word % kWordsPerTile / kWordsInStrip};
  }

  static size_t MaxTiles(const NodeStore& store);
  // Enough for any budget that the store may later have.
  static size_t BytesToReserve(const NodeStore& store);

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
  StripWord* words(int buffer) const {
    return bits_.As<StripWord>() + size_t{kWordsInBuffer} * buffer;
  }
  StripRows Read(Id id, int buffer, int strip) const {
    return kernel_.read_strip(words(buffer) + FirstWordOf(id, strip));
  }
  // Whatever this changes wakes the strips near it.
  void Write(Id id, int buffer, int strip, const StripRows& rows);
  // From the end of the last round.
  Wakes& wakes(Id id) { return records_[id].wakes; }

  // Strips that change must be noted, so that they are counted again.
  void NoteWritten(Id id, int buffer, unsigned strips) {
    records_[id].counts[buffer].stale |= strips;
  }
  int PopulationOf(Id id, int buffer) { return Counted(id, buffer).total; }
  // The strips that are not empty.
  unsigned LiveStripsOf(Id id, int buffer) { return Counted(id, buffer).live; }

 private:
  struct Tile {
    std::array<Id, 9> neighbourhood{};
    Place place;
  };
  struct Count {
    std::array<uint16_t, kStripsInTile> strips{};
    uint16_t total = 0;
    uint16_t live = 0;
    unsigned stale = 0;
  };
  // Threads write these, so no two tiles share a cache line.
  struct alignas(64) Record {
    Wakes wakes;
    std::array<Count, 2> counts;
  };

  const Count& Counted(Id id, int buffer);
  absl::Status MakeRoomForOne(const Interrupt& interrupt);

  std::shared_ptr<NodeStore> store_;
  const Kernel kernel_;
  Mapping bits_;
  size_t charged_tiles_ = 0;
  std::vector<Tile> tiles_ = std::vector<Tile>(1);
  std::vector<Record> records_ = std::vector<Record>(1);
  std::vector<Id> free_;
  HashMap<Place, Id> at_;
};

}  // namespace lifescope
