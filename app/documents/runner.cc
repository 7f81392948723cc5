#include "documents/runner.h"

#include <algorithm>
#include <new>

#include "base/status.h"
#include "editing/editing.h"

namespace lifescope {
namespace {

// A step that takes longer than this stops growing, so that the picture keeps moving.
constexpr Seconds kStepPace{0.06};
constexpr std::chrono::milliseconds kPauseAfterFailedAllocation{20};

Clock::duration FrameInterval(const Pace& pace) {
  return std::chrono::duration_cast<Clock::duration>(pace.FrameInterval());
}

}  // namespace

Runner::Runner(Universe universe, std::function<void()> wake)
    : wake_(std::move(wake)), universe_(std::move(universe)), frame_interval_(FrameInterval({})) {}

Runner::~Runner() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
    for (PostedJob& posted : in_progress_) posted.stop.request_stop();
    Reconsider();
  }
  worker_.reset();
}

void Runner::Reconsider() {
  run_stop_.request_stop();
  orders_changed_.notify_all();
}

// The thread starts with the first order, so that the system's refusal is that order's outcome.
void Runner::StartWorker(std::unique_lock<std::mutex>& lock) {
  if (worker_) return;
  absl::StatusOr<platform::Thread> thread =
      CatchingBadAlloc([&] { return platform::Thread::Start([this] { WorkerMain(); }); });
  if (thread.ok()) {
    worker_ = *std::move(thread);
    return;
  }
  for (PostedJob& posted : waiting_) posted.status = thread.status();
  news_.finished.splice(news_.finished.end(), waiting_);
  if (std::exchange(running_, false)) news_.run_failure = thread.status();
  lock.unlock();
  wake_();
}

void Runner::Post(Job job) {
  std::unique_lock lock(mutex_);
  waiting_.push_back({std::move(job)});
  Reconsider();
  StartWorker(lock);
}

void Runner::Start() {
  std::unique_lock lock(mutex_);
  if (std::exchange(running_, true)) return;
  run_is_new_ = pace_is_new_ = true;
  last_frame_ = {};
  Reconsider();
  StartWorker(lock);
}

void Runner::Stop() {
  const std::lock_guard lock(mutex_);
  running_ = false;
  lagging_speed_.reset();
  for (std::list<PostedJob>* jobs : {&waiting_, &in_progress_}) {
    for (PostedJob& posted : *jobs) {
      if (posted.job.travels) posted.stop.request_stop();
    }
  }
  Reconsider();
}

void Runner::CancelJob() {
  const std::lock_guard lock(mutex_);
  for (PostedJob& posted : in_progress_) posted.stop.request_stop();
}

void Runner::Hold(bool held) {
  const std::lock_guard lock(mutex_);
  held_ = held;
  pace_is_new_ = true;
  Reconsider();
}

void Runner::SetPace(Pace pace) {
  const std::lock_guard lock(mutex_);
  frame_interval_ = FrameInterval(pace);
  pace_ = std::move(pace);
  pace_is_new_ = true;
  lagging_speed_.reset();
  Reconsider();
}

void Runner::Drain(Seconds patience) {
  Stop();
  std::unique_lock lock(mutex_);
  draining_ = true;
  orders_changed_.notify_all();
  while (!waiting_.empty() || !in_progress_.empty()) {
    if (job_ended_.wait_for(lock, patience) == std::cv_status::no_timeout) continue;
    for (PostedJob& posted : in_progress_) posted.stop.request_stop();
  }
  draining_ = false;
}

Runner::News Runner::TakeNews() {
  const std::lock_guard lock(mutex_);
  woken_ = false;
  if (!waiting_.empty()) orders_changed_.notify_all();
  return std::exchange(news_, {});
}

std::optional<Runner::Progress> Runner::progress() const {
  const std::lock_guard lock(mutex_);
  if (in_progress_.empty()) return std::nullopt;
  return Progress{in_progress_.front().job.title, share_done_, remark_};
}

bool Runner::HasJobs() const {
  const std::lock_guard lock(mutex_);
  return !waiting_.empty() || !in_progress_.empty() || !news_.finished.empty();
}

std::optional<BigInt> Runner::lagging_speed() const {
  const std::lock_guard lock(mutex_);
  return running_ ? lagging_speed_ : std::nullopt;
}

void Runner::WorkerMain() {
  std::unique_lock lock(mutex_);
  while (!closing_) {
    const Clock::time_point due = last_frame_ + frame_interval_;
    if (!waiting_.empty()) {
      const bool must_wait =
          waiting_.front().job.changes_tab && !news_.finished.empty() && !draining_;
      must_wait ? orders_changed_.wait(lock) : DoJob(lock);
    } else if (!running_ || held_) {
      orders_changed_.wait(lock);
    } else if (Clock::now() < due) {
      orders_changed_.wait_until(lock, due);
    } else {
      // The next frame is timed from when this one was due, so that small delays do not add up.
      // After a long delay it is timed from now, or the run would rush to catch up.
      last_frame_ = Clock::now() - due < frame_interval_ ? due : Clock::now();
      DoFrame(lock);
    }
  }
}

