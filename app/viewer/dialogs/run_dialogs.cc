#include "viewer/dialogs/run_dialogs.h"

#include <QLineEdit>

#include "lifescope/words.h"
#include "viewer/dialogs/form.h"
#include "viewer/qt_text.h"

namespace lifescope::viewer {

std::optional<GenerationTarget> AskForGeneration(Workspace& workspace) {
  Form form(workspace.window, "Go to Generation", "Go");
  QLineEdit* field = form.Add("&Generation", new QLineEdit);
  std::optional<GenerationTarget> target;
  const auto check = [&](const QString& text) {
    target.reset();
    if (text.trimmed().isEmpty())
      return form.SetNote("For example 1000, 1e12 or 2^40. +500 and -3 count from now.");
    const absl::StatusOr<GenerationTarget> parsed = ParseGeneration(text.toStdString());
    if (!parsed.ok()) return form.SetNote(MessageOf(parsed.status()), true);
    const Frame& frame = workspace.document.frame();
    const BigInt goal = parsed->From(frame.snapshot.generation());
    if (goal < frame.first_generation)
      return form.SetNote("This pattern begins at generation " + Short(frame.first_generation),
                          true);
    target = *parsed;
    form.SetNote("Goes to generation " + ToQt(ShortForm(goal, 25)));
  };
  QObject::connect(field, &QLineEdit::textChanged, &form, check);
  check({});
  return form.Ask() ? target : std::nullopt;
}

std::optional<Pace> AskForPace(Workspace& workspace) {
  const Pace& now = workspace.document.pace();
  Form form(workspace.window, "Set Step", "Set");
  QLineEdit* step =
      form.Add("&Generations a frame", new QLineEdit(ToQt(now.FrameLength().ToString())));
  const QSpinBox* rate =
      form.AddNumber("&Frames a second", 1, 64, qRound(1 / now.FrameInterval().count()));
  step->selectAll();
  std::optional<Pace> pace;
  const auto check = [&] {
    const absl::StatusOr<BigInt> count = ParseCount(step->text().toStdString());
    if (!count.ok()) return form.SetNote(MessageOf(count.status()), true);
    if (*count < 1) return form.SetNote("A step is at least 1 generation.", true);
    pace = Pace::OfSteps(*count, rate->value());
    form.SetNote(Short(pace->Speed()) + " generations a second. Tab makes one step.");
  };
  QObject::connect(step, &QLineEdit::textChanged, &form, check);
  QObject::connect(rate, &QSpinBox::valueChanged, &form, check);
  check();
  return form.Ask() ? pace : std::nullopt;
}

std::optional<Motion> AskForVelocity(Workspace& workspace) {
  Form form(workspace.window, "Follow at a Velocity", "Follow");
  QLineEdit* field = form.Add("&Velocity", new QLineEdit);
  std::optional<Motion> motion;
  const auto check = [&](const QString& text) {
    motion.reset();
    if (text.trimmed().isEmpty())
      return form.SetNote(
          "For example (1,1)c/4, which is 1 cell right and 1 down in 4 generations. Left and up "
          "are negative.");
    const absl::StatusOr<Motion> parsed = ParseVelocity(text.toStdString());
    if (!parsed.ok()) return form.SetNote(MessageOf(parsed.status()), true);
    motion = *parsed;
    if (motion->displacement == Point{}) return form.SetNote("The view stays still.");
    const Lattice lattice = LatticeOf(workspace.document.snapshot().rule());
    form.SetNote(ToQt("Heading " + HeadingText(motion->displacement, lattice) + " at " +
                      SpeedText(motion->displacement, motion->period, lattice))
                     .left(200));
  };
  QObject::connect(field, &QLineEdit::textChanged, &form, check);
  check({});
  return form.Ask() ? motion : std::nullopt;
}

}  // namespace lifescope::viewer
