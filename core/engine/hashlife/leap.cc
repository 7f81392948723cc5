#include "engine/hashlife/leap.h"

#include "base/status.h"
#include "engine/hashlife/bit_base_case.h"
#include "tree/access.h"
#include "tree/algebra.h"
#include "tree/pinned_tree.h"
#include "tree/tree_builder.h"

namespace lifescope {
namespace {

// The pattern with enough empty space around it that nothing can leave the centre in time.
absl::StatusOr<PinnedTree> Padded(Engine& engine, const NodeStore& source, Tree from,
                                  const StepPlan& plan, const Interrupt& interrupt) {
  TreeBuilder builder(engine.store(), interrupt);
  const Tree padded = builder.Grown(Adopted(builder, source, from), plan.RootLevelFor(from.level));
  RETURN_IF_ERROR(builder.status());
  return PinnedTree(engine.store(), padded);
}

absl::StatusOr<PinnedTree> LeapUntrimmed(Engine& engine, const BaseCase& base,
                                         const NodeStore& source, Tree from,
                                         const BigInt& generations, const Interrupt& interrupt) {
  RETURN_IF_ERROR(interrupt.Check());
  const StepPlan plan(base, generations, engine.store()->budget_bytes());
  ASSIGN_OR_RETURN(const PinnedTree padded, Padded(engine, source, from, plan, interrupt));
  return engine.pool().Run(padded.tree(), plan, interrupt);
}

}  // namespace

absl::StatusOr<PinnedTree> LeapTree(Engine& engine, const BaseCase& base, Tree from,
                                    const BigInt& generations, const Interrupt& interrupt) {
  ASSIGN_OR_RETURN(const PinnedTree centre,
                   LeapUntrimmed(engine, base, *engine.store(), from, generations, interrupt));
  TreeBuilder builder(engine.store(), interrupt);
  const Tree trimmed = builder.Trimmed(centre.tree());
  RETURN_IF_ERROR(builder.status());
  return PinnedTree(engine.store(), trimmed);
}

absl::StatusOr<Snapshot> Leap(Engine& engine, const BaseCase& base, const Snapshot& from,
                              const BigInt& generations, const Interrupt& interrupt) {
  const BigInt generation = from.generation() + generations;
  if (from.IsEmpty()) return from.WithGeneration(generation);
  ASSIGN_OR_RETURN(const PinnedTree centre,
                   LeapUntrimmed(engine, base, *SnapshotAccess::StoreOf(from),
                                 SnapshotAccess::TreeOf(from), generations, interrupt));
  return TreeBuilder(engine.store(), interrupt).Finish(centre.tree(), from.rule(), generation);
}

absl::StatusOr<Snapshot> Leap(Engine& engine, const Snapshot& from, const BigInt& generations,
                              const Interrupt& interrupt) {
  const BitBaseCase base(engine.kernel(), engine.Compile(from.rule(), from.generation()));
  return Leap(engine, base, from, generations, interrupt);
}

}  // namespace lifescope
