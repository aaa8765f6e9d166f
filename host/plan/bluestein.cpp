#include "plan/bluestein.hpp"

#include "plan/convolution.hpp"
#include "plan/host_dft.hpp"

namespace papilio::detail {
namespace {

/// exp(-pi i k^2 / length). The square is reduced as an integer, which keeps large k accurate.
Entries chirp(std::size_t length) {
  const Roots roots(2 * length);
  Entries values(length);
  for (std::size_t k = 0; k < length; ++k) values[k] = roots(k * k % (2 * length));
  return values;
}

}  // namespace

std::size_t bluestein_length(std::size_t length, std::size_t outputs, const Style& style) {
  // The chirp is even, so the two ends of a full convolution's filter can share an element.
  const std::size_t least = length + outputs - (outputs == length ? 2 : 1);
  return convolution_length(least, style);
}

std::vector<Sweep> bluestein(std::size_t axis, std::size_t length, std::size_t outputs,
                             const Sizes& pieces, const Style& style) {
  const std::size_t padded = product(pieces);
  const auto spectrum = [=, scalar = style.value.scalar](const Sizes& order) {
    Entries filter(padded);
    for (std::size_t k = 0; const std::complex<double> value : chirp(length)) {
      const std::complex<double> tap = std::conj(value) / static_cast<double>(padded);
      filter[(padded - k) % padded] = tap;
      if (k < outputs) filter[k] = tap;
      ++k;
    }
    return host_dft(std::move(filter), order, scalar);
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
  const Product chirped{std::make_shared<Product::Recipe>([length] { return chirp(length); })};
  first.begin_with({chirped, position(first, first.source)});
  last.end_with({chirped, position(last, last.target)});
  return sweeps;
}

}  // namespace papilio::detail
