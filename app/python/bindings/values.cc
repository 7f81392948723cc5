// Rules and snapshots, and the questions that they answer by themselves.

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
  std::vector<StatedCell> Piece(size_t first, size_t count) const {
    const auto rest = std::span(*cells).subspan(std::min(first, cells->size()));
    return {rest.begin(), rest.begin() + static_cast<ptrdiff_t>(std::min(count, rest.size()))};
  }

  std::shared_ptr<const std::vector<StatedCell>> cells;
};

template <typename Ask>
auto Asked(const Snapshot& pattern, Ask ask) {
  if (IsSmall(pattern)) return ask();
  decltype(ask()) answer{};
  WithoutGil([&] { answer = ask(); });
  return answer;
}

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

void BindRule(py::module_& module) {
  py::class_<Rule>(module, "Rule", NoConstructor())
      .def("notation", &Rule::ToString)
      .def("family", [](const Rule& rule) { return static_cast<int>(rule.family()); })
      .def("states", &Rule::states)
      .def("range", &Rule::range)
      .def("is_hexagonal", [](const Rule& rule) { return rule.lattice().is_hexagonal(); })
      .def("allowed_shift", [](const Rule& rule,
                               const Point& offset) { return rule.lattice().AllowedShift(offset); })
      .def("has_symmetry",
           [](const Rule& rule, int turn) { return rule.HasSymmetry(Symmetry{turn}); })
      .def("strobes", &Rule::Strobes)
      .def("state_name", &Rule::StateName)
      .def("state_colour", &Rule::StateColour)
      .def("grid_size",
           [](const Rule& rule) { return std::pair(rule.grid().width, rule.grid().height); })
      .def("warnings",
           [](const Rule& rule) {
             return std::vector(rule.warnings().begin(), rule.warnings().end());
           })
      .def("shift_onto_grid",
           [](const Rule& rule, const Rect& box) {
             const absl::StatusOr<Point> shift = rule.ShiftOntoGrid(box);
             return shift.ok() ? std::optional(*shift) : std::nullopt;
           })
      .def("hash_of_table", [](const Rule& rule) { return std::hash<Rule::Table>()(rule.table()); })
      .def("acts_like", [](const Rule& a, const Rule& b) { return a == b; });
  module.def("parse_rule", [](const std::string& text, const std::filesystem::path& folder) {
    return StartJob(Length::kUnknown, [=](const Job::Context& context) -> absl::StatusOr<Rule> {
      ASSIGN_OR_RETURN(Rule rule,
                       Rule::Parse(text, {.pattern_folder = folder, .stop = context.stop}));
      // This counts the rule's tables against the budget.
      RETURN_IF_ERROR(context.universe.ChangeRule({}, rule, context.stop).status());
      return rule;
    });
  });
}

}  // namespace

void BindValues(py::module_& module) {
  BindRule(module);
  py::class_<CellList>(module, "CellList", NoConstructor()).def("piece", &CellList::Piece);
  py::class_<Snapshot>(module, "Snapshot", NoConstructor())
      .def("rule", [](const Snapshot& self) { return self.rule(); })
      .def("generation", &Snapshot::generation)
      .def("with_rule", &Snapshot::WithRule)
      .def("with_generation", &Snapshot::WithGeneration)
      .def("is_empty", &Snapshot::IsEmpty)
      .def("state_at", &Snapshot::StateAt)
      .def("population",
           [](const Snapshot& self) { return Asked(self, [&] { return self.Population(); }); })
      .def("bounds",
           [](const Snapshot& self) { return Asked(self, [&] { return self.Bounds(); }); })
      .def("hash",
           [](const Snapshot& self) { return Asked(self, [&] { return self.HashOfCells(); }); })
      .def("has_same_cells",
           [](const Snapshot& self, const Snapshot& other) {
             return Asked(self, [&] { return self.HasSameCells(other); });
           })
      .def("cells", [](const Snapshot& self) {
        return StartJob(BriefIf(IsSmall(self)), [=](const Job::Context& context) {
          return CellsInReadingOrder(self, context.stop);
        });
      });
  module.attr("EMPTY") = Snapshot();
}

}  // namespace lifescope::python
