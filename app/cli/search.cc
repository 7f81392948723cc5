// The search command.

#include <random>

#include "base/status.h"
#include "cli/job.h"
#include "cli/output.h"
#include "lifescope/soup_search.h"

namespace lifescope::cli {
namespace {

absl::StatusOr<std::string> SoupText(Job& job, const SoupRecipe& recipe, uint64_t number) {
  ASSIGN_OR_RETURN(const Snapshot soup, MakeSoup(job.universe, recipe, number));
  return FormatPattern(Format::kRle, soup);
}

absl::Status PrintSearchJson(Job& job, const SoupRecipe& recipe, const SoupTally& tally) {
  const Json head = {{"soups", tally.soups},
                     {"undecided", tally.undecided},
                     {"seed", recipe.seed},
                     {"symmetry", recipe.symmetry},
                     {"rule", recipe.rule.ToString()},
                     {"first_undecided", tally.first_undecided}};
  RETURN_IF_ERROR(job.terminal.PrintResult(OpenList(head, "objects")));
  for (const SoupTally::Entry& entry : tally.entries) {
    Json row = ObjectJson(entry, entry.count);
    row["soup_number"] = entry.first_soup;
    ASSIGN_OR_RETURN(row["soup"], SoupText(job, recipe, entry.first_soup));
    RETURN_IF_ERROR(
        job.terminal.PrintResult((&entry == tally.entries.data() ? "" : ",") + Dump(row)));
  }
  return job.terminal.PrintResult("]}\n");
}

absl::Status PrintSearchTable(Terminal& terminal, const SoupRecipe& recipe,
                              const SoupTally& tally) {
  std::string undecided = WithCommas(tally.undecided);
  for (const uint64_t& number : tally.first_undecided)
    undecided += (&number == tally.first_undecided.data() ? ", first in soups " : " ") +
                 std::to_string(number);
  RETURN_IF_ERROR(terminal.PrintResult(
      Row("Soups",
          WithCommas(tally.soups) + " of " + recipe.symmetry + " in " + recipe.rule.ToString()) +
      Row("Seed", recipe.seed) + Row("Undecided", undecided) +
      absl::StrFormat("\n%9s  %-24s %10s  %s\n", "Count", "Name", "First soup", "Apgcode")));
  for (const SoupTally::Entry& entry : tally.entries)
    RETURN_IF_ERROR(terminal.PrintResult(
        ObjectRow(entry, entry.count, absl::StrFormat("%10d  ", entry.first_soup))));
  return absl::OkStatus();
}

}  // namespace

absl::Status Search(Job& job) {
  const Arguments& arguments = job.arguments;
  const SoupRecipe recipe{arguments.seed.value_or(std::to_string(std::random_device()())),
                          arguments.symmetry, job.pattern.snapshot.rule()};
  if (arguments.soup) {
    ASSIGN_OR_RETURN(const std::string text, SoupText(job, recipe, *arguments.soup));
    return job.terminal.PrintResult(text);
  }
  const Stopwatch stopwatch;
  const auto show = [&](const SoupTally& so_far) {
    job.terminal.ShowProgress([&] {
      const double rate = static_cast<double>(so_far.soups) / stopwatch.Elapsed().count();
      return absl::StrFormat("%s of %s soups, %s a second, %s kinds of object",
                             WithCommas(so_far.soups), WithCommas(arguments.soups),
                             WithCommas(BigInt::FromDouble(rate)),
                             WithCommas(so_far.entries.size()));
    });
  };
  ASSIGN_OR_RETURN(const SoupTally tally, SearchSoups(job.universe, recipe,
                                                      {static_cast<uint64_t>(arguments.soups),
                                                       arguments.threads, job.stop, show}));
  RETURN_IF_ERROR(arguments.json ? PrintSearchJson(job, recipe, tally)
                                 : PrintSearchTable(job.terminal, recipe, tally));
  RETURN_IF_ERROR(tally.failure);
  return tally.interrupted ? absl::CancelledError("stopped") : absl::OkStatus();
}

}  // namespace lifescope::cli
