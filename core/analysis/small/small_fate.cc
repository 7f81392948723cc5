#include "analysis/small/small_fate.h"

#include <numeric>

#include "analysis/small/gunfire.h"
#include "analysis/verdict.h"
#include "base/geometry.h"
#include "base/status.h"
#include "board/board_trees.h"

namespace lifescope {
namespace {

// About a tenth of a second. What lasts longer has mostly begun to repeat itself, as suits
// Hashlife.
constexpr double kMostWorkOnBoard = 2e6;
constexpr int kMostTriesOfGunfire = 4;

// A SmallRun of one pattern. The engine keeps the run between patterns, for the sake of its book.
class SmallTrial {
 public:
  SmallTrial(const Operations& ops, const Subject& subject, const AnalysisOptions& options,
             Effort effort)
      : ops_(ops),
        pattern_(subject.cells()),
        progress_(options.progress),
        limits_{std::min(options.max_generations.value_or(INT64_MAX), kUsualGenerations),
                static_cast<int64_t>(std::min(effort.work / 2, kMostWorkOnBoard))} {}

  // Calls `use` unless the pattern is not for a Board. After a failure the run is dropped.
  template <typename Result, typename Use>
  absl::StatusOr<std::optional<Result>> With(Use use) {
    Engine& engine = ops_.engine();
    const Rule& rule = pattern_.rule();
    const std::shared_ptr<const PaneLaw> law = engine.BoardLawFor(rule);
    if (law == nullptr) return std::nullopt;
    run_ = std::static_pointer_cast<SmallRun>(std::exchange(engine.board_notes(), nullptr));
    // Objects have their names by the spelling of their rule.
    if (!run_ || &run_->board().law() != law.get() ||
        run_->book().rule().ToString() != rule.ToString())
      run_ = std::make_shared<SmallRun>(engine.kernel(), law, rule);
    std::optional<Result> result;
    if (const std::optional<Point> origin = PutOnBoard(pattern_, run_->board())) {
      origin_ = *origin;
      run_->Start();
      ASSIGN_OR_RETURN(result, use(*run_));
    }
    run_->board().Clear();
    run_->spare_board().Clear();
    engine.board_notes() = run_;
    return result;
  }

  absl::StatusOr<SmallRun::News> RunOn() {
    return run_->RunOn(limits_, ops_.interrupt(), progress_);
  }
  void LimitCells(const BigInt& cells) {
    limits_.cells = std::min(limits_.cells, cells.ToInt64().value_or(INT64_MAX));
  }

  BigInt GenerationOf(int64_t on_board) const {
    return pattern_.generation() + (on_board - run_->first_generation());
  }
  absl::StatusOr<Snapshot> PatternOf(std::span<const BoardCell> cells, BoardCell corner,
                                     int64_t generation) const {
    return PatternOfCells(ops_.engine().store(), cells, origin_ + Point{corner.x(), corner.y()},
                          pattern_.WithGeneration(GenerationOf(generation)), ops_.interrupt());
  }

  // The settled pieces of each velocity, and their common period. None if one is past the limit.
  struct Fleet {
    std::vector<const Piece*> pieces;
    int64_t period = 1;
  };
  std::optional<std::vector<Fleet>> Fleets() const {
    std::vector<Fleet> fleets;
    for (const Piece& piece : run_->pieces()) {
      auto fleet = std::ranges::find_if(
          fleets, [&](const Fleet& one) { return one.pieces[0]->track.MovesLike(piece.track); });
      if (fleet == fleets.end()) fleet = fleets.emplace(fleet);
      fleet->pieces.push_back(&piece);
      fleet->period = std::lcm(fleet->period, piece.period);
      if (fleet->period > limits_.generations) return std::nullopt;
    }
    return fleets;
  }

