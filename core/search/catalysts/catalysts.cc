#include <algorithm>
#include <mutex>

#include "base/geometry.h"
#include "base/numbers.h"
#include "base/status.h"
#include "lifescope/library.h"
#include "search/catalysts/placer.h"
#include "search/questions/cell_lists.h"
#include "search/questions/inquiry.h"

namespace lifescope {
namespace {

constexpr int kWidestPattern = 48;
constexpr int kMostWait = 300;
constexpr size_t kMostKindsOfPart = 64;
constexpr int kCellsOfSquare = kSquareSide * kSquareSide;
constexpr size_t kTasksOfTree = 1000;
constexpr size_t kTooManyNodes = 100'000;
// Rare approaches take many more soups to show themselves.
constexpr std::array kSoupsToLearnFrom = {40, 500};

// A part in the pattern's rule, from the corner of its bounds. Nothing, unless it is still there.
absl::StatusOr<std::optional<Snapshot>> StillPart(const Operations& ops, const Snapshot& part,
                                                  const Rule& rule) {
  ASSIGN_OR_RETURN(Snapshot cells, ops.ChangeRule(part, rule));
  RETURN_IF_ERROR(CheckAcross("a part", cells, kWidestPart));
  if (cells.IsEmpty()) return std::nullopt;
  ASSIGN_OR_RETURN(cells, ops.Shift(cells.WithGeneration(0), -cells.Bounds()->Corner()));
  ASSIGN_OR_RETURN(const Snapshot next, ops.Advance(cells, 1));
  return next.HasSameCells(cells) ? std::optional(cells) : std::nullopt;
}

absl::Status FillInParts(Inquiry& inquiry, CatalystSearch& search) {
  const Rule& rule = search.pattern.rule();
  const bool are_given = !search.parts.empty();
  for (const LibraryFile& file : are_given ? std::span<const LibraryFile>() : LibraryFiles()) {
    if (file.Fact("Catalyst") != "common") continue;
    ASSIGN_OR_RETURN(const LoadedPattern part, ParsePattern(inquiry.universe(), file.text));
    search.parts.push_back(part.snapshot);
  }
  for (const Snapshot& part : std::exchange(search.parts, {})) {
    ASSIGN_OR_RETURN(const std::optional<Snapshot> still, StillPart(inquiry.ops(), part, rule));
    if (still) search.parts.push_back(*still);
    if (!still && are_given)
      return absl::InvalidArgumentError("each part must be a still life in the pattern's rule");
  }
  // Their order must not make it another search.
  std::ranges::sort(search.parts, {}, [](const Snapshot& part) { return PlacesOf(part); });
  if (search.parts.empty())
    return absl::InvalidArgumentError("no common catalyst is still in this rule; give some parts");
  return CheckWithin("the kinds of part", std::ssize(search.parts), 1, kMostKindsOfPart);
}

std::vector<SquareCopy> SymmetriesOf(const BoardCells& places, std::span<const Symmetry> turns) {
  std::vector<SquareCopy> copies;
  for (const Symmetry turn : turns) {
    const BoardCells turned = TurnedPlaces(places, turn);
    const BoardCell shift = places.front() - turned.front();
    if (FromCorner(turned) == FromCorner(places))
      copies.push_back({turn, {static_cast<int>(shift.x()), static_cast<int>(shift.y())}});
  }
  return copies;
}

// Searches one tree after another. Each takes several times as long as the last, so little is lost
// by going over the smaller reactions again. None is prepared before it is reached.
class CatalystTasks {
 public:
  // `alone` is the tree that has one part in every place.
  CatalystTasks(Inquiry& inquiry, const CatalystSearch& search, Point origin,
                const PlacerPlan& alone)
      : inquiry_(inquiry),
        search_(search),
        origin_(std::move(origin)),
        every_approach_(*alone.repertoire) {
    AddTreesOfSeveral(alone, /*rare_approaches=*/0);
    trees_.push_back({alone});
    AddTreesOfSeveral(alone, /*rare_approaches=*/1);
  }

  absl::Status Run() {
    const auto start_worker = [this](const std::stop_token& stop) -> SearchPlan::Worker {
      return [this, stop, placer = std::shared_ptr<Placer>(),
              last = SIZE_MAX](uint64_t task) mutable -> absl::StatusOr<SearchPlan::Merge> {
        Tree& tree = trees_[task / kTasksOfTree];
        if (std::exchange(last, task / kTasksOfTree) != task / kTasksOfTree) {
          RETURN_IF_ERROR(Prepare(tree, stop));
          placer = std::make_shared<Placer>(tree.plan, stop);
        }
        const auto node_at = [&](size_t part) {
          return tree.nodes.data() + tree.nodes.size() * part / kTasksOfTree;
        };
        const size_t part = task % kTasksOfTree;
        ASSIGN_OR_RETURN(Drafts drafts,
                         placer->DraftsOf({node_at(part), node_at(part + 1)}, tree.depth));
        return [this, drafts = std::move(drafts)] { return Merge(drafts); };
      };
    };
    return inquiry_.RunTasks(trees_.size() * kTasksOfTree, start_worker);
  }

 private:
  struct Tree {
    PlacerPlan plan;
    // It is cut at the first depth that gives each task a node or two.
    size_t depth = 0;
    std::vector<Placer::Path> nodes = {};
  };

