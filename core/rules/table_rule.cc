#include "rules/table_rule.h"

#include <algorithm>
#include <numeric>

namespace lifescope {

std::array<std::vector<int>, 9> TableRule::FirstLikeStates(int states) const {
  std::array<std::vector<int>, 9> likes;
  for (std::vector<int>& firsts : likes) {
    firsts.resize(states);
    if (!HasTree()) std::iota(firsts.begin(), firsts.end(), 0);
  }
  if (!HasTree()) return likes;
  std::vector<int> places = {1, 3, 5, 7};
  if (tree.neighbours == 8) places.insert(places.begin(), {0, 2, 6, 8});
  places.insert(tree.centre_first ? places.begin() : places.end(), 4);
  std::vector<uint32_t> nodes = {0};
  for (const int place : places) {
    const auto entry = [&](size_t at) -> uint32_t {
      return place == places.back() ? tree.outcomes[at] : tree.branches[at];
    };
    std::vector<uint32_t> below;
    for (int state = 0; state < states; ++state) {
      int& first = likes[place][state];
      const auto differs = [&](uint32_t node) {
        return entry(node + first) != entry(node + state);
      };
      while (std::ranges::any_of(nodes, differs)) ++first;
      if (first == state)
        std::ranges::transform(nodes, std::back_inserter(below),
                               [&](uint32_t node) { return entry(node + state); });
    }
    std::ranges::sort(below);
    nodes.assign(below.begin(), std::unique(below.begin(), below.end()));
  }
  return likes;
}

}  // namespace lifescope
