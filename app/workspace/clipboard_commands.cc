#include "base/text.h"
#include "documents/saving.h"
#include "editing/editing.h"
#include "lifescope/library.h"
#include "lifescope/words.h"
#include "workspace/workspace.h"

namespace lifescope {
namespace {

using Copied = std::shared_ptr<const ClipboardText>;

void PutOnClipboard(Workspace& workspace, const Copied& copied, const std::string& advice) {
  if (copied->text.empty()) return workspace.document.Refuse("There are no cells to copy.");
  workspace.clipboard = copied;
  workspace.copied();
  workspace.document.advised(advice);
}

// Cutting is one job, so that a run cannot move the cells between the copy and the clearing. It
// clears them only once their text exists.
void CopySelection(Workspace& workspace, bool cut) {
  const auto work = [cut, selection = workspace.document.selection()](
                        const Runner::JobContext& job) -> absl::StatusOr<Copied> {
    Explorer& explorer = job.explorer;
    const Rect box = RegionOf(selection, explorer.present());
    Copied copied;
    RETURN_IF_ERROR(explorer.WithRoom([&] {
      ASSIGN_OR_RETURN(
          copied, CopyCells(explorer.universe(), explorer.present(), box, {job.stop, job.report}));
      return absl::OkStatus();
    }));
    if (!cut) return copied;
    RETURN_IF_ERROR(explorer.Edit({"Cut"}, [&](Universe& universe, const Snapshot& present) {
      return universe.PaintRect(present, box, 0, job.stop);
    }));
    return copied;
  };
  workspace.document.Compute("Copying", work, [&workspace](const Copied& copied) {
    PutOnClipboard(workspace, copied, "Copied to the clipboard.");
  });
  workspace.AwaitLastJob();
}

void CopyAsPost(Workspace& workspace) {
  const auto work = [view = workspace.camera.Record(), box = workspace.document.selection()](
                        const Runner::JobContext& job) -> absl::StatusOr<std::string> {
    Snapshot cells = job.explorer.present();
    const PatternInfo info = box ? PatternInfo() : job.explorer.info();
    if (box) {
      ASSIGN_OR_RETURN(cells, job.explorer.universe().Crop(cells, *box, job.stop));
    }
    if (cells.IsEmpty()) return std::string();
    return FormatPost(job.explorer.universe(), cells, info,
                      job.explorer.file().anchor.value_or(ScriptAnchor()), view, job.stop);
  };
  workspace.document.Compute("Copying", work, [&workspace](const std::string& post) {
    PutOnClipboard(workspace, std::make_shared<ClipboardText>(ClipboardText{post}),
                   HasOddPhase(workspace.document.snapshot())
                       ? "Copied the next generation, since LifeViewer starts this rule "
                         "from an even one."
                       : "Copied, ready to paste into a post.");
  });
}

void AddGhostCommands(Workspace& workspace) {
  Ghost& ghost = workspace.ghost;
  const auto if_carried = [&](const std::function<void(const Values&)>& body) {
    return [&, body](const Values& given) {
      workspace.AfterClipboard([&, body, given] {
        ghost.carried() ? body(given) : workspace.document.Refuse("First paste some cells.");
      });
    };
  };
  workspace.Add("paste.move", "Hold the middle of the ghost on a cell",
                if_carried([&](const Values& given) {
                  ghost.Pin({ghost.placement().symmetry, ghost.placement().phase, given.Cell()});
                }),
                {Parameter::Number("x"), Parameter::Number("y")});
  const auto describe = [&](const PartFit& fit) {
    const Rect place = fit.cells.Bounds().value_or(Rect());
    workspace.document.Answer(Values{{"x", place.x},
                                     {"y", place.y},
                                     {"generation", fit.input.generation},
                                     {"summary", Headline(fit)}});
  };
  workspace.Add("paste.snap", "Hold the ghost where it works on a signal that passes near a cell",
                if_carried([&, describe](const Values& given) {
                  ghost.PinWhereItWorks(given.Cell(), describe);
                }),
                {Parameter::Number("x"), Parameter::Number("y")});
  workspace.Add("paste.drop", "Drop the ghost, or a copy of it",
                if_carried([&](const Values& given) {
                  ghost.Drop();
                  if (!given.Flag("copy")) ghost.Abandon();
                }),
                {{"copy", false}});
  const auto add_mode = [&](PasteMode mode, const std::string& help) {
    workspace.Add("paste." + Lowercase(NameOf(mode)), help, [&, mode, help] {
      ghost.SetMode(mode);
      workspace.document.advised(NameOf(mode) + " mode. " + help + ".");
    });
  };
  add_mode(PasteMode::kOr, "A paste adds its cells");
  add_mode(PasteMode::kXor, "A paste flips the cells that it lands on");
  add_mode(PasteMode::kCopy, "A paste replaces all that is within its bounds");
  add_mode(PasteMode::kAnd, "Within its bounds, a paste keeps only the cells that it has too");
  workspace.Add("paste.next_mode", "Choose the next paste mode: Or, Xor, Copy, And", [&] {
    workspace.Run("paste." +
                  Lowercase(NameOf(PasteMode{(static_cast<int>(ghost.mode()) + 1) % 4})));
  });
}

}  // namespace

void AddClipboardCommands(Workspace& workspace) {
  workspace.Add("edit.cut", "Cut the selection to the clipboard",
                [&] { CopySelection(workspace, true); });
  workspace.Add("edit.copy", "Copy the selection, or else everything, as RLE",
                [&] { CopySelection(workspace, false); });
  workspace.Add(
      "edit.copy_post",
      "Copy the selection, or else everything, in a [code] tag with the view and the speed",
      [&] { CopyAsPost(workspace); });
  const auto paste = [&](const Values& given) {
    workspace.AfterClipboard([&, given] { workspace.PickUp(workspace.LoaderOf(given)); });
  };
  workspace.Add("edit.paste", "Put the clipboard's pattern on the pointer", paste,
                Workspace::SourceParameters());
  const auto paste_recent = [&](const Values& given) {
    const std::vector<Ghost::Stamp> stamps = workspace.ghost.Recent();
    if (given.Int("number") >= std::ssize(stamps))
      return workspace.document.Refuse("Nothing has been pasted or stamped yet.");
    workspace.ghost.Carry(stamps[given.Int("number")]);
  };
  workspace.Add("edit.paste_recent", "Put a pattern that was pasted before on the pointer again",
                paste_recent, {{"number", 0, {{0, 19}}}});
  const auto paste_text = [&](const Values& given) {
    workspace.PickUp(
        [given, blank = BlankLike(workspace.document.snapshot())](
            Universe& universe, const ReadOptions& options) -> absl::StatusOr<LoadedPattern> {
          constexpr size_t kLongestText = 10'000;
          if (given.Text("text").size() > kLongestText)
            return absl::OutOfRangeError("text is limited to 10,000 characters");
          ASSIGN_OR_RETURN(const std::vector<Point> cells,
                           CellsOfText(given.Text("text"), given.Flag("blocks")));
          ASSIGN_OR_RETURN(const Snapshot letters,
                           universe.PaintCells(blank, cells, 1, options.stop));
          return LoadedPattern{letters, {.name = given.Text("text")}};
        },
        /*reveal=*/true);
  };
  workspace.Add("edit.paste_text", "Put some words on the pointer, as cells", paste_text,
                {Parameter::Text("text"), {"blocks", true}});
  workspace.Add(
      "edit.paste_selection", "Put a copy of the selected cells on the pointer, as a part", [&] {
        const Document& document = workspace.document;
        if (!document.selection()) return workspace.document.Refuse(kSelectFirst);
        workspace.PickUp(
            [pattern = document.snapshot(), box = *document.selection()](
                Universe& universe, const ReadOptions& options) -> absl::StatusOr<LoadedPattern> {
              ASSIGN_OR_RETURN(const Snapshot cells, universe.Crop(pattern, box, options.stop));
              return LoadedPattern{cells};
            });
      });
  AddGhostCommands(workspace);
}

}  // namespace lifescope
