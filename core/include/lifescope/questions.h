#pragma once

// Asking for a pattern. docs/searching.md says just what each search covers. Under a rule with
// marks they look at the live cells, and answer in the plain rule. Later releases may add members
// at the end of each struct.

#include <chrono>
#include <filesystem>
#include <functional>
#include <stop_token>
#include <variant>

#include "lifescope/foresight.h"

namespace lifescope {

// A question for the SAT solver, in any rule of two states and range 1.
struct Puzzle {
  enum class Kind {
    kParent,    // What becomes just `pattern` after so many generations.
    kStable,    // A still life that has the cells of `pattern`.
    kPeriodic,  // An oscillator or a ship of just that period, which starts with those cells.
  };

  Kind kind = Kind::kParent;
  Snapshot pattern = {};  // It gives the rule, even if it is empty.
  // Where the answer may have cells. Without it, that is the pattern's bounds and the margin,
  // which by default is 2 for a parent and 4 for a still life.
  std::optional<Rect> box = {};
  std::optional<int> margin = {};
  int generations = 1;  // Or the period.
  Point move = {};
  std::string symmetry = "C1";  // Of a periodic answer, as SoupSymmetry names it.
  // The other cells that are not in `pattern` are dead in a parent's child, and else free.
  Snapshot off = {};
  Snapshot free = {};
  std::optional<int> most_cells = {};
  bool fewest_cells = false;
  int answers = 1;
};

// Places for still lifes that change what a pattern does, and recover.
struct CatalystSearch {
  static constexpr int kMostParts = 12;

  Snapshot pattern = {};
  std::vector<Snapshot> parts = {};  // None means the library's common catalysts.
  int count = 1;
  // Each part comes with its images under the pattern's symmetry, and they count as one.
  bool symmetric = false;
  // The most generations from the start to the first part's contact, and from each to the next.
  int wait = 40;
  // The most live cells besides the parts, where there are several. The default suits the count.
  std::optional<int> most_cells = {};
};

// Gliders that arrive from afar, and leave just the target.
struct SynthesisSearch {
  static constexpr int kMostGliders = 3;

  Snapshot target = {};  // If one of these two is in Life, it takes the other's rule.
  // A still life, an oscillator or a spaceship that is there already. It is then this that stays in
  // its place, and the target may be left anywhere, turned any way.
  Snapshot from = {};
  int gliders = kMostGliders;
  // The most generations from one glider's arrival to the next's. The default suits their number.
  std::optional<int> wait = {};
};

using Question = std::variant<Puzzle, CatalystSearch, SynthesisSearch>;

// What a solution does. An answer has only the best of the catalyses or syntheses that have one.
struct Effect {
  // The more notable are first.
  enum class Kind {
    kSolves,
    kSynthesises,
    kOscillates,  // It is or becomes an oscillator that needs the parts.
    kGrows,       // As a gun does.
    kEmits,
    kDies,
    kLeaves,
    kGoesOn,  // The parts recover, but may not last.
  };
  friend bool operator==(const Effect&, const Effect&) = default;

  Kind kind = Kind::kSolves;
  int64_t period = 0;
  int64_t whole_at = 0;  // For kGoesOn, the solution's generation.
  // It leaves more than a few small objects, which are then not counted.
  bool leaves_debris = false;
  Outcome::Counts ships = {};
  Outcome::Counts ash = {};
  std::vector<Point> headings = {};  // Of the gliders of a synthesis.
};

struct Solution {
  Snapshot pattern;  // The whole, in place. It has been run on the main engine.
  Effect effect = {};
  int parts = 0;  // Catalysts or gliders.
  // When the target has been made, or the catalysts are all whole again.
  int64_t generation = 0;
};

struct Answer {
  // kNone means that the whole space has been searched.
  enum class Outcome { kFound, kNone, kStopped };
  static constexpr size_t kMostSolutions = 500;

  uint64_t tasks_done() const;
  bool IsDone(size_t share) const;

  Question question;  // With its defaults filled in.
  Outcome outcome = Outcome::kStopped;
  std::vector<Solution> solutions = {};  // Best first.
  // A search for catalysts or a synthesis is so many tasks, which are dealt out in turn to one or
  // more shares. This has the number that are done of each.
  uint64_t tasks = 0;
  std::vector<uint64_t> done = {};
  uint64_t needed = 0;        // Only so many of the first tasks can better what has been found.
  absl::Status failure = {};  // What stopped it, such as a lack of memory.
};

struct AskOptions {
  // One of several parts of a search, for as many machines. `index` counts from 0.
  struct Share {
    int index = 0;
    int count = 1;
  };
  static constexpr int kMostShares = 1000;

  // 0 means the cores available. The answer does not depend on it, and a Puzzle uses one.
  int threads = 0;
  // Each of these ends the search with what it has found, and is no failure.
  std::stop_token stop = {};
  std::chrono::duration<double> time_limit = std::chrono::duration<double>::max();
  // Called on the calling thread when there is news.
  std::function<void(const Answer&)> progress = {};
  std::optional<Share> share = {};
  // An answer to go on from. It must be to the same question, but a Puzzle may ask for more
  // answers.
  std::optional<Answer> so_far = {};
};

// Works in `universe`, and in memory that it borrows from that. A question that cannot be served is
// refused at once: InvalidArgument for its rule or its patterns, OutOfRange past a limit, and
// ResourceExhausted if it is too large for the budget.
absl::StatusOr<Answer> Ask(Universe& universe, const Question& question,
                           const AskOptions& options = {});

// The rest are for answers to a CatalystSearch or a SynthesisSearch. Others are InvalidArgument, as
// are two that are to different questions or have different numbers of shares.
absl::StatusOr<Answer> MergeAnswers(const Answer& a, const Answer& b);

// An answer as JSON. Reading one runs each of its solutions again.
absl::StatusOr<std::string> FormatAnswer(const Answer& answer);
absl::StatusOr<Answer> ParseAnswer(Universe& universe, std::string_view text,
                                   const std::stop_token& stop = {});
// Whether it is a regular file that starts as those do.
bool IsAnswerFile(const std::filesystem::path& path);
absl::StatusOr<Answer> ReadAnswerFile(Universe& universe, const std::filesystem::path& path,
                                      const std::stop_token& stop = {});
// Adds to the answer that the file has, if any, since another program may be working on another
// share. A file that holds anything else is refused, and left as it is.
absl::Status UpdateAnswerFile(Universe& universe, const std::filesystem::path& path,
                              const Answer& answer);

}  // namespace lifescope
