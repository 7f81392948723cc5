#include "store/node_store.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "base/numbers.h"
#include "base/status.h"
#include "store/collector.h"
#include "store/node_notes.h"
#include "store/node_writer.h"

namespace lifescope {
namespace {

constexpr size_t kLeastBudget = size_t{1} << 20;
// A slot number has 31 bits, and 2^31 nodes take this much.
constexpr size_t kGreatestBudget = size_t{64} << 30;
constexpr size_t kFirstIndexBuckets = 2048;
constexpr size_t kSmallIndexBytes = size_t{8} << 20;
// The first few borrowers start with this much of their own, so that small work never disturbs the
// lender.
constexpr size_t kHeadStart = size_t{4} << 20;
constexpr size_t kAllHeadStarts = 6 * kHeadStart;

// The largest rule table fits in the allowance, and so runs in any budget.
size_t PastSharedAllowance(size_t bytes) { return bytes - std::min(bytes, size_t{20} << 20); }

// The index grows when it is this full. Once the budget stops it growing, it may fill further.
constexpr double kLoadToGrow = 0.68;
constexpr double kGreatestLoad = 0.85;
// With less than this share free after a collection, nearly all time would go to collecting.
constexpr double kLeastFreeShare = 0.08;

}  // namespace

absl::StatusOr<std::shared_ptr<NodeStore>> NodeStore::Create(size_t budget_bytes,
                                                             std::shared_ptr<NodeStore> lender,
                                                             size_t greatest_budget) {
  budget_bytes = std::clamp(budget_bytes, kLeastBudget, kGreatestBudget);
  const size_t reserved = std::clamp(greatest_budget, budget_bytes, kGreatestBudget);
  ASSIGN_OR_RETURN(Arena::Memory nodes, Arena::Reserve<Node>(reserved));
  ASSIGN_OR_RETURN(Arena::Memory leaves, Arena::Reserve<Leaf>(reserved));
  auto store = std::make_shared<NodeStore>(budget_bytes, reserved, std::move(lender),
                                           std::move(nodes), std::move(leaves));
  RETURN_IF_ERROR(store->RebuildIndex(kFirstIndexBuckets, {}));
  store->PublishFigures();
  return store;
}

NodeStore::NodeStore(size_t budget_bytes, size_t reserved_bytes, std::shared_ptr<NodeStore> lender,
                     Arena::Memory nodes, Arena::Memory leaves)
    : budget_bytes_(budget_bytes),
      reserved_bytes_(reserved_bytes),
      lender_(std::move(lender)),
      head_start_(lender_ ? lender_->TakeHeadStart() : 0),
      node_arena_(std::move(nodes)),
      leaf_arena_(std::move(leaves)),
      nodes_(node_arena_.slots<Node>()),
      leaves_(leaf_arena_.slots<Leaf>()),
      limit_bytes_(lender_ ? std::min(budget_bytes, head_start_) : budget_bytes),
      may_borrow_(lender_ != nullptr) {}

NodeStore::~NodeStore() {
  if (!lender_) return;
  lender_->Refund(borrowed_bytes_);
  lender_->head_starts_given_ -= head_start_;
}

size_t NodeStore::TakeHeadStart() {
  for (size_t given = head_starts_given_; given < kAllHeadStarts;) {
    if (head_starts_given_.compare_exchange_weak(given, given + kHeadStart)) return kHeadStart;
  }
  return 0;
}

void NodeStore::Pin(NodeId root) {
  AssertAlive({&root, 1});
  const std::lock_guard lock(pins_mutex_);
  ++pins_.Insert(root, 0).first;
}

void NodeStore::Unpin(NodeId root) {
  const std::lock_guard lock(pins_mutex_);
  if (--*pins_.Find(root) == 0) pins_.Erase(root);
}

void NodeStore::Register(NodeWriter& writer) {
  const std::lock_guard lock(mutex_);
  writers_.push_back(&writer);
}

void NodeStore::Unregister(NodeWriter& writer) {
  const std::lock_guard lock(mutex_);
  ReclaimFreeSlots(writer);
  std::erase(writers_, &writer);
}

absl::Status NodeStore::Register(NodeNotes& notes, const Interrupt& interrupt) {
  std::unique_lock lock(mutex_);
  RETURN_IF_ERROR(
      CollectToMakeRoomFor(node_arena_.end() * NodeNotes::kBytesPerNode, lock, interrupt));
  if (!notes.Cover(node_arena_.end())) return OutOfMemory();
  notes_.push_back(&notes);
  PublishFigures();
  return absl::OkStatus();
}

void NodeStore::Unregister(NodeNotes& notes) {
  const std::lock_guard lock(mutex_);
  std::erase(notes_, &notes);
  PublishFigures();
}

void NodeStore::Activate() {
  std::unique_lock lock(mutex_);
  ++active_writers_;
  WaitOutPause(lock);
}

void NodeStore::Deactivate() {
  const std::lock_guard lock(mutex_);
  --active_writers_;
  pause_changed_.notify_all();
}

void NodeStore::WaitOutPause(std::unique_lock<std::mutex>& lock) {
  if (!pause_requested_) return;
  --active_writers_;
  pause_changed_.notify_all();
  pause_changed_.wait(lock, [&] { return !pause_requested_; });
  ++active_writers_;
}

// Only writers at work do this. Any other thread may have a low priority, and would hold up the
// rest.
void NodeStore::HelpWithPause(std::unique_lock<std::mutex>& lock) {
  if (!pause_requested_) return;
  --active_writers_;
  ++helping_writers_;
  pause_changed_.notify_all();
  while (pause_requested_) {
    const uint64_t pause = idle_writers_.pause();
    lock.unlock();
    idle_writers_.HelpDuring(pause);
    lock.lock();
  }
  --helping_writers_;
  ++active_writers_;
}

template <typename Work>
absl::Status NodeStore::WhilePaused(std::unique_lock<std::mutex>& lock, Work work) {
  pause_requested_ = true;
  pause_changed_.wait(lock, [&] { return active_writers_ == 1; });
  absl::Status status = CatchingBadAlloc(work);
  pause_requested_ = false;
  idle_writers_.EndPause();
  pause_changed_.notify_all();
  return status;
}

absl::Status NodeStore::CollectFromOutside(std::unique_lock<std::mutex>& lock, Keep keep,
                                           const Interrupt& interrupt) {
  ++active_writers_;
  WaitOutPause(lock);
  absl::Status status = WhilePaused(lock, [&] {
    RETURN_IF_ERROR(FinishIndex(interrupt));
    return Collect(keep, interrupt);
  });
  --active_writers_;
  return status;
}

// The index grows in large steps, so the limit is kept at twice what is needed.
absl::Status NodeStore::BorrowAhead(size_t bytes, const Interrupt& interrupt) {
  while (may_borrow_ && 2 * (Footprint() + bytes) > limit_bytes_) {
    const size_t more =
        std::min(std::max(limit_bytes_ / 2, kLeastBudget), budget_bytes_ - limit_bytes_);
    const absl::Status status = lender_->Charge(more, interrupt);
    if (!absl::IsResourceExhausted(status)) RETURN_IF_ERROR(status);
    if (status.ok()) {
      borrowed_bytes_ += more;
      limit_bytes_ += more;
    }
    may_borrow_ = status.ok() && limit_bytes_ < budget_bytes_;
  }
  return absl::OkStatus();
}

void NodeStore::RepayUnneeded() {
  const size_t spare = limit_bytes_ - std::min(limit_bytes_, 2 * Footprint());
  const size_t repaid = std::min(spare, borrowed_bytes_);
  borrowed_bytes_ -= repaid;
  limit_bytes_ -= repaid;
  may_borrow_ = limit_bytes_ < budget_bytes_;
  lender_->Refund(repaid);
}

absl::Status NodeStore::Supply(NodeWriter& writer, size_t nodes, size_t leaves) {
  std::unique_lock lock(mutex_);
  HelpWithPause(lock);
  if (nodes + leaves == 0) return absl::OkStatus();
  const Interrupt& interrupt = writer.interrupt_;
  // A rebuild that was interrupted can be finished without a pause. It took every writer's free
  // slots, so no writer can get to the index without coming here first.
  RETURN_IF_ERROR(FinishIndex(interrupt));
  RETURN_IF_ERROR(BorrowAhead(0, interrupt));
  if (stress_period_ != 0 && ++safe_points_ % stress_period_ == 0) {
    const Keep keep = collections() % 4 == 3 ? Keep::kPatternsOnly : Keep::kUsefulResults;
    RETURN_IF_ERROR(WhilePaused(lock, [&] { return Collect(keep, interrupt); }));
  }
  // Most writers make only a few nodes, and would take longer to give back a whole block.
  const size_t ration = writer.ration_;
  writer.ration_ = std::min(2 * ration, Arena::kBlockSlots<Node>);
  for (int collected = 0;;) {
    const bool taken = TakeSlots(node_arena_, writer.free_nodes_, nodes, ration) &&
                       TakeSlots(leaf_arena_, writer.free_leaves_, leaves, ration);
    PublishFigures();
    const double load = static_cast<double>(Entries()) /
                        static_cast<double>(index_.buckets() * IndexBucket::kEntries);
    if (const size_t grown = GrownIndexBuckets();
        taken && load > kLoadToGrow && grown > index_.buckets() * 9 / 8) {
      RETURN_IF_ERROR(WhilePaused(lock, [&] { return RebuildIndex(grown, interrupt); }));
      continue;
    }
    if (taken && load <= kGreatestLoad) return absl::OkStatus();
    // The index has no room for the slots just taken. If the collection below failed and the writer
    // still had them, it would overfill the index.
    ReclaimFreeSlots(writer);
    if (collected == 2) return OverBudget();
    const Keep keep = collected++ == 0 ? Keep::kUsefulResults : Keep::kPatternsOnly;
    RETURN_IF_ERROR(WhilePaused(lock, [&] { return Collect(keep, interrupt); }));
  }
}

bool NodeStore::TakeSlots(Arena& arena, std::vector<uint32_t>& out, size_t count, size_t ration) {
  while (out.size() < count) {
    if (arena.TakeResidentBlock(ration, out)) continue;
    if (!MakeRoomFor(Arena::kBlockBytes)) return false;
    const auto cover = [&](NodeNotes* notes) {
      return notes->Cover(node_arena_.end() + Arena::kBlockSlots<Node>);
    };
    if (!std::ranges::all_of(notes_, cover) || !arena.TakeNewBlock(ration, out)) {
      // The system has less than the budget, so make do with what there is.
      limit_bytes_ = Footprint();
      may_borrow_ = false;
      return false;
    }
  }
  return true;
}

bool NodeStore::MakeRoomFor(size_t bytes) {
  while (Footprint() + bytes > limit_bytes_) {
    if (!leaf_arena_.ReleaseBlock() && !node_arena_.ReleaseBlock()) return false;
  }
  return true;
}

absl::Status NodeStore::CollectToMakeRoomFor(size_t bytes, std::unique_lock<std::mutex>& lock,
                                             const Interrupt& interrupt) {
  RETURN_IF_ERROR(BorrowAhead(bytes, interrupt));
  if (MakeRoomFor(bytes)) return absl::OkStatus();
  RETURN_IF_ERROR(CollectFromOutside(lock, Keep::kPatternsOnly, interrupt));
  return MakeRoomFor(bytes) ? absl::OkStatus() : OverBudget();
}

void NodeStore::ReclaimFreeSlots(NodeWriter& writer) {
  for (const uint32_t slot : writer.free_nodes_) node_arena_.GiveBack(slot);
  for (const uint32_t slot : writer.free_leaves_) leaf_arena_.GiveBack(slot);
  writer.free_nodes_.clear();
  writer.free_leaves_.clear();
}

size_t NodeStore::Footprint() const {
  // Four bits for each slot cover the set in use, a collection's marks and an operation's NodeSet.
  const size_t bitmaps = (size_t{node_arena_.end()} + leaf_arena_.end()) / 2;
  const size_t notes = notes_.size() * node_arena_.end() * NodeNotes::kBytesPerNode;
  return node_arena_.resident_bytes() + leaf_arena_.resident_bytes() + index_.bytes() + bitmaps +
         notes + charged_bytes_;
}

void NodeStore::PublishFigures() {
  const size_t footprint = Footprint();
  const size_t limit = may_borrow_ ? budget_bytes() : limit_bytes_;
  used_bytes_ = footprint - node_arena_.released_bytes() - leaf_arena_.released_bytes();
  spare_bytes_ = limit - std::min(limit, footprint);
}

size_t NodeStore::GrownIndexBuckets() const {
  // `balanced` is the size at which the index and the arenas would fill the budget at the same
  // moment, if nodes and leaves keep coming in the same proportion.
  const double bytes_per_entry =
      static_cast<double>(node_arena_.used().size() * kBudgetBytes<Node> +
                          leaf_arena_.used().size() * sizeof(Leaf)) /
      static_cast<double>(Entries());
  const auto balanced = static_cast<size_t>(
      static_cast<double>(limit_bytes_ - charged_bytes_) /
      (sizeof(IndexBucket) + kLoadToGrow * IndexBucket::kEntries * bytes_per_entry));
  const size_t spare = limit_bytes_ - std::min(limit_bytes_, Footprint());
  const size_t buckets = index_.buckets();
  const size_t factor = index_.bytes() < kSmallIndexBytes ? 4 : 2;
  return std::min(
      {buckets * factor, balanced, buckets + spare / sizeof(IndexBucket), NodeIndex::kMostBuckets});
}

absl::Status NodeStore::RebuildIndex(size_t buckets, const Interrupt& interrupt) {
  for (NodeWriter* writer : writers_) ReclaimFreeSlots(*writer);
  ASSIGN_OR_RETURN(Mapping table, Mapping::Allocate(buckets * sizeof(IndexBucket)));
  index_.BeginRebuild(std::move(table), buckets);
  return FinishIndex(interrupt);
}

absl::Status NodeStore::FinishIndex(const Interrupt& interrupt) {
  if (!index_.rebuilding()) return absl::OkStatus();
  // In a small table, threads would only take cache lines from each other.
  const bool share =
      helping_writers_ > 0 && (index_.bytes() >= kSmallIndexBytes || stress_period_ != 0);
  RETURN_IF_ERROR(
      index_.FinishRebuild(node_arena_, leaf_arena_, share ? &idle_writers_ : nullptr, interrupt));
  AssertConsistent();
  return absl::OkStatus();
}

absl::Status NodeStore::Collect(Keep keep, const Interrupt& interrupt) {
  for (NodeWriter* writer : writers_) ReclaimFreeSlots(*writer);
  RefundDeadOwners();
  Collector collector(*this, node_arena_, leaf_arena_, idle_writers_, interrupt);
  {
    const std::lock_guard lock(pins_mutex_);
    for (const auto& [root, count] : pins_) collector.AddRoot(root);
  }
  for (const NodeWriter* writer : writers_) {
    const auto add = [&](NodeId root) { collector.AddRoot(root); };
    writer->roots_.ForEach(add);
    writer->kept_.ForEach(add);
  }
  RETURN_IF_ERROR(collector.MarkRoots());

  const size_t overhead = Footprint() - node_arena_.resident_bytes() - leaf_arena_.resident_bytes();
  const size_t room = limit_bytes_ - std::min(limit_bytes_, overhead);
  const size_t needed = std::min(collector.marked_bytes(), room);
  if (keep == Keep::kUsefulResults) {
    const size_t in_use =
        node_arena_.used().size() * kBudgetBytes<Node> + leaf_arena_.used().size() * sizeof(Leaf);
    // Memoised results may fill half of what the roots leave, so that the other half is free.
    RETURN_IF_ERROR(collector.MarkUsefulResults((needed + std::min(room, in_use)) / 2));
    starved_collections_ = collector.starved() ? starved_collections_ + 1 : 0;
  }
  RETURN_IF_ERROR(collector.DropUnmarkedResults());

  const size_t buckets =
      keep == Keep::kBareMinimum
          ? std::min(
                std::max(2 * collector.marked_count() / IndexBucket::kEntries, kFirstIndexBuckets),
                index_.buckets())
          : index_.buckets();
  // The new table is allocated first. Once slots have been freed, the rebuild that drops them from
  // the index must at least have begun.
  ASSIGN_OR_RETURN(Mapping table, Mapping::Allocate(buckets * sizeof(IndexBucket)));
  node_arena_.KeepOnly(collector.TakeNodeMarks(), stress_period_ != 0);
  leaf_arena_.KeepOnly(collector.TakeLeafMarks(), stress_period_ != 0);
  for (NodeNotes* notes : notes_) notes->KeepOnly(node_arena_.used(), node_arena_.end());
  index_.BeginRebuild(std::move(table), buckets);
  ++collections_;
  RETURN_IF_ERROR(FinishIndex(interrupt));
  const bool cramped =
      static_cast<double>(room - needed) < kLeastFreeShare * static_cast<double>(room);
  return cramped && keep != Keep::kBareMinimum ? OverBudget() : absl::OkStatus();
}

absl::Status NodeStore::OverBudget() const {
  if (limit_bytes_ < budget_bytes_) {
    return absl::ResourceExhaustedError(
        absl::StrCat("the work does not fit in the ", FormatBytes(limit_bytes_),
                     " that could be had of a memory budget of ", FormatBytes(budget_bytes_)));
  }
  return absl::ResourceExhaustedError(
      absl::StrCat("the work does not fit in the memory budget of ", FormatBytes(budget_bytes_)));
}

bool NodeStore::TryCharge(size_t bytes) {
  const std::lock_guard lock(mutex_);
  if (!MakeRoomFor(bytes)) return false;
  charged_bytes_ += bytes;
  PublishFigures();
  return true;
}

absl::Status NodeStore::Charge(size_t bytes, const Interrupt& interrupt) {
  std::unique_lock lock(mutex_);
  RETURN_IF_ERROR(CollectToMakeRoomFor(bytes, lock, interrupt));
  charged_bytes_ += bytes;
  PublishFigures();
  return absl::OkStatus();
}

void NodeStore::Refund(size_t bytes) {
  const std::lock_guard lock(mutex_);
  charged_bytes_ -= bytes;
  PublishFigures();
}

absl::Status NodeStore::ChargeWhileAlive(const std::shared_ptr<const void>& owner, size_t bytes,
                                         const Interrupt& interrupt) {
  if (lender_) return lender_->ChargeWhileAlive(owner, bytes, interrupt);
  std::unique_lock lock(mutex_);
  RefundDeadOwners();
  const auto is_owner = [&](const auto& known) { return known.first.lock() == owner; };
  if (std::ranges::any_of(owners_, is_owner)) return absl::OkStatus();
  const size_t more =
      PastSharedAllowance(shared_bytes_ + bytes) - PastSharedAllowance(shared_bytes_);
  if (more > 0) RETURN_IF_ERROR(CollectToMakeRoomFor(more, lock, interrupt));
  owners_.emplace_back(owner, bytes);
  SetSharedBytes(shared_bytes_ + bytes);
  return absl::OkStatus();
}

void NodeStore::SetSharedBytes(size_t bytes) {
  charged_bytes_ -= PastSharedAllowance(std::exchange(shared_bytes_, bytes));
  charged_bytes_ += PastSharedAllowance(bytes);
  PublishFigures();
}

void NodeStore::RefundDeadOwners() {
  std::erase_if(owners_, [&](const auto& known) {
    const bool dead = known.first.expired();
    if (dead) SetSharedBytes(shared_bytes_ - known.second);
    return dead;
  });
}

absl::Status NodeStore::ReleaseMemory(const Interrupt& interrupt) {
  std::unique_lock lock(mutex_);
  RETURN_IF_ERROR(CollectFromOutside(lock, Keep::kBareMinimum, interrupt));
  node_arena_.ReleaseUnusedPages();
  leaf_arena_.ReleaseUnusedPages();
  starved_collections_ = 0;
  if (lender_) {
    RepayUnneeded();
  } else {
    // The system may by now have the memory that it refused.
    limit_bytes_ = budget_bytes_;
  }
  PublishFigures();
  return absl::OkStatus();
}

absl::Status NodeStore::SetBudget(size_t budget_bytes, const Interrupt& interrupt) {
  budget_bytes = std::clamp(budget_bytes, kLeastBudget, kGreatestBudget);
  if (lender_) return absl::FailedPreconditionError("a sibling's budget cannot be changed");
  if (budget_bytes > reserved_bytes_)
    return absl::ResourceExhaustedError("the budget can rise only to " +
                                        FormatBytes(reserved_bytes_));
  std::unique_lock lock(mutex_);
  if (Footprint() > budget_bytes)
    RETURN_IF_ERROR(CollectFromOutside(lock, Keep::kBareMinimum, interrupt));
  const size_t limit_before = std::exchange(limit_bytes_, budget_bytes);
  const bool fits = MakeRoomFor(0);
  if (fits) {
    budget_bytes_ = budget_bytes;
  } else {
    limit_bytes_ = limit_before;
  }
  PublishFigures();
  return fits ? absl::OkStatus()
              : absl::ResourceExhaustedError(FormatBytes(Footprint()) + " are in use");
}

void NodeStore::PrepareMemory() {
  // Pages that are readied in advance do not count against the budget, so this is only for when
  // there is plenty of room.
  if (nearing_collection() || lender_ || budget_bytes_ < 64 * Mapping::kHugePage) return;
  node_arena_.PrepareNextPage();
  leaf_arena_.PrepareNextPage();
}

void NodeStore::ForgetResults() {
  const std::lock_guard lock(mutex_);
  for (uint32_t slot = 1; slot < node_arena_.end(); ++slot) {
    if (node_arena_.used().Contains(slot) && !nodes_[slot].IsBlock()) nodes_[slot].set_memo({});
  }
}

}  // namespace lifescope
