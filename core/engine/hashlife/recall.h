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

// The squares are in `wanted.ids` already.
void Recall(const NodeStore& store, Memo::Filter filter, Wanted& wanted);

// The others create the squares that are new, and return false on failure. All their ids must be
// roots of the writer.

// The squares are the ninths of each of `nodes`; see Evolver::SplitIntoNinths.
bool RecallNinths(NodeWriter& writer, Memo::Filter filter, std::span<const NodeId> nodes,
                  Wanted& wanted);
// The squares are the four groups that each nine `ninths` make; see Evolver::GroupNinths.
bool RecallGroups(NodeWriter& writer, Memo::Filter filter, std::span<const NodeId> ninths,
                  Wanted& wanted);

}  // namespace lifescope
