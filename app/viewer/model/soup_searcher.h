#pragma once

#include <vector>

#include "lifescope/soup_search.h"
#include "viewer/model/background_model.h"
#include "viewer/model/thumbnail.h"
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
class SoupSearcher : public BackgroundModel {
 public:
  explicit SoupSearcher(Document& document);

  void Start(const SoupRecipe& recipe, int threads);
  // Keeps the table.
  void Stop() { Finish({}); }

  const SoupRecipe& recipe() const { return recipe_; }
  const SoupTable& table() const { return table_; }
  const QString& failure() const { return failure_; }
  // Reads one soup of the last search.
  Loader SoupLoader(uint64_t number) const;

 private:
  void Finish(const QString& failure);

  SoupRecipe recipe_;
  SoupTable table_;
  QString failure_;
};

}  // namespace lifescope::viewer