  absl::StatusOr<std::optional<Fate>> SettledFate() const {
    const std::optional<std::vector<Fleet>> fleets = Fleets();
    if (!fleets) return std::nullopt;
    ASSIGN_OR_RETURN(const int64_t since, run_->SettledSince(ops_.interrupt()));
    Settlement settlement{GenerationOf(since)};
    for (const auto& [pieces, period] : *fleets) {
      BoardCells cells;
      for (const Piece* piece : pieces) run_->book().At(*piece, since).AppendCellsTo(cells);
      ASSIGN_OR_RETURN(const Snapshot phase, PatternOf(cells, {}, since));
      const Piece& any = *pieces.front();
      settlement.parts.push_back({phase,
                                  period,
                                  {any.displacement.x() * (period / any.period),
                                   any.displacement.y() * (period / any.period)}});
    }
    if (since == run_->first_generation() && fleets->size() == 1)
      return Fate{settlement.parts.front(), fleets->front().period};
    return Fate{std::move(settlement), run_->age()};
  }

 private:
  const Operations& ops_;
  const Snapshot& pattern_;
  const std::function<void(int64_t)>& progress_;
  SmallRun::Limits limits_;
  std::shared_ptr<SmallRun> run_;
  Point origin_;
};

}  // namespace

absl::StatusOr<std::optional<Fate>> FindFateOnBoard(const Operations& ops, const Subject& subject,
                                                    const AnalysisOptions& options,
                                                    const FateGoal& goal) {
  SmallTrial trial(ops, subject, options, goal.effort);
  if (goal.most_cells) trial.LimitCells(*goal.most_cells);
  return trial.With<Fate>([&](SmallRun& run) -> absl::StatusOr<std::optional<Fate>> {
    // The sources of growth are found from a skeleton, which a Board does not give.
    const int tries = goal.proves_growth && !goal.thorough ? kMostTriesOfGunfire : 1;
    for (int tried = 0; tried < tries; ++tried) {
      ASSIGN_OR_RETURN(const SmallRun::News news, trial.RunOn());
      if (news == SmallRun::News::kSettled) return trial.SettledFate();
      if (news != SmallRun::News::kRegular || tries == 1) break;
      if (const std::optional<Gunfire> gunfire = ProveGunfire(run))
        return Fate{*gunfire, run.age()};
    }
    return std::nullopt;
  });
}

absl::StatusOr<std::optional<Census>> CountObjectsOnBoard(const Operations& ops,
                                                          const Subject& subject,
                                                          const AnalysisOptions& options) {
  SmallTrial trial(ops, subject, options,
                   options.max_generations ? Effort{INFINITY} : options.effort);
  return trial.With<Census>([&](SmallRun& run) -> absl::StatusOr<std::optional<Census>> {
    ASSIGN_OR_RETURN(const SmallRun::News news, trial.RunOn());
    const auto fleets = news == SmallRun::News::kSettled ? trial.Fleets() : std::nullopt;
    if (!fleets) return std::nullopt;
    ASSIGN_OR_RETURN(const int64_t since, run.SettledSince(ops.interrupt()));
    const bool is_cycle = since == run.first_generation() && fleets->size() == 1;
    Census census{SettledVerdict(subject, trial.GenerationOf(since)), trial.GenerationOf(since)};
    census.generations_searched = is_cycle ? fleets->front().period : run.age();
    std::vector<const ObjectKind*> kinds;
    for (const Piece& piece : run.pieces()) {
      const Piece then = run.book().At(piece, since);
      ASSIGN_OR_RETURN(const auto objects, run.book().ObjectsOf(ops, then));
      for (const auto& [kind, cells] : objects) {
        const size_t index = std::ranges::find(kinds, kind) - kinds.begin();
        if (index == kinds.size()) {
          ASSIGN_OR_RETURN(Snapshot example, trial.PatternOf(cells, then.corner, since));
          ASSIGN_OR_RETURN(example, subject.InOwnRule(ops, example));
          kinds.push_back(kind);
          census.entries.push_back({*kind, 0, {std::move(example)}});
        }
        ++census.entries[index].count;
      }
    }
    std::ranges::sort(census.entries, [](const Census::Entry& a, const Census::Entry& b) {
      return std::tie(b.count, a.key) < std::tie(a.count, b.key);
    });
    return census;
  });
}

}  // namespace lifescope
