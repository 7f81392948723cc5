#pragma once

// The cells that a LifeViewer script in the comments adds with its PASTE commands.

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lifescope/snapshot.h"

namespace lifescope {

class ReadContext;

// If the file has no `cells` of its own, its pattern is what is pasted at generation 0. It warns of
// any other paste. A command that has nothing left to do is taken out of `comments`.
absl::StatusOr<Snapshot> PlacePastes(ReadContext& context, Snapshot cells,
                                     std::vector<std::string>& comments);

}  // namespace lifescope
