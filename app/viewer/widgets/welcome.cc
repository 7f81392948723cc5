#include <QGridLayout>
#include <QLabel>
#include <QToolButton>

#include "lifescope/library.h"
#include "viewer/widgets/bars.h"

namespace lifescope::viewer {
namespace {

// A few patterns to click, for as long as the grid is untouched.
class Welcome : public QFrame {
 public:
  explicit Welcome(WindowParts& parts) : QFrame(&parts.canvas), parts_(parts) {
    setObjectName("welcome");
    setCursor(Qt::ArrowCursor);
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(12, 10, 12, 8);
    layout->setSpacing(4);
    absl::StatusOr<Universe> universe = parts.document.universe().CreateSibling({.threads = 1});
    int column = 0;
    for (const std::string_view name : {"Gosper glider gun", "Pulsar", "Acorn", "Sir Robin"}) {
      const std::string text(std::ranges::find(LibraryFiles(), name, &LibraryFile::Name)->text);
      const LoadedPattern pattern =
          universe.ok() ? ParsePattern(*universe, text).value_or(LoadedPattern()) : LoadedPattern();
      layout->addWidget(NewCard(ToQt(name), text, MakeThumbnail(pattern.snapshot)), 1, column++);
    }
    layout->addWidget(
        PlainLabel("Draw on the grid and press START, or try one of these", "heading"), 0, 0, 1,
        column, Qt::AlignHCenter);
    for (const Signal<>* signal :
         {&parts.ghost.changed, &parts.scripts.changed, &parts.workspace.split.changed})
      On(*signal, this, &Welcome::Refresh);
    On(parts.document.frame_changed, this, [this] { Refresh(); });
    parts.canvas.installEventFilter(this);
  }

 protected:
  bool eventFilter(QObject* /*watched*/, QEvent* event) override {
    if (event->type() == QEvent::Resize) Refresh();
    return false;
  }
  // Or the canvas would draw under it.
  void mousePressEvent(QMouseEvent* /*event*/) override {}

 private:
  QToolButton* NewCard(const QString& name, const std::string& text, const Thumbnail& picture) {
    auto* card = new QToolButton;
    card->setObjectName(name);
    card->setText(name);
    card->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
    card->setIconSize({2 * kThumbnailSide, 2 * kThumbnailSide});
    card->setFocusPolicy(Qt::NoFocus);
    card->setCursor(Qt::PointingHandCursor);
    connect(&parts_.theme, &Theme::Changed, card, [card, picture, &theme = parts_.theme] {
      // Each pixel is doubled, for sharp screens.
      const QImage image = ImageOf(picture, theme.cells(), theme.dark());
      card->setIcon(QPixmap::fromImage(image.scaled(image.size() * 2)));
    });
    connect(card, &QToolButton::clicked, this, [&parts = parts_, text, name] {
      parts.workspace.Run("file.open", {{"name", name.toStdString()}, {"text", text}},
                          [&parts](const absl::StatusOr<Values>& opened) {
                            if (!opened.ok()) return;
                            parts.workspace.Run("run.start");
                            parts.Advise("STOP pauses it. The Library has many more.");
                          });
    });
    return card;
  }

  void Refresh() {
    const Frame& frame = parts_.document.frame();
    const Canvas& canvas = parts_.canvas;
    const bool is_untouched = frame.snapshot.IsEmpty() && frame.undo_label.empty() &&
                              frame.redo_label.empty() && frame.file.path.empty() &&
                              parts_.document.tabs().size() == 1;
    const bool is_busy =
        parts_.ghost.carried() || parts_.scripts.running() || parts_.workspace.split.is_on();
    setVisible(is_untouched && !is_busy && sizeHint().width() < canvas.width() &&
               2 * sizeHint().height() < canvas.height());
    if (isHidden()) return;
    adjustSize();
    move((canvas.width() - width()) / 2, canvas.height() - height() - 24);
  }

  WindowParts& parts_;
};

}  // namespace

void BuildWelcome(WindowParts& parts) { new Welcome(parts); }

}  // namespace lifescope::viewer
