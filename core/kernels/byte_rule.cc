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
    range_.emplace_back(definition);
    if (definition.second) range_.emplace_back(*definition.second);
  } else if (definition.blocks) {
    blocks_ = {definition.SteppingBlocks(false), definition.SteppingBlocks(true)};
  } else if (table_ == nullptr) {
    near_ = {NearLogic(definition, false), NearLogic(definition, true)};
  }
}

size_t ByteRule::ScratchBytes(int side) const {
  if (range_.empty()) return 0;
  return std::max(range_.front().SumBytes(side, side), range_.back().SumBytes(side, side));
}

Seconds ByteRule::CostOfCell(int side) const {
  if (table_ != nullptr)
    return Seconds(table_->HasTree() ? 0.25e-9 * table_->tree.neighbours : 40e-9);
  if (range_.empty()) return Seconds(0.15e-9);
  const RangeLogic& range = range_.front();
  const double widening = 1 + 2.0 * range.reach / side;
  const auto taps = static_cast<double>(range.taps.size() + range.odd_taps.size());
  return Seconds((0.15e-9 * (1 + widening * widening) + 0.02e-9 * taps) * (range.wide ? 2 : 1));
}

void ByteRule::Step(const ByteKernel& kernel, const Patch& patch, void* scratch) const {
  const auto in_phase = [&](const auto& list) -> const auto& {
    return patch.odd_generation ? list.back() : list.front();
  };
  if (!range_.empty()) return kernel.step_range(in_phase(range_), patch, scratch);
  if (!near_.empty()) return kernel.step_near(in_phase(near_), patch);
  if (!blocks_.empty()) return kernel.step_blocks(in_phase(blocks_), patch);
  table_->WithLookUp([&](const auto& look_up) { StepByTable(look_up, patch); });
}

}  // namespace lifescope
