#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "lifescope/geometry.h"
#include "lifescope/rule.h"

namespace lifescope {

// The bit of each cell in an index of Rule::Table.
namespace neighbour {
inline constexpr unsigned kNW = 256, kN = 128, kNE = 64;
inline constexpr unsigned kW = 32, kCentre = 16, kE = 8;
inline constexpr unsigned kSW = 4, kS = 2, kSE = 1;
inline constexpr unsigned kAll = 511 - kCentre;
inline constexpr unsigned kHexagonal = kAll - kNE - kSW;
inline constexpr unsigned kVonNeumann = kN | kW | kE | kS;
}  // namespace neighbour

struct SpeltRule {
  Rule::Table table;
  std::string canonical;  // As a two-state rule.
  unsigned neighbours = neighbour::kAll;
};

// Golly numbers the cells of a hexagonal MAP in one order for two-state rules, and in reading order
// for all others.
enum class HexMapOrder { kTwoState, kReading };

struct CountLists {
  std::string_view birth;
  std::string_view survival;
};
// The two halves of "b3/s23", "s23b3" or "23/3".
absl::StatusOr<CountLists> SplitCountLists(std::string_view text);

// Reads birth and survival lists, with any letters and the suffix V or H. `text` is in lower
// case and has no blanks. An error's message is the bare reason.
absl::StatusOr<SpeltRule> ParseBirthSurvival(std::string_view text);

// The letter for the neighbours that are alive in an index of Rule::Table, or a blank if their
// count has only one arrangement.
char LetterOf(unsigned cells, unsigned neighbours);

// Reads the base64 digits that follow "MAP". An error's message is the bare reason.
absl::StatusOr<SpeltRule> ParseMapDigits(std::string_view digits, HexMapOrder hex_order);
// The reverse, with "MAP" in front.
std::string SpellMap(const Rule::Table& table, unsigned neighbours, HexMapOrder hex_order);

}  // namespace lifescope
