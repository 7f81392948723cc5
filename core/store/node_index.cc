#include "store/node_index.h"

#include <algorithm>
#include <array>
#include <type_traits>
#include <utility>

#include "base/compiler.h"
#include "base/spin_wait.h"
#include "base/status.h"
#include "store/node_hash.h"

namespace lifescope {
namespace {

LIFESCOPE_INLINE void Enter(NodeIndex::View index, uint64_t hash, NodeId id, bool shared) {
  IndexBucket* bucket = index.Home(hash);
  for (int turns = 0;;) {
    const IndexBucket::Tags tags = bucket->tags();
    if (tags.size() == IndexBucket::kEntries) {
      bucket = index.Next(bucket);
      continue;
    }
    if (bucket->Add(tags, IndexBucket::TagOf(hash), id, shared)) return;
    Backoff(++turns);
  }
}

template <typename Square>
void EnterBlock(NodeIndex::View index, const Arena& arena, size_t block, bool shared) {
  constexpr uint32_t kSlots = Arena::kBlockSlots<Square>;
  constexpr uint32_t kKind = std::is_same_v<Square, Leaf> ? kLeafBit : 0;
  constexpr size_t kAhead = 24;  // How long before its turn a bucket is fetched.
  std::array<uint32_t, kSlots> slots;
  std::array<uint64_t, kSlots> hashes;
  size_t count = 0;
  for (auto slot = static_cast<uint32_t>(block * kSlots); slot < (block + 1) * kSlots; ++slot) {
    slots[count] = slot;
    count += size_t{arena.used().Contains(slot)} & size_t{slot != 0};
  }
  for (size_t i = 0; i < count + kAhead; ++i) {
    if (i < count) {
      hashes[i] = HashOf(arena.slots<Square>()[slots[i]]);
      LIFESCOPE_PREFETCH_TO_WRITE(index.Home(hashes[i]));
    }
    if (i >= kAhead)
      Enter(index, hashes[i - kAhead], static_cast<NodeId>(slots[i - kAhead] | kKind), shared);
  }
}

}  // namespace

void NodeIndex::BeginRebuild(Mapping table, size_t buckets) {
  table_ = std::move(table);
  buckets_ = buckets;
  rebuilding_ = true;
  bytes_faulted_ = blocks_entered_ = 0;
  // As the first entry of its bucket, empty space is always guessed right, so it needs no test.
  Enter(view(), HashOf(Quad{}), NodeId::kEmpty, /*shared=*/false);
}

absl::Status NodeIndex::FinishRebuild(const Arena& nodes, const Arena& leaves, IdleWriters* helpers,
                                      const Interrupt& interrupt) {
  constexpr size_t kBlocksBetweenChecks = 128;
  const size_t node_blocks = nodes.end() / Arena::kBlockSlots<Node>;
  const size_t blocks = node_blocks + leaves.end() / Arena::kBlockSlots<Leaf>;
  const auto enter = [&](size_t item) {
    const size_t block = blocks_entered_ + item;
    if (block < node_blocks) {
      EnterBlock<Node>(view(), nodes, block, helpers != nullptr);
    } else {
      EnterBlock<Leaf>(view(), leaves, block - node_blocks, helpers != nullptr);
    }
    return absl::OkStatus();
  };
  const auto for_each = [&](size_t count, const auto& work) -> absl::Status {
    RETURN_IF_ERROR(interrupt.Check());
    if (helpers != nullptr) return helpers->ForEach(count, work);
    for (size_t item = 0; item < count; ++item) RETURN_IF_ERROR(work(item));
    return absl::OkStatus();
  };
  // A bucket is read before it is written, which would fault its page twice.
  constexpr size_t kPiece = Mapping::kHugePage;
  constexpr size_t kPiecesBetweenChecks = 16;
  for (; bytes_faulted_ < bytes(); bytes_faulted_ += kPiecesBetweenChecks * kPiece) {
    RETURN_IF_ERROR(for_each(kPiecesBetweenChecks, [&](size_t piece) {
      table_.Populate(bytes_faulted_ + piece * kPiece, kPiece);
      return absl::OkStatus();
    }));
  }
  while (blocks_entered_ < blocks) {
    const size_t count = std::min(kBlocksBetweenChecks, blocks - blocks_entered_);
    RETURN_IF_ERROR(for_each(count, enter));
    blocks_entered_ += count;
  }
  rebuilding_ = false;
  return absl::OkStatus();
}

}  // namespace lifescope
