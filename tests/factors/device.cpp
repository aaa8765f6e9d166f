// The constructors' factors, run as learned layers.

#include <bit>

#include "matrices.hpp"

namespace papilio::test {
namespace {

constexpr std::size_t batch = 3;

const Engine& engine() {
  static const Engine instance;
  return instance;
}

template <typename Value>
std::vector<Value> run(Factors factors, const std::vector<Value>& input) {
  const Scalar scalar = ElementTraits<Value>::type.scalar;
  factors.layer.batch = batch;
  factors.layer.scalar = scalar;
  std::vector<Value> output(input.size());
  const Tensor twiddle(engine(), factors.twiddle, scalar);
  engine().plan(factors.layer).forward({twiddle}, input, output);
  return output;
}

template <typename Real>
void check_fft(std::size_t size, Direction direction, Norm norm, Stride stride) {
  const auto input = reference::widen<Real>(numbers(random_scalars(2 * batch * size), true));
  const Scalar scalar = ElementTraits<Real>::type.scalar;
  const Transform fft = engine().plan(Fft{.shape = {batch, size}, .scalar = scalar, .norm = norm});
  auto planned = input;
  direction == Direction::forward ? fft.forward(input, planned) : fft.inverse(input, planned);
  const auto learned = run(fft_factors(size, direction, norm, stride), input);
  // Each may be off by the FFT's own bound.
  check_close(reference::widen<long double>(learned), reference::widen<long double>(planned),
              2 * reference::error_bound(scalar, size));
}

TEST_CASE("an FFT run through the learned path equals the FFT plan") {
  check_fft<float>(1024, Direction::forward, Norm::backward, Stride::increasing);
  check_fft<float>(256, Direction::inverse, Norm::backward, Stride::decreasing);
  if (!engine().device().limits.fp64) return;
  check_fft<double>(64, Direction::inverse, Norm::ortho, Stride::increasing);
  check_fft<double>(1 << 15, Direction::forward, Norm::forward, Stride::decreasing);
}

TEST_CASE("Hadamard, circulant and permutation factors do their work on the device") {
  const auto check = [](const Factors& factors, const auto& entry, double bound) {
    const std::size_t size = factors.layer.in_size;
    const std::vector<double> values = random_scalars(batch * size);
    const std::vector<float> input(values.begin(), values.end());
    const Numbers expected = matrix_of(batch, size, [&](std::size_t row, std::size_t j) {
      long double sum = 0;
      for (std::size_t k = 0; k < size; ++k) sum += entry(j, k) * input[row * size + k];
      return sum;
    });
    check_close(reference::widen<long double>(run(factors, input)), expected, bound);
  };
  check(
      hadamard_factors(128), [](auto j, auto k) { return std::popcount(j & k) % 2 ? -1.0 : 1.0; },
      1e-6);
  const std::vector<double> column = random_scalars(100);
  check(
      circulant_factors(column), [&](auto j, auto k) { return column[(j + 100 - k) % 100]; }, 1e-6);
  const std::vector<std::size_t> gather = shuffled(77);
  check(
      permutation_factors(gather), [&](auto j, auto k) { return gather[j] == k ? 1.0 : 0.0; }, 0);
}

}  // namespace
}  // namespace papilio::test
