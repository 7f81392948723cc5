#include "viewer/commands/commands.h"
#include "viewer/qt_text.h"

namespace lifescope::viewer {
namespace {

// Ends a run at the generation that the Analyst says the pattern settles in. START then goes on.
class AutoStop : public QObject {
 public:
  explicit AutoStop(WindowParts& parts)
      : QObject(&parts.canvas), parts_(parts), document_(parts.document) {
    On(parts.analyst.changed, this, [this] {
      const std::optional<Finding>& finding = parts_.analyst.latest();
      if (!finding || !finding->whole || !finding->identity.settles_at || settles_at_) return;
      settles_at_ = finding->identity.settles_at;
      Update();
    });
    On(document_.frame_changed, this, [this](const Frame& before) {
      if (PatternChanged(before, document_.frame())) {
        settles_at_.reset();
        run_from_ = document_.frame().last_edit.generation();
      }
      Update();
    });
    On(document_.run_changed, this, [this] {
      if (std::exchange(was_running_, document_.running()) || !was_running_) return;
      run_from_ = document_.snapshot().generation();
      Update();
    });
  }

  void SetEnabled(bool enabled) {
    enabled_ = enabled;
    run_from_ = document_.snapshot().generation();
    Update();
  }

 private:
  void Update() {
    const std::optional<BigInt> stop_at =
        enabled_ && settles_at_ > run_from_ ? settles_at_ : std::nullopt;
    document_.SetStopAt(stop_at);
    if (!stop_at || !document_.running() || document_.snapshot().generation() < *stop_at) return;
    parts_.Advise("Stopped, because nothing new happens after generation " + Short(*stop_at) + ".");
    // A fast run may have got further before the answer was known.
    document_.Travel({"Go to Generation"}, {*stop_at});
  }

  WindowParts& parts_;
  Document& document_;
  bool enabled_ = false;
  bool was_running_ = false;
  BigInt run_from_;
  std::optional<BigInt> settles_at_;
};

}  // namespace

void AddStopCommands(WindowParts& parts) {
  auto* stop = new AutoStop(parts);
  parts.actions.AddOption(
      {"run.stop_when_settled", "Stop When Settle&d",
       "Stop a run when the pattern has died out, or only repeats and flies apart"},
      false, [stop](bool on) { stop->SetEnabled(on); });
}

}  // namespace lifescope::viewer
