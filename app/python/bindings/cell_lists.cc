// A pattern's cells, one by one in reading order.

#include <algorithm>

#include "base/numbers.h"
#include "python/bindings/bindings.h"

namespace lifescope::python {
namespace {

// Python takes over 100 bytes for each.
constexpr int64_t kMostListedCells = 20'000'000;

using StatedCell = std::pair<Point, int>;

// Python takes these a piece at a time, so that it can see to signals and other threads between.
struct CellList {
  std::span<const StatedCell> Part(size_t first, size_t count) const {
    const auto rest = std::span(*cells).subspan(std::min(first, cells->size()));
    return rest.first(std::min(count, rest.size()));
  }

  std::vector<StatedCell> Piece(size_t first, size_t count) const {
    const std::span part = Part(first, count);
    return {part.begin(), part.end()};
  }

  py::list Numbers(size_t first, size_t count, bool with_states) const {
    py::list numbers;
    for (const auto& [cell, state] : Part(first, count)) {
      numbers.append(cell.x);
      numbers.append(cell.y);
      if (with_states) numbers.append(state);
    }
    return numbers;
  }

  // Scripts keep these in files, so it must be just the number that Golly gives.
  int32_t GollyHash(const Point& corner, bool with_states) const {
    uint32_t hash = 31415962;
    const auto fold = [&](const BigInt& number) {
      hash = hash * 1000003 ^ static_cast<uint32_t>(number.ToInt64().value_or(0));
    };
    for (const auto& [cell, state] : *cells) {
      fold(cell.y - corner.y);
      fold(cell.x - corner.x);
      if (with_states) fold(state);
    }
    return static_cast<int32_t>(hash);
  }

  std::shared_ptr<const std::vector<StatedCell>> cells;
};

absl::StatusOr<CellList> CellsInReadingOrder(const Snapshot& pattern, const std::stop_token& stop) {
  if (pattern.Population() > kMostListedCells) {
    return absl::OutOfRangeError("a list may have up to " + WithCommas(kMostListedCells) +
                                 " cells, and this pattern has " + ShortForm(pattern.Population()) +
                                 "; crop it first");
  }
  std::vector<StatedCell> cells;
  cells.reserve(Narrow<size_t>(pattern.Population()));
  pattern.ForEachState([&](const Point& cell, int state) {
    cells.emplace_back(cell, state);
    return !stop.stop_requested();
  });
  // An exception is the only way out of a sort.
  struct Stopped {};
  try {
    std::ranges::sort(cells, [&](const StatedCell& a, const StatedCell& b) {
      if (stop.stop_requested()) throw Stopped();
      return std::tie(a.first.y, a.first.x) < std::tie(b.first.y, b.first.x);
    });
  } catch (const Stopped&) {
    cells.clear();
  }
  if (stop.stop_requested()) return absl::CancelledError("stopped");
  return CellList{std::make_shared<const std::vector<StatedCell>>(std::move(cells))};
}

}  // namespace

void BindCellLists(py::module_& module) {
  py::class_<CellList>(module, "CellList", NoConstructor())
      .def("size", [](const CellList& list) { return list.cells->size(); })
      .def("piece", &CellList::Piece)
      .def("numbers", &CellList::Numbers)
      .def("golly_hash", &CellList::GollyHash);
  module.def("list_cells", [](const Snapshot& pattern) {
    return StartJob(BriefIf(IsSmall(pattern)), [=](const Job::Context& context) {
      return CellsInReadingOrder(pattern, context.stop);
    });
  });
}

}  // namespace lifescope::python
