#include "search/catalysts/placer.h"

#include <algorithm>
#include <bit>

#include "base/geometry.h"

namespace lifescope {
namespace {

// How far a node is run past its newest part's contact.
constexpr int kHorizon = 400;
constexpr size_t kGenerationsAtOnce = 16;
constexpr int kLargestEscaper = 24;
// A reaction that goes on is of interest if it has few parts, and they have a rest.
constexpr size_t kMostPartsThatGoOn = 2;
constexpr int kLeastRest = 10;

int PopulationOf(const SquareRows& cells) {
  int population = 0;
  for (const uint64_t row : cells) population += row != 0 ? std::popcount(row) : 0;
  return population;
}

// Takes from `cells` those that are linked to `cluster` by steps of up to two, and adds them to it.
void TakeCluster(SquareRows& cells, SquareRows& cluster) {
  int top = 0;
  int bottom = kSquareSide;
  while (cluster[top] == 0) ++top;
  while (cluster[bottom - 1] == 0) --bottom;
  for (bool grew = true; std::exchange(grew, false);) {
    for (int y = std::max(top - 2, 0); y < std::min(bottom + 2, kSquareSide); ++y) {
      uint64_t near = 0;
      for (int row = std::max(y - 2, top); row < std::min(y + 3, bottom); ++row)
        near |= cluster[row];
      near = cells[y] & (near | near << 1 | near << 2 | near >> 1 | near >> 2);
      if (near == 0) continue;
      cells[y] ^= near;
      cluster[y] |= near;
      top = std::min(top, y);
      bottom = std::max(bottom, y + 1);
      grew = true;
    }
  }
}

uint64_t Mixed(uint64_t key, uint64_t more) {
  key = (key ^ more) * 0x9E3779B97F4A7C15;
  return key ^ key >> 29;
}

// It is made of the distances between cells, so it is the same in any place and orientation.
uint64_t KeyOfShape(const SquareRows& cells) {
  absl::InlinedVector<Lattice::Step, kMostCellsOfAsh> seen;
  uint64_t key = 1;
  for (int y = 0; y < kSquareSide; ++y) {
    for (uint64_t row = cells[y]; row != 0; row &= row - 1) {
      const int x = std::countr_zero(row);
      for (const auto& other : seen)
        key += Mixed(0, (x - other.x) * (x - other.x) + (y - other.y) * (y - other.y));
      seen.push_back({x, y});
    }
  }
  return key;
}

Site ImageOf(const Site& site, const Pose& pose, const SquareCopy& copy) {
  const auto near = Apply(copy.turn, Lattice::Step{site.x, site.y});
  const auto far =
      Apply(copy.turn, Lattice::Step{site.x + pose.width - 1, site.y + pose.height - 1});
  return {pose.turned[static_cast<size_t>(copy.turn)], std::min(near.y, far.y) + copy.shift.y,
          std::min(near.x, far.x) + copy.shift.x};
}

bool Meets(const PartRows& rows, const Site& site, int height, const SquareRows& square) {
  uint64_t common = 0;
  for (int y = 0; y < height; ++y) common |= square[site.y + y] >> site.x & rows[y];
  return common != 0;
}

}  // namespace

const SquareRows& Placer::Level::At(int generation) const {
  if (generation > end) generation = end - (period - (generation - end) % period) % period;
  return trace[generation - start];
}

int Placer::Level::EscapedBy(int generation) const {
  int cells = 0;
  for (const Escape& escape : escapes) cells += escape.generation <= generation ? escape.cells : 0;
  return cells;
}

Placer::Placer(const PlacerPlan& plan, Interrupt interrupt)
    : plan_(plan),
      repertoire_(*plan.repertoire),
      interrupt_(std::move(interrupt)),
      levels_(plan.count + 1) {
  for (Level& level : levels_) {
    level.trace.resize(kHorizon + 1);
    level.crowding = {CrowdingBefore({}), CrowdingBefore({})};
  }
  levels_[0].trace[0] = plan.pattern;
  levels_[0].watched = EdgeOfSquare();
  Run(levels_[0]);
}

absl::StatusOr<std::vector<Placer::Path>> Placer::ListNodes(size_t depth, size_t enough) {
  enough_nodes_ = enough;
  std::vector<Path> nodes;
  nodes_ = &nodes;
  route_.clear();
  deepest_ = depth;
  Visit(0);
  nodes_ = nullptr;
  if (!status_.ok()) return status_;
  return nodes;
}

absl::StatusOr<Drafts> Placer::DraftsOf(std::span<const Path> nodes, size_t depth) {
  for (const Path& path : nodes) {
    route_ = path;
    deepest_ = path.size() == depth ? plan_.count : path.size();
    Visit(0);
  }
  if (!status_.ok()) return status_;
  return std::exchange(drafts_, {});
}

// Runs until it settles, goes wrong or reaches the horizon. Returns false if it is the newest part
// that fails to recover from its contact.
bool Placer::Run(Level& level) const {
  const SquareLaw& law = repertoire_.law();
  Watch watch{law.circuit, level.watched, level.parts, plan_.most_cells};
  for (const Site& site : level.sites)
    watch.most_alive += std::ssize(repertoire_.pose(site).places);
  size_t age = 0;
  level.period = 0;
  while (age < kHorizon && level.period == 0) {
    const auto run =
        std::span(level.trace).subspan(age).first(std::min(kGenerationsAtOnce, kHorizon - age) + 1);
    const size_t tripped = law.kernel.run_watched(watch, run);
    age += std::min(tripped, run.size() - 1);
    level.end = level.start + static_cast<int>(age);
    if (tripped < run.size() && !LiftEscaper(level)) break;
    if (tripped == run.size() && age >= 2 && level.trace[age] == level.trace[age - 2])
      level.period = 2;
  }
  if (level.sites.size() > level.older_sites && IsNewestLost(level)) return false;
  if (age < kHorizon) return true;
  for (int period = 1; period < kHorizon && level.period == 0; ++period) {
    if (level.trace[age] == level.trace[age - period]) level.period = period;
  }
  return true;
}

// Takes away a few cells that have reached the edge on their own, as a glider does.
bool Placer::LiftEscaper(Level& level) {
  SquareRows& cells = level.trace[level.end - level.start];
  static const SquareRows kEdge = EdgeOfSquare();
  SquareRows escaper;
  uint64_t at_edge = 0;
  uint64_t lost = 0;
  for (int y = 0; y < kSquareSide; ++y) {
    at_edge |= escaper[y] = cells[y] & kEdge[y];
    lost |= (cells[y] ^ level.parts[y]) & level.watched[y] & ~kEdge[y];
  }
  if (at_edge == 0 || lost != 0) return false;
  SquareRows rest = cells;
  TakeCluster(rest, escaper);
  const int population = PopulationOf(escaper);
  if (population > kLargestEscaper) return false;
  cells = rest;
  level.escapes.push_back({level.end, population});
  return true;
}

bool Placer::IsNewestLost(const Level& level) const {
  const Site& site = level.sites.back();
  const int age = level.end - level.start;
  const auto trace = std::span(level.trace).first(std::min(age, Repertoire::kLongestRecovery) + 1);
  if (repertoire_.RecoveryIn(site, trace) != 0) return false;
  if (age >= Repertoire::kLongestRecovery || level.period != 0) return true;
  // Something else may have gone wrong first, which a further part could still prevent.
  const Pose& pose = repertoire_.pose(site);
  PartRows changed{};
  for (int y = 0; y < pose.height; ++y)
    changed[y] = (trace.back()[site.y + y] >> site.x ^ pose.cells[y]) & pose.zone[y];
  return Meets(changed, site, pose.height, level.watched);
}

bool Placer::AreWhole(const Level& level, int generation) const {
  return std::ranges::all_of(level.sites, [&](const Site& site) {
    return repertoire_.IsWhole(site, level.At(generation));
  });
}

bool Placer::MakesNoDifference(size_t depth) const {
  const Level& parent = levels_[depth - 1];
  const Level& level = levels_[depth];
  int generation = std::max(parent.end, level.end);
  for (const Level* one : {&parent, &level}) {
    if (one->period == 0) generation = std::min(generation, one->end);
  }
  const SquareRows& without = parent.At(generation);
  const SquareRows& with = level.At(generation);
  uint64_t differences = 0;
  for (int y = 0; y < kSquareSide; ++y)
    differences |= with[y] ^ (without[y] | (level.parts[y] ^ parent.parts[y]));
  return differences == 0 && parent.EscapedBy(generation) == level.EscapedBy(generation);
}

// Makes the level below `depth` from the first of `contacts`, and says whether it is worth a visit.
// The rest are all those that come after it in that generation.
bool Placer::Branch(size_t depth, int generation, std::span<const Contact> contacts) {
  const Level& parent = levels_[depth];
  Level& level = levels_[depth + 1];
  const Site first = contacts.front().site;
  const Pose& first_pose = repertoire_.pose(first);
  const bool is_rare =
      std::ranges::all_of(std::ranges::equal_range(contacts, first, {}, &Contact::site),
                          [](const Contact& way) { return way.approach->is_rare; });
  level.rare_approaches = parent.rare_approaches + int{is_rare};
  level.sites = parent.sites;
  level.older_sites = parent.sites.size();
  level.sites.push_back(first);
  // Of placements that are images of each other, the least stands for all.
  if (plan_.is_symmetric || depth == 0) {
    for (const SquareCopy& copy : plan_.symmetries) {
      const Site image = ImageOf(first, first_pose, copy);
      if (image < first) return false;
      if (plan_.is_symmetric && std::ranges::count(level.sites, image) == 0)
        level.sites.push_back(image);
    }
  }
  level.parts = parent.parts;
  level.watched = parent.watched;
  level.trace[0] = parent.At(generation);
  SquareRows& taken = level.crowding[generation % 2].more;
  taken = parent.crowding[generation % 2].more;
  for (const Site& site : std::span(level.sites).subspan(level.older_sites)) {
    const auto ways = std::ranges::equal_range(contacts, site, {}, &Contact::site);
    const Pose& pose = repertoire_.pose(site);
    if (ways.empty() || Meets(pose.zone, site, pose.height, taken)) return false;
    PartRows anchor = pose.zone;
    for (const Contact& way : ways) {
      for (size_t y = 0; y < anchor.size(); ++y) anchor[y] &= way.approach->anchor[y];
    }
    for (int y = 0; y < pose.height; ++y) {
      level.parts[site.y + y] |= uint64_t{pose.cells[y]} << site.x;
      level.trace[0][site.y + y] |= uint64_t{pose.cells[y]} << site.x;
      level.watched[site.y + y] |= uint64_t{anchor[y]} << site.x;
      taken[site.y + y] |= uint64_t{pose.zone[y]} << site.x;
    }
  }
  level.start = generation;
  level.escapes = parent.escapes;
  std::erase_if(level.escapes, [&](const Escape& one) { return one.generation > generation; });
  return Run(level) && !MakesNoDifference(depth + 1);
}

void Placer::Visit(size_t depth) {
  Level& level = levels_[depth];
  if (nodes_ != nullptr && depth > 0) nodes_->push_back(path_);
  if (nodes_ == nullptr && depth > 0 && depth >= route_.size()) Note(depth);
  if (depth == deepest_ || (nodes_ != nullptr && nodes_->size() >= enough_nodes_)) return;
  status_ = interrupt_.Check();
  Crowding& first = level.crowding[level.start % 2];
  if (depth == 0) {
    first = CrowdingBefore(plan_.pattern);
  } else {
    first.one = levels_[depth - 1].crowding[level.start % 2].one;
    first.two = levels_[depth - 1].crowding[level.start % 2].two;
  }
  uint32_t branch = 0;
  const int end = std::min(level.end, level.start + plan_.wait + 1);
  for (int generation = level.start; generation < end && status_.ok(); ++generation) {
    repertoire_.FindContacts(level.At(generation), level.crowding[generation % 2],
                             level.crowding[1 - generation % 2],
                             level.rare_approaches < plan_.most_rare_approaches, level.contacts);
    VisitBranches(depth, generation, branch);
    if (depth < route_.size() && branch > route_[depth]) return;
  }
}

void Placer::VisitBranches(size_t depth, int generation, uint32_t& branch) {
  Level& level = levels_[depth];
  std::ranges::sort(level.contacts, {}, &Contact::site);
  // Parts that are touched in one generation are added in order.
  Site last{-1, 0, 0};
  if (depth > 0 && generation == level.start) last = level.sites[level.older_sites];
  for (size_t i = 0; i < level.contacts.size() && status_.ok(); ++i) {
    if (level.contacts[i].site <= last) continue;
    last = level.contacts[i].site;
    path_.push_back(branch++);
    if ((depth >= route_.size() || route_[depth] == path_.back()) &&
        Branch(depth, generation, std::span(level.contacts).subspan(i)))
      Visit(depth + 1);
    path_.pop_back();
  }
}

void Placer::Note(size_t depth) {
  const Level& level = levels_[depth];
  int generation = level.end;
  if (level.period != 0) {
    while (generation > level.end - level.period && !AreWhole(level, generation)) --generation;
    if (generation > level.end - level.period) Keep(KeyOfSettled(level, generation), depth, 0);
  } else if (depth <= kMostPartsThatGoOn) {
    int rest = 0;
    for (; generation > level.start + 1 && rest < kLeastRest; --generation)
      rest = AreWhole(level, generation) ? rest + 1 : 0;
    if (rest == kLeastRest) Keep(generation, depth, generation + kLeastRest);
  }
}

void Placer::Keep(uint64_t key, size_t depth, int whole_until) {
  const std::vector<Site>& sites = levels_[depth].sites;
  Draft draft{static_cast<int>(depth), 0, 0, {}, whole_until};
  Box bounds = plan_.bounds;
  for (const Site& site : sites) {
    const Pose& pose = repertoire_.pose(site);
    draft.cells += std::ssize(pose.places);
    bounds.Include(Box{1, 1, pose.width - 1, pose.height - 1}.MovedBy(site.x, site.y));
  }
  draft.area = bounds.width() * bounds.height();
  const auto known = drafts_.find(key);
  // Most are worse even before their cells are listed.
  if (known != drafts_.end() && known->second < draft) return;
  for (const Site& site : sites)
    AppendMoved(repertoire_.pose(site).places, BoardCell(site.x + 1, site.y + 1), draft.places);
  std::ranges::sort(draft.places);
  if (known == drafts_.end() || draft < known->second) drafts_[key] = std::move(draft);
}

uint64_t Placer::KeyOfSettled(const Level& level, int generation) {
  SquareRows ash = level.At(generation);
  for (int y = 0; y < kSquareSide; ++y) ash[y] ^= level.parts[y];
  const int population = PopulationOf(ash);
  const uint64_t of_debris = Mixed(Mixed(0, level.period), level.EscapedBy(level.end));
  // An oscillator that needs the parts must not be taken for ash with its period.
  if (population > kMostCellsOfAsh) return Mixed(of_debris, level.period > 2 ? population : 0);
  uint64_t key = Mixed(of_debris, UINT64_MAX);
  int objects = 0;
  for (int y = 0; y < kSquareSide; ++y) {
    while (ash[y] != 0) {
      if (++objects > kMostObjectsOfAsh && level.period <= 2) return Mixed(of_debris, 0);
      SquareRows cluster{};
      cluster[y] = uint64_t{1} << std::countr_zero(ash[y]);
      TakeCluster(ash, cluster);
      key += Mixed(0, KeyOfShape(cluster));
    }
  }
  return key;
}

}  // namespace lifescope
