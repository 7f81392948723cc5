#include "engine/engine.h"

#include <algorithm>

#include "base/text.h"
#include "kernels/self_test.h"
#include "rules/rule_definition.h"
#include "tree/access.h"

namespace lifescope {
namespace {

constexpr size_t kMaxCompiledRules = 256;
// The stream stepper has the upper half of the ids.
static_assert(2 * kMaxCompiledRules <= StepPlan::kMaxRules / 2);
static_assert(kMaxLevel + kLeafSide < 1 << StepPlan::kStepBits);

// The rules that have been met are kept, so that their results can be used again.
constexpr size_t kMaxBytesOfOtherRules = size_t{8} << 20;

}  // namespace

Engine::Engine(std::shared_ptr<NodeStore> store, const Kernel& kernel, int threads)
    : pool_(store, threads), store_(std::move(store)), kernel_(kernel) {}

absl::Status Engine::UseKernel(std::string_view name) {
  std::string names;
  for (const Kernel& kernel : KernelsOfThisProcessor().sound) {
    if (kernel.name == name) {
      kernel_ = kernel;
      ForgetBoards();
      return absl::OkStatus();
    }
    names.append(" ").append(kernel.name);
  }
  return absl::InvalidArgumentError("no kernel " + Quoted(name) + "; this processor runs:" + names);
}

std::shared_ptr<const PaneLaw> Engine::BoardLawFor(const Rule& rule) {
  if (!uses_board_ || rule.grid().IsBounded()) return nullptr;
  RuleForms& forms = rules_[Compile(rule, 0).id / 2];
  if (!forms.board_law) {
    forms.board_law = rule.family() == Rule::Family::kTwoState
                          ? std::make_shared<PaneLaw>(
                                PaneLaw{{forms.from_even, forms.from_odd}, 2, 1, rule.phases() > 1})
                          : BoardLawOf(rule, kernel_);
  }
  return *forms.board_law;
}

Board* Engine::BoardFor(const Rule& rule) {
  std::shared_ptr<const PaneLaw> law = BoardLawFor(rule);
  if (law == nullptr) return nullptr;
  return board_ && &board_->law() == law.get() ? &*board_
                                               : &board_.emplace(kernel_, std::move(law));
}

void Engine::ForgetBoards() {
  board_.reset();
  board_notes_.reset();
}

size_t Engine::BytesOfRules() const {
  size_t bytes = 0;
  for (const RuleForms& known : rules_) bytes += RuleAccess::DefinitionOf(known.rule).MemoryBytes();
  return bytes;
}

void Engine::ForgetRules() {
  rules_.clear();
  ForgetResults();
}

void Engine::ForgetResults() {
  store_->ForgetResults();
  work_forgotten_ = pool_.work();
}

void Engine::ForgetLargeRules() {
  if (BytesOfRules() >= kLeastBytesOfLargeRule) ForgetRules();
}

CompiledRule Engine::Compile(const Rule& rule, const BigInt& generation) {
  // Hashlife knows nothing of grids, so a rule shares its results among them.
  const auto alike = [&](const RuleForms& known) {
    return RuleAccess::DefinitionOf(known.rule).StepsLike(RuleAccess::DefinitionOf(rule)) &&
           known.rule.lattice().origin() == rule.lattice().origin();
  };
  auto index = static_cast<uint32_t>(std::ranges::find_if(rules_, alike) - rules_.begin());
  if (index == rules_.size()) {
    if (index == kMaxCompiledRules || BytesOfRules() > kMaxBytesOfOtherRules) {
      ForgetRules();
      index = 0;
    }
    RuleForms forms{.rule = rule, .bytes = std::make_shared<ByteRule>(rule)};
    if (rule.family() == Rule::Family::kTwoState || rule.HasMarks()) {
      const Rule::Table even = RuleAccess::DefinitionOf(rule).SteppingTable(false);
      const Rule::Table odd = RuleAccess::DefinitionOf(rule).SteppingTable(true);
      // A kernel runs either Life's own logic or gates for a whole step. So a rule with phases
      // uses gates for both generations, even if one of them happens to be Life.
      forms.from_even = even == odd ? Circuit::For(even) : Circuit::OfGates(even);
      forms.from_odd = even == odd ? forms.from_even : Circuit::OfGates(odd);
    }
    rules_.push_back(std::move(forms));
  }
  const RuleForms& forms = rules_[index];
  if (rule.PhaseAt(generation) == 1) {
    return {2 * index + 1, {&forms.from_odd, &forms.from_even}, forms.bytes};
  }
  return {2 * index, {&forms.from_even, &forms.from_odd}, forms.bytes};
}

}  // namespace lifescope
