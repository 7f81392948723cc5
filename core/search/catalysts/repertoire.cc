#include "search/catalysts/repertoire.h"

#include <algorithm>
#include <bit>
#include <map>
#include <random>

#include "base/geometry.h"
#include "base/status.h"
#include "search/questions/cell_lists.h"

namespace lifescope {
namespace {

constexpr int kGenerationsOfSoup = 40;
constexpr int kQuickRecovery = 12;
constexpr int kLeastRecoveries = 5;
// An approach is rare unless the part recovers from it this often, beside its best approach.
constexpr double kUsualShare = 0.1;
// A cell is in the anchor unless it changes in this share of those recoveries.
constexpr double kShareThatMoves = 0.05;

bool Has(const PartRows& rows, int x, int y) {
  return std::min(x, y) >= 0 && y < std::ssize(rows) && (rows[y] >> x & 1) != 0;
}

unsigned NeighbourhoodIn(const PartRows& rows, int x, int y) {
  unsigned cells = 0;
  for (int bit = 0; bit < 9; ++bit)
    cells |= unsigned{Has(rows, x + bit % 3 - 1, y + bit / 3 - 1)} << bit;
  return cells;
}

// Within a box of that size, which the turn takes to the same corner.
Lattice::Step TurnedIn(int width, int height, Symmetry turn, Lattice::Step cell) {
  const Lattice::Step far = Apply(turn, Lattice::Step{width - 1, height - 1});
  cell = Apply(turn, cell);
  return {cell.x - std::min(far.x, 0), cell.y - std::min(far.y, 0)};
}

PartRows TurnedRows(const PartRows& rows, int width, int height, Symmetry turn) {
  PartRows turned{};
  for (int i = 0; i < width * height; ++i) {
    const auto [x, y] = TurnedIn(width, height, turn, {i % width, i / width});
    if (Has(rows, i % width, i / width)) turned[y] |= 1 << x;
  }
  return turned;
}

bool IsClear(const Pose& pose, const Site& site, const Crowding& crowding) {
  if (std::min(site.x, site.y) < 1 ||
      std::max(site.x + pose.width, site.y + pose.height) >= kSquareSide)
    return false;
  uint64_t touched = 0;
  for (int y = 0; y < pose.height; ++y) {
    touched |= (crowding.more[site.y + y] >> site.x & pose.zone[y]) |
               (crowding.one[site.y + y] >> site.x & pose.feels_one[y]) |
               (crowding.two[site.y + y] >> site.x & pose.feels_two[y]);
  }
  return touched == 0;
}

// How one approach has fared.
struct Record {
  void AddRecovery(const Pose& pose, const Site& site, std::span<const SquareRows> trace) {
    ++recoveries;
    for (int y = 0; y < pose.height; ++y) {
      uint64_t changed = 0;
      for (const SquareRows& cells : trace) changed |= cells[site.y + y] >> site.x ^ pose.cells[y];
      for (changed &= pose.zone[y]; changed != 0; changed &= changed - 1)
        ++changes[y][std::countr_zero(changed)];
    }
  }

  double Rate() const { return recoveries < kLeastRecoveries ? 0 : 1.0 * recoveries / trials; }

  PartRows Anchor(const Pose& pose) const {
    PartRows anchor = pose.zone;
    for (int i = 0; i < 16 * pose.height; ++i) {
      if (changes[i / 16][i % 16] >= kShareThatMoves * recoveries) anchor[i / 16] &= ~(1 << i % 16);
    }
    return anchor;
  }

