// The text in which apgsearch logs a search.

#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/digests.h"
#include "base/status.h"
#include "base/text.h"
#include "formats/soups/soup_maker.h"
#include "lifescope/soup_search.h"

namespace lifescope {
namespace {

absl::StatusOr<std::string> HaulOf(const SoupTally& tally) {
  const std::string rule = CatagolueNameOf(tally.rule);
  if (rule.empty())
    return absl::InvalidArgumentError(
        "a haul needs a rule of two states in B/S notation, and no bounded grid");
  if (tally.batches.empty() || tally.batches.front().seed != tally.batches.back().seed)
    return absl::InvalidArgumentError("a haul holds the soups of just one seed");
  const std::string& root = tally.batches.front().seed;
  if (root.empty() ||
      !std::ranges::all_of(root, [](char letter) { return letter > ' ' && letter <= '~'; }))
    return absl::InvalidArgumentError("a haul's seed must be one word of ASCII, which " +
                                      Quoted(root) + " is not");

  // Several large objects can have one code.
  struct Line {
    uint64_t count = 0;
    std::set<uint64_t> samples;
  };
  std::map<std::string, Line> by_code;
  uint64_t objects = 0;
  for (const SoupTally::Entry& entry : tally.entries) {
    // Catagolue tags whole soups only in Life.
    if (entry.category > SoupTally::Category::kIrregularGrowth && tally.rule != Rule()) continue;
    Line& line = by_code[entry.apgcode];
    line.count += entry.count;
    objects += entry.count;
    for (const SoupId& sample : entry.samples) line.samples.insert(sample.number);
    while (line.samples.size() > SoupTally::kMostSamples)
      line.samples.erase(*line.samples.rbegin());
  }
  std::vector<std::pair<std::string, Line>> lines(by_code.rbegin(), by_code.rend());
  std::ranges::stable_sort(lines, std::greater(),
                           [](const auto& line) { return line.second.count; });

  std::string text =
      absl::StrCat("testing\n@VERSION Lifescope\n@MD5 ", Md5Of(root), "\n@ROOT ", root, "\n@RULE ",
                   rule, "\n@SYMMETRY ", tally.symmetry, "\n@NUM_SOUPS ", tally.soups,
                   "\n@NUM_OBJECTS ", objects, "\n\n@CENSUS TABLE\n");
  for (const auto& [code, line] : lines) absl::StrAppend(&text, code, " ", line.count, "\n");
  text += "\n@SAMPLE_SOUPIDS\n";
  for (const auto& [code, line] : lines)
    absl::StrAppend(&text, code, " ", absl::StrJoin(line.samples, " "), "\n");
  return text;
}

}  // namespace

absl::StatusOr<std::string> FormatHaul(const SoupTally& tally) {
  return CatchingBadAlloc([&] { return HaulOf(tally); });
}

}  // namespace lifescope
