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

TEST(Writing, WarnsOfWhatAFormatCannotHold) {
  const TemporaryFolder folder;
  Universe universe = NewUniverse();
  const Snapshot rich = Parsed(universe, "#CXRLE Pos=1,1 Gen=5\nx = 1, y = 1, rule = HighLife\no!");
  using ::testing::HasSubstr;
  EXPECT_THAT(
      Must(WritePatternFile(folder / "p.cells", rich)),
      ::testing::ElementsAre(HasSubstr("rule"), HasSubstr("position"), HasSubstr("generation")));
  EXPECT_THAT(Must(WritePatternFile(folder / "p.lif", rich)),
              ::testing::ElementsAre(HasSubstr("generation")));
}

TEST(Writing, AFailureLeavesTheOldFileAndNoLitter) {
  const TemporaryFolder folder;
  Universe universe = NewUniverse();
  const Snapshot trillion = Must(universe.SetRect({}, {0, 0, 1000000, 1000000}, true));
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

TEST(Writing, FollowsLinksAndKeepsPermissions) {
  namespace fs = std::filesystem;
  const TemporaryFolder folder;
  WriteFile(folder / "real.rle", "old");
  fs::permissions(folder / "real.rle", fs::perms::owner_all);
  fs::create_symlink("real.rle", folder / "link.rle");
  Must(WritePatternFile(folder / "link.rle", {}));
  EXPECT_TRUE(fs::is_symlink(folder / "link.rle"));
  EXPECT_EQ(ReadFile(folder / "real.rle"), "x = 0, y = 0, rule = B3/S23\n!\n");
  EXPECT_EQ(fs::status(folder / "real.rle").permissions(), fs::perms::owner_all);
}

}  // namespace
}  // namespace lifescope::testing
