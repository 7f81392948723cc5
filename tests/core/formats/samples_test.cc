// The tables of tests/data/field, faults and rules. The answers in the last are Golly 5.1's.

#include <set>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "base/digests.h"
#include "base/numbers.h"
#include "base/text.h"
#include "support/helpers.h"

namespace lifescope::testing {
namespace {

// The start of the SHA-256 of the lines "x y state", in reading order from the pattern's corner.
std::string DigestOfCells(const Snapshot& snapshot) {
  const Point corner = snapshot.Bounds().value_or(Rect()).Corner();
  std::set<std::tuple<int64_t, int64_t, int>> cells;
  snapshot.ForEachState([&](const Point& cell, int state) {
    cells.emplace(Narrow(cell.y - corner.y), Narrow(cell.x - corner.x), state);
    return true;
  });
  std::string lines;
  for (const auto& [y, x, state] : cells) absl::StrAppend(&lines, x, " ", y, " ", state, "\n");
  std::string digest;
  for (const uint8_t byte : Sha256Of(lines))
    absl::StrAppend(&digest, absl::Hex(byte, absl::kZeroPad2));
  return digest.substr(0, 16);
}

TEST(Samples, EveryOlderOrHomeMadeFile) {
  const auto rows = ReadTable(SourcePath("tests/data/field/expected.tsv"));
  ASSERT_EQ(rows.size(), 30U);
  Universe universe = NewUniverse();
  for (const auto& row : rows) {
    SCOPED_TRACE(row.at("file"));
    const auto loaded = ReadPatternFile(universe, SourcePath("tests/data/field") / row.at("file"));
    ASSERT_EQ(loaded.ok(), row.at("outcome") == "ok") << loaded.status();
    if (!loaded.ok()) continue;
    EXPECT_THAT(loaded->warnings, ::testing::IsEmpty());
    EXPECT_EQ(loaded->snapshot.Population().ToString(), row.at("population"));
    EXPECT_EQ(Must(universe.Advance(loaded->snapshot, 20)).Population().ToString(),
              row.at("population_after_20"));
  }
}

TEST(Samples, EveryFileThatIsEasyToMisread) {
  const auto rows = ReadTable(SourcePath("tests/data/faults/expected.tsv"));
  ASSERT_EQ(rows.size(), 25U);
  Universe universe = NewUniverse();
  for (const auto& row : rows) {
    SCOPED_TRACE(row.at("file"));
    const auto loaded = ReadPatternFile(universe, SourcePath("tests/data/faults") / row.at("file"));
    // Where a refusal and the right answer would both do, we refuse.
    ASSERT_EQ(loaded.ok(), row.at("outcome") == "ok") << loaded.status();
    if (!loaded.ok()) continue;
    for (const Snapshot& cells :
         {loaded->snapshot,
          Parsed(universe, Must(FormatPattern(Format::kRle, loaded->snapshot, loaded->info)))}) {
      EXPECT_EQ(cells.Population().ToString(), row.at("population"));
      EXPECT_EQ(Must(universe.Advance(cells, 20)).Population().ToString(),
                row.at("population_after_20"));
    }
  }
}

TEST(Samples, EveryFamilyOfRuleRunsAsInGollyAndSurvivesSaving) {
  const auto rows = ReadTable(SourcePath("tests/data/rules/expected.tsv"));
  ASSERT_EQ(rows.size(), 86U);
  Universe universe = NewUniverse();
  const ReadOptions options{.rule_folders = std::vector<std::filesystem::path>()};
  for (const auto& row : rows) {
    SCOPED_TRACE(row.at("file"));
    const std::string path = (SourcePath("tests/data/rules") / row.at("file")).string();
    const auto loaded = ReadPatternFile(universe, path, options);
    if (row.at("outcome") == "refused") {
      const std::string& note = row.at("note");
      ASSERT_FALSE(loaded.ok());
      EXPECT_THAT(Lowercase(ErrorOf(loaded).substr(path.size())),
                  ::testing::HasSubstr(note.substr(0, note.find(':'))));
      continue;
    }
    ASSERT_TRUE(loaded.ok()) << loaded.status();
    // Golly cuts down a pattern that is too large for its grid.
    const Rect on_grid = loaded->snapshot.rule().grid().Clip(*loaded->snapshot.Bounds());
    const Snapshot start = Must(universe.Crop(loaded->snapshot, on_grid));
    EXPECT_EQ(start.HasSameCells(loaded->snapshot), row.at("file") != "grid_too_small.rle");
    const Snapshot end = Must(universe.Advance(start, std::stoi(row.at("generations"))));
    EXPECT_EQ(end.Population().ToString(), row.at("population"));
    EXPECT_EQ(DigestOfCells(end), row.at("digest"));
    // The text has no folder, so it must hold any rule file itself.
    for (const Format format : {Format::kRle, Format::kMacrocell}) {
      const std::string text = Must(FormatPattern(format, end, loaded->info));
      const LoadedPattern again = Must(ParsePattern(universe, text, "saved", options));
      EXPECT_TRUE(again.snapshot.HasSameCells(end));
      EXPECT_EQ(again.snapshot.rule(), end.rule());
      EXPECT_FALSE(again.partial);
      EXPECT_EQ(Must(FormatPattern(format, again.snapshot, again.info)), text);
    }
  }
}

}  // namespace
}  // namespace lifescope::testing
