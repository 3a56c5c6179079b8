#include "phalanx/sim/workers.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace phalanx {
namespace {

bool processor_has_avx2() {
#if defined(__x86_64__)
  return __builtin_cpu_supports("avx2") != 0;
#else
  return false;
#endif
}

}  // namespace

/// The caller works too, and waits only for jobs that were begun: a helper that the system has
/// not scheduled holds nobody up.
class Workers::Pool {
 public:
  explicit Pool(std::uint32_t threads) {
    for (std::uint32_t thread = 1; thread < threads; ++thread) {
      try {
        helpers_.emplace_back([this, thread] { serve(thread); });
      } catch (const std::system_error&) {
        // The system has no more threads to give. Fewer helpers reach the same results.
        break;
      }
    }
  }

  ~Pool() {
    stopping_ = true;
    wake_helpers();
    for (std::thread& helper : helpers_) helper.join();
  }

  void share(std::uint32_t count, const void* job, Call call) {
    job_ = job;
    call_ = call;
    count_ = count;
    unfinished_ = count;
    unclaimed_ = count;
    if (sleepers_ > 0) wake_helpers();
    work(0);
    while (unfinished_ > 0) std::this_thread::yield();
  }

 private:
  /// Phases follow each other within microseconds, far sooner than a sleeping thread wakes.
  static constexpr int polls_before_sleep = 2000;

  void wake_helpers() {
    const std::lock_guard lock(mutex_);
    wake_.notify_all();
  }

  void work(std::uint32_t thread) {
    std::uint32_t left = unclaimed_;
    while (left > 0) {
      if (!unclaimed_.compare_exchange_weak(left, left - 1)) continue;
      // The claim keeps the caller in share(), so the job's description cannot change under us.
      call_(job_, count_ - left, thread);
      --unfinished_;
      left = unclaimed_;
    }
  }

  void serve(std::uint32_t thread) {
    const auto wanted = [this] { return unclaimed_ > 0 || stopping_; };
    while (!stopping_) {
      work(thread);
      for (int poll = 0; poll < polls_before_sleep && !wanted(); ++poll) std::this_thread::yield();
      if (wanted()) continue;
      std::unique_lock lock(mutex_);
      ++sleepers_;
      wake_.wait(lock, wanted);
      --sleepers_;
    }
  }

  const void* job_ = nullptr;
  Call call_ = nullptr;
  std::uint32_t count_ = 0;
  std::atomic<std::uint32_t> unclaimed_ = 0;
  std::atomic<std::uint32_t> unfinished_ = 0;
  std::atomic<std::uint32_t> sleepers_ = 0;
  std::atomic<bool> stopping_ = false;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::vector<std::thread> helpers_;
};

Workers::Workers(RunOptions options)
    : threads_(std::clamp(options.threads, 1U, max_threads)),
      use_avx2_(options.vector_instructions && processor_has_avx2()),
      pool_(threads_ > 1 ? std::make_unique<Pool>(threads_) : nullptr) {}

Workers::~Workers() = default;

void Workers::share(std::uint32_t count, const void* job, Call call) {
  pool_->share(count, job, call);
}

}  // namespace phalanx
