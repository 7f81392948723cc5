#include <climits>

#include "base/text.h"
#include "workspace/workspace.h"

namespace lifescope {

void AddLabelCommands(Workspace& workspace) {
  Document& document = workspace.document;
  const Parameter x = Parameter::Number("x");
  const Parameter y = Parameter::Number("y");
  const Parameter number{"number", 0, {{0, kMostLabels - 1}}, true};
  const auto add = [&](const Values& given) {
    if (Trim(given.Text("text")).empty()) return document.Refuse("A label needs some text.");
    if (document.script().labels.size() == kMostLabels)
      return document.Refuse("A pattern can have 500 labels.");
    constexpr int kClosestInLifeViewer = 6 * Viewport::kOctave;
    const ViewScript::Label label{given.Cell(),
                                  std::min(workspace.camera.LogicalZoom(), kClosestInLifeViewer),
                                  given.Text("text")};
    document.EditInfo({"Add Label"}, [label](PatternInfo& info) { AddLabel(label, info); });
  };
  workspace.Add("label.add", "Put some words beside the cells, for saves and posts too", add,
                {x, y, Parameter::Text("text")});
  const auto exists = [&](const Values& given) {
    if (given.Int("number") < std::ssize(document.script().labels)) return true;
    document.Refuse("There is no such label.");
    return false;
  };
  const auto move = [&, exists](const Values& given) {
    if (!exists(given)) return;
    document.EditInfo(
        {"Move Label", static_cast<uint64_t>(given.Int("gesture"))},
        [given](PatternInfo& info) { MoveLabel(given.Int("number"), given.Cell(), info); });
  };
  workspace.Add("label.move", "Move a label to a cell", move,
                {number, x, y, {"gesture", 0, {{0, INT_MAX}}}});
  const auto reword = [&, exists](const Values& given) {
    if (!exists(given)) return;
    document.EditInfo({"Edit Label"}, [given](PatternInfo& info) {
      RewordLabel(given.Int("number"), std::string(Trim(given.Text("text"))), info);
    });
  };
  workspace.Add("label.edit", "Give a label other text, or with none remove it", reword,
                {number, {"text", ""}});
  workspace.Add("label.list", "Give the place and the text of each label, by its number", [&] {
    Values all;
    for (const ViewScript::Label& label : document.script().labels)
      all.emplace(std::to_string(all.size()),
                  label.cell.x.ToString() + " " + label.cell.y.ToString() + " " + label.text);
    document.Answer(all);
  });
}

}  // namespace lifescope
