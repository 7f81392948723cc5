// The method is that of separation.cc. Here each live cell sends a signal to every cell that can
// see it, a row at a time, and the signals that reach one cell make a meeting.

#include <algorithm>
#include <tuple>
#include <vector>

#include "analysis/objects/cell_law.h"
#include "analysis/objects/meeting.h"
#include "analysis/objects/objects.h"
#include "base/numbers.h"
#include "base/status.h"
#include "rules/seams.h"
#include "store/working_memory.h"
#include "tree/row_scan.h"

namespace lifescope {
namespace {

// The most signals in one generation, which is a few seconds' work.
constexpr size_t kMostSignals = 100'000'000;

struct GroupedCell {
  int64_t x;
  int64_t y;
  Label label;
  int state;
};
// In reading order.
using GroupedCells = std::vector<GroupedCell>;

// What one cell tells the cell in column x of the row at hand.
struct Message {
  int64_t x;
  Label label;
  CellLaw::Signal signal;
};

// The places that a cell looks at, by row.
struct TapRows {
  explicit TapRows(const std::vector<CellLaw::Tap>& taps) : count(taps.size()) {
    for (const CellLaw::Tap& tap : taps) reach = std::max(reach, std::abs(tap.dy));
    rows.resize(2 * reach + 1);
    for (const CellLaw::Tap& tap : taps) rows[tap.dy + reach].push_back(tap);
  }

  size_t count;
  int reach = 0;
  std::vector<std::vector<CellLaw::Tap>> rows;
};

class GeneralSeparator {
 public:
  GeneralSeparator(const Operations& ops, const Cycle& cycle)
      : interrupt_(ops.interrupt()),
        cycle_(cycle),
        rule_(cycle.phase.rule()),
        memory_(ops.engine().store().get(), size_t{8} << 20),
        groups_(ops.engine().store().get()) {
    // Cells are counted from the origin along a finite side, and else from the pattern's corner.
    const Grid& grid = rule_.grid();
    const Point corner = cycle.phase.Bounds().value_or(Rect()).Corner();
    corner_ = {grid.width == 0 ? 0 : Narrow(corner.x), grid.height == 0 ? 0 : Narrow(corner.y)};
    const Lattice own = rule_.lattice();
    const Point skipped = corner - Point{corner_.first, corner_.second};
    for (int i = 0; i < 4; ++i) parities_[i] = own.ParityOf(skipped + Point{i % 2, i / 2});
  }

  absl::Status FindGroups() {
    const auto population = Narrow<size_t>(cycle_.phase.Population());
    RETURN_IF_ERROR(MakeRoom(most_cells_, population, kBytesOfCell));
    first_phase_.reserve(population);
    ForEachStateRun(cycle_.phase, [&](const CellRun& run) {
      for (int64_t x = run.x; x < run.x + run.length; ++x) {
        first_phase_.push_back(
            {x + corner_.first, run.y + corner_.second, groups_.Add(), run.state});
      }
      return true;
    });
    for (size_t before = SIZE_MAX; std::exchange(before, groups_.merges()) != groups_.merges();) {
      RETURN_IF_ERROR(RunOnePeriod());
    }
    return groups_.status();
  }

  absl::Status VisitGroups(absl::FunctionRef<absl::Status(CellSequence)> visit) {
    for (GroupedCell& cell : first_phase_) cell.label = groups_.Find(cell.label);
    RETURN_IF_ERROR(groups_.status());
    std::ranges::sort(first_phase_, {}, [](const GroupedCell& cell) {
      return std::tuple(cell.label, cell.y, cell.x);
    });
    for (auto first = first_phase_.begin(), last = first; first != first_phase_.end();
         first = last) {
      RETURN_IF_ERROR(interrupt_.Check());
      while (last != first_phase_.end() && last->label == first->label) ++last;
      RETURN_IF_ERROR(visit([&](CellVisitor visit_cell) {
        for (const GroupedCell& cell : std::span(first, last)) {
          visit_cell({cell.x - corner_.first, cell.y - corner_.second});
        }
      }));
    }
    return absl::OkStatus();
  }

