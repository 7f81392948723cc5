// The part of EditCommands that puts a ghost on the pointer.

#include <QActionGroup>
#include <QClipboard>
#include <QGuiApplication>

#include "editing/editing.h"
#include "viewer/commands/edit_commands.h"
#include "viewer/dialogs/pattern_choice.h"
#include "viewer/qt_text.h"

namespace lifescope::viewer {

void EditCommands::AddPasteActions() {
  Actions& actions = workspace_.actions;
  actions.Add(
      {"edit.paste", "&Paste", "Put the clipboard's pattern on the pointer", {QKeySequence::Paste}},
      [this] {
        AfterClipboard([this] {
          if (const QMimeData* data = QGuiApplication::clipboard()->mimeData()) PasteData(*data);
        });
      });
  actions.Add({"edit.paste_recent",
               "Paste a Recent Stamp…",
               "Put a pattern that was pasted before on the pointer again",
               {{"Ctrl+Shift+V"}}},
              [this] { ChooseRecentStamp(); });
  auto* modes = new QActionGroup(&workspace_.window);
  for (const auto& [mode, tip] :
       {std::pair(PasteMode::kOr, "A paste adds its cells"),
        std::pair(PasteMode::kXor, "A paste flips the cells that it lands on"),
        std::pair(PasteMode::kCopy, "A paste replaces all that is within its bounds"),
        std::pair(PasteMode::kAnd,
                  "Within its bounds, a paste keeps only the cells that it has too")}) {
    modes->addAction(actions.AddSwitch({"paste." + NameOf(mode).toLower(), "&" + NameOf(mode), tip},
                                       [this, chosen = mode, advice = tip](bool) {
                                         paste_.SetMode(chosen);
                                         workspace_.Advise(NameOf(chosen) + " mode. " + advice +
                                                           ".");
                                       }));
  }
  modes->actions().first()->setChecked(true);
  actions.Add({"paste.next_mode",
               "&Next Mode",
               "Choose the next paste mode: Or, Xor, Copy, And",
               {{"Shift+M"}}},
              [this, modes] {
                modes->actions()[(static_cast<int>(paste_.mode()) + 1) % modes->actions().size()]
                    ->trigger();
              });
}

void EditCommands::PasteData(const QMimeData& data) {
  ChooseFromData(workspace_, data, "Paste", [this](const Loader& loader) { BeginPaste(loader); });
}

void EditCommands::BeginPaste(const Loader& loader) {
  const auto work = [loader](const Runner::JobContext& job) -> absl::StatusOr<LoadedPattern> {
    ASSIGN_OR_RETURN(LoadedPattern pattern, LoadWithRoom(loader, job));
    RETURN_IF_ERROR(ReadyToDraw(pattern.snapshot).status());
    return pattern;
  };
  document_.Compute("Pasting", work, [this](const LoadedPattern& pattern) {
    if (pattern.snapshot.IsEmpty()) return workspace_.Advise("There are no cells to paste.");
    for (const std::string& warning : pattern.warnings) Q_EMIT document_.Warned(MessageOf(warning));
    Carry({Displayable(pattern.info.name, 200).toStdString(), pattern.snapshot});
  });
  AwaitLastJob();
}

void EditCommands::AwaitLastJob() {
  ++awaited_jobs_;
  document_.AfterJobs([this] { --awaited_jobs_; });
}

void EditCommands::AfterClipboard(const std::function<void()>& command) {
  if (awaited_jobs_ == 0) return command();
  document_.AfterJobs([this, command] { AfterClipboard(command); });
}

void EditCommands::ChooseRecentStamp() {
  const std::vector<RecentStamps::Stamp> stamps = stamps_.All();
  if (stamps.empty()) return workspace_.Advise("Nothing has been pasted or stamped yet.");
  std::vector<PatternPreview> previews;
  previews.reserve(stamps.size());
  for (const RecentStamps::Stamp& stamp : stamps)
    previews.push_back(PreviewOf(stamp.name, stamp.cells));
  if (const std::optional<size_t> choice =
          AskForPattern(workspace_, "Recent Stamps", "Paste", previews))
    Carry(stamps[*choice]);
}

void EditCommands::Carry(const RecentStamps::Stamp& stamp) {
  ExplainRuleOf(stamp.cells);
  if (!document_.snapshot().IsEmpty() && AreOutOfPhase(stamp.cells, document_.snapshot()))
    workspace_.Advise(
        "The rule strobes, so these cells will be advanced one generation to match the grid.");
  stamps_.Add(stamp);
  paste_.Carry(stamp.cells);
  workspace_.canvas.SetTool(&paste_);
  workspace_.canvas.setFocus();
}

void EditCommands::ExplainRuleOf(const Snapshot& cells) {
  const Rule& theirs = cells.rule();
  const Rule ours = RuleAfterPaste(document_.snapshot(), cells);
  if (ours != document_.snapshot().rule()) {
    workspace_.Advise("Dropping these cells changes the rule to " + ToQt(ours.ToString()) +
                      ", which keeps their states.");
  }
  const bool has_own_grid = theirs.grid().IsBounded() && theirs.grid() != ours.grid();
  if (HaveSameBase(theirs, ours) && !has_own_grid) return;
  const Rule offer = has_own_grid ? theirs : theirs.WithGrid(ours.grid()).value_or(theirs);
  workspace_.banner.Show(
      Banner::Kind::kWarning,
      "The pasted pattern was made for another rule, " + ToQt(theirs.ToString()) + ".",
      {{"&Switch Rule", [this, offer] { document_.SetRule(offer); }}});
}

void EditCommands::EndPaste() {
  workspace_.canvas.overlays().SetCaption({});
  workspace_.canvas.SetTool(chosen_);
}

}  // namespace lifescope::viewer
