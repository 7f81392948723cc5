#include <algorithm>

#include "absl/strings/ascii.h"
#include "base/text.h"
#include "lifescope/analysis.h"

namespace lifescope {
namespace {

// The search comes to shorter periods as soon as it could try them.
constexpr int64_t kShortestWorthTrying = 4096;
constexpr size_t kMostSuggestions = 3;
constexpr size_t kMostCharactersRead = 1 << 16;

// Whether a number between these stands for a period, as in "p30", "c/30" or "30 generations".
bool NamesAPeriod(std::string_view before, std::string_view after) {
  if (before.ends_with("c/")) return true;
  if (before.ends_with('p')) {
    // A link to a forum post ends in "#p" and a number.
    const char earlier = before.size() == 1 ? ' ' : before[before.size() - 2];
    return !absl::ascii_isalpha(earlier) && earlier != '#';
  }
  for (const std::string_view link : {" ", "-", "=", ":", " ", " of", " is"}) {
    if (before.ends_with(link)) before.remove_suffix(link.size());
  }
  return before.ends_with("period") || after.starts_with(" gen") || after.starts_with(" ticks");
}

}  // namespace

std::vector<int64_t> PeriodsSuggestedBy(const PatternInfo& info, std::string_view file_name) {
  std::string text = std::string(file_name) + "\n" + info.name.substr(0, kMostCharactersRead);
  for (const std::string& comment : info.comments) {
    if (text.size() < kMostCharactersRead) text += "\n" + comment.substr(0, kMostCharactersRead);
  }
  text = Lowercase(text);
  const std::string_view all = text;
  std::vector<int64_t> periods;
  for (size_t end = 0; periods.size() < kMostSuggestions;) {
    const size_t start = all.find_first_of("0123456789", end);
    if (start == std::string_view::npos) break;
    end = std::min(all.find_first_not_of("0123456789,", start), all.size());
    int64_t number = 0;
    for (const char digit : all.substr(start, end - start)) {
      if (digit != ',' && number <= kLongestGivenPeriod) number = number * 10 + (digit - '0');
    }
    if (number >= kShortestWorthTrying && number <= kLongestGivenPeriod &&
        NamesAPeriod(all.substr(0, start), all.substr(end)) &&
        std::ranges::count(periods, number) == 0) {
      periods.push_back(number);
    }
  }
  return periods;
}

}  // namespace lifescope
