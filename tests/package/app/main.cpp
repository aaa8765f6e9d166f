// Runs a transform, and catches an exception that the library throws.

#include <algorithm>
#include <complex>
#include <cstdlib>
#include <vector>

#include <papilio/papilio.hpp>

int main() {
  const papilio::Engine engine;
  std::vector<std::complex<float>> values{1, 2, 3, 4};
  engine.plan(papilio::Fft{.shape = {4}}).forward(values, values);

  const std::vector<std::complex<float>> expected{{10, 0}, {-2, 2}, {-2, 0}, {-2, -2}};
  const auto near = [](auto a, auto b) { return std::abs(a - b) < 1e-5; };
  if (!std::ranges::equal(values, expected, near)) return EXIT_FAILURE;

  try {
    (void)engine.plan(papilio::Fft{.shape = {4}, .axes = {7}});
  } catch (const papilio::InvalidArgument&) {
    return EXIT_SUCCESS;
  }
  return EXIT_FAILURE;
}
