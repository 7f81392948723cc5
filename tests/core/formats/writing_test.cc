#include <algorithm>

#include "absl/strings/str_split.h"
#include "support/helpers.h"

namespace lifescope::testing {
namespace {

TEST(Writing, ThenReadingIsTheIdentity) {
  const TemporaryFolder folder;
  const PatternInfo info{
      "Näme <b>", "A. Author, 1970", {"first", "", "  x = 1, y = 1 [code] ```", "last!"}};
  for (int seed = 0; seed < SeedCount(48); ++seed) {
    const std::string extension = std::array{".rle", ".mc", ".cells", ".lif"}[seed % 4];
    const std::string path = folder / ("p" + extension + (seed % 8 < 4 ? "" : ".gz"));
    SCOPED_TRACE(path + ", seed " + std::to_string(seed));
    Random random(seed);
    Universe universe = NewUniverse();
    Snapshot saved = ToSnapshot(universe, seed < 4 ? Cells() : random.Scatter());
    // Each format gets all that it can hold.
    const Point offset = extension == ".cells" ? -saved.Bounds().value_or(Rect()).Corner()
                                               : Point{TenTo(random.Between(0, 40)), -TenTo(seed)};
    saved = Must(universe.Shift(saved, offset));
    if (extension != ".cells") saved = saved.WithRule(random.AnyRule());
    if (seed % 4 < 2) saved = saved.WithGeneration(TenTo(seed) - 1);

    EXPECT_THAT(Must(WritePatternFile(path, saved, info)), ::testing::IsEmpty());
    Universe other = NewUniverse();
    const LoadedPattern loaded = Must(ReadPatternFile(other, path));
    EXPECT_TRUE(loaded.snapshot.HasSameCells(saved));
    EXPECT_EQ(loaded.snapshot.rule().ToString(), saved.rule().ToString());
    EXPECT_EQ(loaded.snapshot.generation(), saved.generation());
    EXPECT_EQ(loaded.info, info);
    EXPECT_THAT(loaded.warnings, ::testing::IsEmpty());

    const std::string bytes = ReadFile(path);
    Must(WritePatternFile(path, loaded.snapshot, loaded.info));
    EXPECT_EQ(ReadFile(path), bytes);
  }
}

TEST(Writing, RleIsConventional) {
  Universe universe = NewUniverse();
  const Snapshot glider =
      ToSnapshot(universe, Model{Shifted(FromPicture(".O/..O/OOO"), -1, 5), {}, 7});
  EXPECT_EQ(Must(FormatPattern(Format::kRle, glider, {.name = "Glider\no!"})),
            "#CXRLE Pos=-1,5 Gen=7\n#N Glider\n#C o!\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
  const std::string soup =
      Must(FormatPattern(Format::kRle, ToSnapshot(universe, Random(1).Soup(99, 99))));
  for (const auto line : absl::StrSplit(soup, '\n')) EXPECT_LE(line.size(), 70U);
}

TEST(Writing, WarnsOfALostPositionOrGeneration) {
  const TemporaryFolder folder;
  Universe universe = NewUniverse();
  const Snapshot rich = Parsed(universe, "#CXRLE Pos=1,1 Gen=5\nx = 1, y = 1\no!");
  using ::testing::HasSubstr;
  EXPECT_THAT(Must(WritePatternFile(folder / "p.cells", rich)),
              ::testing::ElementsAre(HasSubstr("position"), HasSubstr("generation")));
  EXPECT_THAT(Must(WritePatternFile(folder / "p.lif", rich)),
              ::testing::ElementsAre(HasSubstr("generation")));
}

TEST(Writing, AFileEvolvesAsThePatternDoesOrIsRefused) {
  Universe universe = NewUniverse();
  const auto shape_later = [&](const Snapshot& cells) {
    const Snapshot later = Must(universe.Advance(cells, 30));
    return Must(universe.Shift(later, -later.Bounds().value_or(Rect()).Corner()));
  };
  std::vector<std::string> saved;
  for (const std::string rule : {"Life", "HighLife", "Life:T12,12", "B03/S23", "LifeHistory"}) {
    for (const int generation : {0, 1}) {
      const Snapshot start = ToSnapshot(universe, Shifted(Random(1).Soup(10, 10), -5, -5));
      const Snapshot cells =
          Must(universe.Advance(start.WithRule(Must(Rule::Parse(rule))), generation));
      for (const Format format : {Format::kPlaintext, Format::kLife106}) {
        const absl::StatusOr<std::string> text = FormatPattern(format, cells);
        if (!text.ok()) {
          EXPECT_THAT(ErrorOf(text), ::testing::HasSubstr("save as RLE"));
          continue;
        }
        EXPECT_TRUE(shape_later(Parsed(universe, *text)).HasSameCells(shape_later(cells))) << *text;
        if (format == Format::kLife106) saved.push_back(rule + std::to_string(generation));
      }
    }
  }
  EXPECT_THAT(saved,
              ::testing::ElementsAre("Life0", "Life1", "HighLife0", "HighLife1", "Life:T12,120",
                                     "Life:T12,121", "B03/S230", "LifeHistory0"));
}

TEST(Writing, AnyCutOfAMacrocellFileShows) {
  Universe universe = NewUniverse();
  for (int seed = 0; seed < SeedCount(6); ++seed) {
    const Snapshot cells = ToSnapshot(universe, Random(seed).Soup(1 + 6 * seed, 9));
    const Snapshot saved = Must(universe.Shift(cells, {TenTo(seed), 3}))
                               .WithRule(Must(Rule::Parse(seed % 2 == 0 ? "Life" : "/2/3")));
    const std::string text = Must(FormatPattern(Format::kMacrocell, saved, {.name = "Soup"}));
    for (size_t length = 0; length + 1 < text.size(); ++length)
      ASSERT_FALSE(ParsePattern(universe, text.substr(0, length)).ok()) << text.substr(0, length);
    EXPECT_TRUE(Parsed(universe, text.substr(0, text.size() - 1)).HasSameCells(saved));
  }
}

TEST(Writing, AFailureLeavesTheOldFileAndNoLitter) {
  const TemporaryFolder folder;
  Universe universe = NewUniverse();
  const Snapshot trillion = Must(universe.PaintRect({}, {0, 0, 1000000, 1000000}, 1));
  const std::stop_source stopped;
  stopped.request_stop();
  for (const char* name : {"p.rle", "p.cells", "p.lif", "p.mc"}) {
    WriteFile(folder / name, "old");
    EXPECT_THAT(ErrorOf(WritePatternFile(folder / name, trillion, {}, {stopped.get_token()})),
                ::testing::HasSubstr(name == std::string("p.mc") ? "stopped" : "macrocell"));
    EXPECT_EQ(ReadFile(folder / name), "old");
  }
  EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(folder.path())), 4);
  Must(WritePatternFile(folder / "p.mc", trillion));
  EXPECT_EQ(Must(ReadPatternFile(universe, folder / "p.mc")).snapshot.Population(), TenTo(12));
}

}  // namespace
}  // namespace lifescope::testing
