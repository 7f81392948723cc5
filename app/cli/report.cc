#include "absl/strings/str_format.h"
#include "base/numbers.h"
#include "base/status.h"
#include "base/text.h"
#include "cli/output.h"
#include "lifescope/formats.h"

namespace lifescope::cli {
namespace {

std::string GridKindText(Grid::Kind kind) {
  return std::array{
      "unbounded", "plane", "torus", "Klein bottle", "cross-surface", "sphere"}[static_cast<size_t>(
      kind)];
}

Json ToJson(const Grid& grid) {
  if (!grid.IsBounded()) return {};
  const auto side = [](int64_t cells) { return cells == 0 ? Json() : Json(std::to_string(cells)); };
  return {{"kind", GridKindText(grid.kind)},
          {"width", side(grid.width)},
          {"height", side(grid.height)}};
}

// Empty for the unbounded plane.
std::string Describe(const Grid& grid) {
  if (!grid.IsBounded()) return "";
  const auto side = [](int64_t cells) { return cells == 0 ? "infinite" : WithCommas(cells); };
  return GridKindText(grid.kind) + ", " + side(grid.width) + " x " + side(grid.height);
}

// Prints `escape` of each piece of `text`, which is cut between characters.
template <typename Escape>
absl::Status PrintInPieces(Terminal& terminal, std::string_view text, Escape escape) {
  while (!text.empty()) {
    size_t end = std::min<size_t>(text.size(), 1 << 16);
    while (end < text.size() && (text[end] & 0xC0) == 0x80) ++end;
    RETURN_IF_ERROR(terminal.PrintResult(escape(text.substr(0, end))));
    text.remove_prefix(end);
  }
  return absl::OkStatus();
}

std::string InsideOfJsonString(std::string_view text) {
  const std::string quoted = Dump(text);
  return quoted.substr(1, quoted.size() - 2);
}

std::string Describe(const std::optional<Rect>& bounds) {
  if (!bounds) return "empty";
  return absl::StrFormat("%s x %s at (%s, %s)", WithCommas(bounds->width),
                         WithCommas(bounds->height), bounds->x.ToString(), bounds->y.ToString());
}

}  // namespace

Json ToJson(const Summary& summary) {
  Json bounds;
  if (summary.bounds) {
    bounds = {{"x", summary.bounds->x.ToString()},
              {"y", summary.bounds->y.ToString()},
              {"width", summary.bounds->width.ToString()},
              {"height", summary.bounds->height.ToString()}};
  }
  return {{"generation", summary.generation.ToString()},
          {"population", summary.population.ToString()},
          {"rule", summary.rule.ToString()},
          {"bounds", bounds},
          {"warnings", summary.warnings}};
}

Summary Summary::Of(const Snapshot& snapshot, std::vector<std::string> warnings) {
  return {snapshot.generation(), snapshot.Population(), snapshot.rule(), snapshot.Bounds(),
          std::move(warnings)};
}

absl::Status PrintRun(Terminal& terminal, const Summary& summary, bool json) {
  if (json) return terminal.PrintResult(JsonLine(ToJson(summary)));
  return terminal.PrintResult(
      absl::StrFormat("generation %s: %s %s%s\n", WithCommas(summary.generation),
                      WithCommas(summary.population), summary.population == 1 ? "cell" : "cells",
                      summary.bounds ? " in " + Describe(summary.bounds) : ""));
}

absl::Status PrintInfo(Terminal& terminal, const LoadedPattern& pattern, bool json) {
  const Summary summary = Summary::Of(pattern.snapshot, pattern.warnings);
  const PatternInfo& info = pattern.info;
  std::optional<BigInt> alive;
  if (summary.rule.HasMarks()) alive = pattern.snapshot.PopulationWithoutMarks();
  if (json) {
    Json object = ToJson(summary);
    object["format"] = TraitsOf(pattern.format).key;
    object["alive"] = OrNull(alive);
    object["states"] = summary.rule.states();
    object["grid"] = ToJson(summary.rule.grid());
    object["name"] = OrNull(info.name);
    object["author"] = OrNull(info.author);
    RETURN_IF_ERROR(terminal.PrintResult(OpenList(object, "comments")));
    for (const std::string& comment : info.comments) {
      RETURN_IF_ERROR(terminal.PrintResult(&comment == info.comments.data() ? "\"" : "\",\""));
      RETURN_IF_ERROR(PrintInPieces(terminal, comment, InsideOfJsonString));
    }
    return terminal.PrintResult(info.comments.empty() ? "]}\n" : "\"]}\n");
  }
  std::string text =
      Row("Name", info.name) + Row("Author", info.author) +
      Row("Format", TraitsOf(pattern.format).title) + Row("Rule", summary.rule.ToString()) +
      Row("States", summary.rule.states() > 2 ? std::to_string(summary.rule.states()) : "") +
      Row("Grid", Describe(summary.rule.grid())) +
      Row("Generation", WithCommas(summary.generation)) +
      Row("Population", WithCommas(summary.population)) +
      Row("Alive", alive ? WithCommas(*alive) : "") + Row("Bounds", Describe(summary.bounds));
  if (!info.comments.empty()) text += '\n';
  RETURN_IF_ERROR(terminal.PrintResult(text));
  for (const std::string& comment : info.comments) {
    RETURN_IF_ERROR(PrintInPieces(terminal, comment, Printable));
    RETURN_IF_ERROR(terminal.PrintResult("\n"));
  }
  return absl::OkStatus();
}

}  // namespace lifescope::cli
