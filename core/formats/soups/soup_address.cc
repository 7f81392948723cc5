// A soup as people cite it: "https://catagolue.hatsya.com/hashsoup/C1/k_abcdefghijkm123/b3s23",
// what follows "hashsoup/" there, or the bare id of a C1 soup of Life.

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "base/text.h"
#include "formats/codecs/codecs.h"
#include "formats/soups/soup_maker.h"

namespace lifescope {
namespace {

constexpr std::string_view kSoupMarker = "/hashsoup/";

struct CitedSoup {
  std::string symmetry = "C1";
  std::string id;
  std::string rule;
};

std::string WithoutPercentEscapes(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const bool is_escape = text.size() >= 3 && text[0] == '%' && absl::ascii_isxdigit(text[1]) &&
                           absl::ascii_isxdigit(text[2]);
    plain += is_escape ? static_cast<char>(std::stoi(std::string(text.substr(1, 2)), nullptr, 16))
                       : text[0];
    text.remove_prefix(is_escape ? 3 : 1);
  }
  return plain;
}

std::string WithPercentEscapes(std::string_view text) {
  std::string escaped;
  for (const unsigned char byte : text) {
    const bool is_plain =
        absl::ascii_isalnum(byte) ||
        std::string_view("_-.+,:").find(static_cast<char>(byte)) != std::string_view::npos;
    escaped += is_plain ? std::string(1, static_cast<char>(byte)) : absl::StrFormat("%%%02X", byte);
  }
  return escaped;
}

bool IsBareSoupId(std::string_view text) {
  return text.size() >= 10 && absl::ascii_islower(text[0]) && text[1] == '_' &&
         IsDigit(text.back()) && std::ranges::all_of(text.substr(2), absl::ascii_isalnum);
}

std::optional<CitedSoup> ParseSoupAddress(std::string_view text) {
  if (std::ranges::any_of(text, IsBlank)) return std::nullopt;
  if (IsBareSoupId(text)) return CitedSoup{.id = std::string(text)};
  const size_t marker = text.find(kSoupMarker);
  if (marker != std::string_view::npos) text.remove_prefix(marker + kSoupMarker.size());
  std::vector<std::string> parts =
      absl::StrSplit(ToAbsl(text.substr(0, text.find_first_of("?#"))), absl::MaxSplits('/', 2));
  parts.resize(3);
  if (parts[2].ends_with('/')) parts[2].pop_back();
  CitedSoup soup{WithoutPercentEscapes(parts[0]), WithoutPercentEscapes(parts[1]),
                 WithoutPercentEscapes(parts[2])};
  // Catagolue files the same soups under these letters when a graphics card has searched them.
  if (soup.symmetry.starts_with('G')) soup.symmetry[0] = 'C';
  if (soup.symmetry.starts_with('H')) soup.symmetry[0] = 'D';
  // Without the rest of an address it may be a path, so it must look more like a soup.
  const auto& [symmetry, id, rule] = soup;
  const bool has_symmetry =
      SoupSymmetry::Named(symmetry).ok() ||
      (symmetry.size() >= 2 && (symmetry[0] == 'C' || symmetry[0] == 'D') && IsDigit(symmetry[1]));
  if (marker == std::string_view::npos && (!has_symmetry || id.empty() || !IsDigit(id.back())))
    return std::nullopt;
  return soup;
}

}  // namespace

bool LooksLikeSoup(std::string_view text) { return ParseSoupAddress(text).has_value(); }

absl::StatusOr<Snapshot> ReadSoup(ReadContext& context) {
  while (context.NextLine() && context.line().text.empty()) {
  }
  const std::optional<CitedSoup> soup = ParseSoupAddress(context.line().text);
  if (!soup || context.line().unfinished)
    return absl::OutOfRangeError("the soup's address is too long");
  if (soup->id.empty())
    return absl::InvalidArgumentError("truncated: the address has no soup's id");
  RETURN_IF_ERROR(context.SetRule(soup->rule));
  context.AddLabelledComment("Name: Soup " + Printable(soup->id));
  ASSIGN_OR_RETURN(SoupMaker maker,
                   SoupMaker::Create({soup->id, soup->symmetry, context.rules().rule()}));
  return maker.PatternOf("", context.store(), context.interrupt());
}

std::string SoupAddress(const SoupRecipe& recipe, uint64_t number) {
  const std::string name = CatagolueNameOf(recipe.rule);
  return recipe.symmetry + "/" + WithPercentEscapes(recipe.seed) + std::to_string(number) + "/" +
         (name.empty() ? recipe.rule.ToString() : name);
}

}  // namespace lifescope
