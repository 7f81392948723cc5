#pragma once

#include <array>
#include <vector>

#include "lifescope/rule.h"
#include "render/palette.h"

namespace lifescope {

// The picture of each state of one rule at one size, in the shades of PaletteOfIcons. Each is made
// when it is first wanted.
class IconStamps {
 public:
  // Whether any state looks other than a full square.
  static bool Exist(const Rule& rule);

  IconStamps(Rule rule, int side);

  bool AreFor(const Rule& rule, int side) const;
  int side() const { return side_; }
  // Null if the icons are glyphs.
  const IconSheet* sheet() const { return sheet_; }
  // Row by row. `state` must be above 0.
  const std::vector<Shade>& Of(int state);

 private:
  Shade ShadeAt(int state, const Glyph& glyph, int x, int y) const;

  Rule rule_;
  int side_;
  const IconSheet* sheet_ = nullptr;
  bool is_tinted_ = true;
  std::array<std::vector<Shade>, 256> stamps_;
};

}  // namespace lifescope
