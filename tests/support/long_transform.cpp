#include "support/long_transform.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <random>

#include "support/devices.hpp"

namespace papilio::test {
namespace {

/// The relative error of `actual` against a formula, since a stored reference would be too large.
template <typename Element, typename Formula>
double error_against(const std::vector<Element>& actual, const Formula& expected) {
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

  [[nodiscard]] const std::array<std::size_t, 3>& positions() const { return positions_; }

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

template <typename Sample>
std::vector<Sample> round_trip(const Engine& engine, const Transform& plan,
                               std::vector<Sample> signal, std::size_t bytes, bool in_place) {
  compute::command_queue queue(engine.queue());
  const compute::buffer data(queue.get_context(), bytes);
  const compute::buffer spectrum = in_place ? data : compute::buffer(queue.get_context(), bytes);
  queue.enqueue_write_buffer(data, 0, signal.size() * sizeof(Sample), signal.data());
  plan.forward(queue, data.get(), spectrum.get());
  if (!in_place) queue.enqueue_fill_buffer(data, std::array{0}.data(), sizeof(int), 0, bytes);
  plan.inverse(queue, spectrum.get(), data.get());
  queue.enqueue_read_buffer(data, 0, signal.size() * sizeof(Sample), signal.data());
  return signal;
}

template <typename Real, typename Sample>
void check_samples(const Engine& engine, const Transform& plan, const Definition& definition,
                   const Trial& trial) {
  INFO(definition.name, "\n", plan.explain());
  const double bound = definition.error_bound(plan.passes());
  std::vector<Sample> signal(definition.input.count());
  std::vector<std::complex<Real>> spectrum(definition.output.count());

  const Impulses impulses(signal.size());
  for (const std::size_t position : impulses.positions()) signal[position] += 1;
  plan.forward(signal, spectrum);
  check_error(error_against(spectrum, [&](std::size_t i) { return impulses.bin(i); }), bound,
              definition.name, trial.tally);

  std::mt19937_64 generator(signal.size());
  std::uniform_real_distribution<Real> uniform(-1, 1);
  std::generate_n(reinterpret_cast<Real*>(signal.data()), definition.input.span(),
                  [&] { return uniform(generator); });
  const std::vector<Sample> back =
      round_trip(engine, plan, signal, spectrum.size() * sizeof(spectrum[0]), trial.in_place);
  // The errors of the two transforms are independent, so they add as squares.
  check_error(error_against(back, [&](std::size_t i) { return signal[i]; }),
              std::numbers::sqrt2 * bound, definition.name, trial.tally);
}

}  // namespace

void check_long(const Engine& engine, const Fft& problem, const Trial& trial) {
  const auto check = problem.scalar == Scalar::f64 ? check_samples<double, std::complex<double>>
                                                   : check_samples<float, std::complex<float>>;
  check(engine, engine.plan(problem), define(problem), trial);
}

void check_long(const Engine& engine, const Rfft& problem, const Trial& trial) {
  const auto check =
      problem.scalar == Scalar::f64 ? check_samples<double, double> : check_samples<float, float>;
  check(engine, engine.plan(problem), define(problem), trial);
}

}  // namespace papilio::test
