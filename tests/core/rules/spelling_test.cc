#include "support/helpers.h"

namespace lifescope::testing {
namespace {

TEST(RuleSpelling, OtherSpellingsGiveTheUsualOne) {
  const std::map<std::string, std::string> spellings = {
      {"B3-a3-i/S23", "B3-ai/S23"},
      {"B3a23i/S232", "B23ai/S23"},
      {"high-life", "B36/S23"},
      {"Conway’s Life", "B3/S23"},
      {"DayNight", "B3678/S34678"},
      {"r2b4t4s10t19", "R2,C0,M1,S10..19,B4..4,NM"},
      {"g4r3b9t12s0t7", "R3,C4,M1,S1..7,B9..12,NM"},
      {"r2b4t4s0t0", "R2,C0,S,B4"},
      {"r2b0000b8s800006", "R2,C0,S2-3,24,B4-6,8"},
      {"g3r1b04s06z", "R1,C3,S0,2-3,B3"},
  };
  for (const auto& [text, usual] : spellings) EXPECT_EQ(Must(Rule::Parse(text)).ToString(), usual);
}

TEST(RuleSpelling, WhatCouldMeanAnotherRuleIsRefused) {
  const std::map<std::string, std::string> errors = {
      {"Life+", "no file 'Life+.rule'"},
      {"Life-", "no file 'Life-.rule'"},
      {"-Seeds", "no file '-Seeds.rule'"},
      {"Life*History", "no file"},
      {"B3a3-i/S23", "given twice"},
      {"B3/S233a", "given twice"},
      {"r2b04s06", "r(r+1)"},
      {"r2b4t4s10", "should look like"},
  };
  for (const auto& [text, error] : errors)
    EXPECT_THAT(ErrorOf(Rule::Parse(text)), ::testing::HasSubstr(error)) << text;
}

}  // namespace
}  // namespace lifescope::testing
