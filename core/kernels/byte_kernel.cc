// Highway compiles this file once for each instruction set.

#include "kernels/byte_kernel.h"

#include <algorithm>
#include <array>
#include <bit>

#include "kernels/highway_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/byte_kernel.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// These must follow foreach_target.h.
#include "kernels/near_kernel-inl.h"
#include "kernels/range_kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE {
namespace {

void StepBlocks(const BlockRule& rule, const Patch& patch) {
  const ByteTable outcomes(rule.data());
  const int corner = PlaceInBlock(patch.corner_parity, patch.odd_generation);
  for (int x = 0; x < patch.width; x += kByteLanes) {
    const ByteMask is_right = hn::TestBit(hn::Iota(kBytes, (x + corner) % 2), Splat(1));
    // The two cells that a row has in each cell's block.
    const auto pairs = [&](int y) HWY_ATTR {
      const uint8_t* cells = patch.before.At(x, y);
      const Bytes left = hn::IfThenElse(is_right, LoadBytes(cells - 1), LoadBytes(cells));
      const Bytes right = hn::IfThenElse(is_right, LoadBytes(cells), LoadBytes(cells + 1));
      return hn::Add(left, hn::Add(right, right));
    };
    const Bytes upper_bit = hn::IfThenElse(is_right, Splat(2), Splat(1));
    for (int y = -(corner / 2); y < patch.height; y += 2) {
      const Bytes blocks = outcomes[hn::Add(pairs(y), hn::ShiftLeft<2>(pairs(y + 1)))];
      const auto store = [&](int row, Bytes bit) HWY_ATTR {
        if (row >= 0 && row < patch.height)
          hn::StoreU(hn::Min(hn::And(blocks, bit), Splat(1)), kBytes, patch.after.At(x, row));
      };
      store(y, upper_bit);
      store(y + 1, hn::ShiftLeft<2>(upper_bit));
    }
  }
}

// The bounds of the bytes that are not zero, in the rows of one vector, which `bytes_at(x, y)`
// gives.
template <typename BytesAt>
HWY_INLINE Box BoundsOfSetBytes(int64_t x, int64_t top, int64_t bottom, BytesAt bytes_at) {
  Box bounds{.top = bottom, .bottom = top};
  Bytes any = Splat(0);
  for (int64_t y = top; y < bottom; ++y) {
    const Bytes bytes = bytes_at(x, y);
    any = hn::Or(any, bytes);
    const bool set = AnySet(bytes);
    bounds.top = std::min(bounds.top, set ? y : bottom);
    bounds.bottom = set ? y + 1 : bounds.bottom;
  }
  std::array<uint8_t, 8> mask_bytes{};
  hn::StoreMaskBits(kBytes, hn::Ne(any, Splat(0)), mask_bytes.data());
  const auto columns = std::bit_cast<uint64_t>(mask_bytes);
  bounds.left = x + std::countr_zero(columns);
  bounds.right = x + std::bit_width(columns);
  return bounds;
}

Box Overwrite(ByteRows from, ByteRows to, const Box& area) {
  Box changed;
  for (int64_t left = area.left / kByteLanes * kByteLanes; left < area.right; left += kByteLanes) {
    const auto lanes_before = [&](int64_t column) HWY_ATTR {
      return hn::FirstN(kBytes, std::clamp<int64_t>(column - left, 0, kByteLanes));
    };
    const ByteMask inside = hn::AndNot(lanes_before(area.left), lanes_before(area.right));
    changed.Include(
        BoundsOfSetBytes(left, area.top, area.bottom, [&](int64_t x, int64_t y) HWY_ATTR {
          const Bytes old = LoadBytes(to.At(x, y));
          const Bytes difference =
              hn::IfThenElseZero(inside, hn::Xor(old, LoadBytes(from.At(x, y))));
          hn::StoreU(hn::Xor(old, difference), kBytes, to.At(x, y));
          return difference;
        }));
  }
  return changed;
}

CellSummary Summarise(ByteRows cells, const Box& area) {
  CellSummary summary;
  for (int64_t left = area.left / kByteLanes * kByteLanes; left < area.right; left += kByteLanes) {
    summary.bounds.Include(
        BoundsOfSetBytes(left, area.top, area.bottom, [&](int64_t x, int64_t y) HWY_ATTR {
          const Bytes states = LoadBytes(cells.At(x, y));
          summary.population +=
              static_cast<int64_t>(hn::CountTrue(kBytes, hn::Ne(states, Splat(0))));
          return states;
        }));
  }
  return summary;
}

}  // namespace

ByteKernel MakeByteKernel() { return {StepNear, StepRange, StepBlocks, Overwrite, Summarise}; }

}  // namespace lifescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
