#include "workspace/workspace.h"

#include "base/path_text.h"
#include "base/text.h"

namespace lifescope {

Workspace::Workspace(Universe universe, const Dispatcher& dispatch)
    : document(std::move(universe), dispatch) {
  for (const auto add : {AddArrangeCommands, AddClipboardCommands, AddEditCommands,
                         AddExchangeCommands, AddFileCommands, AddFillCommands, AddLabelCommands,
                         AddRuleCommands, AddRunCommands, AddViewCommands})
    add(*this);
  Add("commands.list", "Give the help and the arguments of every command", [this] {
    Values all;
    for (const auto& [name, command] : commands_) {
      std::string text = command.help + ".";
      for (const Parameter& parameter : command.parameters)
        text += parameter.required ? " " + parameter.name : " [" + parameter.name + "]";
      all[name] = text;
    }
    document.Answer(all);
  });
}

void Workspace::Run(const std::string& name, const Values& arguments, const Reply& done) {
  const auto orders = [&] {
    const auto command = commands_.find(name);
    if (command == commands_.end())
      return document.Report(absl::NotFoundError("there is no command " + Quoted(name)));
    const absl::StatusOr<Values> complete = command->second.Complete(arguments);
    complete.ok() ? command->second.body(*complete) : document.Report(complete.status());
  };
  document.Attend(orders, done);
}

std::vector<Parameter> Workspace::SourceParameters() {
  return {{"path", ""}, {"entry", ""}, {"text", ""}, {"name", ""}};
}

Loader Workspace::LoaderOf(const Values& source) const {
  if (!source.Text("path").empty())
    return FileLoader(PathFromUtf8(source.Text("path")), source.Text("entry"));
  const std::string& name = source.Text("name");
  if (clipboard && source.Text("text").empty() && name.empty())
    return TextLoader(kPastedText, {clipboard, &clipboard->text});
  return TextLoader(name.empty() ? kPastedText : name, source.Text("text"));
}

void Workspace::PickUp(const Loader& loader, bool reveal) {
  const auto work = [loader](const Runner::JobContext& job) -> absl::StatusOr<LoadedPattern> {
    ASSIGN_OR_RETURN(LoadedPattern pattern, LoadWithRoom(loader, job));
    RETURN_IF_ERROR(ReadyToDraw(pattern.snapshot).status());
    return pattern;
  };
  document.Compute("Pasting", work, [this, reveal](const LoadedPattern& pattern) {
    if (pattern.snapshot.IsEmpty()) return document.Refuse("There are no cells to paste.");
    for (const std::string& warning : pattern.warnings) document.warned(warning);
    const Rect bounds = pattern.snapshot.Bounds().value_or(Rect());
    const Rect visible = camera.view().VisibleCells();
    if (reveal && (bounds.width > visible.width || bounds.height > visible.height))
      camera.Reveal(Moved(bounds, MiddleCell(visible) - MiddleCell(bounds)));
    ghost.Carry({pattern.info.name.substr(0, 800), pattern.snapshot});
  });
  AwaitLastJob();
}

void Workspace::AwaitLastJob() {
  ++awaited_jobs_;
  document.AfterJobs([this] { --awaited_jobs_; });
}

void Workspace::AfterClipboard(const std::function<void()>& then) {
  if (awaited_jobs_ == 0) return then();
  document.AfterJobs([this, then] { AfterClipboard(then); });
}

}  // namespace lifescope
