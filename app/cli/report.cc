#include "cli/report.h"

#include <nlohmann/json.hpp>

#include "absl/strings/str_format.h"
#include "base/numbers.h"
#include "base/text.h"
#include "formats/registry.h"

namespace lifescope::cli {
namespace {

using Json = nlohmann::ordered_json;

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

// ASCII only, so that no character from a file can act on a terminal.
std::string JsonLine(const Json& json) {
  return json.dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) + "\n";
}

Json OrNull(const std::string& text) { return text.empty() ? Json() : Json(text); }

std::string Describe(const std::optional<Rect>& bounds) {
  if (!bounds) return "empty";
  return absl::StrFormat("%s x %s at (%s, %s)", WithCommas(bounds->width),
                         WithCommas(bounds->height), bounds->x.ToString(), bounds->y.ToString());
}

// A row of a table, or nothing if there is no value.
std::string Row(const std::string& label, std::string_view value) {
  return value.empty() ? "" : absl::StrFormat("%-12s%s\n", label, Printable(value));
}

}  // namespace

Summary Summary::Of(const Snapshot& snapshot, std::vector<std::string> warnings) {
  return {snapshot.generation(), snapshot.Population(), snapshot.rule(), snapshot.Bounds(),
          std::move(warnings)};
}

std::string RunReport(const Summary& summary, bool json) {
  if (json) return JsonLine(ToJson(summary));
  return absl::StrFormat("generation %s: %s %s%s\n", WithCommas(summary.generation),
                         WithCommas(summary.population), summary.population == 1 ? "cell" : "cells",
                         summary.bounds ? " in " + Describe(summary.bounds) : "");
}

std::string InfoReport(const LoadedPattern& pattern, bool json) {
  const Summary summary = Summary::Of(pattern.snapshot, pattern.warnings);
  const PatternInfo& info = pattern.info;
  if (json) {
    Json object = ToJson(summary);
    object["format"] = EntryFor(pattern.format).key;
    object["name"] = OrNull(info.name);
    object["author"] = OrNull(info.author);
    object["comments"] = info.comments;
    return JsonLine(object);
  }
  std::string text =
      Row("Name", info.name) + Row("Author", info.author) +
      Row("Format", EntryFor(pattern.format).title) + Row("Rule", summary.rule.ToString()) +
      Row("Generation", WithCommas(summary.generation)) +
      Row("Population", WithCommas(summary.population)) + Row("Bounds", Describe(summary.bounds));
  if (!info.comments.empty()) text += '\n';
  for (const std::string& comment : info.comments) text += Printable(comment) + "\n";
  return text;
}

}  // namespace lifescope::cli
