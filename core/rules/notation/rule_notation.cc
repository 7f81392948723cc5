#include "rules/notation/rule_notation.h"

#include <bit>
#include <set>
#include <span>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/geometry.h"
#include "base/status.h"
#include "base/text.h"

namespace lifescope {
namespace {

// NOLINTNEXTLINE(google-build-using-namespace): the tables then read as compass points.
using namespace neighbour;

struct Arrangement {
  char letter;
  unsigned cells;
};

// One arrangement for each Hensel letter of 1 to 4 neighbours, alphabetical within each count.
constexpr std::array<Arrangement, 31> kArrangements = {{
    {'c', kNE},
    {'e', kN},
    {'a', kN | kNE},
    {'c', kNE | kSE},
    {'e', kN | kE},
    {'i', kN | kS},
    {'k', kN | kSE},
    {'n', kNE | kSW},
    {'a', kN | kNE | kE},
    {'c', kNE | kSE | kSW},
    {'e', kN | kE | kS},
    {'i', kN | kNE | kNW},
    {'j', kN | kNE | kW},
    {'k', kN | kE | kSW},
    {'n', kN | kNE | kSE},
    {'q', kN | kNE | kSW},
    {'r', kN | kNE | kS},
    {'y', kN | kSE | kSW},
    {'a', kN | kNE | kE | kSE},
    {'c', kNE | kSE | kSW | kNW},
    {'e', kN | kE | kS | kW},
    {'i', kN | kNE | kSE | kS},
    {'j', kN | kNE | kS | kW},
    {'k', kN | kNE | kSE | kW},
    {'n', kN | kNE | kSE | kNW},
    {'q', kN | kNE | kE | kSW},
    {'r', kN | kNE | kE | kS},
    {'t', kN | kNE | kS | kNW},
    {'w', kN | kNE | kSW | kW},
    {'y', kN | kNE | kSE | kSW},
    {'z', kN | kNE | kS | kSW},
}};

// The same for Callahan's letters, of 2 and 3 of the neighbours of a hexagon.
constexpr std::array<Arrangement, 6> kHexagonalArrangements = {{
    {'m', kN | kSE},
    {'o', kN | kE},
    {'p', kN | kS},
    {'m', kN | kE | kS},
    {'o', kN | kE | kSE},
    {'p', kN | kSE | kW},
}};

// Stands in for the letter of a count that has only one arrangement.
constexpr char kNoLetter = ' ';

unsigned Turned(unsigned cells, Symmetry symmetry) {
  struct Offset {
    int x, y;
  };
  unsigned turned = 0;
  for (int bit = 0; bit < 9; ++bit) {
    const Offset to = Apply(symmetry, Offset{1 - bit % 3, 1 - bit / 3});
    turned |= (cells >> bit & 1) << ((1 - to.y) * 3 + 1 - to.x);
  }
  return turned;
}

unsigned TurnedOnHexagons(unsigned cells, int sixths, bool flipped) {
  constexpr std::array kRing = {kN, kE, kSE, kS, kW, kNW};
  unsigned turned = 0;
  for (int place = 0; place < 6; ++place) {
    if ((cells & kRing[place]) != 0) turned |= kRing[(sixths + (flipped ? 6 - place : place)) % 6];
  }
  return turned;
}

constexpr size_t kNeighbourhoods = 512;
using LetterSet = std::set<char>;

// The letters of one neighbourhood.
struct Alphabet {
  explicit Alphabet(unsigned neighbours) {
    letter_of.fill(kNoLetter);
    const auto name = [&](unsigned cells, char letter) {
      letter_of[cells] = letter;
      if (2 * std::popcount(cells) < std::popcount(neighbours))
        letter_of[cells ^ neighbours] = letter;
    };
    if (neighbours == kAll) {
      for (const auto [letter, cells] : kArrangements) {
        for (const Symmetry symmetry : kSquareSymmetries) name(Turned(cells, symmetry), letter);
      }
    } else if (neighbours == kHexagonal) {
      for (const auto [letter, cells] : kHexagonalArrangements) {
        for (int turn = 0; turn < 12; ++turn)
          name(TurnedOnHexagons(cells, turn, turn >= 6), letter);
      }
    }
    for (unsigned cells = 0; cells < kNeighbourhoods; ++cells)
      letters_of_count[std::popcount(cells & neighbours)].insert(letter_of[cells & neighbours]);
  }

