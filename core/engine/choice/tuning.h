#pragma once

// The constants of the choice of stepper. They bear on speed alone. `run --trace` shows their
// effect.

#include <cstdint>

#include "base/clock.h"

namespace lifescope::tuning {

// A small pattern starts such a run on a Board. A shorter one is not worth the copying, and in a
// longer one Hashlife gains from all that repeats.
inline constexpr int kShortestRunOnBoard = 8;
inline constexpr int kLongestRunOnBoard = 1024;
inline constexpr int kMostCellsInRunOnBoard = 20'000;

// Between Hashlife and tiles; see StepperChoice.

inline constexpr Seconds kFirstTrial{0.002};
// Hashlife learns as it goes, so each trial is longer than the last.
inline constexpr double kGrowthOfTrials = 1.5;
inline constexpr Seconds kFirstProbe{0.02};
inline constexpr double kShareOfProbe = 1.0 / 32;  // Of Hashlife's time so far.
// A probe is so short that waking a thread can take most of it, so only its best step counts.
inline constexpr int kStepsOfProbe = 4;
// A soup in Life has mostly settled by then. Its time is only a guess, which a slow or busy machine
// would reach too soon, so the generations must pass too.
inline constexpr double kGenerationsOfSoup = 8192;
// Tiles must promise to be this much faster.
inline constexpr double kLeastGain = 1.2;
// Turning a tree into tiles and back, for each tile.
inline constexpr Seconds kConversionCost{1.5e-6};
inline constexpr double kLongestSpellInTrials = 50;
// A soup that takes this many times as long as was guessed is probably growing, and will not
// settle.
inline constexpr double kMostOverrun = 4;
inline constexpr double kClearLoss = 2;
inline constexpr double kPatienceDivisor = 32;
inline constexpr Seconds kMostPatience{2};

// Between Hashlife and streams; see StreamChoice.

inline constexpr Seconds kFirstLook{0.02};
// How long Hashlife tries for its longest step, and how many nodes it gets in any case to find
// whatever recurs, unless streams are clearly better. Two threads take about as long for those.
inline constexpr Seconds kTimeForLongestStep{0.5};
inline constexpr uint64_t kNodesOfPatience = 3'000'000;
// The stream stepper takes over twice as long on whatever is not streams. It is clearly better if
// so much of the work is opposing streams.
inline constexpr double kClearShare = 0.6;
// Their share grows with the length of a step, so in a long one a small share will do: at once if
// nearly all the work is gliders, and after Hashlife's patience if the streams are long.
inline constexpr double kLongStep = 1 << 15;
inline constexpr double kShareAmongGliders = 0.15;
inline constexpr double kNearlyAll = 0.9;
inline constexpr double kShareOfLongStreams = 0.25;
// Its start is costly, so the run must have this many times as long still to go. A run that is
// asked for in pieces gives no sign of that, until it has become long.
inline constexpr double kLeastTimeAhead = 3;
inline constexpr Seconds kLongRun{2};
// Each of its steps is a pass over the streams. So short ones pay only if the share is clear, and
// if a step takes Hashlife a node for every two gliders or so.
inline constexpr double kLeastStep = 256;
inline constexpr double kMostCellsForNode = 10;
// With shorter steps, or with fewer of its nodes passed, it saves nothing.
inline constexpr double kLeastMeanStep = kLeastStep / 2;
inline constexpr double kLeastPassedShare = 0.0002;
inline constexpr double kLeastNodesToJudge = 100 / kLeastPassedShare;
// No look is further than this from the last, while Hashlife runs.
inline constexpr Seconds kLongestWindow{1};

}  // namespace lifescope::tuning
