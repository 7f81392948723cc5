// Rules and snapshots, and the questions that they answer by themselves.

#include "lifescope/library.h"
#include "python/bindings/bindings.h"

namespace lifescope::python {
namespace {

template <typename Ask>
auto Asked(const Snapshot& pattern, Ask ask) {
  if (IsSmall(pattern)) return ask();
  decltype(ask()) answer{};
  WithoutGil([&] { answer = ask(); });
  return answer;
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
           [](const Rule& rule, int turn) {
             return rule.lattice().Has(Symmetry{turn}) && rule.HasSymmetry(Symmetry{turn});
           })
      .def("has_marks", &Rule::HasMarks)
      .def("without_grid", [](const Rule& rule) { return rule.WithGrid({}).value_or(rule); })
      .def("phases", &Rule::phases)
      .def("is_reversible", &Rule::IsReversible)
      .def("origin", [](const Rule& rule) { return rule.lattice().origin(); })
      .def("state_name", &Rule::StateName)
      .def("state_colour", &Rule::StateColour)
      .def("grid_size",
           [](const Rule& rule) { return std::pair(rule.grid().width, rule.grid().height); })
      .def("clip", [](const Rule& rule, const Rect& area) { return rule.grid().Clip(area); })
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
      .def("is_identical",
           [](const Rule& a, const Rule& b) { return a.ToString() == b.ToString() && a == b; })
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
  py::class_<Snapshot>(module, "Snapshot", NoConstructor())
      .def("rule", [](const Snapshot& self) { return self.rule(); })
      .def("generation", &Snapshot::generation)
      .def("with_rule", &Snapshot::WithRule)
      .def("with_generation", &Snapshot::WithGeneration)
      .def("is_empty", &Snapshot::IsEmpty)
      .def("state_at", &Snapshot::StateAt)
      .def("state_of",
           [](const Snapshot& self, const BigInt& x, const BigInt& y) {
             return self.StateAt({x, y});
           })
      .def("population",
           [](const Snapshot& self) { return Asked(self, [&] { return self.Population(); }); })
      .def("bounds",
           [](const Snapshot& self) { return Asked(self, [&] { return self.Bounds(); }); })
      .def("hash",
           [](const Snapshot& self) { return Asked(self, [&] { return self.HashOfCells(); }); })
      .def("has_same_cells", [](const Snapshot& self, const Snapshot& other) {
        return Asked(self, [&] { return self.HasSameCells(other); });
      });
  module.def("cells_of_text", [](const std::string& text, bool of_blocks) {
    return CellsOfText(text, of_blocks).value_or(std::vector<Point>());
  });
  module.attr("EMPTY") = Snapshot();
}

}  // namespace lifescope::python