  void AddTreesOfSeveral(PlacerPlan plan, int rare_approaches) {
    const int own = Narrow<int>(search_.pattern.Population());
    const int copies = search_.symmetric ? static_cast<int>(plan.symmetries.size()) : 1;
    plan.count = search_.count;
    plan.most_rare_approaches = rare_approaches;
    plan.most_cells = 0;
    for (int growth = 24; plan.count > 1 && plan.most_cells < *search_.most_cells;
         growth = growth * 5 / 3) {
      plan.most_cells = std::min(own + copies * growth, *search_.most_cells);
      trees_.push_back({plan});
    }
  }

  absl::Status Prepare(Tree& tree, const Interrupt& interrupt) {
    const std::lock_guard lock(preparing_);
    if (tree.depth != 0) return absl::OkStatus();
    if (const int rare = tree.plan.most_rare_approaches; tree.plan.count > 1) {
      if (!proven_[rare]) {
        ASSIGN_OR_RETURN(proven_[rare],
                         every_approach_.WithProvenApproaches(kSoupsToLearnFrom[rare], interrupt));
      }
      tree.plan.repertoire = &*proven_[rare];
    }
    Placer placer(tree.plan, interrupt);
    ASSIGN_OR_RETURN(tree.nodes, placer.ListNodes(1, SIZE_MAX));
    size_t depth = 1;
    for (; tree.nodes.size() < kTasksOfTree && std::cmp_less(depth + 1, tree.plan.count); ++depth) {
      ASSIGN_OR_RETURN(std::vector<Placer::Path> deeper,
                       placer.ListNodes(depth + 1, kTooManyNodes));
      if (deeper.size() >= kTooManyNodes) break;
      tree.nodes = std::move(deeper);
    }
    tree.depth = depth;
    return absl::OkStatus();
  }

  absl::Status Merge(const Drafts& drafts) {
    for (const auto& [key, draft] : drafts) {
      if (const auto known = best_.find(key); known != best_.end() && known->second <= draft)
        continue;
      const Operations& ops = inquiry_.ops();
      ASSIGN_OR_RETURN(const Snapshot parts,
                       PatternAt(ops, draft.places, origin_, search_.pattern));
      Solution solution{.parts = draft.parts, .generation = draft.whole_until};
      if (draft.whole_until != 0) solution.effect.kind = Effect::Kind::kGoesOn;
      ASSIGN_OR_RETURN(solution.pattern, ops.Union(search_.pattern, parts));
      ASSIGN_OR_RETURN(const std::optional<Solution> verified,
                       Verified(inquiry_, search_, solution));
      if (!verified) continue;
      best_[key] = draft;
      Offer(*verified, inquiry_.answer());
    }
    return absl::OkStatus();
  }

  Inquiry& inquiry_;
  const CatalystSearch& search_;
  const Point origin_;  // Of the square.
  const Repertoire& every_approach_;
  std::mutex preparing_;
  std::vector<Tree> trees_;
  std::array<std::optional<Repertoire>, 2> proven_;  // By the most rare approaches.
  Drafts best_;                                      // That have been verified.
};

}  // namespace

absl::Status Seek(Inquiry& inquiry, CatalystSearch search) {
  const Operations& ops = inquiry.ops();
  ASSIGN_OR_RETURN(search.pattern, PlainCellsOf(ops, search.pattern.WithGeneration(0)));
  ASSIGN_OR_RETURN(const LocalLaw local, LocalLaw::OfUniform(ops, search.pattern.rule()));
  if (search.pattern.IsEmpty()) return absl::InvalidArgumentError("the pattern has no live cells");
  RETURN_IF_ERROR(CheckAcross("the pattern", search.pattern, kWidestPattern));
  RETURN_IF_ERROR(CheckWithin("the count", search.count, 1, CatalystSearch::kMostParts));
  RETURN_IF_ERROR(CheckWithin("the wait", search.wait, 0, kMostWait));
  RETURN_IF_ERROR(CheckWithin("the most cells", search.most_cells.value_or(1), 1, kCellsOfSquare));
  RETURN_IF_ERROR(FillInParts(inquiry, search));

  const Kernel& kernel = ops.engine().kernel();
  const SquareLaw law{kernel, BoardLawOf(search.pattern.rule(), kernel)->circuits[0], local.table(),
                      local.Turns()};
  const Point origin =
      MiddleCell(*search.pattern.Bounds()) - Point{kSquareSide / 2, kSquareSide / 2};
  const BoardCells places = PlacesOf(search.pattern, origin);
  const std::vector<SquareCopy> symmetries = SymmetriesOf(places, law.turns);
  search.symmetric &= symmetries.size() > 1;
  if (!search.most_cells) {
    const size_t growth = search.count <= 2 ? 110 : (search.count == 3 ? 66 : 40);
    search.most_cells = places.size() + growth * (search.symmetric ? symmetries.size() : 1);
  }
  RETURN_IF_ERROR(inquiry.Accept(search));

  std::vector<BoardCells> parts;
  parts.reserve(search.parts.size());
  for (const Snapshot& part : search.parts) parts.push_back(PlacesOf(part));
  SquareRows square{};
  for (const BoardCell place : places) square[place.y()] |= uint64_t{1} << place.x();
  const Repertoire repertoire(law, parts);
  return CatalystTasks(inquiry, search, origin,
                       {&repertoire, square, BoxOf(places), symmetries, search.symmetric, 1,
                        search.wait, kCellsOfSquare})
      .Run();
}

}  // namespace lifescope
