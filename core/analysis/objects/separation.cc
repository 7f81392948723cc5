// Every live cell starts in a group of its own. The pattern is then run for one period, and each
// new cell joins the group that gave birth to it. Two groups merge where they touch, and wherever
// one of them changes what the other would have done alone. What is still apart at the end is
// independent.

#include <algorithm>
#include <array>

#include "analysis/objects/meeting.h"
#include "analysis/objects/neighbourhood_sweep.h"
#include "analysis/objects/objects.h"
#include "analysis/subject.h"
#include "base/status.h"
#include "rules/notation/rule_notation.h"
#include "rules/rule_definition.h"
#include "tree/run_plotter.h"

namespace lifescope {
namespace {

// A two-state rule, to which the cells of a group are an index of its table.
struct TableLaw {
  using Signal = unsigned;
  int operator()(Signal cells) const { return int{table[cells]}; }

  Rule::Table table;
};

// The neighbours that can affect a cell in this rule. Touching is mutual, so it has only one of
// each opposite pair.
unsigned TouchingNeighbours(const Rule::Table& table) {
  unsigned touching = 0;
  for (int bit = 0; bit < 9; ++bit) {
    size_t cells = 0;
    while (cells < table.size() && table[cells] == table[cells ^ 1U << bit]) ++cells;
    if (cells < table.size()) touching |= 1U << std::min(bit, 8 - bit);
  }
  return touching & ~neighbour::kCentre;
}

class Separator {
 public:
  Separator(const Operations& ops, const Cycle& cycle)
      : interrupt_(ops.interrupt()),
        store_(ops.engine().store().get()),
        cycle_(cycle),
        rule_(RuleAccess::DefinitionOf(cycle.phase.rule())),
        touching_(TouchingNeighbours(rule_.table) | TouchingNeighbours(rule_.From(true).table)) {}

  absl::Status FindGroups() {
    ForEachNearCell(cycle_.phase, [&](const NearCell& cell) {
      if (FileStatus().ok()) first_phase_.Append({cell.first, cell.second, groups_.Add()});
    });
    // A merged group may disturb a third that neither half did, so repeat until nothing merges.
    for (size_t before = SIZE_MAX; std::exchange(before, groups_.merges()) != groups_.merges();) {
      RETURN_IF_ERROR(RunOnePeriod());
    }
    return FileStatus();
  }

  absl::Status VisitGroups(absl::FunctionRef<absl::Status(CellSequence)> visit) {
    // Link each group's cells in a list that starts at its name. Cell 0 is never second in a list.
    for (auto cell = static_cast<Label>(first_phase_.size()); cell-- > 0;) {
      RETURN_IF_ERROR(Poll());
      const Label group = groups_.Find(cell);
      if (group == cell) continue;
      next_in_group_.Set(cell, next_in_group_.Get(group));
      next_in_group_.Set(group, cell);
    }
    for (Label group = 0; group < first_phase_.size(); ++group) {
      RETURN_IF_ERROR(Poll());
      if (groups_.Find(group) != group) continue;
      RETURN_IF_ERROR(visit([&](CellVisitor visit_cell) {
        Label member = group;
        do {
          const LabelledCell cell = first_phase_.Get(member);
          visit_cell({cell.x, cell.y});
        } while ((member = next_in_group_.Get(member)) != 0);
      }));
    }
    return FileStatus();
  }

 private:
  using Phase = SpillingArray<LabelledCell>;

  // A meeting that was not peaceful.
  struct Dispute {
    Neighbourhood around;
    size_t index;  // Of its cell in the next phase, if that cell lives.
  };

  absl::Status FileStatus() const {
    for (const absl::Status* status :
         {&groups_.status(), &first_phase_.status(), &later_phases_[0].status(),
          &later_phases_[1].status(), &disputes_.status(), &next_in_group_.status()}) {
      RETURN_IF_ERROR(*status);
    }
    return absl::OkStatus();
  }

  absl::Status Poll() {
    if (++polls_ % 4096 != 0) return absl::OkStatus();
    RETURN_IF_ERROR(FileStatus());
    return interrupt_.Check();
  }

  Meeting<TableLaw> MeetingOf(const Neighbourhood& around) {
    Meeting meeting(law_, groups_);
    for (unsigned bits = around.cells; bits != 0; bits &= bits - 1) {
      meeting.Add(around.labels[std::countr_zero(bits)], bits & -bits);
    }
    return meeting;
  }

