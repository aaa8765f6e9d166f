#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <future>
#include <optional>
#include <vector>

namespace papilio::detail {

/// The numbers below a count, each of which goes to one thread.
class Tasks {
 public:
  explicit Tasks(std::size_t count) : count_(count) {}

  std::optional<std::size_t> take() {
    const std::size_t number = next_++;
    return number < count_ ? std::optional(number) : std::nullopt;
  }
  void cancel() { next_ = count_; }

 private:
  std::size_t count_;
  std::atomic<std::size_t> next_ = 0;
};

/// Calls `work` with the same tasks on up to `threads` threads, this one included, and waits for
/// them all. An exception cancels the tasks that are left, and is thrown again here.
template <typename Work>
void in_parallel(std::size_t count, std::size_t threads, const Work& work) {
  Tasks tasks(count);
  const auto share = [&] {
    try {
      work(tasks);
    } catch (...) {
      tasks.cancel();
      throw;
    }
  };
  std::vector<std::future<void>> others;  // Each waits for its thread when it is destroyed.
  for (std::size_t started = 1; started < std::min(count, threads); ++started)
    others.push_back(std::async(std::launch::async, share));
  share();
  for (std::future<void>& other : others) other.get();
}

}  // namespace papilio::detail
