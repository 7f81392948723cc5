#include "viewer/model/census_taker.h"

#include <algorithm>

#include "lifescope/words.h"

namespace lifescope::viewer {
namespace {

struct CountedCells {
  CensusTable table;
  std::vector<Snapshot> cells;
};

absl::StatusOr<CountedCells> Tabulate(Universe& universe, const Snapshot& pattern,
                                      const AnalysisOptions& options) {
  ASSIGN_OR_RETURN(Census census, CountObjects(universe, pattern, options));
  QStringList remarks;
  for (const Source& source : census.sources) remarks << ToQt(Headline(source));
  const bool met_limit = census.limit_met != SearchLimit::kNone;
  if (met_limit) remarks << ToQt(LimitText(census));
  CountedCells counted{{ToQt(Headline(census)), remarks.join('\n'), census.counted_at, met_limit}};
  qsizetype thumbnail_bytes = 0;
  for (Census::Entry& entry : census.entries) {
    if (options.stop.stop_requested()) return absl::CancelledError("stopped");
    counted.cells.push_back(std::exchange(entry.matches.cells, {}));
    counted.table.rows.push_back(
        {ToQt(TitleOf(entry)), ToQt(CodeOrDescription(entry)), !entry.apgcode.empty(),
         thumbnail_bytes < kMostThumbnailBytes ? MakeThumbnail(entry.objects.front()) : Thumbnail(),
         std::move(entry.matches)});
    thumbnail_bytes += counted.table.rows.back().thumbnail.size();
  }
  RETURN_IF_ERROR(universe.ReleaseMemory(options.stop));
  return counted;
}

}  // namespace

CensusTaker::CensusTaker(Document& document, Finds& finds)
    : BackgroundModel(document), finds_(finds) {
  // The delay waits out a stroke, rather than starting again for each cell of it.
  delay_.setSingleShot(true);
  delay_.setInterval(250);
  connect(&delay_, &QTimer::timeout, this, [this] { Take(); });
  On(finds.changed, this, [this] {
    if (finds_.places().empty()) lit_row_.reset();
  });
  On(document.frame_changed, this, [this](const Frame& before) {
    if (!PatternChanged(before, document_.frame())) return;
    stale_ = true;
    Show({"Counting…"}, watched_);
    if (watched_) delay_.start();
  });
}

void CensusTaker::SetWatched(bool watched) {
  watched_ = watched;
  if (watched && stale_) Take();
}

void CensusTaker::Take(std::optional<int64_t> max_generations) {
  stale_ = false;
  const Snapshot& pattern = document_.frame().last_edit;
  if (pattern.IsEmpty()) return Show({"There are no cells to count."}, false);
  Show({"Counting…"}, true);
  const auto work = [pattern, max_generations](Universe& universe,
                                               const BackgroundTask::Context& context) {
    return Tabulate(universe, pattern,
                    {.max_generations = max_generations, .stop = context.stop, .locate = true});
  };
  task_.Start(work, [this](const absl::StatusOr<CountedCells>& counted) {
    if (!counted.ok()) return Show({MessageOf(counted.status())}, false);
    const QString wanted = wanted_code_;
    Show(counted->table, false);
    cells_.Set(counted->cells);
    const auto row = std::ranges::find(table_.rows, wanted, &CensusTable::Row::code);
    if (row != table_.rows.end()) Find(row - table_.rows.begin());
  });
}

void CensusTaker::TakeAndFind(const QString& code) {
  Take();
  wanted_code_ = code;
}

void CensusTaker::Find(size_t row) {
  if (row >= table_.rows.size() || !table_.generation) return;
  if (lit_row_ == row) return finds_.Step(1);
  document_.Travel({"Go to Generation"}, {*table_.generation}, [this, row, shown = tables_shown_] {
    if (shown != tables_shown_ || document_.snapshot().generation() != table_.generation) return;
    const CensusTable::Row& found = table_.rows[row];
    Matches matches = found.matches;
    if (const std::vector<Snapshot> cells = cells_.Get(); !cells.empty())
      matches.cells = cells[row];
    finds_.Show(found.name, found.has_apgcode ? found.code : "", std::move(matches));
    lit_row_ = row;
  });
}

void CensusTaker::Cancel() { Show({"Cancelled."}, false); }

void CensusTaker::Show(CensusTable table, bool busy) {
  task_.Cancel();
  delay_.stop();
  table_ = std::move(table);
  ++tables_shown_;
  cells_.Set({});
  lit_row_.reset();
  wanted_code_.clear();
  busy_ = busy;
  changed();
}

}  // namespace lifescope::viewer
