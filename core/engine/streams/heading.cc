#include "engine/streams/heading.h"

namespace lifescope {

SquareRows MovingAsOne(const SquareRows& before, const SquareRows& after, int heading, int margin) {
  SquareRows differing;
  for (int y = margin - kGliderReach; y < kSquareSide - margin + kGliderReach; ++y) {
    const uint64_t row = after[y] ^ MovedRow(before, y, heading);
    differing[y] = row << 2 | row << 1 | row | row >> 1 | row >> 2;
  }
  SquareRows moving{};
  for (int y = margin; y < kSquareSide - margin; ++y) {
    moving[y] =
        ~(differing[y - 2] | differing[y - 1] | differing[y] | differing[y + 1] | differing[y + 2]);
  }
  return moving;
}

}  // namespace lifescope
