#pragma once

#include <QMimeData>
#include <QString>
#include <QWidget>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "lifescope/export.h"
#include "viewer/window_parts.h"

namespace lifescope::viewer {

void EditPreferences(WindowParts& parts);
// Offers Crop, Remove the Grid and Cancel, which is kRefuse.
Overhang AskAboutOverhang(WindowParts& parts, const QString& fact);
// Cancel is the default, unless it is harmless.
bool Confirms(WindowParts& parts, const QString& title, const QString& text, const QString& verb,
              bool is_harmless = false);
void ShowKeys(WindowParts& parts);
void ShowAbout(WindowParts& parts);

// Lists the menus' actions that match what is typed, and triggers the one that is chosen.
void FindAction(WindowParts& parts);

// Each gives the arguments of a command, or nothing if the user cancels.
std::optional<Values> AskForGeneration(WindowParts& parts);
std::optional<Values> AskForPace(WindowParts& parts);
std::optional<Values> AskForVelocity(WindowParts& parts);
std::optional<Values> AskForPlace(WindowParts& parts);
std::optional<Values> AskForOffset(WindowParts& parts);
std::optional<Values> AskForNewGeneration(WindowParts& parts);
std::optional<Values> AskForGapOfTiles(WindowParts& parts);
std::optional<Values> AskForWords(WindowParts& parts);
std::optional<Values> AskForStamp(WindowParts& parts);
std::optional<Values> AskForSoup(WindowParts& parts);
// What was last chosen there, with a new seed.
std::optional<Values> RememberedSoup(WindowParts& parts);

// These run their commands themselves. The first edits the label of that number, or else adds one.
void EditLabel(WindowParts& parts, std::optional<int> number, const Point& cell);
void RetimeSelection(WindowParts& parts);
// These return false, and do nothing, if there is no rule file or no picture there.
bool OfferToInstallRule(WindowParts& parts, const std::string& text);
bool OfferToInstallRuleAt(WindowParts& parts, const std::filesystem::path& path);
bool OfferToStampPicture(WindowParts& parts, const std::filesystem::path& path);

// Offers the families of rules, the rule files and the grids. Gives nothing if the user cancels.
std::optional<Values> AskForRule(WindowParts& parts);

// Asks which of a zip's patterns to open. Empty if the user cancels.
std::optional<std::string> AskForZipEntry(QWidget& parent, const std::vector<std::string>& names);

// One entry in a save dialog's list of formats.
struct FileType {
  QString title;
  // With their dots. The first is added to a name that has none of any type's.
  QStringList extensions;
};

// Asks where to save, and for permission if that would replace a file. The name always ends in one
// of the extensions of `types`. Empty if the user cancels.
std::filesystem::path AskForSavePath(WindowParts& parts, const QString& title,
                                     const QString& suggestion, const std::vector<FileType>& types);

// These are for the soup search. The first returns whether it was saved. The second stops it, and
// offers to save it if there is work to lose; it returns false if the user cancels.
bool SaveSearch(WindowParts& parts);
bool MayForgetSearch(WindowParts& parts);
void OpenSearch(WindowParts& parts);

struct PictureOrder {
  // Empty cells round the pattern.
  static constexpr int kMargin = 2;

  // For the last two, the viewport must yet be aimed at all that the frames will show.
  enum class Framing { kView, kSelection, kPattern, kFitted };

  PictureRequest request;
  Framing framing = Framing::kView;
  int cell_pixels = 0;
};

// Asks what a picture or an animation of the present should show. Empty if the user cancels.
std::optional<PictureOrder> AskForPicture(WindowParts& parts, PictureKind kind);

struct PatternPreview {
  QString title;
  QString subtitle;
  Thumbnail picture;
};

// Any thread may call it.
PatternPreview PreviewOf(const std::string& name, const Snapshot& cells);

// Returns the place in `previews` of the one that was chosen.
std::optional<size_t> AskForPattern(WindowParts& parts, const QString& title, const QString& verb,
                                    const std::vector<PatternPreview>& previews);

// Calls `chosen` with a loader for what was dropped or pasted. If that is a post with several
// patterns, the user is asked which, and it is never called if they cancel.
void ChooseFromData(WindowParts& parts, const QMimeData& data, const QString& verb,
                    const std::function<void(const Values&)>& chosen);

}  // namespace lifescope::viewer
