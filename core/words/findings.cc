#include <algorithm>
#include <array>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "base/numbers.h"
#include "lifescope/words.h"

namespace lifescope {
namespace {

std::string Counted(const BigInt& count, const std::string& noun) {
  return ShortForm(count) + " " + noun + (count == 1 ? "" : "s");
}

std::string EmissionText(const Source::Emission& emission) {
  std::vector<std::string> headings = emission.headings;
  for (std::string& heading : headings) {
    // In a sentence, "southeast" is spelt "south-east".
    if (heading.size() == std::string_view("southeast").size()) heading.insert(5, "-");
  }
  return SoMany(emission.count, emission.noun) +
         (headings.empty() || headings.size() > 2 ? "" : " heading " + Listed(headings));
}

std::string SourcesText(const std::vector<Source>& sources) {
  if (sources.size() == 1) return Headline(sources.front());
  std::map<std::string, size_t> counts;
  for (const Source& source : sources) ++counts[std::string(KindText(source.kind))];
  std::vector<std::string> items;
  items.reserve(counts.size());
  for (const auto& [kind, count] : counts) items.push_back(SoMany(count, kind));
  return Capitalised(Listed(items));
}

std::string SightingText(const Sighting& seen) {
  return absl::StrCat("Unknown: ", std::string(KindText(seen.kind)), " at generation ",
                      ShortForm(seen.generation),
                      seen.kind == Sighting::Kind::kSeparateObjects ? ", which may yet meet"
                                                                    : ", not proved to last");
}

std::string SettlingText(const BigInt& generation, bool already) {
  return (already ? "already settled by generation " : "settles at generation ") +
         ShortForm(generation);
}

}  // namespace

std::string SpeedText(const Point& displacement, const BigInt& period, Lattice lattice) {
  const BigInt divisor = BigInt::Gcd(BigInt::Gcd(displacement.x, displacement.y), period);
  std::vector<BigInt> steps = {displacement.x.Abs(), displacement.y.Abs()};
  // Hexagons have a third axis. The shortest path keeps to two of them, and takes as many steps
  // along those as the two least of these.
  if (lattice == Lattice::kHexagonal) steps.push_back((displacement.x - displacement.y).Abs());
  std::ranges::sort(steps);
  const BigInt a = steps[1] / divisor;
  const BigInt b = steps[0] / divisor;
  const std::string per = period == divisor ? "c" : "c/" + (period / divisor).ToString();
  if (b != 0 && b != a)
    return absl::StrCat("(", a.ToString(), ",", b.ToString(), ")", per, " oblique");
  return absl::StrCat(a == 1 ? "" : a.ToString(), per, b == 0 ? " orthogonal" : " diagonal");
}

std::string HeadingText(const Point& displacement, Lattice lattice) {
  // Each row of hexagons lies half a cell to the left of the one above.
  if (lattice == Lattice::kHexagonal) {
    return HeadingText({displacement.x * 2 - displacement.y, displacement.y});
  }
  const std::string vertical = std::array{"north", "", "south"}[displacement.y.Sign() + 1];
  const std::string horizontal = std::array{"west", "", "east"}[displacement.x.Sign() + 1];
  const BigInt steepness = displacement.y.Abs() - displacement.x.Abs();
  if (vertical.empty() || horizontal.empty() || steepness == 0) return vertical + horizontal;
  return absl::StrCat(steepness > 0 ? vertical : horizontal, "-", vertical, horizontal);
}

std::string GoingRoundText(const Identity& ship) {
  return absl::StrCat(ship.name.empty() ? "a spaceship" : ship.name, " going round the grid at ",
                      ship.speed);
}

std::string RepeatsText(int64_t period) {
  return period == 1 ? "stays still" : "has period " + ShortForm(period);
}

std::string_view KindText(Identity::Kind kind) {
  return std::array{"empty",   "still life", "oscillator", "spaceship",
                    "settles", "growing",    "unknown"}[static_cast<size_t>(kind)];
}

std::string_view KindText(Source::Kind kind) {
  return std::array{"gun", "puffer", "rake"}[static_cast<size_t>(kind)];
}

std::string_view KindText(Sighting::Kind kind) {
  return std::array{"separate objects", "steady growth",
                    "quadratic growth"}[static_cast<size_t>(kind)];
}

std::string Headline(const Source& source) {
  constexpr size_t kMostNamed = 3;
  std::string text(KindText(source.kind));
  if (!source.speed.empty()) text += ", " + source.speed;
  text += ", period " + ShortForm(source.period);
  std::vector<std::string> items;
  uint64_t unlisted = 0;
  for (const Source::Emission& emission : source.emits) {
    if (items.size() < kMostNamed || source.emits.size() == kMostNamed + 1) {
      items.push_back(EmissionText(emission));
    } else {
      unlisted += emission.count;
    }
  }
  if (unlisted > 0) items.push_back(WithCommas(unlisted) + " more");
  return Capitalised(items.empty() ? text : text + ": " + Listed(items));
}

std::string LimitText(SearchLimit limit) {
  if (limit == SearchLimit::kNone) return "";
  return limit == SearchLimit::kTime ? "The search met its limit of time."
                                     : "The search met its limit of generations.";
}

std::string LimitText(const Identity& identity) {
  if (identity.limit_met == SearchLimit::kNone || !identity.period)
    return LimitText(identity.limit_met);
  return "Heat and mod need every phase, which would take over ten minutes.";
}

std::string Headline(const Identity& identity) {
  if (identity.grows_quadratically) return "Quadratic growth";
  if (identity.seen) return SightingText(*identity.seen);
  if (!identity.sources.empty()) return SourcesText(identity.sources);
  std::string text(KindText(identity.kind));
  if (identity.settles_at) text = SettlingText(*identity.settles_at, identity.already_settled);
  if (!identity.speed.empty()) text += ", " + identity.speed;
  if (identity.growth && identity.period) {
    text += " by " + Counted(*identity.growth, "cell") + " every " +
            Counted(*identity.period, "generation");
  } else if (identity.period > 1) {
    text += ", period " + ShortForm(identity.period.value_or(0));
  }
  if (identity.kind == Identity::Kind::kUnknown) {
    text +=
        ": no period in " +
        Counted(std::max(identity.generations_searched, identity.periods_searched), "generation");
  }
  if (!identity.remark.empty()) text += ": " + identity.remark;
  if (!identity.name.empty()) return identity.name + ": " + text;
  return Capitalised(text);
}

std::string ObjectText(const Identity& identity) {
  return Headline(identity) + ", " + Counted(identity.least_population.value_or(0), "cell");
}

std::vector<std::pair<std::string, std::string>> Figures(const Identity& identity) {
  std::vector<std::pair<std::string, std::string>> figures;
  const auto add_motion = [&](const std::string& heading, const Point& moved) {
    if (heading.empty()) return;
    figures.emplace_back("Heading", heading);
    figures.emplace_back(
        "Moves", absl::StrCat("(", moved.x.ToString(), ", ", moved.y.ToString(), ") a period"));
  };
  add_motion(identity.heading, identity.displacement.value_or(Point()));
  for (const Source& source : identity.sources) {
    if (identity.sources.size() > 1) figures.emplace_back("Source", Headline(source));
    add_motion(source.heading, source.displacement);
  }
  if (!identity.sources.empty() && identity.growth && identity.period) {
    figures.emplace_back("Growing", "by " + Counted(*identity.growth, "cell") + " every " +
                                        Counted(*identity.period, "generation"));
  }
  if (identity.least_population && identity.greatest_population) {
    std::string range = ShortForm(*identity.least_population);
    if (identity.greatest_population != identity.least_population)
      range += " to " + ShortForm(*identity.greatest_population);
    figures.emplace_back("Cells", range);
  }
  if (identity.kind == Identity::Kind::kStillLife) return figures;
  if (identity.heat) figures.emplace_back("Heat", absl::StrFormat("%.1f", *identity.heat));
  if (identity.volatility)
    figures.emplace_back("Volatility", absl::StrFormat("%.2f", *identity.volatility));
  if (identity.mod) figures.emplace_back("Mod", ShortForm(*identity.mod));
  return figures;
}

std::string NounFor(const Identity& identity) {
  if (std::string name = identity.name; !name.empty()) {
    const auto is_named_after = [&](const char* word) { return name.starts_with(word); };
    const bool is_proper =
        name.find('\'') != std::string::npos ||
        std::any_of(name.begin() + 1, name.end(), absl::ascii_isupper) ||
        std::ranges::any_of(std::array{"Canada", "Coe", "Orion", "Schick", "Snark"},
                            is_named_after);
    if (!is_proper) name[0] = absl::ascii_tolower(name[0]);
    return name;
  }
  if (identity.kind == Identity::Kind::kStillLife)
    return ShortForm(identity.least_population.value_or(0)) + "-cell still life";
  if (identity.kind == Identity::Kind::kSpaceship) return identity.speed + " spaceship";
  return "period-" + ShortForm(identity.period.value_or(0)) + " oscillator";
}

std::string ObjectTitle(const std::string& name, std::string_view apgcode) {
  if (!name.empty()) return name;
  const size_t kind = apgcode.find_first_of("spq");
  if (kind == std::string_view::npos) return "Unnamed";
  const std::string number(apgcode.substr(kind + 1, apgcode.find('_', kind) - kind - 1));
  if (apgcode[kind] == 's') return number + "-cell still life";
  return "Period-" + number + (apgcode[kind] == 'p' ? " oscillator" : " spaceship");
}

std::string SoMany(size_t count, const std::string& noun) {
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

std::string Headline(const Tally& census) {
  if (census.grows_quadratically) return "Grows quadratically, so it never settles";
  if (census.seen) return SightingText(*census.seen);
  size_t objects = 0;
  for (const Tally::Entry& entry : census.grows ? census.ash : census.entries)
    objects += entry.count;
  if (census.ash_at && objects > 0) {
    return "Grows for ever, and has left " + Counted(objects, "object") + " by generation " +
           ShortForm(*census.ash_at);
  }
  if (census.grows) return "Grows for ever, so it never settles";
  if (!census.settles_at)
    return "Not settled in " + Counted(census.generations_searched, "generation");
  return Capitalised(SettlingText(*census.settles_at, census.already_settled)) +
         (objects == 0 ? ", leaving nothing" : " into " + Counted(objects, "object"));
}

}  // namespace lifescope
