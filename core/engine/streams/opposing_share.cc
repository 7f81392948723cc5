#include <random>

#include "engine/streams/flight_finder.h"
#include "engine/streams/heading.h"
#include "engine/streams/stream_stepper.h"
#include "store/leaf_ops.h"
#include "tree/queries.h"

namespace lifescope {
namespace {

constexpr int kLooksAtNode = 12;
// A bit beside those of the four headings.
constexpr unsigned kNotGliders = 16;

// A bit for each heading of the gliders in a square.
unsigned HeadingsIn(const Kernel& kernel, const CircuitPair& circuits, const SquareRows& cells) {
  constexpr int kUnjudged = kGliderPeriod + kGliderReach;
  SquareRows later = cells;
  kernel.evolve_square(circuits, later, kGliderPeriod);
  SquareRows unexplained = later;
  unsigned headings = 0;
  for (int heading = 0; heading < 4; ++heading) {
    const SquareRows moving = MovingAsOne(cells, later, heading, kUnjudged);
    for (int y = kUnjudged; y < kSquareSide - kUnjudged; ++y) {
      headings |= unsigned{(later[y] & moving[y] & ExactAfter(kUnjudged)) != 0} << heading;
      unexplained[y] &= ~moving[y];
    }
  }
  for (int y = kUnjudged; y < kSquareSide - kUnjudged; ++y) {
    if ((unexplained[y] & ExactAfter(kUnjudged)) != 0) return kNotGliders;
  }
  return headings;
}

}  // namespace

GliderShares SharesOfLastStep(Engine& engine, const Rule& rule) {
  const NodeStore& store = *engine.store();
  const CircuitPair circuits = engine.Compile(rule, 0).circuits;
  NodeWriter writer(*engine.store());
  const NodeWriter::Activity holds_off_collections(writer);
  std::minstd_rand random;
  double total = 0;
  GliderShares sums;
  engine.pool().ForEachSample([&](const WorkSamples::Sample& sample, double weight) {
    unsigned headings = sample.level > FlightFinder::kHighestLevel ? kNotGliders : 0;
    for (int look = 0; look < kLooksAtNode && headings < kNotGliders; ++look) {
      const NodeId square = RandomSquare(store, {sample.node, sample.level}, kSquareLevel, random);
      headings |=
          HeadingsIn(engine.kernel(), circuits, WideRows(store.leaves(store.children(square))));
    }
    total += weight;
    const bool opposing = headings == HeadingsAlong(0) || headings == HeadingsAlong(1);
    if (headings < kNotGliders) sums.gliders += weight;
    if (opposing) sums.opposing += weight;
    if (opposing && sample.level >= StreamStepper::kLevelOfLongStreams) sums.long_streams += weight;
  });
  if (total == 0) return {};
  return {sums.gliders / total, sums.opposing / total, sums.long_streams / total};
}

}  // namespace lifescope
