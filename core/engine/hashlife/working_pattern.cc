#include "engine/hashlife/working_pattern.h"

#include <utility>

#include "base/status.h"
#include "engine/hashlife/block_base_case.h"
#include "engine/hashlife/leap.h"
#include "engine/hashlife/marked_base_case.h"
#include "engine/hashlife/parked_tree.h"
#include "rules/rule_definition.h"
#include "store/working_memory.h"
#include "tree/access.h"
#include "tree/fold.h"
#include "tree/state_algebra.h"

namespace lifescope {

WorkingPattern::WorkingPattern(Engine& engine, Snapshot start)
    : engine_(engine),
      captured_(std::move(start)),
      generation_(captured_.generation()),
      planes_(PlanesForStates(captured_.rule().states())),
      packings_(*engine.store()),
      unpackings_(*engine.store()) {}

void WorkingPattern::Replace(Snapshot pattern) {
  generation_ = pattern.generation();
  captured_ = std::move(pattern);
  packed_.reset();
}

Tree WorkingPattern::tree() const {
  return packed_ ? packed_->tree() : SnapshotAccess::TreeOf(captured_);
}

const NodeStore* WorkingPattern::store() const {
  if (tree().empty()) return nullptr;
  return packed_ ? &packed_->store() : SnapshotAccess::StoreOf(captured_);
}

absl::StatusOr<PinnedTree> WorkingPattern::Packed(const Interrupt& interrupt) {
  TreeBuilder builder(engine_.store(), interrupt);
  const PlaneTrees planes = AdoptedPlanes(builder, captured_);
  Planes root;
  std::ranges::transform(planes, root.begin(), &Tree::root);
  using Square = std::pair<Planes, int>;  // With its level.
  packings_.BeginConversion();
  const auto direct = [&](const Square& square) -> std::optional<NodeId> {
    const auto& [ids, level] = square;
    if (ids[0] == NodeId::kEmpty || !builder.ok()) return NodeId::kEmpty;
    if (planes_ == 1 && !UsesBlocks()) return ids[0];
    std::optional<NodeId> packed = packings_.Find(ids);
    if (packed) {
      builder.Keep({&*packed, 1});
    } else if (level == kLeafLevel) {
      packed = UsesBlocks() ? BlockBaseCase::Pack(builder, ids)
                            : StackBaseCase::Pack(builder, ids, planes_);
      if (builder.ok()) packings_.Insert(ids, *packed);
    }
    return packed;
  };
  const NodeId packed = Fold(
      Square(root, planes[0].level), direct,
      [&](const Square& square, int quadrant) {
        return Square(QuarterOf(builder.store(), square.first, quadrant), square.second - 1);
      },
      [&](const Square& square, const Quad& quarters) {
        const NodeId joined = builder.Join(quarters);
        if (builder.ok()) packings_.Insert(square.first, joined);
        return joined;
      });
  RETURN_IF_ERROR(builder.status());
  return PinnedTree(engine_.store(), {packed, planes[0].level});
}

absl::StatusOr<Snapshot> WorkingPattern::Capture(const Interrupt& interrupt) {
  if (captured_.generation() == generation_) return captured_;
  absl::StatusOr<Snapshot> present = Unpacked(interrupt);
  // A run on blocks makes no leaves, so its nodes have had all of the budget to spread over.
  if (absl::IsResourceExhausted(present.status()) && UsesBlocks()) {
    RETURN_IF_ERROR(Compact(interrupt));
    present = Unpacked(interrupt);
  }
  if (present.ok()) captured_ = *present;
  return present;
}

absl::Status WorkingPattern::Compact(const Interrupt& interrupt) {
  packings_.DropIfStale();
  unpackings_.DropIfStale();
  ASSIGN_OR_RETURN(const std::unique_ptr<ParkedTree> parked, ParkedTree::Of(*packed_, interrupt));
  BigInt generation = std::exchange(generation_, BigInt(captured_.generation()));
  packed_.reset();
  // Stopping here would lose the present.
  RETURN_IF_ERROR(engine_.store()->ReleaseMemory({}));
  ASSIGN_OR_RETURN(packed_, parked->BringBack(engine_.store()));
  generation_ = std::move(generation);
  return absl::OkStatus();
}

absl::StatusOr<Snapshot> WorkingPattern::Unpacked(const Interrupt& interrupt) {
  TreeBuilder builder(engine_.store(), interrupt);
  using Square = std::pair<NodeId, int>;  // With its level.
  unpackings_.BeginConversion();
  const auto direct = [&](const Square& square) -> std::optional<Planes> {
    const auto [id, level] = square;
    if (id == NodeId::kEmpty || !builder.ok()) return Planes{};
    if (!UsesBlocks() && (level == kLeafLevel || planes_ == 1)) {
      return StackBaseCase::Unpack(builder.store(), id, planes_);
    }
    std::optional<Planes> unpacked = unpackings_.Find(id);
    if (unpacked) {
      builder.Keep(std::span(*unpacked).first(planes_));
    } else if (level == kLeafLevel) {
      unpacked = BlockBaseCase::Unpack(builder, id, planes_);
      if (builder.ok()) unpackings_.Insert(id, *unpacked);
    }
    return unpacked;
  };
  const Planes root = Fold(
      Square(tree().root, tree().level), direct,
      [&](const Square& square, int quadrant) {
        return Square(builder.store().children(square.first)[quadrant], square.second - 1);
      },
      [&](const Square& square, const std::array<Planes, 4>& quarters) {
        std::array<Quad, kMaxPlanes> quads{};
        for (int i = 0; i < planes_ * 4; ++i) quads[i / 4][i % 4] = quarters[i % 4][i / 4];
        Planes joined{};
        builder.JoinAll(std::span(quads).first(planes_), joined);
        if (builder.ok()) unpackings_.Insert(square.first, joined);
        return joined;
      });
  return builder.Finish(StateTree{root, tree().level}, captured_.rule(), generation_);
}

absl::StatusOr<PinnedTree> WorkingPattern::LeapPacked(const BigInt& generations,
                                                      const Interrupt& interrupt) {
  const Rule& rule = captured_.rule();
  const CompiledRule compiled = engine_.Compile(rule, generation_);
  if (UsesBlocks()) {
    const BlockBaseCase base(compiled.id, *RuleAccess::DefinitionOf(rule).table_rule);
    return LeapTree(engine_, base, packed_->tree(), generations, interrupt);
  }
  // Threads take turns with the scratch memory if there is not room for some for each.
  const size_t scratch = StackBaseCase::ScratchBytes(rule, *compiled.bytes);
  WorkingMemory memory(engine_.store().get(), size_t{16} << 20);
  RETURN_IF_ERROR(memory.Grow(scratch, interrupt));
  size_t threads = 1;
  while (threads < engine_.pool().thread_count() && memory.TryGrow(scratch)) ++threads;
  if (rule.HasMarks()) {
    const MarkedBaseCase base(engine_.kernel(), compiled, rule, threads);
    return LeapTree(engine_, base, packed_->tree(), generations, interrupt);
  }
  const StackBaseCase base(engine_.kernel().bytes, compiled, rule, generation_.Bit(0), threads);
  return LeapTree(engine_, base, packed_->tree(), generations, interrupt);
}

absl::Status WorkingPattern::Leap(const BigInt& generations, const Interrupt& interrupt) {
  if (captured_.rule().family() == Rule::Family::kTwoState) {
    ASSIGN_OR_RETURN(Snapshot later, lifescope::Leap(engine_, captured_, generations, interrupt));
    Replace(std::move(later));
    return absl::OkStatus();
  }
  BigInt generation = generation_ + generations;
  if (tree().empty()) {
    Replace(Snapshot().WithRule(captured_.rule()).WithGeneration(generation));
    return absl::OkStatus();
  }
  if (!packed_) {
    ASSIGN_OR_RETURN(packed_, Packed(interrupt));
  }
  // The memos may hold a loan from the budget. If there has been a collection, it is needed.
  packings_.DropIfStale();
  unpackings_.DropIfStale();
  ASSIGN_OR_RETURN(packed_, LeapPacked(generations, interrupt));
  generation_ = std::move(generation);
  return absl::OkStatus();
}

}  // namespace lifescope
