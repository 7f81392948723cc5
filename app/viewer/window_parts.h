#pragma once

#include <QMainWindow>
#include <QStatusBar>

#include "viewer/actions.h"
#include "viewer/canvas/canvas.h"
#include "viewer/key_map.h"
#include "viewer/model/analyst.h"
#include "viewer/model/asker.h"
#include "viewer/model/catalogue.h"
#include "viewer/model/census_taker.h"
#include "viewer/model/finds.h"
#include "viewer/model/placement_finder.h"
#include "viewer/model/population_counter.h"
#include "viewer/model/selection_counter.h"
#include "viewer/model/settings.h"
#include "viewer/model/soup_searcher.h"
#include "viewer/scripts/script_runner.h"
#include "viewer/theme.h"
#include "viewer/widgets/banner.h"
#include "viewer/widgets/caption_bar.h"

namespace lifescope::viewer {

// The parts of one window that its commands and panels share.
struct WindowParts {
  WindowParts(QMainWindow& owner, Settings& stored, Universe universe)
      : window(owner), settings(stored), workspace(std::move(universe), CallOnWindowThread) {}

  // A passing remark in the status bar.
  void Advise(const QString& advice) const { window.statusBar()->showMessage(advice, 6000); }

  QMainWindow& window;
  Settings& settings;
  Theme theme;
  Workspace workspace;
  Document& document = workspace.document;
  Camera& camera = workspace.camera;
  Brush& brush = workspace.brush;
  Ghost& ghost = workspace.ghost;
  Analyst analyst{document};
  Finds finds{document, camera};
  CensusTaker census{document, finds};
  SelectionCounter selection_counter{document};
  PopulationCounter population_counter{document};
  Foresight foresight{document};
  PlacementFinder placements{document};
  SoupSearcher soups{document};
  Asker asker{document};
  Catalogue catalogue{document.universe()};
  ScriptRunner scripts{workspace, settings};
  Actions actions{window, workspace, theme, settings};
  KeyMap keys{window, actions, settings};
  Canvas canvas{workspace, foresight, finds, theme};
  CaptionBar captions{ghost, foresight, finds, theme};
  Banner banner{theme, [this](int covered) {
                  canvas.overlays().covered = covered;
                  canvas.update();
                }};
  // These are last, since they use the rest.
  std::vector<std::unique_ptr<Tool>> tools;
  std::vector<std::unique_ptr<QWidget>> docks;
};

}  // namespace lifescope::viewer
