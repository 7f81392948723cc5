#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "base/clock.h"
#include "kernels/byte_kernel.h"
#include "kernels/near_logic.h"
#include "kernels/range_logic.h"
#include "lifescope/rule.h"

namespace lifescope {

// Any rule, ready to advance cells that are a byte each. It knows nothing of grids.
class ByteRule {
 public:
  explicit ByteRule(Rule rule);

  int reach() const { return rule_.range(); }
  // See RangeLogic::spread.
  int spread() const {
    return range_.empty() ? 1 : std::max(range_.front().spread, range_.back().spread);
  }
  // The working memory that Step needs for a square patch.
  size_t ScratchBytes(int side) const;
  // A rough time for each cell of such a patch.
  Seconds CostOfCell(int side) const;

  void Step(const ByteKernel& kernel, const Patch& patch, void* scratch) const;

 private:
  Rule rule_;
  // A rule has one of these four. A list's front steps from even generations, and its back from
  // odd.
  std::vector<NearLogic> near_;
  std::vector<RangeLogic> range_;
  std::vector<BlockRule> blocks_;
  const TableRule* table_;
};

}  // namespace lifescope
