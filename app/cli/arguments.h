#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/clock.h"
#include "base/numbers.h"
#include "base/path_text.h"
#include "lifescope/big_int.h"
#include "lifescope/questions.h"
#include "lifescope/rule.h"
#include "lifescope/simulation.h"

namespace lifescope::cli {

enum class ExitStatus {
  kDone = 0,
  kBadInput = 1,
  kUsage = 2,
  kOutOfMemory = 3,
  kInterrupted = 130
};

enum class Command {
  kRun,
  kInfo,
  kConvert,
  kIdentify,
  kCensus,
  kSearch,
  kMerge,
  kRender,
  kSolve,
  kCatalyse,
  kSynthesise
};

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): there is only one.
struct Arguments {
  std::filesystem::path PatternPath() const { return PathFromUtf8(pattern); }
  std::filesystem::path OutputPath() const { return PathFromUtf8(output); }

  Command command = Command::kInfo;
  std::string pattern;
  std::string output;
  std::optional<std::string> rule;
  bool marks = true;
  bool crop = false;
  std::string zip_entry;
  size_t memory_bytes = 0;
  int threads = 0;
  std::string kernel;
  bool json = false;
  std::optional<GenerationTarget> to;
  std::optional<BigInt> step;
  std::optional<Seconds> checkpoint;
  std::optional<int64_t> max_generations;
  std::optional<int64_t> period;
  bool brief = false;
  Seconds time_limit = Seconds::max();
  bool trace = false;
  std::optional<StepperKind> stepper;
  int64_t soups = 0;
  uint64_t first = 0;
  std::optional<uint64_t> soup;
  std::optional<std::string> seed;
  std::string symmetry = "C1";
  std::string haul;
  std::vector<std::string> tallies;
  std::pair<int, int> size = {800, 600};
  std::optional<int> frames;
  bool follow = false;
  bool light = false;
  Puzzle puzzle;  // All but its pattern and its box.
  std::vector<std::string> parts;
  std::string from;
  int count = 0;  // Of parts or of gliders.
  bool symmetric = false;
  std::optional<int> wait;
  std::string keep;
  std::optional<AskOptions::Share> share;
  int shown = 10;
};

// Prints help or a usage error itself, and then gives the status to exit with.
std::variant<Arguments, ExitStatus> ParseArguments(int argc, const char* const* argv);

}  // namespace lifescope::cli
