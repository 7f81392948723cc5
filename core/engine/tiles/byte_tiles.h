#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/box.h"
#include "base/hash_map.h"
#include "base/mapping.h"
#include "engine/engine.h"
#include "kernels/byte_kernel.h"

namespace lifescope {

// The cells of a pattern as bytes, in square tiles that are kept only where they are needed. Each
// tile has a few buffers, to hold as many generations. A tile that does not exist is empty in all.
class ByteTiles {
 public:
  using TileId = uint32_t;
  static constexpr int kMostBuffers = 3;

  // The most tiles that fit the engine's budget.
  static size_t MaxTiles(const Engine& engine, int level, int buffers);
  // Enough for any budget that the engine may later have.
  static size_t BytesToReserve(const Engine& engine, int level, int buffers);

  // A tile is 2^`level` cells across. `memory` has BytesToReserve.
  ByteTiles(Engine& engine, int level, int buffers, Mapping memory);
  ByteTiles(const ByteTiles&) = delete;
  ByteTiles& operator=(const ByteTiles&) = delete;
  ~ByteTiles();

  static size_t BytesOfTile(int level, int buffers) { return size_t{1} * buffers << 2 * level; }
  int side() const { return 1 << level_; }
  size_t size() const { return tile_at_.size(); }
  // Ids are below this. Those that are not in use have empty cells.
  TileId end() const { return static_cast<TileId>(tiles_.size()); }
  const Box& box(TileId id) const { return tiles_[id].box; }
  ByteRows cells(TileId id, int buffer) const {
    return {memory_.As<uint8_t>() + ((size_t{id} * buffers_ + buffer) << 2 * level_), side()};
  }

  // Calls `visit` with the part of `area` that is in each tile, whether that exists or not.
  template <typename Visit>
  void ForEachPart(const Box& area, Visit visit) const {
    if (area.empty()) return;
    for (int64_t y = area.top >> level_ << level_; y < area.bottom; y += side()) {
      for (int64_t x = area.left >> level_ << level_; x < area.right; x += side()) {
        visit(area.Within({x, y, x + side(), y + side()}));
      }
    }
  }
  // The tile that holds `part`.
  const TileId* Find(const Box& part) const { return tile_at_.Find(PlaceOf(part)); }
  // The same, made if need be. It fails with ResourceExhausted if there is no room.
  absl::StatusOr<TileId> FindOrAdd(const Box& part, const Interrupt& interrupt);
  // Does nothing unless all of its buffers are empty.
  void RemoveIfEmpty(TileId id);

  // Copies out any cells. Several threads may call it at once.
  void Read(const Box& area, int buffer, ByteRows out) const;

  // Whoever changes cells must say where. Here and in a summary, boxes count from the tile's
  // corner.
  void NoteChange(TileId id, int buffer, const Box& changed) {
    tiles_[id].summaries[buffer].bounds.Include(changed);
    tiles_[id].stale[buffer] = true;
  }
  const CellSummary& SummaryOf(TileId id, int buffer);
  // Its bounds, counted like any other cells.
  Box BoundsOf(TileId id, int buffer) {
    return SummaryOf(id, buffer).bounds.MovedBy(box(id).left, box(id).top);
  }

 private:
  using Place = std::pair<int64_t, int64_t>;

  struct Tile {
    Box box;  // Empty if the id is not in use.
    // A stale summary has bounds that may be too large, and no population.
    std::array<CellSummary, kMostBuffers> summaries;
    std::array<bool, kMostBuffers> stale{};
  };

  Place PlaceOf(const Box& part) const { return {part.left >> level_, part.top >> level_}; }
  absl::Status MakeRoomForOneMore(const Interrupt& interrupt);

  Engine& engine_;
  const int level_;
  const int buffers_;
  Mapping memory_;
  size_t charged_tiles_ = 0;
  std::vector<Tile> tiles_;
  std::vector<TileId> free_tiles_;
  HashMap<Place, TileId> tile_at_;
};

}  // namespace lifescope
