#include "engine/tiles/byte_tile_stepper.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstring>
#include <limits>

#include "base/brent.h"
#include "base/geometry.h"
#include "base/status.h"
#include "engine/tiles/tile_loading.h"
#include "rules/rule_definition.h"
#include "tree/assembly.h"
#include "tree/state_algebra.h"

namespace lifescope {
namespace {

constexpr int kLeastTileLevel = 6;
constexpr int kLandmarkBuffer = 2;
// Short runs on a finite grid are not worth watching for a recurrence.
constexpr int64_t kFirstLandmarkStep = 64;
// In cells. Less would not pay for keeping track of each tile's bounds.
constexpr int kLeastUsefulTrim = 4;

int BuffersFor(const Rule& rule) { return rule.grid().IsFinite() ? 3 : 2; }

// With room for a kernel to overrun each row. It is not a power of two, so that the cells of a
// column do not compete for one set of the cache.
ptrdiff_t ScratchStride(int width) { return ptrdiff_t{width / kByteRun + 3} * kByteRun; }

}  // namespace

int ByteTileStepper::TileLevel(const Rule& rule) {
  // Each tile reads a margin as wide as the rule reaches, which should be a small share of it.
  return std::clamp(static_cast<int>(std::bit_width(static_cast<unsigned>(rule.range() - 1))) + 2,
                    kLeastTileLevel, 10);
}

size_t ByteTileStepper::MaxTiles(const Engine& engine, const Rule& rule) {
  return ByteTiles::MaxTiles(engine, TileLevel(rule), BuffersFor(rule));
}

Seconds ByteTileStepper::GuessCost(Engine& engine, const Snapshot& pattern) {
  const int side = 1 << TileLevel(pattern.rule());
  // Most tiles are only partly active.
  return engine.Compile(pattern.rule(), 0).bytes->CostOfCell(side) * side * side / 2;
}

absl::StatusOr<std::unique_ptr<ByteTileStepper>> ByteTileStepper::Create(
    Engine& engine, const Snapshot& from, const Interrupt& interrupt) {
  const Rule& rule = from.rule();
  const size_t bytes = ByteTiles::BytesToReserve(engine, TileLevel(rule), BuffersFor(rule));
  ASSIGN_OR_RETURN(Mapping memory, Mapping::Reserve(bytes));
  auto stepper = std::make_unique<ByteTileStepper>(engine, from, std::move(memory));
  RETURN_IF_ERROR(stepper->Load(from, interrupt));
  RETURN_IF_ERROR(stepper->MakeScratch(interrupt));
  return stepper;
}

ByteTileStepper::ByteTileStepper(Engine& engine, const Snapshot& from, Mapping memory)
    : engine_(engine),
      kernel_(engine.kernel().bytes),
      rule_(from.rule()),
      byte_rule_(engine.Compile(rule_, 0).bytes),
      cost_of_cell_(byte_rule_->CostOfCell(1 << TileLevel(rule_))),
      generation_(from.generation()),
      grid_(BoxOf(rule_.grid())),
      seams_(SeamsOf(rule_.grid(), rule_.range())),
      tiles_(engine, TileLevel(rule_), BuffersFor(rule_), std::move(memory)),
      scratch_memory_(engine.store().get(), size_t{16} << 20) {
  const int64_t x = -Narrow(TreeCentre().x);
  const int64_t y = -Narrow(TreeCentre().y);
  grid_ = grid_.MovedBy(x, y);
  for (int i = 0; i < 4; ++i) parities_[i] = rule_.lattice().ParityAt(i % 2 - x, i / 2 - y);
  for (Seam& seam : seams_) {
    seam.outside = seam.outside.MovedBy(x, y);
    seam.inside = seam.inside.MovedBy(x, y);
  }
}

absl::Status ByteTileStepper::Load(const Snapshot& from, const Interrupt& interrupt) {
  if (RuleAccess::DefinitionOf(rule_).FillsEmptySpace()) changes_.push_back(grid_);
  const auto load = [&](const NodeStore& store, const Planes& leaves, int64_t x, int64_t y) {
    ASSIGN_OR_RETURN(const TileId id, tiles_.FindOrAdd({x, y}, interrupt));
    const Box& box = tiles_.box(id);
    UnpackLeaves(store, leaves, tiles_.cells(id, current_).At(x - box.left, y - box.top),
                 tiles_.side());
    return absl::OkStatus();
  };
  ASSIGN_OR_RETURN(anchor_, LoadLeaves(from, load));
  for (TileId id = 0; id < tiles_.end(); ++id) {
    tiles_.NoteChange(id, current_, {0, 0, tiles_.side(), tiles_.side()});
    changes_.push_back(tiles_.BoundsOf(id, current_));
  }
  next_cleanup_ = 2 * tiles_.size() + 16;
  return absl::OkStatus();
}

absl::Status ByteTileStepper::MakeScratch(const Interrupt& interrupt) {
  const int side = tiles_.side();
  const int seen_side = side + 2 * rule_.range();
  const size_t before = ScratchStride(seen_side) * seen_side;
  const size_t after = ScratchStride(side) * side;
  const size_t for_kernel = byte_rule_->ScratchBytes(side);
  // Threads for which there is no room stay out of it.
  const size_t bytes = before + after + for_kernel;
  RETURN_IF_ERROR(scratch_memory_.Grow(bytes, interrupt));
  do {
    scratch_.push_back({std::vector<uint8_t>(before), std::vector<uint8_t>(after),
                        std::vector<uint32_t>(for_kernel / sizeof(uint32_t))});
  } while (scratch_.size() < engine_.pool().thread_count() && scratch_memory_.TryGrow(bytes));
  return absl::OkStatus();
}

absl::Status ByteTileStepper::ScheduleAround(const Box& changed, const Interrupt& interrupt) {
  absl::Status status;
  tiles_.ForEachPart(changed.GrownBy(rule_.range()).Within(grid_), [&](const Box& part) {
    const TileId* found = tiles_.Find(part);
    if (found == nullptr) {
      if (status.ok()) status = tiles_.FindOrAdd(part, interrupt).status();
      if (!status.ok()) return;
      found = tiles_.Find(part);
    }
    if (*found >= job_of_tile_.size()) job_of_tile_.resize(tiles_.end());
    uint32_t& job = job_of_tile_[*found];
    if (job == 0) {
      jobs_.push_back({*found, part});
      job = static_cast<uint32_t>(jobs_.size());
    }
    jobs_[job - 1].area.Include(part);
  });
  return status;
}

absl::Status ByteTileStepper::PlanGeneration(const Interrupt& interrupt) {
  const Box far_from_edges = grid_.GrownBy(-rule_.range());
  for (const Box& changed : changes_) {
    RETURN_IF_ERROR(ScheduleAround(changed, interrupt));
    if (far_from_edges.Holds(changed)) continue;
    for (const Seam& seam : seams_) {
      const Box part = changed.Within(seam.inside);
      if (!part.empty()) RETURN_IF_ERROR(ScheduleAround(seam.Outward(part), interrupt));
    }
  }
  if (tiles_.size() >= next_cleanup_) RemoveEmptyTiles();
  if (byte_rule_->spread() + kLeastUsefulTrim <= rule_.range()) {
    for (Job& job : jobs_) TrimToSpread(job);
  }
  return absl::OkStatus();
}

// Leaves out the cells that were empty, and that are too far from any others to be born.
void ByteTileStepper::TrimToSpread(Job& job) {
  const Box seen = job.area.GrownBy(rule_.range());
  if (!seams_.empty() && !grid_.Holds(seen)) return;
  Box occupied;
  tiles_.ForEachPart(seen, [&](const Box& part) {
    const TileId* id = tiles_.Find(part);
    if (id != nullptr) occupied.Include(tiles_.BoundsOf(*id, current_).Within(part));
  });
  Box needed = tiles_.BoundsOf(job.tile, 1 - current_).Within(job.area);
  if (!occupied.empty()) needed.Include(occupied.GrownBy(byte_rule_->spread()).Within(job.area));
  job.area = needed;
}

void ByteTileStepper::RemoveEmptyTiles() {
  job_of_tile_.resize(tiles_.end());
  for (TileId id = 0; id < tiles_.end(); ++id) {
    if (job_of_tile_[id] == 0) tiles_.RemoveIfEmpty(id);
  }
  next_cleanup_ = tiles_.size() * 5 / 4 + 16;
}

void ByteTileStepper::ReadAcrossSeams(const Box& area, ByteRows out) const {
  for (const Seam& seam : seams_) {
    const Box part = area.Within(seam.outside);
    if (part.empty()) continue;
    const ByteRows to = out.From(part.left - area.left, part.top - area.top);
    const Box source = seam.Inward(part);
    if (seam.symmetry == Symmetry::kIdentity) {
      tiles_.Read(source, current_, to);
      continue;
    }
    // A join that turns is one cell deep, and only rules with the smallest tiles can have one.
    std::array<uint8_t, (1 << kLeastTileLevel) + 2> line;
    const int64_t length = source.width() * source.height();
    tiles_.Read(source, current_, {line.data(), source.width()});
    const bool across = part.width() > 1;
    if (across ? NegatesX(seam.symmetry) : NegatesY(seam.symmetry)) {
      std::reverse(line.begin(), line.begin() + length);
    }
    for (int64_t i = 0; i < length; ++i) *(across ? to.At(i, 0) : to.At(0, i)) = line[i];
  }
}

void ByteTileStepper::Compute(Job& job, bool odd_generation, Scratch& scratch) {
  if (job.area.empty()) return;
  const int reach = rule_.range();
  const Box& tile = tiles_.box(job.tile);
  const Box seen = job.area.GrownBy(reach);
  const Box local = job.area.MovedBy(-tile.left, -tile.top);
  ByteRows before = tiles_.cells(job.tile, current_).From(local.left, local.top);
  // Reading in place would also read past the rows' ends, into a buffer that is being written.
  if (!tile.Within(grid_).Holds(seen) || seen.bottom + 1 >= tile.bottom) {
    const ByteRows gathered{scratch.before.data(), ScratchStride(static_cast<int>(seen.width()))};
    tiles_.Read(seen, current_, gathered);
    if (!grid_.Holds(seen)) ReadAcrossSeams(seen, gathered);
    before = gathered.From(reach, reach);
  }
  const ByteRows after{scratch.after.data(), ScratchStride(tiles_.side())};
  const int corner_parity = parities_[local.left % 2 + local.top % 2 * 2];
  byte_rule_->Step(kernel_,
                   {before, after.From(local.left, local.top), static_cast<int>(local.width()),
                    static_cast<int>(local.height()), odd_generation, corner_parity},
                   scratch.for_kernel.data());
  job.area = kernel_.overwrite(after, tiles_.cells(job.tile, 1 - current_), local)
                 .MovedBy(tile.left, tile.top);
}

Seconds ByteTileStepper::ComputeSome(bool odd_generation, ThreadPool::Team& team) {
  constexpr int64_t kCellsOfOverhead = 512;
  constexpr Seconds kEnough{0.01};
  Job* const first = jobs_.data() + jobs_done_;
  size_t count = 0;
  Seconds work{};
  for (; jobs_done_ < jobs_.size() && (work < kEnough || count < scratch_.size()); ++jobs_done_) {
    const Box& area = first[count++].area;
    work += cost_of_cell_ * (area.width() * area.height() + kCellsOfOverhead);
  }
  team.ForEach(count, work, scratch_.size(),
               [&](size_t i, int thread) { Compute(first[i], odd_generation, scratch_[thread]); });
  return work;
}

void ByteTileStepper::FinishGeneration() {
  current_ = 1 - current_;
  // The second generation overwrites the starting one, which was not computed from anything. So it
  // must visit wherever that had cells.
  if (std::exchange(older_buffer_valid_, true)) changes_.clear();
  for (const Job& job : jobs_) {
    job_of_tile_[job.tile] = 0;
    if (job.area.empty()) continue;
    const Box& box = tiles_.box(job.tile);
    tiles_.NoteChange(job.tile, current_, job.area.MovedBy(-box.left, -box.top));
    changes_.push_back(job.area);
  }
  jobs_.clear();
  jobs_done_ = 0;
}

bool ByteTileStepper::MatchesLandmark(TileId id) const {
  return std::memcmp(tiles_.cells(id, current_).first, tiles_.cells(id, kLandmarkBuffer).first,
                     static_cast<size_t>(tiles_.side()) * tiles_.side()) == 0;
}

void ByteTileStepper::WatchForRecurrence() {
  ++steps_;
  const int64_t age = steps_ - landmark_step_;
  if (landmark_step_ != 0 && age % rule_.phases() == 0) {
    // A tile that differed last time most likely still does.
    TileId matches = 0;
    for (; matches < tiles_.end() && MatchesLandmark(last_mismatch_); ++matches) {
      last_mismatch_ = (last_mismatch_ + 1) % tiles_.end();
    }
    if (matches == tiles_.end()) period_ = age;
  }
  if (steps_ < kFirstLandmarkStep || !MovesLandmark(steps_)) return;
  landmark_step_ = steps_;
  for (TileId id = 0; id < tiles_.end(); ++id) {
    std::memcpy(tiles_.cells(id, kLandmarkBuffer).first, tiles_.cells(id, current_).first,
                static_cast<size_t>(tiles_.side()) * tiles_.side());
    tiles_.NoteChange(id, kLandmarkBuffer, tiles_.SummaryOf(id, current_).bounds);
  }
}

absl::Status ByteTileStepper::Step(const BigInt& most, Seconds pace, const Interrupt& interrupt) {
  // Tiles lose nothing by returning often, and their caller can then show progress.
  const Seconds slice = std::min(pace, Seconds(0.05));
  constexpr Seconds kWorkBetweenChecks{100e-6};
  if (period_ != 0 && most >= period_) {
    generation_ += most - most % period_;
    return absl::OkStatus();
  }
  const Stopwatch stopwatch;
  const int64_t limit = most.ToInt64().value_or(std::numeric_limits<int64_t>::max());
  const bool watching = rule_.grid().IsFinite() && period_ == 0;
  ThreadPool::Team team(engine_.pool());
  absl::Status status;
  int64_t done = 0;
  for (Seconds work{}; done < limit && status.ok() && (!watching || period_ == 0);) {
    if (changes_.empty()) {
      // The pattern has period 1 or 2, so any distance can be skipped.
      current_ ^= int{(most - done).Bit(0)};
      generation_ += most;
      return absl::OkStatus();
    }
    if (jobs_done_ == 0) status = PlanGeneration(interrupt);
    if (!status.ok()) break;
    work += ComputeSome(generation_.Bit(0) != (done % 2 == 1), team);
    if (jobs_done_ == jobs_.size()) {
      FinishGeneration();
      ++done;
      if (watching) WatchForRecurrence();
    }
    if (work < kWorkBetweenChecks) continue;
    work = {};
    if (done > 0 && stopwatch.Elapsed() >= slice) break;
    if (done < limit) status = interrupt.Check();
  }
  generation_ += done;
  return status;
}

BigInt ByteTileStepper::Population() {
  int64_t population = 0;
  for (TileId id = 0; id < tiles_.end(); ++id) {
    population += tiles_.SummaryOf(id, current_).population;
  }
  return population;
}

std::optional<Rect> ByteTileStepper::Bounds() {
  Box bounds;
  for (TileId id = 0; id < tiles_.end(); ++id) {
    bounds.Include(tiles_.BoundsOf(id, current_));
  }
  return BoundsFromAnchor(bounds, anchor_);
}

absl::StatusOr<Snapshot> ByteTileStepper::Capture(const Interrupt& interrupt) {
  TreeBuilder builder(engine_.store(), interrupt);
  const int plane_count = PlanesForStates(rule_.states());
  std::vector<Leaf> leaves(plane_count);
  std::array<std::vector<PlacedSquare>, kMaxPlanes> squares;
  for (TileId id = 0; id < tiles_.end() && builder.ok(); ++id) {
    const Box bounds = tiles_.SummaryOf(id, current_).bounds;
    if (bounds.empty()) continue;
    const Box& box = tiles_.box(id);
    for (int64_t y = bounds.top / kLeafSide * kLeafSide; y < bounds.bottom; y += kLeafSide) {
      for (int64_t x = bounds.left / kLeafSide * kLeafSide; x < bounds.right; x += kLeafSide) {
        PackLeaves(tiles_.cells(id, current_).At(x, y), tiles_.side(), leaves);
        Planes ids{};
        builder.MakeLeaves(leaves, ids);
        for (int i = 0; i < plane_count; ++i) {
          if (ids[i] == NodeId::kEmpty) continue;
          squares[i].push_back({(box.left + x) >> kLeafLevel, (box.top + y) >> kLeafLevel, ids[i]});
        }
      }
    }
  }
  PlaneTrees planes;
  for (int i = 0; i < plane_count; ++i) {
    planes[i] = Shifted(builder, Assemble(builder, std::move(squares[i]), kLeafLevel), anchor_);
  }
  return builder.Finish(planes, rule_, generation_);
}

}  // namespace lifescope
