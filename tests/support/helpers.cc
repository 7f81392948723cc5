#include "support/helpers.h"

#include <zlib.h>

#include <bit>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "absl/strings/str_split.h"
#include "engine/engine.h"
#include "lifescope/pattern_builder.h"
#include "support/resident_memory.h"

namespace lifescope::testing {

Universe NewUniverse(size_t mebibytes, int threads) {
  Universe universe = Must(Universe::Create({mebibytes << 20, 1}));
  // Create would give no more threads than there are cores, which would hide races.
  Engine::Of(universe).pool().SetThreadCount(std::min(threads, static_cast<int>(mebibytes)));
  return universe;
}

Universe NewUniverseWithoutBoard(size_t mebibytes, int threads) {
  Universe universe = NewUniverse(mebibytes, threads);
  Engine::Of(universe).UseNoBoard();
  return universe;
}

Snapshot ToSnapshot(Universe& universe, const Cells& cells) {
  std::vector<Point> points;
  points.reserve(cells.size());
  for (const Cell& cell : cells) points.push_back({cell.x, cell.y});
  return Must(universe.PaintCells({}, points, 1));
}

Snapshot ToSnapshot(Universe& universe, const Model& model) {
  return ToSnapshot(universe, model.cells)
      .WithRule(model.rule.product())
      .WithGeneration(model.generation);
}

Snapshot LargeSoup(Universe& universe, int side) {
  PatternBuilder builder(universe);
  std::mt19937_64 random(side);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; x += 64) {
      for (uint64_t bits = random(); bits != 0; bits &= bits - 1) {
        builder.Add(x + std::countr_zero(bits), y);
      }
    }
  }
  return Must(builder.Finish());
}

Cells ToCells(const Snapshot& snapshot) {
  Cells cells;
  snapshot.ForEachCell([&](const Point& cell) {
    cells.insert({Must(cell.x.ToInt64()), Must(cell.y.ToInt64())});
    return true;
  });
  return cells;
}

Snapshot Parsed(Universe& universe, std::string_view text) {
  return Must(ParsePattern(universe, text)).snapshot;
}

std::filesystem::path SourcePath(const std::string& relative) {
  return std::filesystem::path(LIFESCOPE_SOURCE_DIR) / relative;
}

Snapshot LibraryPattern(Universe& universe, const std::string& name) {
  return Must(ReadPatternFile(universe, SourcePath("patterns/" + name + ".rle"))).snapshot;
}

std::string ReadFile(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

void WriteFile(const std::filesystem::path& path, std::string_view bytes) {
  std::ofstream(path, std::ios::binary) << bytes;
}

std::vector<std::map<std::string, std::string>> ReadTable(const std::filesystem::path& path) {
  const std::vector<std::string> lines = absl::StrSplit(ReadFile(path), '\n', absl::SkipEmpty());
  const std::vector<std::string> columns = absl::StrSplit(lines.at(0), '\t');
  std::vector<std::map<std::string, std::string>> rows(lines.size() - 1);
  for (size_t row = 0; row < rows.size(); ++row) {
    const std::vector<std::string> fields = absl::StrSplit(lines[row + 1], '\t');
    for (size_t i = 0; i < fields.size(); ++i) rows[row][columns.at(i)] = fields[i];
  }
  return rows;
}

TemporaryFolder::TemporaryFolder() {
  do {
    path_ = std::filesystem::temp_directory_path() /
            ("lifescope-test-" + std::to_string(std::random_device()()));
  } while (!std::filesystem::create_directory(path_));
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

ScopedVariable::ScopedVariable(std::string name, const std::string& value)
    : name_(std::move(name)) {
  if (const char* before = std::getenv(name_.c_str())) before_ = before;
  SetVariable(name_, value);
}

ScopedVariable::~ScopedVariable() { SetVariable(name_, before_); }

std::string Gzipped(std::string_view bytes) {
  const TemporaryFolder folder;
  gzFile file = gzopen((folder / "bytes.gz").c_str(), "wb");
  gzwrite(file, bytes.data(), bytes.size());
  gzclose(file);
  return ReadFile(folder / "bytes.gz");
}

std::string AsUtf16(std::string_view ascii, bool big_endian) {
  std::string bytes = big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char c : ascii) bytes += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return bytes;
}

int SeedCount(int usual) {
  const char* scale = std::getenv("LIFESCOPE_TEST_SCALE");
  // ThreadSanitizer is slow, and more seeds would show it few more races.
  return (kThreadSanitized ? (usual + 7) / 8 : usual) * (scale == nullptr ? 1 : std::stoi(scale));
}

}  // namespace lifescope::testing
