#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>

#include "base/geometry.h"
#include "viewer/dialogs/dialogs.h"
#include "viewer/dialogs/form.h"
#include "viewer/qt_text.h"

namespace lifescope::viewer {
namespace {

class PictureForm : public Form {
 public:
  using Framing = PictureOrder::Framing;

  PictureForm(WindowParts& parts, PictureKind kind)
      : Form(parts.window, kind == PictureKind::kPng ? "Picture Options" : "Animation Options",
             "Export…"),
        parts_(parts) {
    order_.request.colours = parts.theme.cells();
    order_.request.adapts_brightness = parts.theme.adapts_brightness();
    order_.request.icons = parts.canvas.shows_icons();
    framing_->addItem("The view as it is", static_cast<int>(Framing::kView));
    framing_->addItem("The whole pattern", static_cast<int>(Framing::kPattern));
    framing_->addItem("The whole pattern in 640 × 480", static_cast<int>(Framing::kFitted));
    if (parts.document.selection())
      framing_->addItem("The selection", static_cast<int>(Framing::kSelection));
    grid_->setChecked(parts.canvas.shows_grid());
    if (kind == PictureKind::kGif) AddAnimationFields();
    const Framing usual = loops_ ? Framing::kFitted : Framing::kView;
    framing_->setCurrentIndex(framing_->findData(
        static_cast<int>(parts.document.selection() ? Framing::kSelection : usual)));
    connect(framing_, &QComboBox::currentIndexChanged, this, &PictureForm::Check);
    connect(cell_, &QSpinBox::valueChanged, this, &PictureForm::Check);
    connect(grid_, &QCheckBox::toggled, this, &PictureForm::Check);
    Check();
  }

  const PictureOrder& order() const { return order_; }

 private:
  void AddAnimationFields() {
    const std::optional<Finding>& finding = parts_.analyst.latest();
    const std::optional<Motion>& motion = parts_.camera.motion();
    loops_ = finding && finding->whole && finding->identity.displacement;
    Identity identity = loops_ ? finding->identity : Identity();
    if (!loops_ && motion)
      identity = {.period = motion->period, .displacement = motion->displacement};
    const Shot& shot = order_.request.shot = Shot::LoopOf(identity);
    frames_ = AddNumber("&Frames", 1, kMaxFrames, shot.frames);
    step_ = Add("&Generations a frame", new QLineEdit(ToQt(shot.step.ToString())));
    // Browsers take a GIF's delay of under 20 ms for 100.
    delay_ = AddNumber("&Delay", 20, 60'000, shot.Delay() * 10, " ms");
    delay_->setSingleStep(10);
    connect(step_, &QLineEdit::textChanged, this, &PictureForm::Check);
    for (const QSpinBox* box : {frames_, delay_})
      connect(box, &QSpinBox::valueChanged, this, &PictureForm::Check);
  }

  absl::StatusOr<Viewport> ChosenView() const {
    const Document& document = parts_.document;
    if (order_.framing == Framing::kView) return parts_.camera.view();
    if (order_.framing == Framing::kFitted) return Viewport(640, 480);
    const Rect pattern =
        Grown(document.snapshot().Bounds().value_or(Rect()), PictureOrder::kMargin);
    return ViewAtCellSize(
        order_.framing == Framing::kSelection ? document.selection().value_or(pattern) : pattern,
        order_.cell_pixels, document.snapshot().rule().lattice());
  }

  void Check() {
    PictureRequest& request = order_.request;
    order_.framing = static_cast<Framing>(framing_->currentData().toInt());
    order_.cell_pixels = cell_->value();
    request.grid = grid_->isChecked();
    cell_->setEnabled(order_.framing == Framing::kPattern || order_.framing == Framing::kSelection);
    const absl::StatusOr<Viewport> view = ChosenView();
    if (!view.ok()) return SetNote(MessageOf(view.status()), true);
    request.viewport = *view;
    QString note = QString("%1 × %2 pixels").arg(view->width()).arg(view->height());
    if (step_ == nullptr) return SetNote(note + ".");
    const absl::StatusOr<BigInt> step = ParseCount(step_->text().toStdString());
    if (!step.ok()) return SetNote(MessageOf(step.status()), true);
    request.shot.frames = frames_->value();
    request.shot.step = *step;
    request.shot.centiseconds_per_frame = (delay_->value() + 5) / 10;
    if (order_.framing == Framing::kPattern) note += ", or as many as all the frames need";
    const bool seamless = loops_ && *step * request.shot.frames % request.shot.camera.period == 0;
    SetNote(note + (seamless ? ". This makes a seamless loop."
                             : ". It starts from the present generation."));
  }

  WindowParts& parts_;
  PictureOrder order_;
  bool loops_ = false;
  QComboBox* framing_ = Add("&Show", new QComboBox);
  QSpinBox* cell_ = AddNumber("&Cell size", 1, 128, 8, " pixels");
  QCheckBox* grid_ = Add("Grid &lines", new QCheckBox);
  QSpinBox* frames_ = nullptr;
  QLineEdit* step_ = nullptr;
  QSpinBox* delay_ = nullptr;
};

}  // namespace

std::optional<PictureOrder> AskForPicture(WindowParts& parts, PictureKind kind) {
  PictureForm form(parts, kind);
  return form.Ask() ? std::optional(form.order()) : std::nullopt;
}

}  // namespace lifescope::viewer
