// A limit is counted in work, so nothing but the pattern decides where a search ends.

#include <thread>

#include "lifescope/analysis.h"
#include "support/helpers.h"

namespace lifescope::testing {
namespace {

Snapshot Explosion(Universe& universe) {
  return Parsed(universe, "x = 0, y = 0, rule = B34/S234\nbo$3bo$2o2b3o!");
}

TEST(Effort, EndsASearchAtOnePlaceOnAnyThreadsWithAnyCachesAndAtAnyPace) {
  const AnalysisOptions options{.effort = Effort::OfSeconds(0.03)};
  Universe alone = NewUniverse();
  const Identity first = Must(Identify(alone, Explosion(alone), options));
  ASSERT_EQ(first.limit_met, SearchLimit::kWork);
  const auto expect_the_same = [&](Universe& universe, const AnalysisOptions& given) {
    const Identity again = Must(Identify(universe, Explosion(universe), given));
    EXPECT_EQ(again.generations_searched, first.generations_searched);
    EXPECT_EQ(again.periods_searched, first.periods_searched);
  };
  expect_the_same(alone, options);
  Universe crowded = NewUniverse(64, 4);
  AnalysisOptions delayed = options;
  delayed.progress = [naps = 0](int64_t) mutable {
    if (++naps < 4) std::this_thread::sleep_for(std::chrono::milliseconds(100));
  };
  expect_the_same(crowded, delayed);
}

TEST(Effort, GivesWayToALimitOfGenerations) {
  Universe universe = NewUniverse();
  const Identity identity =
      Must(Identify(universe, Explosion(universe), {.max_generations = 300, .effort = {1}}));
  EXPECT_EQ(identity.limit_met, SearchLimit::kGenerations);
  EXPECT_EQ(identity.generations_searched, 300);
}

TEST(TimeLimit, StopsASearchAndDecidesNothing) {
  Universe universe = NewUniverse();
  const AnalysisOptions options{.max_generations = 1'000'000,
                                .time_limit = std::chrono::milliseconds(50)};
  for (const Verdict& verdict :
       {Verdict(Must(Identify(universe, Explosion(universe), options))),
        Verdict(Must(CountObjects(universe, Explosion(universe), options)))}) {
    EXPECT_EQ(verdict.kind, Verdict::Kind::kUnknown);
    EXPECT_EQ(verdict.limit_met, SearchLimit::kTime);
  }
}

}  // namespace
}  // namespace lifescope::testing
