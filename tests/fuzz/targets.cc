#include "fuzz/targets.h"

#include <cstdlib>
#include <iostream>
#include <string>

#include "base/numbers.h"
#include "base/text.h"
#include "lifescope/pattern_file.h"
#include "lifescope/rasterizer.h"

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

// The number of bytes varies how they are read and written.
void RequireRoundTrip(std::string_view bytes) {
  static Universe universe = Universe::Create({size_t{32} << 20, 1}).value();
  // With no folders, the result does not depend on what is installed.
  const ReadOptions options{.marks = bytes.size() % 4 < 2,
                            .rule_folders = std::vector<std::filesystem::path>()};
  const auto loaded = ParsePattern(universe, bytes, "text", options);
  RequireSafeMessage(loaded.status());
  if (!loaded.ok()) return;
  for (const std::string& warning : loaded->warnings) {
    Require(Printable(warning) == warning, "a warning is printable");
  }
  const Snapshot& snapshot = loaded->snapshot;
  const Format format =
      bytes.size() % 2 == 0 && snapshot.Population() < 10000 ? Format::kRle : Format::kMacrocell;
  const auto text = FormatPattern(format, snapshot, loaded->info);
  if (absl::IsOutOfRange(text.status())) return;
  const auto again = ParsePattern(universe, text.value(), "text", options);
  if (absl::IsResourceExhausted(again.status())) return;
  Require(again.ok(), "what was written can be read");
  Require(again->snapshot.HasSameCells(snapshot) && again->snapshot.rule() == snapshot.rule() &&
              again->snapshot.generation() == snapshot.generation(),
          "what was written reads back the same");
}

void RequireSoundRule(std::string_view text, std::vector<RuleOptions::File> files) {
  const RuleOptions options{.files = std::move(files),
                            .folders = std::vector<std::filesystem::path>()};
  const auto rule = Rule::Parse(text, options);
  RequireSafeMessage(rule.status());
  if (!rule.ok()) return;
  const auto again = Rule::Parse(rule->ToString(), options);
  Require(again.ok() && *again == *rule, "the canonical form names the same rule");
  const auto on_same_grid = rule->WithGrid(rule->grid());
  Require(on_same_grid.ok() && *on_same_grid == *rule, "a rule accepts its own grid");
  Require(rule->WithoutMarks().grid() == rule->grid(), "dropping marks keeps the grid");
  for (int state = 0; state < rule->states(); ++state) {
    Require(Printable(rule->StateName(state)) == rule->StateName(state), "a name is printable");
    Require(rule->StateColour(state) >> 24 == 0xFF, "a colour is opaque");
  }
}

}  // namespace

void FuzzPattern(std::string_view prefix, std::string_view input) {
  RequireRoundTrip(std::string(prefix).append(input));
}

void FuzzRule(std::string_view /*prefix*/, std::string_view input) { RequireSoundRule(input, {}); }

// The first line is a rule, and the rest is the file F.rule.
void FuzzRuleFile(std::string_view /*prefix*/, std::string_view input) {
  const std::string_view rule = input.substr(0, input.find('\n'));
  const std::string file(input.substr(rule.size()));
  RequireSoundRule(rule, {{"F.rule", file}});
  RequireRoundTrip("x = 3, y = 1, rule = " + std::string(rule) + "\nA.A!\n@RULE F" + file);
}

void FuzzIcons(std::string_view prefix, std::string_view input) {
  if (input.find('@') != std::string_view::npos) return;
  const std::string file =
      "@RULE F\n@TABLE\nn_states:4\nneighborhood:Moore\nsymmetries:none\n@ICONS\n" +
      std::string(prefix) + std::string(input);
  const absl::StatusOr<Rule> rule = Rule::Parse("F", {.files = {{"F.rule", file}}});
  Require(rule.ok(), "broken icons cost only the icons");
  for (const std::string& warning : rule->warnings())
    RequireSafeMessage(absl::InvalidArgumentError(warning));
  for (int state = 1; state < rule->states(); ++state)
    Require(PictureOfState(*rule, state, 9, Colours::Light()).size() == 81, "each state is drawn");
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
