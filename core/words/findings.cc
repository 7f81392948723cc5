#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "base/numbers.h"
#include "words/phrases.h"
namespace lifescope {
namespace {

std::string EmissionText(const Source::Emission& emission) {
  const std::vector<std::string> headings = HeadingsOf(emission);
  return SoMany(emission.count, NounFor(emission)) +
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

std::string SpeedText(const Identity& identity) {
  return SpeedText({identity.displacement.value_or(Point()), identity.period.value_or(1)},
                   identity.lattice);
}

std::string HeadingText(const Identity& identity) {
  return HeadingText(identity.displacement.value_or(Point()), identity.lattice);
}

std::vector<std::string> HeadingsOf(const Source::Emission& emission) {
  std::set<std::string> headings;
  for (const Point& way : emission.displacements)
    headings.insert(HeadingText(way, emission.lattice));
  return {headings.begin(), headings.end()};
}

std::string RemarkText(const Identity& identity) {
  if (identity.final_period) return "then " + RepeatsText(*identity.final_period);
  const std::optional<ObjectKind>& ship = identity.going_round;
  return ship ? absl::StrCat(ship->name.empty() ? "a spaceship" : ship->name,
                             " going round the grid at ", SpeedText(ship->motion, ship->lattice))
              : "";
}

std::string_view KindText(Verdict::Kind kind) {
  return std::array{"empty",   "still life", "oscillator", "spaceship",
                    "settles", "growing",    "unknown",    "quadratic"}[static_cast<size_t>(kind)];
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
  if (source.kind != Source::Kind::kGun) text += ", " + SpeedText(source.motion, source.lattice);
  text += ", period " + ShortForm(source.motion.period);
  std::vector<CountedPhrase> items;
  items.reserve(source.emits.size());
  for (const Source::Emission& emission : source.emits)
    items.emplace_back(EmissionText(emission), emission.count);
  return Capitalised(items.empty() ? text : text + ": " + ListedUpTo(kMostNamed, items));
}

std::string LimitText(const Verdict& verdict) {
  if (verdict.limit_met == SearchLimit::kNone) return "";
  if (verdict.kind != Verdict::Kind::kUnknown)
    return "Heat and mod need every phase, which would take some ten minutes or more.";
  const std::array limits = {"", "generations", "work", "time"};
  return absl::StrCat("The search met its limit of ",
                      limits[static_cast<size_t>(verdict.limit_met)], ".");
}

std::string Headline(const Identity& identity) {
  if (identity.kind == Verdict::Kind::kQuadratic) return "Quadratic growth";
  if (identity.limit_met == SearchLimit::kTime) return "Unknown: the search was stopped";
  if (identity.seen) return SightingText(*identity.seen);
  if (!identity.sources.empty()) return SourcesText(identity.sources);
  std::string text(KindText(identity.kind));
  if (identity.settles_at) text = SettlingText(*identity.settles_at, identity.already_settled);
  if (identity.kind == Verdict::Kind::kSpaceship) text += ", " + SpeedText(identity);
  if (identity.growth && identity.period) {
    text += " " + GrowthText(*identity.growth, *identity.period);
  } else if (identity.period > 1) {
    text += ", period " + ShortForm(identity.period.value_or(0));
  }
  if (identity.kind == Identity::Kind::kUnknown) {
    text +=
        ": no period in " +
        Counted(std::max(identity.generations_searched, identity.periods_searched), "generation");
  }
  if (const std::string remark = RemarkText(identity); !remark.empty()) text += ": " + remark;
  if (!identity.name.empty()) return identity.name + ": " + text;
  return Capitalised(text);
}

std::vector<std::pair<std::string, std::string>> Figures(const Identity& identity) {
  std::vector<std::pair<std::string, std::string>> figures;
  const auto add_motion = [&](const Point& moved, const Lattice& lattice) {
    if (moved == Point{}) return;
    figures.emplace_back("Heading", HeadingText(moved, lattice));
    figures.emplace_back(
        "Moves", absl::StrCat("(", moved.x.ToString(), ", ", moved.y.ToString(), ") a period"));
  };
  add_motion(identity.displacement.value_or(Point()), identity.lattice);
  for (const Source& source : identity.sources) {
    if (identity.sources.size() > 1) figures.emplace_back("Source", Headline(source));
    add_motion(source.motion.displacement, source.lattice);
  }
  if (!identity.sources.empty() && identity.growth && identity.period) {
    figures.emplace_back("Growing", GrowthText(*identity.growth, *identity.period));
  }
  if (identity.least_population && identity.greatest_population) {
    std::string range = ShortForm(*identity.least_population);
    if (identity.greatest_population != identity.least_population)
      range += " to " + ShortForm(*identity.greatest_population);
    figures.emplace_back("Cells", range);
  }
  if (identity.kind != Identity::Kind::kStillLife) {
    if (identity.heat) figures.emplace_back("Heat", absl::StrFormat("%.1f", *identity.heat));
    if (identity.volatility)
      figures.emplace_back("Volatility", absl::StrFormat("%.2f", *identity.volatility));
    if (identity.mod) figures.emplace_back("Mod", ShortForm(*identity.mod));
  }
  if (identity.rules) {
    figures.emplace_back("Works in",
                         absl::StrCat("2^", identity.rules->FreeTransitions(), " isotropic rules"));
    figures.emplace_back("Least", identity.rules->least.ToString());
    figures.emplace_back("Greatest", identity.rules->greatest.ToString());
  }
  return figures;
}

std::string NounFor(const ObjectKind& kind) {
  if (std::string name = kind.name; !name.empty()) {
    const auto is_named_after = [&](const char* word) { return name.starts_with(word); };
    const bool is_proper =
        name.find('\'') != std::string::npos ||
        std::any_of(name.begin() + 1, name.end(), absl::ascii_isupper) ||
        std::ranges::any_of(std::array{"Canada", "Coe", "Orion", "Schick", "Snark"},
                            is_named_after);
    if (!is_proper) name[0] = absl::ascii_tolower(name[0]);
    return name;
  }
  if (kind.motion.displacement != Point{})
    return SpeedText(kind.motion, kind.lattice) + " spaceship";
  if (kind.motion.period == 1) return ShortForm(kind.least_population) + "-cell still life";
  return "period-" + ShortForm(kind.motion.period) + " oscillator";
}

std::string TitleOf(const ObjectKind& kind) {
  if (!kind.name.empty()) return kind.name;
  if (kind.motion.displacement == Point{}) return Capitalised(NounFor(kind));
  return "Period-" + ShortForm(kind.motion.period) + " spaceship";
}

std::string CodeOrDescription(const ObjectKind& kind) {
  if (!kind.apgcode.empty()) return kind.apgcode;
  const std::string speed = SpeedText(kind.motion, kind.lattice);
  std::string text = speed.empty() ? "Oscillator" : "Spaceship, " + speed;
  if (kind.motion.period > 1) text += ", period " + ShortForm(kind.motion.period);
  return (kind.motion == Motion() ? "Still life" : text) + ", " +
         Counted(kind.least_population, "cell");
}

std::string Headline(const Census& census) {
  if (census.kind == Verdict::Kind::kQuadratic) return "Grows quadratically, so it never settles";
  if (census.limit_met == SearchLimit::kTime) return "Not counted: the search was stopped";
  if (census.seen) return SightingText(*census.seen);
  size_t objects = 0;
  for (const Census::Entry& entry : census.entries) objects += entry.count;
  if (census.grows() && objects > 0) {
    return "Grows for ever, and has left " + Counted(objects, "object") + " by generation " +
           ShortForm(census.counted_at.value_or(0));
  }
  if (census.grows()) return "Grows for ever, so it never settles";
  if (!census.settles_at)
    return "Not settled in " + Counted(census.generations_searched, "generation");
  return Capitalised(SettlingText(*census.settles_at, census.already_settled)) +
         (objects == 0 ? ", leaving nothing" : " into " + Counted(objects, "object"));
}

}  // namespace lifescope
