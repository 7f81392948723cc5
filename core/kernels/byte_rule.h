#pragma once

#include <cstddef>
#include <optional>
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
  int spread() const { return range_ ? range_->spread : 1; }
  // The working memory that Step needs for a square patch.
  size_t ScratchBytes(int side) const;
  // A rough time for each cell of such a patch.
  Seconds CostOfCell(int side) const;

  void Step(const ByteKernel& kernel, const Patch& patch, void* scratch) const;

 private:
  Rule rule_;
  // There is one of these three, or for `near_` one for even generations and one for odd.
  std::vector<NearLogic> near_;
  std::optional<RangeLogic> range_;
  const TableRule* table_;
};

}  // namespace lifescope
