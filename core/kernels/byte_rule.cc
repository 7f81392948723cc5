#include "kernels/byte_rule.h"

#include <utility>

namespace lifescope {
namespace {

template <typename LookUp>
void StepByTable(const LookUp& look_up, const Patch patch) {
  for (int y = 0; y < patch.height; ++y) {
    const uint8_t* before = patch.before.At(0, y);
    uint8_t* after = patch.after.At(0, y);
    for (int x = 0; x < patch.width; ++x) after[x] = look_up.Next(before + x, patch.before.stride);
  }
}

}  // namespace

ByteRule::ByteRule(Rule rule)
    : rule_(std::move(rule)), table_(RuleAccess::DefinitionOf(rule_).table_rule.get()) {
  const RuleDefinition& definition = RuleAccess::DefinitionOf(rule_);
  if (definition.range_rule) {
    range_.emplace(definition);
  } else if (table_ == nullptr) {
    near_ = {NearLogic(definition, false), NearLogic(definition, true)};
  }
}

size_t ByteRule::ScratchBytes(int side) const { return range_ ? range_->SumBytes(side, side) : 0; }

Seconds ByteRule::CostOfCell(int side) const {
  if (table_ != nullptr)
    return Seconds(table_->HasTree() ? 0.25e-9 * table_->tree.neighbours : 40e-9);
  if (!range_) return Seconds(0.15e-9);
  const double widening = 1 + 2.0 * range_->reach / side;
  const auto taps = static_cast<double>(range_->taps.size() + range_->odd_taps.size());
  return Seconds((0.15e-9 * (1 + widening * widening) + 0.02e-9 * taps) * (range_->wide ? 2 : 1));
}

void ByteRule::Step(const ByteKernel& kernel, const Patch& patch, void* scratch) const {
  if (range_) return kernel.step_range(*range_, patch, scratch);
  if (table_ == nullptr) return kernel.step_near(near_[size_t{patch.odd_generation}], patch);
  table_->WithLookUp([&](const auto& look_up) { StepByTable(look_up, patch); });
}

}  // namespace lifescope
