#pragma once

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

namespace papilio::test {

using Floats = std::vector<float>;

inline Floats random_floats(std::size_t count, unsigned seed = 1) {
  std::minstd_rand generator(seed);
  std::uniform_real_distribution<float> uniform(-1, 1);
  Floats values(count);
  std::ranges::generate(values, [&] { return uniform(generator); });
  return values;
}

/// The forward call in place on random values, after any weights or filter.
template <typename Plan, typename... Before>
Floats on_host(const Plan& plan, std::size_t floats, const Before&... before) {
  Floats values = random_floats(floats);
  plan.forward(before..., values, values);
  return values;
}

/// Whether two plans for one problem might give these. Each value is held to the largest.
inline bool agree(const Floats& actual, const Floats& expected) {
  const float bound =
      1e-5F * std::abs(std::ranges::max(expected, {}, [](float x) { return x * x; }));
  return bound > 0 && std::ranges::equal(actual, expected, [&](float a, float b) {
           return std::abs(a - b) <= bound;
         });
}

}  // namespace papilio::test
