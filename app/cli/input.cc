#include "base/platform.h"
#include "base/status.h"
#include "cli/job.h"
#include "lifescope/formats.h"
#include "lifescope/library.h"

namespace lifescope::cli {
namespace {

namespace fs = std::filesystem;

bool FileMatches(const fs::path& path, uint64_t size, const std::string& beginning) {
  if (std::error_code error; fs::file_size(path, error) != size) return false;
  const absl::StatusOr<platform::File> file = platform::File::OpenToRead(path);
  std::string bytes(beginning.size(), '\0');
  return file.ok() && file->ReadAt(0, bytes).ok() && bytes == beginning;
}

// A pipe does not say which file it is fed from, so that is told by the content.
absl::StatusOr<Input> ReadStandardInput(Universe& universe, const fs::path& output,
                                        const ReadOptions& options) {
  constexpr size_t kBytesCompared = size_t{1} << 20;
  const platform::File input = platform::File::StandardInput();
  uint64_t size = 0;
  std::string beginning;
  const auto read = [&](std::span<char> buffer) -> absl::StatusOr<size_t> {
    ASSIGN_OR_RETURN(const size_t count, input.Read(buffer, options.stop));
    beginning.append(buffer.data(), std::min(count, kBytesCompared - beginning.size()));
    size += count;
    return count;
  };
  ASSIGN_OR_RETURN(LoadedPattern pattern,
                   ReadPatternStream(universe, read, "standard input", options));
  return Input{std::move(pattern), FileMatches(output, size, beginning)};
}

absl::StatusOr<Input> ReadAsGiven(Universe& universe, const Arguments& arguments,
                                  const ReadOptions& options) {
  const fs::path output = arguments.output == "-" ? fs::path() : arguments.OutputPath();
  if (arguments.pattern == "-") return ReadStandardInput(universe, output, options);
  ASSIGN_OR_RETURN(LoadedPattern pattern, ReadNamed(universe, arguments.pattern, options));
  std::error_code error;
  return Input{std::move(pattern), fs::equivalent(arguments.PatternPath(), output, error)};
}

// By a file's own rule, all that lies beyond the walls of its plane is dead once it runs.
bool RunsBetweenItsOwnWalls(const Arguments& arguments, const Snapshot& cells) {
  return arguments.command == Command::kRun && !arguments.rule &&
         cells.rule().grid().kind == Grid::Kind::kPlane && arguments.to &&
         arguments.to->From(cells.generation()) > cells.generation();
}

}  // namespace

absl::StatusOr<LoadedPattern> ReadNamed(Universe& universe, const std::string& name,
                                        const ReadOptions& options) {
  if (std::error_code error; !fs::exists(PathFromUtf8(name), error)) {
    if (LooksLikeSoup(name)) return ParsePattern(universe, name, "soup", options);
    if (LooksLikeApgcode(name)) return ParsePattern(universe, name, "apgcode", options);
    if (const LibraryFile* file = LibraryFileNamed(name))
      return ParsePattern(universe, file->text, file->Name(), options);
    if (name.find_first_of("./\\") == std::string::npos)
      return WithPlace(absl::NotFoundError("no such file, apgcode or pattern of the library"),
                       name);
  }
  return ReadPatternFile(universe, PathFromUtf8(name), options);
}

absl::StatusOr<Input> ReadInput(Universe& universe, const Arguments& arguments,
                                const ReadOptions& options) {
  ASSIGN_OR_RETURN(Input input, ReadAsGiven(universe, arguments, options));
  Snapshot& cells = input.pattern.snapshot;
  const Rule& rule = cells.rule();
  if (!rule.grid().IsBounded()) return input;
  const Rect bounds = cells.Bounds().value_or(Rect());
  const absl::Status fit = rule.ShiftOntoGrid(bounds).status();
  if (fit.ok() || (arguments.command == Command::kInfo && !arguments.crop)) return input;
  if (!arguments.crop && !RunsBetweenItsOwnWalls(arguments, cells)) {
    return absl::InvalidArgumentError(std::string(fit.message()) +
                                      "; give a larger one with --rule, or cut it with --crop");
  }
  const BigInt before = cells.Population();
  ASSIGN_OR_RETURN(cells, universe.Crop(cells, rule.grid().Clip(bounds), options.stop));
  input.pattern.warnings.push_back("cells outside the grid that were dropped: " +
                                   WithCommas(before - cells.Population()));
  input.pattern.partial = true;
  return input;
}

}  // namespace lifescope::cli
