#pragma once

#include <memory>
#include <span>

#include "absl/status/statusor.h"
#include "engine/engine.h"
#include "engine/hashlife/evolver.h"
#include "engine/streams/flight_table.h"
#include "store/node_notes.h"

namespace lifescope {

// Finds the Flight of a square under one rule, and remembers it for as long as the node lives.
//
// The smallest squares are simply run. A larger one flies wherever all its ninths do, since they
// overlap by more than their margins.
class FlightFinder {
 public:
  // Lanes are counted in 32 bits.
  static constexpr int kHighestLevel = 29;

  // The rule must have two states, and must not strobe.
  static absl::StatusOr<std::unique_ptr<FlightFinder>> Create(Engine& engine, const Rule& rule,
                                                              const Interrupt& interrupt);
  FlightFinder(Engine& engine, const Rule& rule, std::unique_ptr<NodeNotes> notes, Mapping records);

  // Sets `flights` to the ids for `nodes`, which are roots and of `level`. Several threads may call
  // this at once. Returns false on failure.
  bool Find(Evolver& evolver, std::span<const NodeId> nodes, std::span<FlightTable::Id> flights,
            int level);
  const FlightTable& table() const { return table_; }

 private:
  bool FindNew(Evolver& evolver, std::span<const NodeId> nodes, std::span<FlightTable::Id> flights,
               int level);
  FlightTable::Id OfLeaves(const LeafQuad& leaves);
  FlightTable::Id OfNinths(std::span<const FlightTable::Id> ninths, int level);
  FlightTable::Id Insert(unsigned headings, const std::array<LaneSet, 2>& lanes);

  const Kernel kernel_;
  const Circuit circuit_;
  std::unique_ptr<NodeNotes> notes_;
  FlightTable table_;
};

}  // namespace lifescope
