#include <climits>

#include "editing/editing.h"
#include "workspace/workspace.h"

namespace lifescope {
namespace {

// The selection, or else the whole of a finite grid.
std::optional<Rect> AreaToFill(const Document& document) {
  const Grid& grid = document.snapshot().rule().grid();
  if (document.selection() || !grid.IsFinite()) return document.selection();
  return Rect{grid.left(), grid.top(), grid.width, grid.height};
}

void FillWithBrush(Workspace& workspace, bool invert) {
  const std::optional<Rect> area = AreaToFill(workspace.document);
  if (!area) return workspace.document.Refuse(kSelectFirst);
  workspace.document.Edit(
      {invert ? "Invert" : "Fill"},
      [invert, area, brush = workspace.brush.state()](Universe& universe, const Snapshot& present,
                                                      const std::stop_token& stop) {
        const Rect box = present.rule().grid().Clip(*area);
        const int state = StateUnder(present.rule(), brush);
        return invert ? Invert(universe, present, box, state, stop)
                      : universe.PaintRect(present, box, state, stop);
      });
}

// Random Fill, which remembers its last soup so that it can be followed by the next.
class SoupFiller {
 public:
  explicit SoupFiller(Workspace& workspace)
      : workspace_(workspace), document_(workspace.document) {}

  void Begin(const Values& given) {
    const absl::StatusOr<SoupSymmetry> symmetry = SoupSymmetry::Named(given.Text("symmetry"));
    if (!symmetry.ok()) return document_.Report(symmetry.status());
    if (const absl::Status suits = symmetry->CheckSuits(document_.snapshot().rule().lattice());
        !suits.ok())
      return document_.Report(suits);
    const Viewport& view = workspace_.camera.view();
    const Point middle = view.CellAt(view.middle());
    const int side = given.Int("size");
    const Rect box = document_.snapshot().rule().grid().Clip(
        AreaOfSoup(document_).value_or(Rect{middle.x - side / 2, middle.y - side / 2, side, side}));
    if (box.width == 0) return document_.Refuse("That is outside the grid.");
    last_ = {given.Int("density"),
             std::max(workspace_.brush.state(), 1),
             given.Flag("every_state"),
             *symmetry,
             static_cast<uint64_t>(given.Int("seed")),
             box,
             document_.snapshot().generation()};
    Fill({"Random Fill"}, *last_);
  }

  // Goes back to where the last soup was made, and replaces it.
  void FillWithNext(const Values& first) {
    const Frame& frame = document_.frame();
    const bool is_unedited = fills_under_way_ > 0 || frame.version == version_of_last_;
    if (!last_ || !is_unedited || last_->generation < frame.first_generation) {
      if (frame.snapshot.IsEmpty()) return Begin(first);
      return document_.Refuse(
          last_ ? "N would replace your edits to the soup. Ctrl+5 makes a new one."
                : "N replaces a random fill with the next. Ctrl+5 makes the first.");
    }
    ++last_->seed;
    const bool was_running = document_.running();
    const uint64_t gesture = document_.NewGesture();
    document_.Travel({"Next Soup", gesture}, {last_->generation});
    Fill({"Next Soup", gesture}, *last_);
    if (was_running) document_.Start();
  }

 private:
  struct Soup {
    int percent;
    int state;
    bool mixed;
    SoupSymmetry symmetry;
    uint64_t seed;
    Rect box;
    BigInt generation;
  };

  void Fill(const Explorer::Change& change, const Soup& soup) {
    document_.Edit(
        change, [soup](Universe& universe, const Snapshot& present, const std::stop_token& stop) {
          const int only = StateUnder(present.rule(), soup.state);
          const StateRange states =
              soup.mixed ? StateRange{1, present.rule().states() - 1} : StateRange{only, only};
          return RandomFill(universe, present, soup.box, soup.percent, soup.seed, stop, states,
                            soup.symmetry);
        });
    ++fills_under_way_;
    document_.AfterJobs([this] {
      --fills_under_way_;
      version_of_last_ = document_.frame().version;
    });
    document_.advised("The soup's seed is " + std::to_string(soup.seed) + ".");
    if (!document_.selection()) workspace_.camera.Reveal(soup.box);
  }

  Workspace& workspace_;
  Document& document_;
  std::optional<Soup> last_;
  // Any other version of the pattern may have the user's own work where the soup was.
  uint64_t version_of_last_ = 0;
  int fills_under_way_ = 0;
};

}  // namespace

std::optional<Rect> AreaOfSoup(const Document& document) {
  std::optional<Rect> area = AreaToFill(document);
  // The whole grid is filled only if that covers no work, and is not absurdly large.
  if (area && !document.selection() &&
      (!document.snapshot().IsEmpty() ||
       area->width * area->height > kLongestSideOfSoup * kLongestSideOfSoup))
    area.reset();
  return area;
}

void AddFillCommands(Workspace& workspace) {
  workspace.Add("edit.fill", "Fill the selection with the drawing state",
                [&] { FillWithBrush(workspace, false); });
  workspace.Add("edit.invert", "In the selection, swap empty cells with those in the drawing state",
                [&] { FillWithBrush(workspace, true); });
  const auto filler = std::make_shared<SoupFiller>(workspace);
  const std::vector<Parameter> soup = {{"seed", 0, {{0, INT_MAX}}},
                                       {"size", 64, {{1, kLongestSideOfSoup}}},
                                       {"density", 50, {{0, 100}}},
                                       {"symmetry", "C1"},
                                       {"every_state", false}};
  workspace.Add("edit.random_fill", "Fill the selection, or a square, with a random soup",
                std::bind_front(&SoupFiller::Begin, filler), soup);
  workspace.Add("edit.next_soup", "Replace the last random fill with another",
                std::bind_front(&SoupFiller::FillWithNext, filler), soup);
}

}  // namespace lifescope
