// The commands by which another process keeps a copy of the tabs, and sends back its changes.

#include <climits>

#include "absl/strings/str_split.h"
#include "base/path_text.h"
#include "workspace/workspace.h"

namespace lifescope {
namespace {

using JobContext = Runner::JobContext;

// The cells travel apart from their rule, which may be slow to compile, and seldom changes.
absl::StatusOr<Values> TextsOf(const Snapshot& pattern, const std::stop_token& stop) {
  ASSIGN_OR_RETURN(const Rule plain,
                   Rule::Parse(pattern.rule().states() == 2 ? "B3/S23" : "//256"));
  ASSIGN_OR_RETURN(
      std::string cells,
      FormatPattern(Format::kMacrocell, pattern.WithRule(plain).WithGeneration(0), {}, {stop}));
  ASSIGN_OR_RETURN(std::string rule,
                   FormatPattern(Format::kRle, Snapshot().WithRule(pattern.rule())));
  return Values{
      {"cells", std::move(cells)}, {"rule", std::move(rule)}, {"generation", pattern.generation()}};
}

absl::StatusOr<Values> GetPattern(const JobContext& job, bool at_start) {
  const Explorer& explorer = job.explorer;
  ASSIGN_OR_RETURN(Values found,
                   TextsOf(at_start ? explorer.start() : explorer.present(), job.stop));
  std::string comments;
  for (const std::string& line : explorer.info().comments) comments += line + "\n";
  found.merge(Values{{"first_generation", explorer.first_generation()},
                     {"name", explorer.info().name},
                     {"author", explorer.info().author},
                     {"comments", comments},
                     {"path", PathToUtf8(explorer.file().path)}});
  return found;
}

absl::StatusOr<Snapshot> PatternIn(const Values& given, Explorer& explorer,
                                   const std::stop_token& stop) {
  if (given.Number("generation") < 0)
    return absl::InvalidArgumentError("a generation cannot be negative");
  Universe& universe = explorer.universe();
  Rule rule = explorer.present().rule();
  if (!given.Text("rule").empty()) {
    ASSIGN_OR_RETURN(const LoadedPattern empty,
                     ParsePattern(universe, given.Text("rule"), "rule", {.stop = stop}));
    rule = empty.snapshot.rule();
  }
  ASSIGN_OR_RETURN(const LoadedPattern read,
                   ParsePattern(universe, given.Text("cells"), "cells", {.stop = stop}));
  return universe.ChangeRule(read.snapshot.WithRule({}).WithGeneration(given.Number("generation")),
                             rule, stop);
}

// Posts a change to the tab that `given` names.
void ChangeTab(Document& document, const Values& given,
               const std::function<absl::Status(Explorer&, const std::stop_token&)>& change) {
  const auto work = [change,
                     tab = given.Int("tab")](const JobContext& job) -> absl::StatusOr<bool> {
    RETURN_IF_ERROR(job.tabs.Change(tab, [&](Explorer& explorer) {
      return explorer.WithRoom([&] { return change(explorer, job.stop); });
    }));
    return true;
  };
  document.Compute("Showing the script's work", work, [](bool) {});
}

void SetPattern(Document& document, const Values& given) {
  const std::map<std::string, Explorer::Taking> kinds = {{"start", Explorer::Taking::kStart},
                                                         {"edit", Explorer::Taking::kEdit},
                                                         {"run", Explorer::Taking::kRun}};
  const auto kind = kinds.find(given.Text("kind"));
  if (kind == kinds.end()) return document.Refuse("The kind must be start, edit or run.");
  ChangeTab(document, given,
            [given, taking = kind->second, change = document.script_change()](
                Explorer& explorer, const std::stop_token& stop) {
              ASSIGN_OR_RETURN(const Snapshot pattern, PatternIn(given, explorer, stop));
              // Save must not put the new pattern in the old one's file.
              if (given.Flag("detach")) explorer.Reset(change);
              return explorer.Take(change, pattern, taking);
            });
}

void SetDetails(Document& document, const Values& given) {
  PatternInfo info{given.Text("name"), given.Text("author"),
                   absl::StrSplit(given.Text("comments"), '\n')};
  if (info.comments.back().empty()) info.comments.pop_back();
  ChangeTab(document, given,
            [info, change = document.script_change()](Explorer& explorer, const std::stop_token&) {
              explorer.SetInfo(change, info);
              return absl::OkStatus();
            });
}

Values ListOfTabs(const Document& document) {
  const std::vector<const Frame*> tabs = document.tabs();
  Values list{{"count", tabs.size()}};
  for (size_t place = 0; place < tabs.size(); ++place) {
    const Frame& frame = *tabs[place];
    const std::string prefix = std::to_string(place) + ".";
    if (frame.tab == document.frame().tab) list["current"] = BigInt(place);
    list[prefix + "tab"] = BigInt(frame.tab);
    list[prefix + "title"] =
        frame.file.path.empty() ? frame.info->name : PathToUtf8(frame.file.path.filename());
    list[prefix + "version"] = BigInt(frame.version);
    list[prefix + "generation"] = frame.snapshot.generation();
    list[prefix + "unsaved"] = frame.HasWorkToLose();
  }
  return list;
}

Values OutlookOf(const Workspace& workspace) {
  const Viewport& view = workspace.camera.view();
  const Point middle = view.CellAt(view.middle());
  const Rect selection = workspace.document.selection().value_or(Rect());
  const auto logical = [&](int pixels) {
    return BigInt::FromDouble(pixels / workspace.camera.pixel_ratio());
  };
  return {{"x", middle.x},
          {"y", middle.y},
          {"zoom", BigInt(workspace.camera.LogicalZoom())},
          {"width", logical(view.width())},
          {"height", logical(view.height())},
          {"selection.x", selection.x},
          {"selection.y", selection.y},
          {"selection.width", selection.width},
          {"selection.height", selection.height},
          {"step", workspace.document.pace().FrameLength()},
          {"drawing_state", BigInt(workspace.brush.state())}};
}

}  // namespace

void AddExchangeCommands(Workspace& workspace) {
  Document& document = workspace.document;
  const Parameter tab{"tab", 0, {{0, INT_MAX}}, true};
  workspace.Add("tab.list", "Give the number and the title of each tab",
                [&] { document.AfterJobs([&] { document.Answer(ListOfTabs(document)); }); });
  const auto show = [&](const Values& given) {
    document.ChangeTabs([id = given.Int("tab")](Tabs& tabs) { tabs.Show(id); });
  };
  workspace.Add("tab.show", "Show the tab of that number", show, {tab});
  const auto move = [&](const Values& given) {
    document.ChangeTabs([given](Tabs& tabs) { tabs.Move(given.Int("tab"), given.Int("place")); });
  };
  workspace.Add("tab.move", "Move a tab to a place among the others", move,
                {tab, {"place", 0, {{0, INT_MAX}}}});

  const auto get = [&](const Values& given) {
    document.Compute(
        "Passing the pattern to the script",
        [at_start = given.Flag("start")](const JobContext& job) {
          return GetPattern(job, at_start);
        },
        [&](const Values& found) { document.Answer(found); });
  };
  workspace.Add("pattern.get", "Give the pattern as text, as it is now or at its start", get,
                {{"start", false}});
  workspace.Add("pattern.set", "Put such a pattern in a tab",
                std::bind_front(SetPattern, std::ref(document)),
                {tab,
                 Parameter::Text("cells"),
                 {"rule", ""},
                 {"generation", 0},
                 {"kind", "edit"},
                 {"detach", false}});
  workspace.Add("pattern.set_details", "Set a tab's name, author and comments",
                std::bind_front(SetDetails, std::ref(document)),
                {tab, {"name", ""}, {"author", ""}, {"comments", ""}});

  workspace.Add("view.get", "Give the view, the selection, the step and the drawing state",
                [&] { document.Answer(OutlookOf(workspace)); });
  workspace.Add("view.set", "Look at a cell, at a zoom that is counted in 240ths of an octave",
                [&](const Values& given) { workspace.camera.Aim(given.Cell(), given.Int("zoom")); },
                {Parameter::Number("x"),
                 Parameter::Number("y"),
                 {"zoom", 0, {{Viewport::kLeastZoom, 16 * Viewport::kOctave}}}});
}

}  // namespace lifescope
