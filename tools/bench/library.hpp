#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>

#include "bench/case.hpp"
#include "bench/testbed.hpp"
#include "io/array.hpp"

namespace papilio::tools {

/// What a job works on. The testbed holds the input, and all three outlive the job.
struct Task {
  Testbed& testbed;
  const Case& work;
  const Array& weights;
};

/// One library at work on one case. The constructor sets up data and is not timed.
/// A job refuses a case by throwing.
class Job {
 public:
  explicit Job(const Task& task) : task_(task) {}
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  virtual ~Job() = default;

  virtual void plan() {}
  /// Starts one execution over the whole batch.
  virtual void enqueue() = 0;
  [[nodiscard]] virtual Workspace& workspace() { return testbed(); }
  [[nodiscard]] virtual std::optional<std::size_t> passes() const { return std::nullopt; }
  /// The error of what an execution gives besides the workspace's output. The job is then spent.
  [[nodiscard]] virtual double check_other_results() { return 0; }

 protected:
  [[nodiscard]] Testbed& testbed() const { return task_.testbed; }
  [[nodiscard]] const Case& work() const { return task_.work; }
  [[nodiscard]] const Array& weights() const { return task_.weights; }
  /// The testbed's buffer that an execution reads.
  [[nodiscard]] cl_mem source() const {
    return work().in_place ? testbed().output() : testbed().input();
  }

 private:
  Task task_;
};

template <typename ConcreteJob>
std::unique_ptr<Job> make_job(const Task& task) {
  return std::make_unique<ConcreteJob>(task);
}

/// papilio on a case that runs a layer backward.
[[nodiscard]] std::unique_ptr<Job> make_training_job(const Task& task);

enum class Role { subject, opencl_fft_peer, other_peer };

struct Library {
  std::string_view name;
  Role role;
  std::string_view colour;  ///< Of its bars in the chart.
  /// How many rows of the batch it runs. Zero where the case or the device is not its business.
  std::size_t (*rows)(const Case&, const Device&);
  std::unique_ptr<Job> (*start)(const Task&);
  bool on_request = false;  ///< It runs only when it is named, and counts in no mean.
};

[[nodiscard]] Library papilio_library();
/// Multiplies by the dense matrix of a learned butterfly.
[[nodiscard]] Library dense_library();

}  // namespace papilio::tools
