#include <algorithm>
#include <array>
#include <map>

#include "base/path_text.h"
#include "base/text.h"
#include "editing/rule_change.h"

namespace lifescope {
namespace {

constexpr std::array<RuleExample, 17> kRuleExamples = {{
    {"Life-like", "Conway's Life", "B3/S23",
     "A cell is born if its number of live neighbours is listed after B, and survives if it is "
     "listed after S."},
    {"Non-totalistic", "tlife", "B3/S2-i34q",
     "Letters after a count say how those neighbours must be arranged, or with a minus, how they "
     "must not be."},
    {"Hexagonal", "Hexagonal Life", "B2/S34H",
     "With H, each cell is a hexagon with six neighbours."},
    {"Triangular", "Triangular Life", "R1,C0,S3-4,B4-6,NL",
     "With L, each cell is a triangle that touches twelve others. B456/S34L is the same rule."},
    {"Four neighbours", "Parity", "B13/S13V",
     "With V, only the four cells that share a side are neighbours."},
    {"Generations", "Star Wars", "345/2/4",
     "Survival, birth and the number of states: a cell that does not survive ages through the "
     "other states before it is gone."},
    {"History", "LifeHistory", "LifeHistory",
     "A rule of two states that also shows where cells have lived, and lets you mark cells and "
     "draw boundaries."},
    {"Super", "LifeSuper", "LifeSuper",
     "History with 26 states, which add more marks, colours that cells inherit, and labels."},
    {"Investigator", "LifeInvestigator", "LifeInvestigator",
     "A rule of two states with fixed cells that kill, give birth or blink, to stand in for parts "
     "of a pattern."},
    {"Larger than Life", "Bosco's rule", "R5,C0,M1,S34..58,B34..45,NM",
     "A cell counts the live cells within range R, and survives or is born if the count is within "
     "S or B."},
    {"Higher range (HROT)", "Range 2", "R2,C0,S6-9,B7-8",
     "Larger than Life with lists of counts, and with N for neighbourhoods of many shapes."},
    {"One-dimensional", "Rule 110", "W110",
     "Wolfram's rules, in which each row is made from the one above it, so that time runs down the "
     "picture."},
    {"Alternating", "Phoenix", "B24/S|B35/S",
     "Two rules take turns: the first runs from even generations, and the second from odd ones."},
    {"Margolus", "Billiard balls", "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15",
     "The numbers say what each block of 2 by 2 cells becomes. If none comes twice, time can run "
     "backward too."},
    {"Rule table", "WireWorld", "WireWorld",
     "A .rule file lists the transitions of up to 256 states. In WireWorld, electrons run along "
     "wires."},
    {"Turmite", "Langton's ant", "Langtons-Ant",
     "A rule table in which one cell is a creature that walks about, and turns by the colour under "
     "it."},
    {"Von Neumann's", "29 states", "JvN29",
     "The rule of the first self-reproducing machine, whose arrows carry signals and build cells. "
     "Nobili32 and Hutton32 extend it."},
}};

constexpr std::array kBuiltInRuleFiles = {"BriansBrain", "Langtons-Ant", "WireWorld"};

std::vector<std::filesystem::path> FilesIn(const std::filesystem::path& folder) {
  constexpr size_t kMostEntries = 20000;
  std::vector<std::filesystem::path> files;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end;
       entry != end && files.size() < kMostEntries; entry.increment(error)) {
    if (entry->is_regular_file(error)) files.push_back(entry->path());
  }
  return files;
}

}  // namespace

std::span<const RuleExample> RuleExamples() { return kRuleExamples; }

std::vector<FoundRuleFile> FindRuleFiles(std::span<const std::filesystem::path> folders) {
  std::vector<std::filesystem::path> files;
  for (const std::filesystem::path& folder : folders)
    std::ranges::move(FilesIn(folder), std::back_inserter(files));

  std::map<std::string, std::filesystem::path> paths;
  for (const char* name : kBuiltInRuleFiles) {
    // Only the first folder comes before these.
    const auto own = folders.empty() ? "" : folders.front() / (name + std::string(".rule"));
    if (std::ranges::count(files, own) == 0) paths.emplace(name, "");
  }
  for (const char* extension : {".rule", ".table", ".tree"}) {
    for (const std::filesystem::path& file : files) {
      const std::string name = PathToUtf8(file.stem());
      if (file.extension() == extension && !name.ends_with("-shared") && !name.starts_with('.'))
        paths.emplace(name, file);
    }
  }
  std::vector<FoundRuleFile> found;
  found.reserve(paths.size());
  for (const auto& [name, path] : paths) found.push_back({name, path});
  std::ranges::stable_sort(found, {},
                           [](const FoundRuleFile& file) { return Lowercase(file.name); });
  return found;
}

}  // namespace lifescope
