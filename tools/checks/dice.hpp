#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <random>
#include <vector>

namespace papilio::checks {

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

}  // namespace papilio::checks