  static const Alphabet& Of(unsigned neighbours) {
    static const Alphabet square(kAll);
    static const Alphabet hexagonal(kHexagonal);
    static const Alphabet von_neumann(kVonNeumann);
    if (neighbours == kAll) return square;
    return neighbours == kHexagonal ? hexagonal : von_neumann;
  }

  std::array<char, kNeighbourhoods> letter_of{};  // Each set of live neighbours.
  std::array<LetterSet, 9> letters_of_count;
};

// For each neighbour count, the arrangements that qualify.
using Conditions = std::array<LetterSet, 9>;

absl::StatusOr<Conditions> ParseConditions(std::string_view text, unsigned counted) {
  const int neighbours = std::popcount(counted);
  // How each count has been given: alone, with letters, or with a minus sign and letters.
  enum class Form { kAbsent, kWhole, kIncluding, kExcluding };
  std::array<Form, 9> forms{};
  Conditions conditions;
  while (!text.empty()) {
    const int count = text[0] - '0';
    if (!IsDigit(text[0]) || count > neighbours) {
      return absl::InvalidArgumentError(absl::StrCat(
          Quoted(text.substr(0, 1)), " is not a neighbour count from 0 to ", neighbours));
    }
    const size_t end = std::min(text.find_first_of("0123456789", 1), text.size());
    std::string_view letters = text.substr(1, end - 1);
    text.remove_prefix(end);
    if (!letters.empty() && counted == kVonNeumann)
      return absl::InvalidArgumentError("V rules take no letters");
    if (letters == "-") return absl::InvalidArgumentError("letters must follow a minus sign");
    Form form = letters.empty() ? Form::kWhole : Form::kIncluding;
    if (letters.starts_with('-')) {
      form = Form::kExcluding;
      letters.remove_prefix(1);
    }
    const LetterSet& all = Alphabet::Of(counted).letters_of_count[count];
    if (forms[count] == Form::kAbsent && form != Form::kIncluding) conditions[count] = all;
    // Other programs disagree on what that means.
    if (forms[count] != Form::kAbsent && forms[count] != form) {
      return absl::InvalidArgumentError(
          absl::StrCat("the count ", count, " is given twice, in ways that conflict"));
    }
    forms[count] = form;
    for (const char letter : letters) {
      if (!all.contains(letter)) {
        return absl::InvalidArgumentError(absl::StrCat(
            "there is no arrangement ", Quoted({&letter, 1}), " of ", count, " neighbours"));
      }
      if (form == Form::kIncluding) {
        conditions[count].insert(letter);
      } else {
        conditions[count].erase(letter);
      }
    }
  }
  return conditions;
}

std::string Spell(const Conditions& conditions, unsigned counted) {
  std::string text;
  for (int count = 0; count <= 8; ++count) {
    if (conditions[count].empty()) continue;
    std::string present;
    std::string absent = "-";
    for (const char letter : Alphabet::Of(counted).letters_of_count[count]) {
      (conditions[count].contains(letter) ? present : absent) += letter;
    }
    absl::StrAppend(&text, count);
    // On hexagons a tie goes to the minus sign, so that there is never an order of letters.
    if (absent != "-")
      text += absent.size() < present.size() + size_t{counted == kHexagonal} ? absent : present;
  }
  return text;
}

constexpr std::string_view kBase64 =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

// The number of the bit of a MAP that decides an index of Rule::Table.
size_t MapIndex(unsigned cells, unsigned neighbours, HexMapOrder hex_order) {
  constexpr std::array kReadingOrder = {kNW, kN, kNE, kW, kCentre, kE, kSW, kS, kSE};
  constexpr std::array kSouthFirst = {kSW, kS, kSE, kW, kCentre, kE, kNW, kN, kNE};
  const bool south_first = neighbours == kHexagonal && hex_order == HexMapOrder::kTwoState;
  size_t index = 0;
  for (const unsigned cell : south_first ? kSouthFirst : kReadingOrder) {
    if ((cell & (neighbours | kCentre)) != 0) index = index * 2 + size_t{(cells & cell) != 0};
  }
  return index;
}

}  // namespace

char LetterOf(unsigned cells, unsigned neighbours) {
  return Alphabet::Of(neighbours).letter_of[cells & neighbours];
}

absl::StatusOr<CountLists> SplitCountLists(std::string_view text) {
  size_t split = text.find_first_of("/_");
  std::string_view second;
  if (split != std::string_view::npos) {
    second = text.substr(split + 1);
  } else if (text.starts_with('b') || text.starts_with('s')) {
    split = std::min(text.find_first_of("bs", 1), text.size());
    second = text.substr(split);
  } else {
    return absl::InvalidArgumentError("it is neither a known name nor B/S notation");
  }
  const std::string_view first = text.substr(0, split);
  const bool birth_first = first.starts_with('b') || second.starts_with('s');
  CountLists lists = birth_first ? CountLists{first, second} : CountLists{second, first};
  if (lists.birth.starts_with('b')) lists.birth.remove_prefix(1);
  if (lists.survival.starts_with('s')) lists.survival.remove_prefix(1);
  return lists;
}

absl::StatusOr<SpeltRule> ParseBirthSurvival(std::string_view text) {
  unsigned counted = kAll;
  std::string suffix;
  if (text.ends_with('v') || text.ends_with('h')) {
    counted = text.ends_with('v') ? kVonNeumann : kHexagonal;
    suffix = text.ends_with('v') ? "V" : "H";
    text.remove_suffix(1);
  }
  ASSIGN_OR_RETURN(const CountLists lists, SplitCountLists(text));
  ASSIGN_OR_RETURN(const Conditions birth, ParseConditions(lists.birth, counted));
  ASSIGN_OR_RETURN(const Conditions survival, ParseConditions(lists.survival, counted));
  SpeltRule rule{
      .canonical = absl::StrCat("B", Spell(birth, counted), "/S", Spell(survival, counted), suffix),
      .neighbours = counted};
  for (unsigned cells = 0; cells < kNeighbourhoods; ++cells) {
    const Conditions& conditions = (cells & kCentre) != 0 ? survival : birth;
    const unsigned live = cells & counted;
    rule.table[cells] =
        conditions[std::popcount(live)].contains(Alphabet::Of(counted).letter_of[live]);
  }
  return rule;
}

absl::StatusOr<SpeltRule> ParseMapDigits(std::string_view digits, HexMapOrder hex_order) {
  if (digits.ends_with("==")) digits.remove_suffix(2);
  SpeltRule rule{.neighbours = 0};
  if (digits.size() == 86) rule.neighbours = kAll;
  if (digits.size() == 22) rule.neighbours = kHexagonal;
  if (digits.size() == 6) rule.neighbours = kVonNeumann;
  if (rule.neighbours == 0 || digits.find_first_not_of(kBase64) != std::string_view::npos) {
    return absl::InvalidArgumentError("MAP takes 86, 22 or 6 base64 characters");
  }
  for (unsigned cells = 0; cells < kNeighbourhoods; ++cells) {
    const size_t index = MapIndex(cells, rule.neighbours, hex_order);
    rule.table[cells] = (kBase64.find(digits[index / 6]) >> (5 - index % 6) & 1) != 0;
  }
  const bool reordered = rule.neighbours == kHexagonal && hex_order != HexMapOrder::kTwoState;
  rule.canonical = reordered ? SpellMap(rule.table, kHexagonal, HexMapOrder::kTwoState)
                             : "MAP" + std::string(digits);
  return rule;
}

std::string SpellMap(const Rule::Table& table, unsigned neighbours, HexMapOrder hex_order) {
  std::string digits(MapIndex(kNeighbourhoods - 1, neighbours, hex_order) / 6 + 1, '\0');
  for (unsigned cells = 0; cells < kNeighbourhoods; ++cells) {
    const size_t index = MapIndex(cells, neighbours, hex_order);
    if (table[cells]) digits[index / 6] = static_cast<char>(digits[index / 6] | 32 >> index % 6);
  }
  for (char& digit : digits) digit = kBase64[digit];
  return "MAP" + digits;
}

}  // namespace lifescope
