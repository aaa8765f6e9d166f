// Any permutation as a Beneš network. Its outer two stages send each item through the lower or the
// upper of two networks of half the width, and so on inwards.

#include <algorithm>
#include <numeric>

#include "factors/geometry.hpp"

namespace papilio {
namespace detail {
namespace {

using Positions = std::vector<std::size_t>;

/// Which pairs swap in the two stages of one stride.
struct Switches {
  std::vector<bool> entering;
  std::vector<bool> leaving;
};

/// For each destination, whether its item takes the upper half. Two items take different halves if
/// they start or end as a pair. Those ties form cycles of even length, so alternating always works.
std::vector<bool> choose_halves(const Positions& source, std::size_t stride) {
  Positions destination(source.size());
  for (std::size_t j = 0; j < source.size(); ++j) destination[source[j]] = j;
  std::vector<bool> upper(source.size());
  for (std::size_t start = 0; start < source.size(); ++start) {
    for (std::size_t j = start; !upper[j] && !upper[j ^ stride];) {
      upper[j ^ stride] = true;
      j = destination[source[j ^ stride] ^ stride];
    }
  }
  return upper;
}

/// Sets the switches of one stride, and leaves in `source` the gather between them.
Switches peel(Positions& source, std::size_t stride) {
  const std::vector<bool> upper = choose_halves(source, stride);
  const std::size_t pairs = source.size() / 2;
  Switches switches{std::vector<bool>(pairs), std::vector<bool>(pairs)};
  Positions inner(source.size());
  for (std::size_t j = 0; j < source.size(); ++j) {
    const std::size_t half = upper[j] ? stride : 0;
    switches.entering[pair_at(source[j], stride)] = (source[j] & stride) != half;
    switches.leaving[pair_at(j, stride)] = (j & stride) != half;
    inner[(j & ~stride) | half] = (source[j] & ~stride) | half;
  }
  source = std::move(inner);
  return switches;
}

}  // namespace
}  // namespace detail

Factors permutation_factors(std::span<const std::size_t> permutation) {
  using namespace detail;
  Butterfly layer{.in_size = permutation.size(), .blocks = 2, .stride = Stride::decreasing};
  if (layer.in_size == 1) layer.width = 2;
  // A layer that gathers has the same sizes, and checks the permutation too.
  Butterfly gathering = layer;
  gathering.input_permutation.assign(permutation.begin(), permutation.end());
  const Geometry geometry(gathering);
  Positions source(geometry.width);
  std::iota(source.begin(), source.end(), 0);  // The padding stays where it is.
  std::ranges::copy(permutation, source.begin());

  std::vector<Switches> levels(geometry.stages);
  for (std::size_t stage = 0; stage < geometry.stages; ++stage) {
    levels[stage] = peel(source, geometry.stride(0, stage));
  }
  return tabulate(layer, [&](const Site& site) {
    const std::vector<bool>& swaps = site.block == 0
                                         ? levels[site.stage].entering
                                         : levels[geometry.stages - 1 - site.stage].leaving;
    return swaps[site.pair] ? Matrix2{0, 1, 1, 0} : identity_matrix;
  });
}

}  // namespace papilio
