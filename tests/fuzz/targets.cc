#include "fuzz/targets.h"

#include <cstdlib>
#include <iostream>
#include <string>

#include "base/numbers.h"
#include "base/text.h"
#include "lifescope/pattern_file.h"

namespace lifescope::testing {
namespace {

void Require(bool condition, const char* what) {
  if (condition) return;
  std::cerr << "violated: " << what << "\n";
  std::abort();
}

void RequireSafeMessage(const absl::Status& status) {
  const std::string message(status.message());
  Require(Printable(message) == message, "an error message is printable");
}

}  // namespace

void FuzzPattern(std::string_view prefix, std::string_view input) {
  static Universe universe = Universe::Create({size_t{32} << 20, 1}).value();
  const auto loaded = ParsePattern(universe, std::string(prefix).append(input));
  RequireSafeMessage(loaded.status());
  if (!loaded.ok()) return;
  const Snapshot& snapshot = loaded->snapshot;
  const Format format =
      input.size() % 2 == 0 && snapshot.Population() < 10000 ? Format::kRle : Format::kMacrocell;
  const auto text = FormatPattern(format, snapshot, loaded->info);
  if (absl::IsOutOfRange(text.status())) return;
  const auto again = ParsePattern(universe, text.value());
  if (absl::IsResourceExhausted(again.status())) return;
  Require(again.ok(), "what was written can be read");
  Require(again->snapshot.HasSameCells(snapshot) && again->snapshot.rule() == snapshot.rule() &&
              again->snapshot.generation() == snapshot.generation(),
          "what was written reads back the same");
}

void FuzzRule(std::string_view /*prefix*/, std::string_view input) {
  const auto rule = Rule::Parse(input);
  RequireSafeMessage(rule.status());
  if (!rule.ok()) return;
  const auto again = Rule::Parse(rule->ToString());
  Require(again.ok() && *again == *rule, "the canonical form names the same rule");
}

void FuzzNumber(std::string_view /*prefix*/, std::string_view input) {
  RequireSafeMessage(ParseMemorySize(input).status());
  const auto target = ParseGeneration(input);
  RequireSafeMessage(target.status());
  if (!target.ok()) return;
  const BigInt count = target->value.Abs();
  Require(ParseCount(WithCommas(count)).value_or(-1) == count, "a printed count reads back");
}

}  // namespace lifescope::testing