 private:
  // A cell is in three phases and in one list of what is seen, and vectors leave room to grow.
  static constexpr size_t kBytesOfCell = 6 * sizeof(GroupedCell);

  // Is given a cell, and the messages that reach it.
  using Receiver = absl::FunctionRef<void(int64_t x, int64_t y, std::span<const Message>)>;

  // A meeting that was not peaceful.
  struct Dispute {
    Meeting<CellLaw> meeting;
    size_t index;  // Of its cell in the next phase, if that cell lives.
  };

  // Charges the budget when a table passes the greatest size that it has had.
  absl::Status MakeRoom(size_t& greatest, size_t size, size_t bytes_each) {
    if (size <= greatest) return absl::OkStatus();
    return memory_.Grow((size - std::exchange(greatest, size)) * bytes_each, interrupt_);
  }

  bool IsAllOneGroup() const { return groups_.merges() + 1 >= first_phase_.size(); }

  absl::Status RunOnePeriod() {
    GroupedCells live = first_phase_;
    for (int64_t step = 0; step < cycle_.period; ++step) {
      const int phase = rule_.PhaseAt(cycle_.phase.generation() + step);
      const CellLaw& law = laws_[phase];
      AddImagesBeyondEdges(live);
      RETURN_IF_ERROR(MergeTouching(live, law));
      if (IsAllOneGroup()) return absl::OkStatus();
      ASSIGN_OR_RETURN(live, Step(live, taps_[phase], law));
    }
    if (live.size() != first_phase_.size()) {
      return absl::InternalError("a pattern of the census did not come back");
    }
    // The cells are now back in their first order. A spark belongs to whatever makes it again.
    for (Label cell = 0; cell < live.size(); ++cell) groups_.Merge(cell, live[cell].label);
    return absl::OkStatus();
  }

  void AddImagesBeyondEdges(GroupedCells& cells) const {
    const size_t count = cells.size();
    for (const Seam& seam : seams_) {
      for (size_t i = 0; i < count; ++i) {
        const GroupedCell cell = cells[i];
        const Box place{cell.x, cell.y, cell.x + 1, cell.y + 1};
        if (!seam.inside.Holds(place)) continue;
        const Box image = seam.Outward(place);
        cells.push_back({image.left, image.top, cell.label, cell.state});
      }
    }
    if (cells.size() == count) return;
    std::ranges::sort(cells, {}, [](const GroupedCell& cell) { return std::pair(cell.y, cell.x); });
  }

  // `near` are the cells within reach of row y.
  absl::Status CollectMessages(std::span<const GroupedCell> near, int64_t y, const TapRows& taps,
                               const CellLaw& law) {
    RETURN_IF_ERROR(interrupt_.Check());
    size_t count = 0;
    for (const GroupedCell& cell : near) count += taps.rows[cell.y - y + taps.reach].size();
    RETURN_IF_ERROR(MakeRoom(most_messages_, count, sizeof(Message)));
    messages_.clear();
    messages_.reserve(count);
    for (const GroupedCell& cell : near) {
      for (const CellLaw::Tap& tap : taps.rows[cell.y - y + taps.reach]) {
        const int64_t x = cell.x - tap.dx;
        const bool looks =
            tap.parity == CellLaw::kAnyParity || tap.parity == parities_[(x & 1) + (y & 1) * 2];
        if (looks && x >= grid_.left && x < grid_.right) {
          messages_.push_back({x, cell.label, law.SignalOf(tap, cell.state)});
        }
      }
    }
    std::ranges::sort(messages_, {},
                      [](const Message& message) { return std::pair(message.x, message.label); });
    return absl::OkStatus();
  }

  // Visits each cell of the grid that sees any of `cells`, in reading order.
  absl::Status Broadcast(const GroupedCells& cells, const TapRows& taps, const CellLaw& law,
                         Receiver receive) {
    auto first = cells.begin();
    auto last = first;
    for (int64_t y = grid_.top;; ++y) {
      while (first != cells.end() && first->y < y - taps.reach) ++first;
      if (first == cells.end()) return absl::OkStatus();
      y = std::max(y, first->y - taps.reach);
      if (y >= grid_.bottom) return absl::OkStatus();
      while (last != cells.end() && last->y <= y + taps.reach) ++last;
      RETURN_IF_ERROR(CollectMessages({first, last}, y, taps, law));
      for (auto from = messages_.begin(), to = from; from != messages_.end(); from = to) {
        while (to != messages_.end() && to->x == from->x) ++to;
        receive(from->x, y, {from, to});
      }
    }
  }

