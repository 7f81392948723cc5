#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "lifescope/big_int.h"
#include "lifescope/geometry.h"
#include "lifescope/snapshot.h"

namespace lifescope {

class Engine;
class NodeStore;

struct UniverseOptions {
  // The budget for patterns, memoised results and the working tables of every operation, beyond a
  // fixed allowance of a few tens of MiB. 0 follows the machine and any limit on the
  // process. Budgets are clamped to between 1 MiB and 64 GiB.
  size_t memory_bytes = 0;
  // The most threads that a step may use. 0 means the cores available. Results never depend on it.
  int threads = 0;
};

// Owns the memory in which Snapshots are computed. It has no current pattern: each operation takes
// Snapshots, from this Universe or any other, and returns a new one with the rule and generation of
// the first. Time and memory go by the number of distinct parts of a pattern, not by its cells.
//
// One thread at a time may call it. Every operation can fail with
//   Cancelled          soon after `stop` is requested,
//   ResourceExhausted  when the work does not fit the budget or the system refuses memory, or
//   OutOfRange         when the pattern would be more than 2^4200 cells across.
// The Universe and all Snapshots are still valid after a failure.
class Universe {
 public:
  // Fails with ResourceExhausted if the system refuses the address space.
  static absl::StatusOr<Universe> Create(const UniverseOptions& options = {});

  // Another Universe, for work on another thread, whose memory comes out of this one's budget as it
  // is needed. `options.memory_bytes` is the most that it may take, and 0 sets no limit of its own.
  // The memory comes back once it and all its Snapshots are gone, or as far as it can on
  // ReleaseMemory. Any thread may call this at any time.
  absl::StatusOr<Universe> CreateSibling(const UniverseOptions& options = {}) const;

  // What the zeros in UniverseOptions stand for, here and now.
  static UniverseOptions DefaultOptions();

  // What a user should be told about this machine. There is nothing, unless a kernel has failed the
  // test that each is given at start-up.
  static std::span<const std::string> StartupWarnings();

  Universe(Universe&& other) noexcept;
  Universe& operator=(Universe&& other) noexcept;
  ~Universe();

  // `from` after `generations` more generations. A negative count is InvalidArgument, unless
  // Rule::IsReversible; the generation can then fall below 0.
  absl::StatusOr<Snapshot> Advance(const Snapshot& from, const BigInt& generations,
                                   const std::stop_token& stop = {});

  // These put cells in a state from 0 to 255. Another is InvalidArgument.
  absl::StatusOr<Snapshot> PaintCells(const Snapshot& from, std::span<const Point> cells, int state,
                                      const std::stop_token& stop = {});
  absl::StatusOr<Snapshot> PaintRect(const Snapshot& from, const Rect& rect, int state,
                                     const std::stop_token& stop = {});
  // The cells that are in `state`, which is from 1 to 255, where they are and as they are.
  absl::StatusOr<Snapshot> CellsInState(const Snapshot& from, int state,
                                        const std::stop_token& stop = {});
  // The pattern under `rule`, made to fit it. A state that the rule lacks, or to which it gives
  // another meaning, becomes 1 if it was alive and otherwise 0; see docs/rules.md. A pattern that
  // is off the grid is moved onto it as Rule::ShiftOntoGrid says, or else is FailedPrecondition.
  //
  // No other edit heeds the grid, so a pattern can be carried across the edge of its grid. Running
  // a pattern makes it fit first, in the same way.
  absl::StatusOr<Snapshot> ChangeRule(const Snapshot& from, const Rule& rule,
                                      const std::stop_token& stop = {});
  // The cells inside `rect`, where they are.
  absl::StatusOr<Snapshot> Crop(const Snapshot& from, const Rect& rect,
                                const std::stop_token& stop = {});
  // By just that offset, even one that Lattice::AllowsShift does not.
  absl::StatusOr<Snapshot> Shift(const Snapshot& from, const Point& offset,
                                 const std::stop_token& stop = {});
  // Rotates or reflects as the rule's Lattice does, and re-aims any state that points. A turn that
  // the lattice lacks is InvalidArgument. See Rule::HasSymmetry.
  absl::StatusOr<Snapshot> Turn(const Snapshot& from, Symmetry symmetry,
                                const std::stop_token& stop = {});
  // Where both have a cell, it takes its state from `b`, but a mere mark never replaces a live
  // cell.
  absl::StatusOr<Snapshot> Union(const Snapshot& a, const Snapshot& b,
                                 const std::stop_token& stop = {});
  // The cells of `a` where `b` has a cell, in any state.
  absl::StatusOr<Snapshot> Intersection(const Snapshot& a, const Snapshot& b,
                                        const std::stop_token& stop = {});
  // The cells of `a` where `b` has none.
  absl::StatusOr<Snapshot> Difference(const Snapshot& a, const Snapshot& b,
                                      const std::stop_token& stop = {});

  // Forgets all memoised results, and gives the memory that no Snapshot needs back to the system.
  absl::Status ReleaseMemory(const std::stop_token& stop = {});

  // Counts memory that the caller holds elsewhere against the budget, for as long as the result or
  // a copy of it lives. Any thread may call this, and may destroy the result, also after the
  // Universe is gone.
  absl::StatusOr<std::shared_ptr<void>> ReserveMemory(size_t bytes,
                                                      const std::stop_token& stop = {});

  // Changes the budget and the threads. ResourceExhausted leaves the budget as it was: what is in
  // use does not fit the new one, or that is more than this machine has. A sibling's cannot be
  // changed.
  absl::Status SetOptions(const UniverseOptions& options, const std::stop_token& stop = {});

  // Computes with "avx512", "avx2", "ssse3", "neon" or "portable" in place of the fastest kernel.
  // All give the same results. One that this processor cannot run is InvalidArgument.
  absl::Status UseKernel(std::string_view name);

  // In bytes. Any thread may call these at any time.
  size_t memory_used() const;
  size_t memory_budget() const;
  // Whether results keep being computed again for lack of room, so that a larger budget would be
  // faster. Any thread may call it at any time.
  bool short_of_memory() const;

 private:
  friend class Engine;
  friend class UniverseAccess;
  static absl::StatusOr<Universe> Create(UniverseOptions options,
                                         const std::shared_ptr<NodeStore>& lender);
  explicit Universe(std::unique_ptr<Engine> engine);

  std::shared_ptr<NodeStore> store_;
  std::unique_ptr<Engine> engine_;
};

}  // namespace lifescope
