#include "viewer/dialogs/argument_dialogs.h"

#include <QLineEdit>
#include <QRandomGenerator>

#include "lifescope/words.h"
#include "viewer/dialogs/form.h"
#include "viewer/dialogs/pattern_choice.h"
#include "viewer/qt_text.h"
#include "viewer/widgets/symmetry_box.h"

namespace lifescope::viewer {

std::optional<Values> AskForGeneration(WindowParts& parts) {
  Form form(parts.window, "Go to Generation", "Go");
  QLineEdit* field = form.Add("&Generation", new QLineEdit);
  std::optional<Values> target;
  const auto check = [&](const QString& text) {
    target.reset();
    if (text.trimmed().isEmpty())
      return form.SetNote("For example 1000, 1e12 or 2^40. +500 and -3 count from now.");
    const absl::StatusOr<GenerationTarget> parsed = ParseGeneration(text.toStdString());
    if (!parsed.ok()) return form.SetNote(MessageOf(parsed.status()), true);
    const Frame& frame = parts.document.frame();
    const BigInt goal = parsed->From(frame.snapshot.generation());
    if (goal < frame.first_generation)
      return form.SetNote("This pattern begins at generation " + Short(frame.first_generation),
                          true);
    target = Values{{"generation", parsed->value}, {"relative", parsed->relative}};
    form.SetNote("Goes to generation " + ToQt(ShortForm(goal, 25)));
  };
  QObject::connect(field, &QLineEdit::textChanged, &form, check);
  check({});
  return form.Ask() ? target : std::nullopt;
}

std::optional<Values> AskForPace(WindowParts& parts) {
  const Pace& now = parts.document.pace();
  Form form(parts.window, "Set Step", "Set");
  QLineEdit* step =
      form.Add("&Generations a frame", new QLineEdit(ToQt(now.FrameLength().ToString())));
  const QSpinBox* rate =
      form.AddNumber("&Frames a second", 1, 64, qRound(1 / now.FrameInterval().count()));
  step->selectAll();
  std::optional<Values> pace;
  const auto check = [&] {
    const absl::StatusOr<BigInt> count = ParseCount(step->text().toStdString());
    if (!count.ok()) return form.SetNote(MessageOf(count.status()), true);
    if (*count < 1) return form.SetNote("A step is at least 1 generation.", true);
    pace = Values{{"generations", *count}, {"per_second", rate->value()}};
    form.SetNote(Short(Pace::OfSteps(*count, rate->value()).Speed()) +
                 " generations a second. Tab makes one step.");
  };
  QObject::connect(step, &QLineEdit::textChanged, &form, check);
  QObject::connect(rate, &QSpinBox::valueChanged, &form, check);
  check();
  return form.Ask() ? pace : std::nullopt;
}

std::optional<Values> AskForVelocity(WindowParts& parts) {
  Form form(parts.window, "Follow at a Velocity", "Follow");
  QLineEdit* field = form.Add("&Velocity", new QLineEdit);
  std::optional<Values> motion;
  const auto check = [&](const QString& text) {
    motion.reset();
    if (text.trimmed().isEmpty())
      return form.SetNote(
          "For example (1,1)c/4, which is 1 cell right and 1 down in 4 generations. Left and up "
          "are negative.");
    const absl::StatusOr<Motion> parsed = ParseVelocity(text.toStdString());
    if (!parsed.ok()) return form.SetNote(MessageOf(parsed.status()), true);
    motion = Values{{"velocity", text.toStdString()}};
    if (parsed->displacement == Point{}) return form.SetNote("The view stays still.");
    const Lattice lattice = parts.document.snapshot().rule().lattice();
    form.SetNote(Displayable("Heading " + HeadingText(parsed->displacement, lattice) + " at " +
                                 SpeedText(*parsed, lattice),
                             200));
  };
  QObject::connect(field, &QLineEdit::textChanged, &form, check);
  check({});
  return form.Ask() ? motion : std::nullopt;
}

std::optional<Values> AskForStamp(WindowParts& parts) {
  std::vector<PatternPreview> previews;
  for (const auto& [name, cells] : parts.ghost.Recent()) previews.push_back(PreviewOf(name, cells));
  const std::optional<size_t> choice =
      previews.empty() ? 0 : AskForPattern(parts, "Recent Stamps", "Paste", previews);
  return choice ? std::optional(Values{{"number", BigInt(*choice)}}) : std::nullopt;
}

std::optional<Values> RememberedSoup(WindowParts& parts) {
  const Settings& settings = parts.settings;
  const std::string symmetry = settings.Get("fill/symmetry").toString().toStdString();
  return Values{{"size", std::clamp(settings.Get("fill/size", 64).toInt(), 1, kLongestSideOfSoup)},
                {"density", std::clamp(settings.Get("fill/density", 50).toInt(), 0, 100)},
                {"every_state", settings.Get("fill/every_state").toBool()},
                {"symmetry", SoupSymmetry::Named(symmetry).ok() ? symmetry : "C1"},
                {"seed", QRandomGenerator::global()->bounded(100000)}};
}

std::optional<Values> AskForSoup(WindowParts& parts) {
  const Rule rule = parts.document.snapshot().rule();
  const bool has_area = AreaOfSoup(parts.document).has_value();
  Values soup = *RememberedSoup(parts);
  Form form(parts.window, "Random Fill", "Fill");
  const QSpinBox* side =
      has_area ? nullptr
               : form.AddNumber("Si&ze", 1, kLongestSideOfSoup, soup.Int("size"), " cells across");
  const QSpinBox* density = form.AddNumber("&Density", 0, 100, soup.Int("density"), " %");
  QComboBox* states = rule.states() > 2 ? form.Add("S&tates", new QComboBox) : nullptr;
  if (states != nullptr) {
    states->addItems({TitleOfState(rule, std::max(parts.brush.state(), 1)), "Every state"});
    states->setCurrentIndex(soup.Flag("every_state") ? 1 : 0);
  }
  const QSpinBox* seed = form.AddNumber("&Seed", 0, INT_MAX, soup.Int("seed"));
  const SymmetryBox* symmetry = form.Add("S&ymmetry", new SymmetryBox(ToQt(soup.Text("symmetry"))));
  const QString what = parts.document.selection() ? "the selection" : "the grid";
  form.SetNote("Fills " + (has_area ? what : "a square in the middle of the view") +
               ". The same seed gives the same cells. N then gives the next soup.");
  if (!form.Ask()) return std::nullopt;

  if (side != nullptr) parts.settings.Set("fill/size", side->value());
  if (states != nullptr) parts.settings.Set("fill/every_state", states->currentIndex() == 1);
  parts.settings.Set("fill/density", density->value());
  parts.settings.Set("fill/symmetry", symmetry->currentText());
  soup = *RememberedSoup(parts);
  soup["seed"] = seed->value();
  return soup;
}

}  // namespace lifescope::viewer
