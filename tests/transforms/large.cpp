// Every size that papilio promises. This wants a GPU with 16 GiB, and twice that on the host.

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cmath>
#include <functional>
#include <numbers>
#include <random>
#include <thread>

#include "support/checks.hpp"
#include "support/devices.hpp"

namespace papilio::test {
namespace {

using Job = std::function<void()>;

/// Building kernels and checking results are host work, so every core takes a share.
void run_on_all_cores(const std::vector<Job>& jobs) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t job = next++; job < jobs.size(); job = next++) CHECK_NOTHROW(jobs[job]());
  };
  std::vector<std::jthread> threads(std::max(std::thread::hardware_concurrency(), 1U));
  for (auto& thread : threads) thread = std::jthread(work);
}

/// The relative error of `actual` against a formula, since a stored reference would be too large.
template <typename Real, typename Formula>
double error_against(const std::vector<std::complex<Real>>& actual, const Formula& expected) {
  long double difference = 0;
  long double energy = 0;
  for (std::size_t i = 0; i < actual.size(); ++i) {
    const std::complex<long double> value = expected(i);
    difference += std::norm(std::complex<long double>(actual[i]) - value);
    energy += std::norm(value);
  }
  return static_cast<double>(std::sqrt(difference / energy));
}

/// A few unit impulses, whose spectrum is a sum of tones.
class Impulses {
 public:
  explicit Impulses(std::size_t length)
      : length_(length), positions_{length / 3, length / 7 * 5 + 1, length - 1} {
    const auto root = [length](std::size_t power) {
      return std::polar(1.0L, -2 * std::numbers::pi_v<long double> * power / length);
    };
    for (std::size_t power = 0; power < fine_roots; ++power) fine_.push_back(root(power));
    for (std::size_t power = 0; power < length; power += fine_roots) coarse_.push_back(root(power));
  }

  [[nodiscard]] std::complex<long double> sample(std::size_t index) const {
    return static_cast<long double>(std::ranges::count(positions_, index));
  }

  [[nodiscard]] std::complex<long double> bin(std::size_t index) const {
    std::complex<long double> sum;
    for (const std::size_t position : positions_) {
      const std::size_t power = position * index % length_;
      sum += coarse_[power / fine_roots] * fine_[power % fine_roots];
    }
    return sum;
  }

 private:
  static constexpr std::size_t fine_roots = 1 << 13;

  std::size_t length_;
  std::array<std::size_t, 3> positions_;
  Values coarse_;
  Values fine_;
};

/// Impulses pin every output to its place. Noise then makes every input and every twiddle count.
template <typename Real>
void check_huge_fft(std::size_t length) {
  constexpr ElementType type = ElementTraits<std::complex<Real>>::type;
  const Engine engine;
  const Transform plan = engine.plan(Fft{.shape = {length}, .scalar = type.scalar});
  INFO(plan.explain());
  const double bound = error_bound(type.scalar, length);
  std::vector<std::complex<Real>> signal(length);
  std::vector<std::complex<Real>> result(length);

  const Impulses impulses(length);
  for (std::size_t i = 0; i < length; ++i) signal[i] = std::complex<Real>(impulses.sample(i));
  plan.forward(signal, result);
  CHECK(error_against(result, [&](std::size_t i) { return impulses.bin(i); }) <= bound);

  std::mt19937_64 generator(length);
  std::uniform_real_distribution<Real> uniform(-1, 1);
  for (auto& value : signal) value = {uniform(generator), uniform(generator)};
  compute::command_queue queue(engine.queue());
  const std::size_t bytes = length * type.bytes();
  const compute::buffer data(queue.get_context(), bytes);
  queue.enqueue_write_buffer(data, 0, bytes, signal.data());
  plan.forward(queue, data.get(), data.get());
  plan.inverse(queue, data.get(), data.get());
  queue.enqueue_read_buffer(data, 0, bytes, result.data());
  // The errors of the two transforms are independent, so they add as squares.
  CHECK(error_against(result, [&](std::size_t i) { return signal[i]; }) <=
        std::numbers::sqrt2 * bound);
}

/// Enough rows for several tiles and a partial one, without making the reference slow.
std::size_t batch_for(std::size_t length) { return (std::size_t{1} << 17) / length | 1; }

}  // namespace

TEST_SUITE("large" * doctest::skip()) {
  TEST_CASE("FFTs of every power of two up to 2^27") {
    constexpr std::size_t longest_with_reference = 1 << 21;
    std::vector<Job> jobs;
    for (std::size_t length = 1 << 27; length >= 1; length /= 2) {
      for (const Scalar scalar : scalars_of(Engine())) {
        if (length > longest_with_reference) {
          const auto check_huge =
              scalar == Scalar::f64 ? check_huge_fft<double> : check_huge_fft<float>;
          jobs.emplace_back([=] { check_huge(length); });
        } else {
          jobs.emplace_back([=] {
            check(Engine(), Fft{.shape = {batch_for(length), length}, .scalar = scalar});
          });
        }
      }
    }
    run_on_all_cores(jobs);
  }

  TEST_CASE("Hadamard transforms of every power of two up to 2^20") {
    std::vector<Job> jobs;
    for (std::size_t size = 1 << 20; size >= 1; size /= 2) {
      jobs.emplace_back([=] { check(Engine(), Hadamard{.batch = batch_for(size), .size = size}); });
    }
    run_on_all_cores(jobs);
  }

  TEST_CASE("learned butterflies of every power of two up to 2^20") {
    std::vector<Job> jobs;
    for (std::size_t size = 1 << 20; size >= 2; size /= 2) {
      for (const Stride stride : {Stride::increasing, Stride::decreasing}) {
        // Each size is both real and complex, and the pairing with the stride order alternates.
        const bool complex = (std::countr_zero(size) % 2 == 0) == (stride == Stride::decreasing);
        const Butterfly problem{
            .batch = batch_for(size), .in_size = size, .stride = stride, .complex = complex};
        jobs.emplace_back([=] { check(Engine(), problem); });
      }
    }
    run_on_all_cores(jobs);
  }
}

}  // namespace papilio::test
