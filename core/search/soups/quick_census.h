#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/objects/ash_sorter.h"
#include "analysis/periods/small_cycles.h"
#include "base/hash_map.h"

namespace lifescope {

// Proves that some cells are nothing but small objects that will never meet, and names them. It
// remembers each cluster of objects, so that only a new one goes to the AshSorter.
class QuickCensus {
 public:
  struct Finding {
    enum class Kind {
      kSettled,
      kWillMeet,  // All are objects, but two of them may meet.
      kUnclear,   // Something has not settled, or is too large or slow for this.
    };

    Kind kind;
    double generations_to_meeting = 0;
  };

  // `subject` gives the rule, which must be classic. The circuits are for an even generation.
  QuickCensus(Operations ops, const CircuitPair& circuits, const Subject& subject,
              AshSorter& sorter)
      : ops_(std::move(ops)), circuits_(circuits), subject_(subject), sorter_(sorter) {}

  // The cells are in reading order, at an even generation. If they have settled, the kind of each
  // object is added to `objects`.
  absl::StatusOr<Finding> Take(std::span<const NearCell> cells,
                               std::vector<const SortedKind*>& objects);

 private:
  // What is known of one arrangement of cells.
  struct Shape {
    std::optional<SmallCycle> cycle;
    std::vector<const SortedKind*> objects;  // Empty until they are needed.
  };
  struct Cluster {
    std::vector<NearCell> cells;  // From the corner of their bounds.
    NearBounds bounds;
    Shape* shape;
    SmallCycle cycle;  // In the cluster's place. The period is 0 if there is none.
  };

  Cluster ClusterOf(std::vector<NearCell> cells);
  // Makes one cluster of two.
  void Join(size_t first, size_t second);
  // Returns false if some cluster still has no cycle.
  bool JoinUntilIndependent();
  absl::Status Name(const Cluster& cluster);

  const Operations ops_;
  const CircuitPair circuits_;
  const Subject& subject_;
  AshSorter& sorter_;
  // By their cells, at two bytes each.
  HashMap<std::string, std::unique_ptr<Shape>> shapes_;
  Shape too_large_;
  std::string key_;
  std::vector<Cluster> clusters_;
};

}  // namespace lifescope
