#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lifescope/pattern_file.h"
#include "lifescope/universe.h"
#include "support/model.h"

namespace lifescope::testing {

// These end the test with the error's message.
inline void Must(const absl::Status& status) {
  if (!status.ok()) throw std::runtime_error(status.ToString());
}
template <typename T>
T Must(absl::StatusOr<T> result) {
  Must(result.status());
  return *std::move(result);
}
template <typename T>
T Must(std::optional<T> result) {
  if (!result) throw std::runtime_error("no value");
  return *std::move(result);
}

template <typename T>
std::string ErrorOf(const absl::StatusOr<T>& result) {
  return std::string(result.status().message());
}

Universe NewUniverse(size_t mebibytes = 256, int threads = 1);
// In this one even a small pattern goes to the main engine.
Universe NewUniverseWithoutBoard(size_t mebibytes = 256, int threads = 1);
Snapshot ToSnapshot(Universe& universe, const Cells& cells);
Snapshot ToSnapshot(Universe& universe, const Model& model);
// A square that is half alive, made without a list of its cells. `side` is a multiple of 64.
Snapshot LargeSoup(Universe& universe, int side);
Cells ToCells(const Snapshot& snapshot);
Snapshot Parsed(Universe& universe, std::string_view text);
inline BigInt TenTo(unsigned exponent) { return BigInt::Power(10, exponent); }

// A path below the root of the source tree.
std::filesystem::path SourcePath(const std::string& relative);
// A pattern of the library, as in "spaceships/glider".
Snapshot LibraryPattern(Universe& universe, const std::string& name);

std::string ReadFile(const std::filesystem::path& path);
void WriteFile(const std::filesystem::path& path, std::string_view bytes);
std::string Gzipped(std::string_view bytes);
// The rows of a tab-separated table, by column name.
std::vector<std::map<std::string, std::string>> ReadTable(const std::filesystem::path& path);

class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }
  std::string operator/(const std::string& name) const { return (path_ / name).string(); }

 private:
  std::filesystem::path path_;
};

void SetVariable(const std::string& name, const std::optional<std::string>& value);

// Sets an environment variable for as long as it lives.
class ScopedVariable {
 public:
  ScopedVariable(std::string name, const std::string& value);
  ScopedVariable(const ScopedVariable&) = delete;
  ScopedVariable& operator=(const ScopedVariable&) = delete;
  ~ScopedVariable();

 private:
  std::string name_;
  std::optional<std::string> before_;
};

struct ShellResult {
  int status;
  std::string out;
  std::string err;
};
// Windows has none.
ShellResult Shell(const std::string& command);

// `usual` seeds, times the LIFESCOPE_TEST_SCALE environment variable for a longer search. Under
// ThreadSanitizer it is an eighth of that.
int SeedCount(int usual);

// With its byte order mark.
std::string AsUtf16(std::string_view ascii, bool big_endian = false);

}  // namespace lifescope::testing
