// Turns a picture file into a ghost.

#include <QCheckBox>
#include <QFileDialog>
#include <QImageReader>

#include "base/path_text.h"
#include "lifescope/cell_array.h"
#include "viewer/commands/commands.h"
#include "viewer/dialogs/dialogs.h"
#include "viewer/dialogs/form.h"
#include "viewer/pixels.h"

namespace lifescope::viewer {
namespace {

constexpr int kLongestSideOfPicture = 8192;

// Of the dark pixels and the light ones, the fewer are alive. Clear ones count as paper.
absl::StatusOr<LoadedPattern> CellsOfPicture(Universe& universe, const Values& given,
                                             const Snapshot& blank, const std::stop_token& stop) {
  const std::filesystem::path path = PathFromUtf8(given.Text("path"));
  QImageReader reader(PathToQt(path));
  reader.setAutoTransform(true);
  QImage image = reader.read();
  if (image.isNull())
    return absl::InvalidArgumentError(PathToUtf8(path) + ": " +
                                      reader.errorString().toLower().toStdString());
  const int width = given.Int("width") == 0 ? image.width() : given.Int("width");
  if (std::max<int64_t>(width, int64_t{image.height()} * width / image.width()) >
      kLongestSideOfPicture)
    return absl::OutOfRangeError("a stamped picture is limited to 8,192 cells each way");
  image = image
              .scaledToWidth(
                  width, width < image.width() ? Qt::SmoothTransformation : Qt::FastTransformation)
              .convertToFormat(QImage::Format_ARGB32);
  if (image.isNull()) return OutOfMemory();
  ASSIGN_OR_RETURN(const std::shared_ptr<void> room,
                   universe.ReserveMemory(2 * image.sizeInBytes(), stop));
  const std::span<const Colour> pixels = PixelsOf(image);
  const bool has_clear =
      std::ranges::any_of(pixels, [](QRgb pixel) { return qAlpha(pixel) < 128; });
  std::vector<uint8_t> states(pixels.size());
  std::ranges::transform(pixels, states.begin(),
                         [](QRgb pixel) { return qAlpha(pixel) >= 128 && qGray(pixel) < 128; });
  const size_t dark = std::ranges::count(states, 1);
  // A light shape on a clear ground is all ink.
  if (has_clear && dark == 0)
    std::ranges::transform(pixels, states.begin(), [](QRgb pixel) { return qAlpha(pixel) >= 128; });
  if ((!has_clear && 2 * dark > states.size()) != given.Flag("invert")) {
    for (uint8_t& state : states) state ^= 1;
  }
  ASSIGN_OR_RETURN(Snapshot cells,
                   PatternFromArray(universe, states, {0, 0, image.width(), image.height()}, stop));
  return LoadedPattern{cells.WithRule(blank.rule()).WithGeneration(blank.generation()),
                       {.name = PathToUtf8(path.filename())}};
}

void AskHowToStamp(WindowParts& parts, const std::filesystem::path& path) {
  constexpr int kUsualWidth = 400;
  const QSize size = QImageReader(PathToQt(path)).size();
  Form form(parts.window, "Stamp Picture", "Stamp");
  const QSpinBox* width = form.AddNumber("&Width", 1, kLongestSideOfPicture,
                                         std::min(size.width(), kUsualWidth), " cells");
  const QCheckBox* invert = form.Add("&Swap live and dead", new QCheckBox);
  form.SetNote(
      QString("The picture is %1 × %2 pixels. Its ink becomes live cells, and its paper dead ones.")
          .arg(size.width())
          .arg(size.height()));
  // For a file that cannot be read, the command gives the reason.
  if (!size.isValid() || form.Ask())
    parts.workspace.Run(
        "edit.paste_picture",
        {{"path", PathToUtf8(path)}, {"width", width->value()}, {"invert", invert->isChecked()}});
}

}  // namespace

bool OfferToStampPicture(WindowParts& parts, const std::filesystem::path& path) {
  const bool is_picture = QImageReader::supportedImageFormats().contains(
      PathToQt(path.extension()).mid(1).toLower().toUtf8());
  if (is_picture) AskHowToStamp(parts, path);
  return is_picture;
}

void AddPictureStamp(WindowParts& parts) {
  Workspace& workspace = parts.workspace;
  const auto paste = [&](const Values& given) {
    workspace.PickUp(
        [given, blank = BlankLike(workspace.document.snapshot())](Universe& universe,
                                                                  const ReadOptions& options) {
          return CellsOfPicture(universe, given, blank, options.stop);
        },
        /*reveal=*/true);
  };
  workspace.Add(
      "edit.paste_picture", "Put a picture file on the pointer, as cells", paste,
      {Parameter::Text("path"), {"width", 0, {{0, kLongestSideOfPicture}}}, {"invert", false}});
  parts.actions.Bind({"edit.paste_picture", "&Picture…"}, [&] {
    const QString path = QFileDialog::getOpenFileName(
        &parts.window, "Stamp Picture", PathToQt(parts.settings.LastFolder()),
        "Pictures (*.png *.jpg *.jpeg *.gif *.bmp *.svg);;All files (*)");
    if (!path.isEmpty()) AskHowToStamp(parts, PathFromQt(path));
  });
}

}  // namespace lifescope::viewer
