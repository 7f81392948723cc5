#include "viewer/model/foresight.h"

#include "editing/editing.h"
#include "lifescope/words.h"

namespace lifescope::viewer {
namespace {

constexpr Effort kEffortForPath = Effort::OfSeconds(0.25);
constexpr Effort kEffortForEnd = Effort::OfSeconds(3);
// While the pattern runs, a slow answer would be out of date when it came.
constexpr Effort kEffortInRun = Effort::OfSeconds(0.1);

struct Ending {
  QString verdict;
  std::vector<Snapshot> ash;
};

absl::StatusOr<Ending> FindEnding(Universe& universe, const Scene& scene, Effort effort,
                                  const std::stop_token& stop) {
  ASSIGN_OR_RETURN(const Forecast forecast, Forecaster(universe, effort, stop).Foresee(scene));
  const Outcome& outcome = forecast.outcome;
  Ending ending{ToQt(EventsText(outcome))};
  if (forecast.generation)
    ending.verdict += (outcome.kind == Outcome::Kind::kUnknown ? " " : ", ") +
                      ToQt(WhenText(outcome, forecast.generation));
  if (const std::string survivors = Survivors(outcome);
      !survivors.empty() && !scene.pattern.IsEmpty() && outcome.events.empty())
    ending.verdict += " (" + ToQt(survivors) + ")";
  if (outcome.kind == Outcome::Kind::kSettles && forecast.generation) {
    ASSIGN_OR_RETURN(Snapshot news, universe.Difference(forecast.picture, scene.together, stop));
    if (!outcome.survived.empty()) {
      ASSIGN_OR_RETURN(
          const Snapshot alone,
          universe.Advance(scene.pattern, news.generation() - scene.pattern.generation(), stop));
      ASSIGN_OR_RETURN(news, universe.Difference(news, alone, stop));
    }
    ASSIGN_OR_RETURN(ending.ash.emplace_back(), ReadyToDraw(universe.ChangeRule(news, {}, stop)));
  }
  return ending;
}

}  // namespace

Foresight::Foresight(Document& document) : BackgroundModel(document, Urgency::kAwaited) {
  // Most answers come too soon for it to be worth saying that one is on its way.
  slow_.setSingleShot(true);
  slow_.setInterval(120);
  connect(&slow_, &QTimer::timeout, this, [this] {
    verdict_ = "Looking ahead…";
    ash_.Set({});
    changed();
  });
  On(document.frame_changed, this, [this](const Frame& before) {
    const Frame& now = document_.frame();
    const bool edited = before.version != now.version;
    if (!edited && before.snapshot.generation() == now.snapshot.generation()) return;
    // To begin again at every frame of a run would be never to finish.
    stale_ = true;
    if (edited || !busy_ || !document_.running()) Begin();
  });
  document.evictor().Add(*this);
}

bool Foresight::GiveUp(Expendable kind) {
  return kind == Expendable::kCarriedPaste && Exchange({});
}

Foresight::Composer Foresight::Exchange(Composer compose) {
  const std::lock_guard lock(compose_mutex_);
  return std::exchange(compose_, std::move(compose));
}

Foresight::Composer Foresight::composer() {
  const std::lock_guard lock(compose_mutex_);
  return compose_;
}

void Foresight::Ask(const Rect& around, Composer compose) {
  around_ = around;
  Exchange(std::move(compose));
  Begin();
}

void Foresight::Clear() {
  Exchange({});
  task_.Cancel();
  path_.Set({});
  Conclude({}, {});
}

void Foresight::SetEnabled(bool enabled) {
  enabled_ = enabled;
  const Composer compose = composer();
  Clear();
  Ask(around_, compose);
}

void Foresight::Begin() {
  stale_ = false;
  const Composer compose = composer();
  if (!compose || !enabled_) return;
  busy_ = true;
  const bool running = document_.running();
  if (!slow_.isActive() && !running) slow_.start();
  const auto work = [this, running, present = document_.snapshot(), around = around_, compose](
                        Universe& universe,
                        const BackgroundTask::Context& context) -> absl::StatusOr<Ending> {
    const auto edit = [&](const Snapshot& near) -> absl::StatusOr<Snapshot> {
      ASSIGN_OR_RETURN(const Scene scene, compose(universe, near, context.stop));
      return scene.together;
    };
    ASSIGN_OR_RETURN(Snapshot path,
                     PathAhead(universe, present, around, edit, kEffortForPath, context.stop));
    // What is there now keeps its own colour.
    ASSIGN_OR_RETURN(path, ReadyToDraw(universe.Difference(path, present, context.stop)));
    context.deliver([this, path] {
      path_.Set({path});
      changed();
    });
    ASSIGN_OR_RETURN(const Scene scene, compose(universe, present, context.stop));
    return FindEnding(universe, scene, running ? kEffortInRun : kEffortForEnd, context.stop);
  };
  task_.Start(work, [this](const absl::StatusOr<Ending>& ending) {
    ending.ok()
        ? Conclude(ending->verdict, ending->ash)
        : Conclude("No foresight: " + Displayable(std::string(ending.status().message())), {});
    if (stale_) Begin();
  });
}

void Foresight::Conclude(const QString& verdict, std::vector<Snapshot> ash) {
  slow_.stop();
  busy_ = false;
  verdict_ = verdict;
  ash_.Set(std::move(ash));
  changed();
}

}  // namespace lifescope::viewer
