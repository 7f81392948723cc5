// The questions of the commands that move, time, repeat and annotate cells.

#include <QComboBox>
#include <QRegularExpression>

#include "lifescope/library.h"
#include "viewer/dialogs/dialogs.h"
#include "viewer/dialogs/form.h"
#include "viewer/qt_text.h"

namespace lifescope::viewer {
namespace {

// `hint` is for while nothing is typed, and `effect` comes before the two numbers.
std::optional<Values> AskForPair(Form& form, const QString& label, const QString& hint,
                                 const QString& effect) {
  std::optional<Values> given;
  const auto check = [&](const std::string& text) -> absl::StatusOr<QString> {
    given.reset();
    if (text.empty()) return hint;
    const QStringList words =
        ToQt(text).split(QRegularExpression(R"([\s,;()]+)"), Qt::SkipEmptyParts);
    const absl::StatusOr<GenerationTarget> x = ParseGeneration(words.value(0).toStdString());
    const absl::StatusOr<GenerationTarget> y = ParseGeneration(words.value(1).toStdString());
    if (words.size() != 2 || !x.ok() || !y.ok())
      return absl::InvalidArgumentError(
          "Type two whole numbers, such as 120, -45 or 1e9, 0, with no commas inside them.");
    given = Values{{"x", x->value}, {"y", y->value}};
    return effect + " " + Short(x->value) + ", " + Short(y->value);
  };
  return form.Ask(form.Add(label, new QLineEdit), check) ? given : std::nullopt;
}

bool HasSelection(WindowParts& parts) {
  if (!parts.document.selection()) parts.Advise(kSelectFirst);
  return parts.document.selection().has_value();
}

}  // namespace

std::optional<Values> AskForPlace(WindowParts& parts) {
  Form form(parts.window, "Go to Place", "Go");
  return AskForPair(form, "&x, y", "For example 120, -45. x grows to the right, and y downward.",
                    "Centres the view on");
}

std::optional<Values> AskForOffset(WindowParts& parts) {
  if (!parts.ghost.carried() && !HasSelection(parts)) return std::nullopt;
  Form form(parts.window, "Move By", "Move");
  return AskForPair(form, "&Right, down", "For example 12, -3, which is 12 cells right and 3 up.",
                    "Moves by");
}

std::optional<Values> AskForNewGeneration(WindowParts& parts) {
  Form form(parts.window, "Set Generation", "Set");
  auto* field = form.Add("&Generation", new QLineEdit("0"));
  field->selectAll();
  std::optional<Values> given;
  const auto check = [&](const std::string& text) -> absl::StatusOr<QString> {
    ASSIGN_OR_RETURN(const GenerationTarget target, ParseGeneration(text));
    const BigInt generation = target.From(parts.document.snapshot().generation());
    RETURN_IF_ERROR(CheckRenumbering(parts.document.snapshot(), generation));
    given = Values{{"generation", generation}};
    return "The cells stay as they are, and become the start, at generation " + Short(generation) +
           ".";
  };
  return form.Ask(field, check) ? given : std::nullopt;
}

std::optional<Values> AskForGapOfTiles(WindowParts& parts) {
  if (!HasSelection(parts)) return std::nullopt;
  Form form(parts.window, "Tile", "Tile");
  const QSpinBox* columns = form.AddNumber("Gap &across", 0, kWidestGapOfTiles, 2, " cells");
  const QSpinBox* rows = form.AddNumber("Gap &down", 0, kWidestGapOfTiles, 2, " cells");
  form.SetNote("Fills the selection with whole copies of the cells that are in it.");
  return form.Ask() ? std::optional(Values{{"columns", columns->value()}, {"rows", rows->value()}})
                    : std::nullopt;
}

std::optional<Values> AskForWords(WindowParts& parts) {
  Form form(parts.window, "Stamp Text", "Stamp");
  auto* field = form.Add("&Text", new QLineEdit);
  auto* letters = form.Add("&Letters", new QComboBox);
  letters->addItems({"Of blocks, which stay still in Life", "Small, of single cells"});
  const auto check = [](const std::string& text) -> absl::StatusOr<QString> {
    RETURN_IF_ERROR(CellsOfText(text, /*of_blocks=*/false).status());
    return "The words go on the pointer, and a click drops them.";
  };
  if (!form.Ask(field, check) || field->text().trimmed().isEmpty()) return std::nullopt;
  return Values{{"text", field->text().trimmed().toStdString()},
                {"blocks", letters->currentIndex() == 0}};
}

void EditLabel(WindowParts& parts, std::optional<int> number, const Point& cell) {
  const std::vector<ViewScript::Label>& labels = parts.document.script().labels;
  if (number >= std::ssize(labels)) return;
  const QString before = number ? Displayable(labels[*number].text) : "";
  Form form(parts.window, number ? "Edit Label" : "Add Label", number ? "Change" : "Add");
  auto* field = form.Add("&Text", new QLineEdit(before));
  field->selectAll();
  form.SetNote(QString("Saves and posts keep it. \\n breaks the line.") +
               (number ? " With no text it is removed." : ""));
  if (!form.Ask() || field->text() == before) return;
  const std::string text = field->text().trimmed().toStdString();
  number ? parts.workspace.Run("label.edit", {{"number", *number}, {"text", text}})
         : parts.workspace.Run("label.add", {{"x", cell.x}, {"y", cell.y}, {"text", text}});
}

void RetimeSelection(WindowParts& parts) {
  if (!HasSelection(parts)) return;
  Form form(parts.window, "Advance or Rewind", "Apply");
  QSpinBox* count =
      form.AddNumber("&Generations", -kLongestAdvanceOfSelection, kLongestAdvanceOfSelection, -4);
  count->selectAll();
  form.SetNote(
      "A negative number takes back the spaceships and oscillators in the selection. The rest of "
      "the pattern stays as it is.");
  if (form.Ask() && count->value() != 0)
    parts.workspace.Run(count->value() < 0 ? "edit.rewind" : "edit.advance_inside",
                        {{"generations", std::abs(count->value())}});
}

}  // namespace lifescope::viewer
