#pragma once

#include "editing/editing.h"
#include "workspace/brush.h"
#include "workspace/camera.h"
#include "workspace/document.h"
#include "workspace/ghost.h"
#include "workspace/selection_editor.h"
#include "workspace/split.h"

namespace lifescope {

// The open patterns and all that goes with editing them, driven by named commands. It belongs to
// the thread on which its dispatcher makes calls.
class Workspace {
 public:
  Workspace(Universe universe, const Dispatcher& dispatch);

  // Returns at once. `done` is called when the command is over and shows in the document's frame,
  // which may be before this returns. Commands take effect in the order in which they are run.
  void Run(const std::string& name, const Values& arguments = {}, const Reply& done = {});
  const std::map<std::string, Command>& commands() const { return commands_; }

  // For the commands themselves. One that takes no arguments may have a body that takes none.
  template <typename Body>
  void Add(const std::string& name, const std::string& help, Body body,
           const std::vector<Parameter>& parameters = {}) {
    if constexpr (std::invocable<Body>) {
      Add(name, help, [body](const Values&) { body(); });
    } else {
      commands_[name] = {name, help, body, parameters};
    }
  }
  // Where to read a pattern: `path` and its `entry`, or `text` and its `name`, or the clipboard.
  static std::vector<Parameter> SourceParameters();
  Loader LoaderOf(const Values& source) const;
  // Calls `then` once any copy or paste that has been asked for has arrived, so that keys which are
  // typed ahead act on the right cells. AwaitLastJob says that such a job has just been posted.
  void AfterClipboard(const std::function<void()>& then);
  void AwaitLastJob();
  // Puts what `loader` gives on the pointer, as the ghost. With `reveal`, the view zooms out to fit
  // it.
  void PickUp(const Loader& loader, bool reveal = false);

  Document document;
  Camera camera{document};
  Split split{document, camera};
  Brush brush{document};
  Ghost ghost{document, camera};
  SelectionEditor selection{document};
  std::shared_ptr<const ClipboardText> clipboard;
  Signal<> copied;

 private:
  std::map<std::string, Command> commands_;
  int awaited_jobs_ = 0;
};

// Each is in a file of its name.
void AddArrangeCommands(Workspace& workspace);
void AddClipboardCommands(Workspace& workspace);
void AddEditCommands(Workspace& workspace);
void AddExchangeCommands(Workspace& workspace);
void AddFileCommands(Workspace& workspace);
void AddFillCommands(Workspace& workspace);
void AddLabelCommands(Workspace& workspace);
void AddRuleCommands(Workspace& workspace);
void AddRunCommands(Workspace& workspace);
void AddViewCommands(Workspace& workspace);

inline std::map<std::string, Lattice::Step> Ways() {
  return {{"left", {-1, 0}}, {"right", {1, 0}}, {"up", {0, -1}}, {"down", {0, 1}}};
}
// What Random Fill would fill, unless that is a square in the middle of the view.
std::optional<Rect> AreaOfSoup(const Document& document);
inline constexpr int kLongestSideOfSoup = 30000;
inline constexpr int kLongestAdvanceOfSelection = 1'000'000'000;
inline constexpr int kWidestGapOfTiles = 1'000'000;
// The farthest that "edit.paint" goes along each axis.
inline constexpr int kLongestStroke = 20000;

}  // namespace lifescope
