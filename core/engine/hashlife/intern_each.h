#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "store/node_writer.h"

namespace lifescope {

// Interns a leaf or a block for each of `ids`, a group at a time. `make(first, contents)` fills in
// those from ids[first] on. Returns false on failure.
template <typename Content, size_t kGroup, typename Make>
bool InternGroups(NodeWriter& writer, std::span<NodeId> ids, Make make) {
  std::array<Content, kGroup> contents;
  for (size_t done = 0; done < ids.size(); done += kGroup) {
    const size_t count = std::min(kGroup, ids.size() - done);
    make(done, std::span(contents).first(count));
    if (!writer.Intern(std::span<const Content>(contents).first(count), ids.subspan(done, count))) {
      return false;
    }
  }
  return true;
}

// The same, where `make(i, content)` fills in the one for ids[i].
template <typename Content, size_t kGroup, typename Make>
bool InternEach(NodeWriter& writer, std::span<NodeId> ids, Make make) {
  return InternGroups<Content, kGroup>(writer, ids, [&](size_t first, std::span<Content> contents) {
    for (size_t i = 0; i < contents.size(); ++i) make(first + i, contents[i]);
  });
}

}  // namespace lifescope
