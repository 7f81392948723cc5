#include "search/syntheses/collisions.h"

#include <algorithm>
#include <set>

#include "analysis/small/track.h"
#include "base/geometry.h"
#include "search/questions/cell_lists.h"

namespace lifescope {
namespace {

// A reaction that gains more cells than this is given up.
constexpr int kMostGrowth = 100;
constexpr BoardCell kAlive(0, 0, 1);

// The cells that are within some distance of any of a list.
class Halo {
 public:
  Halo(const BoardCells& places, int reach) {
    if (places.empty()) return;
    box_ = BoxOf(places).GrownBy(reach);
    is_near_.resize(box_.width() * box_.height());
    for (const BoardCell place : places) {
      for (int64_t y = place.y() - reach; y <= place.y() + reach; ++y)
        std::fill_n(&is_near_[IndexOf(place.x() - reach, y)], 2 * reach + 1, 1);
    }
  }

  const Box& box() const { return box_; }
  bool HasAny(const BoardCells& places, int64_t dx, int64_t dy) const {
    return std::ranges::any_of(places, [&](BoardCell place) {
      const int64_t x = place.x() + dx;
      const int64_t y = place.y() + dy;
      return box_.Holds({x, y, x + 1, y + 1}) && is_near_[IndexOf(x, y)] != 0;
    });
  }

 private:
  size_t IndexOf(int64_t x, int64_t y) const {
    return (y - box_.top) * box_.width() + x - box_.left;
  }

  Box box_;
  std::vector<uint8_t> is_near_;
};

}  // namespace

void Mover::AppendCellsAt(int64_t generation, BoardCell offset, BoardCells& cells) const {
  const int64_t period = std::ssize(phases);
  const int64_t phase = (generation % period + period) % period;
  const int64_t laps = (generation - phase) / period;
  AppendMoved(phases[phase], offset + BoardCell(displacement.x() * laps, displacement.y() * laps),
              cells);
}

void Collider::ForEachArrival(const Scene& scene, int reach,
                              absl::FunctionRef<void(const Glider&)> visit) const {
  const Halo now(scene.cells, reach);
  const Halo before(scene.before, reach);
  for (int shape = 0; shape < 16 && !scene.cells.empty(); ++shape) {
    const Mover& mover = plan_.gliders[shape / 4];
    const BoardCells& cells = mover.phases[shape % 4];
    BoardCells earlier;
    mover.AppendCellsAt(shape % 4 - 1, {}, earlier);
    const Box own = BoxOf(cells);
    for (int64_t y = now.box().top - own.bottom; y < now.box().bottom - own.top; ++y) {
      for (int64_t x = now.box().left - own.right; x < now.box().right - own.left; ++x) {
        if (now.HasAny(cells, x, y) && !before.HasAny(earlier, x, y))
          visit({shape / 4, scene.generation - shape % 4, {x, y}});
      }
    }
  }
}

Collider::Scene Collider::With(Scene scene, const Glider& glider) const {
  const Mover& mover = plan_.gliders[glider.heading];
  mover.AppendCellsAt(scene.generation - glider.delay - 1, glider.offset, scene.before);
  mover.AppendCellsAt(scene.generation - glider.delay, glider.offset, scene.cells);
  std::ranges::sort(scene.before);
  std::ranges::sort(scene.cells);
  scene.gliders.push_back(glider);
  return scene;
}

std::vector<Collider::Scene> Collider::FirstScenes() const {
  std::vector<Scene> scenes;
  std::set<BoardCells> shapes;
  for (int64_t generation = 0; generation < std::ssize(plan_.seed.phases); ++generation) {
    Scene alone{generation, {}, {}, {}};
    plan_.seed.AppendCellsAt(generation - 1, {}, alone.before);
    plan_.seed.AppendCellsAt(generation, {}, alone.cells);
    ForEachArrival(alone, plan_.reach, [&](const Glider& glider) {
      Scene scene = With(alone, glider);
      if (shapes.insert(CanonicalPlaces(scene.cells, kSquareSymmetries)).second)
        scenes.push_back(std::move(scene));
    });
  }
  return scenes;
}

void Collider::Load(const BoardCells& places) {
  cells_.clear();
  AppendMoved(places, kAlive, cells_);
  board_.Clear();
  board_.Add(cells_);
}

void Collider::Advance(Scene& scene, int generations) {
  if (generations == 0) return;
  Load(scene.cells);
  for (int left = generations - 1; left > 0; left -= Board::kLongestStep)
    board_.Step(std::min(left, Board::kLongestStep));
  board_.ListCells(scene.before);
  board_.Step(1);
  board_.ListCells(scene.cells);
  for (BoardCells* cells : {&scene.before, &scene.cells}) {
    for (BoardCell& cell : *cells) cell = cell.place();
  }
  scene.generation += generations;
}

std::vector<Collider::Scene> Collider::NextScenes(const Scene& scene, int wait) {
  Scene later = scene;
  Advance(later, wait);
  std::vector<Scene> scenes;
  ForEachArrival(later, kInfluence,
                 [&](const Glider& glider) { scenes.push_back(With(later, glider)); });
  return scenes;
}

void Collider::TryLastGliders(const Scene& scene, int least_wait, int most_wait,
                              std::vector<Hit>& hits) {
  Scene later = scene;
  Board::Picture picture;
  for (int wait = least_wait; wait <= most_wait; ++wait) {
    Advance(later, wait == least_wait ? wait : 1);
    Load(later.cells);
    board_.TakePicture(picture);
    ForEachArrival(later, kInfluence, [&](const Glider& glider) {
      cells_.clear();
      plan_.gliders[glider.heading].AppendCellsAt(later.generation - glider.delay,
                                                  glider.offset + kAlive, cells_);
      board_.Clear();
      board_.Add(picture);
      board_.Add(cells_);
      if (const std::optional<Hit> hit = RunToGoal(later.generation))
        hits.push_back({With(later, glider).gliders, hit->generation, hit->turn});
    });
  }
}

void Collider::Try(const Scene& scene, std::vector<Hit>& hits) {
  Load(scene.cells);
  if (const std::optional<Hit> hit = RunToGoal(scene.generation))
    hits.push_back({scene.gliders, hit->generation, hit->turn});
}

std::optional<Collider::Hit> Collider::RunToGoal(int64_t generation) {
  const std::vector<bool>& populations = plan_.is_population_of_goal;
  const int64_t most_cells = std::max(board_.population(), std::ssize(populations)) + kMostGrowth;
  for (int age = Board::kLongestStep; age <= kLongestReaction; age += Board::kLongestStep) {
    board_.Step();
    const int64_t population = board_.population();
    if (population < std::ssize(populations) && populations[population]) {
      board_.ListCells(cells_);
      for (BoardCell& cell : cells_) cell = cell.place();
      if (const auto goal = plan_.goals.find(FromCorner(cells_)); goal != plan_.goals.end())
        return Hit{{}, generation + age, goal->second};
    }
    if (board_.IsAsleep() || population > most_cells) break;
  }
  return std::nullopt;
}

}  // namespace lifescope
