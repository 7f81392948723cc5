#include "cli/arguments.h"

#include <CLI/CLI.hpp>
#include <iostream>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "base/path_text.h"
#include "base/platform.h"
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

absl::StatusOr<int> ParseInt(std::string_view text) {
  ASSIGN_OR_RETURN(const BigInt count, ParseCount(text));
  return Narrow<int>(std::min(count, BigInt(INT32_MAX)));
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

absl::StatusOr<std::pair<int, int>> ParsePair(const std::string& text, char between,
                                              const std::string& example) {
  const std::pair<std::string, std::string> words =
      absl::StrSplit(Lowercase(text), absl::MaxSplits(between, 1));
  std::pair<int, int> numbers;
  if (absl::SimpleAtoi(words.first, &numbers.first) &&
      absl::SimpleAtoi(words.second, &numbers.second))
    return numbers;
  return absl::InvalidArgumentError("write it like " + example);
}

absl::StatusOr<std::pair<int, int>> ParseSize(const std::string& text) {
  const std::string example = "800x600, with sides up to " + WithCommas(kMaxPictureSide);
  ASSIGN_OR_RETURN(const auto size, ParsePair(text, 'x', example));
  if (std::min(size.first, size.second) >= 1 &&
      std::max(size.first, size.second) <= kMaxPictureSide)
    return size;
  return absl::InvalidArgumentError("write it like " + example);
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
  sub.add_option(
         "PATTERN", arguments.pattern,
         "A file, - for standard input, an apgcode, a soup's address or a name in the library")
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
            "The last generation: 1000, 1e12, \"2^40\", or +N or -N from the pattern's own")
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
  CLI::App& merge = AddBareCommand(app, arguments, Command::kMerge, "merge",
                                   "Add up tallies of soups, or the shares of a search");
  const auto add_files = [&arguments](const std::vector<std::string>& names) {
    for (const std::string& name : names) {
      const std::vector<std::filesystem::path> files =
          platform::ExpandWildcards(PathFromUtf8(name));
      if (files.empty()) throw CLI::ValidationError(name, "no file matches");
      for (const std::filesystem::path& file : files) arguments.tallies.push_back(PathToUtf8(file));
    }
  };
  merge
      .add_option_function<std::vector<std::string>>(
          "FILE", add_files, "Tallies that search -o has kept, or searches that --keep has")
      ->type_name("")
      ->required();
  AddTallyOutputs(merge, arguments, "Save the sum; or under a pattern's name, the best solution");
  AddParsed(merge, "--show", "N", arguments.shown, ParseInt,
            "Print the best so many solutions [10]");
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

absl::StatusOr<std::pair<int, int>> ParseBox(const std::string& text) {
  return ParsePair(text, 'x', "16x6");
}

absl::StatusOr<Point> ParseMove(const std::string& text) {
  ASSIGN_OR_RETURN(const auto move, ParsePair(text, ',', "0,1"));
  return Point{move.first, move.second};
}

absl::StatusOr<AskOptions::Share> ParseShare(const std::string& text) {
  ASSIGN_OR_RETURN(const auto share, ParsePair(text, '/', "2/8"));
  return AskOptions::Share{std::max(share.first, 0) - 1, share.second};
}

void AddAnswerOptions(CLI::App& command, Arguments& arguments) {
  AddParsed(command, "--time-limit", "SECONDS", arguments.time_limit, ParseSeconds,
            "Stop by then, with what has been found");
  AddParsed(command, "--show", "N", arguments.shown, ParseInt, "Print the best so many [10]");
  AddParsed(command, "-o,--output", "OUT", arguments.output, ParsePatternOutput,
            std::string("Save the best: ") + kOutputHelp);
  AddJson(command, arguments);
}

CLI::App& AddPuzzle(CLI::App& command, Arguments& arguments, Puzzle::Kind kind) {
  Puzzle& puzzle = arguments.puzzle;
  command.preparse_callback([&puzzle, kind](size_t) { puzzle.kind = kind; });
  AddParsed(command, "--most-cells", "N", puzzle.most_cells, ParseInt, "In the answer");
  command.add_flag("--fewest", puzzle.fewest_cells, "Go on until no answer has fewer cells");
  AddParsed(command, "--answers", "N", puzzle.answers, ParseInt, "Find so many [1]");
  AddAnswerOptions(command, arguments);
  return command;
}

void AddSolve(CLI::App& app, Arguments& arguments) {
  using enum Puzzle::Kind;
  Puzzle& puzzle = arguments.puzzle;
  CLI::App& solve =
      *app.add_subcommand("solve", "Find a parent, a still life, an oscillator or a spaceship");
  solve.require_subcommand(1);
  CLI::App& parent = AddCommand(solve, arguments, Command::kSolve, "parent",
                                "A pattern that becomes exactly this one");
  AddParsed(parent, "--generations", "N", puzzle.generations, ParseInt, "After so many [1]");
  AddParsed(parent, "--margin", "N", puzzle.margin, ParseInt,
            "How far it may reach beyond this one's box [2]");
  AddPuzzle(parent, arguments, kParent);
  CLI::App& stable = AddCommand(solve, arguments, Command::kSolve, "stable",
                                "A still life that has these live cells");
  AddParsed(stable, "--margin", "N", puzzle.margin, ParseInt,
            "How far it may reach beyond their box [4]");
  AddPuzzle(stable, arguments, kStable);
  CLI::App& periodic = AddBareCommand(solve, arguments, Command::kSolve, "periodic",
                                      "An oscillator or a spaceship of exactly some period");
  AddParsed(periodic, "--size", "WxH", arguments.size, ParseBox,
            "The box that holds its generations 0 to P")
      ->required();
  AddParsed(periodic, "--period", "P", puzzle.generations, ParseInt, "")->required();
  AddParsed(periodic, "--move", "X,Y", puzzle.move, ParseMove, "In each period [0,0]");
  AddParsed(periodic, "--symmetry", "NAME", puzzle.symmetry, ParseSymmetry,
            "As Catagolue names it, such as D2_+1 or C4_4 [C1]");
  periodic.add_option("--rule", arguments.rule, "[B3/S23]")->type_name("RULE");
  AddPuzzle(periodic, arguments, kPeriodic);
}

void AddTaskOptions(CLI::App& command, Arguments& arguments) {
  CLI::Option* keep = AddParsed(command, "--keep", "FILE", arguments.keep, ParseFileName,
                                "Keep the search here, and go on from it if it is there");
  AddParsed(command, "--checkpoint", "SECONDS", arguments.checkpoint, ParseSeconds,
            "Save it this often [every 10 to 600]")
      ->needs(keep);
  AddParsed(command, "--share", "I/N", arguments.share, ParseShare,
            "Do only one of N shares, for merge to join");
  AddAnswerOptions(command, arguments);
}

void AddCatalyse(CLI::App& app, Arguments& arguments) {
  CLI::App& catalyse = AddCommand(app, arguments, Command::kCatalyse, "catalyse",
                                  "Place still lifes that change a reaction, and recover");
  catalyse
      .add_option("--with", arguments.parts,
                  "A part, named as PATTERN is; repeat it for more [the common catalysts]")
      ->type_name("PART")
      ->allow_extra_args(false);
  AddParsed(catalyse, "--count", "N", arguments.count, ParseInt, "The most parts")->required();
  catalyse.add_flag("--symmetric", arguments.symmetric,
                    "Keep the pattern's symmetry; a part and its images count as one");
  AddParsed(catalyse, "--wait", "N", arguments.wait, ParseInt,
            "The most generations until each further part is touched [40]");
  AddParsed(catalyse, "--most-cells", "N", arguments.puzzle.most_cells, ParseInt,
            "In a reaction among several parts [to suit the count]");
  AddTaskOptions(catalyse, arguments);
}

void AddSynthesise(CLI::App& app, Arguments& arguments) {
  CLI::App& synthesise = AddCommand(app, arguments, Command::kSynthesise, "synthesise",
                                    "Find gliders that make a pattern, change one or destroy it");
  synthesise.get_option("PATTERN")->required(false);
  AddParsed(synthesise, "--gliders", "N", arguments.count, ParseInt, "The most, up to 3")
      ->required();
  synthesise
      .add_option("--from", arguments.from,
                  "What is there already. With no PATTERN, the gliders leave nothing.")
      ->type_name("PATTERN");
  AddParsed(synthesise, "--wait", "N", arguments.wait, ParseInt,
            "The most generations between arrivals [64, or 8 for 3 gliders with --from]");
  AddTaskOptions(synthesise, arguments);
}

}  // namespace

std::variant<Arguments, ExitStatus> ParseArguments(int argc, const char* const* argv) {
  Arguments arguments;
  CLI::App app("Conway's Game of Life on an unbounded grid.", "lifescope-cli");
  app.allow_windows_style_options(false);  // There too, a path may begin with a slash.
  app.set_version_flag("--version", "lifescope-cli " LIFESCOPE_VERSION);
  app.require_subcommand(0, 1);
  app.footer("Example: lifescope-cli run xq4_153 --to 1e100");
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
  AddSolve(app, arguments);
  AddCatalyse(app, arguments);
  AddSynthesise(app, arguments);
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
    if (arguments.command == Command::kSynthesise && (arguments.pattern + arguments.from).empty())
      throw CLI::RequiredError("PATTERN or --from");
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
