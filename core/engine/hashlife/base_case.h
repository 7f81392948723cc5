#pragma once

#include <cstdint>
#include <span>

#include "store/node_writer.h"

namespace lifescope {

// The bottom of the Hashlife recursion, and the only part of it that knows what a cell is. The
// recursion hands over a whole batch in each call, so the virtual call costs nothing to speak of.
//
// Several threads call it at once, each with its own writer. The spans for results are roots of
// that writer. A call returns false on failure, which it leaves in the writer.
class BaseCase {
 public:
  virtual ~BaseCase() = default;

  // Base cases that act alike share an id, and so share their memoised results.
  virtual uint32_t id() const = 0;
  // The recursion never looks inside a square of this level.
  virtual int leaf_level() const { return kLeafLevel; }
  // The level of the squares that Evolve takes.
  virtual int level() const { return leaf_level() + 1; }
  // The centre of such a square is known for up to 2^this generations. It is less for a rule that
  // reaches further, since its signals cross the margin sooner.
  virtual int log2_horizon() const = 0;
  // About how many steps of the recursion take as long as evolving one square.
  virtual size_t cost() const { return 1; }

  // Sets `results` to the centre of each of `nodes`, `generations` later. That is at most the
  // horizon.
  virtual bool Evolve(std::span<const NodeId> nodes, int generations, std::span<NodeId> results,
                      NodeWriter& writer) const = 0;
  // Sets `centres` to the centre of each group of four leaves, with no time passing.
  virtual bool TakeCentres(std::span<const Quad> groups, std::span<NodeId> centres,
                           NodeWriter& writer) const = 0;
};

}  // namespace lifescope
