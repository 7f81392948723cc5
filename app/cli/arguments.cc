#include "cli/arguments.h"

#include <CLI/CLI.hpp>
#include <iostream>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "base/path_text.h"
#include "base/status.h"
#include "base/text.h"
#include "lifescope/analysis.h"
#include "lifescope/export.h"
#include "lifescope/formats.h"
#include "lifescope/soup_search.h"

namespace lifescope::cli {
namespace {

// Adds an option whose text `parse` turns into `target`.
template <typename Target, typename Parse>
CLI::Option* AddParsed(CLI::App& app, const std::string& name, const std::string& type,
                       Target& target, Parse parse, const std::string& help) {
  const auto store = [&target, parse, name](const std::string& text) {
    auto value = parse(text);
    if (!value.ok()) throw CLI::ValidationError(name, std::string(value.status().message()));
    target = *std::move(value);
  };
  return app.add_option_function<std::string>(name, store, help)->type_name(type);
}

absl::StatusOr<BigInt> ParsePositive(std::string_view text) {
  absl::StatusOr<BigInt> count = ParseCount(text);
  if (count.ok() && *count == 0) return absl::InvalidArgumentError("must be at least 1");
  return count;
}

absl::StatusOr<StepperKind> ParseStepper(std::string_view name) {
  if (name == "hashlife") return StepperKind::kHashlife;
  if (name == "tiles") return StepperKind::kTiles;
  if (name == "streams") return StepperKind::kStreams;
  return absl::InvalidArgumentError("must be hashlife, tiles or streams");
}

absl::StatusOr<std::string> ParsePatternOutput(const std::string& name) {
  if (const auto kind = KindOfFileName(PathFromUtf8(name)); name != "-" && !kind.ok())
    return kind.status();
  return name;
}

absl::StatusOr<std::string> ParsePictureOutput(const std::string& name) {
  RETURN_IF_ERROR(KindOfPictureName(PathFromUtf8(name)).status());
  return name;
}

// No search could reach the end of a larger number.
absl::StatusOr<int64_t> ParseSearchLimit(std::string_view text) {
  ASSIGN_OR_RETURN(const BigInt count, ParsePositive(text));
  return count.ToInt64().value_or(INT64_MAX);
}

template <typename Integer, Integer kLimit>
absl::StatusOr<Integer> ParseUpTo(std::string_view text) {
  ASSIGN_OR_RETURN(const BigInt count, ParsePositive(text));
  if (count > kLimit) return absl::OutOfRangeError("the limit is " + WithCommas(kLimit));
  return Narrow<Integer>(count);
}

absl::StatusOr<uint64_t> ParseSoupNumber(std::string_view text) {
  ASSIGN_OR_RETURN(const BigInt count, ParseCount(text));
  if (uint64_t number = 0; absl::SimpleAtoi(count.ToString(), &number)) return number;
  return absl::OutOfRangeError("a soup's number is below 2^64");
}

absl::StatusOr<Seconds> ParseSeconds(const std::string& text) {
  double seconds = 0;
  if (text.find_first_not_of("0123456789.eE+-") == std::string::npos &&
      absl::SimpleAtod(text, &seconds) && seconds > 0) {
    return Seconds(seconds);
  }
  return absl::InvalidArgumentError(Quoted(text) + " is not a number of seconds above 0");
}

absl::StatusOr<std::pair<int, int>> ParseSize(const std::string& text) {
  const std::pair<std::string, std::string> sides =
      absl::StrSplit(Lowercase(text), absl::MaxSplits('x', 1));
  int width = 0;
  int height = 0;
  if (absl::SimpleAtoi(sides.first, &width) && absl::SimpleAtoi(sides.second, &height) &&
      std::min(width, height) >= 1 && std::max(width, height) <= kMaxPictureSide) {
    return std::pair(width, height);
  }
  return absl::InvalidArgumentError("write it like 800x600, with sides up to " +
                                    WithCommas(kMaxPictureSide));
}

absl::StatusOr<std::string> ParseSymmetry(std::string_view text) {
  ASSIGN_OR_RETURN(const SoupSymmetry symmetry, SoupSymmetry::Named(text));
  return std::string(symmetry.name);
}

constexpr const char* kCommonOptions = "Common options";

CLI::App& AddBareCommand(CLI::App& app, Arguments& arguments, Command command,
                         const std::string& name, const std::string& help) {
  CLI::App& sub = *app.add_subcommand(name, help);
  sub.callback([&arguments, command] { arguments.command = command; });
  AddParsed(sub, "--memory", "SIZE", arguments.memory_bytes, ParseMemorySize,
            "Memory budget: 512M, 4G, or a number of MiB [half of the memory]")
      ->group(kCommonOptions);
  AddParsed(sub, "--threads", "N", arguments.threads, ParseUpTo<int, 1 << 20>,
            "Use at most this many threads [all cores]")
      ->group(kCommonOptions);
  sub.add_option("--kernel", arguments.kernel,
                 "avx512, avx2, ssse3, neon or portable [the fastest]")
      ->type_name("NAME")
      ->group(kCommonOptions);
  return sub;
}

// For one that reads a pattern.
CLI::App& AddCommand(CLI::App& app, Arguments& arguments, Command command, const std::string& name,
                     const std::string& help) {
  CLI::App& sub = AddBareCommand(app, arguments, command, name, help);
  sub.add_option("PATTERN", arguments.pattern,
                 "A file, - for standard input, an apgcode or a soup's address")
      ->type_name("")
      ->required();
  sub.add_option("--rule", arguments.rule, "Use this rule, whatever the file says")
      ->type_name("RULE")
      ->group(kCommonOptions);
  sub.add_flag_callback(
         "--no-marks", [&arguments] { arguments.marks = false; },
         "Take only the live cells of a History or Super pattern, under the plain rule")
      ->group(kCommonOptions);
  sub.add_flag("--marks")
      ->description("Keep its marks, which is the default")
      ->excludes("--no-marks")
      ->group(kCommonOptions);
  sub.add_flag("--crop", arguments.crop, "Cut down a pattern that is larger than its bounded grid")
      ->group(kCommonOptions);
  sub.add_option("--entry", arguments.zip_entry,
                 "The pattern to open from a zip that holds several")
      ->type_name("NAME")
      ->group(kCommonOptions);
  return sub;
}

void AddJson(CLI::App& command, Arguments& arguments) {
  command.add_flag("--json", arguments.json, "Print one JSON object a line");
}

constexpr const char* kOutputHelp =
    ".rle, .mc, .cells or .lif, perhaps with .gz; - for RLE on standard output";

void AddRun(CLI::App& app, Arguments& arguments) {
  CLI::App& run =
      AddCommand(app, arguments, Command::kRun, "run", "Advance a pattern and report it");
  AddParsed(run, "--to", "GEN", arguments.to, ParseGeneration,
            "The last generation: 1000, 1e12, 10^12, 2^40, or +N or -N from the pattern's own")
      ->required();
  AddParsed(run, "--step", "N", arguments.step, ParsePositive, "Also report every Nth generation");
  CLI::Option* output = AddParsed(run, "-o,--output", "OUT", arguments.output, ParsePatternOutput,
                                  std::string("Save the result: ") + kOutputHelp);
  AddParsed(run, "--checkpoint", "SECONDS", arguments.checkpoint, ParseSeconds,
            "Save this often, for the same command to go on from [every 10 to 600]")
      ->needs(output);
  run.add_flag("--trace", arguments.trace,
               "Say on standard error when the stepper changes, and why");
  AddParsed(run, "--stepper", "NAME", arguments.stepper, ParseStepper,
            "Keep to hashlife, tiles or streams, for comparison [whichever is faster]");
  AddJson(run, arguments);
}

CLI::App& AddAnalysis(CLI::App& command, Arguments& arguments) {
  AddParsed(command, "--max-generations", "N", arguments.max_generations, ParseSearchLimit,
            "Search this far [200,000 generations, or about 20 seconds' work]");
  AddParsed(command, "--time-limit", "SECONDS", arguments.time_limit, ParseSeconds,
            "Stop a search that is still going by then, with no answer");
  AddParsed(command, "--period", "N", arguments.period, ParseUpTo<int64_t, kLongestGivenPeriod>,
            "Try this period first, however long that takes");
  AddJson(command, arguments);
  return command;
}

absl::StatusOr<std::string> ParseFileName(const std::string& name) {
  if (name.empty() || name == "-") return absl::InvalidArgumentError("must name a file");
  return name;
}

// Returns the option for the tally's file.
CLI::Option* AddTallyOutputs(CLI::App& command, Arguments& arguments, const std::string& help) {
  CLI::Option* output =
      AddParsed(command, "-o,--output", "FILE", arguments.output, ParseFileName, help);
  AddParsed(command, "--haul", "FILE", arguments.haul, ParseFileName,
            "Also write the tally as apgsearch logs a haul");
  AddJson(command, arguments);
  return output;
}

void AddMerge(CLI::App& app, Arguments& arguments) {
  CLI::App& merge =
      AddBareCommand(app, arguments, Command::kMerge, "merge", "Add up the tallies of searches");
  merge.add_option("FILE", arguments.tallies, "Tallies that search -o has kept")
      ->type_name("")
      ->required();
  AddTallyOutputs(merge, arguments, "Save the sum, as a tally");
}

void AddSearch(CLI::App& app, Arguments& arguments) {
  CLI::App& search = AddBareCommand(app, arguments, Command::kSearch, "search",
                                    "Run random soups, and count what they settle into");
  CLI::Option* soups =
      AddParsed(search, "--soups", "N", arguments.soups, ParseSearchLimit, "How many, as in 1e6");
  CLI::Option* seed =
      search.add_option("--seed", arguments.seed, "The same seed gives the same soups [a new one]")
          ->type_name("TEXT");
  AddParsed(search, "--show", "N", arguments.soup, ParseSoupNumber,
            "Only print the soup of this number, as RLE")
      ->needs(seed)
      ->excludes(soups);
  AddParsed(search, "--symmetry", "NAME", arguments.symmetry, ParseSymmetry,
            "As Catagolue names it, such as D2_+1 or D8_1 [C1]");
  search.add_option("--rule", arguments.rule, "[B3/S23]")->type_name("RULE");
  AddParsed(search, "--first", "N", arguments.first, ParseSoupNumber,
            "Start at the soup of this number [0]");
  CLI::Option* output = AddTallyOutputs(
      search, arguments, "Keep the tally here, as JSON, and go on from it if it is there");
  AddParsed(search, "--checkpoint", "SECONDS", arguments.checkpoint, ParseSeconds,
            "Save it this often [every 10 to 600]")
      ->needs(output);
  search.get_option("--show")->excludes("--json", "--first", "--output", "--haul");
}

void AddRender(CLI::App& app, Arguments& arguments) {
  CLI::App& render =
      AddCommand(app, arguments, Command::kRender, "render", "Draw a picture or an animation");
  AddParsed(render, "-o,--output", "OUT", arguments.output, ParsePictureOutput, "A .png or a .gif")
      ->required();
  AddParsed(render, "--to", "GEN", arguments.to, ParseGeneration, "The first generation drawn");
  AddParsed(render, "--size", "WxH", arguments.size, ParseSize, "In pixels [800x600]");
  AddParsed(render, "--frames", "N", arguments.frames, ParseUpTo<int, kMaxFrames>,
            "Frames of a GIF [a seamless loop of one period, or 100]");
  AddParsed(render, "--step", "N", arguments.step, ParsePositive, "Generations between frames [1]");
  render.add_flag("--follow", arguments.follow, "Move the camera with a spaceship");
  render.add_flag("--light", arguments.light, "Draw on a light background");
}

}  // namespace

std::variant<Arguments, ExitStatus> ParseArguments(int argc, const char* const* argv) {
  Arguments arguments;
  CLI::App app("Conway's Game of Life on an unbounded grid.", "lifescope-cli");
  app.set_version_flag("--version", "lifescope-cli " LIFESCOPE_VERSION);
  app.require_subcommand(0, 1);
  app.footer("Example: lifescope-cli run xq4_153 --to 10^100");
  AddRun(app, arguments);
  AddJson(AddCommand(app, arguments, Command::kInfo, "info", "Describe a pattern file"), arguments);
  AddParsed(
      AddCommand(app, arguments, Command::kConvert, "convert", "Save a pattern in another format"),
      "OUT", "", arguments.output, ParsePatternOutput, kOutputHelp)
      ->required();
  AddAnalysis(AddCommand(app, arguments, Command::kIdentify, "identify",
                         "Find a pattern's period, speed and name"),
              arguments)
      .add_flag("--brief", arguments.brief, "Leave out heat, mod and the like, which can be slow");
  AddAnalysis(AddCommand(app, arguments, Command::kCensus, "census",
                         "Run until settled, and count the objects"),
              arguments);
  AddSearch(app, arguments);
  AddMerge(app, arguments);
  AddRender(app, arguments);
  try {
    app.parse(argc, argv);
    if (app.get_subcommands().empty()) {
      std::cerr << app.help();
      return ExitStatus::kUsage;
    }
    if (arguments.command == Command::kSearch && arguments.soups == 0 && !arguments.soup)
      throw CLI::RequiredError("--soups");
  } catch (const CLI::Success& request) {
    app.exit(request);
    return ExitStatus::kDone;
  } catch (const CLI::ParseError& error) {
    std::cerr << "lifescope-cli: " << Printable(error.what())
              << "\nRun with --help for the usage.\n";
    return ExitStatus::kUsage;
  }
  return arguments;
}

}  // namespace lifescope::cli
