#include <zip.h>

#include "lifescope/formats.h"
#include "support/helpers.h"

namespace lifescope::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Zip : public ::testing::Test {
 protected:
  using Entries = std::map<std::string, std::string>;

  void Pack(const Entries& entries, int method = ZIP_CM_DEFLATE) {
    zip_t* archive = zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    for (const auto& [name, bytes] : entries) {
      const zip_int64_t index = zip_file_add(
          archive, name.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
      zip_set_file_compression(archive, index, method, 1);
    }
    ASSERT_EQ(zip_close(archive), 0);
  }
  absl::StatusOr<LoadedPattern> Open(const std::string& entry = "") {
    return ReadPatternFile(universe, path, {.zip_entry = entry});
  }
  static std::string Table(const std::string& states) {
    return "@TABLE\nn_states:" + states + "\nneighborhood:Moore\nsymmetries:none\n";
  }

  TemporaryFolder folder;
  std::string path = folder / "p.zip";
  Universe universe = NewUniverse();
};

TEST_F(Zip, OpensItsOnlyPatternWithItsRule) {
  Pack({{"../in/p.rle", "x = 2, y = 1, rule = Mine\nAB!"},
        {"../Mine.rule", Table("5")},
        {"../in/Mine.rule", Table("3")},
        {"__MACOSX/._p.rle", "junk"},
        {".DS_Store", "junk"},
        {"notes.txt", "Words"},
        {"init.lua", "g.run(1)"}});
  const LoadedPattern loaded = Must(Open());
  EXPECT_EQ(loaded.snapshot.StateAt({1, 0}), 2);
  EXPECT_EQ(loaded.snapshot.rule().states(), 3);
  EXPECT_NE(loaded.snapshot.rule().file_text(), "");
  EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("script")));
  EXPECT_TRUE(loaded.partial);
  EXPECT_TRUE(Parsed(universe, ReadFile(path)).HasSameCells(loaded.snapshot));
  EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(folder.path())), 1);
}

TEST_F(Zip, OffersAChoiceOfSeveral) {
  Pack({{"b\u009B.rle", "2o!"}, {"a/a.rle.gz", Gzipped("3o!")}, {"README", "Hi"}});
  EXPECT_THAT(Must(PatternsInZip(path)), ElementsAre("a/a.rle.gz", "b\u009B.rle"));
  EXPECT_THAT(ErrorOf(Open()), HasSubstr("zip holds 2 patterns; choose one of 'a/a.rle.gz', 'b"));
  EXPECT_THAT(ErrorOf(Open()), ::testing::Not(HasSubstr("\u009B")));
  EXPECT_EQ(Must(Open("a/a.rle.gz")).snapshot.Population(), 3);
  EXPECT_EQ(Must(Open("b\u009B.rle")).snapshot.Population(), 2);
  EXPECT_THAT(ErrorOf(Open("c")), HasSubstr("no entry 'c'"));
  EXPECT_THAT(Must(PatternsInZip(SourcePath("patterns/sir-robin.rle"))), ::testing::IsEmpty());
  EXPECT_FALSE(PatternsInZip(folder / "absent.zip").ok());
}

TEST_F(Zip, ErrorsNameTheEntryAndLine) {
  Pack({{"glider.txt", "x = 3, y = 3\n?!"}});
  EXPECT_THAT(ErrorOf(Open()), HasSubstr("p.zip/glider.txt:2: unexpected character"));
  Pack({{"p.rle", "x = 1, y = 1, rule = Mine\no!"}, {"Mine.rule", Table("1")}});
  EXPECT_THAT(ErrorOf(Open()), HasSubstr("p.zip/Mine.rule:2: n_states"));
  Pack({{"Mine.rule", Table("2")}});
  EXPECT_THAT(ErrorOf(Open()), HasSubstr("the zip holds no pattern"));
  Pack({{"p.rle", ReadFile(path)}});
  EXPECT_THAT(ErrorOf(Open()), HasSubstr("zip inside a zip"));
}

TEST_F(Zip, DamageIsFound) {
  Pack({{"p.rle", "bo$2bo$3o!"}}, ZIP_CM_STORE);
  std::string bytes = ReadFile(path);
  for (size_t size = 4; size < bytes.size(); ++size) {
    EXPECT_THAT(ErrorOf(ParsePattern(universe, bytes.substr(0, size))), HasSubstr("damaged zip"));
  }
  bytes[bytes.find("3o!")] = '4';
  EXPECT_THAT(ErrorOf(ParsePattern(universe, bytes)), AllOf(HasSubstr("zip"), HasSubstr("CRC")));
}

TEST_F(Zip, ItsContentsAreLimited) {
  const std::string half(size_t{8} << 20, '#');
  Pack({{"p.rle", "o!"}, {"A.rule", half}, {"B.rule", half + "#"}});
  EXPECT_THAT(ErrorOf(Open()), HasSubstr("rule files are past the limit of 16 MiB"));
  for (const auto& [count, padding] : {std::pair{20'001, 0}, std::pair{100, 60'000}}) {
    Entries entries;
    for (int i = 0; i < count; ++i) entries[std::string(padding, 'n') + std::to_string(i)];
    Pack(entries, ZIP_CM_STORE);
    EXPECT_THAT(ErrorOf(Open()), HasSubstr("list of contents is past the limit"));
  }
}

}  // namespace
}  // namespace lifescope::testing