  absl::Status MergeTouching(const GroupedCells& live, const CellLaw& law) {
    return Broadcast(
        live, touching_, law, [&](int64_t, int64_t, std::span<const Message> messages) {
          const auto is_own = [](const Message& message) { return message.signal.own_state != 0; };
          if (std::ranges::none_of(messages, is_own)) return;
          for (const Message& message : messages) groups_.Merge(message.label, messages[0].label);
        });
  }

  absl::StatusOr<GroupedCells> Step(const GroupedCells& live, const TapRows& taps,
                                    const CellLaw& law) {
    if (live.size() * taps.count > kMostSignals) {
      return absl::OutOfRangeError(
          "too large to split into objects: the limit is 100 million, for the number of cells "
          "times the number of neighbours that each has");
    }
    GroupedCells next;
    std::vector<Dispute> disputes;
    absl::Status room;
    RETURN_IF_ERROR(
        Broadcast(live, taps, law, [&](int64_t x, int64_t y, std::span<const Message> messages) {
          if (room.ok()) room = MakeRoom(most_cells_, next.size(), kBytesOfCell);
          if (room.ok()) room = MakeRoom(most_disputes_, disputes.size(), 2 * sizeof(Dispute));
          if (!room.ok()) return;
          Meeting meeting(law, groups_);
          for (const Message& message : messages) meeting.Add(message.label, message.signal);
          if (!meeting.IsPeaceful()) disputes.push_back({meeting, next.size()});
          if (const int state = meeting.NextState(); state != 0)
            next.push_back({x, y, meeting.Parent(), state});
        }));
    RETURN_IF_ERROR(room);
    RETURN_IF_ERROR(Settle(disputes, next));
    return next;
  }

  absl::Status Settle(const std::vector<Dispute>& disputes, GroupedCells& next) {
    // A dispute between two groups leaves no choice of what to merge, so those go first.
    for (const size_t most_groups : {size_t{2}, SIZE_MAX}) {
      for (const Dispute& dispute : disputes) {
        RETURN_IF_ERROR(interrupt_.Check());
        Meeting meeting = dispute.meeting.Renewed();
        if (meeting.group_count() <= most_groups && !meeting.IsPeaceful()) meeting.MakePeace();
      }
    }
    for (const auto& [meeting, index] : disputes) {
      if (meeting.NextState() != 0) next[index].label = meeting.Renewed().Parent();
    }
    return absl::OkStatus();
  }

  const Interrupt& interrupt_;
  const Cycle& cycle_;
  const Rule rule_;
  // For even generations and for odd ones.
  const std::array<CellLaw, 2> laws_ = {CellLaw(rule_, false), CellLaw(rule_, true)};
  const std::array<TapRows, 2> taps_ = {TapRows(laws_[0].Taps()), TapRows(laws_[1].Taps())};
  const TapRows touching_{laws_[0].TouchingTaps()};
  const Box grid_ = BoxOf(rule_.grid());
  const std::vector<Seam> seams_ = SeamsOf(rule_.grid(), rule_.range());
  NearCell corner_;
  std::array<int, 4> parities_{};  // Of the 2 by 2 cells from (0, 0), as cells are counted here.

  WorkingMemory memory_;
  size_t most_cells_ = 0;
  size_t most_messages_ = 0;
  size_t most_disputes_ = 0;
  Groups groups_;
  GroupedCells first_phase_;
  std::vector<Message> messages_;
};

}  // namespace

absl::Status SeparateInAnyRule(const Operations& ops, const Cycle& cycle,
                               absl::FunctionRef<absl::Status(CellSequence)> visit) {
  GeneralSeparator separator(ops, cycle);
  RETURN_IF_ERROR(separator.FindGroups());
  return separator.VisitGroups(visit);
}

}  // namespace lifescope
