#pragma once

// Sharing a tick's work between threads.

#include <cstdint>
#include <memory>

namespace phalanx {

/// How a simulation uses the machine. No choice here may change a result.
struct RunOptions {
  std::uint32_t threads = 1;
  /// False keeps to the portable code even where the processor has vector instructions.
  bool vector_instructions = true;
};

/// Worker threads, and the run-time choice of instruction set.
class Workers {
 public:
  static constexpr std::uint32_t max_threads = 64;

  explicit Workers(RunOptions options = {});
  ~Workers();
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;

  [[nodiscard]] std::uint32_t threads() const { return threads_; }
  [[nodiscard]] bool use_avx2() const { return use_avx2_; }

  /// Calls `job(index, thread)` for each index below `count`, in any order and on any thread, and
  /// returns when all are done. `thread` is below threads() and only serves to pick scratch space.
  /// Jobs must not throw. Nothing is allocated.
  template <class Job>
  void run(std::uint32_t count, const Job& job) {
    if (threads_ == 1 || count <= 1) {
      for (std::uint32_t index = 0; index < count; ++index) job(index, 0U);
      return;
    }
    share(count, &job, [](const void* erased, std::uint32_t index, std::uint32_t thread) {
      (*static_cast<const Job*>(erased))(index, thread);
    });
  }

 private:
  using Call = void (*)(const void* job, std::uint32_t index, std::uint32_t thread);
  class Pool;

  void share(std::uint32_t count, const void* job, Call call);

  std::uint32_t threads_;
  bool use_avx2_;
  std::unique_ptr<Pool> pool_;
};

}  // namespace phalanx
