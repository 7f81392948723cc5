#include "engine/tiles/byte_tiles.h"

#include <algorithm>
#include <cstring>

#include "base/numbers.h"
#include "base/status.h"

namespace lifescope {
namespace {

// A tile's share of the tables, those of its stepper included.
constexpr size_t kTableBytesOfTile = 640;

// `width` is a constant where that is common, so that the copy of a row needs no call.
template <typename Width>
void CopyRows(ByteRows from, ByteRows to, Width width, int64_t height) {
  for (int64_t y = 0; y < height; ++y) std::memcpy(to.At(0, y), from.At(0, y), width);
}

// The rest of the budget must hold the trees that the tiles came from and turn into.
size_t ByteTilesIn(size_t budget, size_t tile_bytes) {
  return budget / 2 / (tile_bytes + kTableBytesOfTile);
}

}  // namespace

size_t ByteTiles::MaxTiles(const Engine& engine, int level, int buffers) {
  return ByteTilesIn(engine.store()->budget_bytes(), BytesOfTile(level, buffers));
}

size_t ByteTiles::BytesToReserve(const Engine& engine, int level, int buffers) {
  const size_t tile_bytes = BytesOfTile(level, buffers);
  return (ByteTilesIn(engine.store()->greatest_budget(), tile_bytes) + 1) * tile_bytes;
}

ByteTiles::ByteTiles(Engine& engine, int level, int buffers, Mapping memory)
    : engine_(engine), level_(level), buffers_(buffers), memory_(std::move(memory)) {}

ByteTiles::~ByteTiles() {
  engine_.store()->Refund(charged_tiles_ * (BytesOfTile(level_, buffers_) + kTableBytesOfTile));
}

absl::Status ByteTiles::MakeRoomForOneMore(const Interrupt& interrupt) {
  if (tiles_.size() < charged_tiles_) return absl::OkStatus();
  const size_t most = MaxTiles(engine_, level_, buffers_);
  if (tiles_.size() >= most) {
    return absl::ResourceExhaustedError("the grid's cells do not fit in the memory budget of " +
                                        FormatBytes(engine_.store()->budget_bytes()));
  }
  RETURN_IF_ERROR(interrupt.Check());
  const size_t tile_bytes = BytesOfTile(level_, buffers_);
  const size_t charged = std::min(tiles_.size() + 1 + (size_t{256} << 10) / tile_bytes, most);
  // A kernel may read a little past the last tile.
  if (!memory_.CommitUpTo((charged + 1) * tile_bytes)) return OutOfMemory();
  RETURN_IF_ERROR(engine_.store()->Charge(
      (charged - charged_tiles_) * (tile_bytes + kTableBytesOfTile), interrupt));
  charged_tiles_ = charged;
  return absl::OkStatus();
}

absl::StatusOr<ByteTiles::TileId> ByteTiles::FindOrAdd(const Box& part,
                                                       const Interrupt& interrupt) {
  if (const TileId* found = Find(part)) return *found;
  if (free_tiles_.empty()) {
    RETURN_IF_ERROR(MakeRoomForOneMore(interrupt));
    free_tiles_.push_back(end());
    tiles_.emplace_back();
  }
  const TileId id = free_tiles_.back();
  free_tiles_.pop_back();
  const auto [x, y] = PlaceOf(part);
  tile_at_.Insert({x, y}, id);
  tiles_[id].box = Box{0, 0, side(), side()}.MovedBy(x * side(), y * side());
  return id;
}

void ByteTiles::RemoveIfEmpty(TileId id) {
  if (box(id).empty()) return;
  for (int buffer = 0; buffer < buffers_; ++buffer) {
    if (SummaryOf(id, buffer).population != 0) return;
  }
  free_tiles_.push_back(id);
  tile_at_.Erase(PlaceOf(box(id)));
  tiles_[id].box = {};
}

void ByteTiles::Read(const Box& area, int buffer, ByteRows out) const {
  static constexpr std::array<uint8_t, 4096> kEmptyRow{};
  ForEachPart(area, [&](const Box& part) {
    const TileId* id = Find(part);
    const ByteRows from =
        id == nullptr ? ByteRows{const_cast<uint8_t*>(kEmptyRow.data()), 0}
                      : cells(*id, buffer).From(part.left - box(*id).left, part.top - box(*id).top);
    const ByteRows to = out.From(part.left - area.left, part.top - area.top);
    if (part.width() == 1)
      return CopyRows(from, to, std::integral_constant<int, 1>(), part.height());
    if (part.width() == 64) {
      return CopyRows(from, to, std::integral_constant<int, 64>(), part.height());
    }
    CopyRows(from, to, part.width(), part.height());
  });
}

const CellSummary& ByteTiles::SummaryOf(TileId id, int buffer) {
  CellSummary& summary = tiles_[id].summaries[buffer];
  if (std::exchange(tiles_[id].stale[buffer], false)) {
    summary = engine_.kernel().bytes.summarise(cells(id, buffer), summary.bounds);
  }
  return summary;
}

}  // namespace lifescope
