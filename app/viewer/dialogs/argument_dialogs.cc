#include <QRandomGenerator>

#include "lifescope/words.h"
#include "viewer/dialogs/dialogs.h"
#include "viewer/dialogs/form.h"
#include "viewer/qt_text.h"
#include "viewer/widgets/symmetry_box.h"

namespace lifescope::viewer {

std::optional<Values> AskForGeneration(WindowParts& parts) {
  Form form(parts.window, "Go to Generation", "Go");
  std::optional<Values> given;
  const auto check =
      [&, &frame = parts.document.frame()](const std::string& text) -> absl::StatusOr<QString> {
    given.reset();
    if (text.empty()) return "For example 1000, 1e12 or 2^40. +500 and -3 count from now.";
    ASSIGN_OR_RETURN(const GenerationTarget target, ParseGeneration(text));
    const BigInt goal = target.From(frame.snapshot.generation());
    if (goal < frame.first_generation && !frame.snapshot.rule().IsReversible())
      return absl::OutOfRangeError("This pattern begins at generation " +
                                   ShortForm(frame.first_generation));
    given = Values{{"generation", target.value}, {"relative", target.relative}};
    return "Goes to generation " + ToQt(ShortForm(goal, 25));
  };
  return form.Ask(form.Add("&Generation", new QLineEdit), check) ? given : std::nullopt;
}

std::optional<Values> AskForPace(WindowParts& parts) {
  const Pace& now = parts.document.pace();
  Form form(parts.window, "Set Step", "Set");
  QLineEdit* step =
      form.Add("&Generations a frame", new QLineEdit(ToQt(now.FrameLength().ToString())));
  const QSpinBox* rate =
      form.AddNumber("&Frames a second", 1, 64, qRound(1 / now.FrameInterval().count()));
  step->selectAll();
  std::optional<Values> given;
  const auto check = [&](const std::string& text) -> absl::StatusOr<QString> {
    ASSIGN_OR_RETURN(const BigInt count, ParseCount(text));
    if (count < 1) return absl::OutOfRangeError("A step is at least 1 generation.");
    given = Values{{"generations", count}, {"per_second", rate->value()}};
    return Short(Pace::OfSteps(count, rate->value()).Speed()) +
           " generations a second. Tab makes one step.";
  };
  return form.Ask(step, check) ? given : std::nullopt;
}

std::optional<Values> AskForVelocity(WindowParts& parts) {
  Form form(parts.window, "Follow at a Velocity", "Follow");
  std::optional<Values> given;
  const auto check = [&](const std::string& text) -> absl::StatusOr<QString> {
    given.reset();
    if (text.empty())
      return "For example (1,1)c/4, which is 1 cell right and 1 down in 4 generations. Left and up "
             "are negative.";
    ASSIGN_OR_RETURN(const Motion motion, ParseVelocity(text));
    given = Values{{"velocity", text}};
    if (motion.displacement == Point{}) return "The view stays still.";
    const Lattice lattice = parts.document.snapshot().rule().lattice();
    return Displayable("Heading " + HeadingText(motion.displacement, lattice) + " at " +
                           SpeedText(motion, lattice),
                       200);
  };
  return form.Ask(form.Add("&Velocity", new QLineEdit), check) ? given : std::nullopt;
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
  const auto symmetry = SoupSymmetry::Named(settings.Get("fill/symmetry").toString().toStdString());
  const bool suits =
      symmetry.ok() && symmetry->CheckSuits(parts.document.snapshot().rule().lattice()).ok();
  return Values{{"size", std::clamp(settings.Get("fill/size", 64).toInt(), 1, kLongestSideOfSoup)},
                {"density", std::clamp(settings.Get("fill/density", 50).toInt(), 0, 100)},
                {"every_state", settings.Get("fill/every_state").toBool()},
                {"symmetry", std::string(suits ? symmetry->name : "C1")},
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
  const SymmetryBox* symmetry =
      form.Add("S&ymmetry",
               new SymmetryBox(ToQt(soup.Text("symmetry")), rule.lattice(), /*with_strips=*/false));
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