  absl::Status RunOnePeriod() {
    Phase* live = &first_phase_;
    for (int64_t step = 0; step < cycle_.period; ++step) {
      law_.table = rule_.SteppingTable((cycle_.phase.generation() + step).Bit(0));
      Phase& next = later_phases_[step % 2];
      RETURN_IF_ERROR(MergeTouching(*live));
      RETURN_IF_ERROR(Step(*live, next));
      RETURN_IF_ERROR(SettleDisputes(next));
      live = &next;
    }
    // The cells are now back in their first order. A spark belongs to whatever makes it again.
    for (Label cell = 0; cell < first_phase_.size(); ++cell) {
      RETURN_IF_ERROR(Poll());
      groups_.Merge(cell, live->Get(cell).label);
    }
    return absl::OkStatus();
  }

  absl::Status MergeTouching(Phase& live) {
    constexpr int kCentreBit = 4;
    for (NeighbourhoodSweep sweep(live); sweep.Next();) {
      RETURN_IF_ERROR(Poll());
      const Neighbourhood& around = sweep.window();
      if ((around.cells & neighbour::kCentre) == 0) continue;
      for (unsigned bits = around.cells & touching_; bits != 0; bits &= bits - 1) {
        groups_.Merge(around.labels[kCentreBit], around.labels[std::countr_zero(bits)]);
      }
    }
    return absl::OkStatus();
  }

  absl::Status Step(Phase& live, Phase& next) {
    next.Rewind();
    disputes_.Rewind();
    for (NeighbourhoodSweep sweep(live); sweep.Next();) {
      RETURN_IF_ERROR(Poll());
      const Meeting meeting = MeetingOf(sweep.window());
      if (!meeting.IsPeaceful()) disputes_.Append({sweep.window(), next.size()});
      if (law_.table[sweep.window().cells]) next.Append({sweep.x(), sweep.y(), meeting.Parent()});
    }
    return absl::OkStatus();
  }

  absl::Status SettleDisputes(Phase& next) {
    // A dispute between two groups leaves no choice of what to merge, so those go first.
    for (const size_t most_groups : {2, 9}) {
      for (size_t i = 0; i < disputes_.size(); ++i) {
        RETURN_IF_ERROR(Poll());
        Meeting meeting = MeetingOf(disputes_.Get(i).around);
        if (meeting.group_count() <= most_groups && !meeting.IsPeaceful()) meeting.MakePeace();
      }
    }
    for (size_t i = 0; i < disputes_.size(); ++i) {
      RETURN_IF_ERROR(Poll());
      const Dispute dispute = disputes_.Get(i);
      if (!law_.table[dispute.around.cells]) continue;
      LabelledCell cell = next.Get(dispute.index);
      cell.label = MeetingOf(dispute.around).Parent();
      next.Set(dispute.index, cell);
    }
    return absl::OkStatus();
  }

  const Interrupt& interrupt_;
  NodeStore* store_;
  const Cycle& cycle_;
  const RuleDefinition& rule_;
  unsigned touching_;
  TableLaw law_;
  size_t polls_ = 0;
  Groups groups_{store_};
  Phase first_phase_{store_, kSeparationTableBytes};
  std::array<Phase, 2> later_phases_ = {Phase(store_, kSeparationTableBytes),
                                        Phase(store_, kSeparationTableBytes)};
  SpillingArray<Dispute> disputes_{store_, kSeparationTableBytes};
  SpillingArray<Label> next_in_group_{store_, kSeparationTableBytes};
};

}  // namespace

absl::Status CheckSeparable(const Rule& rule) {
  if (!FillsEmptySpace(rule)) return absl::OkStatus();
  return absl::InvalidArgumentError(
      "this rule brings empty space to life, so its patterns have no separate objects");
}

absl::Status Separate(const Operations& ops, const Cycle& cycle,
                      absl::FunctionRef<absl::Status(CellSequence)> visit) {
  const Rect bounds = cycle.phase.Bounds().value_or(Rect());
  if (cycle.phase.Population() > 10'000'000 ||
      std::max(bounds.width, bounds.height) > RunPlotter::kReach) {
    return absl::OutOfRangeError(
        "too large for a census: the limits are 10 million cells, and 2^60 across");
  }
  if (!IsClassic(cycle.phase.rule())) return SeparateInAnyRule(ops, cycle, visit);
  Separator separator(ops, cycle);
  RETURN_IF_ERROR(separator.FindGroups());
  return separator.VisitGroups(visit);
}

}  // namespace lifescope
