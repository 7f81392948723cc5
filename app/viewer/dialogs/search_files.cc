// Saving and opening a soup search.

#include <QAbstractButton>
#include <QFileDialog>
#include <QMessageBox>

#include "viewer/dialogs/dialogs.h"
#include "viewer/paths.h"

namespace lifescope::viewer {

bool SaveSearch(WindowParts& parts) {
  SoupSearcher& searcher = parts.soups;
  const QString suggestion =
      searcher.file().empty() ? "soups.json" : PathToQt(searcher.file().filename());
  const std::filesystem::path path =
      AskForSavePath(parts, "Save Search", suggestion, {{"Soup tally", {".json"}}});
  return !path.empty() && searcher.tally() && searcher.SaveAs(path);
}

bool MayForgetSearch(WindowParts& parts) {
  SoupSearcher& searcher = parts.soups;
  searcher.Stop();
  if (!searcher.HasWorkToLose()) return true;
  QMessageBox question(QMessageBox::NoIcon, "Soup Search",
                       "Save the search of " + Short(searcher.tally()->soups) + " soups?",
                       QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel,
                       &parts.window);
  question.button(QMessageBox::Discard)->setText("Do&n't Save");
  const int answer = question.exec();
  return answer == QMessageBox::Discard || (answer == QMessageBox::Save && SaveSearch(parts));
}

void OpenSearch(WindowParts& parts) {
  const QString path = QFileDialog::getOpenFileName(&parts.window, "Open Search",
                                                    PathToQt(parts.settings.LastFolder()),
                                                    "Soup tallies (*.json);;All files (*)");
  if (!path.isEmpty() && MayForgetSearch(parts)) parts.soups.Open(PathFromQt(path));
}

}  // namespace lifescope::viewer
