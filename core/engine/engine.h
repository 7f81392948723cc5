#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "base/interrupt.h"
#include "board/board.h"
#include "engine/compiled_rule.h"
#include "engine/hashlife/thread_pool.h"
#include "kernels/kernel.h"
#include "lifescope/snapshot.h"
#include "lifescope/universe.h"
#include "store/node_store.h"

namespace lifescope {

// What a Universe is made of: the store, the kernel, the threads and the rules met so far.
class Engine {
 public:
  static Engine& Of(Universe& universe) { return *universe.engine_; }

  Engine(std::shared_ptr<NodeStore> store, const Kernel& kernel, int threads);

  const std::shared_ptr<NodeStore>& store() const { return store_; }
  const Kernel& kernel() const { return kernel_; }
  ThreadPool& pool() { return pool_; }

  absl::Status UseKernel(std::string_view name);

  // The circuits are valid until this is called with another rule.
  CompiledRule Compile(const Rule& rule, const BigInt& generation);
  // Both are null if no Board can run the rule. The Board is valid until the next call, and holds
  // whatever its last user left.
  std::shared_ptr<const PaneLaw> BoardLawFor(const Rule& rule);
  Board* BoardFor(const Rule& rule);
  // What analysis has learnt on Boards, for the next pattern.
  std::shared_ptr<void>& board_notes() { return board_notes_; }
  void ForgetBoards();
  // For tests, which compare the answers with a Board and without.
  void UseNoBoard() { uses_board_ = false; }

  // Lets go of the rules met so far, if they take much memory. That too ends the circuits.
  void ForgetLargeRules();

  // The nodes that have been computed since every result was last forgotten.
  uint64_t work_remembered() const { return pool_.work() - work_forgotten_; }
  void ForgetResults();

 private:
  struct RuleForms {
    Rule rule;
    Circuit from_even;
    Circuit from_odd;
    std::shared_ptr<const ByteRule> bytes;
    std::optional<std::shared_ptr<const PaneLaw>> board_law;
  };

  size_t BytesOfRules() const;
  void ForgetRules();

  ThreadPool pool_;
  std::shared_ptr<NodeStore> store_;
  Kernel kernel_;
  uint64_t work_forgotten_ = 0;
  std::deque<RuleForms> rules_;
  bool uses_board_ = true;
  std::optional<Board> board_;
  std::shared_ptr<void> board_notes_;
};

}  // namespace lifescope
