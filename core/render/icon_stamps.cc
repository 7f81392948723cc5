#include "render/icon_stamps.h"

#include <cmath>

#include "rules/state_styles.h"

namespace lifescope {

bool IconStamps::Exist(const Rule& rule) {
  const RuleDefinition& definition = RuleAccess::DefinitionOf(rule);
  bool any = !definition.styles.sheets.empty();
  for (int state = 1; state < rule.states() && !any; ++state)
    any = !GlyphOfState(definition, state).FillsCell();
  return any && rule.lattice().is_square();
}

IconStamps::IconStamps(Rule rule, int side) : rule_(std::move(rule)), side_(side) {
  for (const IconSheet& sheet : RuleAccess::DefinitionOf(rule_).styles.sheets) {
    // A picture that is made smaller loses its thin lines.
    if (sheet_ == nullptr || sheet.side <= side + 1) sheet_ = &sheet;
  }
  is_tinted_ = sheet_ == nullptr || sheet_->IsGrey();
}

bool IconStamps::AreFor(const Rule& rule, int side) const {
  return side == side_ && &RuleAccess::DefinitionOf(rule) == &RuleAccess::DefinitionOf(rule_);
}

Shade IconStamps::ShadeAt(int state, const Glyph& glyph, int x, int y) const {
  const auto on_sheet = [&](double right, double down) {
    return sheet_->At(state, static_cast<int>(right * sheet_->side),
                      static_cast<int>(down * sheet_->side));
  };
  if (!is_tinted_) {
    const uint8_t place = on_sheet((x + 0.5) / side_, (y + 0.5) / side_);
    return sheet_->colours[place] == 0 ? shade::kBackground : shade::kFirstOfSheet + place;
  }
  constexpr int kSamples = 3;  // Each way.
  double cover = 0;
  for (int row = 0; row < kSamples; ++row) {
    for (int column = 0; column < kSamples; ++column) {
      const double right = (x + (column + 0.5) / kSamples) / side_;
      const double down = (y + (row + 0.5) / kSamples) / side_;
      cover += sheet_ != nullptr ? (sheet_->colours[on_sheet(right, down)] & 0xFF) / 255.0
                                 : int{glyph.Covers(2 * right - 1, 2 * down - 1)};
    }
  }
  const int steps = shade::CoverCount(rule_.states());
  const auto faintness = static_cast<int>(std::lround((1 - cover / (kSamples * kSamples)) * steps));
  return faintness == steps ? shade::kBackground : shade::OfState(state, faintness, rule_.states());
}

const std::vector<Shade>& IconStamps::Of(int state) {
  std::vector<Shade>& stamp = stamps_[state];
  if (!stamp.empty()) return stamp;
  const Glyph glyph = GlyphOfState(RuleAccess::DefinitionOf(rule_), state);
  stamp.resize(static_cast<size_t>(side_) * side_);
  for (int i = 0; i < side_ * side_; ++i) stamp[i] = ShadeAt(state, glyph, i % side_, i / side_);
  return stamp;
}

}  // namespace lifescope
