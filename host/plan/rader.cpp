#include "plan/rader.hpp"

#include <algorithm>

#include "plan/convolution.hpp"
#include "plan/host_dft.hpp"

namespace papilio::detail {
namespace {

std::size_t power_modulo(std::size_t base, std::size_t exponent, std::size_t prime) {
  std::size_t power = 1;
  for (; exponent > 0; exponent /= 2, base = base * base % prime) {
    if (exponent % 2 == 1) power = power * base % prime;
  }
  return power;
}

/// The least number whose powers reach every nonzero remainder.
std::size_t generator_of(std::size_t prime) {
  const Sizes factors = prime_factors(prime - 1);
  for (std::size_t candidate = 2;; ++candidate) {
    const auto cycles_early = [&](std::size_t factor) {
      return power_modulo(candidate, (prime - 1) / factor, prime) == 1;
    };
    if (std::ranges::none_of(factors, cycles_early)) return candidate;
  }
}

std::shared_ptr<const Sizes> powers_of(std::size_t generator, std::size_t prime) {
  Sizes powers{1};
  while (powers.size() + 1 < prime) powers.push_back(powers.back() * generator % prime);
  return std::make_shared<const Sizes>(std::move(powers));
}

}  // namespace

bool suits_rader(std::size_t length, const Style& style) {
  return 2 * length * style.value.bytes() <= style.capacity_bytes &&
         rough_part(length - 1, 13) == 1 && prime_factors(length).size() == 1;
}

Leg rader(std::size_t axis, std::size_t prime, const Style& style) {
  const std::size_t length = prime - 1;
  const std::size_t generator = generator_of(prime);
  const std::size_t inverse = power_modulo(generator, prime - 2, prime);
  const auto spectrum = [=, scalar = style.value.scalar](const Sizes& order) {
    const Roots roots(prime);
    Entries filter;
    for (const auto powers = powers_of(inverse, prime); const std::size_t power : *powers) {
      filter.emplace_back(roots(power) / static_cast<long double>(length));
    }
    Entries bins = host_dft(std::move(filter), order, scalar);
    bins[0] = 1;  // The Rader operation sees to this bin.
    return bins;
  };

  Sweep core = convolution(axis, {length}, spectrum, Rader{length}, style).front();
  core.source.view = {.kind = View::listed, .extent = prime, .list = powers_of(generator, prime)};
  core.target.view = {.kind = View::listed, .extent = prime, .list = powers_of(inverse, prime)};
  core.returns = true;
  const Sweep copy = copy_at(core, core.source);
  return {copy, core, copy};
}

}  // namespace papilio::detail
