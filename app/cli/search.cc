// The search and merge commands.

#include "absl/strings/str_cat.h"
#include "base/platform.h"
#include "base/status.h"
#include "cli/checkpoints.h"
#include "cli/output.h"
#include "lifescope/soup_search.h"

namespace lifescope::cli {
namespace {

namespace fs = std::filesystem;

absl::StatusOr<std::string> SoupText(Job& job, const SoupRecipe& recipe, uint64_t number) {
  ASSIGN_OR_RETURN(const Snapshot soup, MakeSoup(job.universe, recipe, number));
  return FormatPattern(Format::kRle, soup);
}

bool HasOneSeed(const SoupTally& tally) {
  return !tally.batches.empty() && tally.batches.front().seed == tally.batches.back().seed;
}

absl::Status PrintTallyJson(Job& job, const SoupTally& tally) {
  Json head = {{"soups", tally.soups},
               {"undecided", tally.undecided},
               {"seed", HasOneSeed(tally) ? Json(tally.batches.front().seed) : Json()},
               {"symmetry", tally.symmetry},
               {"rule", tally.rule.ToString()},
               {"first_undecided", tally.first_undecided}};
  for (const SoupTally::Batch& batch : tally.batches)
    head["batches"].push_back({{"seed", batch.seed},
                               {"first", batch.first},
                               {"soups", batch.soups},
                               {"undecided", batch.undecided}});
  RETURN_IF_ERROR(job.terminal.PrintResult(OpenList(head, "objects")));
  for (const SoupTally::Entry& entry : tally.entries) {
    Json row = ObjectJson(entry, entry.count);
    row["kind"] = KindText(entry.category);
    row["soup_number"] = entry.first_soup;
    ASSIGN_OR_RETURN(row["soup"],
                     SoupText(job, tally.RecipeOf(entry.samples.front().seed), entry.first_soup));
    for (const SoupId& sample : entry.samples)
      row["samples"].push_back({sample.seed, sample.number});
    RETURN_IF_ERROR(
        job.terminal.PrintResult((&entry == tally.entries.data() ? "" : ",") + Dump(row)));
  }
  return job.terminal.PrintResult("]}\n");
}

// The seed's row, and the soups that are undecided.
std::string RowsOfBatch(const SoupTally::Batch& batch, bool is_alone) {
  std::string seed = batch.seed;
  if (batch.soups > 0 && (!is_alone || batch.first != 0))
    absl::StrAppend(&seed, ", soups ", batch.first, " to ", batch.first + batch.soups - 1);
  std::string undecided = WithCommas(batch.undecided.size());
  constexpr size_t kMostListed = 16;
  for (size_t i = 0; i < std::min(batch.undecided.size(), kMostListed); ++i)
    absl::StrAppend(&undecided, i == 0 ? ", first in soups " : " ", batch.undecided[i]);
  if (batch.undecided.size() > kMostListed) undecided += "; --json lists all";
  return Row("Seed", seed) +
         (is_alone || !batch.undecided.empty() ? Row("Undecided", undecided) : "");
}

absl::Status PrintTallyTable(Terminal& terminal, const SoupTally& tally) {
  std::string head = Row(
      "Soups", WithCommas(tally.soups) + " of " + tally.symmetry + " in " + tally.rule.ToString());
  for (const SoupTally::Batch& batch : tally.batches)
    head += RowsOfBatch(batch, tally.batches.size() == 1);
  RETURN_IF_ERROR(terminal.PrintResult(
      head + absl::StrFormat("\n%9s  %-24s %10s  %s\n", "Count", "Name", "First soup", "Apgcode")));
  for (const SoupTally::Entry& entry : tally.entries) {
    const SoupId& first = entry.samples.front();
    const std::string soup =
        (HasOneSeed(tally) ? "" : Printable(first.seed)) + std::to_string(first.number);
    RETURN_IF_ERROR(
        terminal.PrintResult(ObjectRow(entry, entry.count, absl::StrFormat("%10s  ", soup))));
  }
  return absl::OkStatus();
}

absl::Status WriteHaul(Job& job, const SoupTally& tally) {
  ASSIGN_OR_RETURN(const std::string text, FormatHaul(tally));
  const auto write = [&](const platform::ByteSink& sink) { return sink(text); };
  return WithPlace(platform::WriteWholeFile(PathFromUtf8(job.arguments.haul), job.stop, write),
                   job.arguments.haul);
}

// So that no search ends in a refusal that could have been foreseen.
absl::Status CheckHaul(Job& job, const SoupTally& tally) {
  const Arguments& arguments = job.arguments;
  if (arguments.haul.empty()) return absl::OkStatus();
  std::error_code error;
  const auto place_of = [&](const fs::path& path) {
    return fs::weakly_canonical(fs::absolute(path, error), error);
  };
  const fs::path haul = PathFromUtf8(arguments.haul);
  if (place_of(haul) == place_of(arguments.OutputPath()) ||
      (fs::is_regular_file(haul, error) && ReadTallyFile(job.universe, haul, job.stop).ok()))
    return UsageError("the haul would replace the tally in " + arguments.haul);
  RETURN_IF_ERROR(FormatHaul(tally).status());
  return WithPlace(platform::CheckReplaceable(haul), arguments.haul);
}

// Each output is tried, whatever becomes of the other.
absl::Status Deliver(Job& job, const SoupTally& tally) {
  absl::Status status = job.arguments.haul.empty() ? absl::OkStatus() : WriteHaul(job, tally);
  status.Update(job.arguments.json ? PrintTallyJson(job, tally)
                                   : PrintTallyTable(job.terminal, tally));
  return status;
}

// If the output will not take the tally, it goes to a new file beside that.
absl::Status KeepTally(const Arguments& arguments, const SoupTally& tally) {
  if (arguments.output.empty()) return absl::OkStatus();
  absl::Status status = UpdateTallyFile(arguments.OutputPath(), tally);
  if (status.ok()) return status;
  std::string spare;
  std::error_code error;
  for (int number = 1; spare.empty() || fs::exists(PathFromUtf8(spare), error); ++number)
    spare = absl::StrCat(arguments.output, ".rescued", number, ".json");
  if (!WriteTallyFile(PathFromUtf8(spare), tally).ok()) return status;
  return {status.code(), absl::StrCat(status.message(), "; this tally is in ", spare)};
}

// The tally that is in the output already. An empty file, such as mktemp makes, has none.
absl::StatusOr<std::optional<SoupTally>> TallyInOutput(Job& job) {
  if (job.arguments.output.empty()) return std::nullopt;
  if (!Checkpoints::Suit(job.arguments))
    return UsageError("a tally needs a file, not a pipe or a device");
  const fs::path path = job.arguments.OutputPath();
  if (std::error_code error; !fs::exists(path, error) || fs::is_empty(path, error))
    return std::nullopt;
  return ReadTallyFile(job.universe, path, job.stop);
}

absl::Status CheckResumes(const Job& job, const SoupTally& tally) {
  const Arguments& arguments = job.arguments;
  const auto differs = [&](const std::string& what) {
    return WithPlace(
        absl::InvalidArgumentError("this tally " + what +
                                   "; give the same settings to go on, or another file"),
        arguments.output);
  };
  if (tally.rule != job.pattern.snapshot.rule())
    return differs("is of the rule " + Quoted(tally.rule.ToString()));
  if (tally.symmetry != arguments.symmetry) return differs("is of the symmetry " + tally.symmetry);
  if (tally.batches.size() != 1) {
    return WithPlace(absl::InvalidArgumentError("this tally is the sum of several searches; search "
                                                "into another file, and merge the two"),
                     arguments.output);
  }
  const SoupTally::Batch& batch = tally.batches.front();
  if (batch.seed != arguments.seed.value_or(batch.seed))
    return differs("is of the seed " + Quoted(batch.seed));
  if (batch.first != arguments.first)
    return differs("has its first soup at " + WithCommas(batch.first));
  if (std::cmp_greater(batch.soups, arguments.soups))
    return differs("has " + WithCommas(batch.soups) + " soups already");
  return absl::OkStatus();
}

// The tally to go on from, which has no soups if the search is new.
absl::StatusOr<SoupTally> StartingTally(Job& job) {
  const Arguments& arguments = job.arguments;
  ASSIGN_OR_RETURN(const std::optional<SoupTally> kept, TallyInOutput(job));
  if (kept) {
    RETURN_IF_ERROR(CheckResumes(job, *kept));
    job.terminal.Tell("going on from " + Counted(kept->soups, "soup") + " in " + arguments.output);
    return *kept;
  }
  const SoupRecipe recipe{arguments.seed.value_or(NewSoupSeed()), arguments.symmetry,
                          job.pattern.snapshot.rule()};
  ASSIGN_OR_RETURN(
      SoupTally blank,
      SearchSoups(job.universe, recipe, {.soups = 0, .threads = 1, .first = arguments.first}));
  if (!arguments.output.empty()) RETURN_IF_ERROR(FormatTally(blank).status());
  return blank;
}

}  // namespace

absl::Status Search(Job& job) {
  const Arguments& arguments = job.arguments;
  if (arguments.soup) {
    ASSIGN_OR_RETURN(
        const std::string text,
        SoupText(job,
                 {arguments.seed.value_or(""), arguments.symmetry, job.pattern.snapshot.rule()},
                 *arguments.soup));
    return job.terminal.PrintResult(text);
  }
  if (static_cast<uint64_t>(arguments.soups) > UINT64_MAX - arguments.first)
    return UsageError("the soups would go past number 2^64 - 2");
  ASSIGN_OR_RETURN(const SoupTally start, StartingTally(job));
  RETURN_IF_ERROR(CheckHaul(job, start));
  const Stopwatch stopwatch;
  CheckpointClock clock(arguments, job.terminal);
  const auto show = [&](const SoupTally& so_far) {
    job.terminal.ShowProgress([&] {
      const double rate =
          static_cast<double>(so_far.soups - start.soups) / stopwatch.Elapsed().count();
      return absl::StrFormat("%s of %s soups, %s a second, %s kinds of object",
                             WithCommas(so_far.soups), WithCommas(arguments.soups),
                             WithCommas(BigInt::FromDouble(rate)),
                             WithCommas(so_far.entries.size()));
    });
    if (!arguments.output.empty())
      clock.SaveIfDue([&] { return UpdateTallyFile(arguments.OutputPath(), so_far); })
          .IgnoreError();
  };
  ASSIGN_OR_RETURN(const SoupTally tally,
                   SearchSoups(job.universe, start.RecipeOf(start.batches.front().seed),
                               {static_cast<uint64_t>(arguments.soups), arguments.threads, job.stop,
                                show, arguments.first, start}));
  absl::Status delivery = KeepTally(arguments, tally);
  delivery.Update(Deliver(job, tally));
  RETURN_IF_ERROR(delivery);
  if (tally.interrupted && !arguments.output.empty())
    job.terminal.Tell(arguments.output + " has " + Counted(tally.soups, "soup") +
                      "; the same command goes on from there");
  RETURN_IF_ERROR(tally.failure);
  return tally.interrupted ? absl::CancelledError("stopped") : absl::OkStatus();
}

absl::Status Merge(Job& job) {
  SoupTally sum;
  for (const std::string& name : job.arguments.tallies) {
    ASSIGN_OR_RETURN(const SoupTally tally,
                     ReadTallyFile(job.universe, PathFromUtf8(name), job.stop));
    absl::StatusOr<SoupTally> more = MergeTallies(sum, tally);
    RETURN_IF_ERROR(WithPlace(more.status(), name));
    sum = *std::move(more);
  }
  RETURN_IF_ERROR(TallyInOutput(job).status());
  RETURN_IF_ERROR(CheckHaul(job, sum));
  if (!job.arguments.output.empty())
    RETURN_IF_ERROR(UpdateTallyFile(job.arguments.OutputPath(), sum));
  return Deliver(job, sum);
}

}  // namespace lifescope::cli
