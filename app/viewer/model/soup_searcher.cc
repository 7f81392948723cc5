#include "viewer/model/soup_searcher.h"

#include <map>

#include "lifescope/words.h"

namespace lifescope::viewer {
namespace {

// Turns one tally after another into tables, and draws each object only once.
class SoupTabulator {
 public:
  SoupTable TableOf(const SoupTally& tally) {
    constexpr size_t kMostRows = 1000;
    SoupTable table{tally.soups, tally.undecided, tally.entries.size(),
                    static_cast<double>(tally.soups) / stopwatch_.Elapsed().count()};
    auto drawn_before = std::exchange(drawn_, {});
    for (const SoupTally::Entry& entry : tally.entries) {
      if (table.rows.size() == kMostRows) break;
      const QString code = ToQt(CodeOrDescription(entry));
      // Two kinds can have one description.
      const std::pair key(code, entry.first_soup);
      const auto known = drawn_before.find(key);
      drawn_[key] = known != drawn_before.end() ? known->second : MakeThumbnail(entry.example);
      table.rows.push_back(
          {ToQt(TitleOf(entry)), code, entry.count, entry.first_soup, drawn_[key]});
    }
    return table;
  }

 private:
  const Stopwatch stopwatch_;
  std::map<std::pair<QString, uint64_t>, Thumbnail> drawn_;
};

}  // namespace

SoupSearcher::SoupSearcher(Document& document) : BackgroundModel(document) {}

void SoupSearcher::Start(const SoupRecipe& recipe, int threads) {
  recipe_ = recipe;
  table_ = {};
  failure_.clear();
  busy_ = true;
  const auto work = [this, recipe, threads](
                        Universe& universe,
                        const BackgroundTask::Context& context) -> absl::StatusOr<bool> {
    SoupTabulator tabulator;
    const auto show = [&](const SoupTally& tally) {
      context.deliver([this, table = tabulator.TableOf(tally)] {
        table_ = table;
        changed();
      });
    };
    ASSIGN_OR_RETURN(const SoupTally last,
                     SearchSoups(universe, recipe, {INT64_MAX, threads, context.stop, show}));
    RETURN_IF_ERROR(last.failure);
    return absl::CancelledError("stopped");
  };
  task_.Start(work,
              [this](const absl::StatusOr<bool>& end) { Finish(MessageOf(end.status()) + "."); });
  changed();
}

void SoupSearcher::Finish(const QString& failure) {
  task_.Cancel();
  busy_ = false;
  failure_ = failure;
  changed();
}

Loader SoupSearcher::SoupLoader(uint64_t number) const {
  return [recipe = recipe_, number](Universe& universe,
                                    const ReadOptions&) -> absl::StatusOr<LoadedPattern> {
    ASSIGN_OR_RETURN(const Snapshot soup, MakeSoup(universe, recipe, number));
    return LoadedPattern{soup,
                         {.name = "Soup " + std::to_string(number),
                          .comments = {"Symmetry " + recipe.symmetry + ", seed " + recipe.seed}}};
  };
}

}  // namespace lifescope::viewer
