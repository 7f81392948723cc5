#pragma once

#include <QObject>
#include <vector>

#include "documents/analysis_task.h"
#include "lifescope/soup_search.h"
#include "viewer/model/thumbnail.h"
#include "workspace/document.h"
#include "workspace/loaders.h"

namespace lifescope::viewer {

// A soup search's tally as it is shown.
struct SoupTable {
  struct Row {
    QString name;
    QString code;  // As in CensusTable.
    uint64_t count;
    uint64_t first_soup;
    Thumbnail thumbnail;
  };

  uint64_t soups = 0;
  uint64_t undecided = 0;
  size_t kinds = 0;
  double soups_a_second = 0;
  std::vector<Row> rows;  // The rarest kinds.
};

// Searches soups in the background until it is stopped, whatever happens to the open pattern.
class SoupSearcher : public QObject {
  Q_OBJECT

 public:
  explicit SoupSearcher(Document& document);

  void Start(const SoupRecipe& recipe, int threads);
  // Keeps the table.
  void Stop() { Finish({}); }

  bool busy() const { return busy_; }
  const SoupRecipe& recipe() const { return recipe_; }
  const SoupTable& table() const { return table_; }
  const QString& failure() const { return failure_; }
  // Reads one soup of the last search.
  Loader SoupLoader(uint64_t number) const;

 Q_SIGNALS:
  void Changed();

 private:
  void Finish(const QString& failure);

  SoupRecipe recipe_;
  SoupTable table_;
  QString failure_;
  bool busy_ = false;
  AnalysisTask task_;
};

}  // namespace lifescope::viewer
