#pragma once

#include <map>
#include <vector>

#include "absl/functional/function_ref.h"
#include "board/board.h"

namespace lifescope {

// Something periodic, at any generation. Before it meets anything, that is all there is to know.
struct Mover {
  void AppendCellsAt(int64_t generation, BoardCell offset, BoardCells& cells) const;

  std::vector<BoardCells> phases;
  BoardCell displacement;
};

// One of the movers that are gliders, put off by some generations and moved.
struct Glider {
  int heading;
  int64_t delay;
  BoardCell offset;
};

// What the collisions of one search have in common.
struct CollisionPlan {
  const Kernel& kernel;
  std::shared_ptr<const PaneLaw> law;
  std::array<Mover, 4> gliders;
  // What is there already: the user's object, or else one of the gliders.
  Mover seed;
  // How near to the seed the first glider must come. From 3 cells on they cannot interact.
  int reach;
  // The target's first few generations, each turned every way and counted from its corner.
  std::map<BoardCells, Symmetry> goals;
  std::vector<bool> is_population_of_goal;
};

// Sends gliders at the seed, each one meeting what the others have made so far.
class Collider {
 public:
  // A reaction has so long after the last glider's arrival.
  static constexpr int kLongestReaction = 256;

  // The cells as a glider arrives, and a generation earlier.
  struct Scene {
    int64_t generation;
    std::vector<Glider> gliders;
    BoardCells before;
    BoardCells cells;
  };
  // Gliders that reach a goal by that generation, unless they would have met on their way.
  struct Hit {
    std::vector<Glider> gliders;
    int64_t generation;
    Symmetry turn;  // Of the goal.
  };

  explicit Collider(const CollisionPlan& plan) : plan_(plan), board_(plan.kernel, plan.law) {}

  // No two are images of each other.
  std::vector<Scene> FirstScenes() const;
  // Each way for a further glider to arrive after just so many generations.
  std::vector<Scene> NextScenes(const Scene& scene, int wait);
  // Tries each way for the last glider to arrive, from one wait to another.
  void TryLastGliders(const Scene& scene, int least_wait, int most_wait, std::vector<Hit>& hits);
  void Try(const Scene& scene, std::vector<Hit>& hits);

 private:
  // Gliders that are near the cells, and were not near them before.
  void ForEachArrival(const Scene& scene, int reach,
                      absl::FunctionRef<void(const Glider&)> visit) const;
  Scene With(Scene scene, const Glider& glider) const;
  void Advance(Scene& scene, int generations);
  void Load(const BoardCells& places);
  // The hit has no gliders yet.
  std::optional<Hit> RunToGoal(int64_t generation);

  const CollisionPlan& plan_;
  Board board_;
  BoardCells cells_;
};

}  // namespace lifescope
