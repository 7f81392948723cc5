#include "engine/tiles/bit_tiles.h"

#include <algorithm>

#include "base/status.h"
#include "engine/tiles/tile_loading.h"

namespace lifescope {
namespace {

// Two buffers, and the tile's share of the tables, those of a capture included.
constexpr size_t kBytesPerTile = BitTiles::kBytesOfCells + 1024;
// A generation cannot be interrupted, so it must stay short.
constexpr size_t kMostTiles = size_t{1} << 17;

BitTiles::Place Beside(BitTiles::Place place, int i) {
  return {place.first + i / 3 - 1, place.second + i % 3 - 1};
}

// The rest of the budget must hold the trees that the tiles came from and turn into.
size_t BitTilesIn(size_t budget) { return std::min(budget / 3 / kBytesPerTile, kMostTiles); }

}  // namespace

size_t BitTiles::MaxTiles(const NodeStore& store) { return BitTilesIn(store.budget_bytes()); }

size_t BitTiles::BytesToReserve(const NodeStore& store) {
  return BitTilesIn(store.greatest_budget()) * kBytesOfCells;
}

BitTiles::BitTiles(std::shared_ptr<NodeStore> store, const Kernel& kernel, Mapping bits)
    : store_(std::move(store)), kernel_(kernel), bits_(std::move(bits)) {}

BitTiles::~BitTiles() { store_->Refund(charged_tiles_ * kBytesPerTile); }

absl::Status BitTiles::MakeRoomForOne(const Interrupt& interrupt) {
  const size_t needed = size() + 2;
  if (needed <= charged_tiles_) return absl::OkStatus();
  if (needed > MaxTiles(*store_)) return TooLargeForTiles();
  RETURN_IF_ERROR(interrupt.Check());
  const size_t charged = std::min(needed + 64, MaxTiles(*store_));
  if (!bits_.CommitUpTo(charged * kBytesOfCells)) return OutOfMemory();
  RETURN_IF_ERROR(store_->Charge((charged - charged_tiles_) * kBytesPerTile, interrupt));
  charged_tiles_ = charged;
  return absl::OkStatus();
}

absl::StatusOr<BitTiles::Id> BitTiles::FindOrAdd(Place place, const Interrupt& interrupt) {
  if (const Id* found = at_.Find(place)) return *found;
  RETURN_IF_ERROR(MakeRoomForOne(interrupt));
  if (free_.empty()) {
    free_.push_back(end());
    tiles_.emplace_back();
    records_.emplace_back();
  }
  const Id id = free_.back();
  free_.pop_back();
  at_.Insert(place, id);
  tiles_[id] = {.place = place};
  for (int i = 0; i < 9; ++i) {
    if (const Id* found = at_.Find(Beside(place, i))) {
      tiles_[id].neighbourhood[i] = *found;
      tiles_[*found].neighbourhood[8 - i] = id;
    }
  }
  return id;
}

absl::StatusOr<BitTiles::Id> BitTiles::FindOrAddNeighbour(Id id, int i,
                                                          const Interrupt& interrupt) {
  if (const Id neighbour = neighbourhood(id)[i]; neighbour != 0) return neighbour;
  return FindOrAdd(Beside(place(id), i), interrupt);
}

void BitTiles::RemoveIfEmpty(Id id) {
  const std::array<Id, 9> around = neighbourhood(id);
  if (around[kMiddleOfNine] == 0 || PopulationOf(id, 0) != 0 || PopulationOf(id, 1) != 0) return;
  free_.push_back(id);
  for (int i = 0; i < 9; ++i) tiles_[around[i]].neighbourhood[8 - i] = 0;
  at_.Erase(place(id));
}

void BitTiles::Write(Id id, int buffer, int strip, const StripRows& rows) {
  wakes(id) |= Wakes::Of(strip, kernel_.write_strip(rows, words(buffer) + FirstWordOf(id, strip)));
  NoteWritten(id, buffer, 1U << strip);
}

const BitTiles::Count& BitTiles::Counted(Id id, int buffer) {
  Count& count = records_[id].counts[buffer];
  if (count.stale == 0) return count;
  kernel_.count_strips(words(buffer) + FirstWordOf(id, 0), std::exchange(count.stale, 0),
                       count.strips.data());
  count.total = count.live = 0;
  for (int strip = 0; strip < kStripsInTile; ++strip) {
    count.total += count.strips[strip];
    count.live |= unsigned{count.strips[strip] != 0} << strip;
  }
  return count;
}

}  // namespace lifescope
