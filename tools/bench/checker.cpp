#include "bench/checker.hpp"

#include <algorithm>
#include <cmath>
#include <future>
#include <vector>

#include "bench/operations.hpp"

namespace papilio::tools {
namespace {

/// The sampled rows of the array that `read` gives any bytes of.
std::vector<Array> read_samples(
    const Case& work, const Row& row,
    const std::function<void(std::size_t, std::span<std::byte>)>& read) {
  const Bytes whole(work.strided ? work.batch * row.bytes() : 0);
  if (work.strided) read(0, whole.as());
  const std::size_t element = row.type.bytes();
  std::vector<Array> samples;
  for (const std::size_t number : sample_rows(work)) {
    const std::span sample = samples.emplace_back(row.shape, row.type).bytes.as();
    if (!work.strided) read(number * row.bytes(), sample);
    for (std::size_t i = 0; work.strided && i < row.length(); ++i)
      std::ranges::copy(whole.as().subspan((i * work.batch + number) * element, element),
                        &sample[i * element]);
  }
  return samples;
}

template <typename Real>
Checker make_checker_in(const Task& task) {
  using Sample = std::shared_future<reference::Signal<Real>>;
  const Case& work = task.work;
  std::vector<Sample> samples;
  for (Array& input :
       read_samples(work, work.input(), std::bind_front(&Testbed::read_input, &task.testbed))) {
    samples.push_back(std::async(std::launch::async, [task, input = std::move(input)] {
      const auto transform = get<RowReference<Real>>(task.work.operation->reference);
      return transform(task.work, task.weights, to_signal<Real>(input));
    }));
  }
  // These threads must not compete with anything that is being timed.
  for (const Sample& sample : samples) sample.wait();

  return [samples, work](Workspace& workspace) {
    std::vector<std::future<double>> errors;
    for (Array& actual :
         read_samples(work, work.output(), std::bind_front(&Workspace::read_output, &workspace))) {
      const Sample& sample = samples[errors.size()];
      errors.push_back(std::async(std::launch::async, [&sample, actual = std::move(actual)] {
        return reference::relative_error(to_signal<Real>(actual), sample.get());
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
