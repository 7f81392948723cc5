#pragma once

#include <optional>
#include <vector>

#include "analysis/periods/cycle.h"
#include "analysis/ports/signals.h"

namespace lifescope {

// A reaction that a part comes through whole. Its generations count from 0.
struct Port {
  // A signal that is no ship, as it comes out.
  struct Copy {
    Snapshot cells;
    int recovery;  // When the part is next whole.
  };

  bool HasOutput() const { return copy || !ships.empty(); }

  Cycle body;
  Snapshot input;  // At the last generation before the two touch, or as it came with the part.
  std::vector<Voyage> ships;
  std::optional<Copy> copy = {};
};

absl::StatusOr<bool> IsWithin(const Operations& ops, const Snapshot& part, const Snapshot& whole);

// Some cells that stay in their place, with any signal that they came with.
struct Part {
  // It gives nothing for cells that are no such thing. They must be at generation 0.
  static absl::StatusOr<std::optional<Part>> Of(const Operations& ops, const Snapshot& cells);

  absl::StatusOr<Part> Turned(const Operations& ops, Symmetry turn) const;
  // What it does with its own signal.
  absl::StatusOr<std::optional<Port>> OwnPort(const Operations& ops, ShipSpotter& spotter) const;
  // Each lane and timing in which it takes a ship that starts as `form.cells`. It stops when
  // `work_left` runs out.
  absl::StatusOr<std::vector<Port>> PortsFor(const Operations& ops, const ShipForm& form,
                                             ShipSpotter& spotter, double& work_left) const;

  Cycle body;
  Snapshot signal;
};

}  // namespace lifescope
