#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <random>
#include <vector>

#include "support/probes.hpp"

namespace papilio::test {

/// Results of fewer values could cancel by chance, and have a large relative error.
inline constexpr std::size_t fewest_values = 32;

/// Seeded choices. The standard's distributions would differ from one library to the next.
class Dice {
 public:
  explicit Dice(unsigned seed) : generator_(seed) {}

  std::size_t below(std::size_t limit) { return generator_() % limit; }
  bool one_in(std::size_t chances) { return below(chances) == 0; }
  template <typename T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }

  // Lengths up to `most`.
  std::size_t any_length(std::size_t most);  ///< Above half of it, as is a prime one.
  std::size_t prime_length(std::size_t most);
  std::size_t smooth_length(std::size_t most);

  std::vector<std::size_t> permutation(std::size_t size);
  std::vector<std::int8_t> signs(std::size_t count);

 private:
  std::mt19937_64 generator_;
};

/// The device of `real`, or one invented on it.
Engine random_device(Dice& dice, const Engine& real);
Scalar random_scalar(Dice& dice, const Engine& engine);
Trial random_trial(Dice& dice);
Shape random_shape(Dice& dice);
/// One to three, in any order.
Axes random_axes(Dice& dice, std::size_t rank);
Convolution random_convolution(Dice& dice, const Engine& engine);

/// Hooks for a plan that stores `target`.
Probes random_probes(Dice& dice, const ArrayLayout& target);

/// Draws a kind of transform, its shape, axes, layouts and precision, and a device to plan for.
/// Then checks it, on the device of `real`.
void check_random_problem(const Engine& real, unsigned seed);
/// Likewise a layer, forward and backward, a Hadamard transform and a convolution.
void check_random_layer(const Engine& real, unsigned seed);
void check_random_hadamard(const Engine& real, unsigned seed);
void check_random_convolution(const Engine& real, unsigned seed);

// The same, with hooks.
void check_random_hooked_problem(const Engine& real, unsigned seed);
void check_random_hooked_layer(const Engine& real, unsigned seed);
void check_random_hooked_convolution(const Engine& real, unsigned seed);

}  // namespace papilio::test
