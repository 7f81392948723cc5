#include "engine/streams/stream_stepper.h"

#include <algorithm>
#include <utility>

#include "base/status.h"
#include "engine/streams/heading.h"
#include "engine/streams/stream_recursion.h"
#include "tree/algebra.h"
#include "tree/queries.h"
#include "tree/tree_builder.h"

namespace lifescope {

bool StreamStepper::Suits(const Rule& rule) {
  return rule.family() == Rule::Family::kTwoState && !rule.grid().IsBounded() && rule.phases() == 1;
}

absl::StatusOr<std::unique_ptr<StreamStepper>> StreamStepper::Create(Engine& engine,
                                                                     const Snapshot& from,
                                                                     const Interrupt& interrupt) {
  std::unique_ptr<StreamStepper> stepper;
  {
    TreeBuilder builder(engine.store(), interrupt);
    const Tree tree = Adopted(builder, from);
    RETURN_IF_ERROR(builder.status());
    stepper = std::make_unique<StreamStepper>(engine, from, PinnedTree(engine.store(), tree));
  }
  // This sorts the cells into their layers.
  RETURN_IF_ERROR(stepper->Leap(0, interrupt));
  return stepper;
}

StreamStepper::StreamStepper(Engine& engine, const Snapshot& from, PinnedTree layers)
    : engine_(engine),
      rule_(from.rule()),
      generation_(from.generation()),
      layers_(std::move(layers)) {}

std::array<Tree, 2> StreamStepper::Trees() const {
  const auto [root, level] = layers_.tree();
  const Layers layers = LayersOf(layers_.store(), root);
  return {Tree{layers[kMainLayer], level}, Tree{layers[kNorthboundLayer], level}};
}

absl::StatusOr<PinnedTree> StreamStepper::Padded(const StepPlan& plan,
                                                 const Interrupt& interrupt) const {
  TreeBuilder builder(engine_.store(), interrupt);
  const Tree main = builder.Trimmed(Trees()[kMainLayer]);
  const Tree northbound = builder.Trimmed(Trees()[kNorthboundLayer]);
  const int level = plan.RootLevelFor(std::max(main.level, northbound.level));
  NodeId root = builder.Grown(main, level).root;
  if (!northbound.empty())
    root = builder.Join(LayersNode(root, builder.Grown(northbound, level).root));
  RETURN_IF_ERROR(builder.status());
  return PinnedTree(engine_.store(), {root, level});
}

absl::Status StreamStepper::Leap(const BigInt& generations, const Interrupt& interrupt) {
  RETURN_IF_ERROR(interrupt.Check());
  if (!finder_ || finder_->table().full() || finder_->table().IsBurden()) {
    finder_.reset();
    ASSIGN_OR_RETURN(finder_, FlightFinder::Create(engine_, rule_, interrupt));
  }
  const StreamBaseCase base(engine_.kernel(), engine_.Compile(rule_, 0));
  const StreamRecursion recursion(*finder_);
  StepPlan plan(base, generations, engine_.store()->budget_bytes());
  plan.recursion = &recursion;
  BigInt generation = generation_ + generations;
  ASSIGN_OR_RETURN(const PinnedTree padded, Padded(plan, interrupt));
  const uint64_t work_before = engine_.pool().work();
  absl::StatusOr<PinnedTree> result = engine_.pool().Run(padded.tree(), plan, interrupt);
  // A step that fails counts too. The next finds its results memoised, and so would seem to pass
  // no streams.
  tally_.nodes += engine_.pool().work() - work_before;
  tally_.passes += recursion.PassesFromLevel(0);
  tally_.long_passes += recursion.PassesFromLevel(kLevelOfLongStreams);
  ASSIGN_OR_RETURN(layers_, std::move(result));
  generation_ = std::move(generation);
  ++tally_.steps;
  return absl::OkStatus();
}

absl::Status StreamStepper::Step(const BigInt& most, Seconds pace, const Interrupt& interrupt) {
  absl::Status status =
      sizer_.Step(most, pace, [&](const BigInt& step) { return Leap(step, interrupt); });
  // This leaves more room for a capture.
  if (absl::IsResourceExhausted(status)) finder_.reset();
  return status;
}

// No cell is in both layers.
BigInt StreamStepper::Population() {
  BigInt population = 0;
  for (const Tree tree : Trees())
    population += ExactPopulation(layers_.store(), tree.root, tree.level);
  return population;
}

std::optional<Rect> StreamStepper::Bounds() {
  std::optional<Rect> bounds;
  for (const Tree tree : Trees()) {
    if (tree.empty()) continue;
    const Rect own = BoundsOf(layers_.store(), tree);
    const Rect other = bounds.value_or(own);
    const Point corner{std::min(own.x, other.x), std::min(own.y, other.y)};
    bounds = Rect{corner.x, corner.y, std::max(own.x + own.width, other.x + other.width) - corner.x,
                  std::max(own.y + own.height, other.y + other.height) - corner.y};
  }
  return bounds;
}

absl::StatusOr<Snapshot> StreamStepper::Capture(const Interrupt& interrupt) {
  TreeBuilder builder(engine_.store(), interrupt);
  const auto [main, northbound] = Trees();
  return builder.Finish(Combined(builder, main, northbound, SetOperation::kUnion), rule_,
                        generation_);
}

}  // namespace lifescope
