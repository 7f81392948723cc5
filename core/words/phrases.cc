#include "words/phrases.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "base/numbers.h"

namespace lifescope {

std::string SpeedText(const Motion& motion, const Lattice& lattice) {
  const auto& [displacement, period] = motion;
  if (displacement == Point{}) return "";
  const BigInt divisor = BigInt::Gcd(BigInt::Gcd(displacement.x, displacement.y), period);
  std::vector<BigInt> steps = {displacement.x.Abs(), displacement.y.Abs()};
  // Hexagons have a third axis. The shortest path keeps to two of them, and takes as many steps
  // along those as the two least of these.
  if (lattice.is_hexagonal()) steps.push_back((displacement.x - displacement.y).Abs());
  std::ranges::sort(steps);
  const BigInt a = steps[1] / divisor;
  const BigInt b = steps[0] / divisor;
  const std::string per = period == divisor ? "c" : "c/" + (period / divisor).ToString();
  if (b != 0 && b != a)
    return absl::StrCat("(", a.ToString(), ",", b.ToString(), ")", per, " oblique");
  return absl::StrCat(a == 1 ? "" : a.ToString(), per, b == 0 ? " orthogonal" : " diagonal");
}

std::string HeadingText(const Point& displacement, const Lattice& lattice) {
  // Each row of hexagons lies half a cell to the left of the one above.
  if (lattice.is_hexagonal()) {
    return HeadingText({displacement.x * 2 - displacement.y, displacement.y}, {});
  }
  const std::string vertical = std::array{"north", "", "south"}[displacement.y.Sign() + 1];
  const std::string horizontal = std::array{"west", "", "east"}[displacement.x.Sign() + 1];
  const BigInt steepness = displacement.y.Abs() - displacement.x.Abs();
  if (vertical.empty() || horizontal.empty() || steepness == 0) return vertical + horizontal;
  return absl::StrCat(steepness > 0 ? vertical : horizontal, "-", vertical, horizontal);
}

std::string Counted(const BigInt& count, const std::string& noun) {
  return ShortForm(count) + " " + noun + (count == 1 ? "" : "s");
}

std::string SoMany(const BigInt& count, const std::string& noun) {
  if (count == 1) {
    const bool sounds_like_vowel =
        std::string_view("aeioAEIO8").find(noun[0]) != std::string_view::npos ||
        noun.starts_with("11-") || noun.starts_with("18-") || noun.ends_with("WSS");
    return (sounds_like_vowel ? "an " : "a ") + noun;
  }
  // The head of "tub with tail" is its first word.
  const size_t end = std::min(noun.find(" with "), noun.size());
  std::string head = noun.substr(0, end);
  if (head.ends_with("loaf")) {
    head.replace(end - 1, 1, "ves");
  } else if (head.ends_with("ry") || head.ends_with("xy")) {
    head.replace(end - 1, 1, "ies");
  } else {
    head += head.ends_with('s') || head.ends_with('x') ? "es" : "s";
  }
  return WithCommas(count) + " " + head + noun.substr(end);
}

std::string Listed(const std::vector<std::string>& items) {
  std::string text;
  for (size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += i + 1 == items.size() ? " and " : ", ";
    text += items[i];
  }
  return text;
}

std::string Capitalised(std::string text) {
  if (!text.empty()) text[0] = absl::ascii_toupper(text[0]);
  return text;
}

std::string ListedUpTo(size_t most, const std::vector<CountedPhrase>& items) {
  std::vector<std::string> named;
  uint64_t unnamed = 0;
  for (const auto& [phrase, count] : items) {
    if (named.size() < most || items.size() == most + 1) {
      named.push_back(phrase);
    } else {
      unnamed += count;
    }
  }
  if (unnamed > 0) named.push_back(WithCommas(unnamed) + " more");
  return Listed(named);
}

std::string RepeatsText(const BigInt& period) {
  return period == 1 ? "stays still" : "has period " + ShortForm(period);
}

std::string GrowthText(const BigInt& cells, const BigInt& period) {
  return "by " + Counted(cells, "cell") + " every " + Counted(period, "generation");
}

}  // namespace lifescope
