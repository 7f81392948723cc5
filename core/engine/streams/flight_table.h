#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "base/mapping.h"
#include "engine/streams/lanes.h"
#include "store/working_memory.h"

namespace lifescope {

// What is known of a square that holds nothing but gliders in free flight.
struct Flight {
  // A bit for each heading such that four generations only move the square that way, everywhere but
  // within four cells of its edge. None is set for any other square. Several can be, if there are
  // no cells away from the edge.
  unsigned headings = 0;
  // The lanes that its cells ever touch, from its top-left cell, for each axis that it may fly
  // along.
  std::array<Lanes, 2> lanes;
};

// Gives Flights small numbers. Equal ones nearly always get the same number. Any thread may call
// it.
class FlightTable {
 public:
  using Id = uint32_t;
  // The Flight with no headings. No id is zero, or has its top bit set.
  static constexpr Id kGrounded = 1;

  static size_t BytesToReserve(const NodeStore& store);
  FlightTable(NodeStore& store, Mapping records);

  // Returns kGrounded if there is no room, which is always safe to assume of a square.
  Id Insert(const Flight& flight);
  Flight Get(Id id) const;
  bool full() const { return full_.load(std::memory_order_relaxed); }
  // Whether the store wants back the memory that this has borrowed. No thread may be inserting.
  bool IsBurden() const { return memory_.ShouldShrink(); }

 private:
  // A record is this and then its ranges.
  struct Header {
    uint32_t headings;
    std::array<uint16_t, 2> ranges;
  };
  static_assert(sizeof(Header) == sizeof(LaneRange));

  Id Append(const Flight& flight);

  Mapping records_;
  size_t capacity_;                       // In ranges, as are ids.
  std::vector<std::atomic<Id>> by_hash_;  // The last record with each hash.
  std::atomic<bool> full_ = false;

  std::mutex mutex_;
  WorkingMemory memory_;
  Id end_ = kGrounded + 1;
};

}  // namespace lifescope
