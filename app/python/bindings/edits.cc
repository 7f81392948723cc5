// Whatever makes one pattern from others, or from an array.

#include <algorithm>

#include "lifescope/cell_array.h"
#include "lifescope/placements.h"
#include "lifescope/simulation.h"
#include "python/bindings/bindings.h"

namespace lifescope::python {
namespace {

using Combination = absl::StatusOr<Snapshot> (Universe::*)(const Snapshot&, const Snapshot&,
                                                           const std::stop_token&);

bool IsBriefRun(const Snapshot& from, const BigInt& generations) {
  // Some rules fill their whole grid at once.
  const Grid& grid = from.rule().grid();
  const bool small_grid =
      !grid.IsBounded() || (grid.IsFinite() && grid.width * grid.height <= 1 << 16);
  return generations <= 64 && from.rule().range() == 1 && small_grid && IsSmall(from);
}

std::unique_ptr<Job> Advance(const Snapshot& from, const BigInt& generations) {
  const Length length = BriefIf(IsBriefRun(from, generations));
  return StartJob(length, [=](const Job::Context& context) -> absl::StatusOr<Snapshot> {
    // A Simulation runs only forward.
    if (length == Length::kBrief || generations < 0)
      return context.universe.Advance(from, generations, context.stop);
    ASSIGN_OR_RETURN(Simulation simulation, Simulation::Start(context.universe, from));
    RETURN_IF_ERROR(simulation.RunTo(from.generation() + generations, context.stop, [&] {
      context.Report({simulation.generation() - from.generation(), generations, "generations"});
      return absl::OkStatus();
    }));
    return simulation.Capture(context.stop);
  });
}

// Binds a member of Universe that takes a pattern and some more arguments.
template <typename... Arguments, typename Edit>
auto EditBy(Edit edit) {
  return [edit](const Snapshot& from, Arguments... arguments) {
    return StartJob(BriefIf(IsSmall(from)), [=](const Job::Context& context) {
      return (context.universe.*edit)(from, arguments..., context.stop);
    });
  };
}

// A mere mark in `b` does not match a live cell of `a`.
absl::StatusOr<Snapshot> WithoutMarksOnLiveCells(Universe& universe, const Snapshot& b,
                                                 const Snapshot& a, const std::stop_token& stop) {
  if (!a.rule().HasMarks()) return b;
  ASSIGN_OR_RETURN(const Snapshot live_in_a, LiveCellsOf(universe, a, stop));
  ASSIGN_OR_RETURN(const Snapshot live_in_b, LiveCellsOf(universe, b, stop));
  ASSIGN_OR_RETURN(const Snapshot unmatched, universe.Difference(live_in_a, live_in_b, stop));
  return universe.Difference(b, unmatched, stop);
}

auto CombineBy(Combination combine) {
  return [combine](const Snapshot& a, const Snapshot& b) {
    const bool brief = IsSmall(a) && (b.rule().phases() > 1 ? IsBriefRun(b, 1) : IsSmall(b));
    return StartJob(BriefIf(brief), [=](const Job::Context& context) -> absl::StatusOr<Snapshot> {
      ASSIGN_OR_RETURN(Snapshot fitted, FitToJoin(context.universe, b, a, context.stop));
      ASSIGN_OR_RETURN(fitted, WithoutMarksOnLiveCells(context.universe, fitted, a, context.stop));
      return (context.universe.*combine)(a, fitted, context.stop);
    });
  };
}

// Keeps an array from being freed or resized for as long as it lives.
class HeldArray {
 public:
  HeldArray(const py::buffer& array, bool writable)
      : view_(std::make_shared<py::buffer_info>(array.request(writable))) {
    if (view_->itemsize != 1 || PyBuffer_IsContiguous(view_->view(), 'C') == 0) {
      throw py::value_error("the array must be of bytes, row after row");
    }
  }

