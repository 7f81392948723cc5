#include "formats/codecs/life_tags.h"

#include <array>

#include "absl/strings/ascii.h"
#include "base/numbers.h"
#include "base/text.h"
#include "formats/embedded_rules.h"

namespace lifescope {

absl::Status ReadLifeTag(ReadContext& context) {
  const Line& line = context.line();
  std::string_view rest = line.text;
  const std::string tag = line.continued ? "" : Lowercase(TakeWord(rest));
  if (const auto rule = line.continued ? std::nullopt : RuleInTag(context, line.text)) {
    return context.SetRule(*rule);
  }
  const Format format = context.detection().format;
  if (tag == "#n" && rest.empty()) return context.SetRule("B3/S23");
  if (tag == "#u" && format == Format::kXlife) return context.SetRule(rest);
  if (tag == "#n" && (format == Format::kLife105 || format == Format::kLife106)) {
    context.AddComment(Trim(rest));
  } else if (tag == "#d" || tag == "#c") {
    context.AddLabelledComment(rest);
  } else if (!tag.starts_with("#life")) {
    context.AddHashComment();
  }
  return absl::OkStatus();
}

bool OpensPicture(std::string_view line) {
  if (!line.starts_with("#P")) return false;
  const std::string_view rest = TrimStart(line.substr(2));
  return rest.empty() || !absl::ascii_isalpha(rest[0]);
}

bool OpensCellList(std::string_view line) {
  if (line == "#A" || line == "#R") return true;
  return line.starts_with("#R ") && line.find(',') == std::string_view::npos &&
         ParseCoordinates(line.substr(2)).ok();
}

std::optional<std::string_view> BlockOpenedBy(std::string_view line) {
  if (TakeWord(line) != "#B") return std::nullopt;
  const std::string_view name = TakeWord(line);
  return name.empty() || !line.empty() ? std::nullopt : std::optional(name);
}

std::optional<Inclusion> Inclusion::Parse(std::string_view line) {
  if (TakeWord(line) != "#I") return std::nullopt;
  const std::string_view name = TakeWord(line);
  std::array<BigInt, 5> numbers = {0, 0, 0, 1, 0};
  for (BigInt& number : numbers) {
    if (line.empty()) break;
    const absl::StatusOr<BigInt> parsed = ParseInteger(TakeWord(line), "the number");
    if (!parsed.ok()) return std::nullopt;
    number = *parsed;
  }
  if (name.empty()) return std::nullopt;
  const auto& [x, y, turns, flip, delay] = numbers;
  // The turns are clockwise, and the flip is of y.
  using enum Symmetry;
  using Turns = std::array<std::optional<Symmetry>, 4>;
  constexpr Turns kTurned = {kIdentity, kRotateClockwise, kRotate180, kRotateAnticlockwise};
  constexpr Turns kFlipped = {kFlipTopBottom, std::nullopt, kFlipLeftRight, std::nullopt};
  const auto quarters = Narrow<size_t>(turns - (turns >> 2 << 2));
  return Inclusion{
      std::string(name), {x, y}, (flip == -1 ? kFlipped : kTurned)[quarters], delay > 0};
}

}  // namespace lifescope
