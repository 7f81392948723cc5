#include "base/path_text.h"
#include "documents/saving.h"
#include "viewer/dialogs/dialogs.h"
#include "viewer/dialogs/form.h"
#include "viewer/model/copied_cells.h"
#include "viewer/panels/thumbnail_list.h"
#include "viewer/paths.h"
#include "viewer/qt_text.h"

namespace lifescope::viewer {
namespace {

struct PostPatterns {
  std::vector<std::string> texts;
  std::vector<PatternPreview> previews;
};

// Leaves out the pieces that are not patterns.
absl::StatusOr<PostPatterns> ReadPieces(const std::string& post, const Runner::JobContext& job) {
  PostPatterns found;
  for (const std::string_view piece : SplitPost(post)) {
    const absl::StatusOr<LoadedPattern> pattern =
        ParsePattern(job.explorer.universe(), piece, kPastedText, {.stop = job.stop});
    if (absl::IsCancelled(pattern.status())) return pattern.status();
    if (!pattern.ok() || pattern->snapshot.IsEmpty()) continue;
    found.texts.emplace_back(piece);
    const std::string& name = pattern->info.name;
    found.previews.push_back(PreviewOf(
        name.empty() ? "Pattern " + std::to_string(found.texts.size()) : name, pattern->snapshot));
  }
  return found;
}

}  // namespace

PatternPreview PreviewOf(const std::string& name, const Snapshot& cells) {
  const Rect bounds = cells.Bounds().value_or(Rect());
  QString facts = Short(bounds.width) + " × " + Short(bounds.height) + ", " +
                  CellsText(cells.PopulationWithoutMarks());
  if (cells.rule() != Rule()) facts += ", " + Displayable(cells.rule().ToString(), 60);
  return {name.empty() ? "Unnamed" : Displayable(name, 200), facts, MakeThumbnail(cells)};
}

std::optional<size_t> AskForPattern(WindowParts& parts, const QString& title, const QString& verb,
                                    const std::vector<PatternPreview>& previews) {
  Form form(parts.window, title, verb);
  auto* list = new ThumbnailList(parts.theme);
  list->setAccessibleName("Patterns");
  for (const PatternPreview& preview : previews)
    list->AddRow(preview.title, preview.subtitle, preview.picture, {});
  list->setCurrentRow(0);
  list->setMinimumHeight(list->sizeHintForRow(0) * std::min(list->count(), 5) + 4);
  form.AddHeader(list);
  form.HideNote();
  list->setFocus();
  QObject::connect(list, &QListWidget::itemDoubleClicked, &form, &QDialog::accept);
  if (!form.Ask()) return std::nullopt;
  return list->currentRow();
}

void ChooseFromData(WindowParts& parts, const QMimeData& data, const QString& verb,
                    const std::function<void(const Values&)>& chosen) {
  if (const auto* ours = dynamic_cast<const CopiedCells*>(&data)) {
    parts.workspace.clipboard = ours->copied();
    return chosen({});
  }
  if (const std::filesystem::path file = FirstFileIn(data); !file.empty()) {
    if (!OfferToInstallRuleAt(parts, file) && !OfferToStampPicture(parts, file))
      chosen({{"path", PathToUtf8(file)}});
    return;
  }
  std::string post = data.text().toStdString();
  if (OfferToInstallRule(parts, post)) return;
  if (SplitPost(post).size() < 2) return chosen({{"text", std::move(post)}, {"name", kPastedText}});
  parts.document.Compute(
      "Reading", [post](const Runner::JobContext& job) { return ReadPieces(post, job); },
      [=, &parts](const PostPatterns& found) {
        // The whole text then gives the reason.
        if (found.texts.empty()) return chosen({{"text", post}, {"name", kPastedText}});
        const std::optional<size_t> choice =
            found.texts.size() == 1
                ? 0
                : AskForPattern(parts, "Patterns in the Post", verb, found.previews);
        if (choice) chosen({{"text", found.texts[*choice]}, {"name", kPastedText}});
      });
}

}  // namespace lifescope::viewer
