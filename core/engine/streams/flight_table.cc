#include "engine/streams/flight_table.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "store/node_hash.h"

namespace lifescope {
namespace {

constexpr size_t kHashes = size_t{1} << 16;
constexpr size_t kAllowance = size_t{8} << 20;

uint32_t HashOf(const Flight& flight) {
  uint64_t mixed = flight.headings;
  for (const Lanes lanes : flight.lanes) {
    for (const LaneRange range : lanes) {
      mixed = std::rotl((mixed + std::bit_cast<uint64_t>(range)) * node_hash::kOdd2, 29);
    }
  }
  return static_cast<uint32_t>(node_hash::FoldedProduct(mixed, node_hash::kOdd1));
}

bool operator==(const Flight& a, const Flight& b) {
  return a.headings == b.headings && std::ranges::equal(a.lanes[0], b.lanes[0]) &&
         std::ranges::equal(a.lanes[1], b.lanes[1]);
}

}  // namespace

size_t FlightTable::BytesToReserve(const NodeStore& store) {
  return kAllowance + store.budget_bytes() / 16;
}

FlightTable::FlightTable(NodeStore& store, Mapping records)
    : records_(std::move(records)),
      capacity_(BytesToReserve(store) / sizeof(LaneRange)),
      by_hash_(kHashes),
      memory_(&store, kAllowance) {}

Flight FlightTable::Get(Id id) const {
  if (id <= kGrounded) return {};
  const LaneRange* record = records_.As<LaneRange>() + id;
  const auto header = std::bit_cast<Header>(*record);
  return {header.headings,
          {Lanes(record + 1, header.ranges[0]),
           Lanes(record + 1 + header.ranges[0], header.ranges[1])}};
}

FlightTable::Id FlightTable::Insert(const Flight& flight) {
  if (flight.headings == 0) return kGrounded;
  std::atomic<Id>& last = by_hash_[HashOf(flight) % kHashes];
  Id id = last.load(std::memory_order_acquire);
  if (Get(id) == flight) return id;
  id = Append(flight);
  last.store(id, std::memory_order_release);
  return id;
}

FlightTable::Id FlightTable::Append(const Flight& flight) {
  const auto& [first, second] = flight.lanes;
  const size_t size = 1 + first.size() + second.size();
  const std::lock_guard lock(mutex_);
  if (full() || end_ + size > capacity_ ||
      !records_.CommitUpTo((end_ + size) * sizeof(LaneRange)) ||
      !memory_.TryGrow(size * sizeof(LaneRange))) {
    full_ = true;
    return kGrounded;
  }
  LaneRange* record = records_.As<LaneRange>() + end_;
  *record = std::bit_cast<LaneRange>(
      Header{flight.headings,
             {static_cast<uint16_t>(first.size()), static_cast<uint16_t>(second.size())}});
  std::ranges::copy(second, std::ranges::copy(first, record + 1).out);
  return std::exchange(end_, static_cast<Id>(end_ + size));
}

}  // namespace lifescope
