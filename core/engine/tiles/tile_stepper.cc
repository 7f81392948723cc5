#include "engine/tiles/tile_stepper.h"

#include <algorithm>
#include <bit>
#include <limits>

#include "base/box.h"
#include "base/status.h"
#include "engine/tiles/tile_loading.h"
#include "tree/access.h"
#include "tree/algebra.h"
#include "tree/assembly.h"
#include "tree/queries.h"
#include "tree/tree_builder.h"

namespace lifescope {
namespace {

// Tiles lose nothing by returning often, and their caller can then show progress.
constexpr Seconds kLongestSlice{0.05};
constexpr int kWidthLevel = std::countr_zero(unsigned{kTileWidth});
constexpr int kHeightLevel = std::countr_zero(unsigned{kTileHeight});
constexpr int kSquaresInTile = kTileHeight / kSquareSide;
static_assert(kTileWidth == kSquareSide);

Seconds CostOfStrip(Engine& engine, const Snapshot& pattern) {
  const Circuit& circuit = *engine.Compile(pattern.rule(), pattern.generation()).circuits[0];
  return Seconds(32e-9 + 3e-9 * static_cast<double>(circuit.gates.size()));
}

// They must not be empty.
Box BoundsOfRows(const StripRows& rows) {
  uint64_t columns = 0;
  for (const uint64_t row : rows) columns |= row;
  int top = 0;
  int bottom = kStripHeight;
  while (rows[top] == 0) ++top;
  while (rows[bottom - 1] == 0) --bottom;
  return {std::countr_zero(columns), top, kStripWidth - std::countl_zero(columns), bottom};
}

}  // namespace

size_t TileStepper::MaxSquares(const Engine& engine) {
  return BitTiles::MaxTiles(*engine.store()) * kSquaresInTile;
}

Seconds TileStepper::GuessCost(Engine& engine, const Snapshot& pattern) {
  // Not all its strips are active, and Hashlife gains less from a second thread.
  return CostOfStrip(engine, pattern) * (engine.pool().thread_count() > 1 ? 1.3 : 2);
}

absl::StatusOr<std::unique_ptr<TileStepper>> TileStepper::Create(Engine& engine,
                                                                 const Snapshot& from,
                                                                 const Interrupt& interrupt) {
  // In a sparse pattern, a square as high as a tile needs about as many tiles as would fill it.
  const size_t most_squares = BitTiles::MaxTiles(*engine.store()) / kSquaresInTile;
  if (!from.IsEmpty() && CountSquares(*SnapshotAccess::StoreOf(from), SnapshotAccess::TreeOf(from),
                                      kHeightLevel, most_squares) >= most_squares) {
    return TooLargeForTiles();
  }
  ASSIGN_OR_RETURN(Mapping bits, Mapping::Reserve(BitTiles::BytesToReserve(*engine.store())));
  auto stepper = std::make_unique<TileStepper>(engine, from, std::move(bits));
  RETURN_IF_ERROR(stepper->Load(from, interrupt));
  return stepper;
}

TileStepper::TileStepper(Engine& engine, const Snapshot& from, Mapping bits)
    : engine_(engine),
      rule_(from.rule()),
      generation_(from.generation()),
      tiles_(engine.store(), engine.kernel(), std::move(bits)),
      schedule_(tiles_, engine.kernel()),
      cost_of_strip_(CostOfStrip(engine, from)) {}

absl::Status TileStepper::Load(const Snapshot& from, const Interrupt& interrupt) {
  const auto load = [&](const NodeStore& store, const Planes& leaves, int64_t x, int64_t y) {
    ASSIGN_OR_RETURN(const TileId id,
                     tiles_.FindOrAdd({y >> kHeightLevel, x >> kWidthLevel}, interrupt));
    static_assert(kLeafSide == kStripHeight);
    const auto strip = static_cast<int>((y & (kTileHeight - 1)) / kStripHeight);
    StripRows rows = tiles_.Read(id, present_, strip);
    for (int row = 0; row < kStripHeight; ++row)
      rows[row] |= uint64_t{store.leaf(leaves[0]).rows[row]} << (x & kLeafSide);
    // The other buffer stands for an empty past, from which each live cell is indeed a change.
    tiles_.Write(id, present_, strip, rows);
    return absl::OkStatus();
  };
  ASSIGN_OR_RETURN(anchor_, LoadLeaves(from, load));
  for (TileId id = 1; id < tiles_.end(); ++id) schedule_.Add(id);
  next_cleanup_ = 2 * tiles_.size() + 16;
  return absl::OkStatus();
}

absl::Status TileStepper::Plan(const Interrupt& interrupt) {
  if (tiles_.size() >= next_cleanup_) {
    for (TileId id = 1; id < tiles_.end(); ++id) {
      if (!schedule_.Holds(id)) tiles_.RemoveIfEmpty(id);
    }
    next_cleanup_ = tiles_.size() * 5 / 4 + 16;
  }
  RETURN_IF_ERROR(schedule_.Plan(interrupt));
  // Each generation passes a few cache lines between threads.
  constexpr Seconds kLeastForThread{4e-6};
  const ThreadPool& pool = engine_.pool();
  const auto threads = static_cast<double>(pool.thread_count());
  schedule_.Divide(static_cast<int>(
      pool.shares_eagerly() ? threads
                            : std::clamp(CostOfGeneration() / kLeastForThread, 1.0, threads)));
  return absl::OkStatus();
}

int TileStepper::RunSome(const CircuitPair& circuits, int64_t most, ThreadPool::Team& team) {
  constexpr Seconds kBetweenChecks{0.002};
  constexpr Seconds kLeastShared{20e-6};
  const Seconds generation = CostOfGeneration();
  const int generations = static_cast<int>(std::min<int64_t>(
      {most, schedule_.generations_left(), static_cast<int64_t>(kBetweenChecks / generation) + 1}));
  const Seconds expected = generation * generations;
  const bool share =
      schedule_.bands() > 1 && (engine_.pool().shares_eagerly() ||
                                (team.WorthWaking(generation * static_cast<double>(most)) &&
                                 expected >= kLeastShared && sharing_.ShouldShare()));
  const bool count = generations == most && std::exchange(counted_, false);

  const Stopwatch stopwatch;
  const int threads = share ? std::min(schedule_.bands(), team.Assemble()) : 1;
  schedule_.Run(circuits, generations, count, team, threads);
  if (threads > 1) {
    sharing_.RecordShared(stopwatch.Elapsed(), expected);
  } else {
    sharing_.RecordAlone(stopwatch.Elapsed(), expected);
  }
  present_ = (present_ + generations) % 2;
  return generations;
}

absl::Status TileStepper::Step(const BigInt& most, Seconds pace, const Interrupt& interrupt) {
  const Seconds slice = std::min(pace, kLongestSlice);
  const Stopwatch stopwatch;
  const CircuitPair circuits = engine_.Compile(rule_, generation_).circuits;
  const int64_t limit = most.ToInt64().value_or(std::numeric_limits<int64_t>::max());
  ThreadPool::Team team(engine_.pool());
  absl::Status status;
  int64_t done = 0;
  while (status.ok()) {
    if (schedule_.generations_left() == 0) status = Plan(interrupt);
    if (!status.ok()) break;
    if (schedule_.tiles().empty()) {
      // The pattern has period 1 or 2, so any distance can be skipped.
      present_ ^= int{(most - done).Bit(0)};
      generation_ += most;
      return absl::OkStatus();
    }
    done += RunSome({circuits[done % 2], circuits[1 - done % 2]}, limit - done, team);
    if (done == limit || stopwatch.Elapsed() >= slice) break;
    status = interrupt.Check();
  }
  generation_ += done;
  return status;
}

BigInt TileStepper::Population() {
  counted_ = true;
  int64_t population = 0;
  for (TileId id = 1; id < tiles_.end(); ++id) population += tiles_.PopulationOf(id, present_);
  return population;
}

std::optional<Rect> TileStepper::Bounds() {
  const auto box_of = [&](TileId id, int first_strip, int end_strip) {
    const auto [y, x] = tiles_.place(id);
    return Box{0, int64_t{first_strip} * kStripHeight, kTileWidth,
               int64_t{end_strip} * kStripHeight}
        .MovedBy(x * kTileWidth, y * kTileHeight);
  };
  const auto live_box_of = [&](TileId id) {
    const unsigned live = tiles_.LiveStripsOf(id, present_);
    return live == 0 ? Box()
                     : box_of(id, std::countr_zero(live), static_cast<int>(std::bit_width(live)));
  };
  Box outer;
  for (TileId id = 1; id < tiles_.end(); ++id) outer.Include(live_box_of(id));
  // Only the strips that touch that box's edge need to be read.
  const Box inner = outer.GrownBy(-1);
  Box bounds;
  for (TileId id = 1; id < tiles_.end(); ++id) {
    if (inner.Holds(live_box_of(id))) continue;
    for (unsigned live = tiles_.LiveStripsOf(id, present_); live != 0; live &= live - 1) {
      const int strip = std::countr_zero(live);
      if (const Box box = box_of(id, strip, strip + 1); !inner.Holds(box))
        bounds.Include(BoundsOfRows(tiles_.Read(id, present_, strip)).MovedBy(box.left, box.top));
    }
  }
  return BoundsFromAnchor(bounds, anchor_);
}

absl::StatusOr<Snapshot> TileStepper::Capture(const Interrupt& interrupt) {
  constexpr size_t kGroup = 64;  // In squares.
  TreeBuilder builder(engine_.store(), interrupt);
  std::vector<PlacedSquare> squares;
  std::vector<Leaf> leaves(kGroup * 4);
  const size_t end = size_t{tiles_.end()} * kSquaresInTile;
  for (size_t first = kSquaresInTile; first < end && builder.ok(); first += kGroup) {
    const size_t count = std::min(kGroup, end - first);
    const auto tile_of = [&](size_t i) {
      return static_cast<TileId>((first + i) / kSquaresInTile);
    };
    const auto square_in_tile = [&](size_t i) {
      return static_cast<int>((first + i) % kSquaresInTile);
    };
    for (size_t i = 0; i < count; ++i) {
      for (int half = 0; half < 2; ++half) {
        const StripRows rows = tiles_.Read(tile_of(i), present_, 2 * square_in_tile(i) + half);
        Leaf* west = &leaves[4 * i + (half == 0 ? kNw : kSw)];
        for (int y = 0; y < kLeafSide; ++y) {
          west[0].rows[y] = static_cast<uint32_t>(rows[y]);
          west[1].rows[y] = static_cast<uint32_t>(rows[y] >> kLeafSide);
        }
      }
    }
    std::array<NodeId, kGroup * 4> leaf_ids{};
    builder.MakeLeaves(std::span(leaves).first(count * 4), leaf_ids);
    const auto quads = std::bit_cast<std::array<Quad, kGroup>>(leaf_ids);
    std::array<NodeId, kGroup> ids{};
    builder.JoinAll(std::span(quads).first(count), ids);
    for (size_t i = 0; i < count; ++i) {
      const auto [y, x] = tiles_.place(tile_of(i));
      if (ids[i] != NodeId::kEmpty)
        squares.push_back({x, y * kSquaresInTile + square_in_tile(i), ids[i]});
    }
  }
  const Tree tree = Assemble(builder, std::move(squares), kSquareLevel);
  return builder.Finish(Shifted(builder, tree, anchor_), rule_, generation_);
}

}  // namespace lifescope