  std::span<uint8_t> bytes() const {
    return {static_cast<uint8_t*>(view_->ptr), static_cast<size_t>(view_->size)};
  }
  bool is_small() const { return view_->size <= 1 << 16; }

 private:
  std::shared_ptr<py::buffer_info> view_;
};

}  // namespace

absl::StatusOr<Snapshot> FitToJoin(Universe& universe, const Snapshot& part,
                                   const Snapshot& pattern, const std::stop_token& stop) {
  const Rule& rule = pattern.rule();
  const auto unbounded = [](const Rule& any) { return any.WithGrid({}).value_or(any); };
  const bool out_of_phase = rule.phases() > 1 && unbounded(part.rule()) == unbounded(rule) &&
                            part.generation().Bit(0) != pattern.generation().Bit(0);
  ASSIGN_OR_RETURN(const Snapshot in_phase,
                   out_of_phase ? universe.Advance(part.WithRule(unbounded(rule)), 1, stop) : part);
  if (part.rule() == rule) return in_phase;
  return InRuleAnywhere(universe, in_phase, rule, stop);
}

void BindEdits(py::module_& module) {
  module.def("advance", &Advance);
  module.def("shift", EditBy<const Point&>(&Universe::Shift));
  module.def("crop", [](const Snapshot& from, const Rect& area) {
    // It looks at no cell outside the area.
    const bool is_brief = std::max(area.width, area.height) <= 256 || IsSmall(from);
    return StartJob(BriefIf(is_brief), [=](const Job::Context& context) {
      return context.universe.Crop(from, area, context.stop);
    });
  });
  module.def("fill", EditBy<const Rect&, int>(&Universe::PaintRect));
  module.def("cells_in_state", EditBy<int>(&Universe::CellsInState));
  module.def("change_rule", EditBy<const Rule&>(&Universe::ChangeRule));
  module.def("turn", [](const Snapshot& from, int turn) {
    return EditBy<Symmetry>(&Universe::Turn)(from, Symmetry{turn});
  });
  module.def("paint", [](const Snapshot& from, std::vector<Point> cells, int state) {
    const auto is_near = [](const Point& cell) {
      return std::max(cell.x.BitWidth(), cell.y.BitWidth()) < 32;
    };
    const Length length =
        BriefIf(cells.size() <= 1000 && std::ranges::all_of(cells, is_near) && IsSmall(from));
    return StartJob(length, [=, cells = std::move(cells)](const Job::Context& context) {
      return context.universe.PaintCells(from, cells, state, context.stop);
    });
  });
  module.def("live_cells", [](const Snapshot& from) {
    return StartJob(BriefIf(IsSmall(from)), [=](const Job::Context& context) {
      return LiveCellsOf(context.universe, from, context.stop);
    });
  });
  module.def("fit_to_join", [](const Snapshot& part, const Snapshot& pattern) {
    return StartJob(BriefIf(IsBriefRun(part, 1)), [=](const Job::Context& context) {
      return FitToJoin(context.universe, part, pattern, context.stop);
    });
  });
  module.def("union", CombineBy(&Universe::Union));
  module.def("intersection", CombineBy(&Universe::Intersection));
  module.def("difference", CombineBy(&Universe::Difference));
  module.def("from_array", [](const py::buffer& states, const Rect& area) {
    const HeldArray array(states, /*writable=*/false);
    return StartJob(BriefIf(array.is_small()), [=](const Job::Context& context) {
      return PatternFromArray(context.universe, array.bytes(), area, context.stop);
    });
  });
  module.def(
      "copy_to_array", [](const Snapshot& pattern, const Rect& area, const py::buffer& states) {
        const HeldArray array(states, /*writable=*/true);
        return StartJob(
            BriefIf(array.is_small() && IsSmall(pattern)), [=](const Job::Context& context) {
              return CopyToArray(context.universe, pattern, area, array.bytes(), context.stop);
            });
      });
}

}  // namespace lifescope::python
