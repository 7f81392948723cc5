#include "lifescope/soup.h"

#include "base/numbers.h"
#include "lifescope/formats.h"
#include "support/helpers.h"

namespace lifescope::testing {
namespace {

TEST(Soups, AreThoseOfApgsearch) {
  Universe universe = NewUniverse();
  const auto rows = ReadTable(SourcePath("tests/data/soups/vectors.tsv"));
  ASSERT_EQ(rows.size(), 41U);
  for (const auto& row : rows) {
    const std::string& id = row.at("seed");
    const SoupRecipe recipe{id.substr(0, id.size() - 1), row.at("symmetry")};
    const Snapshot soup = Must(MakeSoup(universe, recipe, id.back() - '0'));
    EXPECT_EQ(Picture(ToCells(soup)), Picture(ToCells(Parsed(universe, row.at("rle")))))
        << id << " " << recipe.symmetry;
    EXPECT_TRUE(Parsed(universe, SoupAddress(recipe, id.back() - '0')).HasSameCells(soup));
  }
}

TEST(Soups, HaveJustTheirSymmetryAndSize) {
  Universe universe = NewUniverse();
  const std::map<std::string_view, std::pair<int, int>> sizes = {
      {"C1", {16, 16}},    {"C2_1", {31, 31}},  {"C2_2", {32, 31}},  {"C2_4", {32, 32}},
      {"C4_1", {31, 31}},  {"C4_4", {32, 32}},  {"D2_+1", {16, 31}}, {"D2_+2", {16, 32}},
      {"D2_x", {16, 16}},  {"D4_+1", {31, 31}}, {"D4_+2", {32, 31}}, {"D4_+4", {32, 32}},
      {"D4_x1", {31, 31}}, {"D4_x4", {32, 32}}, {"D8_1", {31, 31}},  {"D8_4", {32, 32}},
      {"8x32", {32, 8}},   {"4x64", {64, 4}},   {"2x128", {128, 2}}, {"1x256", {256, 1}}};
  ASSERT_EQ(SoupSymmetry::All().size(), sizes.size());
  for (const SoupSymmetry& symmetry : SoupSymmetry::All()) {
    SCOPED_TRACE(symmetry.name);
    Snapshot all;
    for (int number = 0; number < 30; ++number)
      all = Must(universe.Union(
          all, Must(MakeSoup(universe, {"seed", std::string(symmetry.name)}, number))));
    const Rect bounds = Must(all.Bounds());
    EXPECT_EQ(std::pair(Narrow<int>(bounds.width), Narrow<int>(bounds.height)),
              sizes.at(symmetry.name));
    const Cells soup = ToCells(Must(MakeSoup(universe, {"seed", std::string(symmetry.name)}, 5)));
    int order = 0;
    for (int turn = 0; turn < 8; ++turn) order += int{Picture(Turned(soup, turn)) == Picture(soup)};
    EXPECT_EQ(order, symmetry.width == 16 ? symmetry.name[1] - '0' : 1 + int{bounds.height == 1});
  }
  EXPECT_THAT(ErrorOf(SoupSymmetry::Named("C3")), ::testing::HasSubstr("one of C1 C2_1"));
}

TEST(Soups, AreWholeOnABoundedGridOrElseRefused) {
  Universe universe = NewUniverse();
  const Rule torus = Must(Rule::Parse("B3/S23:T16,16"));
  EXPECT_EQ(ToCells(Must(MakeSoup(universe, {.rule = torus}, 0))),
            Shifted(ToCells(Must(MakeSoup(universe, {}, 0))), -8, -8));
  EXPECT_EQ(ErrorOf(MakeSoup(universe, {"", "D2_+1", torus}, 0)),
            "these soups are 16 by 31 cells, which does not fit the grid");
}

TEST(Soups, OpenFromAnIdOrAnAddress) {
  Universe universe = NewUniverse();
  const auto expect = [&](const std::string& text, const SoupRecipe& recipe, uint64_t number) {
    const LoadedPattern opened = Must(ParsePattern(universe, text));
    EXPECT_TRUE(opened.snapshot.HasSameCells(Must(MakeSoup(universe, recipe, number)))) << text;
    EXPECT_EQ(opened.snapshot.rule(), recipe.rule) << text;
    EXPECT_EQ(opened.format, Format::kSoup);
  };
  const SoupRecipe high_life{"k_Lifescope26", "D2_+1", Must(Rule::Parse("B36/S23"))};
  expect("https://catagolue.hatsya.com/hashsoup/D2_+1/k_Lifescope2612345/b36s23", high_life, 12345);
  expect("\r\n catagolue.hatsya.com/hashsoup/H2_%2B1/k_Lifescope2612345/b36s23/?a=b\r\n", high_life,
         12345);
  expect("k_Lifescope2612345\n", {"k_Lifescope26"}, 12345);
  expect("c1/k_Lifescope2612345", {"k_Lifescope26"}, 12345);
  for (const char* rule : {"345/2/4", "B3/S23:T40,30", "B2/S34H", "R1,C0,S3-4,B4-6,NL"}) {
    const SoupRecipe odd{"my seed/100% é#", "C1", Must(Rule::Parse(rule))};
    expect(SoupAddress(odd, 7), odd, 7);
  }
  EXPECT_THAT(
      ErrorOf(ParsePattern(universe, "https://catagolue.hatsya.com/hashsoup/C3/k_a1/b3s23")),
      ::testing::HasSubstr("one of C1"));
  EXPECT_THAT(ErrorOf(ParsePattern(universe, "https://catagolue.hatsya.com/hashsoup/C1")),
              ::testing::HasSubstr("no soup's id"));
  EXPECT_THAT(ErrorOf(ParsePattern(universe, "D8_2/hello1")), ::testing::HasSubstr("one of C1"));
  for (const char* other :
       {"xs4_33", "bo$2bo$3o!", "B3/S23", "patterns/glider.rle", "a_pattern.rle", "C1/pattern.rle"})
    EXPECT_FALSE(LooksLikeSoup(other)) << other;
}

}  // namespace
}  // namespace lifescope::testing
