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

double ShareOfOpposingStreams(Engine& engine, const Rule& rule) {
  const NodeStore& store = *engine.store();
  const CircuitPair circuits = engine.Compile(rule, 0).circuits;
  NodeWriter writer(*engine.store());
  const NodeWriter::Activity holds_off_collections(writer);
  std::minstd_rand random;
  double total = 0;
  double opposing = 0;
  engine.pool().ForEachSample([&](const WorkSamples::Sample& sample, double weight) {
    unsigned headings = sample.level > FlightFinder::kHighestLevel ? kNotGliders : 0;
    for (int look = 0; look < kLooksAtNode && headings < kNotGliders; ++look) {
      const NodeId square = RandomSquare(store, {sample.node, sample.level}, kSquareLevel, random);
      headings |=
          HeadingsIn(engine.kernel(), circuits, WideRows(store.leaves(store.children(square))));
    }
    total += weight;
    if (headings == HeadingsAlong(0) || headings == HeadingsAlong(1)) opposing += weight;
  });
  return total == 0 ? 0 : opposing / total;
}

}  // namespace lifescope
