#include <algorithm>
#include <climits>

#include "render/encoders.h"

namespace lifescope {
namespace {

int SquaredDifference(Colour a, Colour b) {
  int sum = 0;
  for (int shift = 0; shift < 24; shift += 8) {
    const int difference =
        static_cast<int>(a >> shift & 0xFF) - static_cast<int>(b >> shift & 0xFF);
    sum += difference * difference;
  }
  return sum;
}

// Of the two colours that are most alike, drops the later.
void DropMostAlike(std::vector<Colour>& colours) {
  int least = INT_MAX;
  auto dropped = colours.begin();
  for (auto later = colours.begin(); later != colours.end(); ++later) {
    for (auto earlier = colours.begin(); earlier != later; ++earlier) {
      if (const int difference = SquaredDifference(*earlier, *later); difference < least) {
        least = difference;
        dropped = later;
      }
    }
  }
  colours.erase(dropped);
}

}  // namespace

IndexedPalette::IndexedPalette(const Palette& palette) {
  for (const Colour colour : palette) {
    if (std::ranges::count(colours, colour) == 0) colours.push_back(colour);
  }
  while (colours.size() > 256) {
    DropMostAlike(colours);
    exact = false;
  }
  for (size_t shade = 0; shade < palette.size(); ++shade) {
    const auto nearest = std::ranges::min_element(
        colours, {}, [&](Colour colour) { return SquaredDifference(colour, palette[shade]); });
    index_of_shade[shade] = static_cast<uint8_t>(nearest - colours.begin());
  }
}

}  // namespace lifescope
