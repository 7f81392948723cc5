#pragma once

// Invariants:
//  1. Only the worker thread touches the Tabs, and it takes jobs in the order of posting.
//  2. A job interrupts the run, which then carries on; memoised results make that cheap.
//  3. Only the newest frame is kept, and `wake` is called once until the news has been taken.
//  4. A failed allocation never ends the worker or loses a job's outcome. Whatever the worker needs
//     to report an outcome is allocated when the job is posted.

#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>

#include "base/clock.h"
#include "base/platform.h"
#include "documents/pace.h"
#include "documents/tabs.h"

namespace lifescope {

// Works the Explorers of some Tabs on a thread of its own, the worker. One other thread gives it
// orders, and never waits for them to be carried out, except in Drain.
class Runner {
 public:
  struct Progress {
    std::string title;
    double share = 0;
    std::string remark;
  };

  struct JobContext {
    Explorer& explorer;  // That of the current tab.
    std::stop_token stop;
    std::function<void(double)> report;  // Takes the share done, from 0 to 1.
    Tabs& tabs;
    // Shows a generation that the job is passing through, with some words on how it is going.
    std::function<void(const Snapshot&, std::string remark)> show;
  };

  struct Job {
    std::string title;
    std::function<absl::Status(const JobContext&)> work;
    // Called by whoever takes the news, after the frame that shows the job's effect.
    std::function<void(const absl::Status&)> done;
    // The job changes the generation, so Stop cancels it as it does a run.
    bool travels = false;
    // The job may show another tab. It waits until the outcomes of earlier jobs have been taken, so
    // that each is taken with a frame of its own tab.
    bool changes_tab = false;
  };

  // A job from when it is posted until its outcome has been taken.
  struct PostedJob {
    void Complete() const {
      if (job.done) job.done(status);
    }

    Job job;
    std::stop_source stop;
    absl::Status status;
  };

  struct News {
    std::optional<Frame> frame;
    Tabs::Frames tabs;  // They come with the frame.
    std::list<PostedJob> finished;
    bool reached_stop = false;  // The run came to its Pace::stop_at.
    // Why the run failed.
    std::optional<absl::Status> run_failure;
  };

  // `wake` says that there is news. It is usually called on the worker thread.
  Runner(Universe universe, std::function<void()> wake);
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  ~Runner();

  void Post(Job job);
  void Start();
  // Ends the run, and cancels every job that travels.
  void Stop();
  // Cancels the job in progress, whatever it is.
  void CancelJob();
  // Suspends the run without ending it, as while a stroke is drawn.
  void Hold(bool held);
  void SetPace(Pace pace);
  // Stops, and waits until every job has ended. It cancels any that takes longer than `patience`.
  void Drain(Seconds patience);

  News TakeNews();
  // Of the job in progress, if there is one.
  std::optional<Progress> progress() const;
  // Whether any job is waiting, in progress, or finished but not yet taken as news.
  bool HasJobs() const;
  // Generations a second, if the run cannot keep its pace.
  std::optional<BigInt> lagging_speed() const;
  // Only its members that are for any thread may be used.
  const Universe& universe() const { return universe_; }
  Evictor& evictor() { return evictor_; }

 private:
  // These need `mutex_`. The first makes the worker look at its orders again.
  void Reconsider();
  void StartWorker(std::unique_lock<std::mutex>& lock);

  // These run on the worker.
  void WorkerMain();
  void DoJob(std::unique_lock<std::mutex>& lock);
  void DoFrame(std::unique_lock<std::mutex>& lock);
  absl::Status AdvanceOneFrame(const Pace& pace, const std::stop_token& stop);
  void MeasureSpeed(const Pace& pace, const BigInt& generations);
  // Hands over a new frame, and the outcome of the job that led to it. May throw std::bad_alloc.
  void Publish();
  enum class Showing { kPassing, kResult };
  void Send(Frame frame, Showing showing);
  void ShowPassing(const Snapshot& snapshot, std::string remark);
  // Retries until it succeeds or the Runner is closing.
  void PublishPersistently(std::unique_lock<std::mutex>& lock);

  const std::function<void()> wake_;
  Universe universe_;
  Evictor evictor_;

  // The worker's own.
  Tabs tabs_{universe_, evictor_};
  Stopwatch measuring_;
  BigInt measured_generations_;

  mutable std::mutex mutex_;
  std::condition_variable orders_changed_;
  std::condition_variable job_ended_;
  std::list<PostedJob> waiting_;
  std::list<PostedJob> in_progress_;  // One at most. A list, so that jobs move without allocating.
  double share_done_ = 0;
  std::string remark_;
  std::stop_source run_stop_;
  bool running_ = false;
  bool run_is_new_ = false;
  bool pace_is_new_ = true;
  bool held_ = false;
  bool closing_ = false;
  bool draining_ = false;
  bool woken_ = false;
  Pace pace_;
  Clock::duration frame_interval_;
  Clock::time_point last_frame_;
  std::optional<BigInt> lagging_speed_;
  News news_;

  std::optional<platform::Thread> worker_;
};

}  // namespace lifescope
