#include <bit>

#include "board/board.h"
#include "kernels/byte_rule.h"
#include "rules/rule_definition.h"

namespace lifescope {
namespace {

// For a rule that is written in some other way, as R1 or in a file.
Rule::Table TableByTrial(const Rule& rule, const ByteKernel& kernel, bool odd_generation) {
  constexpr int kMargin = 16;
  constexpr ptrdiff_t kStride = ptrdiff_t{4} * kByteRun;
  const ByteRule bytes(rule);
  std::vector<uint8_t> before(kStride * (2 * kMargin + 1));
  std::vector<uint8_t> after(kStride);
  std::vector<uint32_t> scratch(bytes.ScratchBytes(kByteRun) / sizeof(uint32_t));
  Rule::Table table;
  for (size_t cells = 0; cells < table.size(); ++cells) {
    for (int place = 0; place < 9; ++place)
      before[(kMargin + place / 3 - 1) * kStride + kMargin + place % 3 - 1] =
          cells >> (8 - place) & 1;
    bytes.Step(kernel,
               {ByteRows{before.data(), kStride}.From(kMargin, kMargin),
                {after.data(), kStride},
                kByteRun,
                1,
                odd_generation,
                0},
               scratch.data());
    table[cells] = after[0] != 0;
  }
  return table;
}

}  // namespace

std::shared_ptr<const PaneLaw> BoardLawOf(const Rule& rule, const Kernel& kernel) {
  const bool has_table =
      rule.family() == Rule::Family::kTwoState || rule.family() == Rule::Family::kGenerations;
  if (rule.grid().IsBounded() || rule.range() != 1 || rule.lattice().parities() > 1 ||
      (rule.states() > 2 && !has_table) || RuleAccess::DefinitionOf(rule).FillsEmptySpace())
    return nullptr;
  const auto table_from = [&](bool odd) {
    return has_table ? RuleAccess::DefinitionOf(rule).SteppingTable(odd)
                     : TableByTrial(rule, kernel.bytes, odd);
  };
  const bool has_phases = rule.phases() > 1;
  const Rule::Table even = table_from(false);
  const Circuit first =
      has_phases || rule.states() > 2 ? Circuit::OfGates(even) : Circuit::For(even);
  return std::make_shared<PaneLaw>(
      PaneLaw{{first, has_phases ? Circuit::OfGates(table_from(true)) : first},
              rule.states(),
              1 + static_cast<int>(std::bit_width(static_cast<unsigned>(rule.states() - 2))),
              has_phases});
}

}  // namespace lifescope
