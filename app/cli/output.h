#pragma once

// The pieces of JSON and of tables that several commands print.

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_format.h"
#include "base/numbers.h"
#include "base/text.h"
#include "cli/terminal.h"
#include "lifescope/big_int.h"
#include "lifescope/pattern_file.h"
#include "lifescope/words.h"

namespace lifescope::cli {

using Json = nlohmann::ordered_json;

// ASCII only, so that no character from a file can act on a terminal.
inline std::string Dump(const Json& json) {
  return json.dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace);
}

inline std::string JsonLine(const Json& json) { return Dump(json) + "\n"; }

// The start of `object` with one more member, a list that is left open. Comments and objects are
// printed one at a time, because all of them at once can be many times the memory budget.
inline std::string OpenList(const Json& object, const std::string& key) {
  std::string text = Dump(object);
  text.back() = ',';
  return text + '"' + key + "\":[";
}

inline Json OrNull(const std::string& text) { return text.empty() ? Json() : Json(text); }
inline Json OrNull(const std::optional<BigInt>& number) {
  return number ? Json(number->ToString()) : Json();
}
inline Json OrNull(const std::optional<double>& number) { return number ? Json(*number) : Json(); }

// A row of a table, or nothing if there is no value.
inline std::string Row(const std::string& label, std::string_view value) {
  return value.empty() ? "" : absl::StrFormat("%-12s%s\n", label, Printable(value));
}

inline Json ObjectJson(const ObjectKind& kind, uint64_t count) {
  Json row = {{"apgcode", OrNull(kind.apgcode)}, {"name", OrNull(kind.name)}, {"count", count}};
  if (kind.apgcode.empty()) row["description"] = CodeOrDescription(kind);
  return row;
}

inline std::string ObjectRow(const ObjectKind& kind, uint64_t count,
                             const std::string& before_code = "") {
  return absl::StrFormat("%9s  %-24s %s%s\n", WithCommas(count),
                         kind.name.empty() ? "-" : kind.name, before_code, CodeOrDescription(kind));
}

// What every command says about a generation.
struct Summary {
  static Summary Of(const Snapshot& snapshot, std::vector<std::string> warnings);

  BigInt generation;
  BigInt population;
  Rule rule;
  std::optional<Rect> bounds;
  std::vector<std::string> warnings;
};

Json ToJson(const Summary& summary);

// Each prints whole lines: one JSON object, or text for people.
absl::Status PrintRun(Terminal& terminal, const Summary& summary, bool json);
absl::Status PrintInfo(Terminal& terminal, const LoadedPattern& pattern, bool json);

}  // namespace lifescope::cli
