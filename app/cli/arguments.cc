#include "cli/arguments.h"

#include <CLI/CLI.hpp>
#include <iostream>

#include "base/text.h"
#include "formats/registry.h"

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

absl::StatusOr<GenerationTarget> ParseForward(std::string_view text) {
  absl::StatusOr<GenerationTarget> target = ParseGeneration(text);
  if (target.ok() && target->value < 0)
    return absl::InvalidArgumentError("a pattern cannot run backward");
  return target;
}

absl::StatusOr<std::string> ParsePatternOutput(const std::string& name) {
  if (const auto kind = KindOfFileName(name); name != "-" && !kind.ok()) return kind.status();
  return name;
}

CLI::App& AddCommand(CLI::App& app, Arguments& arguments, Command command, const std::string& name,
                     const std::string& help) {
  CLI::App& sub = *app.add_subcommand(name, help);
  sub.callback([&arguments, command] { arguments.command = command; });
  sub.add_option("PATTERN", arguments.pattern, "A file, - for standard input, or an apgcode")
      ->type_name("")
      ->required();
  const std::string group = "Common options";
  sub.add_option("--rule", arguments.rule, "Use this rule, whatever the file says")
      ->type_name("RULE")
      ->group(group);
  AddParsed(sub, "--memory", "SIZE", arguments.memory_bytes, ParseMemorySize,
            "Memory budget: 512M, 4G, or a number of MiB [half of the memory]")
      ->group(group);
  sub.add_option("--threads", arguments.threads, "Use at most this many threads [all cores]")
      ->check(CLI::Range(1, 1 << 20).description(""))
      ->type_name("N")
      ->group(group);
  sub.add_option("--kernel", arguments.kernel, "avx512, avx2, ssse3 or portable [the fastest]")
      ->type_name("NAME")
      ->group(group);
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
  AddParsed(run, "--to", "GEN", arguments.to, ParseForward,
            "The last generation: 1000, 1e12, 10^12, 2^40, or +N from the pattern's own")
      ->required();
  AddParsed(run, "--step", "N", arguments.step, ParsePositive, "Also report every Nth generation");
  CLI::Option* output = AddParsed(run, "-o,--output", "OUT", arguments.output, ParsePatternOutput,
                                  std::string("Save the result: ") + kOutputHelp);
  run.add_option_function<double>(
         "--checkpoint", [&](double seconds) { arguments.checkpoint = Seconds(seconds); },
         "Also save OUT this often; running OUT again resumes")
      ->check(CLI::PositiveNumber.description(""))
      ->type_name("SECONDS")
      ->needs(output);
  AddJson(run, arguments);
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
  try {
    app.parse(argc, argv);
    if (app.get_subcommands().empty()) {
      std::cerr << app.help();
      return ExitStatus::kUsage;
    }
    if (arguments.checkpoint && arguments.output == "-") {
      throw CLI::ValidationError("--checkpoint", "needs a file, not standard output");
    }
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
