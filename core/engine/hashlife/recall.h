#pragma once

// The look-ups of the Hashlife recursion, which take most of its time. Finding a square fetches the
// cache line that has its memo too, so each function here does both in one go.

#include <cstddef>
#include <cstdint>
#include <span>

#include "store/node.h"
#include "store/node_writer.h"

namespace lifescope {

// Squares whose results are wanted. The functions below put the result in `ids` if the square's
// memo passes their filter. If not they put the square itself there, and list its place.
struct Wanted {
  std::span<NodeId> ids;
  // It starts with room for every place, and is cut down to those that are listed.
  std::span<uint32_t> missing;
};

// A small batch has too few look-ups to keep the memory system busy, so it waits out each miss. A
// look-ahead uses that time to fetch what the level below will probably want. It changes no result,
// and the default one fetches nothing.
class LookAhead {
 public:
  static constexpr size_t kMostNodes = 7;

  LookAhead() = default;
  // `ninths` come from RecallNinths. Their results must be nodes, not leaves or blocks.
  LookAhead(const NodeStore& store, const Wanted& ninths);

  // The groups that hold a ninth which was missing, since they will most likely be missing too.
  // Each is a bit, at the place of its north-western ninth.
  uint64_t likely_groups() const { return likely_groups_; }

 private:
  uint64_t likely_groups_ = 0;
};

// The squares are in `wanted.ids` already.
void Recall(const NodeStore& store, Memo::Filter filter, Wanted& wanted);

// The others create the squares that are new, and return false on failure. All their ids must be
// roots of the writer.

// The squares are the ninths of each of `nodes`; see Evolver::SplitIntoNinths.
bool RecallNinths(NodeWriter& writer, Memo::Filter filter, std::span<const NodeId> nodes,
                  Wanted& wanted);
// The squares are the four groups that each nine `ninths` make; see Evolver::GroupNinths.
bool RecallGroups(NodeWriter& writer, Memo::Filter filter, std::span<const NodeId> ninths,
                  LookAhead ahead, Wanted& wanted);

}  // namespace lifescope
