#include "bench/checker.hpp"

#include <algorithm>
#include <cmath>
#include <future>
#include <vector>

#include "bench/operations.hpp"

namespace papilio::tools {
namespace {

template <typename Real>
Checker make_checker_in(const Task& task) {
  struct Sample {
    std::size_t row;
    std::shared_future<reference::Signal<Real>> expected;
  };
  const Case& work = task.work;
  std::vector<Sample> samples;
  for (const std::size_t row : sample_rows(work)) {
    Array input(work.input().shape, work.input().type);
    task.testbed.read_input(row * work.input().bytes(), input.bytes.as());
    samples.push_back({row, std::async(std::launch::async, [task, input = std::move(input)] {
                         const auto transform =
                             get<RowReference<Real>>(task.work.operation->reference);
                         return transform(task.work, task.weights, to_signal<Real>(input));
                       })});
  }
  // These threads must not compete with anything that is being timed.
  for (const Sample& sample : samples) sample.expected.wait();

  return [samples, output = work.output()](Workspace& workspace) {
    std::vector<std::future<double>> errors;
    for (const Sample& sample : samples) {
      Array actual(output.shape, output.type);
      workspace.read_output(sample.row * output.bytes(), actual.bytes.as());
      errors.push_back(std::async(std::launch::async, [&sample, actual = std::move(actual)] {
        return reference::relative_error(to_signal<Real>(actual), sample.expected.get());
      }));
    }
    double sum = 0;
    for (auto& error : errors) sum += std::pow(error.get(), 2);
    return std::sqrt(sum / static_cast<double>(samples.size()));
  };
}

}  // namespace

std::vector<std::size_t> sample_rows(const Case& work) {
  constexpr std::size_t elements = std::size_t{1} << 18;
  const auto count = std::min(std::clamp<std::size_t>(elements / work.length(), 2, 64), work.batch);
  std::vector<std::size_t> rows{0};
  for (std::size_t i = 1; i < count; ++i) rows.push_back(i * (work.batch - 1) / (count - 1));
  return rows;
}

Checker make_checker(const Task& task) {
  return with_real_type(task.work.scalar, [&]<typename Real>(Real) {
    return make_checker_in<reference::Wider<Real>>(task);
  });
}

}  // namespace papilio::tools
