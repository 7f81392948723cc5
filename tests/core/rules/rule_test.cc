#include "lifescope/rule.h"

#include "support/helpers.h"

namespace lifescope::testing {
namespace {

TEST(Rule, EverySpellingHasOneCanonicalForm) {
  const std::map<std::string, std::vector<std::string>> spellings = {
      {"B3/S23",
       {"b3s23", "S23/B3", "s23b3", "B3_S23", "23/3", " B3 / S32 ", "Life", "Conway's Game of Life",
        "B3/S23:T0,0", "B3/S2aceikn3"}},
      {"LifeHistory", {"lifehistory", "B3/S23History"}},
      {"B2/S", {"Seeds", "/2", "B2"}},
      {"B/S", {"/", "B/S"}},
      {"B3678/S34678", {"Day & Night", "day and night"}},
      {"B3/S2-i34q", {"tlife", "B3/S2acekn34q"}},
      {"B2ace/S", {"B2-ikn/S"}},
      {"B2/S34H", {"34/2h"}},
      {"B2/S013V", {"b2s310v"}},
      {"MAPAAAAAA", {"mapAAAAAA=="}},
  };
  for (const auto& [canonical, texts] : spellings) {
    for (const std::string& text : texts)
      EXPECT_EQ(Must(Rule::Parse(text)).ToString(), canonical) << text;
  }
  EXPECT_EQ(Must(Rule::Parse("23/3")), Rule());
}

TEST(Rule, RefusesByName) {
  const std::map<std::string, std::string> reasons = {
      {"345/2/1", "from 2 to 256 states"},
      {"B2/S345/C257", "from 2 to 256 states"},
      {"g4b02s345", "cannot have B0"},
      {"B03/S23Investigator", "full neighbourhood"},
      {"W111", "even"},
      {"W256", "0 to 254"},
      {"R501,C0,M1,S3..5,B3..4,NM", "from 1 to 500"},
      {"R0,C0,S1,B1", "from 1 to 500"},
      {"R251,C0,S1,B1,NL", "from 1 to 250"},
      {"R51,C0,S1,B1,NG", "from 1 to 50"},
      {"R1,C257,S1,B1", "more than 256 states"},
      {"R2,C0,M1,S5..3,B3..4,NM", "high to low"},
      {"R1,C0,S9,B3", "above 8"},
      {"R1,C0,M1,S1..10,B3..3,NM", "above 9"},
      {"R1,C0,M1,S0..3,B3..3,NM", "cannot start at 0"},
      {"R1,C3,S2,B0", "two states"},
      {"R1,C0,S2,B3,NQ", "no neighbourhood 'q'"},
      {"R1,C0,S2,B3,N@fff", "2 digits"},
      {"R1,C0,S2,B3,N@fz", "'z' is not a hexadecimal"},
      {"R1,C0,S2,B3,NW111", "9 or 18 digits"},
      {"R1,C3,S2,B3,NW111101111,01", "3 state weights"},
      {"R1,C0,B3", "should look like"},
      {"R1,C0,S2,B3:K9*,9", "a plane, or a torus with no shift"},
      {"R1,C0,S2,B3:T9+1,9", "a plane, or a torus with no shift"},
      {"B3/S23:Q9", "bounded grid must start"},
      {"B3/S23:T", "bounded grid lacks a size"},
      {"B3/S23:T9,9,9", "unexpected ',9'"},
      {"B3/S23:T2000000001,9", "limit"},
      {"B3/S23:T9+1,9+1", "shift only one"},
      {"B3/S23:T9+1,0", "both a shift and an infinite side"},
      {"B3/S23:P9+1,9", "has a shift"},
      {"B3/S23:T9*,9", "has a twist"},
      {"B3/S23:K9*,9*", "twist only one"},
      {"B3/S23:K8*,8+1", "only the edges that it twists"},
      {"B3/S23:C0,9", "infinite side"},
      {"B3/S23:S9,9", "only one size"},
      {"NoSuchRule", "no file 'NoSuchRule.rule'"},
      {"B39/S23", "'9'"},
      {"B2z/S", "'z'"},
      {"B5/SV", "'5'"},
      {"B2a/SH", "no arrangement 'a'"},
      {"B2a/SV", "no letters"},
      {"B3/B3", "'b'"},
      {"MAPAAA", "base64"},
      {"B2-/S", "minus"},
      {"", "cannot run"},
  };
  for (const auto& [text, reason] : reasons) {
    EXPECT_THAT(ErrorOf(Rule::Parse(text)),
                ::testing::AllOf(::testing::HasSubstr("rule '" + text + "'"),
                                 ::testing::HasSubstr(reason)));
  }
  EXPECT_THAT(ErrorOf(Rule::Parse("B" + std::string(2000, '3'))), ::testing::HasSubstr("limit"));
}

TEST(Rule, MeansWhatTheModelReads) {
  for (int seed = 0; seed < SeedCount(300); ++seed) {
    const ModelRule model = Random(seed).AnyModelRule();
    const Rule::Table table = model.product().table();
    for (int around = 0; around < 512; ++around) {
      // The table has the north-west cell in its highest bit, and the model in its lowest.
      int index = 0;
      for (int place = 0; place < 9; ++place) index = index * 2 + (around >> place & 1);
      ASSERT_EQ(table[index], model.NextState(around)) << model << ", " << around;
    }
    EXPECT_EQ(ModelRule(model.product().ToString()), model);
  }
}

TEST(Rule, CanonicalFormReadsBackAsTheSameRule) {
  for (int seed = 0; seed < SeedCount(200); ++seed) {
    const Rule rule = Random(seed).AnyRule();
    const Rule again = Must(Rule::Parse(rule.ToString()));
    EXPECT_EQ(again, rule) << rule.ToString();
    EXPECT_EQ(again.ToString(), rule.ToString());
  }
}

}  // namespace
}  // namespace lifescope::testing