void Runner::DoJob(std::unique_lock<std::mutex>& lock) {
  in_progress_.splice(in_progress_.end(), waiting_, waiting_.begin());
  PostedJob& posted = in_progress_.front();
  share_done_ = 0;
  remark_.clear();
  lock.unlock();
  posted.status = CatchingBadAlloc([&] {
    // Whatever the work has captured, such as a pattern to paste, is freed as soon as it is done.
    const auto work = std::exchange(posted.job.work, {});
    if (posted.job.travels && posted.stop.stop_requested()) return absl::CancelledError("stopped");
    const auto report = [this](double share) {
      const std::lock_guard reporting(mutex_);
      share_done_ = share;
    };
    return work({tabs_.current(), posted.stop.get_token(), report, tabs_,
                 std::bind_front(&Runner::ShowPassing, this)});
  });
  lock.lock();
  pace_is_new_ = true;
  PublishPersistently(lock);
}

void Runner::DoFrame(std::unique_lock<std::mutex>& lock) {
  const Pace pace = pace_;
  if (std::exchange(run_is_new_, false)) tabs_.current().BeginRun();
  if (std::exchange(pace_is_new_, false)) {
    measuring_ = {};
    measured_generations_ = 0;
  }
  absl::Status status = CatchingBadAlloc([&] {
    run_stop_ = {};
    return absl::OkStatus();
  });
  const std::stop_token stop = run_stop_.get_token();
  lock.unlock();
  if (status.ok()) status = CatchingBadAlloc([&] { return AdvanceOneFrame(pace, stop); });
  status.Update(tabs_.current().CaptureRun(stop));
  lock.lock();
  if (!status.ok() && !absl::IsCancelled(status)) {
    running_ = false;
    news_.run_failure = status;
  }
  if (status.ok() && tabs_.current().present().generation() == pace.stop_at) {
    running_ = false;
    news_.reached_stop = true;
  }
  PublishPersistently(lock);
}

absl::Status Runner::AdvanceOneFrame(const Pace& pace, const std::stop_token& stop) {
  Explorer& explorer = tabs_.current();
  // Frames fall on whole units from the first generation, so that a ship keeps its phase.
  const BigInt present = explorer.present().generation();
  BigInt left = (explorer.first_generation() - present) % pace.Unit();
  if (left == 0) left = pace.FrameLength();
  if (pace.stop_at > present) left = std::min(left, *pace.stop_at - present);
  for (Stopwatch since_shown; left > 0;) {
    ASSIGN_OR_RETURN(const BigInt done, explorer.Run(left, kStepPace, stop));
    left -= done;
    MeasureSpeed(pace, done);
    // A frame that takes long is shown on the way.
    if (left > 0 && left % pace.Unit() == 0 && since_shown.Elapsed() > kStepPace / 2) {
      RETURN_IF_ERROR(explorer.CaptureRun(stop));
      Publish();
      since_shown = {};
    }
  }
  return absl::OkStatus();
}

void Runner::MeasureSpeed(const Pace& pace, const BigInt& generations) {
  measured_generations_ += generations;
  if (measuring_.Elapsed() < Seconds(1)) return;
  const BigInt microseconds =
      BigInt::FromDouble(std::exchange(measuring_, {}).Elapsed().count() * 1e6);
  const BigInt speed = std::exchange(measured_generations_, 0) * 1'000'000 / microseconds;
  const std::lock_guard lock(mutex_);
  // Under four fifths of the speed that was asked for.
  const bool lagging = (speed + 1) * 5 < pace.Speed() * 4;
  lagging_speed_ = lagging ? std::optional(speed) : std::nullopt;
}

void Runner::Publish() { Send(tabs_.MakeFrame(), Showing::kResult); }

void Runner::ShowPassing(const Snapshot& snapshot, std::string remark) {
  Frame frame = tabs_.MakeFrame();
  frame.snapshot = *ReadyToDraw(snapshot);
  Send(std::move(frame), Showing::kPassing);
  const std::lock_guard lock(mutex_);
  remark_ = std::move(remark);
}

void Runner::Send(Frame frame, Showing showing) {
  Tabs::Frames others = tabs_.Others();
  {
    const std::lock_guard lock(mutex_);
    news_.frame = std::move(frame);
    news_.tabs.swap(others);
    if (showing == Showing::kResult) news_.finished.splice(news_.finished.end(), in_progress_);
    job_ended_.notify_all();
    if (std::exchange(woken_, true)) return;
  }
  try {
    wake_();
  } catch (const std::bad_alloc&) {
    const std::lock_guard lock(mutex_);
    woken_ = false;
    throw;
  }
}

void Runner::PublishPersistently(std::unique_lock<std::mutex>& lock) {
  while (!closing_) {
    lock.unlock();
    const absl::Status status = evictor_.WithRoom([&] {
      Publish();
      return absl::OkStatus();
    });
    lock.lock();
    if (status.ok()) return;
    orders_changed_.wait_for(lock, kPauseAfterFailedAllocation);
  }
}

}  // namespace lifescope
