#include "plan/bluestein.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include "plan/convolution.hpp"

namespace papilio::detail {
namespace {

/// The lengths from `least` on with factors up to 7, and none above the next power of two.
Sizes smooth_lengths(std::size_t least, std::size_t multiple) {
  const std::size_t most = std::bit_ceil(least);
  Sizes lengths;
  for (std::size_t by7 = multiple; by7 <= most; by7 *= 7) {
    for (std::size_t by5 = by7; by5 <= most; by5 *= 5) {
      for (std::size_t by3 = by5; by3 <= most; by3 *= 3) {
        const std::size_t length = by3 * std::bit_ceil(ceil_div(least, by3));
        if (length <= most) lengths.push_back(length);
      }
    }
  }
  return lengths;
}

/// exp(-pi i k^2 / length). The square is reduced as an integer, which keeps large k accurate.
std::vector<Precise> chirp(std::size_t length) {
  const Roots roots(2 * length);
  std::vector<Precise> values(length);
  for (std::size_t k = 0; k < length; ++k) values[k] = roots(k * k % (2 * length));
  return values;
}

}  // namespace

std::size_t bluestein_length(std::size_t length, std::size_t outputs, const Style& style) {
  // The chirp is even, so the two ends of a full convolution's filter can share an element.
  const std::size_t least = length + outputs - (outputs == length ? 2 : 1);
  const std::size_t fitting = style.capacity_bytes / style.value.bytes() / (style.cpu ? 2 : 1);
  // Across passes the columns should be aligned, and traffic counts for more than arithmetic.
  const bool fits = least <= fitting;
  const std::size_t multiple = fits ? 1 : least < 4096 ? 4 : 256;
  return std::ranges::min(smooth_lengths(least, multiple), {}, [&](std::size_t candidate) {
    std::size_t work = fits ? 0 : 40;
    for (const std::size_t radix : style.radices(candidate, true))
      work += radix > style.max_radix ? 8 : 6;
    for (const std::size_t prime : prime_factors(candidate)) work += prime == 2 ? 2 : prime + 1;
    return std::tuple(fits && candidate > fitting, work * candidate);
  });
}

std::vector<Sweep> bluestein(std::size_t axis, std::size_t length, std::size_t outputs,
                             const Sizes& pieces, const Style& style) {
  const std::size_t padded = product(pieces);
  const auto spectrum = [=, scalar = style.value.scalar] {
    std::vector<Precise> filter(padded);
    for (std::size_t k = 0; const Precise& value : chirp(length)) {
      const Precise tap = std::conj(value) / static_cast<long double>(padded);
      filter[(padded - k) % padded] = tap;
      if (k < outputs) filter[k] = tap;
      ++k;
    }
    return precise_dft(std::move(filter), scalar);
  };

  std::vector<Sweep> sweeps = convolution(axis, pieces, spectrum, std::nullopt, style);
  const auto trim = [&](Port& port, std::size_t size) {
    port.extent = size;
    (pieces.size() == 1 ? port.count : port.limit) = size;
  };
  Sweep& first = sweeps.front();
  Sweep& last = sweeps.back();
  trim(first.source, length);
  trim(last.target, outputs);
  const Product chirped{std::make_shared<Product::Entries>([length] { return chirp(length); })};
  first.begin_with({chirped, position(first, first.source)});
  last.end_with({chirped, position(last, last.target)});
  return sweeps;
}

}  // namespace papilio::detail
