#pragma once

#include <QTimer>
#include <optional>
#include <vector>

#include "viewer/model/background_model.h"
#include "viewer/model/finds.h"
#include "viewer/model/thumbnail.h"

namespace lifescope::viewer {

// A census as it is shown. It holds no cells, since they would keep the census's memory in use.
struct CensusTable {
  struct Row {
    QString name;
    QString code;  // The apgcode, or else a description.
    bool has_apgcode;
    Thumbnail thumbnail;
    Matches matches;
  };

  // The outcome, or why there is none yet.
  QString headline;
  QString remark;  // Its sources, or the limit that was met.
  // The generation of the rows: where it settles, or else where its ash was counted.
  std::optional<BigInt> generation;
  bool met_limit = false;
  std::vector<Row> rows;
};

// Counts what the pattern settles into, in the background.
class CensusTaker : public BackgroundModel {
 public:
  CensusTaker(Document& document, Finds& finds);

  const CensusTable& table() const { return table_; }

  // A census is costly, so it is kept up to date only while someone is watching.
  void SetWatched(bool watched);
  void Take(std::optional<int64_t> max_generations = {});
  // Takes a census, and then finds the row with that code.
  void TakeAndFind(const QString& code);
  // Goes to the table's generation and lights up the objects of that row. If they are lit already,
  // it goes to the next of them.
  void Find(size_t row);
  void Cancel();

 private:
  void Show(CensusTable table, bool busy);

  Finds& finds_;
  CensusTable table_;
  // Of each row's matches.
  EvictableSnapshots cells_{document_.evictor(), Expendable::kCaches};
  uint64_t tables_shown_ = 0;
  std::optional<size_t> lit_row_;
  QString wanted_code_;
  bool watched_ = false;
  bool stale_ = true;
  QTimer delay_;
};

}  // namespace lifescope::viewer
