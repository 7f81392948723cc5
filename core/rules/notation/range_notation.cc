#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/status.h"
#include "rules/notation/family_notation.h"
#include "rules/notation/scanner.h"

namespace lifescope {
namespace {

constexpr int kMaxRange = 500;

// A neighbourhood that one character names.
struct Shape {
  char letter;
  int (*weight)(int x, int y, int r);
  int max_range = kMaxRange;
};

constexpr std::array<Shape, 15> kShapes = {{
    {'m', [](int, int, int) { return 1; }},
    {'n', [](int x, int y, int r) { return int{std::abs(x) + std::abs(y) <= r}; }},
    {'c', [](int x, int y, int r) { return int{x * x + y * y <= r * r + r}; }},
    {'2', [](int x, int y, int r) { return int{x * x + y * y <= r * r}; }},
    {'b', [](int x, int y, int) { return (x + y) & 1; }},
    {'d', [](int x, int y, int) { return ~(x + y) & 1; }},
    {'+', [](int x, int y, int) { return int{x * y == 0}; }},
    {'x', [](int x, int y, int) { return int{x * x == y * y}; }},
    {'*', [](int x, int y, int) { return int{x * y == 0 || x * x == y * y}; }},
    {'#', [](int x, int y, int) { return int{x * x == 1 || y * y == 1}; }},
    {'h', [](int x, int y, int r) { return int{std::abs(x - y) <= r}; }},
    {'a', [](int x, int y, int) { return int{x * y == 0 || x == y}; }},
    {'3', [](int x, int y, int) { return int{(x * y == 0 && x + y < 0) || (x == y && x > 0)}; }},
    {'l',
     [](int x, int y, int r) {
       return int{std::abs(y) <= r && std::abs(x) <= (y < 0 ? 2 * r + 1 + y : 2 * r - y)};
     },
     250},
    {'g', [](int x, int y, int r) { return (r + 1 - std::abs(x)) * (r + 1 - std::abs(y)); }, 50},
}};

// A rule as it was written.
struct Fields {
  int64_t range = 0;
  int64_t states = 0;
  // HROT has no M.
  std::optional<int64_t> middle;
  CountRanges survivals;
  CountRanges births;
  std::string_view neighbourhood = "m";
};

absl::Status Malformed() {
  return absl::InvalidArgumentError(
      "it should look like R5,C0,M1,S34..58,B34..45,NM or like R2,C2,S6-9,12,B7-8,NN");
}

// As in "6-9,12" or "34..58". There may be none.
CountRanges TakeCounts(Scanner& scanner) {
  CountRanges counts;
  for (auto least = scanner.TakeNumber(); least; least = scanner.TakeNumberAfter(",")) {
    std::optional<int64_t> greatest = scanner.TakeNumberAfter("..");
    if (!greatest) greatest = scanner.TakeNumberAfter("-");
    counts.push_back({*least, greatest.value_or(*least)});
  }
  return counts;
}

absl::StatusOr<Fields> ReadFiveNumbers(Scanner scanner) {
  std::array<int64_t, 5> numbers{};
  for (size_t i = 0; i < numbers.size(); ++i) {
    const std::optional<int64_t> number = scanner.TakeNumberAfter(i == 0 ? "" : ",");
    if (!number) return Malformed();
    numbers[i] = *number;
  }
  if (!scanner.AtEnd()) return Malformed();
  return Fields{.range = numbers[0],
                .middle = 1,
                .survivals = {{numbers[3], numbers[4]}},
                .births = {{numbers[1], numbers[2]}}};
}

absl::StatusOr<std::vector<uint8_t>> HexDigits(std::string_view text) {
  std::vector<uint8_t> digits;
  for (const char c : text) {
    const size_t digit = std::string_view("0123456789abcdef").find(c);
    if (digit == std::string_view::npos) {
      return absl::InvalidArgumentError(Quoted({&c, 1}) + " is not a hexadecimal digit");
    }
    digits.push_back(static_cast<uint8_t>(digit));
  }
  return digits;
}

// The lowest bit stands for a count of 1.
absl::StatusOr<CountRanges> CountsInHex(std::string_view text) {
  ASSIGN_OR_RETURN(const std::vector<uint8_t> digits, HexDigits(text));
  CountRanges counts;
  for (int64_t bit = 0; bit < 4 * std::ssize(digits); ++bit) {
    if ((digits.rbegin()[bit / 4] >> bit % 4 & 1) != 0) counts.push_back({bit + 1, bit + 1});
  }
  return counts;
}

// "r2b4t4s10t19", in which a cell counts itself; or "r2b000008s00000cz", with a bit for each count
// and a "z" for survival with none. Either may follow "g" and a number of states.
absl::StatusOr<Fields> ReadCatagolueFields(Scanner scanner) {
  Fields fields{.states = scanner.TakeNumberAfter("g").value_or(0)};
  fields.range = scanner.TakeNumberAfter("r").value_or(0);
  Scanner decimal = scanner;
  const std::array ends = {decimal.TakeNumberAfter("b"), decimal.TakeNumberAfter("t"),
                           decimal.TakeNumberAfter("s"), decimal.TakeNumberAfter("t")};
  if (decimal.AtEnd() && std::ranges::count(ends, std::optional<int64_t>()) == 0) {
    fields.births = {{ends[0].value_or(0), ends[1].value_or(0)}};
    // A live cell's count is never 0, so "s0t0" is how to say that none survives.
    if (ends[2] == 0 && ends[3] == 0) return fields;
    fields.middle = 1;
    fields.survivals = {{std::max<int64_t>(ends[2].value_or(0), 1), ends[3].value_or(0)}};
    return fields;
  }
  std::string_view text = scanner.rest();
  const bool survives_alone = text.ends_with('z');
  text.remove_suffix(size_t{survives_alone});
  const auto digits = static_cast<size_t>(fields.range) * static_cast<size_t>(fields.range + 1);
  if (fields.range > kMaxRange || text.size() != 2 * digits + 2 || text[digits + 1] != 's') {
    return absl::InvalidArgumentError(
        "it should look like r2b4t4s10t19 or like r2b000008s00000c, where range r takes r(r+1) "
        "hexadecimal digits");
  }
  ASSIGN_OR_RETURN(fields.births, CountsInHex(text.substr(1, digits)));
  ASSIGN_OR_RETURN(fields.survivals, CountsInHex(text.substr(digits + 2)));
  if (survives_alone) fields.survivals.push_back({0, 0});
  return fields;
}

absl::StatusOr<Fields> ReadFields(Scanner scanner) {
  const std::optional<int64_t> range = scanner.TakeNumberAfter("r");
  if (!range) return ReadFiveNumbers(scanner);
  const std::optional<int64_t> states = scanner.TakeNumberAfter(",c");
  Fields fields{
      .range = *range, .states = states.value_or(0), .middle = scanner.TakeNumberAfter(",m")};
  if (!states || fields.middle > 1 || !scanner.Take(",s")) return Malformed();
  fields.survivals = TakeCounts(scanner);
  if (!scanner.Take(",b")) return Malformed();
  fields.births = TakeCounts(scanner);
  if (fields.middle && (fields.survivals.size() != 1 || fields.births.size() != 1)) {
    return Malformed();
  }
  if (scanner.Take(",n") && !scanner.AtEnd()) {
    fields.neighbourhood = scanner.rest();
  } else if (!scanner.AtEnd()) {
    return Malformed();
  }
  return fields;
}

absl::Status ReadCustomCells(std::string_view text, RangeRule& rule) {
  ASSIGN_OR_RETURN(const std::vector<uint8_t> digits, HexDigits(text));
  const size_t cells = static_cast<size_t>(rule.side()) * rule.side();
  if (digits.size() != cells / 4) {
    return absl::InvalidArgumentError(
        absl::StrCat("at this range, @ takes ", cells / 4, " digits"));
  }
  for (size_t bit = 0; bit + 1 < cells; ++bit) {
    if (bit == cells / 2) rule.weights.push_back(0);
    rule.weights.push_back(static_cast<int16_t>(digits[bit / 4] >> (3 - bit % 4) & 1));
  }
  return absl::OkStatus();
}

absl::Status ReadWeights(std::string_view text, RangeRule& rule) {
  if (const size_t comma = text.find(','); comma != std::string_view::npos) {
    const size_t states = rule.state_weights.size();
    ASSIGN_OR_RETURN(rule.state_weights, HexDigits(text.substr(comma + 1)));
    if (rule.state_weights.size() != states) {
      return absl::InvalidArgumentError(absl::StrCat("it needs ", states, " state weights"));
    }
    text = text.substr(0, comma);
  }
  ASSIGN_OR_RETURN(const std::vector<uint8_t> digits, HexDigits(text));
  const size_t cells = static_cast<size_t>(rule.side()) * rule.side();
  if (digits.size() != cells && digits.size() != 2 * cells) {
    return absl::InvalidArgumentError(
        absl::StrCat("at this range, W takes ", cells, " or ", 2 * cells, " digits"));
  }
  const bool pairs = digits.size() != cells;
  const int sign_bit = pairs ? 0x80 : 0x8;
  for (size_t i = 0; i < cells; ++i) {
    const int value = pairs ? digits[2 * i] * 16 + digits[2 * i + 1] : digits[i];
    rule.weights.push_back(static_cast<int16_t>(value >= sign_bit ? sign_bit - value : value));
  }
  return absl::OkStatus();
}

absl::Status ReadShape(std::string_view text, RangeRule& rule) {
  const auto* shape = std::ranges::find(kShapes, text[0], &Shape::letter);
  if (shape == kShapes.end() || text.size() > 1) {
    return absl::InvalidArgumentError("there is no neighbourhood " + Quoted(text));
  }
  const int range = rule.reach;
  if (range > shape->max_range) {
    return absl::InvalidArgumentError(
        absl::StrCat("this neighbourhood's range must be from 1 to ", shape->max_range));
  }
  rule.flips_at_odd_cells = shape->letter == 'l';
  if (rule.flips_at_odd_cells) rule.reach *= 2;
  for (int y = -rule.reach; y <= rule.reach; ++y) {
    for (int x = -rule.reach; x <= rule.reach; ++x) {
      const bool left_out = x == 0 && y == 0 && shape->letter != 'g';
      rule.weights.push_back(static_cast<int16_t>(left_out ? 0 : shape->weight(x, y, range)));
    }
  }
  return absl::OkStatus();
}

absl::Status ReadNeighbourhood(std::string_view text, RangeRule& rule) {
  const char kind = text[0];
  if (kind != '@' && kind != 'w') return ReadShape(text, rule);
  rule.flips_at_odd_cells = text.ends_with('l');
  if (text.ends_with('l') || text.ends_with('h')) text.remove_suffix(1);
  return kind == '@' ? ReadCustomCells(text.substr(1), rule) : ReadWeights(text.substr(1), rule);
}

absl::StatusOr<CountRanges> CheckedAndMerged(CountRanges counts, int64_t greatest_possible) {
  std::ranges::sort(counts, {}, &CountRange::least);
  CountRanges merged;
  for (const CountRange& range : counts) {
    if (range.least > range.greatest) {
      return absl::InvalidArgumentError("a range of counts runs from high to low");
    }
    if (range.greatest > greatest_possible) {
      return absl::InvalidArgumentError(
          absl::StrCat("no count in this neighbourhood can be above ", greatest_possible));
    }
    if (merged.empty() || range.least > merged.back().greatest + 1) merged.push_back(range);
    merged.back().greatest = std::max(merged.back().greatest, range.greatest);
  }
  return merged;
}

std::string SpellRangeRule(const Fields& fields, const RangeRule& rule) {
  const auto counts = [&](const CountRanges& ranges) {
    return absl::StrJoin(ranges, ",", [&](std::string* out, const CountRange& range) {
      absl::StrAppend(out, range.least);
      if (!fields.middle && range.greatest == range.least) return;
      absl::StrAppend(out, fields.middle ? ".." : "-", range.greatest);
    });
  };
  std::string neighbourhood(fields.neighbourhood);
  neighbourhood.front() = absl::ascii_toupper(neighbourhood.front());
  if (!absl::ascii_isxdigit(neighbourhood.back())) {
    neighbourhood.back() = absl::ascii_toupper(neighbourhood.back());
  }
  return absl::StrCat("R", fields.range, ",C", fields.states > 2 ? fields.states : 0,
                      fields.middle ? absl::StrCat(",M", *fields.middle) : "", ",S",
                      counts(rule.survivals), ",B", counts(rule.births),
                      fields.middle || neighbourhood != "M" ? ",N" + neighbourhood : "");
}

}  // namespace

bool IsCatagolueRangeRule(std::string_view text) {
  Scanner scanner(text);
  scanner.TakeNumberAfter("g");
  return scanner.TakeNumberAfter("r") && scanner.Take("b");
}

absl::StatusOr<RuleDefinition> ParseRangeRule(std::string_view text) {
  ASSIGN_OR_RETURN(const Fields fields, IsCatagolueRangeRule(text)
                                            ? ReadCatagolueFields(Scanner(text))
                                            : ReadFields(Scanner(text)));
  if (fields.range < 1 || fields.range > kMaxRange) {
    return absl::InvalidArgumentError("its range must be from 1 to 500");
  }
  if (fields.states > 256) return absl::InvalidArgumentError("it has more than 256 states");
  const int states = std::max(static_cast<int>(fields.states), 2);

  RangeRule rule{.reach = static_cast<int>(fields.range),
                 .state_weights = std::vector<uint8_t>(states)};
  rule.state_weights[1] = 1;
  RETURN_IF_ERROR(ReadNeighbourhood(fields.neighbourhood, rule));
  int64_t greatest = 0;
  for (const int16_t weight : rule.weights) greatest += std::max<int64_t>(weight, 0);
  greatest = greatest * std::ranges::max(rule.state_weights) + fields.middle.value_or(0);
  if (fields.middle == 1 && fields.neighbourhood[0] != 'w') ++rule.weights[rule.weights.size() / 2];

  ASSIGN_OR_RETURN(rule.survivals, CheckedAndMerged(fields.survivals, greatest));
  ASSIGN_OR_RETURN(rule.births, CheckedAndMerged(fields.births, greatest));
  if (fields.middle == 1 && rule.survivals[0].least == 0) {
    return absl::InvalidArgumentError("with M1 a live cell counts itself, so S cannot start at 0");
  }
  const bool b0 = !rule.births.empty() && rule.births[0].least == 0;
  if (states > 2 && (b0 || rule.BornInEmptySpace())) {
    return absl::InvalidArgumentError("birth in empty space needs a rule of two states");
  }
  Lattice::Kind lattice =
      rule.flips_at_odd_cells ? Lattice::Kind::kTriangular : Lattice::Kind::kSquare;
  if (fields.neighbourhood == "a" || fields.neighbourhood == "3" ||
      fields.neighbourhood.ends_with('h'))
    lattice = Lattice::Kind::kHexagonal;
  std::string name = SpellRangeRule(fields, rule);
  return RuleDefinition{.family = Rule::Family::kLargerThanLife,
                        .states = states,
                        .name = std::move(name),
                        .lattice = lattice,
                        .range_rule = std::make_shared<RangeRule>(std::move(rule))};
}

}  // namespace lifescope
