#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string_view>
#include <tuple>

#include "absl/functional/function_ref.h"
#include "base/platform.h"
#include "base/status.h"
#include "lifescope/universe.h"
#include "python/bindings/casters.h"

namespace lifescope::python {

// A brief job is over in a few milliseconds at worst, and usually sooner than a thread could start.
enum class Length { kBrief, kUnknown };

struct RunningJobs;

// One call into core. Unless it is brief, it has a thread of its own, which never touches Python.
// The caller waits for it a little at a time, so signals and progress are plain Python's business.
class Job {
 public:
  // How much is done, out of how much, and of what.
  using Progress = std::tuple<BigInt, std::optional<BigInt>, std::string_view>;

  struct Context {
    void Report(Progress progress) const;
    std::function<void(double)> ShareReporter() const;

    Job& job;
    Universe& universe;
    std::stop_token stop;
  };

  // It is called with the GIL, once the work has ended.
  using MakeResult = std::function<py::object()>;
  using Work = std::function<absl::StatusOr<MakeResult>(const Context&)>;

  // What `work` has captured is destroyed with the GIL.
  Job(Length length, Work work);
  // Stops the work and waits for it.
  ~Job();

  // For the end of the process, which destroys the tables of core that the work may be reading.
  static void StopAll();
  // For a forked child, in which none of them is running.
  static void ForgetAll();

  bool was_brief() const { return registry_ == nullptr; }
  // Returns whether the work has ended. The next two may be called only if it has.
  bool Wait(double seconds);
  // The name of the status code, and the message.
  std::optional<std::pair<std::string, std::string>> Failure();
  py::object Result();

  void Stop() { stop_.request_stop(); }
  std::optional<Progress> progress();

 private:
  void Run();
  void End(absl::StatusOr<MakeResult> outcome);

  const Work work_;
  std::stop_source stop_;
  std::mutex mutex_;
  std::condition_variable ended_;
  std::optional<Progress> progress_;
  std::optional<absl::StatusOr<MakeResult>> outcome_;
  RunningJobs* registry_ = nullptr;  // That of the process which started the thread.
  std::unique_ptr<std::optional<platform::Thread>> thread_;
};

// `work` takes a Job::Context and returns a StatusOr, whose value `convert` turns into Python's.
template <typename Work, typename Convert>
std::unique_ptr<Job> StartJob(Length length, Work work, Convert convert) {
  return std::make_unique<Job>(
      length,
      [work = std::move(work),
       convert](const Job::Context& context) -> absl::StatusOr<Job::MakeResult> {
        ASSIGN_OR_RETURN(auto value, work(context));
        return Job::MakeResult(
            [value = std::move(value), convert]() -> py::object { return convert(value); });
      });
}

template <typename Work>
std::unique_ptr<Job> StartJob(Length length, Work work) {
  if constexpr (std::is_same_v<std::invoke_result_t<Work, Job::Context>, absl::Status>) {
    return StartJob(length, [work](const Job::Context& context) -> absl::StatusOr<std::nullptr_t> {
      RETURN_IF_ERROR(work(context));
      return nullptr;
    });
  } else {
    return StartJob(length, std::move(work), [](const auto& value) {
      return py::cast(value, py::return_value_policy::copy);
    });
  }
}

// Whether every edit of the pattern, and every question about it, is brief.
bool IsSmall(const Snapshot& pattern);
inline Length BriefIf(bool condition) { return condition ? Length::kBrief : Length::kUnknown; }

// Lets other Python threads run meanwhile. `work` must not touch Python.
void WithoutGil(absl::FunctionRef<void()> work);

}  // namespace lifescope::python
