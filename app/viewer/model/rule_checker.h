#pragma once

#include <QString>
#include <functional>

#include "documents/background_task.h"
#include "editing/rule_change.h"
#include "viewer/model/window_thread.h"
#include "workspace/document.h"

namespace lifescope::viewer {

// Reads a rule as it is being typed. That is done in the background, because a rule file can take
// seconds to compile.
class RuleChecker {
 public:
  explicit RuleChecker(const Document& document) : document_(document) {}

  // `done` is called on the window's thread, unless Check or Cancel is called first.
  void Check(const QString& text, const std::function<void(const absl::StatusOr<Rule>&)>& done) {
    const Frame& frame = document_.frame();
    task_.Start(
        [text = text.toStdString(), present = frame.snapshot.rule(),
         path = frame.file.path](const BackgroundTask::Context& context) {
          return Rule::Parse(text, OptionsForTypedRule(present, path, context.stop));
        },
        done);
  }
  void Cancel() { task_.Cancel(); }

 private:
  const Document& document_;
  BackgroundTask task_{CallOnWindowThread};
};

}  // namespace lifescope::viewer
