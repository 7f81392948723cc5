#include "absl/strings/str_join.h"
#include "base/path_text.h"
#include "documents/saving.h"
#include "workspace/workspace.h"

namespace lifescope {
namespace {

// Calls `replace`, unless that would lose work which the caller has not given up.
void IfNothingIsLost(Document& document, const Values& given,
                     const std::function<void()>& replace) {
  if (given.Flag("discard")) return replace();
  document.AfterJobs([&document, replace] {
    document.frame().HasWorkToLose()
        ? document.Report(Needs("discard", "the pattern has changes that are not saved"))
        : replace();
  });
}

absl::Status CheckOwnFile(const FileLink& file, const Values& given) {
  const SaveAction action = SaveActionFor(file);
  if (action == SaveAction::kAskForName) return Needs("path", "the pattern has no file to go to");
  if (action == SaveAction::kAskBeforeOverwriting && !given.Flag("even_if_lossy"))
    return Needs("even_if_lossy", "the file holds more than Lifescope saves");
  return absl::OkStatus();
}

void SavePattern(Workspace& workspace, const Values& given) {
  Document& document = workspace.document;
  const std::filesystem::path named = PathFromUtf8(given.Text("path"));
  if (const absl::Status own = CheckOwnFile(document.frame().file, given);
      named.empty() && !own.ok())
    return document.Report(own);
  std::optional<ViewScript> view;
  if (given.Flag("record_view")) view = workspace.camera.Record();
  const auto work = [=, identity = document.frame().file.identity](
                        const Runner::JobContext& job) -> absl::StatusOr<Values> {
    // Only now are all earlier saves over, and no time is left for the file to change unseen.
    const FileLink file = job.explorer.file();
    std::error_code ignored;
    const std::filesystem::path path = named.empty() ? file.path : absolute(named, ignored);
    if (!given.Flag("overwrite") && file.identity == identity) {
      if (path == file.path) RETURN_IF_ERROR(CheckOwnFile(file, given));
      ASSIGN_OR_RETURN(const bool changed,
                       HasChangedOnDisk(path == file.path ? file : FileLink{path}, job.stop));
      if (changed) return Needs("overwrite", "the file has been written by another program or tab");
    }
    ASSIGN_OR_RETURN(const std::vector<std::string> warnings,
                     Save(job.explorer, identity, path, {job.stop, job.report}, view));
    return Values{{"path", PathToUtf8(path)}, {"warnings", absl::StrJoin(warnings, "; ")}};
  };
  document.Compute("Saving", work, [&document](const Values& saved) { document.Answer(saved); });
}

void DescribePattern(Document& document) {
  const Snapshot& pattern = document.snapshot();
  const Rect bounds = pattern.Bounds().value_or(Rect());
  document.Answer(Values{{"rule", pattern.rule().ToString()},
                         {"generation", pattern.generation()},
                         {"population", pattern.Population()},
                         {"x", bounds.x},
                         {"y", bounds.y},
                         {"width", bounds.width},
                         {"height", bounds.height},
                         {"path", PathToUtf8(document.frame().file.path)},
                         {"unsaved", document.frame().HasWorkToLose()}});
}

void AddTabCommands(Workspace& workspace) {
  Document& document = workspace.document;
  workspace.Add("tab.new", "Open an empty tab", [&] { document.ChangeTabs(&Tabs::Add); });
  workspace.Add("tab.duplicate", "Open a copy of this pattern in a new tab", [&] {
    document.ChangeTabs(&Tabs::Duplicate,
                        [&, original = document.frame().tab, pace = document.pace(),
                         selection = document.selection()] {
                          workspace.camera.ResumeAsIn(original);
                          document.SetStepAndSpeed(pace);
                          document.Select(selection);
                        });
  });
  const auto close = [&](const Values& given) {
    IfNothingIsLost(document, given, [&] { document.CloseTab(document.frame().tab); });
  };
  workspace.Add("tab.close", "Close this tab", close, {{"discard", false}});
  workspace.Add("tab.reopen", "Bring back the pattern of the last closed tab", [&] {
    auto reopened = std::make_shared<bool>();
    document.ChangeTabs([reopened](Tabs& tabs) { *reopened = tabs.Reopen(); },
                        [&document, reopened] {
                          if (!*reopened) document.Refuse("There is no closed tab to bring back.");
                        });
  });
  workspace.Add("tab.next", "Show the next tab",
                [&] { document.ChangeTabs([](Tabs& tabs) { tabs.Cycle(1); }); });
  workspace.Add("tab.previous", "Show the previous tab",
                [&] { document.ChangeTabs([](Tabs& tabs) { tabs.Cycle(-1); }); });
}

}  // namespace

void AddFileCommands(Workspace& workspace) {
  Document& document = workspace.document;
  const auto clear = [&](const Values& given) {
    IfNothingIsLost(document, given, [&] { document.New(); });
  };
  workspace.Add("file.new", "Start with an empty grid in Conway's Life", clear,
                {{"discard", false}});
  const auto open = [&](const Values& given) {
    FileLink file{PathFromUtf8(given.Text("path"))};
    std::error_code ignored;
    if (!file.path.empty()) file.path = absolute(file.path, ignored);
    IfNothingIsLost(document, given, [&, file, loader = workspace.LoaderOf(given)] {
      document.Load("Opening", loader, file);
    });
  };
  std::vector<Parameter> source = Workspace::SourceParameters();
  source.push_back({"discard", false});
  workspace.Add("file.open", "Open a pattern file", open, source);
  workspace.Add(
      "file.save", "Save the pattern", std::bind_front(SavePattern, std::ref(workspace)),
      {{"path", ""}, {"overwrite", false}, {"even_if_lossy", false}, {"record_view", false}});
  workspace.Add("pattern.describe", "Give the rule, the generation, the population and the bounds",
                [&] { document.AfterJobs([&] { DescribePattern(document); }); });
  AddTabCommands(workspace);
}

}  // namespace lifescope