  int trials = 0;
  int recoveries = 0;
  std::array<std::array<int, 16>, 16> changes{};
};

using Records = std::map<const Approach*, Record>;

// Puts a part wherever each soup would touch it.
absl::StatusOr<Records> RecordsOf(const Repertoire& repertoire, int soups,
                                  const Interrupt& interrupt) {
  const SquareLaw& law = repertoire.law();
  const SquareRows edge = EdgeOfSquare();
  const SquareRows none{};
  const Watch watch{law.circuit, edge, none, INT32_MAX};
  std::mt19937_64 random(1);
  Records records;
  std::vector<SquareRows> soup(kGenerationsOfSoup);
  std::vector<SquareRows> trial(kQuickRecovery + 1);
  std::vector<Contact> contacts;
  for (; soups > 0; --soups) {
    RETURN_IF_ERROR(interrupt.Check());
    for (int y = 28; y < 36; ++y) soup[0][y] = (random() & 0xFF) << 28;
    std::array<Crowding, 2> crowding = {CrowdingBefore(soup[0]), CrowdingBefore({})};
    const size_t generations = law.kernel.run_watched(watch, soup);
    for (size_t generation = 0; generation < generations; ++generation) {
      repertoire.FindContacts(soup[generation], crowding[generation % 2],
                              crowding[1 - generation % 2], /*with_rare=*/true, contacts);
      for (const auto& [site, approach] : contacts) {
        const Pose& part = repertoire.pose(site);
        trial[0] = soup[generation];
        for (int y = 0; y < part.height; ++y)
          trial[0][site.y + y] |= uint64_t{part.cells[y]} << site.x;
        const auto trace = std::span(trial).first(law.kernel.run_watched(watch, trial));
        Record& record = records[approach];
        ++record.trials;
        if (repertoire.IsWhole(site, trace.back()))
          record.AddRecovery(part, site, trace.first(repertoire.RecoveryIn(site, trace)));
      }
    }
  }
  return records;
}

}  // namespace

Crowding CrowdingBefore(const SquareRows& first) {
  Crowding crowding{{}, {}, EdgeOfSquare()};
  for (int y = 0; y < kSquareSide; ++y) crowding.more[y] |= first[y];
  return crowding;
}

SquareRows EdgeOfSquare() {
  SquareRows edge;
  edge.fill(uint64_t{1} << (kSquareSide - 1) | 1);
  edge.front() = edge.back() = UINT64_MAX;
  return edge;
}

Repertoire::Repertoire(const SquareLaw& law, std::span<const BoardCells> parts) : law_(&law) {
  for (const BoardCells& part : parts) {
    const size_t known = poses_.size();
    for (const Symmetry turn : law.turns) AddPose(FromCorner(TurnedPlaces(part, turn)));
    if (poses_.size() > known) first_poses_.push_back(static_cast<int>(known));
  }
  for (int index = 0; index < std::ssize(poses_); ++index) {
    Pose& pose = poses_[index];
    for (const Symmetry turn : law.turns) {
      const PartRows turned = TurnedRows(pose.cells, pose.width, pose.height, turn);
      pose.turned[static_cast<size_t>(turn)] =
          static_cast<int>(std::ranges::find(poses_, turned, &Pose::cells) - poses_.begin());
    }
    for (int i = 0; i < pose.width * pose.height; ++i)
      AddApproaches(index, i % pose.width, i / pose.width);
  }
}

void Repertoire::AddPose(const BoardCells& cells) {
  const Box box = BoxOf(cells).GrownBy(1);
  Pose pose{
      static_cast<int>(box.width()), static_cast<int>(box.height()), cells, {}, {}, {}, {}, {}};
  for (const BoardCell cell : cells) {
    pose.cells[cell.y() + 1] |= 2 << cell.x();
    for (int row = 0; row < 3; ++row) pose.zone[cell.y() + row] |= 7 << cell.x();
  }
  if (std::ranges::count(poses_, pose.cells, &Pose::cells) == 0) poses_.push_back(pose);
}

// A count of neighbours matters if any such arrangement brings the cell to life, with the part or
// without. Until then, the part and the reaction go on as they would apart.
void Repertoire::AddApproaches(int pose_index, int x, int y) {
  Pose& pose = poses_[pose_index];
  if (!Has(pose.zone, x, y)) return;
  const unsigned own = NeighbourhoodIn(pose.cells, x, y);
  const unsigned outside = 511 & ~NeighbourhoodIn(pose.zone, x, y);
  std::array<bool, 4> matters = {false, false, false, true};
  const auto count_of = [](unsigned cells) { return std::min(std::popcount(cells), 3); };
  for (unsigned cells = outside; cells != 0; cells = (cells - 1) & outside)
    matters[count_of(cells)] |= law_->table[cells] || law_->table[cells | own];
  pose.feels_one[y] |= int{matters[1]} << x;
  pose.feels_two[y] |= int{matters[2]} << x;
  for (unsigned cells = outside; cells != 0; cells = (cells - 1) & outside) {
    if (matters[count_of(cells)]) approaches_[cells].push_back({pose_index, x, y, {}});
  }
}

void Repertoire::FindContacts(const SquareRows& cells, const Crowding& before, Crowding& after,
                              bool with_rare, std::vector<Contact>& contacts) const {
  SquareRows news;
  law_->kernel.add_crowding(cells, before, after, news);
  contacts.clear();
  for (int y = 1; y < kSquareSide - 1; ++y) {
    for (uint64_t row = news[y]; row != 0; row &= row - 1) {
      const int x = std::countr_zero(row);
      const auto three = [&](int down) { return cells[y + down] >> (x - 1) & 7; };
      for (const Approach& approach : approaches_[three(-1) | three(0) << 3 | three(1) << 6]) {
        if (approach.is_rare && !with_rare) break;
        const Site site{approach.pose, y - approach.y, x - approach.x};
        if (IsClear(pose(site), site, before)) contacts.push_back({site, &approach});
      }
    }
  }
}

bool Repertoire::IsWhole(const Site& site, const SquareRows& cells) const {
  const Pose& part = pose(site);
  for (int y = 0; y < part.height; ++y) {
    if ((cells[site.y + y] >> site.x & part.zone[y]) != part.cells[y]) return false;
  }
  return true;
}

size_t Repertoire::RecoveryIn(const Site& site, std::span<const SquareRows> trace) const {
  bool was_disturbed = false;
  for (size_t generation = 1; generation < trace.size(); ++generation) {
    const bool is_whole = IsWhole(site, trace[generation]);
    if (is_whole && was_disturbed) return generation;
    was_disturbed = !is_whole;
  }
  return was_disturbed ? 0 : trace.size() - 1;
}

absl::StatusOr<Repertoire> Repertoire::WithProvenApproaches(int soups,
                                                            const Interrupt& interrupt) const {
  Repertoire proven = *this;
  for (std::vector<Approach>& some : proven.approaches_) some.clear();
  for (const int pose : first_poses_) {
    Repertoire one_pose = *this;
    for (std::vector<Approach>& some : one_pose.approaches_)
      std::erase_if(some, [pose](const Approach& one) { return one.pose != pose; });
    RETURN_IF_ERROR(one_pose.LearnFrom(pose, soups, proven, interrupt));
  }
  for (std::vector<Approach>& some : proven.approaches_)
    std::ranges::stable_sort(some, {}, &Approach::is_rare);
  return proven;
}

absl::Status Repertoire::LearnFrom(int pose_index, int soups, Repertoire& proven,
                                   const Interrupt& interrupt) const {
  const Pose& part = poses_[pose_index];
  ASSIGN_OR_RETURN(Records records, RecordsOf(*this, soups, interrupt));
  double best_rate = 0;
  for (const auto& [approach, record] : records) best_rate = std::max(best_rate, record.Rate());
  for (unsigned cells = 0; cells < approaches_.size(); ++cells) {
    for (const Approach& approach : approaches_[cells]) {
      const Record& record = records[&approach];
      const bool is_real = law_->table[cells] !=
                           law_->table[cells | NeighbourhoodIn(part.cells, approach.x, approach.y)];
      if (!is_real || record.Rate() == 0) continue;
      proven.AddInEveryTurn({pose_index, approach.x, approach.y, record.Anchor(part),
                             record.Rate() < kUsualShare * best_rate},
                            cells);
    }
  }
  return absl::OkStatus();
}

void Repertoire::AddInEveryTurn(const Approach& approach, unsigned neighbours) {
  const Pose& part = poses_[approach.pose];
  for (const Symmetry turn : law_->turns) {
    const auto [x, y] = TurnedIn(part.width, part.height, turn, {approach.x, approach.y});
    const Approach turned{part.turned[static_cast<size_t>(turn)], x, y,
                          TurnedRows(approach.anchor, part.width, part.height, turn),
                          approach.is_rare};
    std::vector<Approach>& alike = approaches_[TurnedNeighbourhood(neighbours, turn)];
    const auto known = std::ranges::find_if(alike, [&](const Approach& other) {
      return other.pose == turned.pose && other.x == turned.x && other.y == turned.y;
    });
    if (known == alike.end()) {
      alike.push_back(turned);
    } else {
      known->is_rare &= turned.is_rare;
      for (size_t row = 0; row < turned.anchor.size(); ++row)
        known->anchor[row] &= turned.anchor[row];
    }
  }
}

}  // namespace lifescope
